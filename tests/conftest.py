import pytest


@pytest.fixture(autouse=True, scope="session")
def own_data_folder(tmp_path_factory):
    """No test reads the user's files, or leaves anything among them."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HEXSIDE_DATA_DIR", str(tmp_path_factory.getbasetemp() / "user-data"))
        yield
