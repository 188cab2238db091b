"""Panzer Leader's attacks as the calculator asks about them, and the positions that they stand for."""

from collections import Counter

from hexside.board.grid import NO_HEX, Grid
from hexside.engine.errors import BadInput
from hexside.engine.game import Game
from hexside.files.documents import Document
from hexside.systems.calculating import (
    Army,
    AttackKind,
    Engagement,
    Entry,
    Layout,
    Pick,
    Role,
    UnitKind,
    carrier_of,
    named,
)
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.pieces import EXITED
from hexside.systems.panzer_leader.rules.sight import HILLTOP, SLOPE
from hexside.systems.panzer_leader.rules.units import GUN, UnitType
from hexside.systems.panzer_leader.schema.units import build_armies

COLUMNS = 7
TARGET, BEHIND = "0404", "0403"
SPOTTER = "spotter-0"
COMPANY_DICE = "company-dice"
COMPANY = "co-1"  # the targets'. The firers are in none, so that no command radius binds them.

_HEIGHTS = {"ground": "Ground level", "slope": "Slope", "hilltop": "Hilltop"}
_HEIGHT = Entry("height", "Target's height", "ground", choices=_HEIGHTS)
_FORT = Entry("fort", "Fortification's defence, or 0", 0, 0, 99)
_QUALITIES = (
    Entry("own_quality", "Attacker's quality", 4, 1, 6, switch=COMPANY_DICE),
    Entry("quality", "Defender's quality", 4, 1, 6, switch=COMPANY_DICE),
)
_RANGE = Entry("range", "Range", 2, 1, 60)
_HIGH = Entry("hilltop", "On a hilltop", False)
_STAND = Entry("stand", "Hex", 1, 1, 5, among_several=True)
_TARGET = (
    Entry("dispersed", "Dispersed", False),
    Entry("aboard", "Aboard the unit above", False, after="carries"),
)
_AIMED_AT = Entry("aimed_at", "Fired at", True, among_several=True)


def _kind(kind: UnitType, blitz: bool) -> UnitKind:
    attacks = {
        "direct": kind.attack,
        "indirect": kind.attack if blitz else kind.indirect,
        "assault": kind.assaults,
        "overrun": kind.overruns,
    }
    return UnitKind(
        kind.id,
        "Vehicles" if kind.vehicle else "Guns" if kind.mobility == GUN else "Troops",
        [
            "range",
            "hilltop",
            "stand",
            "dispersed",
            "aimed_at",
            *["aboard"] * kind.portable,
            *["carries"] * bool(kind.carries),
        ],
        [id_ for id_, makes in attacks.items() if makes],
    )


