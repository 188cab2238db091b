"""What docs/plugins.md promises does what it says."""

import re
from pathlib import Path

import pytest
from support import BRAWL, MELEE

import hexside
from hexside import plugins
from hexside.catalog import kit
from hexside.referee.hearing import Referee, hear

PAGE = (Path(__file__).parents[2] / "docs" / "plugins.md").read_text(encoding="utf-8")
HARM = """
class Harm(BASE):
    id = "harm"

    def move_ended(self, game, march):
        yield later(self.befall, game.pieces[MOVER])

    def befall(self, game, piece):
        yield inflict(piece, HARM, self.id)
"""
GRENADIERS = ("GrenadierSwitch", "march.party[0]", "panzer-grenadier", "inf")
LEADERS = ("LeaderSwitch", "march.piece", "panzer-leader", "pz3")


@pytest.mark.parametrize(
    ("system", "harm", "expected"),
    [
        (GRENADIERS, "disruption", 'state = "disrupted", steps = 2'),
        (GRENADIERS, "demoralization", 'state = "demoralized", steps = 2'),
        (GRENADIERS, "step loss", 'state = "good order", steps = 1'),
        (GRENADIERS, "elimination", 'where = "eliminated"'),
        (LEADERS, "dispersal", 'state = "dispersed"'),
        (LEADERS, "elimination", 'where = "eliminated"'),
    ],
)
def test_each_harm(plugin, tmp_path, system, harm, expected):
    base, mover, id_, unit = system
    plugins.load(plugin("BASE", base, "MOVER", mover, "HARM", repr(harm), text=HARM))
    case = f"""
    system = "{id_}"
    rules = ["harm"]
    pieces.{unit}-1 = {{ side = "german", hex = "0101" }}
    pieces.{unit}-2 = {{ side = "german", hex = "0501" }}
    [[orders]]
    order = "move {unit}-1 to 0102"
    events = [{{ kind = "loss", rule = "harm" }}]
    pieces.{unit}-1 = {{ {expected} }}
    """
    (tmp_path / "case.toml").write_text(case, encoding="utf-8")
    assert hear(tmp_path / "case.toml").rulings[0].misses == []


def test_the_pages_own_example_shifts_fire_from_above(tmp_path):
    (tmp_path / "high.py").write_text(re.search(r"```python\n(.*?)```", PAGE, re.S)[1], encoding="utf-8")
    case = """
    map.levels = { 1 = "0503" }
    pieces.hmg-1 = { side = "german", hex = "0503" }
    pieces.hmg-2 = { side = "german", hex = "0604" }
    pieces.inf-1 = { side = "soviet", hex = "0505" }
    orders = ["fire hmg-1 at 0505", "fire hmg-2 at 0505"]
    """
    (tmp_path / "case.toml").write_text(case, encoding="utf-8")
    referee = Referee(tmp_path / "case.toml", plugins.load(tmp_path / "high.py"))
    shifts = [
        [m["value"] for m in referee.foresee(n)[0]["modifiers"] if m["rule"] == "high-ground"] for n in (0, 1)
    ]
    assert shifts == [[1], []]


def test_the_page_names_all_that_is_exported():
    assert [name for name in plugins.__all__ if not re.search(rf"`{name}\b", PAGE)] == []


def rows(heading):
    """The names in the first column of the table under a heading."""
    text = re.search(rf"^#+ {heading}\n(.*?)^#", PAGE, re.M | re.S)[1]
    names = re.findall(r"`([\w.]+)(?:\((.*?)\)|\[\w+\])?`", "".join(re.findall(r"^\|(.*?)\|", text, re.M)))
    assert names
    return names


@pytest.mark.parametrize(
    ("base", "title", "scenario"),
    [(plugins.GrenadierSwitch, "Panzer Grenadier", BRAWL), (plugins.LeaderSwitch, "Panzer Leader", MELEE)],
)
def test_every_promised_hook_is_called_as_written_with_every_promised_attribute(base, title, scenario):
    met = {}

    def spy(name, arguments):
        def hook(self, *given):
            names = arguments.split(", ")
            assert len(given) == len(names)
            met.update(zip(names, given, strict=True), **{f"hook {name}": True})
            if isinstance(met.get("piece"), kit.PIECES):
                met["a piece"] = met["piece"]

        return hook

    hooks = rows("Hooks of both systems") + rows(f"Hooks of {title}")
    rule = type("Spy", (base,), {"id": "spy"} | {name: spy(name, arguments) for name, arguments in hooks})
    game = hexside.new_game(scenario, [rule], 1)
    player = hexside.catalog.player("doctrine", game.scenario.system, 1)
    while game.pending and len([key for key in met if key.startswith("hook ")]) < len(hooks):
        if game.pending.kind in ("segment", "fire") and "hook prospects" not in met:
            side = game.pending.side
            orders = game.box.system.suggest(game.core.seen_by(game.sides.index(side)), player)
            game.display(side).preview([], "; ".join(orders))
            game.view(side)
        game.apply(game.answer(player))
    assert [name for name, _ in hooks if f"hook {name}" not in met] == []
    for path, _ in rows("What both systems show") + rows(f"What {title} shows"):
        first, *rest = path.split(".")
        thing = met["a piece" if first == "piece" else first]
        for name in rest:
            thing = getattr(thing, name)
