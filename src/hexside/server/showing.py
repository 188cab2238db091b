"""What a seat is shown, made only from what its side may know."""

from functools import lru_cache
from hashlib import blake2b

from hexside import api, drawing
from hexside.api import history
from hexside.board.map import Map
from hexside.catalog.provenance import provenance_of
from hexside.engine.errors import BadInput
from hexside.engine.events import Event
from hexside.engine.views import HexOffer, Marker, View
from hexside.server import real_dice
from hexside.server.match import Match
from hexside.server.messages import Briefing, DrawnOffers, MapSheet, Plan, Setting, Snapshot
from hexside.server.open_view import open_view
from hexside.server.seats import COMPUTERS, Seat
from hexside.server.submitting import last_mark, may_hand_over
from hexside.systems.showing import Routing
from hexside.systems.system import Display


@lru_cache(16)
def map_sheet(map_: Map) -> MapSheet:
    width, height = drawing.map_size(map_)
    centres = {name: map_.grid.centre(hex_) for name, hex_ in map_.grid.by_name.items()}
    return {
        "svg": drawing.map_svg(map_),
        "width": width,
        "height": height,
        "side": drawing.HEX,
        "counter": drawing.COUNTER,
        "centres": {name: (x * drawing.HEX, round(y * drawing.HEX, 2)) for name, (x, y) in centres.items()},
    }


def setting(match: Match, seat: Seat) -> Setting:
    scenario = match.game.scenario
    briefings = [Briefing(title="Situation", text=scenario.briefing)]
    briefings += [Briefing(title=side.name, text=side.briefing) for side in scenario.sides]
    for switch in match.game.core.rules.switches:
        numbers = [f"{p.summary}: {_in_words(switch.settings[p.name])}." for p in switch.parameters]
        briefings.append(Briefing(title=switch.title, text=" ".join([switch.summary, *numbers])))
    briefings.append(Briefing(title="Figures", text=provenance_of(match.game.box).text))
    return {
        "title": scenario.title,
        "system": scenario.system,
        "mode": match.mode,
        "side": seat.side,
        "spectator": seat.spectator,
        "guest": seat.guest or seat.spectator,
        "computers": {id_: shown.name for id_, shown in COMPUTERS.items() if not shown.practice},
        "briefings": [briefing for briefing in briefings if briefing["text"]],
        "sheet": map_sheet(scenario.map),
        "legend": drawing.legend_svg(scenario.map, (p["face"] for p in match.game.view(seat.side)["pieces"])),
        "flags": {"": drawing.flag_svg(None)} | {s.id: drawing.flag_svg(s.colour) for s in scenario.sides},
    }


def _in_words(value: object) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def _log(match: Match, seat: Seat, game: api.Game) -> list[Event]:
    sides = match.knows(seat)
    return [event for event in game.journal.events if not event.audience or event.audience in sides]


def stamp(match: Match, seat: Seat) -> str:
    affairs, pending = match.affairs, match.game.core.pending
    facts = (
        seat.submitted,
        len(_log(match, seat, match.game)),
        pending and pending.side,
        affairs.proposal and affairs.proposal.id,
        affairs.throwing is None,
    )
    return blake2b(repr(facts).encode(), digest_size=8).hexdigest()


def snapshot(match: Match, seat: Seat, since: int = 0, rewinds: int | None = None) -> Snapshot:
    """`since` counts the events that the page has, in a log that had been rewound `rewinds` times."""
    return _snapshot(match, seat, match.game, since if rewinds in (None, match.affairs.rewinds) else 0)


def last_seen(match: Match, seat: Seat) -> Snapshot | None:
    """The table as a friend left it, if anything has happened since."""
    if match.mode != "friend" or seat.seen in (None, match.game.journal.action_column.length):
        return None
    try:
        return _snapshot(match, seat, history.rewound(match.game, seat.seen or 0), 0)
    except BadInput:
        return None


def _snapshot(match: Match, seat: Seat, game: api.Game, since: int) -> Snapshot:
    sides, affairs = match.knows(seat), match.affairs
    if len(sides) > 1:
        view = open_view({side: game.view(side) for side in game.sides}, str(seat.side))
    else:
        view = game.view(seat.side)
    asked, throwing = None if seat.spectator else affairs.proposal, not seat.spectator and affairs.throwing
    return {
        "number": seat.submitted + 1,
        "stamp": stamp(match, seat),
        "rewinds": affairs.rewinds,
        "mode": match.mode,
        "players": {other.side: other.computer for other in match.seats if other.side},
        "may_hand_over": may_hand_over(match, seat),
        "may_undo": seat.is_person and last_mark(match, seat.side) is not None,
        "proposal": {"id": asked.id, "side": asked.side, "words": asked.words} if asked else None,
        "branches": seat.branches,
        "dice": real_dice.wanted(match.game, throwing, sides) if throwing else None,
        "view": view,
        "counters": {piece["id"]: drawing.counter_svg(piece["face"]) for piece in view["pieces"]},
        "markers": marker_art(view),
        "events": [event.view() for event in _log(match, seat, game)[since:]],
        "standing": seat.standing.model_dump(),
        "notice": match.notice,
        "thinking": match.thinking,
    }


def _beyond_waypoints(display: Display, plan: Plan) -> set[str]:
    """Where the selection can end a move by way of them: each piece is taken to the last, and asked there."""
    if isinstance(display, Routing):
        return set(display.beyond(plan.selection, plan.via, plan.manner))
    last, reaches = plan.via[-1], []
    for piece in plan.selection:
        moves = display.aim(plan.draft, [piece], last, plan.via, plan.manner)
        for move in [move for move in moves if move["paths"] and not move["refusal"]][-1:]:
            hexes = display.offers([*plan.draft, move["order"]], [piece], plan.manner)["hexes"]
            reaches.append({last, *(offer["hex"] for offer in hexes if offer["kind"] == "move")})
    places = {piece["id"]: piece["hex"] for piece in display.view()["pieces"]}
    places |= display.preview(plan.draft, "")["places"] if plan.draft else {}
    starts = {places.get(piece) for piece in plan.selection}
    shared = set.intersection(*reaches) - starts if reaches else set()

    def fits(hex_: str) -> bool:
        """Pieces that each fit into a hex may not fit together."""
        moves = display.aim(plan.draft, plan.selection, hex_, plan.via, plan.manner)
        return any(move["paths"] and not move["refusal"] for move in moves)

    return {hex_ for hex_ in shared if hex_ not in places.values() or fits(hex_)}


def drawn_offers(display: Display, plan: Plan) -> DrawnOffers:
    offers = display.offers(plan.draft, plan.selection, plan.manner)
    if plan.via:
        others = [offer for offer in offers["hexes"] if offer["kind"] != "move"]
        onward = _beyond_waypoints(display, plan) - {offer["hex"] for offer in others}
        offers["hexes"] = others + [HexOffer(hex=hex_, kind="move") for hex_ in sorted(onward)]
    drafted = offers["draft"]["markers"] if offers["draft"] else []
    art = marker_art({**display.view(), "markers": drafted}) if drafted else {}
    return {**offers, "markers": art}


def marker_art(view: View) -> dict[str, str]:
    occupied = {piece["hex"] for piece in view["pieces"] if piece["where"] != "marker"}
    by_hex: dict[str, list[Marker]] = {}
    for marker in view["markers"]:
        by_hex.setdefault(marker["hex"], []).append(marker)
    return {hex_: drawing.markers_svg(here, occupied=hex_ in occupied) for hex_, here in by_hex.items()}
