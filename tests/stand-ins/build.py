"""build.py ROOT: writes the stand-in toolkits, compilers and sysroots of the plan tests into ROOT.

They answer the driver's probes like the real ones and compile nothing, so they prove a plan and no more.
"""

import os
import shlex
import shutil
import sys
import textwrap
from pathlib import Path

import elf

HERE = Path(__file__).resolve().parent

# What a plan may run to set itself up. Nothing else of this machine is on its PATH.
UTILITIES = "cat chmod cp cut find grep head ln ls mkdir mkfifo mv rm sed seq sort touch tr truncate"

# release: newest gcc, newest clang, GPUs
RELEASES = {
    "5.0": ("4.6", None, "10 13 20 21 30 35"),
    "6.5": ("4.8", None, "20 21 30 32 35 50"),
    "7.0": ("4.9", None, "20 30 32 35 50 52 53"),
    "10.1": ("8", 8, "30 35 50 52 53 60 62 70 72 75"),
    "10.2": ("8", 8, "30 35 50 52 53 60 62 70 72 75"),
    "11.4": ("11", 12, "35 50 52 53 60 62 70 72 75 80 86 87"),
    "11.8": ("11", 14, "35 50 52 53 60 62 70 72 75 80 86 87 89 90"),
    "12.6": ("13", 18, "50 52 53 60 62 70 72 75 80 86 87 89 90"),
    "12.9": ("14", 19, "50 52 53 60 62 70 72 75 80 86 87 89 90 100 101 103 120 121"),
    "13.0": ("15", 20, "75 80 86 87 88 89 90 100 110 103 120 121"),
    "13.2": ("15", 21, "75 80 86 87 88 89 90 100 110 103 120 121"),
    "13.5": ("16", 22, "75 80 86 87 88 89 90 100 110 103 107 120 121"),
    "14.0": ("17", 24, "80 86 87 88 89 90 100 110 103 107 120 121 130"),  # made up
}

# The options that the driver looks for in --help: heading, short name, first release, first release without it.
OPTIONS = [
    ("--compile", "-c", 0, 99),
    ("--output-file <file>", "-o", 0, 99),
    ("--target-cpu-architecture <cpu architecture name>", "-target-cpu-arch", 5, 7),
    ("--target-os-variant <os variant>", "-target-os-variant", 6, 7),
    ("--cudadevrt {none|static}", "-cudadevrt", 10.1, 99),
    ("--allow-unsupported-compiler", "-allow-unsupported-compiler", 11, 99),
    ("--frandom-seed <value>", "-frandom-seed", 12.9, 99),
    ("--std {c++03|c++11|c++14|c++17}", "-std", 11, 12),
    ("--std {c++03|c++11|c++14|c++17|c++20}", "-std", 12, 99),
    ("--jobserver", "-jobserver", 13, 99),
    ("--stand-in-novelty <level>", "-novelty", 13.2, 99),  # one that the driver's table lacks
    ("--stand-in-phase", "-novel-phase", 14, 99),  # and another, which stops before the link
    ("--forward-unknown-to-host-compiler", "-forward-unknown-to-host-compiler", 10.2, 99),
    ("--threads <number>", "-t", 11.2, 99),
    ("--diag-suppress <error-number>,...", "-diag-suppress", 11.2, 99),
    ("--split-compile <number>", "-split-compile", 12.1, 99),
    ("--compress-mode <mode>", "-compress-mode", 12.8, 99),
    ("--static-global-template-stub {true|false}", "-static-global-template-stub", 12.8, 99),
    ("--sanitize <toolname>", "-sanitize", 13, 13.1),
    ("--fdevice-sanitize <toolname>", "-fdevice-sanitize", 13.1, 99),
    ("--enable-tile", "-enable-tile", 13.3, 99),
    ("--concat", "-concat", 13.4, 99),
    ("--stdlib {libc++|libstdc++}", "-stdlib", 13.4, 99),
    ("--Wconversion", "-Wconversion", 13.4, 99),
    ("--fmax-errors <number>", "-fmax-errors", 13.4, 99),
    ("--gpu-code <code>,...", "-code", 0, 99),
]

