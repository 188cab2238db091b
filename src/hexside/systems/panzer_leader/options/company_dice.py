"""Company Dice: each company's quality decides its rout, accuracy, opportunity and command radius."""

from hexside.engine.decisions import NOBODY, Refusal
from hexside.engine.errors import unknown
from hexside.engine.events import net
from hexside.engine.procedures import Procedure
from hexside.engine.switches import Parameter, Proposal, Slot
from hexside.engine.views import View
from hexside.systems.panzer_leader.options.advice import cohesion
from hexside.systems.panzer_leader.options.articles import CompanyRule
from hexside.systems.panzer_leader.options.companies import rout, showing
from hexside.systems.panzer_leader.options.companies.regrouping import KEEP, Regrouping
from hexside.systems.panzer_leader.options.companies.roster import (
    FLEEING,
    HITS,
    ID,
    ROUTED,
    STALLED,
    TRIED,
    WORN,
    Team,
    fact,
    forget,
    lose_step,
    note,
    routed,
    team_id,
    team_of,
    teams_of,
)
from hexside.systems.panzer_leader.options.companies.snap_fire import SnapFire
from hexside.systems.panzer_leader.rules import losses, movement
from hexside.systems.panzer_leader.rules.attacks import (
    ANTI_AIRCRAFT,
    MINES,
    Attack,
    Factor,
    Rating,
    SecondChance,
)
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.charts import DISPERSED, DOUBLY_DISPERSED
from hexside.systems.panzer_leader.rules.march import March
from hexside.systems.panzer_leader.rules.pieces import ON_MAP, WAITING, Piece
from hexside.systems.panzer_leader.rules.steps import OTHERS, VEHICLES
from hexside.systems.panzer_leader.rules.strength import defenders
from hexside.systems.panzer_leader.rules.units import UNIT

NATURAL = 6


