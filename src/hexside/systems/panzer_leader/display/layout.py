"""A draft of a side's set-up or landing plan. The last order for each piece counts."""

from collections.abc import Sequence

from hexside.board.grid import NO_HEX
from hexside.engine.decisions import NOBODY, Action
from hexside.engine.errors import IllegalAction
from hexside.systems.panzer_leader.orders.expansion import PLACINGS, placed_by
from hexside.systems.panzer_leader.orders.rehearsal import refuse
from hexside.systems.panzer_leader.rules import deployment, landing
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.pieces import Piece
from hexside.systems.panzer_leader.rules.units import FORT


class Layout:
    """`after` is the game as the draft would leave it, but for the piece `lifted` and those who are in it."""

    def __init__(self, game: Battle, draft: Sequence[str], lifted: str = "") -> None:
        assert game.pending is not None
        self.after = game.clone()
        self.sailing = game.pending.kind == "sail"
        self.pieces = self.after.each(game.pending.pieces)
        self.orders: dict[str, str] = {}
        verb = PLACINGS[game.pending.kind]
        given = placed_by(list(draft), verb)
        age = {text: number for number, text in enumerate(draft)}
        for text in draft:
            if not text.startswith(f"{verb} ") or text.split()[1] not in [p.id for p in self.pieces]:
                raise IllegalAction(
                    f"'{text[:80]}' names no piece that this side has to place now", "PL 21.0"
                )
        for piece in self.pieces:
            text = given.get(piece.id, "")
            host = text.rpartition(" ")[2]
            if not text or (lifted and lifted in (piece.id, host)):
                continue
            try:
                (self._sail if self.sailing else self._place)(piece, text)
                self.orders[piece.id] = text
            except IllegalAction:
                # One whose fortification has been moved out of its zone goes back to the tray.
                if age.get(given.get(host, ""), -1) < age[text]:
                    raise

    def _place(self, piece: Piece, text: str) -> None:
        game, last = self.after, text.split()[-1]
        hex_, host = game.grid.by_name.get(last, NO_HEX), game.scenario.piece_index.get(last, NOBODY)
        how = "at" if host == NOBODY else "in" if game.pieces[host].kind.sort == FORT else "aboard"
        if text != f"place {piece.id} {how} {last}":
            raise IllegalAction("write 'place PIECE at HEX', 'aboard CARRIER' or 'in FORTIFICATION'")
        exposed = deployment.Exposed(piece.side)
        if host != NOBODY:
            refuse(deployment.berth_refusal(game, piece, game.pieces[host], exposed), piece.name)
            hex_ = game.pieces[host].hex
        else:
            refuse(deployment.place_refusal(game, piece, hex_), piece.name)
            if exposed.at(game, hex_) and hex_ not in deployment.open_hexes(game, piece, exposed):
                refuse(deployment.IN_SIGHT, piece.name)
        deployment.place(game, piece, hex_, host)

    def _sail(self, piece: Piece, text: str) -> None:
        game, words = self.after, text.split()
        if len(words) != 6 or words[2::2] != ["to", "on"] or words[5] not in map(str, range(1000)):
            raise IllegalAction("write 'sail UNIT to HEX on TURN'")
        hex_, turn = game.grid.by_name.get(words[3], NO_HEX), int(words[5])
        refuse(landing.berth_refusal(game, piece, hex_, turn), piece.name)
        landing.book(game, piece, hex_, turn)

    def hex_of(self, piece: Piece) -> int:
        return piece.sea_hex if self.sailing else piece.hex

    def options(self, piece: Piece) -> list[Action]:
        """For a piece that has no place."""
        if self.sailing:
            return landing.berths(self.after, piece)
        return deployment.placements(self.after, piece, deployment.Exposed(piece.side))

    @property
    def unplaced(self) -> list[Piece]:
        return [piece for piece in self.pieces if piece.id not in self.orders]
