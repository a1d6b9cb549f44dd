"""Sysroots that differ only in how many libraries they have, and a project to configure in them."""

import random
import shutil
import time
from pathlib import Path

from measure import Command, output_of

CROSS_LIBC = Path("/usr/aarch64-linux-gnu")
LIBRARIES = "usr/lib/aarch64-linux-gnu"
PROJECT = """cmake_minimum_required(VERSION 3.21)
project(p CXX CUDA)
foreach(directory RANGE 1 5)
  find_package(CUDAToolkit REQUIRED)
endforeach()
"""
PART = """#include <iostream>
#include <regex>
int main(int, char **words) { std::cout << std::regex_match(words[1], std::regex(words[2])); }
"""


def write_sysroot(count: int) -> Path:
    """The cross compiler's libc, and libraries with a distribution's three names. One link in 100 is absolute."""
    root = Path(f"sysroot-{count}").absolute()
    if root.exists():
        return root
    libraries = root / LIBRARIES
    shutil.copytree(CROSS_LIBC / "include", root / "usr/include", symlinks=True, ignore=shutil.ignore_patterns("c++"))
    shutil.copytree(CROSS_LIBC / "lib", libraries, symlinks=True)
    script = libraries / "libc.so"
    script.write_text(script.read_text().replace(f"{CROSS_LIBC}/lib", f"/{LIBRARIES}"))
    for number in range(count):
        name = f"libfiller{number}.so"
        (libraries / f"{name}.1.0").hardlink_to(libraries / "libanl.so.1")
        (libraries / f"{name}.1").symlink_to(f"{name}.1.0")
        (libraries / name).symlink_to(f"{name}.1" if number % 100 else f"/{LIBRARIES}/{name}.1")
    return root


def write_install_tree(prefix: Path, count: int) -> list[str]:
    """A fifth are libraries of C++, each of which needs up to three earlier ones. The programs need two."""
    Path("part.cpp").write_text(PART)
    output_of(["aarch64-linux-gnu-g++", "-O2", "-fPIC", "-c", "part.cpp"])
    rng = random.Random(1)
    libraries: list[str] = []
    files = []
    for number in range(count):
        is_library = number < count // 5
        path = prefix / (f"lib/libpart{number}.so" if is_library else f"bin/tool{number}")
        path.parent.mkdir(parents=True, exist_ok=True)
        needs = rng.sample(libraries, min(len(libraries), 3 if is_library else 2))
        flags = ["-shared", f"-Wl,-soname,{path.name}"] if is_library else []
        output_of(["aarch64-linux-gnu-g++", *flags, "part.o", "-Wl,--no-as-needed,-rpath,$ORIGIN/../lib", *needs, "-o", str(path)])
        files.append(str(path))
        libraries += [str(path)] * is_library
    return files


def compilers(ours: Command, counts: list[int]) -> list[Command]:
    commands = [[*ours, f"--cross-sysroot={write_sysroot(count)}"] for count in counts]
    # What is found in a directory is not remembered while that is under three seconds old.
    time.sleep(3)
    return commands


def cxx_of(compiler: Command, name: str) -> str:
    output_of([*compiler, f"--cross-toolkit={name}"])
    return f"{name}/bin/c++"


def configure(compiler: Command, tree: str) -> Command:
    Path("finder").mkdir(exist_ok=True)
    Path("finder/CMakeLists.txt").write_text(PROJECT)
    return [*compiler, "--cross-exec", "cmake", "--fresh", "-Sfinder", f"-B{tree}"]
