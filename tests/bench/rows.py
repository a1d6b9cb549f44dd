"""Each row measures one claim about speed, and yields lines of the table."""

import shlex
import shutil
import statistics
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import entering
import fetching
import fronts
import on_board
import sysroots
import workloads
from measure import (
    Command,
    Seconds,
    output_of,
    own_cpu_seconds,
    peak_mebibytes,
    processes_started,
    time_interleaved,
)

BOARD, BOARD_GPU, PLATFORM = "jetson-orin", "sm_87", "aarch64-linux-gnu"


class Tools(NamedTuple):
    for_board: Command
    for_platform: Command
    by_hand: Command
    gpus: list[str]

    @classmethod
    def find(cls, program: Path, cuda: Path) -> "Tools":
        ours = [str(program), f"--cross-cuda={cuda}"]
        for_board = [*ours, f"--cross-target={BOARD}"]
        # By hand means with the same host compiler and headers, and nothing else of ours.
        plan = shlex.split(output_of([*for_board, "--cross-explain", "-c", workloads.KERNELS]), comments=True)
        by_hand = [str(cuda / "bin/nvcc"), "-ccbin", plan[plan.index("-ccbin") + 1]]
        by_hand += [word for word in plan if word.startswith("-target-dir=")]
        others = [gpu for gpu in output_of([by_hand[0], "--list-gpu-code"]).split() if gpu != BOARD_GPU]
        return cls(for_board, [*ours, f"--cross-target={PLATFORM}"], by_hand, [BOARD_GPU, *others])

    def compile_kernels(self, gpu_count: int) -> Command:
        flags = [f"-gencode=arch={gpu.replace('sm', 'compute')},code={gpu}" for gpu in self.gpus[:gpu_count]]
        return [*flags, "-c", workloads.KERNELS, "-o", "kernels.o"]


def table_line(*cells: str, holds: bool) -> str:
    return f"| {' | '.join(cells)} | {'yes' if holds else 'NO'} |"


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.1f} ms"


def slowdown_line(title: str, pair: list[Seconds], most: float) -> str:
    baseline, ours = pair
    wall, cpu = ours.wall / baseline.wall, ours.cpu / baseline.cpu
    times = duration(baseline.wall), duration(ours.wall)
    return table_line(title, *times, f"{wall:.2f}x", f"{cpu:.2f}x", f"<= {most}x", holds=wall <= most)


def speedup_line(title: str, pair: list[Seconds], least: float) -> str:
    baseline, ours = pair
    wall, cpu = baseline.wall / ours.wall, baseline.cpu / ours.cpu
    times = duration(baseline.wall), duration(ours.wall)
    return table_line(
        title, *times, f"{wall:.2f}x as fast", f"{cpu:.2f}x", f">= {least}x", holds=wall >= least
    )


def warm(tools: Tools) -> Iterator[str]:
    arguments = workloads.typical_compile()
    commands = [[*tools.by_hand, *arguments], [*tools.for_board, *arguments]]
    output_of(commands[1])
    yield slowdown_line(
        "85 arguments with `--dryrun`, against nvcc", time_interleaved(commands, 200), most=1.15
    )

    baseline, ours = map(processes_started, commands)
    extra = f"{ours - baseline} more"
    yield table_line(
        "Processes that it starts", str(baseline), str(ours), extra, "", "0", holds=ours <= baseline
    )

    peak = peak_mebibytes([*commands[1], "--cross-explain"])
    size = f"{peak:.1f} MiB"
    yield table_line("Peak memory, with `--cross-explain`", "", size, size, "", "< 8 MiB", holds=peak < 8)


def cold(tools: Tools) -> Iterator[str]:
    command = [*tools.for_board, *workloads.typical_compile()]
    empty_cache = partial(shutil.rmtree, "cache", ignore_errors=True)
    first, second = time_interleaved([command, command], 20, before_round=empty_cache)
    wall, cpu = first.wall - second.wall, first.cpu - second.cpu
    cells = duration(second.wall), duration(first.wall), f"{duration(wall)} more", f"{duration(cpu)} more"
    yield table_line("Cold cache, against a warm one", *cells, "<= 150 ms", holds=wall <= 0.15)


def scaling(what: str, workload: workloads.Workload, most: int, tools: Tools) -> Iterator[str]:
    """Explains the commands instead of running them, so that nvcc's own cost hides nothing."""
    counts = most // 10, most
    commands = [[*tools.for_board, *workload(tools.for_board, count)] for count in counts]
    commands = [command if "--cross-check" in command else [*command, "--cross-explain"] for command in commands]
    title = f"{most:,} {what}, against {most // 10:,}"
    small, large = map(peak_mebibytes, commands)
    yield slowdown_line(f"{title}: time", time_interleaved(commands, 3), most=12)
    cells = f"{small:.1f} MiB", f"{large:.1f} MiB", f"{large / small:.2f}x"
    yield table_line(f"{title}: memory", *cells, "", "<= 12x", holds=large <= 12 * small)


