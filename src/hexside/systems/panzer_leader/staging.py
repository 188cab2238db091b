"""The position that the calculator's answers stand for, as a rules case."""

from collections import Counter
from dataclasses import replace
from functools import partial

from hexside.board.grid import NO_HEX, Grid
from hexside.engine.errors import BadInput
from hexside.engine.game import Game
from hexside.files.documents import Document
from hexside.systems.calculating import Engagement, Layout, Pick, carrier_of, named
from hexside.systems.panzer_leader.rules import steps
from hexside.systems.panzer_leader.rules.aircraft import GUNS
from hexside.systems.panzer_leader.rules.attacks import OPPORTUNITY
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.pieces import EXITED
from hexside.systems.panzer_leader.rules.sight import HILLTOP, SLOPE
from hexside.systems.panzer_leader.schema.units import Army, build_armies

COLUMNS = 7
TARGET, BEHIND, BESIDE = "0404", "0403", "0304"
SPOTTER = "spotter-0"
QUICK_MARCH = "quick-march"
COMPANY = "co-1"  # the targets'. The firers are in none, so that no command radius binds them.


def lay_out(engagement: Engagement, units: Document) -> Layout:
    return replace(_attack(engagement, units), against=("attack", "anti-aircraft"))


def _attack(engagement: Engagement, units: Document) -> Layout:
    values, attack, firers = engagement.values, engagement.attack, named(engagement.firers)
    case = _case(
        engagement, build_armies(units, "units")[engagement.attacker], units["system"] == "panzerblitz"
    )
    if attack == "indirect" and units["system"] != "panzerblitz":
        lead_up = [f"plot {firers} at {TARGET}", "next turn", f"segment {engagement.attacker}"]
        adjust = _lose_observers if values["unobserved"] else None
        return Layout(case, TARGET, f"barrage {TARGET}", lead_up, adjust=adjust)
    aimed_at = [pick for pick in engagement.targets if pick.values.get("aimed_at", True)]
    if not aimed_at:
        raise BadInput("tick at least one unit as fired at")
    at_one = f"fire {firers} at {aimed_at[0].id}"
    if attack == "flak":
        lead_up = [f"segment {engagement.defender}", f"end {steps.FLIGHT}"]
        return Layout(case, TARGET, at_one, lead_up, steps.FLAK)
    if attack == "opportunity":
        # The player has judged that the mover was in sight for long enough, so here one hex must do.
        case |= {"rules": ["opportunity-fire"], "settings": {"opportunity-fire.share": 20}}
        pace = f" by {QUICK_MARCH}" if QUICK_MARCH in engagement.rules else ""
        return Layout(
            case, TARGET, at_one, [f"move {engagement.targets[0].id} to {TARGET}{pace}"], OPPORTUNITY
        )
    aim = named(aimed_at) if len(aimed_at) < len(engagement.targets) else TARGET
    if attack == "air":
        strafing = [pick.id for pick in engagement.firers if pick.values["weapon"] == GUNS]
        return Layout(case, TARGET, f"strike {firers} at {aim}", adjust=partial(_spend_loads, strafing))
    orders = {"assault": f"assault {firers} into {TARGET}", "overrun": f"overrun {firers} at {TARGET}"}
    return Layout(case, TARGET, orders.get(attack, f"fire {firers} at {aim}"))


def _case(engagement: Engagement, army: Army, blitz: bool) -> Document:
    values, attack = engagement.values, engagement.attack
    high = [pick for pick in engagement.firers if _is_high(pick, engagement)]
    rows = max(_range(pick) for pick in engagement.firers) + 5
    columns = max([COLUMNS, *(_range(pick) + 5 for pick in high)])
    stands = _stands(engagement, Grid(columns, rows))
    terrain, height = values.get("terrain", "clear"), values.get("height", "ground")
    levels: dict[int, list[str]] = {SLOPE: [], HILLTOP: [stands[pick.id] for pick in high]}
    if height != "ground":
        levels[SLOPE if height == "slope" else HILLTOP].append(TARGET)
    pieces = _targets(engagement) | {
        pick.id: {"side": engagement.attacker, "type": pick.type, "hex": stands[pick.id]} | _load(pick, army)
        for pick in engagement.firers
    }
    if attack in ("direct", "indirect", "opportunity", "air"):
        spotter = _spotter(army, blitz and attack == "indirect")
        pieces[SPOTTER] = {"side": engagement.attacker, "type": spotter, "hex": BEHIND}
    return {
        "map": {
            "columns": columns,
            "rows": rows,
            "terrain": {} if terrain == "clear" else {terrain: TARGET},
            "levels": {str(level): hexes for level, hexes in levels.items()},
        },
        "sides": {engagement.attacker: {"quality": values.get("own_quality", 4)}, engagement.defender: {}},
        "companies": {COMPANY: {"quality": values.get("quality", 4)}},
        "pieces": pieces,
    }


def _spotter(army: Army, post: bool) -> str:
    able = [kind.id for kind in army.types.values() if ("CP" in kind.flags if post else kind.infantry)]
    if not able:
        raise BadInput(
            f"the {army.nation.name} unit list has no {'command post' if post else 'infantry'} to spot"
        )
    return able[0]


def _load(pick: Pick, army: Army) -> Document:
    weapon = pick.values.get("weapon")
    if weapon is None:
        return {}
    if weapon not in army.aircraft[pick.type].loads:
        raise BadInput(f"the {army.aircraft[pick.type].name} carries no {weapon}")
    return {"aircraft": True} | ({} if weapon == GUNS else {"load": weapon})


def _spend_loads(planes: list[str], game: Game) -> None:
    """A plane attacks with the heaviest weapon that it has left."""
    assert isinstance(game, Battle)
    for id_ in planes:
        game.pieces[game.scenario.piece_index[id_]].load = ""


def _range(pick: Pick) -> int:
    return int(pick.values.get("range", 1))


def _is_high(pick: Pick, engagement: Engagement) -> bool:
    """PL 10.5: a firer's height counts only against a hilltop."""
    return bool(pick.values.get("hilltop")) and engagement.values["height"] == "hilltop"


def _stands(engagement: Engagement, grid: Grid) -> dict[str, str]:
    """A hex for each firer, at its range. Only those who assault are stacked on purpose."""
    target, placed = grid.by_name[TARGET], Counter[str]()
    parted = any(_is_high(pick, engagement) for pick in engagement.firers)
    taken = (BEHIND, BESIDE) if engagement.attack == "opportunity" else (BEHIND,)
    stands: dict[str, str] = {}
    for pick in engagement.firers:
        ring = [name for hex_, name in enumerate(grid.names) if grid.distance(hex_, target) == _range(pick)]
        ring = sorted((name for name in ring if name not in taken), key=lambda name: name[2:], reverse=True)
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
    if engagement.attack == "flak":
        return {
            p.id: {"side": side, "type": p.type, "hex": TARGET, "aircraft": True} for p in engagement.targets
        }
    mover = engagement.targets[0] if engagement.attack == "opportunity" else None
    pieces: Document = {"fort-1": {"side": side, "hex": TARGET, "defence": defence}} if defence else {}
    for pick in engagement.targets:
        place = (
            {"aboard": carrier_of(pick, engagement.targets)}
            if pick.values.get("aboard")
            else {"hex": BESIDE if pick is mover else TARGET, "inside": bool(defence)}
        )
        pieces[pick.id] = {
            "side": side,
            "type": pick.type,
            "company": COMPANY,
            "dispersed": pick.values.get("dispersed", False),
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
