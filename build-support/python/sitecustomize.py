"""Under --cross-exec, Python reads this at its start. It makes builds name their modules for the target.

It runs in whichever Python the build uses, so it keeps to what 3.6 has.
"""

import os
import subprocess
import sys
import sysconfig
from importlib.machinery import PathFinder
from importlib.util import module_from_spec
from typing import Any, Dict, List  # noqa: UP035

HERE = os.path.dirname(os.path.abspath(__file__))
ENDING = "NVCC_CROSS_MODULE_ENDING"
ENV_POSITION = 10  # among Popen's arguments, after the command


def name_modules_for_target(ending: str) -> None:
    variables = sysconfig.get_config_vars()
    abi = "-".join([*variables["SOABI"].split("-")[:2], os.path.splitext(ending)[0]])
    variables.update(SOABI=abi, EXT_SUFFIX=f".{abi}.so")
    os.environ["SETUPTOOLS_EXT_SUFFIX"] = variables["EXT_SUFFIX"]


def answer_as_target(cpu: str) -> None:
    """For platform.machine(), by which a setup.py chooses its sources and flags. Meson has a cross file."""
    own = os.uname()
    os.uname = lambda: own if "mesonbuild" in sys.modules else os.uname_result((*own[:4], cpu))


def installs_packages(words: List[str]) -> bool:  # noqa: UP006
    return "install" in words and any(os.path.basename(word) in ("pip", "uv", "__pip-runner__.py") for word in words)


def environment_for(arguments: Any, given: Any) -> Dict[str, str]:  # noqa: UP006
    """What a build installs, it will run here. All else must read this file, though isolation resets PYTHONPATH."""
    environment = dict(os.environ if given is None else given)
    paths = [path for path in environment.get("PYTHONPATH", "").split(os.pathsep) if path and path != HERE]
    if isinstance(arguments, (list, tuple)) and installs_packages([str(word) for word in arguments]):
        for name in ENDING, "_PYTHON_HOST_PLATFORM", "SETUPTOOLS_EXT_SUFFIX":
            environment.pop(name, None)
    if ENDING in environment:
        environment["PYTHONPATH"] = os.pathsep.join([HERE, *paths])
    return environment


def steer_children() -> None:
    start = subprocess.Popen.__init__

    def steered(self: Any, args: Any, *more: Any, **options: Any) -> None:
        if len(more) < ENV_POSITION:
            options["env"] = environment_for(args, options.get("env"))
        start(self, args, *more, **options)

    subprocess.Popen.__init__ = steered  # type: ignore[method-assign]


def run_hidden_sitecustomize() -> None:
    """pip's build isolation is such a file."""
    spec = PathFinder.find_spec(__name__, [path for path in sys.path if os.path.abspath(path) != HERE])
    if spec and spec.loader:
        spec.loader.exec_module(module_from_spec(spec))


if ENDING in os.environ:
    name_modules_for_target(os.environ[ENDING])
    answer_as_target(sysconfig.get_platform().partition("-")[2])
    steer_children()
run_hidden_sitecustomize()