def verification(tools: Tools) -> Iterator[str]:
    """Only what -o names is verified, so the baseline names its file to the linker alone."""
    output_of([*tools.for_board, "-c", workloads.KERNELS, workloads.MAIN])
    link = ["kernels.o", "main.o"]
    (with_sysroot,) = sysroots.compilers(tools.for_board, [10_000])
    for title, command in ("A link", [*tools.for_board, *link]), ("A link with 10,000 libraries in the sysroot", [*with_sysroot, *link, "-lfiller1"]):
        commands = [[*command, "-o", "/dev/null", "-Xlinker", "-o,app"], [*command, "-o", "app"]]
        yield slowdown_line(f"{title}, against one that is not verified", time_interleaved(commands, 100), most=1.03)


def install_tree(tools: Tools) -> Iterator[str]:
    (with_sysroot,) = sysroots.compilers(tools.for_board, [10_000])
    root = Path(with_sysroot[-1].partition("=")[2])
    files = sysroots.write_install_tree(root / "opt/project", 1000)
    commands = [["lddtree", "--no-auto-root", f"--root={root}", *files], [*with_sysroot, "--cross-check", f"{root}/opt/project"]]
    for command in commands:
        output_of(command)
    yield speedup_line("`--cross-check` of an install tree of 1,000 files, against lddtree", time_interleaved(commands, 3), least=2)


def share_line(what: str, command: Command) -> str:
    """The noise in nvcc's own time is larger than all of ours, so ours is taken from the kernel's count."""
    (whole,) = time_interleaved([command], 1)
    seconds = statistics.median(own_cpu_seconds(command) for _ in range(3))
    cells = duration(whole.cpu), duration(seconds), f"{seconds / whole.cpu:.1%}", "", "<= 2%"
    return table_line(f"Our share of {what}", *cells, holds=seconds <= 0.02 * whole.cpu)


def layouts(tools: Tools) -> Iterator[str]:
    """The smallest CUDA source is the worst case for a cost that hardly grows with the source."""
    yield share_line("a small compile with no cause to compare layouts", [*tools.for_board, "-c", workloads.MAIN])
    with_cause = [f"-arch={BOARD_GPU}", *workloads.compile_with_cause()]
    pair = time_interleaved([[*each, *with_cause] for each in (tools.by_hand, tools.for_board)], 10)
    yield slowdown_line("A compile with cause, against nvcc", pair, most=2.5)


def thrust(tools: Tools) -> Iterator[str]:
    *own_copy, compile_, source = workloads.thrust_compile(Path(tools.by_hand[0]).parents[1])
    commands = [[*each, "--dryrun", f"-arch={BOARD_GPU}", compile_, source] for each in (tools.by_hand, tools.for_board)]
    by_hand, ours = time_interleaved(commands, 200)
    cells = duration(by_hand.wall), duration(ours.wall), f"{duration(ours.wall - by_hand.wall)} more", "", "<= 3 ms"
    title = "A source that includes thrust, with `--dryrun`, against nvcc"
    yield table_line(title, *cells, holds=ours.wall - by_hand.wall <= 0.003)
    for title, flags in (("thrust", []), ("its own copy of thrust", own_copy)):
                yield share_line(f"a compile that includes {title}", [*tools.for_board, *flags, compile_, source])
def large_library(tools: Tools) -> Iterator[str]:
    command = [*tools.for_board, "--cross-check", workloads.large_library(tools.for_board, 10**9)]
    (seconds,) = time_interleaved([command], 5)
    title, wall = "`--cross-check` of a 1 GB library", duration(seconds.wall)
    yield table_line(f"{title}: time", "", wall, wall, duration(seconds.cpu), "<= 1 s", holds=seconds.wall <= 1)
    peak = peak_mebibytes(command)
    size = f"{peak:.1f} MiB"
    yield table_line(f"{title}: memory", "", size, size, "", "<= 64 MiB", holds=peak <= 64)


def board(tools: Tools) -> Iterator[str]:
    commands = [[*compiler, *tools.compile_kernels(7)] for compiler in (tools.by_hand, tools.for_board)]
    yield speedup_line(
        "Seven architectures for a board, against nvcc", time_interleaved(commands, 3), least=4
    )


def jobserver(tools: Tools) -> Iterator[str]:
    recipe = f"$(NVCC) {shlex.join(tools.compile_kernels(2))}"
    # Before version 4.4, make shares its job slots only with a recipe that starts with '+'.
    Path("Makefile").write_text(f"all:\n\t+{recipe}\n")
    commands = [["make", "-j2", f"NVCC={shlex.join(nvcc)}"] for nvcc in (tools.by_hand, tools.for_platform)]
    title = "Two architectures under `make -j2`, against nvcc"
    yield speedup_line(title, time_interleaved(commands, 3), least=1.1)


def small_commands(tools: Tools) -> Iterator[str]:
    compile_, link = fronts.small_commands(fronts.write_directory(tools.for_board, "small-toolkit"))
    yield slowdown_line("A small compile through `c++`, against the cross compiler", compile_, most=1.1)
    yield slowdown_line("A small link through `c++`, against the cross compiler", link, most=1.1)


