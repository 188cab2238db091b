"""The chat, the players' names, and the news that an open page is sent."""

from hexside.engine.errors import BadInput
from hexside.server.match import Match
from hexside.server.messages import News, Remark
from hexside.server.seats import COMPUTERS, Seat
from hexside.server.showing import stamp

MOST_LINES = 10_000


def _side(seat: Seat) -> str:
    if seat.side is None:
        raise BadInput("this seat only watches")
    return seat.side


def say(match: Match, seat: Seat, remark: Remark) -> None:
    side = _side(seat)
    if any((line.side, line.id) == (side, remark.id) for line in match.talk):
        return
    if len(match.talk) >= MOST_LINES:
        raise BadInput(f"this game's chat is full, at {MOST_LINES:,} lines")
    match.remark(side, remark.text, remark.id)
    match.save()


def rename(match: Match, seat: Seat, name: str) -> None:
    _side(seat)
    seat.name = name
    match.save()


def news(match: Match, seat: Seat, heard: int) -> News:
    """`heard` is how many lines of the chat the page has. The players' chat is not for spectators."""
    lines = match.talk[heard:] if seat.side else []
    return {
        "stamp": stamp(match, seat),
        "talk": [{"side": x.side, "text": x.text, "time": x.time, "spoken": bool(x.id)} for x in lines],
        "players": [
            {
                "side": other.side,
                "name": f"Computer ({COMPUTERS[other.computer].name})" if other.computer else other.name,
                "present": bool(other.computer) or match.attendance.is_present(other.token),
                "joined": other.seen is not None,
            }
            for other in match.seats
            if other.side
        ],
    }
