"""The part of an outcome that must hold whichever compiler made it, for comparing the clang backend with nvcc."""

import re
from dataclasses import replace

from observe import Fact

# Code is meant to tell the compilers apart by the first two. gcc's -fopenmp defines the third, which nothing reads.
OWN_MACROS = ("__NVCC__", "__GNUC__", "_REENTRANT")
# Each compiler has a value of its own for these, so only whether they are defined counts.
OWN_VALUES = ("_OPENMP", "__SSP_STRONG__")
# What the sources of tree.py define or call. Each compiler adds symbols of its own, and nvcc's need these libraries.
SYMBOLS = re.compile(r"layout_\w+|main|ping|pong|last|twin|plug|nowhere|alias|bare|assembled|heap|_Z\d+(undec|kern|call).*")
OWN_LIBRARIES = ("libgcc_s.so.1", "libstdc++.so.6")

# nvcc fails for a reason that is gcc's: clang calls that warning -Wmissing-prototypes, and does not read .s as C.
GCCS_FAILURES = re.compile(r"error: no previous declaration|bare\.s:.*error: stray")


def macro_facts(name, value, place=""):
    # Under nvcc, assembly gets no macros from the command. Under clang it does.
    if name not in OWN_MACROS and place != "in macros":
        yield Fact("macro", f"{name}={name not in value if name in OWN_VALUES else value}", place)


def line_facts(line):
    """Of preprocessed text, the macros; of a dependency list, the work tree's files; of PTX, the GPU and kernels."""
    if match := re.match(r'(\w+(?:\(1\))?)=" *(".*")', line):
        yield from macro_facts(match[1], re.sub(r'" *,.*', '"', match[2]))
    elif match := re.match(r"\.target \w+|\.visible \.entry \w+", line):
        yield Fact("PTX", match[0])
    elif re.fullmatch(r"[\w./ :\\+-]+", line) and not line.startswith((".", "//")):
        for word in line.replace(" :", ":").split():
            if not word.startswith("/") and re.search(r"\w\.(h|c|cc|cpp|cu|S)$|^(target|\S+\.[ho]):$", word):
                yield Fact("rule", word.removeprefix("./"))


def is_portable(fact, is_linked, has_kernels):
    if fact.kind.endswith("symbol"):
        return SYMBOLS.fullmatch(fact.name)
    # Start-up files and nvcc's link stub bring the first; nvcc embeds the second even for a source with no kernel.
    if fact.kind == "holds":
        return not is_linked if fact.name == "debug information" else has_kernels
    return not (fact.kind == "needs" and fact.name in OWN_LIBRARIES)


def portable_facts(facts, has_kernels):
    is_linked = any(fact.kind == "when run" for fact in facts)
    for fact in facts:
        if fact.kind == "line":
            yield from line_facts(fact.name)
        elif fact.kind == "macro":
            yield from macro_facts(*fact.name.partition("=")[::2], fact.detail)
        elif is_portable(fact, is_linked, has_kernels):
            yield fact._replace(name=fact.name.removeprefix("PID_"))


def portable(outcome, command):
    has_kernels = "cu" not in command.pasteable([]).split()
    return replace(
        outcome,
        status=min(outcome.status, 1) if "error" in outcome.stderr else outcome.status,
        stdout=set(portable_facts(outcome.stdout, has_kernels)),
        written={name: set(portable_facts(facts, has_kernels)) for name, facts in outcome.written.items()},
    )
