"""Packages from conda-forge, through py-rattler."""

import asyncio
import hashlib
import json
import os
import re
import sys
from functools import partial
from pathlib import Path

import condarc
from parts import FetchError, Package, Request, Solution, UnavailableError
from rattler import (
    Channel,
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
from rattler.package_streaming import download_to_path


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


def remove_sources(directory: Path) -> None:
    """conda-meta would keep the URL of each package, with any password or token."""
    for path in directory.glob("conda-meta/*.json"):
        record = json.loads(path.read_text(encoding="utf-8"))
        sources = "url", "channel", "requested_spec", "requested_specs"
        path.write_text(json.dumps({key: value for key, value in record.items() if key not in sources}))


def specs_of(request: Request) -> list[MatchSpec]:
    """With pins, the recipe only says where a package is."""
    if not request.pins:
        return [MatchSpec(spec) for spec in request.specs]
    placed = {spec.name.normalized: spec for spec in map(MatchSpec, request.url_specs)}
    specs = []
    for pin in map(Package.from_pin, request.pins):
        own = placed.get(pin.name)
        if own is not None and own.channel is None:
            specs.append(own)
        else:
            channel = f"{own.channel.base_url}::" if own is not None and own.channel is not None else ""
            specs.append(MatchSpec(f"{channel}{pin.name} =={pin.version} {pin.build}"))
    return specs


def channels_of(request: Request) -> list[Channel]:
    """The solver reads no channel that only a spec names."""
    channels = (MatchSpec(spec).channel for spec in request.url_specs)
    return list({channel.base_url: channel for channel in channels if channel is not None}.values())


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
        try:
            specs = specs_of(request)
            channels: list[Channel | str] = [*channels_of(request), self.channel]
            machine = VirtualPackage.detect()
            records = asyncio.run(solve(channels, specs, self.gateway, virtual_packages=machine))
        except (SolverError, InvalidMatchSpecError) as error:
            raise UnavailableError(str(error).strip()) from error
        except GatewayError as error:
            index = f"the index or URL of the {request.part}" if request.url_specs else "conda-forge's index"
            raise FetchError(f"cannot read {index}: {error}") from error
        if request.take == "named":
            names = {str(spec.name.normalized) for spec in specs}
            records = [record for record in records if record.name.normalized in names]
        records = [record if record.channel else self.downloaded(record, request) for record in records]
        return Solution(request, [package_of(record) for record in records], partial(self.install, records))

    def downloaded(self, record: RepoDataRecord, request: Request) -> RepoDataRecord:
        """A package that a URL names is in no index, so only its bytes can tell its hash."""
        path = self.cache.with_name("files") / Path(record.file_name).name
        path.parent.mkdir(exist_ok=True)
        try:
            asyncio.run(download_to_path(self.client, record.url, path))
        except RuntimeError as error:
            raise FetchError(f"cannot download {record.url}: {error}") from error
        digest = hashlib.sha256()
        with path.open("rb") as file:
            while block := file.read(2**20):
                digest.update(block)
        stated = re.search(rf"/{re.escape(path.name)}\S*#(?:sha256[:=])?([0-9a-f]{{64}})$", "\n".join(request.url_specs), re.MULTILINE)
        if stated and stated[1] != digest.hexdigest():
            raise FetchError(f"{path.name} has the hash {digest.hexdigest()}, but its recipe says {stated[1]}")
        record.sha256, record.size, record.url = digest.digest(), path.stat().st_size, path.absolute().as_uri()
        return record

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
        remove_sources(directory)