def cmake_build(tools: Tools) -> Iterator[str]:
    pair = fronts.cmake_build(tools.for_board, fronts.write_directory(tools.for_board, "cmake-toolkit"))
    yield slowdown_line("A CMake build, against one set up by hand", pair, most=1.03)


def large_sysroot(tools: Tools) -> Iterator[str]:
    compilers = sysroots.compilers(tools.for_board, [10, 10_000])
    output_of([*compilers[0], "-c", workloads.KERNELS, workloads.MAIN])
    Path("empty.cpp").write_text("int main() {}\n")
    output_of([*compilers[0], "-c", "empty.cpp"])
    fronts_ = [sysroots.cxx_of(each, f"kit{number}") for number, each in enumerate(compilers)]
    for title, rounds, commands in (
        ("a link", 40, [[*each, "kernels.o", "main.o", "-lfiller1", "-o", "app"] for each in compilers]),
        ("a link through `c++`", 100, [[each, "empty.o", "-lfiller1", "-o", "app"] for each in fronts_]),
        ("a CMake configure", 5, [sysroots.configure(each, f"tree{number}") for number, each in enumerate(compilers)]),
    ):
        for command in commands:
            output_of(command)
        pair = time_interleaved(commands, rounds)
        yield slowdown_line(f"10,000 libraries in the sysroot, against 10: {title}", pair, most=1.2)


def fetch(tools: Tools) -> Iterator[str]:
    baseline, ours = fetching.measure(Path(tools.for_board[0]), rounds=3)
    title = "From nothing to a JetPack 6.2 program"
    yield slowdown_line(f"{title}, against the package client and nvcc", [baseline.time, ours.time], most=1.3)
    sizes = [f"{each.mebibytes:.0f} MiB" for each in (baseline, ours, ours)]
    yield table_line(f"{title}: download", *sizes, "", "<= 300 MiB", holds=ours.mebibytes <= 300)


def sysroot(tools: Tools) -> Iterator[str]:
    pair = entering.making_a_sysroot(tools.for_board[0])
    yield slowdown_line("From nothing to a sysroot, against mmdebstrap", pair, most=0.5)


def inside(
    what: str, measure: Callable[[str], list[Seconds]], least: float, most: float, tools: Tools
) -> Iterator[str]:
    emulated, cross, ours = measure(tools.for_board[0])
    yield speedup_line(f"{what} under `--cross-enter`, against emulation", [emulated, ours], least)
    yield slowdown_line("The same, against a cross build", [cross, ours], most)


def enter(tools: Tools) -> Iterator[str]:
    seconds = entering.entering(tools.for_board[0])
    wall = duration(seconds.wall)
    yield table_line("Entering", "", wall, wall, duration(seconds.cpu), "<= 100 ms", holds=seconds.wall <= 0.1)


def dockerfile(tools: Tools) -> Iterator[str]:
    pair = entering.container_step(tools.for_board[0])
    yield speedup_line("The CUDA and C++ build as a step of a Dockerfile, against emulation", pair, least=8)


def run_on_board(tools: Tools) -> Iterator[str]:
    ctest, connections, (alone, with_data) = on_board.measure(tools.for_board[0])
    yield slowdown_line("A run with `--cross-on`, against `scp` and `ssh`", alone, most=0.5)
    yield slowdown_line("The same with 500 data files", with_data, most=0.5)
    title = f"Connections of {on_board.TESTS} tests under ctest, which take {duration(ctest.wall)}"
    yield table_line(title, "", str(connections), str(connections), "", "1", holds=connections == 1)


ROWS: dict[str, Callable[[Tools], Iterator[str]]] = {
    "warm": warm,
    "cold": cold,
    "cc": small_commands,
    "cmake": cmake_build,
    "arguments": partial(scaling, "compile arguments", workloads.compile_arguments, 100_000),
    "link-arguments": partial(scaling, "link arguments", workloads.link_arguments, 100_000),
    "objects": partial(scaling, "objects", workloads.pieces, 10_000),
    "members": partial(scaling, "archive members", workloads.archive_members, 10_000),
    "verification": verification,
    "layouts": layouts,
    "thrust": thrust,
    "large-library": large_library,
    "large-sysroot": large_sysroot,
    "checked-files": partial(scaling, "files for `--cross-check`", workloads.checked_tree, 10_000),
    "install-tree": install_tree,
    "board": board,
    "jobserver": jobserver,
    "fetch": fetch,
    "sysroot": sysroot,
    "enter": enter,
    "enter-build": partial(inside, "A CUDA and C++ build", entering.build, 10, 1.15),
    "enter-configure": partial(inside, "An autoconf `configure`", entering.configure, 12, 1.3),
    "enter-small": partial(inside, "One small C program", entering.small_build, 5, 2),
    "dockerfile": dockerfile,
    "on-board": run_on_board,
}
