"""compare_dryruns.py same|repaired CORPUS [ARGUMENT...]

Runs each line of CORPUS with --dryrun through $CUDA_HOME/bin/nvcc and through $X.
The ARGUMENTs are added to lines that name no host compiler. A line that starts like "13.0:" is for that release
and later ones.
"""

import difflib
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

NVCC = os.environ["CUDA_HOME"] + "/bin/nvcc"
X = os.environ["X"]


def run(program, line, *added):
    words = shlex.split(line)
    start = words.index("nvcc")
    variables = dict(word.split("=", 1) for word in words[:start])
    # After the first argument, which may be the value of an option in NVCC_PREPEND_FLAGS.
    split = start + 1 + (variables.get("NVCC_PREPEND_FLAGS") == "-I")
    return subprocess.run(
        [program, *words[start + 1 : split], *added, *words[split:]],
        env=os.environ | variables,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        check=False,
    )


def printed(result):
    text = re.sub(r"tmpxft_[0-9a-f]{8}|_[0-9a-f]+(?=_std(out|err))", "_", result.stdout + result.stderr)
    # We read the NVCC_ variables and settle repeated options before nvcc sees them.
    lines = [line for line in text.splitlines() if not re.search(r"^#\$ NVCC_\w+=|incompatible redefinition", line)]
    return [f"exit status {result.returncode}", *lines]


def difference(theirs, ours):
    """Word by word, so that another quoting of the same text is no difference."""
    if printed(theirs) == printed(ours):
        return None
    sides = [
        [word for line in printed(result) for word in (shlex.split(line) if line.startswith("#$ ") else [line])]
        for result in (theirs, ours)
    ]
    return "\n".join(list(difflib.unified_diff(*sides, "nvcc", "ours", n=1, lineterm=""))[:16])


def reasons(line, added):
    lines = run(X, line, "--cross-explain", *added).stdout.splitlines()
    return [each for each in lines if re.match("# (?!target:|toolkit:|sources are compiled)", each)]


def problem_with(line, is_repaired, added):
    added = [] if re.search("ccbin|compiler-bindir", line) else added
    theirs = run(NVCC, line, "--dryrun", *added)
    if theirs.returncode:
        return f"nvcc itself rejects it: {theirs.stderr[-300:]}"
    ours = run(X, line, "--dryrun", *added)
    if not is_repaired:
        return difference(theirs, ours)
    if ours.returncode:
        return ours.stderr
    if printed(theirs) == printed(ours):
        return "not repaired"
    return None if reasons(line, added) else "repaired without a reason"


def main():
    mode, corpus, *added = sys.argv[1:]
    release = float(re.findall(r"release ([\d.]+),", subprocess.check_output([NVCC, "--version"], text=True))[0])
    rows = re.findall(r"(?m)^(?:([\d.]+): )?([^#\n].*)", Path(corpus).read_text())
    lines = [line for first, line in rows if float(first or 0) <= release]
    with ThreadPoolExecutor(2) as pool:
        problems = list(pool.map(lambda line: problem_with(line, mode == "repaired", added), lines))
    for line, problem in zip(lines, problems):
        if problem:
            print(f"== {line}\n{problem}\n")
    print(f"{sum(map(bool, problems))} of {len(lines)} command lines failed")
    return any(problems)


if __name__ == "__main__":
    sys.exit(main())
