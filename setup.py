"""Built wheels compile the hot packages with mypyc. Editable installs stay plain Python.

HEXSIDE_COMPILE is "auto" (fall back to plain Python), "0" (never compile) or "1" (fail if it cannot).
MYPYC_OPT_LEVEL is the C compiler's level of optimization.
"""

import os
import shutil
import sys
import sysconfig
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

MODE = os.environ.get("HEXSIDE_COMPILE", "auto")
LEVEL = os.environ.get("MYPYC_OPT_LEVEL", "2")
PACKAGE = Path("src/hexside")
HOT = (
    "board/*.py",
    "engine/*.py",
    "players/forecast.py",
    "players/strategy.py",
    "players/sums.py",
    "systems/*/rules/*.py",
    "systems/*/tactics/*.py",
    "systems/panzer_grenadier/options/**/*.py",
    "systems/panzer_grenadier/orders/chains.py",
    "systems/panzer_grenadier/orders/gunnery.py",
    "systems/panzer_grenadier/orders/routes.py",
)
# Compiled code drops the annotations of TypedDicts, and the message of an exception that is pickled.
PLAIN = ("__init__.py", "views.py", "errors.py")


def give_up(error: BaseException) -> None:
    if MODE == "1":
        raise error
    print(f"not compiled, installing plain Python: {error}", file=sys.stderr)


class AllOrNothing(build_ext):
    def run(self) -> None:
        try:
            super().run()
        except Exception as error:
            give_up(error)
            for output in self.get_outputs():  # no stub may outlive the shared library
                Path(output).unlink(missing_ok=True)
            self.extensions = []


def check_compiler() -> None:
    """Before the C is generated, which takes a while. Windows finds its own later."""
    named = (os.environ.get("CC") or sysconfig.get_config_var("CC") or "").split()[:1]
    if sys.platform != "win32" and named and not shutil.which(named[0]):
        raise FileNotFoundError(f"there is no C compiler '{named[0]}'")


def extensions() -> list[Extension]:
    if MODE == "0" or "bdist_wheel" not in sys.argv:
        return []
    modules = sorted(
        path.as_posix() for pattern in HOT for path in PACKAGE.glob(pattern) if path.name not in PLAIN
    )
    try:
        check_compiler()
        from mypyc.build import mypycify

        # The build has none of the run-time dependencies, and the hot packages need none.
        flags = ["--config-file=", "--follow-imports=silent", "--ignore-missing-imports"]
        built = mypycify([*flags, *modules], group_name="hexside._native", opt_level=LEVEL, debug_level="0")
    except (Exception, SystemExit) as error:
        give_up(error)
        return []
    # Looking for warnings takes GCC longer than compiling. Fused multiplication would round unlike Python.
    for extension in built if sys.platform != "win32" else []:
        extension.extra_compile_args = [*extension.extra_compile_args, "-Wno-all", "-w", "-ffp-contract=off"]
    return built


setup(ext_modules=extensions(), cmdclass={"build_ext": AllOrNothing})
