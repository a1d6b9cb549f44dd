"""Wheels from the user's package index, through pip."""

import json
import re
import sys
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from clients import pip_install
from parts import FetchError, Package, Request, Solution, UnavailableError


def download_size(url: str) -> int:
    """pip's report has no sizes. Its session has the user's proxy, certificates and passwords."""
    command = import_module("pip._internal.commands").create_command("download")
    options, _ = command.parse_args(["--no-cache-dir", "--no-input"])
    with command.main_context():
        response = command.get_default_session(options).head(url, allow_redirects=True)
    return int(response.headers.get("Content-Length", 0)) if response.ok else 0


def file_of(url: str) -> str:
    return unquote(re.split("[?#]", url)[0].rpartition("/")[2])


def url_of(entry: dict[str, Any], request: Request) -> str:
    """As the recipe has it, if it does: pip's report leaves the password out."""
    reported = str(entry["download_info"]["url"])
    given = (url for spec in request.url_specs for url in re.findall(r"\w+://\S*[^\s;]", spec))
    return next((url for url in given if file_of(url) == file_of(reported)), reported)


def package_of(entry: dict[str, Any], url: str) -> Package:
    metadata, download = entry["metadata"], entry["download_info"]
    sha256 = download["archive_info"].get("hashes", {}).get("sha256")
    if not sha256:
        raise UnavailableError(f"the index has no hash to check {metadata['name']} by")
    licence = metadata.get("license_expression") or metadata.get("license", "")
    tag = download["url"].split(".whl")[0].rpartition("-")[2]
    return Package(metadata["name"], metadata["version"], tag, sha256, download_size(url), licence.split("\n")[0])


class Wheels:
    def __init__(self, pip: Path, staging: Path) -> None:
        self.pip, self.staging = pip, staging

    def run(self, request: Request, directory: Path, arguments: list[str]) -> tuple[int, str]:
        platforms = [f"--platform={platform}" for platform in request.platforms]
        return pip_install([f"--target={directory}", *platforms, *arguments], self.staging, self.pip)

    def solve(self, request: Request) -> Solution:
        report = self.staging / "report.json"
        pinned = [f"{each.name}=={each.version}" for each in map(Package.from_pin, request.pins)]
        specs = pinned if pinned and not request.url_specs else request.specs
        arguments = ["--quiet", "--dry-run", f"--report={report}"]
        arguments += ["--no-deps"] if request.take == "named" or specs is pinned else []
        # Without it, pip downloads whole wheels from an index that serves no metadata. A bare URL needs that for its hash.
        if all("#sha256=" in spec for spec in request.url_specs):
            arguments.append("--use-feature=fast-deps")
        if pinned and request.url_specs:
            constraints = self.staging / "constraints.txt"
            constraints.write_text("\n".join(pinned))
            arguments.append(f"--constraint={constraints}")
        status, errors = self.run(request, self.staging / "unused", [*arguments, "--", *specs])
        # pip also finds no distribution where it finds no index, but then it has retried.
        if status and ("Retrying" in errors or "No matching distribution" not in errors):
            raise FetchError(f"pip cannot look up {', '.join(specs)}:\n{errors}")
        if status:
            raise UnavailableError(errors.splitlines()[-1].removeprefix("ERROR: "))
        packages, requirements = [], []
        for entry in json.loads(report.read_text())["install"]:
            url = url_of(entry, request)
            package = package_of(entry, url)
            source = f" @ {url}" if entry["is_direct"] else f"=={package.version}"
            packages.append(package)
            requirements.append(f"{package.name}{source} --hash=sha256:{package.sha256}")
        return Solution(request, packages, partial(self.install, request, requirements))

    def install(self, request: Request, requirements: list[str], directory: Path, _prefix: Path) -> None:
        path = self.staging / "requirements.txt"
        path.write_text("\n".join(requirements))
        progress = [] if sys.stdout.isatty() else ["--quiet"]
        status, errors = self.run(request, directory, [*progress, "--no-deps", "--require-hashes", f"-r{path}"])
        if status:
            raise FetchError(errors)
        # It would keep the token of a URL.
        for origin in directory.glob("*.dist-info/direct_url.json"):
            origin.unlink()
