"""cc and c++ of a toolkit directory, against the commands that they end in."""

import shlex
import shutil
from pathlib import Path

import workloads
from measure import Command, Seconds, output_of, time_interleaved

SMALL = '#include <cstdio>\nint NAME() { return std::puts("NAME") < 0; }\n'
PROJECT_FILES = 20


def last_command(explained: Command) -> Command:
    return shlex.split(output_of([*explained, "--cross-explain"]).splitlines()[-1])


def write_directory(ours: Command, name: str) -> Path:
    output_of([*ours, f"--cross-toolkit={name}"])
    return Path(name).absolute()


def small_commands(directory: Path) -> list[list[Seconds]]:
    """A compile and a link, each as a pair of the compiler alone and c++."""
    Path("small.cpp").write_text(SMALL.replace("NAME", "main"))
    commands = [[str(directory / "bin/c++"), *words] for words in (["-c", "small.cpp"], ["small.o", "-o", "small"])]
    return [time_interleaved([last_command(ours), ours], 300) for ours in commands]


def write_project() -> None:
    Path("project").mkdir()
    names = ["main", *(f"part{number}" for number in range(1, PROJECT_FILES))]
    for name in names:
        Path(f"project/{name}.cpp").write_text("#include <string>\n#include <vector>\n" + SMALL.replace("NAME", name))
    shutil.copy(workloads.KERNELS, "project/kernels.cu")
    sources = " ".join(f"{name}.cpp" for name in names)
    Path("project/CMakeLists.txt").write_text(
        f"cmake_minimum_required(VERSION 3.21)\nproject(p CXX CUDA)\nadd_executable(app {sources} kernels.cu)\n"
    )


def cmake_build(ours: Command, directory: Path) -> list[Seconds]:
    """By hand is the directory's real nvcc and libraries with the cross compiler itself."""
    write_project()
    compiler = last_command([str(directory / "bin/c++"), "-c", "small.cpp"])[0]
    by_hand = {
        "SYSTEM_NAME": "Linux",
        "SYSTEM_PROCESSOR": "aarch64",
        "CXX_COMPILER": compiler,
        "CUDA_COMPILER": directory / "libexec/nvcc",
        "CUDA_HOST_COMPILER": compiler,
        "CUDA_ARCHITECTURES": "87",
        "CUDA_FLAGS": "-cudart=shared",
        "CUDA_RUNTIME_LIBRARY": "Shared",
        "EXE_LINKER_FLAGS": f"-L{directory}/lib64",
    }
    output_of(["cmake", "-Sproject", "-Bby-hand", *(f"-DCMAKE_{name}={value}" for name, value in by_hand.items())])
    output_of([*ours, "--cross-exec", "cmake", "-Sproject", "-Bours"])
    return time_interleaved([["cmake", "--build", tree, "--clean-first"] for tree in ("by-hand", "ours")], 15)
