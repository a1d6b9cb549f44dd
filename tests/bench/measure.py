"""Time, memory and process counts of commands."""

import os
import re
import resource
import shlex
import statistics
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

Command = list[str]


class BenchError(Exception):
    pass


class Seconds(NamedTuple):
    wall: float
    cpu: float


def output_of(command: Command) -> str:
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode:
        raise BenchError(f"{shlex.join(command)[:500]} failed:\n{result.stderr[-2000:]}")
    return result.stdout


def children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def time_once(command: Command) -> Seconds:
    cpu, wall = children_cpu_seconds(), time.perf_counter()
    status = subprocess.call(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    seconds = Seconds(time.perf_counter() - wall, children_cpu_seconds() - cpu)
    if status:
        output_of(command)
        raise BenchError(f"{shlex.join(command)[:500]} failed once, with status {status}")
    return seconds


def time_interleaved(
    commands: list[Command], rounds: int, before_round: Callable[[], None] = lambda: None
) -> list[Seconds]:
    """The commands take turns, so that a change in the machine's load hits all of them alike."""
    samples: list[list[Seconds]] = [[] for _ in commands]
    for _ in range(rounds):
        before_round()
        for command, own in zip(commands, samples, strict=True):
            own.append(time_once(command))
    return [Seconds(*map(statistics.median, zip(*own, strict=True))) for own in samples]


def own_cpu_seconds(command: Command) -> float:
    """Without its children's, whose noise would hide it. The kernel keeps the count until it is reaped."""
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)
        nanoseconds = int(Path(f"/proc/{process.pid}/schedstat").read_text().split()[0])
    if process.returncode:
        raise BenchError(f"{shlex.join(command)[:500]} failed, with status {process.returncode}")
    return nanoseconds / 1e9


def peak_mebibytes(command: Command) -> float:
    """Asks GNU time, because a child of Python inherits Python's own peak."""
    output_of(["time", "--format=%M", "--output=peak", *command])
    return int(Path("peak").read_text()) / 1024


def processes_started(command: Command) -> int:
    output_of(["strace", "--follow-forks", "--trace=process", "--output=trace", *command])
    calls = re.findall(r"^\d+ +(?:clone3?|v?fork)\(.*", Path("trace").read_text(), re.MULTILINE)
    return sum("CLONE_THREAD" not in call for call in calls)
