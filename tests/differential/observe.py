"""Runs a command in a fresh copy of the work tree, and turns what it did into facts that can be compared."""

import functools
import os
import re
import shutil
import struct
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import tree

# What nvcc makes from its process id: the names of temporary files, and the module ids that are hashed from them.
PROCESS_NAMES = re.compile(r"tmpxft_[0-9a-f]{8}_[0-9a-f]{8}(-\d+)?|(?<=_)[0-9a-f]{8}_\d+_\w+?_[0-9a-f]{8}(_\d+)?")
SYMBOL = re.compile(r" *\d+: \w+ +(\w+) (\w+) +(\w+) +(\w+) +(\w+) ([^@\s]+)")
FATBIN_MAGIC = b"\x50\xed\x55\xba\x01\x00\x10\x00"


class Fact(NamedTuple):
    kind: str
    name: str
    detail: str = ""


@dataclass
class Outcome:
    status: int
    stdout: set
    stderr: str
    written: dict  # The facts of each new or changed file.
    removed: set


def run(words, directory=None, environment=None):
    return subprocess.run(
        words, cwd=directory, env=environment, stdin=subprocess.DEVNULL, capture_output=True, text=True,
        errors="replace", timeout=300, check=False,
    )  # fmt: skip


def text_facts(kind, text):
    """Each line with the one before it, so that order counts and one new line does not upset the rest."""
    lines = PROCESS_NAMES.sub("PID", text).replace('"|', "\n").splitlines()  # A line for each macro of FACTS.
    return {Fact(kind, line, f"after {before[:40]!r}") for before, line in zip(["", *lines], lines)}


def symbol_facts(listing):
    facts, table = set(), ""
    for line in listing.splitlines():
        if line.startswith("Symbol table"):
            table = "dynamic symbol" if ".dynsym" in line else "symbol"
        elif line.startswith("File: "):
            facts.add(Fact("member", PROCESS_NAMES.sub("PID", line.split("(")[-1].rstrip(")"))))
        elif (match := SYMBOL.match(line)) and match[2] not in ("FILE", "SECTION"):
            size, _, binding, visibility, section, name = match.groups()
            detail = "undefined" if section == "UND" else f"{binding} {visibility}"
            detail += f" size {size}" if name.startswith("layout_") else ""
            facts.add(Fact(table, PROCESS_NAMES.sub("PID", name), detail))
    return facts


def device_code_facts(content):
    for match in re.finditer(re.escape(FATBIN_MAGIC), content):
        at = match.end() + 8
        end = at + struct.unpack_from("<Q", content, match.end())[0]
        while at < end <= len(content):
            kind, header_size, size, architecture = struct.unpack_from("<HxxIQ12xI", content, at)
            yield Fact("holds", "device code", f"{'compute' if kind == 1 else 'sm'}_{architecture}")
            at += header_size + size


class Observer:
    def __init__(self, template, toolkit, scratch):
        self.template = template
        self.library_path = [template / "lib", toolkit / "lib64"]
        self.environment = {
            "PATH": os.environ["PATH"],
            "LC_ALL": "C",
            "CUDA_HOME": str(toolkit),
            "LD_LIBRARY_PATH": ":".join(map(str, self.library_path)),
            **dict.fromkeys(["HOME", "TMPDIR"], str(scratch)),
        }
        self.exports = functools.cache(self._exports)

    def _exports(self, library):
        places = [folder / library for folder in self.library_path] + [self.template / library]
        path = next(filter(Path.exists, places), None) or run(["gcc", f"-print-file-name={library}"]).stdout.strip()
        facts = symbol_facts(run(["readelf", "-W", "--dyn-syms", path]).stdout)
        return {fact.name for fact in facts if fact.detail != "undefined"}

    def _linked_facts(self, path, listing, symbols):
        wanted = {fact.name for fact in symbols if fact.kind == "dynamic symbol" and fact.detail == "undefined"}
        for tag, value in re.findall(r"\((NEEDED|SONAME|RPATH|RUNPATH|FLAGS|FLAGS_1)\) +(.*)", listing):
            if tag != "NEEDED":
                yield Fact("dynamic tag", tag, value)
            elif wanted & self.exports(library := value.split("[")[1].rstrip("]")):
                yield Fact("needs", library)
        # Loading a shared library runs its constructors.
        start = [path] if "program interpreter" in listing else ["env", f"LD_PRELOAD={path}", "LD_BIND_NOW=1", "true"]
        result = run(start, path.parent, self.environment)
        yield Fact("when run", "exit status", str(result.returncode))
        for position, line in enumerate(result.stdout.splitlines()):
            yield Fact("when run", f"line {position + 1}", f"{line.split('|')[0]} gives {line.split('|')[-1]}")

    def file_facts(self, path):
        content = path.read_bytes()
        if not content.startswith((b"\x7fELF", b"!<arch>")):
            return text_facts("line", content.decode(errors="replace"))
        listing = run(["readelf", "-W", "--syms", "--dynamic", "--segments", path], None, self.environment).stdout
        facts = symbol_facts(listing)
        if "Dynamic section" in listing:
            facts |= set(self._linked_facts(path, listing, facts))
        for source, macros in re.findall(rb"@@(\w+)\|([^\0]*)", content):
            facts |= {Fact("macro", each, f"in {source.decode()}") for each in macros.decode().split("|")}
        if b".debug_info\0" in content:
            facts.add(Fact("holds", "debug information"))
        return facts | set(device_code_facts(content))

    def observe(self, program, command, directory):
        def stamps():
            files = (path for path in directory.rglob("*") if path.is_file())
            return {str(path.relative_to(directory)): path.stat().st_mtime_ns for path in files}

        shutil.copytree(self.template, directory, symlinks=True)
        tree.write(directory, command.files)
        for name in command.files:
            os.utime(directory / name, (1e9, 1e9))
        before = stamps()
        result = run([*program, *command.arguments], directory, self.environment | command.environment)
        after = stamps()
        written = {name: self.file_facts(directory / name) for name in after if after[name] != before.get(name)}
        stdout = text_facts("line", result.stdout)
        return Outcome(result.returncode, stdout, result.stderr, written, before.keys() - after.keys())
