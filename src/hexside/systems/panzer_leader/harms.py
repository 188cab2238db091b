"""What a house rule without code does to a unit. A check and a step loss are our own readings."""

from hexside.engine.dice import Throw
from hexside.engine.events import Modifier, net
from hexside.systems.clauses import CHECK, DISPERSAL, STEP_LOSS, Clause
from hexside.systems.panzer_leader.options.companies import roster
from hexside.systems.panzer_leader.rules import losses
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.mishaps import Mishap, bound_to
from hexside.systems.panzer_leader.rules.pieces import ON_MAP, Piece


def harm(piece: int, rule: str, clause: Clause) -> Mishap:
    if clause.then == CHECK:
        return _Check(piece, rule, clause.amount)
    return {DISPERSAL: _Dispersal, STEP_LOSS: _StepLoss}.get(clause.then, _Elimination)(piece, rule)


def _company(game: Battle, piece: Piece) -> roster.Team | None:
    team = roster.team_of(game, piece) if roster.ID in game.hooks.by_id else None
    return team if team is not None and team.company is not None else None


class _Harm(Mishap):
    def perform(self, game: Battle) -> None:
        piece = game.pieces[self.piece]
        if piece.status == ON_MAP:
            self.befall(game, piece, game.hooks.by_id[self.rule].title)

    def befall(self, game: Battle, piece: Piece, title: str) -> None:
        raise NotImplementedError

    def touches(self, game: Battle) -> list[Piece]:
        piece = game.pieces[self.piece]
        team = _company(game, piece)
        return [
            bound for unit in [piece, *(team.members() if team else [])] for bound in bound_to(game, unit)
        ]

    def disperse(self, game: Battle, piece: Piece, title: str) -> None:
        """In its own segment it would recover at once (PL 12.6), so it then stays so through its next."""
        steady = [unit for unit in bound_to(game, piece) if not unit.dispersed]
        losses.disperse(game, piece, f"is dispersed by “{title}”", self.rule)
        for unit in steady:
            if unit.dispersed and game.band.has(unit.carrier if unit.aboard else unit.index):
                game.slot(self.rule)[unit.id] = True


class _Dispersal(_Harm):
    def befall(self, game: Battle, piece: Piece, title: str) -> None:
        self.disperse(game, piece, title)


class _Elimination(_Harm):
    def befall(self, game: Battle, piece: Piece, title: str) -> None:
        losses.destroy(game, piece, f"is destroyed by “{title}”", self.rule, True)


class _StepLoss(_Elimination):
    """A company's die falls once a turn at most. Any other unit has but one step."""

    def befall(self, game: Battle, piece: Piece, title: str) -> None:
        team = _company(game, piece)
        if team is None:
            super().befall(game, piece, title)
        elif not team.fact(roster.WORN):
            roster.lose_step(team, self.rule)


class _Check(_Harm):
    """One die against the number that its quality needs in a rout check. To fail is to be dispersed."""

    def __init__(self, piece: int, rule: str, penalty: int) -> None:
        super().__init__(piece, rule)
        self.penalty = penalty

    def key(self) -> object:
        return (super().key(), self.penalty)

    def befall(self, game: Battle, piece: Piece, title: str) -> None:
        team = _company(game, piece)
        nerve = team.nerve if team else roster.NERVE[game.force(piece.side).quality - 1]
        modifiers = [Modifier(title, self.penalty, self.rule)] if self.penalty else []
        modifiers += game.hooks.before_check(game, [piece])
        checks = f"{title}: {game.named(piece)} checks its morale"
        roll = game.roll(Throw("morale", 1), piece.id, f"{checks} against {nerve}")
        total = roll.total + net(modifiers)
        passed = total <= nerve
        game.hooks.after_check(game, [piece], roll.total, passed)
        text = f"{checks}, {total} against {nerve}, and {'passes' if passed else 'fails'}."
        data = {"pieces": [piece.id], "needed": nerve, "passed": passed}
        game.tell("morale", piece.side, text, self.rule, data, [roll], modifiers)
        if not passed:
            self.disperse(game, piece, title)


class Chance(_Harm):
    """The rule's own die, and the clauses that it may bring on."""

    def __init__(self, piece: int, rule: str, clauses: tuple[Clause, ...]) -> None:
        super().__init__(piece, rule)
        self.clauses = clauses

    def key(self) -> object:
        return (super().key(), self.clauses)

    def befall(self, game: Battle, piece: Piece, title: str) -> None:
        rolls = f"{title}: {game.named(piece)} rolls"
        roll = game.roll(Throw(self.rule, 1), piece.id, rolls)
        due = [clause for clause in self.clauses if roll.total in clause.roll]
        text = f"{rolls} {roll.total}{'' if due else ', to no effect'}."
        data = {"pieces": [piece.id], "changed": False}  # what follows has its own event
        detail = [game.hooks.by_id[self.rule].summary]
        game.tell("house-rule", piece.side, text, self.rule, data, [roll], detail=detail)
        game.run([harm(self.piece, self.rule, clause) for clause in due])
