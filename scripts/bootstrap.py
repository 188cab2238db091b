"""Setting a checkout up, for `play` and `test`. Standard library only."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
TOOLS = ROOT / ".tools"
UV = "uv>=0.8"


def program(environment: Path, name: str) -> Path:
    return environment / "Scripts" / f"{name}.exe" if os.name == "nt" else environment / "bin" / name


def run(*command: object, env: dict[str, str] | None = None) -> None:
    """Run a step of the set-up in the checkout, and stop if it fails."""
    words = [str(word) for word in command]
    if subprocess.run(words, cwd=ROOT, env=env, check=False).returncode:
        sys.exit(f"This step failed; its own message is above: {' '.join(words)}")


def find_uv() -> Path:
    """uv installs the locked dependencies. If the machine has none, it goes into the checkout."""
    own = program(TOOLS / "uv", "uv")
    if own.exists():
        return own
    if found := shutil.which("uv"):
        return Path(found)
    print("Fetching the installer, once...", file=sys.stderr)
    try:
        venv.create(TOOLS / "uv", clear=True, with_pip=True)
    except (subprocess.CalledProcessError, SystemExit):
        sys.exit("This Python cannot make a virtual environment. On Debian or Ubuntu, install python3-venv.")
    run(program(TOOLS / "uv", "python"), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", UV)
    return own


def install(*options: str) -> None:
    """Bring .venv into line with uv.lock. It needs the network only when something is missing."""
    if sys.version_info < (3, 11):  # noqa: UP036 (the script may be started by any Python)
        sys.exit(f"Hexside needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    python = []
    if not program(ENVIRONMENT, "python").exists():
        print("Setting Hexside up in .venv, once...", file=sys.stderr)
        python = ["--python", sys.executable]
    env = {name: value for name, value in os.environ.items() if name != "VIRTUAL_ENV"}
    run(
        find_uv(),
        "sync",
        "--quiet",
        "--frozen",
        *python,
        *options,
        env=env | {"UV_PROJECT_ENVIRONMENT": str(ENVIRONMENT)},
    )
