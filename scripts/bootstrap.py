"""Setting a checkout up, for `play` and `test`. Standard library only."""

from __future__ import annotations

import hashlib
import os
import re
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
TOOLS = ROOT / ".tools"
COMPILED = TOOLS / "compiled"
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


def _sync(environment: Path, *options: str, **settings: str) -> str:
    """Bring an environment into line with uv.lock. Returns what went wrong, if anything did.

    It needs the network only when something is missing.
    """
    if sys.version_info < (3, 11):  # noqa: UP036 (the script may be started by any Python)
        sys.exit(f"Hexside needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    python = [] if program(environment, "python").exists() else ["--python", sys.executable]
    env = {name: value for name, value in os.environ.items() if name != "VIRTUAL_ENV"}
    env |= {"UV_PROJECT_ENVIRONMENT": str(environment), **settings}
    command = [str(find_uv()), "sync", "--quiet", "--frozen", *python, *options]
    done = subprocess.run(command, cwd=ROOT, env=env, check=False, stderr=subprocess.PIPE, errors="replace")
    return (done.stderr or f"uv ended with status {done.returncode}\n") if done.returncode else ""


def install(*options: str) -> None:
    """Set .venv up. It runs the checkout's own files, as plain Python."""
    if not program(ENVIRONMENT, "python").exists():
        print("Setting Hexside up in .venv, once...", file=sys.stderr)
    if failure := _sync(ENVIRONMENT, *options):
        sys.exit(f"{failure}Hexside could not be set up; the installer's own message is above.")


def install_compiled(*options: str) -> bool:
    """Put a compiled copy in .tools/compiled, unless that has the source as it stands. False if it cannot."""
    stamp, source = COMPILED / "source.sha256", _source_digest()
    current = stamp.exists() and stamp.read_text(encoding="utf-8") == source
    if not current:
        print("Compiling Hexside. That takes a few minutes, once for each version...", file=sys.stderr)
        stamp.unlink(missing_ok=True)
        shutil.rmtree(ROOT / "build", ignore_errors=True)  # setuptools would pack what it left there
    own = ["--no-install-project"] if current else ["--no-editable", "--reinstall-package", "hexside"]
    if failure := _sync(COMPILED, "--no-dev", "--inexact", *own, *options, HEXSIDE_COMPILE="1"):
        no_compiler = re.search(r"there is no C compiler '[^{']*'", " ".join(failure.split()))
        cause = f" {no_compiler[0]}.\n" if no_compiler else f"\n{failure}"
        print(
            f"Hexside could not be compiled:{cause}docs/performance.md says what it needs.", file=sys.stderr
        )
        return False
    stamp.write_text(source, encoding="utf-8")
    return True


def _source_digest() -> str:
    digest = hashlib.sha256()
    for path in sorted([ROOT / "setup.py", ROOT / "pyproject.toml", *(ROOT / "src" / "hexside").rglob("*")]):
        if path.is_file() and "__pycache__" not in path.parts:
            digest.update(path.relative_to(ROOT).as_posix().encode() + b"\0" + path.read_bytes())
    return digest.hexdigest()
