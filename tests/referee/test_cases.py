from pathlib import Path

import pytest

from hexside.referee import hear

CASES = sorted((Path(__file__).parents[1] / "cases").rglob("*.toml"))


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_rules_case(path):
    hearing = hear(path)
    assert hearing.expectations, "a rules case must expect something"
    assert [f"{ruling.order}: {miss}" for ruling in hearing.rulings for miss in ruling.misses] == []
