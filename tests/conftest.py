import pytest

from hexside.lab import bench


@pytest.fixture(autouse=True)
def own_lab_folder(monkeypatch, tmp_path_factory):
    """No test leaves unfinished batches or failed games among the user's data."""
    folder = tmp_path_factory.getbasetemp() / "user-data"
    monkeypatch.setattr(bench, "user_data_path", lambda *_, **__: folder)
