import pytest
from systems.panzer_leader.tactics.drills import Drill


@pytest.fixture
def drill(tmp_path):
    return Drill(tmp_path)
