"""awkward_values.py values SEED COUNT, or awkward_values.py shell

Sends awkward text through $X and $CUDA_HOME's nvcc to a host compiler that records its arguments.
"values" draws random text, which must arrive unchanged. "shell" puts commands in every place that nvcc hands to
its shell, where they must arrive as text or be refused.
"""

import os
import random
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HERE = Path.cwd()
PIECES = [*" \t\n,\"'\\$`;*?[](){}&|<>#~!=%@-", "é", "日本", "a", "n", "7", "$MARK", "`mark`", "$(mark)", ";mark;"]
COMMANDS = ["$MARK", "$(mark)", "`mark`", ";mark;", '";mark;"', "\\`mark\\`", '\\";mark;\\"', "\nmark\n"]

HOST_COMPILER = shutil.which(os.environ.get("HOST_COMPILER", "g++"))
RECORDER = f"""#!/bin/sh
case $* in *__NVCC__* | *--start-group* | *recorded* | *plain.o*) ;; *) exec {HOST_COMPILER} "$@" ;; esac
printf '%s\\0' "$@" >>"$RECORD"
[ "$1" = recorded ] || cp {HERE}/bin/program a.out
"""
PROGRAM = f'#!/bin/sh\nexec {HERE}/bin/g++ recorded "$@"\n'

# Each of these runs the host compiler once.
COMPILES = {"nvcc": ["-E", "../lib.cu"], "host": ["-MM", "-MG", "../plain.c"]}
LINKS = {
    "nvcc": ["-nodlink", "-cudart=static", "../plain.o"],
    "host": ["-nostdlib", "-e", "recorded", "../plain.o"],
}


def escaped(text, special):
    return "".join("\\" + each if each in special else each for each in text)


def as_list_item(text):
    return escaped(text, '\\,"[]')


def existing(directory, value):
    (directory / value).mkdir()
    return value


BLANKS = " \t\n"
NVCC_SYNTAX = '\\,"'

# The kind of command, the characters that mean something in this spelling, the arguments, and what must arrive.
SPELLINGS = [
    (COMPILES, "", lambda v, _: ([f"-fdebug-prefix-map={v}=x"], [f"-fdebug-prefix-map={v}=x"])),
    (COMPILES, "", lambda v, _: ([f"-fprofile-dir={v}"], [f"-fprofile-dir={v}"])),
    (COMPILES, "", lambda v, _: (["-forward-unknown-to-host-compiler", f"-iquote{v}"], [f"-iquote{v}"])),
    (COMPILES, "", lambda v, _: (["-iquote", v], ["-iquote", v])),
    (COMPILES, NVCC_SYNTAX, lambda v, _: ([f"-DX={v}"], [f"-DX={v}"])),
    (COMPILES, '\\"', lambda v, _: ([f'-DX="{v}"'], [f'-DX="{v}"'])),
    (COMPILES, "", lambda v, _: (["-D", "X=" + as_list_item(escaped(v, "\\$`"))], [f"-DX={v}"])),
    (COMPILES, NVCC_SYNTAX, lambda v, _: ([f"-I{v}"], [f"-I{v}"])),
    (COMPILES, '\\"', lambda v, _: (["-I", f'"{v}"'], [f"-I{v}"])),
    (COMPILES, "", lambda v, d: ([f"-I{existing(d, v)}"], [f"-I{v}"])),
    (COMPILES, NVCC_SYNTAX, lambda v, _: (["-isystem", v], ["-isystem", v])),
    (COMPILES, "", lambda v, d: (["-isystem", existing(d, v)], ["-isystem", v])),
    (COMPILES, NVCC_SYNTAX + BLANKS + "'", lambda v, _: (["-Xcompiler", f"-fx={v}"], [f"-fx={v}"])),
    (COMPILES, "", lambda v, _: (["-Xcompiler", as_list_item(shlex.quote(f"-fx={v}"))], [f"-fx={v}"])),
    (LINKS, ",", lambda v, _: ([f"-Wl,-rpath={v}"], [f"-rpath={v}"])),
    (LINKS, ",", lambda v, _: ([f"-Wl,-soname,{v}"], ["-soname", v])),
    (LINKS, NVCC_SYNTAX, lambda v, _: ([f"-L{v}"], [f"-L{v}"])),
    (LINKS, "", lambda v, d: (["-L", existing(d, v)], [f"-L{v}"])),
    (LINKS, NVCC_SYNTAX + BLANKS, lambda v, _: (["-Xlinker", f"-rpath={v}"], [f"-rpath={v}"])),
    (LINKS, '\\"', lambda v, _: (["-Xlinker", f'"-rpath={v}"'], [f"-rpath={v}"])),
]