class LeaderCalculator:
    def armies(self, units: Document) -> list[Army]:
        blitz = units["system"] == "panzerblitz"
        armies = [
            Army(id_, army.nation.name, army.nation.colour, [_kind(t, blitz) for t in army.types.values()])
            for id_, army in build_armies(units, "units").items()
        ]
        return sorted(armies, key=lambda army: army.id != "german")

    def attacks(self, charts: Document, system: str) -> list[AttackKind]:
        dry = {name: name.capitalize() for name, row in charts["terrain"].items() if row["costs"][0] != "P"}
        terrain = Entry("terrain", "Terrain", "clear", choices=dry)
        ground = (terrain, _HEIGHT, _FORT, *_QUALITIES)
        firers = Role("Firers", 10, (_RANGE, _HIGH))
        stack, picked = (
            Role("In the target hex", 8, _TARGET),
            Role("In the target hex", 8, (_AIMED_AT, *_TARGET)),
        )
        switches = (COMPANY_DICE,) if system == "panzerblitz" else ("1940", COMPANY_DICE)
        plotted = AttackKind(
            "indirect",
            "Indirect fire",
            "PL 11",
            "The fire was plotted last turn, with an observer.",
            Role("Guns", 10, (Entry("range", "Range", 8, 1, 60),)),
            stack,
            (*ground, Entry("unobserved", "The observers are lost", False)),
            switches,
        )
        joining = AttackKind(
            "indirect",
            "Indirect fire",
            "PL 22.17",
            "A command post sees the target. Units that may fire through it do so; the rest fire directly.",
            firers,
            picked,
            ground,
            switches,
        )
        return [
            AttackKind(
                "direct",
                "Direct fire",
                "PL 10",
                "The target is spotted, and nothing blocks the line of sight.",
                firers,
                picked,
                ground,
                switches,
            ),
            joining if system == "panzerblitz" else plotted,
            AttackKind(
                "assault",
                "Close assault",
                "PL 14",
                "Attackers with the same hex number are stacked together.",
                Role("Attackers", 10, (_STAND, _HIGH)),
                stack,
                ground,
                switches,
            ),
            AttackKind(
                "overrun",
                "Overrun",
                "PL 13",
                "The vehicles start next to the hex, and the far side is clear.",
                Role("Vehicles", 6, ()),
                stack,
                (terrain, _HEIGHT, *_QUALITIES),
                switches,
            ),
        ]

    def lay_out(self, engagement: Engagement, units: Document) -> Layout:
        values, attack = engagement.values, engagement.attack
        high = [pick for pick in engagement.firers if _is_high(pick, engagement)]
        rows = max(_range(pick) for pick in engagement.firers) + 5
        columns = max([COLUMNS, *(_range(pick) + 5 for pick in high)])
        stands = _stands(engagement, Grid(columns, rows))
        levels: dict[int, list[str]] = {SLOPE: [], HILLTOP: []}
        if values["height"] != "ground":
            levels[SLOPE if values["height"] == "slope" else HILLTOP].append(TARGET)
        levels[HILLTOP] += [stands[pick.id] for pick in high]
        pieces = _targets(engagement) | {
            pick.id: {"side": engagement.attacker, "type": pick.type, "hex": stands[pick.id]}
            for pick in engagement.firers
        }
        plotted = attack == "indirect" and units["system"] != "panzerblitz"
        if attack in ("direct", "indirect"):
            types = build_armies(units, "units")[engagement.attacker].types.values()
            through_post = attack == "indirect" and not plotted
            spotter = next(t for t in types if ("CP" in t.flags if through_post else t.infantry))
            pieces[SPOTTER] = {"side": engagement.attacker, "type": spotter.id, "hex": BEHIND}
        case = {
            "map": {
                "columns": columns,
                "rows": rows,
                "terrain": {} if values["terrain"] == "clear" else {values["terrain"]: TARGET},
                "levels": {str(level): hexes for level, hexes in levels.items()},
            },
            "sides": {engagement.attacker: {"quality": values["own_quality"]}, engagement.defender: {}},
            "companies": {COMPANY: {"quality": values["quality"]}},
            "pieces": pieces,
        }
        firers = named(engagement.firers)
        if plotted:
            lead_up = [f"plot {firers} at {TARGET}", "next turn", f"segment {engagement.attacker}"]
            adjust = _lose_observers if values["unobserved"] else None
            return Layout(case, TARGET, f"barrage {TARGET}", lead_up, adjust=adjust)
        aimed_at = [pick for pick in engagement.targets if pick.values.get("aimed_at", True)]
        if not aimed_at:
            raise BadInput("tick at least one unit as fired at")
        aim = named(aimed_at) if len(aimed_at) < len(engagement.targets) else TARGET
        orders = {"assault": f"assault {firers} into {TARGET}", "overrun": f"overrun {firers} at {TARGET}"}
        return Layout(case, TARGET, orders.get(attack, f"fire {firers} at {aim}"))


def _range(pick: Pick) -> int:
    return int(pick.values.get("range", 1))


def _is_high(pick: Pick, engagement: Engagement) -> bool:
    """PL 10.5: a firer's height counts only against a hilltop."""
    return bool(pick.values.get("hilltop")) and engagement.values["height"] == "hilltop"


def _stands(engagement: Engagement, grid: Grid) -> dict[str, str]:
    """A hex for each firer, at its range. Only those who assault are stacked on purpose."""
    target, placed = grid.by_name[TARGET], Counter[str]()
    parted = any(_is_high(pick, engagement) for pick in engagement.firers)
    stands: dict[str, str] = {}
    for pick in engagement.firers:
        ring = [name for hex_, name in enumerate(grid.names) if grid.distance(hex_, target) == _range(pick)]
        ring = sorted((name for name in ring if name != BEHIND), key=lambda name: name[2:], reverse=True)
        if "stand" in pick.values:
            ring = [ring[int(pick.values["stand"]) - 1]]
        elif engagement.attack == "overrun":  # the three hexes opposite are left free
            ring = ring[:3]
        elif parted:  # hilltops lie to the east, where they block nobody's sight
            ring = [name for name in ring if (name[:2] > TARGET[:2]) == _is_high(pick, engagement)]
        stands[pick.id] = min(ring, key=placed.__getitem__)
        placed[stands[pick.id]] += 1
    return stands


def _targets(engagement: Engagement) -> Document:
    side, defence = engagement.defender, engagement.values.get("fort")
    pieces: Document = {"fort-1": {"side": side, "hex": TARGET, "defence": defence}} if defence else {}
    for pick in engagement.targets:
        place = (
            {"aboard": carrier_of(pick, engagement.targets)}
            if pick.values.get("aboard")
            else {"hex": TARGET, "inside": bool(defence)}
        )
        pieces[pick.id] = {
            "side": side,
            "type": pick.type,
            "company": COMPANY,
            "dispersed": pick.values["dispersed"],
            **place,
        }
    return pieces


def _lose_observers(game: Game) -> None:
    """The spotter goes too, or the shells might scatter onto a unit that the player never named."""
    assert isinstance(game, Battle)
    spotter = game.pieces[game.scenario.piece_index[SPOTTER]]
    game.put(spotter, NO_HEX)
    spotter.status = EXITED
    for plot in game.plots:
        plot.observers = {}
