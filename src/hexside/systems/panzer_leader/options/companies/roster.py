"""Who is in which company, and what each company's die shows."""

from hexside.engine.decisions import NOBODY
from hexside.engine.dice import Roll, Throw
from hexside.engine.events import Modifier
from hexside.systems.panzer_leader.rules import losses
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.pieces import AT_SEA, ON_MAP, WAITING, Piece
from hexside.systems.panzer_leader.rules.situation import Company

ID = "company-dice"
GRADES = ("Conscript", "Raw", "Green", "Regular", "Veteran", "Elite")
NERVE = (3, 3, 4, 4, 5, 5)  # for rout and for opportunity

# What the slot keeps of a team, each under "TEAM FACT".
DIE, ROUTED, HITS, WORN, STALLED = "die", "routed", "hits", "worn", "stalled"
# And of a piece.
COMPANY, TRIED, FLEEING = "company", "tried", "fleeing"
NO_COMPANY = "none"


class Team:
    """A company, or a unit without a die, which checks as a company of one."""

    def __init__(
        self, game: Battle, id_: str, name: str, side: int, quality: int, company: Company | None
    ) -> None:
        self.game = game
        self.id = id_
        self.name = name
        self.side = side
        self.company = company
        self.quality = self.fact(DIE) or quality

    def fact(self, name: str) -> int:
        return fact(self.game, self.id, name)

    def note(self, name: str, value: int) -> None:
        note(self.game, self.id, name, value)

    @property
    def nerve(self) -> int:
        return NERVE[self.quality - 1]

    @property
    def title(self) -> str:
        return f"{self.name} ({GRADES[self.quality - 1]})"

    def members(self) -> list[Piece]:
        """Those that are still in play, or yet to come."""
        game = self.game
        own = game.each(game.situation.of_side[self.side])
        return [p for p in own if p.status in (WAITING, ON_MAP, AT_SEA) and team_id(game, p) == self.id]

    def on_map(self) -> list[Piece]:
        return [piece for piece in self.members() if piece.status == ON_MAP]

    def spread(self) -> int:
        """How far apart its two farthest counters are."""
        hexes = {piece.hex for piece in self.on_map()}
        return max([self.game.grid.distance(a, b) for a in hexes for b in hexes], default=0)

    def rout_modifiers(self) -> list[Modifier]:
        nation = self.members()[0].counter.nation
        own = [Modifier(nation.name, nation.rout_modifier, ID)] if nation.rout_modifier else []
        return own + self.game.hooks.before_check(self.game, self.on_map())

    def roll(self, purpose: str, doing: str) -> Roll:
        return self.game.roll(Throw(purpose, 1), self.id, f"{self.title} {doing}")


def fact(game: Battle, subject: str, name: str) -> int:
    return int(game.slot(ID).get(f"{subject} {name}", 0))


def note(game: Battle, subject: str, name: str, value: int) -> None:
    if value:
        game.slot(ID)[f"{subject} {name}"] = value
    else:
        game.slot(ID).pop(f"{subject} {name}", None)


def forget(game: Battle, *names: str) -> None:
    game.slots[ID] = {
        key: value for key, value in game.slot(ID).items() if key.partition(" ")[2] not in names
    }


def team_id(game: Battle, piece: Piece) -> str:
    regrouped = game.slot(ID).get(f"{piece.id} {COMPANY}")
    if regrouped is not None:
        return piece.id if regrouped == NO_COMPANY else str(regrouped)
    number = piece.counter.company
    return piece.id if number == NOBODY else game.situation.companies[number].id


def company_team(game: Battle, company: Company) -> Team:
    return Team(
        game,
        company.id,
        f"{game.side_name(company.side)} {company.name}",
        company.side,
        company.quality,
        company,
    )


def company_of(game: Battle, piece: Piece) -> Company | None:
    id_ = team_id(game, piece)
    for company in game.situation.companies if id_ != piece.id else ():
        if company.id == id_:
            return company
    return None


def team_of(game: Battle, piece: Piece) -> Team:
    company = company_of(game, piece)
    if company is not None:
        return company_team(game, company)
    return Team(
        game, team_id(game, piece), game.named(piece), piece.side, game.force(piece.side).quality, None
    )


def teams_of(game: Battle, pieces: list[Piece]) -> list[Team]:
    firsts: dict[str, Piece] = {}
    for piece in pieces:
        firsts.setdefault(team_id(game, piece), piece)
    return [team_of(game, piece) for piece in firsts.values()]


def lose_step(team: Team, rule: str = ID) -> None:
    game = team.game
    team.note(WORN, True)
    data = {"who": team.id, "quality": team.quality - 1}
    who = team.title if rule == ID else f"{game.hooks.by_id[rule].title}: {team.title}"
    if team.quality > 1:
        team.note(DIE, team.quality - 1)
        game.tell(
            "step-loss", team.side, f"{who} loses a step, and is now {GRADES[team.quality - 2]}.", rule, data
        )
        return
    game.tell("step-loss", team.side, f"{who} has no step to lose, and breaks up.", rule, data)
    for piece in team.members():
        if piece.status in (WAITING, ON_MAP, AT_SEA):
            losses.destroy(game, piece, "is lost with its company", rule, True)


def routed(game: Battle, piece: Piece) -> bool:
    return bool(fact(game, team_id(game, piece), ROUTED))
