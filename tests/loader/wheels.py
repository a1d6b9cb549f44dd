"""wheels.py PROGRAM: holds what --cross-check makes of tags, Requires-Python and markers to pip's own library."""

import json
import random
import subprocess
import sys
import zipfile
from pathlib import Path

from pip._vendor.packaging import markers, specifiers, tags

# JetPack 6.2
PYTHON = "3.10.12"
PLATFORMS = ["linux_aarch64", "manylinux2014_aarch64", *(f"manylinux_2_{minor}_aarch64" for minor in range(17, 36))]
SUPPORTED = {*tags.cpython_tags((3, 10), ["cp310"], PLATFORMS), *tags.compatible_tags((3, 10), "cp310", PLATFORMS)}
ENVIRONMENT = {"python_version": "3.10", "python_full_version": PYTHON, "platform_machine": "aarch64", "sys_platform": "linux",
               "platform_system": "Linux", "os_name": "posix", "implementation_name": "cpython", "extra": ""}
VERSIONS = ["3", "3.9", "3.10", "3.10.0", "3.10.12", "3.10.13", "3.11", "3.1", "4", "3.10.12rc1", "3.11.0a1", "2.7"]
rng = random.Random(1)


def some_tag():
    choices = (["py2", "py3", "py39", "py311", "cp310", "cp310", "cp39", "cp311", "cp3", "pp310"],
               ["none", "none", "abi3", "cp310", "cp310m", "cp39"],
               ["any", "linux_aarch64", "linux_x86_64", "manylinux2014_aarch64", "manylinux2010_aarch64", "manylinux_2_35_aarch64",
                "manylinux_2_36_aarch64", "musllinux_1_2_aarch64", "macosx_11_0_arm64"])
    return "-".join(".".join(rng.sample(each, rng.choice([1, 1, 2]))) for each in choices)


def some_clause():
    operator = rng.choice(["<", "<=", "==", "!=", ">=", ">", "~=", "==="])
    version = rng.choice(VERSIONS)
    return operator + rng.choice(["", " "]) + version + ".*" * (version[-2:] != "c1" and rng.random() < 0.2)


def some_marker(depth=2):
    if depth and rng.random() < 0.6:
        joined = f"{some_marker(depth - 1)} {rng.choice(['and', 'or'])} {some_marker(depth - 1)}"
        return rng.choice([joined, f"({joined})"])
    name = rng.choice(list(ENVIRONMENT))
    if name.startswith("python"):
        operands = [name, f"'{rng.choice(VERSIONS[:9])}'"]
        return f" {rng.choice(['<', '<=', '==', '!=', '>=', '>'])} ".join(operands[::rng.choice([1, 1, -1])])
    value = rng.choice([ENVIRONMENT[name] or "gpu", "x86_64", "aarch64 arm64", "Windows"])
    return f'{name} {rng.choice(["==", "!=", "in", "not in"][:2 if name == "extra" else 4])} "{value}"'


def pip_allows(text):
    try:
        return specifiers.SpecifierSet(text).contains(PYTHON)
    except specifiers.InvalidSpecifier:
        return True


def library_that_needs(soname):
    command = ["aarch64-linux-gnu-gcc", "-shared", "-nostdlib", "-xc", "/dev/null", "-xnone", "-Wl,--no-as-needed"]
    subprocess.run([*command, f"-Wl,-soname,{soname}", "-o", soname], check=True)
    subprocess.run([*command, soname, "-o", "user.so"], check=True)


def main(program):
    library_that_needs("libcublas.so.11")
    Path("wheels").mkdir()
    wanted = {}

    def add(tag, metadata, is_right, members=()):
        path = f"wheels/w{len(wanted)}-1-{tag}.whl"
        wanted[path] = is_right, metadata
        with zipfile.ZipFile(path, "w") as wheel:
            wheel.writestr("w-1.dist-info/METADATA", metadata)
            for member in members:
                wheel.write(member)

    for _ in range(400):
        tag, clauses, marker = some_tag(), ", ".join(some_clause() for _ in range(rng.randint(1, 3))), some_marker()
        add(tag, "", bool(tags.parse_tag(tag) & SUPPORTED))
        add("py3-none-any", f"Requires-Python: {clauses}", pip_allows(clauses))
        add("py3-none-linux_aarch64", f"Requires-Dist: nvidia-cublas-cu11; {marker}", markers.Marker(marker).evaluate(ENVIRONMENT), ["user.so"])
    done = subprocess.run([program, "--cross-target=jetson-orin@jp6.2", "--cross-json", "--cross-check", "wheels"], capture_output=True, check=False)
    failing = {row["package"] or row["path"] for row in json.loads(done.stdout)["files"] if row["verdict"] == "fails"}
    mistakes = [f"{path} {metadata}: pip says {is_right}" for path, (is_right, metadata) in wanted.items() if is_right == (path in failing)]
    print(*mistakes, f"{len(failing)} of {len(wanted)} fail", sep="\n")
    return bool(mistakes) or not 0.2 < len(failing) / len(wanted) < 0.8


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
