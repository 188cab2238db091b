"""Company Dice: colours are drawn from a bag, and each has a segment of its own."""

from dataclasses import dataclass

from hexside.engine.decisions import Refusal
from hexside.engine.dice import Throw
from hexside.engine.events import listed
from hexside.engine.procedures import Deed, Procedure, TurnOrder
from hexside.engine.views import Chit, View
from hexside.systems.panzer_leader.options.articles import CompanyRule
from hexside.systems.panzer_leader.options.companies.roster import company_of
from hexside.systems.panzer_leader.rules import movement
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.pieces import ON_MAP, Piece
from hexside.systems.panzer_leader.rules.sequence import Segment
from hexside.systems.panzer_leader.rules.situation import COLOURS

ID = "chit-pull"
HAS_ACTED = Refusal("has acted under another chit in this turn", ID)


@dataclass(frozen=True)
class Token:
    """A colour or, without one, the side's own chit."""

    side: int
    colour: str

    def key(self, game: Battle) -> str:
        return f"chit {self.colour}" if self.colour else f"side {game.scenario.side_ids[self.side]}"

    def name(self, game: Battle) -> str:
        return f"{game.side_name(self.side)} {self.colour or 'side chit'}"


def colour_of(game: Battle, piece: Piece) -> str:
    company = company_of(game, piece)
    return "" if company is None else company.colour


def every_token(game: Battle) -> list[Token]:
    colours = [Token(company.side, company.colour) for company in game.situation.companies]
    return [
        token for side in (0, 1) for token in dict.fromkeys([*colours, Token(side, "")]) if token.side == side
    ]


def in_bag(game: Battle) -> list[Token]:
    """A colour with nobody on the map, or due to enter it, stays out."""
    due = [piece for piece in game.pieces if piece.status == ON_MAP or movement.arriving(game, piece)]
    present = {(piece.counter.side, colour_of(game, piece)) for piece in due}
    slot = game.slot(ID)
    return [
        t
        for t in every_token(game)
        if ((t.side, t.colour) in present or not t.colour) and t.key(game) not in slot
    ]


class Bag(TurnOrder[Battle]):
    def next_segment(self, game: Battle) -> Procedure[Battle] | None:
        return Draw() if in_bag(game) else None


class Draw(Deed[Battle]):
    def perform(self, game: Battle) -> None:
        tokens = in_bag(game)
        drawn = game.roll(Throw("chit", 1, len(tokens)), "").total if len(tokens) > 1 else 1
        token = tokens[drawn - 1]
        game.slot(ID)[token.key(game)] = game.segments + 1
        band = [
            p for p in game.each(game.situation.of_side[token.side]) if colour_of(game, p) == token.colour
        ]
        teams = [company_of(game, p) for p in band if p.status == ON_MAP or movement.arriving(game, p)]
        who = listed(list(dict.fromkeys(company.name for company in teams if company)))
        title = f"Drawn from the bag: {token.name(game)}{f', for {who}' if who else ''}."
        game.run([Segment(token.side, [piece.index for piece in band], not token.colour, title, ID)])


class ChitPull(CompanyRule):
    id = ID
    title = "Chit pull"
    summary = "The companies' colours are drawn from a bag, and each acts by itself until the bag is empty."
    needs = ("company-dice",)

    def turn_order(self) -> TurnOrder[Battle]:
        return Bag()

    def turn_ended(self, game: Battle) -> list[Procedure[Battle]]:
        game.slot(ID).clear()
        return []

    def segment_ended(self, game: Battle) -> None:
        """A unit that has landed, or could be loaded, under another chit does not act twice."""
        for piece in game.actors():
            if piece.moved or piece.fired:
                game.slot(ID)[piece.id] = True

    def _spent(self, game: Battle, piece: Piece) -> Refusal | None:
        return HAS_ACTED if piece.side == game.acting and piece.id in game.slot(ID) else None

    def bars_move(self, game: Battle, piece: Piece) -> Refusal | None:
        return self._spent(game, piece)

    def bars_attack(self, game: Battle, piece: Piece) -> Refusal | None:
        return self._spent(game, piece)

    def bars_load(self, game: Battle, passenger: Piece) -> Refusal | None:
        return (
            Refusal("cannot load a unit that has acted in this turn", ID)
            if self._spent(game, passenger)
            else None
        )

    def mark(self, game: Battle, view: View) -> None:
        def chit(token: Token) -> Chit:
            colour = COLOURS.get(token.colour, game.scenario.sides[token.side].colour)
            return {"name": token.name(game), "side": game.scenario.side_ids[token.side], "colour": colour}

        slot = game.slot(ID)
        drawn = sorted([t for t in every_token(game) if t.key(game) in slot], key=lambda t: slot[t.key(game)])
        if game.turn and game.outcome is None:
            view["bag"] = {
                "drawn": [chit(t) for t in drawn],
                "left": [chit(t) for t in in_bag(game)],
                "rule": ID,
            }
