"""Packages from conda-forge, through py-rattler."""

import asyncio
import os
import re
import sys
from functools import partial
from pathlib import Path

import condarc
from parts import FetchError, Package, Request, Solution, UnavailableError
from rattler import (
    Client,
    Gateway,
    MatchSpec,
    RepoDataRecord,
    VirtualPackage,
    install,
    solve,
)
from rattler.exceptions import (
    GatewayError,
    InstallerError,
    InvalidMatchSpecError,
    SolverError,
)


def package_of(record: RepoDataRecord) -> Package:
    if not record.sha256:
        raise UnavailableError(f"the channel has no hash to check {record.file_name} by")
    identity = record.name.normalized, str(record.version), str(record.build), record.sha256.hex()
    return Package(*identity, record.size or 0, record.license or "")


def remove_run_paths(directory: Path, prefix: Path) -> None:
    """conda's gcc would write its own lib/ into every program that it links."""
    for specs in directory.glob("lib/gcc/*/*/specs"):
        text = re.sub(rf"-rpath\s+{re.escape(str(prefix))}[^\s}}]*", "", specs.read_text())
        specs.unlink()
        specs.write_text(text)


class Conda:
    def __init__(self, staging: Path) -> None:
        environment = dict(os.environ)
        self.channel, config = condarc.configure()
        self.client = Client.from_config(config)
        # conda's settings are not for pip.
        os.environ.clear()
        os.environ.update(environment)
        self.gateway = Gateway.from_config(config, staging / "index", self.client)
        self.cache = staging / "packages"

    def solve(self, request: Request) -> Solution:
        pinned = map(Package.from_pin, request.pins)
        specs = [f"{each.name} =={each.version} {each.build}" for each in pinned] or request.specs
        try:
            machine = VirtualPackage.detect()
            records = asyncio.run(solve([self.channel], specs, self.gateway, virtual_packages=machine))
        except (SolverError, InvalidMatchSpecError) as error:
            raise UnavailableError(str(error).strip()) from error
        except GatewayError as error:
            raise FetchError(f"cannot read conda-forge's index: {error}") from error
        if request.take == "named":
            names = {str(MatchSpec(spec).name.normalized) for spec in specs}
            records = [record for record in records if record.name.normalized in names]
        return Solution(request, [package_of(record) for record in records], partial(self.install, records))

    def install(self, records: list[RepoDataRecord], directory: Path, prefix: Path) -> None:
        try:
            asyncio.run(
                install(
                    records,
                    directory,
                    self.cache,
                    client=self.client,
                    execute_link_scripts=False,
                    show_progress=sys.stderr.isatty(),
                    alternative_target_prefix=prefix,
                )
            )
        except InstallerError as error:
            raise FetchError(str(error)) from error
        remove_run_paths(directory, prefix)