class CompanyDice(CompanyRule):
    id = ID
    title = "Company dice"
    summary = (
        "Platoons form companies, each with a die for its quality. That decides rout, accuracy, opportunity "
        "fire and command radius, and falls as the company is hit."
    )
    parameters = (
        Parameter("hits", "The D results in a turn that cost a step; a DD always does", 2, least=1, most=9),
        Parameter("becomes", "What an accurate 6 counts as", 1, least=1, most=5),
    )
    orders = {"assign": ("assign UNIT to COMPANY|none", ())}  # noqa: RUF012

    def set_up(self, game: Battle) -> list[Procedure[Battle]]:
        first = game.situation.sets_up_first
        units = [
            piece for piece in game.pieces if piece.kind.sort == UNIT and piece.status in (WAITING, ON_MAP)
        ]
        return [Regrouping(side, [p.index for p in units if p.side == side]) for side in (first, 1 - first)]

    def turn_ended(self, game: Battle) -> list[Procedure[Battle]]:
        forget(game, HITS, WORN, TRIED)
        return []

    # Movement.

    def step_started(self, game: Battle) -> list[Procedure[Battle]]:
        if game.step not in (VEHICLES, OTHERS):
            return []
        flights: list[Procedure[Battle]] = [
            rout.Flight(p.index)
            for p in game.actors()
            if movement.step_of(p) == game.step and routed(game, p)
        ]
        if game.step == OTHERS:
            return flights
        for index in game.band.members:
            note(game, game.pieces[index].id, FLEEING, False)
        return [rout.RollCall(), *flights]

    def segment_ended(self, game: Battle) -> None:
        forget(game, STALLED)

    def bars_move(self, game: Battle, piece: Piece) -> Refusal | None:
        if fact(game, team_id(game, piece), STALLED):
            return Refusal("cannot move: its company is beyond its radius, and has failed its check", ID)
        return None

    def bars_load(self, game: Battle, passenger: Piece) -> Refusal | None:
        if fact(game, team_id(game, passenger), STALLED):
            return Refusal("cannot load a unit whose company has failed its radius check", ID)
        return None

    def entered(self, game: Battle, march: March) -> list[Procedure[Battle]]:
        piece = game.pieces[march.piece]
        if routed(game, piece) and not march.arriving:
            note(game, piece.id, FLEEING, True)
        return SnapFire().reaction(game)

    # Attacks.

    def bars_attack(self, game: Battle, piece: Piece) -> Refusal | None:
        return Refusal("is routed, and makes no attack", ID) if routed(game, piece) else None

    def weakness(self, game: Battle, attack: Attack, piece: Piece) -> Factor | None:
        return Factor("moving while routed", 1, ID) if fact(game, piece.id, FLEEING) else None

    def _tested(self, game: Battle, rating: Rating) -> list[Team]:
        """The teams that a natural 6 would make check. One that is routed has nothing more to lose."""
        if rating.attack.kind in (MINES, ANTI_AIRCRAFT):
            return []
        hit = [piece for target in defenders(game, rating.attack) for piece in losses.with_load(game, target)]
        return [
            team for team in teams_of(game, [p for p in hit if p.kind.sort == UNIT]) if not team.fact(ROUTED)
        ]

    def rolled(self, game: Battle, rating: Rating, die: int) -> None:
        for team in self._tested(game, rating) if die == NATURAL else []:
            rout.check(team, f"A natural 6 against {game.place_name(rating.attack.hex)}: ")

    def second_chance(self, game: Battle, rating: Rating, die: int) -> SecondChance | None:
        attack = rating.attack
        if die != NATURAL or attack.kind in (MINES, ANTI_AIRCRAFT):
            return None
        teams: dict[str, Team] = {}
        brought: dict[str, int] = {}
        for gun in attack.guns:
            if gun.piece == NOBODY:
                team = Team(
                    game, gun.rule, f"The {gun.name}", attack.side, game.force(attack.side).quality, None
                )
            else:
                team = team_of(game, game.pieces[gun.piece])
            teams[team.id], brought[team.id] = team, brought.get(team.id, 0) + gun.attack
        team = max(teams.values(), key=lambda team: (brought[team.id], -team.quality))
        return SecondChance("accuracy", team.id, team.title, team.quality, self.number("becomes"), ID)

    def aftermath(self, game: Battle, rating: Rating, hit: list[Piece], result: str) -> None:
        if result not in (DISPERSED, DOUBLY_DISPERSED):
            return
        for team in teams_of(game, [piece for piece in hit if piece.kind.sort == UNIT]):
            if team.company is not None and not team.fact(WORN) and team.members():
                team.note(HITS, team.fact(HITS) + 1)
                if result == DOUBLY_DISPERSED or team.fact(HITS) >= self.number("hits"):
                    lose_step(team)

    def prospects(self, game: Battle, rating: Rating) -> list[str]:
        lines = [
            f"On a natural 6, {team.title} routs on more than {team.nerve - net(team.rout_modifiers())}."
            for team in self._tested(game, rating)
        ]
        chance = self.second_chance(game, rating, NATURAL)
        if chance is not None:
            lines.append(f"A 6 counts as a {chance.becomes} if {chance.name} rolls {chance.needed} or less.")
        return lines

    # For the table, rules cases and computer players.

    def label(self, game: Battle, order: str) -> str:
        words = order.split()
        if words[0] != "assign":
            return "Keep these companies" if order == KEEP.text else ""
        names = {company.id: company.name for company in game.situation.companies}
        return f"To {names[words[-1]]}" if words[-1] in names else "Out of its company"

    def proposals(self, game: Battle, side: int) -> list[Proposal]:
        actions = game.pending.actions if game.pending and game.pending.kind == "regroup" else []
        return [
            Proposal(a.text, self.label(game, a.text), "", [a.piece], 0.0) for a in actions if a is not KEEP
        ]

    def mark(self, game: Battle, view: View) -> None:
        showing.mark(game, view)

    def foresee(self, before: Battle, after: Battle, side: int) -> list[str]:
        moved = [now for was, now in zip(before.pieces, after.pieces, strict=True) if now.hex != was.hex]
        teams = teams_of(after, [piece for piece in moved if piece.side == side and piece.status == ON_MAP])
        return [
            f"{team.company.name} would be spread over {team.spread()} hexes; its radius is {team.quality}."
            for team in teams
            if team.company is not None and team.spread() > team.quality
        ]

    def advice(self, game: Battle, piece: int, hexes: list[int]) -> dict[int, float]:
        return cohesion.straying(game, game.pieces[piece], hexes)

    def misnoted(self, game: Battle, slot: Slot) -> str:
        companies = [company.id for company in game.situation.companies]
        known = [f"{id_} {name}" for id_ in companies for name in (ROUTED, HITS, WORN)]
        known += [f"{id_} {name}" for id_ in game.scenario.piece_ids for name in (ROUTED, TRIED, FLEEING)]
        for key, value in slot.items():
            if key not in known:
                return unknown("note", key, known)
            if isinstance(value, str):
                return f"'{key}' is true, false or a number"
        return ""
