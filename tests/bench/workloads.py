"""The command lines and files that are measured. Files go to the working directory."""

import shutil
from collections.abc import Callable
from itertools import cycle, islice
from pathlib import Path

from measure import Command, output_of

KERNELS = str(Path(__file__).resolve().with_name("kernels.cu"))
MAIN = str(Path(__file__).resolve().with_name("main.cu"))
PIECE = str(Path(__file__).resolve().with_name("piece.cu"))


def typical_compile() -> Command:
    """85 arguments, in the proportions of a large CMake project."""
    directories = [Path(f"include/module{number}") for number in range(30)]
    for directory in directories:
        directory.mkdir(parents=True, exist_ok=True)
    arguments = [
        *(f"-DPROJECT_HAS_FEATURE_{number}=1" for number in range(28)),
        *(f"-I{directory}" for directory in directories[:26]),
        *(word for directory in directories[26:] for word in ("-isystem", str(directory))),
        *(
            "-O3",
            "-g",
            "-std=c++17",
            "-arch=sm_87",
            "-lineinfo",
            "--extended-lambda",
            "--expt-relaxed-constexpr",
        ),
        *("-Xcompiler", "-fPIC", "-Xcompiler", "-Wall,-Wextra", "-Xcudafe", "--display_error_number"),
        *("-MD", "-MT", "kernels.o", "-MF", "kernels.o.d", "-c", KERNELS, "-o", "kernels.o", "--dryrun"),
    ]
    assert len(arguments) == 85
    return arguments


def thrust_compile(cuda: Path) -> Command:
    """With a copy of CCCL behind -I, as in a project that brings its own: none of it is a system header."""
    headers = cuda / "include/cccl" if (cuda / "include/cccl").is_dir() else cuda / "include"
    for name in ("thrust", "cub", "cuda"):
        shutil.copytree(headers / name, f"own-cccl/{name}", dirs_exist_ok=True)
    Path("thrust.cu").write_text("#include <thrust/device_vector.h>\n" + Path(MAIN).read_text())
    return ["-Iown-cccl", "-c", "thrust.cu"]


def compile_with_cause() -> Command:
    """Its layouts are compared, and agree."""
    Path("cause.cu").write_text("long double on_the_host;\n" + Path(MAIN).read_text())
    return ["-c", "cause.cu"]


def options_file(name: str, patterns: list[str], count: int) -> Command:
    """The largest counts do not fit on a command line."""
    path = Path(f"{name}-{count}.rsp")
    words = (pattern.format(number) for number, pattern in enumerate(islice(cycle(patterns), count)))
    path.write_text("\n".join(words))
    return ["--options-file", str(path)]


def compile_arguments(_: Command, count: int) -> Command:
    patterns = ["-DMACRO_{}=1", "-Iinclude/module{}", "-Xcompiler=-Wno-warning{}", "-fdebug-prefix-map=/{}=."]
    return [*options_file("compile", patterns, count), "-c", KERNELS]


def link_arguments(compiler: Command, count: int) -> Command:
    patterns = ["-Llib/module{}", "-lmodule{}", "-Xlinker=--undefined=symbol{}", "-Wl,-rpath,/opt/{}"]
    return [*options_file("link", patterns, count), *pieces(compiler, 1)]


def pieces(compiler: Command, count: int) -> list[str]:
    """Relocatable objects that each call the one before, made by renaming the symbols of a single one."""
    template = Path("piece_THIS_.o")
    if not template.exists():
        # nvcc derives the module's name from the source's, so this gives every object its own.
        source = template.with_suffix(".cu")
        source.write_text(Path(PIECE).read_text())
        output_of([*compiler, "-dc", str(source), "-o", str(template)])
    content = template.read_bytes()
    paths = [f"piece_{number:05}.o" for number in range(count)]
    for number, path in enumerate(paths):
        if not Path(path).exists():
            renamed = content.replace(b"THIS_", b"%05d" % number).replace(
                b"PRIOR", b"%05d" % max(number - 1, 0)
            )
            Path(path).write_bytes(renamed)
    return paths


def archive_members(compiler: Command, count: int) -> Command:
    """Every member is needed, and only by the one after it: the worst order for a search."""
    *members, last = pieces(compiler, count + 1)
    output_of(["ar", "qcs", f"pieces-{count}.a", *members])
    return [last, f"pieces-{count}.a"]


def shared_library(compiler: Command, name: str, *inputs: str) -> str:
    output_of([*compiler, "-shared", "-Xcompiler", "-fPIC", MAIN, *inputs, "-o", name])
    return name


def large_library(compiler: Command, size: int) -> str:
    """Copies of one real fatbin, as many as fit."""
    output_of([*compiler, "-fatbin", KERNELS, "-o", "one.fatbin"])
    count = size // Path("one.fatbin").stat().st_size + 1
    Path("many.s").write_text(
        f'.section .nv_fatbin,"a"\n.rept {count}\n.incbin "one.fatbin"\n.balign 8\n.endr\n'
        '.section .note.GNU-stack,""\n'
    )
    return shared_library(compiler, "liblarge.so", "many.s")


def checked_tree(compiler: Command, count: int) -> Command:
    library = shared_library(compiler, f"lib{count}.so")
    for number in range(count):
        path = Path(f"tree-{count}/{number % 100}/lib{number}.so")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.hardlink_to(library)
    return ["--cross-check", f"tree-{count}"]


# Takes a command that compiles for the target and a size, and returns arguments.
Workload = Callable[[Command, int], Command]
