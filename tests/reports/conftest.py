import pytest
from reports.specimens import write_scenario

from hexside.lab.batch import plan_batch


@pytest.fixture(scope="module")
def scenario(tmp_path_factory):
    return write_scenario(tmp_path_factory.mktemp("reports"))


@pytest.fixture(scope="module")
def batch(scenario):
    return plan_batch(scenario, "random,idle", seed=7, rules=["forced-march"])
