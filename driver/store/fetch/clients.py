"""Installs the package clients into the store, with the user's pip and its settings."""

import importlib
import os
import subprocess
import sys
from fnmatch import fnmatch
from importlib.metadata import distributions
from importlib.util import find_spec
from pathlib import Path

from parts import FetchError, say

# Exact series: py-rattler changes its interface between them, and wheels.py borrows pip's session.
CONDA = "conda-0.30", ["py-rattler==0.30.*", "PyYAML==6.*"], "27 MiB; BSD-3-Clause, MIT"
PIP = "pip-26.3", ["pip==26.3.*"], "2 MiB; MIT"


def pip_install(arguments: list[str], staging: Path, pip: Path | None = None) -> tuple[int, str]:
    """Runs that pip, or else the user's. Returns its exit status and its errors."""
    environment = dict(os.environ, TMPDIR=str(staging), PIP_ROOT_USER_ACTION="ignore", PIP_REQUIRE_VIRTUALENV="0")
    if pip:
        environment["PYTHONPATH"] = str(pip)
    # Not -m, which would import from the working directory.
    start = "import sys; sys.path[:] = filter(None, sys.path); import logging, runpy; "
    # Its notes on stdout would show the tokens of URLs. Unlike --quiet, this leaves the progress bars.
    start += "logging.disable(logging.INFO); runpy.run_module('pip', run_name='__main__')"
    command = [sys.executable, "-c", start, "install", "--only-binary=:all:", "--no-user"]
    command += ["--no-cache-dir", "--disable-pip-version-check", "--no-warn-conflicts", *arguments]
    result = subprocess.run(command, env=environment, stderr=subprocess.PIPE, text=True, check=False)
    # Of a traceback, only the last line tells the user anything.
    lines = (line for line in result.stderr.splitlines() if "lazily downloaded" not in line)
    is_traceback = "Traceback (most recent call last)" in result.stderr
    return result.returncode, (list(filter(None, lines))[-1] if is_traceback else "\n".join(lines).strip())


def pinned(requirement: str, pins: list[str]) -> str:
    """A pin of another series, from another release of nvcc-cross, does not count."""
    return next((pin for pin in pins if fnmatch(f"{pin}.".lower(), requirement.lower())), requirement)


def load(client: tuple[str, list[str], str], pins: list[str], store: Path, staging: Path) -> Path:
    """Makes the client importable, and returns its directory."""
    name, series, terms = client
    requirements = [pinned(requirement, pins) for requirement in series]
    directory = store / "clients" / f"{name}-{sys.implementation.cache_tag}"
    present = {f"{each.name}=={each.version}".lower().replace("_", "-") for each in distributions(path=[str(directory)])}
    if present and any(each.lower() not in present for each in requirements if each not in series):
        directory = directory.with_name("-".join([directory.name, *(each.partition("==")[2] for each in requirements)]))
    if not directory.is_dir():
        if not find_spec("pip"):
            raise FetchError(f"{sys.executable} has no pip\n  fix: get it with: apt install python3-pip")
        say(f"Getting the package client: {', '.join(requirements)} ({terms})")
        status, errors = pip_install(["--quiet", f"--target={staging / name}", *requirements], staging)
        if status:
            raise FetchError(f"pip cannot install {', '.join(requirements)}:\n{errors}")
        directory.parent.mkdir(parents=True, exist_ok=True)
        (staging / name).rename(directory)
    sys.path.insert(0, str(directory))
    importlib.invalidate_caches()
    return directory
