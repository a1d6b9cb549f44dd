"""option_table.py help|hidden NVCC..., or option_table.py clang

Holds driver/cmdline/options.def against real nvccs, or against what the clang backend of $X does.
"""

import os
import re
import subprocess
import sys
from collections import namedtuple
from functools import cache
from pathlib import Path

Row = namedtuple("Row", "id long short syntax clang")
TABLE = (Path(__file__).parents[2] / "driver/cmdline/options.def").read_text()
ROWS = [
    Row(*fields)
    for fields in re.findall(r'^OPTION\((\w+), "(.*?)", "(.*?)", (\w+), \w+(?:\(".*?"\))?, (\w+)', TABLE, re.MULTILINE)
]
BY_NAME = {name: row for row in ROWS for name in (row.long, row.short)}

# No toolkit that can still be had takes these.
OLD_ARM_OPTIONS = {"TARGET_CPU", "TARGET_OS", "CPU_ARCH"}
# CUDA 13 gave its short name, -r, to --relocatable-link.
RENAMED = {"--host-relocatable-link"}


def run(*arguments):
    return subprocess.run(
        arguments, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False
    )


def listed_options(nvcc):
    """The long and the short name of each; the short one may be missing, or on the next line."""
    headings = re.findall(r"^(--\w[\w-]*)(?:<.*?>|[^(\n])*(?:\s*\((-[\w-]+)\))?", run(nvcc, "--help").stdout, re.MULTILINE)
    assert len(headings) > 100, f"cannot read the help of {nvcc}"
    return [(long, short or long) for long, short in headings]


def arity_in_table(row):
    return row.syntax if row.syntax in ("FLAG", "OPTIONAL") else "VALUE"


def arity_in_nvcc(nvcc, name):
    """Asked of the parser, as the help shows no value for some options that need one. None if it is unknown."""
    alone = run(nvcc, name).stdout
    if "argument expected after" in alone:
        return "VALUE"
    if "Unknown option" in alone or "expected a number" in alone:
        return None
    return "FLAG" if "no argument expected" in run(nvcc, name + "=x").stdout else "OPTIONAL"


def help_problems(nvccs):
    for nvcc in nvccs:
        for long, short in listed_options(nvcc):
            row = BY_NAME.get(long)
            if not row or (BY_NAME.get(short) != row and long not in RENAMED):
                yield f"{nvcc} lists {long} ({short}); the table has {row}"
            elif (arity := arity_in_nvcc(nvcc, long)) != arity_in_table(row):
                yield f"{nvcc} takes {long} as {arity}; the table has {row}"


def hidden_problems(nvccs):
    listed = {name for nvcc in nvccs for names in listed_options(nvcc) for name in names}
    for name, row in BY_NAME.items():
        if name not in listed and row.id not in OLD_ARM_OPTIONS:
            arities = [arity_in_nvcc(nvcc, name) for nvcc in nvccs]
            if arity_in_table(row) not in arities:
                yield f"the toolkits take {name} as {arities}; the table has {row}"


# A value that differs from the default, then any options without which this one does nothing in nvcc either.
USES = {
    "MF": ["other.d", "-MD"],
    "MT": ["other", "-MD"],
    "MP": [None, "-MD"],
    "OUTPUT": ["other.o"],
    "ODIR": ["shims"],
    "CCBIN": ["aarch64-linux-gnu-g++"],
    "OPTIMIZE": ["2"],
    "DOPT": ["on", "-G"],
    "STD": ["c++14"],
    "LANGUAGE": ["c++"],
    "MACHINE": ["32"],
    "HOST_FLAG": ["-fPIC"],
    "XCUDAFE": ["--unsigned_chars"],
    "KEEP_DIR": ["shims", "-keep"],
    "OPTIONS_FILE": ["options"],
    "ARCH": ["sm_86"],
    "CODE": ["sm_86", "-arch=compute_80"],
    "GENCODE": ["arch=compute_86,code=sm_86"],
    "RDC": ["true"],
    "FTZ": ["true"],
    "PREC_DIV": ["false"],
    "PREC_SQRT": ["false"],
    "FMAD": ["false"],
    "DEFAULT_STREAM": ["per-thread"],
    "WERROR": ["all-warnings"],
    "STDLIB": ["libc++"],
    "DIAG_SUPPRESS": ["177"],
    "DIAG_WARN": ["177"],
    "DIAG_ERROR": ["177"],
    "CUDART": ["shared"],
    "CUDADEVRT": ["none"],
    "TARGET_DIR": ["x86_64-linux"],
    "TARGET_CPU": ["ARM"],
    "CPU_ARCH": ["ARM"],
    "TARGET_OS": ["Android"],
    "FORWARD_TO_COMPILER": [None, "--unheard-of"],
    "FORWARD_TO_LINKER": [None, "--unheard-of"],
    "FORWARD_TO_BOTH": [None, "--unheard-of"],
}

