"""Each company's die, colour, members, radius and rout, for the table."""

from hexside.engine.views import CompanyView, Die, View
from hexside.systems.panzer_leader.options.companies.roster import (
    FLEEING,
    GRADES,
    HITS,
    ID,
    ROUTED,
    STALLED,
    WORN,
    Team,
    company_team,
    fact,
    team_of,
)
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.pieces import AT_SEA, ON_MAP, WAITING
from hexside.systems.panzer_leader.rules.situation import COLOURS, Company
from hexside.systems.panzer_leader.rules.units import UNIT


def _die(team: Team, company: Company) -> Die:
    return {"pips": team.quality, "colour": COLOURS[company.colour]}


def _company(game: Battle, company: Company) -> CompanyView:
    team = company_team(game, company)
    members = team.members()
    states = {
        "routed": team.fact(ROUTED),
        "cannot move": team.fact(STALLED),
        "beyond its radius": team.spread() > team.quality,
        "lost a step this turn": team.fact(WORN),
        "one D this turn": team.fact(HITS) and not team.fact(WORN),
    }
    partial = len(game.band.members) < len(game.situation.of_side[company.side])
    return {
        "name": company.name,
        "side": game.scenario.side_ids[company.side],
        "die": _die(team, company),
        "grade": GRADES[team.quality - 1],
        "radius": team.quality,
        "members": [piece.id for piece in members],
        "states": [state for state, holds in states.items() if holds],
        "acting": partial and any(game.band.has(piece.index) for piece in members),
        "rule": ID,
    }


def mark(game: Battle, view: View) -> None:
    companies = [_company(game, company) for company in game.situation.companies]
    view["companies"] = [company for company in companies if company["members"]]
    for piece, shown in zip(game.pieces, view["pieces"], strict=True):
        if piece.kind.sort != UNIT or piece.status not in (WAITING, ON_MAP, AT_SEA):
            continue
        team = team_of(game, piece)
        grade = GRADES[team.quality - 1]
        if team.company is None:
            shown["details"].append(f"No company die: checks as {grade}")
        else:
            shown["face"]["die"] = _die(team, team.company)
            shown["details"].append(
                f"{team.company.name}: {grade}, {team.company.colour} die, radius {team.quality}"
            )
        if team.fact(ROUTED):
            shown["face"]["marks"].append("routed")
            shown["details"].append("Routed: makes no attack, and runs from any enemy that it sees")
        if fact(game, piece.id, FLEEING):
            shown["details"].append("Half defence, having moved while routed")