# A folder under targets/: its CPU, and the GPUs that its device runtime has no code for.
TEGRA = "32 53 62 72 87"
FOLDERS = {
    "x86_64-linux": ("x86_64", TEGRA),
    "sbsa-linux": ("aarch64", TEGRA),
    "ppc64le-linux": ("ppc64le", TEGRA),
    "aarch64-linux": ("aarch64", ""),
    "aarch64-qnx": ("aarch64", ""),
    "armv7-linux-gnueabihf": ("arm", ""),
}


def write(path: Path, *lines: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"{line}\n" for line in lines))


def link(path: Path, target: str | Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.symlink_to(target)


def program(path: Path, behaviour: str = "tool", **facts: object) -> None:
    settings = [f"{name}={shlex.quote(str(value))}" for name, value in {"stand_ins": HERE, **facts}.items()]
    write(path, "#!/bin/sh", *settings, f'. "$stand_ins/{behaviour}.sh"')
    path.chmod(0o755)


def cuda_tools(directory: Path, version: str) -> None:
    gpus = RELEASES[version][2]
    lacking = " ".join(heading.split()[0] for heading, _, first, end in OPTIONS
                       if not first <= float(version) < end and not heading.startswith("--std "))
    program(directory / "nvcc", "nvcc", version=version, gpus=gpus, lacking=lacking)
    program(directory / "nvlink", "nvlink", version=version)
    program(directory / "ptxas")
    program(directory / "fatbinary")
    write(directory / "nvcc.profile")
    headings = [f"\n{heading:51} ({short})\n        What it does."
                for heading, short, first, end in OPTIONS if first <= float(version) < end]
    values = ", ".join(f"'{form}_{gpu}'" for form in ("compute", "sm") for gpu in gpus.split())
    write(directory / "nvcc.help", "", "Usage  : nvcc [options] <inputfile>", *headings,
          textwrap.indent(textwrap.fill(f"Allowed values for this option:  {values}."), " " * 8))


def cuda_headers(directory: Path, version: str) -> None:
    major, minor = map(int, version.split("."))
    gcc, clang, _ = RELEASES[version]
    too_new = f"__GNUC__ > 4 || (__GNUC__ == 4 && __GNUC_MINOR__ > {gcc[2:]})" if "." in gcc else f"__GNUC__ > {gcc}"
    limits = [f"#if {too_new}", "#error -- unsupported GNU version!", "#endif"]
    if clang:
        limits += [f"#if (__clang_major__ >= {clang + 1})", "#error -- unsupported clang version!", "#endif"]
    write(directory / ("crt/host_config.h" if major >= 9 else "host_config.h"), *limits)
    write(directory / "cuda_runtime_api.h", f"#define CUDART_VERSION {major * 1000 + minor * 10}")
    for name in "cuda.h", "cuda_runtime.h", "cccl/cuda/version" if major >= 13 else "thrust/version.h":
        write(directory / name)


def cuda_libraries(directory: Path, version: str, folder: str, is_wheel: bool = False) -> None:
    cpu, lacking = FOLDERS[folder]
    major = int(float(version))
    abi = version if major < 11 else "11.0" if major == 11 else major
    for name, function in ("cudart", "cudaMalloc"), ("cublas", "cublasCreate_v2"):
        soname = f"lib{name}.so.{abi}"
        file = soname if is_wheel else f"lib{name}.so.{version}.12"
        elf.write(f"{directory}/{file}", cpu, f"soname={soname}", f"defines={function}")
        if not is_wheel:
            link(directory / soname, file)
            link(directory / f"lib{name}.so", soname)
    if not is_wheel:
        elf.write(f"{directory}/stubs/libcuda.so", cpu, "soname=libcuda.so.1", "defines=cuInit")
    if version != "5.0":
        elf.write(f"{directory}/libcudart_static.a", cpu, "defines=cudaMalloc")
    gpus = ",".join(f"sm_{gpu}" for gpu in RELEASES[version][2].split() if gpu not in lacking.split())
    elf.write(f"{directory}/libcudadevrt.a", cpu, f"rdc={gpus}", "defines=cudaLaunchDevice")


def flat_toolkit(root: Path, version: str, is_wheel: bool = False, **libraries: str) -> None:
    cuda_tools(root / "bin", version)
    cuda_headers(root / "include", version)
    for name, folder in libraries.items():
        cuda_libraries(root / name, version, folder, is_wheel)


def targets_toolkit(root: Path, version: str, *folders: str) -> None:
    cuda_tools(root / "bin", version)
    for folder in "x86_64-linux", *folders:
        cuda_headers(root / "targets" / folder / "include", version)
        cuda_libraries(root / "targets" / folder / "lib", version, folder)
    link(root / "include", "targets/x86_64-linux/include")
    link(root / "lib64", "targets/x86_64-linux/lib")


def toolkits(root: Path) -> None:
    flat_toolkit(root / "cuda-5.0", "5.0", lib="armv7-linux-gnueabihf", lib64="x86_64-linux")
    flat_toolkit(root / "cuda-7.0", "7.0", lib="armv7-linux-gnueabihf", lib64="aarch64-linux")
    flat_toolkit(root / "cuda-wheel/nvidia/cu13", "13.0", is_wheel=True, lib="x86_64-linux")
    targets_toolkit(root / "cuda-6.5", "6.5", "armv7-linux-gnueabihf")
    targets_toolkit(root / "cuda-10.1", "10.1")
    targets_toolkit(root / "cuda-10.2", "10.2", "aarch64-linux")
    targets_toolkit(root / "cuda-11.4", "11.4", "aarch64-linux", "aarch64-qnx")
    targets_toolkit(root / "cuda-11.8", "11.8", "sbsa-linux", "ppc64le-linux")
    targets_toolkit(root / "cuda-12.6", "12.6", "aarch64-linux", "sbsa-linux")
    targets_toolkit(root / "cuda-12.9", "12.9", "aarch64-linux")
    targets_toolkit(root / "cuda-13.0", "13.0")
    targets_toolkit(root / "cuda-13.2", "13.2", "aarch64-linux", "sbsa-linux")
    targets_toolkit(root / "cuda-13.5", "13.5", "sbsa-linux")
    targets_toolkit(root / "cuda-14.0", "14.0", "sbsa-linux")
    cuda_tools(root / "cuda-debian/usr/lib/nvidia-cuda-toolkit/bin", "11.8")
    cuda_headers(root / "cuda-debian/usr/include", "11.8")
    write(root / "cuda-debian/usr/include/stdio.h")
    cuda_libraries(root / "cuda-debian/usr/lib/x86_64-linux-gnu", "11.8", "x86_64-linux")
    cuda_libraries(root / "runtime-13.0-aarch64/nvidia/cu13/lib", "13.0", "sbsa-linux", is_wheel=True)


def libc_headers(directory: Path, glibc: int | None) -> None:
    write(directory / "stdio.h")
    write(directory / "features.h", *(["#define __GLIBC__ 2", f"#define __GLIBC_MINOR__ {glibc}"] if glibc else []))


def compiler(root: Path, name: str, triple: str, version: str) -> None:
    """`name` is the path of the C++ driver. The C driver goes beside it."""
    family, cxx, c = ("clang", "clang++", "clang") if "clang" in name else ("gcc", "g++", "gcc")
    major, minor = version.split(".")
    system = root / "system" / triple
    libc_headers(system / "include", 36 if "gnu" in triple else None)
    write(system / family / major / "include/omp.h")
    write(system / family / major / "crtbegin.o")
    write(system / "lib/libm.so")
    program(system / "bin/ar")
    program(system / "bin/objcopy")
    for path in name, name.replace(cxx, c):
        program(root / path, "compiler", family=family, major=major, minor=minor, triple=triple, system=system)


def compilers(root: Path) -> None:
    # A plan's PATH starts with native/, cross/ and clang/, which hold what Debian 12 offers.
    for suffix, version in ("", "12.2"), ("-12", "12.2"), ("-11", "11.3"):
        compiler(root, f"native/g++{suffix}", "x86_64-linux-gnu", version)
        for triple in "aarch64-linux-gnu", "arm-linux-gnueabihf", "i686-linux-gnu", "powerpc64le-linux-gnu":
            compiler(root, f"cross/{triple}-g++{suffix}", triple, version)
    link(root / "native/cc", "gcc")
    link(root / "native/c++", "g++")
    program(root / "native/ccache")
    program(root / "native/sccache")
    for major in 19, 22:
        compiler(root, f"clang/clang++-{major}", "x86_64-linux-gnu", f"{major}.1")
    for major in 23, 24:
        compiler(root, f"future/clang++-{major}", "x86_64-linux-gnu", f"{major}.1")

    for version in "4.6", "4.8", "4.9":
        compiler(root, f"old/arm-linux-gnueabihf-g++-{version}", "arm-linux-gnueabihf", version)
    compiler(root, "old/aarch64-linux-gnu-g++-4.9", "aarch64-linux-gnu", "4.9")
    compiler(root, "old/aarch64-linux-gnu-g++-7", "aarch64-linux-gnu", "7.5")
    compiler(root, "soft-float/arm-linux-gnueabi-g++-4.5", "arm-linux-gnueabi", "4.5")
    for triple in "aarch64-linux-musl", "x86_64-linux-musl", "riscv64-linux-gnu", "x86_64-w64-mingw32":
        compiler(root, f"other/{triple}-g++", triple, "12.2")

    ndk = "ndk/toolchains/llvm/prebuilt/linux-x86_64"
    libc_headers(root / ndk / "sysroot/usr/include", None)
    for triple in "aarch64-linux-android", "armv7a-linux-androideabi":
        for level in 21, 24, 30:
            compiler(root, f"{ndk}/bin/{triple}{level}-clang++", f"{triple}{level}", "14.0")
    program(root / "qnx/usr/bin/q++")


def sysroots(root: Path) -> None:
    board, triple = root / "sysroot-aarch64", "aarch64-linux-gnu"
    libc_headers(board / "usr/include", 31)
    for name in "usr/include/c++/10/vector", f"usr/include/{triple}/c++/10/bits/c++config.h":
        write(board / name)
    for name in f"lib/{triple}/libc.so.6", f"lib/{triple}/libm.so.6", f"usr/lib/{triple}/libstdc++.so.6":
        elf.write(str(board / name), "aarch64")
    elf.write(f"{board}/usr/lib/gcc/{triple}/10/libstdc++.a", "aarch64")
    link(board / f"usr/lib/{triple}/libm.so", f"/lib/{triple}/libm.so.6")  # absolute, as on a board

    jetson = root / "sysroot-jetson"
    shutil.copytree(board, jetson, symlinks=True)
    write(jetson / "etc/nv_tegra_release", "# R35 (release), REVISION: 4.1")
    cuda_headers(jetson / "usr/local/cuda-11.4/targets/aarch64-linux/include", "11.4")
    cuda_libraries(jetson / "usr/local/cuda-11.4/targets/aarch64-linux/lib", "11.4", "aarch64-linux")

    libc_headers(root / "sysroot-musl/usr/include", None)
    elf.write(f"{root}/sysroot-musl/usr/lib/libc.a", "aarch64")
    write(root / "sysroot-musl/lib/ld-musl-aarch64.so.1")


def utilities(directory: Path) -> None:
    for name in UTILITIES.split():
        link(directory / name, shutil.which(name) or sys.exit(f"{name} is not installed"))
    write(directory / "stand-in", "#!/bin/sh", f'exec {shlex.join([sys.executable, "-IS", elf.__file__])} "$@"')
    os.chmod(directory / "stand-in", 0o755)
    write(directory / "zip", "#!/bin/sh", f'exec {shlex.join([sys.executable, "-IS", "-m", "zipfile", "-c"])} "$@"')
    os.chmod(directory / "zip", 0o755)


def main(root: Path) -> None:
    shutil.rmtree(root, ignore_errors=True)
    toolkits(root)
    compilers(root)
    sysroots(root)
    utilities(root / "utilities")
    link(root / "fetcher/python3", str(Path(__file__).resolve().with_name("fetcher.sh")))


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