# These ask for what a 64-bit compile does anyway.
DEFAULTS = {"COMPILE", "DW", "M64", "NO_ALIGN_DOUBLE"}
# These select a target, which is then refused by its own name.
REFUSALS = {"MACHINE": ["i686"], "M32": ["i686"], "TARGET_CPU": ["arm-"], "CPU_ARCH": ["arm-"], "TARGET_OS": ["android"]}
# These act when the plan runs, so a plan cannot show them: the arguments, and what the run must print.
RUN_TIME = {
    "DRYRUN": ([], "#$ "),
    "VERBOSE": (["-E"], "#$ "),
}


def explain(*arguments):
    return explain_with(os.environ["CUDA_HOME"], *arguments)


@cache
def explain_with(toolkit, *arguments):
    result = run(os.environ["X"], f"--cross-cuda={toolkit}", "--cross-backend=clang", "--cross-explain", "hello.cu", *arguments)
    return result.returncode, re.sub(re.escape(os.environ["TMPDIR"]) + r"/[^/ \n]+", "SCRATCH", result.stdout)


def clang_problem(row):
    value, *company = USES.get(row.id, ["1"])
    option = [row.long] if row.syntax == "FLAG" else [row.long, value]
    if row.id in RUN_TIME:
        arguments, text = RUN_TIME[row.id]
        result = run(os.environ["X"], "--cross-backend=clang", "-c", "lib.cu", "-o", "/dev/null", *option, *arguments)
        return text not in result.stdout and f"does not print {text}"
    if row.id in ("MP", "MT"):
        return dependency_problem(option)
    status, plan = explain("-c", *company, *option)
    if status:
        is_named = any(name in plan for name in (row.long, row.short, *REFUSALS.get(row.id, [])))
        may_refuse = row.clang in ("REFUSED", "COMPUTED")
        return not (may_refuse and is_named) and f"fails: {plan}"
    if row.clang == "REFUSED":
        return "is not refused"
    if row.clang == "LINK_STEP":
        status, plan = explain(*option)
        link = [line for line in plan.splitlines() if "/nvcc " in line]
        return not (link and {row.long, row.short} & set(link[-1].split())) and f"does not reach the link: {plan}"
    is_lost = row.clang != "NO_EFFECT" and row.id not in DEFAULTS and explain("-c", *company) == (status, plan)
    return is_lost and "is lost silently"


def dependency_problem(option):
    """The driver writes the dependencies itself, so they are not in the plan."""
    plain, changed = (run(os.environ["X"], "--cross-backend=clang", "-M", "lib.cu", *each) for each in ([], option))
    return (changed.returncode or changed.stdout == plain.stdout) and f"is lost silently: {changed.stdout}"


def clang_problems(nvccs):
    """With the first toolkit that takes the option, as we drop or refuse it for the others."""
    Path("options").write_text("-DFROM_FILE\n")
    for row in ROWS:
        nvcc = next((nvcc for nvcc in nvccs if arity_in_nvcc(nvcc, row.long)), nvccs[0])
        os.environ["CUDA_HOME"] = str(Path(nvcc).parents[1])
        if problem := clang_problem(row):
            yield f"{row.long} ({row.clang}) {problem}"


def main():
    assert len(ROWS) == TABLE.count("\nOPTION("), "cannot read every row of the table"
    check = {"help": help_problems, "hidden": hidden_problems, "clang": clang_problems}[sys.argv[1]]
    problems = list(check(sys.argv[2:]))
    for problem in problems:
        print(problem)
    return bool(problems)


if __name__ == "__main__":
    sys.exit(main())
