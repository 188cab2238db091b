"""What the player must not miss: the mines in his way, what he gives up, and surprises."""

from itertools import takewhile

from hexside.engine.events import listed
from hexside.systems.panzer_grenadier.rules import mines
from hexside.systems.panzer_grenadier.rules.activation import Segment
from hexside.systems.panzer_grenadier.rules.battle import ACTED, PASSED, UNKNOWN, Battle
from hexside.systems.panzer_grenadier.rules.pieces import Piece

_OWN_DEEDS = ("activation", "step", "attack")


def of_mines(game: Battle, unit: Piece) -> str:
    """The unit has just entered a hex with a minefield marker."""
    strength, where = game.minefields[unit.hex], game.place_name(unit.hex)
    if strength == UNKNOWN:
        return f"Enters the minefield in {where}. Unless it is a dummy, a unit stops there and is attacked."
    if not strength:
        return f"Enters your own dummy minefield in {where}, which shows it up and removes it."
    dice = max(0, mines.dice_against(unit, strength))
    faces = "no die" if dice == 0 else "1 die" if dice == 1 else f"{dice} dice"
    whose = "an ENG" if unit.kind.engineer else "a unit"
    return f"Enters the minefield of strength {strength} in {where}: {whose} stops there and faces {faces}."


def of_cover(before: Battle, after: Battle) -> list[str]:
    pairs = zip(before.pieces, after.pieces, strict=True)
    shown = [now.name for was, now in pairs if was.hidden and not now.hidden]
    return [f"Gives away {listed(shown)}, hidden until now."] if shown else []


def pass_is_final(game: Battle, side: int) -> bool:
    """Whether a side that passed would get no further segment, even if the enemy went on acting."""
    trial = game.clone()
    trial.segments += [(side, PASSED), (1 - side, ACTED)]
    following = trial.rules.order.next_segment(trial)
    return not (isinstance(following, Segment) and following.side == side)


def of_surprise(game: Battle, side: int) -> str:
    """What the side has come upon since it last moved or fired, going by the picture's events."""
    own = game.scenario.side_ids[side]
    since = takewhile(lambda e: e.side != own or e.kind not in _OWN_DEEDS, reversed(game.events))
    lines: list[str] = []
    appeared: dict[str, list[str]] = {}
    for event in list(since)[::-1]:
        if event.kind == "mines" and event.data["strength"]:
            lines.append(event.text)
        elif event.kind == "appear" and event.side != own:
            pieces = game.each([game.scenario.piece_index[id_] for id_ in event.data["pieces"]])
            appeared.setdefault(event.data["hex"], []).extend(piece.name for piece in pieces)
    lines += [f"The enemy was hidden in {hex_}: {listed(names)}." for hex_, names in appeared.items()]
    return f"{' '.join(lines)} The rest of your orders are dropped; give new ones." if lines else ""
