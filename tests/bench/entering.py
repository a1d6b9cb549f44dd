"""Sysroots, and builds inside them: against emulation and against a true cross build. Needs scripts/toolchains."""

import os
import re
import shutil
from functools import cache
from pathlib import Path

import workloads
from measure import Command, Seconds, output_of, time_interleaved, time_once

TESTS = Path(__file__).resolve().parents[1]
RULES = TESTS / "inputs/sysroots.yaml"
TOOLCHAINS = Path(
    os.environ.get("NVCC_CROSS_TOOLCHAINS")
    or Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"), "nvcc-cross-toolchains")
)
PC_CUDA = TOOLCHAINS / "wheels-13.2/nvidia/cu13"
BOARD_CUDA = TOOLCHAINS / "wheels-13.2-aarch64/nvidia/cu13"
WITH_BINFMT = str(TESTS / "with-binfmt")
# The second leaves nvcc-cross out of nvcc.
EMULATED = ["env", "NVCC_CROSS_EMULATE=*", "NVCC_CROSS_ENTERED=1"]

CXX_SOURCE = """#include <algorithm>
#include <map>
#include <sstream>
#include <string>
#include <vector>
std::string NAME(std::vector<std::string> words) {
    std::map<std::string, std::vector<size_t>> places;
    std::stable_sort(words.begin(), words.end());
    for (size_t i = 0; i < words.size(); i++) places[words[i]].push_back(i);
    std::ostringstream text;
    for (auto &[word, found] : places) text << word << found.size();
    return text.str();
}
"""
MAKEFILE = """NVCC = /usr/local/cuda/bin/nvcc
CXXFLAGS = -O2 -std=c++17
app: kernels.o main.o $(patsubst %.cpp,%.o,$(wildcard *.cpp))
\t$(NVCC) -arch=sm_87 -cudart=shared -L$(RUNTIME) $^ -o $@
%.o: %.cu
\t$(NVCC) -O2 -arch=sm_87 -c $<
"""
HEADERS = "stdlib.h unistd.h fcntl.h limits.h pthread.h sys/mman.h sys/time.h dlfcn.h arm_neon.h windows.h"
FUNCTIONS = "getpagesize memalign mmap sched_getcpu strlcpy getrandom pipe2 kqueue uselocale openat"


def for_target(program: str, name: str) -> Command:
    return [program, f"--cross-rules={RULES}", f"--cross-target={name}", f"--cross-cuda={PC_CUDA}"]


def making_a_sysroot(program: str) -> list[Seconds]:
    """One round, since the baseline takes minutes."""
    listed = re.findall(r"packages: \[(.*?)\]", RULES.read_text(), re.DOTALL)[0]
    mmdebstrap = ["mmdebstrap", "--mode=root", "--variant=apt", "--arch=arm64", "--skip=check/qemu"]
    baseline = [WITH_BINFMT, *mmdebstrap, f"--include={''.join(listed.split())}", "bookworm", "full"]
    ours = ["env", f"XDG_DATA_HOME={Path('fresh').absolute()}", *for_target(program, "bot"), "--cross-fetch"]
    pair = [time_once(baseline), time_once(ours)]
    output_of([WITH_BINFMT, "rm", "-rf", "full", "fresh"])
    return pair


@cache
def sysroot() -> Path:
    """The tests' small one, with NVIDIA's own nvcc for aarch64 in it, as a board has."""
    own = Path(os.environ["XDG_DATA_HOME"], "nvcc-cross/sysroots/small@debian12")
    own.parent.mkdir(parents=True, exist_ok=True)
    output_of(["cp", "-aT", str(TOOLCHAINS / "sysroots/nvcc-cross/sysroots/small@debian12"), str(own)])
    root = own / "current/root"
    output_of(["cp", "-aT", str(BOARD_CUDA), str(root / "usr/local/cuda")])
    # The wheel's file names do not tell its release.
    runtime = (root / "usr/local/cuda/lib/libcudart.so.13").rename(root / "usr/local/cuda/lib/libcudart.so.13.2.0")
    for name in "libcudart.so", "libcudart.so.13":
        runtime.with_name(name).symlink_to(runtime.name)
    return root


