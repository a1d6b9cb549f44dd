"""Runs generated commands under nvcc and under nvcc-cross, and reports every command whose results differ."""

import argparse
import os
import re
import shlex
import shutil
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import tree
from generate import Command
from observe import Fact, Observer, run
from portable import GCCS_FAILURES, portable

# The repairs of docs/differences.md that the generator meets: what the command has, and how nvcc fails on it.
REPAIRS = [
    # gcc's flags reach the compiler without -forward-unknown-to-host-compiler.
    (r"", r"Unknown option '-(f|W|march|pthread|pipe)"),
    # A warning that trips over the code that nvcc generates is kept from it.
    (r"-Wmissing-declarations", r"(link\.stub|\.stub\.c|\.reg\.c):.*error: no previous declaration"),
    # -ccbin gcc becomes its g++ on a link that needs the C++ library.
    (r"-ccbin\sgcc", r"undefined reference to `(operator new|__gxx_personality|__cxa_guard)"),
]


def runtime_names(observer, nvcc, gcc_suffix, scratch):
    """The symbols and libraries that nvcc adds to a link that never calls CUDA."""

    def names(*words):
        run([*words, "obj/main.o", "-o", scratch / "empty"], observer.template, observer.environment).check_returncode()
        return {fact.name for fact in observer.file_facts(scratch / "empty")}

    found = set()
    for kind in ([], ["-shared"]):
        plain = names("gcc" + gcc_suffix, *kind)
        for runtime in ("static", "shared"):
            found |= names(nvcc, "-ccbin", "g++" + gcc_suffix, "-cudart", runtime, *kind) - plain
    return found


def fact_differences(place, theirs, ours, may_lack=()):
    lacking = {fact for fact in theirs - ours if fact.name not in may_lack}
    for side, facts in (("nvcc", lacking), ("ours", ours - theirs)):
        for kind in sorted({fact.kind for fact in facts}):
            found = sorted(f"{fact.name[:100]} {fact.detail}".strip() for fact in facts if fact.kind == kind)
            more = f"; and {len(found) - 4} more" if len(found) > 4 else ""
            yield f"{place}: only {side}: {kind}: {'; '.join(found[:4])}{more}"


def is_repaired(command, theirs):
    text = command.pasteable([])
    return theirs.status and any(re.search(has, text) and re.search(error, theirs.stderr) for has, error in REPAIRS)


def differences(command, theirs, ours, unused_runtime):
    if is_repaired(command, theirs):
        # The repaired command may get further than nvcc did, and a failing gcc removes its own older output.
        yield from (f"{name}: removed by ours" for name in sorted(ours.removed - theirs.removed - set(command.files)))
        return
    yield from (f"{name}: removed by ours alone" for name in sorted(ours.removed - theirs.removed))
    both_refuse = theirs.status and ours.status and "nvcc-cross: error: " in ours.stderr
    if theirs.status != ours.status and not both_refuse:
        yield f"exit status: {theirs.status} from nvcc, {ours.status} from ours"
        for side, outcome in (("nvcc", theirs), ("ours", ours)):
            yield from (f"  {side} said: {line[:200]}" for line in outcome.stderr.splitlines()[-3:])
        return
    if not theirs.status:
        yield from (f"{name}: removed by nvcc alone" for name in sorted(theirs.removed - ours.removed))
    yield from fact_differences("stdout", theirs.stdout, ours.stdout)
    for name in sorted(theirs.written.keys() | ours.written.keys()):
        if name in theirs.written and name in ours.written:
            is_linked = any(fact.kind == "when run" for fact in theirs.written[name])
            may_lack = unused_runtime if is_linked and not command.calls_cuda else ()
            # A device link gets -fPIC.
            table = Fact("symbol", "_GLOBAL_OFFSET_TABLE_", "undefined")
            may_add = {table} if "-dlink" in command.pasteable([]) else set()
            kept = ours.written[name] - (may_add - theirs.written[name])
            yield from fact_differences(name, theirs.written[name], kept, may_lack)
        else:
            yield f"{name}: written by {'ours' if name in ours.written else 'nvcc'} alone"


def parse_options():
    def program(name):
        return Path(shutil.which(name) or parser.error(f"{name} is not a program")).absolute()

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nvcc", type=program, required=True, help="the real nvcc, in its toolkit's bin folder")
    parser.add_argument("--ours", type=program, required=True, help="the program to compare with it")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument("--gcc-version", metavar="N", help="give every command gcc-N or g++-N as its -ccbin")
    parser.add_argument("--clang", action="store_true", help="use the clang backend, and compare what any compiler keeps")
    parser.add_argument("--replay", type=int, metavar="INDEX", help="run only this command, and keep its trees")
    parser.add_argument("extra", nargs="*", help="arguments for ours alone, after --")
    return parser.parse_args()


def compare(options, scratch):
    gcc_suffix = f"-{options.gcc_version}" if options.gcc_version else ""
    replaying = options.replay is not None
    programs = {"nvcc": [options.nvcc], "ours": [options.ours, *["--cross-backend=clang"] * options.clang, *options.extra]}
    tree.build(scratch / "fresh", options.nvcc, gcc_suffix)
    observer = Observer(scratch / "fresh", options.nvcc.parent.parent, scratch)
    unused_runtime = runtime_names(observer, options.nvcc, gcc_suffix, scratch)

    def observe(side, command):
        # Both sides use the same path, since it gets into their outputs.
        directory = scratch / str(command.index)
        outcome = observer.observe(programs[side], command, directory)
        if replaying:
            print(f"{side} exited with {outcome.status} and left {directory.rename(scratch / side)}\n{outcome.stderr}")
        else:
            shutil.rmtree(directory)
        return portable(outcome, command) if options.clang else outcome

    def judge(index):
        command = Command(options.seed, index, gcc_suffix)
        theirs, ours = observe("nvcc", command), observe("ours", command)
        if options.clang and theirs.status and GCCS_FAILURES.search(theirs.stderr):
            return "exempt"
        found = list(differences(command, theirs, ours, unused_runtime))
        if found or replaying:
            pasteable = f"CUDA_HOME={shlex.quote(str(options.nvcc.parent.parent))}; export CUDA_HOME; "
            pasteable += command.pasteable(programs["ours"])
            print("\n    ".join([f"--seed {options.seed} --replay {index}", pasteable, *found]) + "\n", flush=True)
        if found:
            return "differ"
        return "exempt" if is_repaired(command, theirs) else "fail alike" if theirs.status else "succeed alike"

    with ThreadPoolExecutor(options.jobs) as pool:
        verdicts = Counter(pool.map(judge, [options.replay] if replaying else range(options.count)))
    print(", ".join(f"{verdicts[each]} {each}" for each in ("succeed alike", "fail alike", "exempt", "differ")))
    if replaying:
        print(f"The command can be pasted in a copy of {scratch}/fresh.")
    elif verdicts["fail alike"] + verdicts["exempt"] > max(10, options.count / 2):
        sys.exit("nvcc failed on most commands, so little was compared. Use --replay to see why.")
    return 1 if verdicts["differ"] else 0


def main():
    options = parse_options()
    if options.replay is not None:
        return compare(options, Path(tempfile.mkdtemp(prefix="differential-")))
    with tempfile.TemporaryDirectory(prefix="differential-") as scratch:
        return compare(options, Path(scratch))


if __name__ == "__main__":
    sys.exit(main())
