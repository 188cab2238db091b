import json
import sys

import pytest

from hexside.catalog.plugins import PLUGINS, Registry
from hexside.cli import main


@pytest.fixture(autouse=True, scope="session")
def own_data_folder(tmp_path_factory):
    """No test reads the user's files, or leaves anything among them."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HEXSIDE_DATA_DIR", str(tmp_path_factory.getbasetemp() / "user-data"))
        yield


@pytest.fixture
def forget_plugins(monkeypatch):
    """The test starts with none, and leaves none. Call it to be as another process would be."""

    def forget():
        for name, value in vars(Registry()).items():
            monkeypatch.setattr(PLUGINS, name, value)

    forget()
    return forget


@pytest.fixture
def hexside_command(monkeypatch, capsys, tmp_path):
    def run(*words, status=0):
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr(sys, "argv", ["hexside", *map(str, words)])
        with pytest.raises(SystemExit) as ended:
            main()
        out, err = capsys.readouterr()
        assert ended.value.code == status, out + err
        return json.loads(out) if "--json" in words else err if status == 2 else out

    return run