def entered(program: str, *command: str) -> Command:
    sysroot()
    return [*for_target(program, "small"), "--cross-enter", *command]


@cache
def project() -> Command:
    Path("mixed").mkdir()
    for number in range(4):
        Path(f"mixed/part{number}.cpp").write_text(CXX_SOURCE.replace("NAME", f"part{number}"))
    for source in workloads.KERNELS, workloads.MAIN:
        shutil.copy(source, "mixed")
    Path("mixed/Makefile").write_text(MAKEFILE)
    return ["make", "--always-make", "-j2", "-C", str(Path("mixed").absolute()), "RUNTIME=/usr/local/cuda/lib"]


def three_ways(program: str, inside: Command, cross: Command, rounds: int) -> list[Seconds]:
    """Emulated, cross and ours. The first is slow enough for one round."""
    output_of(entered(program, *inside))
    emulated = time_once(entered(program, *EMULATED, *inside))
    return [emulated, *time_interleaved([cross, entered(program, *inside)], rounds)]


def build(program: str) -> list[Seconds]:
    compiler = "aarch64-linux-gnu-g++-12"
    by_hand = [f"CXX={compiler}", f"NVCC={PC_CUDA}/bin/nvcc -ccbin {compiler}"]
    return three_ways(program, project(), [*project(), *by_hand, f"RUNTIME={sysroot()}/usr/local/cuda/lib"], 5)


def small_build(program: str) -> list[Seconds]:
    Path("one.c").write_text("#include <stdio.h>\nint main(void) { return puts(\"one\") < 0; }\n")
    words = ["-O2", "one.c", "-o", "one"]
    return three_ways(program, ["gcc", *words], ["aarch64-linux-gnu-gcc-12", *words], 30)


def configure(program: str) -> list[Seconds]:
    Path("configured").mkdir()
    lines = ["AC_INIT([p], [1])", "AC_CONFIG_HEADERS([config.h])", "AC_PROG_CC", "AC_PROG_CXX", "AC_PROG_SED"]
    lines += [f"AC_CHECK_HEADERS([{HEADERS}])", f"AC_CHECK_FUNCS([{FUNCTIONS}])", f"AC_CHECK_DECLS([{FUNCTIONS.replace(' ', ',')}])"]
    lines += ["AC_CHECK_TYPES([ssize_t, off64_t, __int128])", "AC_CHECK_LIB([m], [cos])", "AC_OUTPUT"]
    Path("configured/configure.ac").write_text("\n".join(lines) + "\n")
    output_of(["env", "-Cconfigured", "sh", "-c", "autoheader && autoconf"])
    script = ["env", "-Cconfigured", "./configure"]
    return three_ways(program, script, [*script, "--host=aarch64-linux-gnu"], 7)


def entering(program: str) -> Seconds:
    output_of(entered(program, "true"))
    return time_interleaved([entered(program, "true")], 50)[0]


def container_step(program: str) -> list[Seconds]:
    """The step of examples/docker, before and after. Its cache has the twins, as from a second build on."""
    here = Path.cwd()
    output_of([str(TESTS.parent / "scripts/package"), "--tree", f"--with={program}", f"--output={here}/tool"])
    buildah = [WITH_BINFMT, "buildah", f"--root={here}/containers", f"--runroot={here}/running", "--storage-driver=vfs"]
    container = output_of([*buildah, "from", "--arch=arm64", "scratch"]).strip()
    output_of([*buildah, "add", container, str(sysroot()), "/"])
    Path("step-cache").mkdir()
    make = project()
    volumes = [f"{here}/tool:/opt/nvcc-cross", f"{here}/step-cache:/var/cache/nvcc-cross", f"{here}/mixed:{here}/mixed", f"{PC_CUDA}:/mnt"]
    run = [*buildah, "run", "--isolation=chroot", *(f"--volume={volume}" for volume in volumes), container]
    tool = ["/opt/nvcc-cross/bin/nvcc-cross", "--cross-target=jetson-orin@debian12", "--cross-cuda=/mnt"]
    ours = [*run, *tool, "--cross-fetch", "--cross-enter", *make]
    output_of(ours)
    pair = [time_once([*run, *make]), *time_interleaved([ours], 3)]
    output_of([*buildah, "rm", container])
    return pair
