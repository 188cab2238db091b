"""Who was lost, when and to what."""

from collections import Counter
from dataclasses import dataclass

from hexside.engine.events import Event
from hexside.engine.views import PieceView
from hexside.reports.after_action.chronicle import Chronicle

ELIMINATED, REDUCED, DESERTED = "eliminated", "reduced", "deserted"
_FATES = {"eliminated": ELIMINATED, "reduced": REDUCED, "deserts": DESERTED}
_MANNERS = {
    "direct": "direct fire",
    "direct-fire": "direct fire",
    "indirect": "indirect fire",
    "opportunity": "opportunity fire",
    "anti-tank": "anti-tank fire",
    "anti-aircraft": "anti-aircraft fire",
    "air": "air attack",
}
_OTHER = "other causes"
# What a loss is put down to, by the kind of the last such event before it.
_CAUSES = {
    "isolation": "isolation",
    "recovery": "broken morale",
    "survival": "the sea",
    "bridge": "a fallen bridge",
    "umpire": "the umpire",
    **dict.fromkeys(("step", "activation", "segment", "turn"), _OTHER),
}


@dataclass(frozen=True)
class Loss:
    """`attack` is the event of the attack that did it, if one did."""

    piece: PieceView
    turn: int
    fate: str
    cause: str
    hex: str
    attack: Event | None

    @property
    def final(self) -> bool:
        return self.fate != REDUCED


def manner_of(attack: Event) -> str:
    data = attack.data
    manner = str("opportunity" if data.get("opportunity") else data.get("type") or data.get("attack"))
    return _MANNERS.get(manner, manner)


def losses_of(chronicle: Chronicle) -> list[Loss]:
    """In their order."""
    switches = {switch.id: switch.title.lower() for switch in chronicle.game.core.rules.switches}
    losses: list[Loss] = []
    attack, cause = None, _OTHER
    for event in chronicle.events:
        if event.kind == "attack":
            attack, cause = event, manner_of(event)
        elif event.kind in _CAUSES:
            attack, cause = None, _CAUSES[event.kind]
        for id_, state in event.data.get("states", {}).items():
            fate = _FATES.get(state.partition(" ")[0])
            if fate is None or id_ not in chronicle.pieces:
                continue
            own = switches.get(event.rule) if event.kind == "loss" else None
            if event.rule == "5.3" or (event.kind == "leader" and event.rule == "6.71"):
                own = "capture"
            by = None if own else attack
            piece, hex_ = chronicle.pieces[id_], event.data.get("hex", "")
            friendly = by is not None and by.side == piece["side"]
            losses.append(
                Loss(piece, event.turn, fate, "friendly fire" if friendly else own or cause, hex_, by)
            )
    return _as_it_stands(chronicle, losses)


def _as_it_stands(chronicle: Chronicle, losses: list[Loss]) -> list[Loss]:
    """An umpire or a resumed game may have brought a piece back, or taken one away without a word."""
    gone = [piece["id"] for piece in chronicle.view["pieces"] if piece["where"] == ELIMINATED]
    ends = {loss.piece["id"]: loss for loss in losses if loss.final and loss.piece["id"] in gone}
    kept = [loss for loss in losses if not loss.final or ends.get(loss.piece["id"]) is loss]
    for turn in chronicle.turns:
        cause = _CAUSES["umpire"] if any(event.kind == "umpire" for event in turn.events) else _OTHER
        for piece in turn.view["pieces"]:
            if piece["where"] == ELIMINATED and piece["id"] in gone and piece["id"] not in ends:
                ends[piece["id"]] = Loss(
                    chronicle.pieces[piece["id"]], turn.turn, ELIMINATED, cause, "", None
                )
                kept.append(ends[piece["id"]])
    return sorted(kept, key=lambda loss: loss.turn)


@dataclass(frozen=True)
class Roster:
    """A side's losses. `tally` is what the victory conditions count."""

    losses: list[Loss]
    counters: int
    tally: int

    @property
    def by_piece(self) -> list[list[Loss]]:
        """Those that are gone come first."""
        pieces: dict[str, list[Loss]] = {}
        for loss in self.losses:
            its = pieces.setdefault(loss.piece["id"], [])
            if its and loss.attack is not None and its[-1].attack is loss.attack:
                its.pop()  # one attack took both steps
            its.append(loss)
        return sorted(pieces.values(), key=lambda its: (not its[-1].final, its[-1].turn))

    @property
    def gone(self) -> int:
        return sum(loss.final for loss in self.losses)

    @property
    def causes(self) -> list[tuple[str, int]]:
        return Counter(loss.cause for loss in self.losses).most_common()


def rosters_of(chronicle: Chronicle, losses: list[Loss]) -> dict[str, Roster]:
    return {
        side: Roster(
            [loss for loss in losses if loss.piece["side"] == side],
            sum(piece["side"] == side for piece in chronicle.pieces.values()),
            chronicle.game.core.steps_lost(index),
        )
        for index, side in enumerate(chronicle.game.sides)
    }
