"""compare.py PROGRAM FIRST COUNT NAME=ROOT...: holds --cross-check to the real loader of each root, oldest first.

With the root as the sysroot, the two must agree. With only the system's name, and for the whole folder, the verdict may
also be "unsure". So it may be for a plug-in, whose program could have a missing symbol.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from generate import MULTIARCH, generate

OPENER = "#include <dlfcn.h>\n#include <stdio.h>\nint main(int c, char **v) { return !dlopen(v[1], RTLD_NOW) && puts(dlerror()); }"


def run(*command):
    return subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)


def working_copy(root, copy):
    for folder in {(root / place).resolve().relative_to(root.resolve()) for place in (MULTIARCH, f"usr/{MULTIARCH}")}:
        (copy / folder).mkdir(parents=True)
        for library in (root / folder).glob("*.so*"):
            shutil.copy(library, copy / folder, follow_symlinks=False)
    if not (copy / "lib").exists():
        (copy / "lib").symlink_to("usr/lib")
    return copy


def verdict(program, file, *arguments):
    done = run(program, "--cross-json", "--cross-check", *arguments)
    assert done.returncode in (0, 1) and done.stdout, done.stderr
    (row,) = (row for row in json.loads(done.stdout)["files"] if row["path"] == str(file))
    return row


def compare(program, opener, system, root, file):
    """Returns whether it loads, and what is wrong with our verdicts."""
    loader = [root / MULTIARCH / "ld-linux-aarch64.so.1", "--inhibit-cache"]
    real = run("qemu-aarch64", "-L", root, "-E", "LD_BIND_NOW=1", *loader, *[opener] * (file.suffix == ".so"), file)
    wanted = "ok" if real.returncode == 0 else "fails"
    target = "--cross-target=aarch64-linux-gnu"
    mistakes = []
    for way, arguments in (("with the sysroot", [target, f"--cross-sysroot={root}", file]),
                           ("as a folder", [target, f"--cross-sysroot={root}", file.parents[1]]),
                           ("by name", [f"{target}@{system}", file])):
        row = verdict(program, file, *arguments)
        names_symbols = any("the program that loads it" in finding["text"] for finding in row["findings"])
        may_be_unsure = way != "with the sysroot" or (wanted == "fails" and names_symbols)
        # By name, we see none of the libraries that were added to the root.
        is_blind = way == "by name" and any(root.rglob("libgenerated*"))
        if row["verdict"] != wanted and not (row["verdict"] == "unsure" and may_be_unsure) and not is_blind:
            mistakes.append(f"{way}: {row['verdict']} {[each['text'] for each in row['findings']]}\n"
                            f"    the loader: {real.returncode} {real.stdout}{real.stderr}")
    return wanted, mistakes


def main(program, first, count, *named_roots):
    outcomes = Counter()
    with tempfile.TemporaryDirectory() as name:
        work = Path(name).resolve()
        given = dict(each.split("=") for each in named_roots)
        roots = {system: working_copy(Path(root), work / system) for system, root in given.items()}
        libcs = [root / MULTIARCH / "libc.so.6" for root in roots.values()]
        opener = work / "opener"
        subprocess.run([program, "--cross-target=aarch64-linux-gnu", f"--cross-sysroot={next(iter(given.values()))}", "--cross-exec",
                        "cc", "-x", "c", "-", "-ldl", "-o", opener], input=OPENER, text=True, check=True, stderr=subprocess.DEVNULL)
        for seed in range(int(first), int(first) + int(count)):
            file = generate(seed, libcs, work / "case")
            (work / "case/root").mkdir(exist_ok=True)
            for system, root in roots.items():
                shutil.copytree(work / "case/root", root, symlinks=True, dirs_exist_ok=True)
                wanted, mistakes = compare(program, opener, system, root, file)
                outcomes[system, wanted] += 1
                outcomes["mistakes", ""] += len(mistakes)
                for mistake in mistakes:
                    print(f"seed {seed} on {system}, {mistake}".strip(), flush=True)
                for added in list(root.rglob("libgenerated*")):
                    added.unlink()
            shutil.rmtree(work / "case")
    print(", ".join(f"{' '.join(key).strip()}: {number}" for key, number in sorted(outcomes.items())))
    # A generator that made only one outcome would prove nothing.
    is_mixed = all(outcomes[system, wanted] >= int(count) // 10 for system in roots for wanted in ("ok", "fails"))
    return 0 if is_mixed and not outcomes["mistakes", ""] else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
