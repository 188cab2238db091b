"""A few plain sentences on each turn."""

from collections import Counter
from dataclasses import dataclass

from hexside.engine.events import Event, counted, listed
from hexside.reports.after_action.chronicle import Chronicle, Turn
from hexside.reports.after_action.losses import Loss
from hexside.reports.after_action.places import bearing, chief_place, nearest_place

_MOST_NAMED = 5
_NUMBERS = """
    no one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen
""".split()  # noqa: SIM905
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_OFF_THE_RULES = ("resignation", "take-back", "umpire", "table", "resumed", "passed-over")


def spelt(count: int) -> str:
    tens, ones = divmod(count, 10)
    if tens < 2:
        return _NUMBERS[count]
    return str(count) if tens > 9 else _TENS[tens - 2] + f"-{_NUMBERS[ones]}" * bool(ones)


def number(count: int, noun: str) -> str:
    return f"{spelt(count)} {counted(count, noun).partition(' ')[2]}"


def sentence(words: str) -> str:
    return f"{words[:1].upper()}{words[1:]}."


def some(names: list[str]) -> str:
    if len(names) <= _MOST_NAMED:
        return listed(names)
    return listed([*names[: _MOST_NAMED - 1], number(len(names) - _MOST_NAMED + 1, "other")])


def asides(events: list[Event]) -> list[Event]:
    """What happened at the table and not by the rules."""
    return [event for event in events if event.kind in _OFF_THE_RULES]


@dataclass(frozen=True)
class Capture:
    """Objective hexes of one place that came into a side's hands. It is `whole` if he now has all of them."""

    side: str
    place: str
    hexes: list[str]
    whole: bool
    from_enemy: bool
    retaken: bool


def captures(chronicle: Chronicle, turn: Turn) -> list[Capture]:
    earlier = [each.view["control"] for each in chronicle.turns[: turn.turn]]
    control, places = turn.view["control"], dict[str, list[str]]()
    for hex_ in control if earlier else ():
        place = nearest_place(chronicle.game.scenario.map, hex_, 0)
        places.setdefault(place[0] if place else f"hex {hex_}", []).append(hex_)
    found = []
    for name, hexes in places.items():
        for side in chronicle.game.sides:
            if won := [hex_ for hex_ in hexes if control[hex_] == side != earlier[-1].get(hex_)]:
                whole = all(control[hex_] == side for hex_ in hexes)
                from_enemy = any(earlier[-1].get(hex_) for hex_ in won)
                retaken = all(any(held.get(hex_) == side for held in earlier) for hex_ in won)
                found.append(Capture(side, name, won, whole, from_enemy, retaken))
    return found


def tell_captures(chronicle: Chronicle, taken: list[Capture]) -> list[str]:
    told = []
    for side in chronicle.game.sides:
        deeds: dict[str, list[str]] = {}
        for each in (capture for capture in taken if capture.side == side):
            verb = "retook" if each.retaken else "took" if each.from_enemy else "occupied"
            what = each.place if each.whole else f"{number(len(each.hexes), 'hex')} of {each.place}"
            deeds.setdefault(verb, []).append(what)
        if deeds:
            done = ", and ".join(f"{verb} {some(places)}" for verb, places in deeds.items())
            told.append(f"{chronicle.side_name(side)} troops {done}.")
    return told


def tell_turn(chronicle: Chronicle, turn: Turn, losses: list[Loss]) -> list[str]:
    sides = chronicle.game.sides
    if not turn.turn:
        return [_deployment(chronicle, turn, side) for side in sides]
    suffered = [loss for loss in losses if loss.turn == turn.turn]
    told = [
        *(_movement(chronicle, turn, side) for side in sides),
        _fighting(chronicle, turn),
        *(tell_losses(chronicle, side, suffered) for side in sides),
        _shaken(chronicle, turn),
        *(event.text for event in turn.events if event.kind == "bridge"),
        *tell_captures(chronicle, captures(chronicle, turn)),
        *(_exits(chronicle, turn, side) for side in sides),
    ]
    over = turn.view["outcome"] or turn is not chronicle.turns[-1]
    return [line for line in told if line] or ["Nothing stirred." if over else "Nothing has happened yet."]


