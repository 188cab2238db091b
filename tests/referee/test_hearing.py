import re
from pathlib import Path

import pytest

from hexside.engine.errors import BadInput
from hexside.referee import Hearing, hear

PAGE = Path(__file__).parents[2] / "docs" / "cases.md"
PLATOON = '[pieces]\ninf-1 = { side = "german", hex = "0505" }\n[[orders]]\norder = "check inf-1 at M"\n'


def heard(tmp_path: Path, text: str) -> Hearing:
    path = tmp_path / "case.toml"
    path.write_text(text, encoding="utf-8")
    return hear(path)


def misses(hearing: Hearing) -> list[str]:
    return [miss for ruling in hearing.rulings for miss in ruling.misses]


def test_the_documented_example_holds(tmp_path: Path) -> None:
    hearing = heard(tmp_path, re.findall(r"```toml\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.S)[0])
    assert (hearing.expectations, misses(hearing)) == (2, [])


@pytest.mark.parametrize(
    "wrong",
    [
        'refused = "14.1"',
        'pieces.inf-1 = { state = "good order" }',
        'events = [{ kind = "attack" }]',
        'no_events = [{ kind = "morale" }]',
        'chances.inf-1 = { unharmed = "1" }',
        'control = { 0505 = "soviet" }',
        'to_act = "nobody"',
    ],
)
def test_a_wrong_expectation_is_a_miss(tmp_path: Path, wrong: str) -> None:
    assert len(misses(heard(tmp_path, f"{PLATOON}dice.morale = 9\n{wrong}"))) == 1


def test_dice_that_are_not_rolled_are_a_miss(tmp_path: Path) -> None:
    (miss,) = misses(heard(tmp_path, f"{PLATOON}dice.morale = [9, 4]\npieces.inf-1 = {{ steps = 2 }}"))
    assert "morale dice [4]" in miss


@pytest.mark.parametrize(
    ("supposition", "named"),
    [
        ('pieces.inf-1.hex = "9999"', "9999"),
        ("nite = true", "nite"),
        ('rules = ["marching"]', "marching"),
        ("map = 3", "map"),
        ('system = "chess"', "chess"),
    ],
)
def test_a_broken_supposition_names_its_cause(tmp_path: Path, supposition: str, named: str) -> None:
    with pytest.raises(BadInput, match=rf"orders\[1\].*{named}"):
        heard(tmp_path, f"{PLATOON}dice.morale = 9\nsuppose.{supposition}")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("inf-1 = {", "imf-1 = {", r"pieces\.imf-1: there is no German unit"),
        ('"german"', '"germn"', r"sides\.germn\.nation: .*did you mean 'german'"),
        ("[pieces]", 'sides.soviet.holds = "9999"\n[pieces]', r"sides\.soviet\.holds: '9999'"),
        ('"0505"', '"0505", tank_leader = true', r"pieces\.inf-1\.tank_leader"),
        (
            "[pieces]",
            'kind = "scenario"\nid = "x"\n[pieces]',
            "its kind is 'scenario', where 'case' is wanted$",
        ),
        ("[pieces]", "dice.moral = 9\n[pieces]", "is 'moral' misspelt"),
        ("[pieces]", "dice.morale = []\n[pieces]", "those given are used up"),
    ],
)
def test_a_broken_case_names_its_own_place(tmp_path: Path, old: str, new: str, message: str) -> None:
    with pytest.raises(BadInput, match=message):
        heard(tmp_path, PLATOON.replace(old, new))


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ("fire imf-1 at 0101", "no piece 'imf-1'; did you mean 'inf-1'"),
        ("step 0504", "no activation is under way"),
        ("check inf-1 at M3", "write 'check PIECES at M', 'M1' or 'M2'"),
    ],
)
def test_a_mistyped_order_is_refused_for_its_slip(tmp_path: Path, order: str, reason: str) -> None:
    (ruling,) = heard(tmp_path, PLATOON.replace("check inf-1 at M", order)).rulings
    assert ruling.refusal is not None and reason in ruling.refusal["reason"]


@pytest.mark.parametrize(
    ("text", "cure"),
    [
        ('orders = ["dig inf-1"]\n[pieces]\ninf-1 = { side = "german", hex = "0504 }', "line 3: .*a quote"),
        ('[pieces]\ninf-1 = { side = "german", hex = "0504" }\norders = ["dig inf-1"]', "move it above"),
    ],
)
def test_a_common_slip_is_told_with_its_cure(tmp_path, text, cure):
    (tmp_path / "case.toml").write_text(text, encoding="utf-8")
    with pytest.raises(BadInput, match=cure):
        hear(tmp_path / "case.toml")
