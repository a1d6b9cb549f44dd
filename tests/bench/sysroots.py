"""Sysroots that differ only in how many libraries they have, and a project to configure in them."""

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


def write_sysroot(count: int) -> Path:
    """The cross compiler's libc, and libraries with a distribution's three names. One link in 100 is absolute."""
    root = Path(f"sysroot-{count}").absolute()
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
