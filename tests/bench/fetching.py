"""The way from an empty store to a JetPack 6.2 program: by nvcc-cross, and by hand with the same client."""

import os
import re
import shutil
import statistics
import sys
from pathlib import Path
from typing import NamedTuple

from measure import Command, Seconds, time_once

SOURCE = str(Path(__file__).resolve().parents[1] / "inputs/hello.cu")
TARGET = "--cross-target=jetson-orin@jp6.2"
CLIENT_ALONE = """
import asyncio, os, sys
sys.path.insert(0, "hand/client")
from rattler import Gateway, VirtualPackage, install, solve
async def main():
    records = await solve(["conda-forge"], sys.argv[1:], Gateway("hand/index"), virtual_packages=VirtualPackage.detect())
    await install(records, "hand/prefix", "hand/packages", show_progress=False)
asyncio.run(main())
os._exit(0)
"""


class Cost(NamedTuple):
    time: Seconds
    mebibytes: float


def bytes_received() -> int:
    """By the whole machine, so that indexes and the client itself count too."""
    rows = (line.split(":") for line in Path("/proc/net/dev").read_text().splitlines()[2:])
    return sum(int(counts.split()[0]) for name, counts in rows if name.strip() != "lo")


def cost_of(commands: list[Command]) -> Cost:
    for name in "hand", "data", "cache":
        shutil.rmtree(name, ignore_errors=True)
    before = bytes_received()
    times = [time_once(command) for command in commands]
    return Cost(Seconds(*map(sum, zip(*times, strict=True))), (bytes_received() - before) / 2**20)


def by_hand() -> list[Command]:
    """Installs the packages that nvcc-cross just chose. It only compiles: nvcc alone has no runtime to link."""
    record = Path(os.environ["XDG_DATA_HOME"], "nvcc-cross/fetched/targets/jetson-orin@jp6.2.yaml").read_text()
    specs = "; ".join(re.findall(r'request: "conda, all: (.*)"', record)).split("; ")
    compiler = "hand/prefix/bin/aarch64-conda-linux-gnu-g++" if "gxx_impl" in record else "aarch64-linux-gnu-g++-12"
    pip = [sys.executable, "-m", "pip", "install", "--no-cache-dir", "--target=hand/client"]
    nvcc = ["hand/prefix/bin/nvcc", "-ccbin", compiler, "-target-dir=x86_64-linux", "-arch=sm_87"]
    return [[*pip, "py-rattler==0.30.*"], [sys.executable, "-c", CLIENT_ALONE, *specs], [*nvcc, "-c", SOURCE]]


def measure(program: Path, rounds: int) -> list[Cost]:
    """The baseline and ours: the median time, and the least download, since other traffic only adds to it."""
    ours = [[str(program), TARGET, "--cross-fetch=toolkit"], [str(program), TARGET, SOURCE, "-o", "app"]]
    pairs = [(cost_of(ours), cost_of(by_hand())) for _ in range(rounds)]
    return [
        Cost(
            Seconds(*map(statistics.median, zip(*(cost.time for cost in costs), strict=True))),
            min(cost.mebibytes for cost in costs),
        )
        for costs in reversed(list(zip(*pairs, strict=True)))
    ]