def _deployment(chronicle: Chronicle, turn: Turn, side: str) -> str:
    pieces = [piece for piece in turn.view["pieces"] if piece["side"] == side]
    hexes = [piece["hex"] for piece in pieces if piece["hex"]]
    coming = sum(piece["where"] in ("waiting", "undeployed") for piece in pieces)
    name, place = chronicle.side_name(side), chief_place(chronicle.game.scenario.map, hexes)
    if not hexes:
        return f"The {name} side had nothing on the map yet, and {number(coming, 'counter')} to come."
    where = f", most of them in and around {place}" if place and len(hexes) > 1 else ""
    later = f", with {spelt(coming)} more to come" if coming else ""
    return f"The {name} side set up {number(len(hexes), 'counter')}{where}{later}."


def _units(chronicle: Chronicle, event: Event) -> list[str]:
    """Those that it names, without leaders."""
    known = [id_ for id_ in event.data.get("pieces", ()) if id_ in chronicle.pieces]
    return [id_ for id_ in known if not chronicle.pieces[id_]["leader"]]


def _movement(chronicle: Chronicle, turn: Turn, side: str) -> str:
    map_, moves, entered = chronicle.game.scenario.map, dict[str, tuple[str, str]](), set[str]()
    for event in turn.events:
        start, end = event.data.get("from", ""), event.data.get("to", "")
        if event.kind == "step" and event.side == side and end in map_.grid.by_name:
            for id_ in _units(chronicle, event):
                if start not in map_.grid.by_name:
                    entered.add(id_)
                moves[id_] = (moves[id_][0] if id_ in moves else end if id_ in entered else start, end)
    if not moves:
        return ""
    way, place = bearing(map_, list(moves.values())), chief_place(map_, [end for _, end in moves.values()])
    stayed = place == chief_place(map_, [start for start, _ in moves.values()])
    where = f" {way}" * bool(way) + (f" {'near' if stayed else 'toward'} {place}" if place else "")
    units = number(len(moves), f"{chronicle.side_name(side)} unit")
    if len(entered) == len(moves):
        return sentence(f"{units} came on{f' and moved{where}' if where else ''}")
    fresh = f", {spelt(len(entered))} of them newly arrived" if entered else ""
    return sentence(f"{units} moved{where}{fresh}")


def _fighting(chronicle: Chronicle, turn: Turn) -> str:
    attacks = [event for event in turn.events if event.kind == "attack"]
    counts = Counter(event.side for event in attacks).most_common()
    if not counts:
        return ""
    told = f"The {chronicle.side_name(counts[0][0])} side made {number(counts[0][1], 'attack')}"
    if counts[1:] and counts[0][1] == counts[1][1]:
        told = f"Each side made {number(counts[0][1], 'attack')}"
    elif counts[1:]:
        told += f" and the {chronicle.side_name(counts[1][0])} {spelt(counts[1][1])}"
    place = chief_place(chronicle.game.scenario.map, [event.data.get("hex", "") for event in attacks])
    return f"{told}{'' if not place else f', mostly around {place}' if attacks[1:] else f', near {place}'}."


def tell_losses(chronicle: Chronicle, side: str, losses: list[Loss]) -> str:
    last = {loss.piece["id"]: loss for loss in losses if loss.piece["side"] == side}
    parts = []
    for final, fate in ((True, "lost"), (False, "reduced")):
        if names := [loss.piece["name"] for loss in last.values() if loss.final == final]:
            parts.append(f"{some(names)} {'were' if names[1:] else 'was'} {fate}")
    return f"{chronicle.side_name(side)} {', and '.join(parts)}." if parts else ""


def _shaken(chronicle: Chronicle, turn: Turn) -> str:
    """Units that came through the turn, but not unshaken."""
    alive = {
        p["id"]: p["side"] for p in turn.view["pieces"] if p["where"] != "eliminated" and not p["leader"]
    }
    states = {
        id_: word
        for event in turn.events
        if event.kind in ("morale", "loss")
        for id_, state in event.data.get("states", {}).items()
        if id_ in alive and (word := state.rpartition(" ")[2]) in ("disrupted", "demoralized", "dispersed")
    }
    if not states:
        return ""
    counts = Counter(alive[id_] for id_ in states)
    who = [number(counts[s], f"{chronicle.side_name(s)} unit") for s in chronicle.game.sides if counts[s]]
    how = " or ".join(sorted(set(states.values()), reverse=True))
    return sentence(f"{listed(who)} {'were' if len(states) > 1 else 'was'} {how}")


def _exits(chronicle: Chronicle, turn: Turn, side: str) -> str:
    left = [id_ for e in turn.events if e.kind == "exit" and e.side == side for id_ in _units(chronicle, e)]
    return sentence(f"{number(len(left), f'{chronicle.side_name(side)} unit')} left the map") if left else ""