def in_file(directory, words):
    (directory / "words").write_text("".join('"' + escaped(word, '\\"') + '"\n' for word in words))
    return "words"


CARRIERS = [
    lambda words, _: words,
    lambda words, _: words,
    lambda words, directory: ["-optf", in_file(directory, words)],
    lambda words, directory: ["@" + in_file(directory, words)],
]


def run(directory, arguments, **variables):
    """Returns the result, the words that the host compiler or its linker got, and any sign of the shell at work."""
    record, marker = (HERE / f"{directory.name}.{kind}" for kind in ("record", "marker"))
    record.touch()
    working = variables.pop("PWD", directory)
    variables |= {"RECORD": record, "MARKER": marker, "MARK": "EXPANDED", "PATH": f"{HERE}/bin:{os.environ['PATH']}"}
    result = subprocess.run(
        [os.environ["X"], "-ccbin", HERE / "bin/g++", *arguments],
        cwd=working,
        env=os.environ | variables,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        errors="replace",
        timeout=60,
        check=False,
    )
    words = []
    for word in record.read_text().replace("\0-D\0", "\0-D").split("\0"):
        words += word.split(",")[1:] if word.startswith("-Wl,") else [] if word == "-Xlinker" else [word]
    is_expanded = "EXPANDED" in "".join(words) + result.stderr
    return result, words, "a command was run" if marker.exists() else is_expanded and "a variable was expanded"


def random_value(draw, excluded):
    pieces = [piece for piece in PIECES if not set(piece) & set(excluded)]
    value = "v" + "".join(draw.choices(pieces, k=draw.randint(1, 6)))
    # Blanks at the end of an argument are stray by definition.
    return value + "z" if value[-1] in BLANKS else value


def value_problem(seed, number):
    draw = random.Random(f"{seed}/{number}")
    directory = Path(tempfile.mkdtemp(dir=HERE))
    commands, excluded, spell = SPELLINGS[number % len(SPELLINGS)]
    given, wanted = spell(random_value(draw, excluded), directory)
    command = commands[draw.choice(["nvcc", "nvcc", "nvcc", "host"])]
    arguments = [*command, *draw.choice(CARRIERS)(given, directory)]
    if "-optf" in arguments and given[0].startswith('-DX="'):
        # There nvcc takes a macro's quotes out, unless they have a backslash of their own.
        arguments = [*command, "-optf", in_file(directory, ["-D" + as_list_item(escaped(given[0][2:], "$`"))])]
    result, words, problem = run(directory, arguments)
    if not problem and result.returncode:
        problem = result.stderr
    if not problem and not any(words[at : at + len(wanted)] == wanted for at in range(len(words))):
        problem = f"wanted {wanted}, got {[word for word in words if not re.match('-D__|.*/cuda', word)]}"
    return problem and f"{given} in {arguments}: {problem}"


def copy(source, directory, name):
    shutil.copy(HERE / source, directory / name)
    return name


def in_working_directory(value, directory):
    copy("lib.cu", directory, existing(directory, value) + "/lib.cu")
    return ["-cuda", "lib.cu"], {"PWD": directory / value}


