"""Wheels from the user's package index, through pip."""

import json
import sys
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from clients import pip_install
from parts import FetchError, Package, Request, Solution, UnavailableError


def download_size(url: str) -> int:
    """pip's report has no sizes. Its session has the user's proxy, certificates and passwords."""
    command = import_module("pip._internal.commands").create_command("download")
    options, _ = command.parse_args(["--no-cache-dir", "--no-input"])
    with command.main_context():
        response = command.get_default_session(options).head(url, allow_redirects=True)
    return int(response.headers.get("Content-Length", 0)) if response.ok else 0


def package_of(entry: dict[str, Any]) -> Package:
    metadata, download = entry["metadata"], entry["download_info"]
    sha256 = download["archive_info"].get("hashes", {}).get("sha256")
    if not sha256:
        raise UnavailableError(f"the index has no hash to check {metadata['name']} by")
    licence = metadata.get("license_expression") or metadata.get("license", "")
    tag = download["url"].split(".whl")[0].rpartition("-")[2]
    return Package(
        metadata["name"], metadata["version"], tag, sha256, download_size(download["url"]), licence.split("\n")[0]
    )


class Wheels:
    def __init__(self, pip: Path, staging: Path) -> None:
        self.pip, self.staging = pip, staging

    def run(self, request: Request, directory: Path, arguments: list[str]) -> tuple[int, str]:
        platforms = [f"--platform={platform}" for platform in request.platforms]
        return pip_install([f"--target={directory}", *platforms, *arguments], self.staging, self.pip)

    def solve(self, request: Request) -> Solution:
        report = self.staging / "report.json"
        specs = [f"{each.name}=={each.version}" for each in map(Package.from_pin, request.pins)] or request.specs
        # Without fast-deps, pip downloads whole wheels from an index that serves no metadata.
        arguments = ["--quiet", "--dry-run", "--use-feature=fast-deps", f"--report={report}"]
        arguments += ["--no-deps"] if request.take == "named" or request.pins else []
        status, errors = self.run(request, self.staging / "unused", [*arguments, "--", *specs])
        # pip also finds no distribution where it finds no index, but then it has retried.
        if status and ("Retrying" in errors or "No matching distribution" not in errors):
            raise FetchError(f"pip cannot look up {', '.join(specs)}:\n{errors}")
        if status:
            raise UnavailableError(errors.splitlines()[-1].removeprefix("ERROR: "))
        packages = [package_of(entry) for entry in json.loads(report.read_text())["install"]]
        return Solution(request, packages, partial(self.install, request, packages))

    def install(self, request: Request, packages: list[Package], directory: Path, _prefix: Path) -> None:
        path = self.staging / "requirements.txt"
        path.write_text("".join(f"{each.name}=={each.version} --hash=sha256:{each.sha256}\n" for each in packages))
        progress = [] if sys.stdout.isatty() else ["--quiet"]
        status, errors = self.run(request, directory, [*progress, "--no-deps", "--require-hashes", f"-r{path}"])
        if status:
            raise FetchError(errors)
