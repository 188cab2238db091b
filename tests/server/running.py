"""`hexside play` as a process of its own."""

import subprocess
import sys
from pathlib import Path
from types import TracebackType
from urllib.parse import urlsplit

PLAY = [sys.executable, "-c", "from hexside.cli import main; main()", "play", "--no-browser"]


class Server:
    def __init__(self, folder: Path, *arguments: str) -> None:
        self._command = [*PLAY, "--data-dir", str(folder), *arguments]
        self.folder, self.port = folder, 0
        self.start()

    def start(self) -> None:
        """On any free port at first, and on the same one after a kill."""
        command = [*self._command, "--port", str(self.port)]
        self._process = subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8")
        assert self._process.stdout
        with self._process.stdout as output:
            self.announced = output.readline().removeprefix("Hexside is at ").strip()
        self.port = urlsplit(self.announced).port or 0
        assert self.port, f"the server ended with status {self._process.wait()}"
        self.address = f"http://127.0.0.1:{self.port}"

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()

    def __enter__(self) -> "Server":
        return self

    def __exit__(self, _kind: object, _error: object, _trace: TracebackType | None) -> None:
        self.kill()