# Whether the text should reach the host compiler, and the arguments or the arguments and variables.
PLACES = {
    "source": (True, lambda v, d: ["-E", copy("lib.cu", d, v + ".cu")]),
    "C source": (True, lambda v, d: ["-E", "-lineinfo", copy("plain.c", d, v + ".c")]),
    "object": (True, lambda v, d: [*LINKS["nvcc"], copy("plain.o", d, v + ".o")]),
    "object to nvlink": (False, lambda v, d: ["-dlink", copy("plain.o", d, v + ".o")]),
    "object to ar": (False, lambda v, d: ["-lib", copy("plain.o", d, v + ".o")]),
    "PTX": (False, lambda v, d: ["-cubin", copy("lib.ptx", d, v + ".ptx")]),
    "-o": (True, lambda v, _: [*LINKS["nvcc"], "-o", v]),
    "-odir": (True, lambda v, d: [*LINKS["nvcc"], "-odir", existing(d, v)]),
    "-keep-dir": (False, lambda v, d: ["-cuda", "../lib.cu", "-keep", "-keep-dir", existing(d, v)]),
    "-include": (True, lambda v, d: [*COMPILES["nvcc"], "-include", copy("plain.c", d, v)]),
    "-l": (True, lambda v, _: [*LINKS["nvcc"], "-l", v]),
    "-L to nvlink": (False, lambda v, d: ["-dlink", "../plain.o", "-L", existing(d, v)]),
    "-U": (True, lambda v, _: [*COMPILES["nvcc"], "-U", v]),
    "-Xptxas": (False, lambda v, _: ["-cubin", "../lib.ptx", "-Xptxas", v]),
    "-Xnvlink": (False, lambda v, _: ["-dlink", "../plain.o", "-Xnvlink", v]),
    "-time": (False, lambda v, _: ["-dlink", "../plain.o", "-time", v]),
    "-compress-mode": (False, lambda v, _: ["-fatbin", "../lib.ptx", "-compress-mode", v]),
    "-sanitize": (False, lambda v, _: ["-cubin", "../lib.ptx", "-sanitize", v]),
    "-arbin": (False, lambda v, _: ["-lib", "../plain.o", "-arbin", v]),
    "-run-args": (True, lambda v, _: [*LINKS["nvcc"], "-run", "-run-args", v]),
    "-run": (False, lambda v, _: [*LINKS["nvcc"], "-run", "-o", v]),
    "-ccbin": (False, lambda v, d: [*COMPILES["nvcc"], "-ccbin", "./" + copy("bin/g++", d, v + "-g++")]),
    "working directory": (False, in_working_directory),
    "TMPDIR": (False, lambda v, d: (["-cuda", "../lib.cu"], {"TMPDIR": d / existing(d, v)})),
}


def shell_problem(place, command):
    directory = Path(tempfile.mkdtemp(dir=HERE))
    reaches_compiler, spell = PLACES[place]
    value = f"v{command}z"
    spelt = spell(value, directory)
    arguments, variables = spelt if isinstance(spelt, tuple) else (spelt, {})
    result, words, problem = run(directory, arguments, **variables)
    is_refused = result.returncode == 1 and "nvcc-cross: error: " in result.stderr
    is_text = not set(value) & set(NVCC_SYNTAX)
    if not problem and reaches_compiler and is_text and not is_refused and not any(value in word for word in words):
        problem = f"neither refused nor delivered: {result.stderr}"
    return problem and f"{place} {value!r}: {problem}"


def main():
    (HERE / "bin").mkdir()
    for name, text in {"g++": RECORDER, "program": PROGRAM, "mark": '#!/bin/sh\n: >"$MARKER"\n'}.items():
        (HERE / "bin" / name).write_text(text)
        (HERE / "bin" / name).chmod(0o755)
    subprocess.run(["gcc", "-c", "plain.c"], check=True)
    (HERE / "lib.ptx").write_text(".version 7.0\n.target sm_52\n.address_size 64\n")

    if sys.argv[1] == "values":
        check, cases = value_problem, [(sys.argv[2], number) for number in range(int(sys.argv[3]))]
    else:
        check, cases = shell_problem, [(place, command) for place in PLACES for command in COMMANDS]
    with ThreadPoolExecutor(2) as pool:
        problems = list(filter(None, pool.map(lambda case: check(*case), cases)))
    print(*(problem.strip() for problem in problems), f"{len(problems)} of {len(cases)} cases failed", sep="\n")
    return bool(problems)


if __name__ == "__main__":
    sys.exit(main())
