"""Under --cross-exec, Python reads this at its start. It makes a build name its modules and wheels for the target.

It runs in whichever Python the build uses, so it keeps to what 3.6 has.
"""

import atexit
import os
import sys
import sysconfig
from importlib import import_module
from importlib.machinery import PathFinder
from importlib.util import module_from_spec
from typing import Any, Callable, List, Set  # noqa: UP035

HERE = os.path.dirname(os.path.abspath(__file__))
CPU = "NVCC_CROSS_CPU"
STANDARD_VARIABLES = "SETUPTOOLS_EXT_SUFFIX", "_PYTHON_HOST_PLATFORM"

undoings: List[Callable[[], object]] = []  # noqa: UP006
wheels: Set[str] = set()  # noqa: UP006


def is_for_target() -> bool:
    return CPU in os.environ


def answer_as_target(cpu: str) -> None:
    """A wheel's tag comes from this, and so does platform.machine(). Meson has a cross file."""
    uname = os.uname
    own = uname()
    os.uname = lambda: own if "mesonbuild" in sys.modules else os.uname_result((*own[:4], cpu))
    undoings.append(lambda: setattr(os, "uname", uname))


def name_modules_for_target(ending: str) -> None:
    variables = sysconfig.get_config_vars()
    own = {name: variables[name] for name in ("SOABI", "EXT_SUFFIX")}
    abi = "-".join([*variables["SOABI"].split("-")[:2], os.path.splitext(ending)[0]])
    variables.update(SOABI=abi, EXT_SUFFIX=f".{abi}.so")
    os.environ["SETUPTOOLS_EXT_SUFFIX"] = variables["EXT_SUFFIX"]
    undoings.append(lambda: variables.update(own))


def lend_headers(folder: str) -> None:
    """Builds look for this Python's headers, which need not be installed where the sysroot has the target's."""
    get_paths = sysconfig.get_paths
    variables = sysconfig.get_config_vars()
    own = variables["INCLUDEPY"]
    if os.path.basename(folder) != os.path.basename(own) or os.path.exists(os.path.join(own, "Python.h")):
        return
    # Only that very folder: venv asks the same function where a new environment has its own.
    sysconfig.get_paths = lambda *arguments, **options: {
        name: folder if path == own else path for name, path in get_paths(*arguments, **options).items()
    }
    variables["INCLUDEPY"] = folder
    undoings.extend([lambda: setattr(sysconfig, "get_paths", get_paths), lambda: variables.update(INCLUDEPY=own)])


def entries(search_path: str, is_ours: Callable[[str], bool]) -> List[str]:  # noqa: UP006
    return [entry for entry in search_path.split(os.pathsep) if entry and not is_ours(entry)]


def leave_build() -> None:
    """What is installed here will run here. This is build_leave() of the driver, and our own changes undone."""
    unused = os.environ.get("NVCC_CROSS_UNUSED", "")
    if os.path.basename(unused) == "nvcc-cross-unused" and os.path.exists(unused):
        os.unlink(unused)
    is_ours = {"PATH": lambda entry: entry.endswith("/nvcc-cross-exec"), "PYTHONPATH": HERE.__eq__}
    for name in [*os.environ.pop("NVCC_CROSS_VARIABLES", "").split(), *STANDARD_VARIABLES]:
        now, before = os.environ.pop(name, ""), os.environ.pop(f"NVCC_CROSS_WAS_{name}", None)
        if name in is_ours:
            before = os.pathsep.join(entries(now, is_ours[name])) or None
        if before is not None:
            os.environ[name] = before
    while undoings:
        undoings.pop()()


def separate_pips_wheels() -> None:
    """pip files the wheels that it builds by their source, and two boards with one CPU would share them."""
    cache = import_module("pip._internal.cache").Cache
    parts = cache._get_cache_path_parts
    stamp = os.environ["NVCC_CROSS_STAMP"]
    cache._get_cache_path_parts = lambda self, link: ["nvcc-cross", stamp, *parts(self, link)]


def refuse_conan() -> None:
    sys.exit(
        "nvcc-cross: error: Conan was started by its full path, so it would file the target's code as this "
        "machine's; run the conan that is on PATH"
    )


class ToolWatch:
    """Tells which tool this process is by what it imports, whatever its command line was. It finds no module."""

    @staticmethod
    def find_spec(name: str, *_: object) -> None:
        action = {
            "pip._internal.commands.install": leave_build,
            "pip._internal.commands.wheel": separate_pips_wheels,
            "conan.cli.cli": refuse_conan,
        }.get(name)
        if action and is_for_target():
            action()


def steer_child(arguments: Any, environment: Any) -> None:
    """Build isolation resets PYTHONPATH, and runs its pip with -I. Both would hide this file."""
    words = [os.fsdecode(word) for word in arguments] if isinstance(arguments, list) else []
    if words[1:3] == ["-Im", "pip"] and "install" in words:
        arguments[1:1] = ["-I", os.path.abspath(__file__)]
    elif environment is None or CPU in environment:
        variables = os.environ if environment is None else environment
        variables["PYTHONPATH"] = os.pathsep.join([HERE, *entries(variables.get("PYTHONPATH", ""), HERE.__eq__)])


def is_packing() -> bool:
    """A wheel that is only downloaded or copied is not this build's."""
    frame: Any = sys._getframe()
    while frame and frame.f_code.co_name != "build_wheel" and frame.f_globals.get("__name__") != "zipfile":
        frame = frame.f_back
    return frame is not None


def wheel_path(name: Any) -> str:
    path = "" if isinstance(name, int) else os.fsdecode(name)
    return os.path.abspath(path) if path.endswith(".whl") and not path.endswith("-any.whl") else ""


def watch_event(event: str, arguments: Any) -> None:
    if event == "subprocess.Popen" and is_for_target():
        steer_child(arguments[1], arguments[3])
    elif event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR) and wheel_path(arguments[0]) and is_packing():
        wheels.add(wheel_path(arguments[0]))
    elif event == "os.rename" and wheel_path(arguments[1]) and (wheel_path(arguments[0]) in wheels or is_packing()):
        wheels.add(wheel_path(arguments[1]))


def check_wheels() -> None:
    check = os.environ.get("NVCC_CROSS_WHEEL_CHECK")
    for wheel in sorted(wheels):
        if check and os.path.exists(wheel) and os.spawnv(os.P_WAIT, check, [check, wheel]) == 1:
            sys.stdout.flush()
            os._exit(1)


def run_hidden_sitecustomize() -> None:
    """pip's build isolation is such a file."""
    spec = PathFinder.find_spec(__name__, [path for path in sys.path if os.path.abspath(path) != HERE])
    if spec and spec.loader:
        spec.loader.exec_module(module_from_spec(spec))


def enter_build() -> None:
    answer_as_target(os.environ[CPU])
    name_modules_for_target(os.environ["NVCC_CROSS_MODULE_ENDING"])
    lend_headers(os.environ.get("NVCC_CROSS_PYTHON_HEADERS", ""))
    sys.meta_path.insert(0, ToolWatch)
    if hasattr(sys, "addaudithook"):
        sys.addaudithook(watch_event)
        atexit.register(check_wheels)
    else:
        # Before 3.8, only the variables reach an isolated build.
        os.environ["_PYTHON_HOST_PLATFORM"] = f"linux-{os.environ[CPU]}"


if __name__ == "__main__":
    leave_build()
    os.execv(sys.executable, [sys.executable, *sys.argv[1:]])
if is_for_target():
    enter_build()
run_hidden_sitecustomize()
