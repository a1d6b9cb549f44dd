"""The downloading half of --cross-fetch. The driver chooses the parts, and moves them into the store.

main.py STORE STAGING KEY=VALUE...: the pinned `clients` come first, and each `part` key starts a request.
The parts are left in STAGING/parts, and a record for each request in STAGING/answer.json.
"""

import json
import logging
import signal
import sys
import traceback
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

if sys.version_info < (3, 10):  # noqa: UP036
    sys.exit(f"nvcc-cross: error: --cross-fetch needs Python 3.10 or later as python3, not {sys.version.split()[0]}")

import clients
import redact
from parts import FetchError, Request, Solution, UnavailableError, leave, say
from wheels import Wheels

if TYPE_CHECKING:
    from conda import Conda


class Solver:
    """Each client is installed only once a request needs it."""

    def __init__(self, store: Path, staging: Path, pins: list[str]) -> None:
        self.store, self.staging, self.pins = store, staging, pins

    @cached_property
    def conda(self) -> "Conda":
        clients.load(clients.CONDA, self.pins, self.store, self.staging)
        from conda import Conda

        return Conda(self.staging)

    @cached_property
    def wheels(self) -> Wheels:
        return Wheels(clients.load(clients.PIP, self.pins, self.store, self.staging), self.staging)

    def solve(self, request: Request) -> Solution:
        solution = (self.conda if request.client == "conda" else self.wheels).solve(request)
        if request.pins and solution.pins != sorted(request.pins):
            others = ", ".join(sorted(set(solution.pins) ^ set(request.pins)))
            raise FetchError(f"the packages of the {request.part} differ from those in the lock file: {others}")
        return solution


def read_requests(words: list[str]) -> list[Request]:
    requests: list[Request] = []
    for key, _, value in (word.partition("=") for word in words):
        if key == "part":
            requests.append(Request(value))
        elif isinstance(getattr(requests[-1], key), list):
            getattr(requests[-1], key).append(value)
        else:
            setattr(requests[-1], key, value)
    return requests


def download_size(solutions: list[Solution]) -> str:
    """A package that two parts have is downloaded once."""
    packages = {package for solution in solutions for package in solution.packages}
    total = f"{sum(package.size for package in packages) / 2**20:.1f} MiB"
    return total if all(package.size for package in packages) else f"at least {total}"


def announce(solutions: list[Solution], store: Path) -> None:
    say(f"To download, into {store}: {download_size(solutions)}")
    for solution in solutions:
        source = "conda-forge" if solution.request.client == "conda" else "pip's index"
        source = "its recipe's URL" if solution.request.url_specs else source
        say(f"  {solution.request.part}, from {source}: {download_size([solution])}")
        by_licence: dict[str, list[str]] = {}
        for package in sorted(solution.packages, key=lambda each: -each.size):
            by_licence.setdefault(package.licence, []).append(f"{package.name} {package.version}")
        for licence, names in by_licence.items():
            more = f" and {len(names) - 2} more" if len(names) > 2 else ""
            say(f"    {', '.join(names[:2])}{more}, under {licence or 'a licence that it does not name'}")


def fetch(store: Path, staging: Path, words: list[str]) -> None:
    pins = [word.removeprefix("clients=") for word in words if word.startswith("clients=")]
    requests = read_requests(words[len(pins) :])
    redact.learn_environment()
    for spec in (spec for request in requests for spec in request.url_specs):
        redact.learn(spec)
    solver = Solver(store, staging, pins)
    solutions: dict[str, Solution] = {}
    answers: list[dict[str, object]] = []
    say(f"Looking up: {', '.join(request.part for request in requests)}")
    for request in requests:
        if request.unless in solutions:
            continue
        try:
            solution = solutions[request.part] = solver.solve(request)
            answers.append({"part": request.part, "folder": solution.folder, "packages": solution.pins})
        except UnavailableError as error:
            answers.append({"part": request.part, "problem": redact.masked(str(error))[:2000]})

    absent = [solution for solution in solutions.values() if not (store / "parts" / solution.folder).is_dir()]
    if absent:
        announce(absent, store)
    for number, solution in enumerate(absent, 1):
        say(f"[{number}/{len(absent)}] {solution.request.part}: {download_size([solution])}")
        solution.install(staging / "parts" / solution.folder, store / "parts" / solution.folder)
    (staging / "answer.json").write_text(json.dumps(answers, ensure_ascii=False), encoding="utf-8")


if __name__ == "__main__":
    # The driver cleans up.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # The clients' libraries would log URLs as they are.
    logging.disable()
    try:
        fetch(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:])
    except (FetchError, OSError) as error:
        print(f"nvcc-cross: error: {redact.masked(str(error))}", file=sys.stderr)
        leave(1)
    except Exception:  # noqa: BLE001 - a traceback may quote a password
        print(redact.masked(traceback.format_exc()), end="", file=sys.stderr)
        leave(1)
    leave(0)
