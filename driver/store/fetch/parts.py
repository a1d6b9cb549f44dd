"""What the driver asks for, and what a package client makes of it."""

import hashlib
import os
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NoReturn


class FetchError(Exception):
    """Ends the run, and nothing of it is kept."""


class UnavailableError(Exception):
    """One part cannot be had. The others are still fetched."""


@dataclass
class Request:
    part: str
    client: str = ""
    take: str = "all"
    unless: str = ""
    specs: list[str] = field(default_factory=list)
    platforms: list[str] = field(default_factory=list)
    pins: list[str] = field(default_factory=list)

    @property
    def url_specs(self) -> list[str]:
        """Those that say where their package is. A lock file does not, so they count with one too."""
        return [spec for spec in self.specs if "://" in spec]


@dataclass(frozen=True)
class Package:
    name: str
    version: str
    build: str
    sha256: str
    size: int = 0
    licence: str = ""

    @classmethod
    def from_pin(cls, pin: str) -> "Package":
        name, version, build, sha256 = pin.split()
        return cls(name, version, build, sha256)

    @property
    def pin(self) -> str:
        return f"{self.name} {self.version} {self.build} {self.sha256}"


@dataclass
class Solution:
    request: Request
    packages: list[Package]
    # Takes the directory to fill, and the path that it will have.
    install: Callable[[Path, Path], None]

    @property
    def pins(self) -> list[str]:
        return sorted(package.pin for package in self.packages)

    @property
    def folder(self) -> str:
        """Named after the packages, so that requests with one answer share it."""
        return f"{self.request.part}-{hashlib.sha256(' '.join(self.pins).encode()).hexdigest()[:12]}"


def say(text: str) -> None:
    print(text, flush=True)


def leave(status: int) -> NoReturn:
    """Skips the interpreter's shutdown, in which py-rattler's threads now and then abort the process."""
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(status)
