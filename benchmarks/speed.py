"""Compile Hexside, install its peers beside it, and print how they compare. `--help` lists the options."""

import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent / "scripts"))

from bootstrap import COMPILED, ENVIRONMENT, install, install_compiled, program  # noqa: E402
from ratios import arguments  # noqa: E402

if __name__ == "__main__":
    plain = arguments().plain
    if plain:
        install("--inexact", "--no-dev", "--group", "peers")
    elif not install_compiled("--group", "peers"):
        sys.exit("The targets are for the compiled build. --plain measures the other.")
    python = program(ENVIRONMENT if plain else COMPILED, "python")
    sys.exit(subprocess.run([python, HERE / "ratios.py", *sys.argv[1:]], check=False).returncode)
