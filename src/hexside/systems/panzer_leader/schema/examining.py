"""All of a scenario's problems, with warnings of what its pieces could never do."""

from collections.abc import Callable

from hexside.board.paths import BARRED
from hexside.engine.game import Game
from hexside.files.drafts import Draft
from hexside.files.problems import Problems
from hexside.files.prospects import Means, Pace, Party, pace_of, warn_of_loose_ends, warn_of_victory
from hexside.files.scenarios import Documents
from hexside.systems.panzer_leader.rules import deployment, movement
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.pieces import Piece
from hexside.systems.panzer_leader.rules.situation import Situation
from hexside.systems.panzer_leader.rules.units import FORT, NOTHING, UNIT
from hexside.systems.panzer_leader.schema.scenarios import draft_situation


def examine(
    documents: Documents, sources: dict[str, str], problems: Problems, start: Callable[[Situation], Game]
) -> None:
    """`start` makes a game with the scenario's own switches."""
    muster, situation = draft_situation(documents, sources, problems)
    draft = muster.draft
    warn_of_loose_ends(draft, [any(c.side == side for c in muster.counters) for side in (0, 1)])
    if situation is None:
        return
    game = start(situation)
    assert isinstance(game, Battle)
    deployment.Muster().perform(game)
    for number, where in enumerate(muster.places):
        if not situation.groups[number].turn and not problems.spoilt(f"{where}.zone"):
            _warn_of_crowding(draft, game, number, f"{where}.zone")
    for side, force in enumerate(situation.forces):
        if force.exits and force.exits_from > draft.file.turns:
            draft.warn(
                draft.at(f"sides[{side + 1}].exits_from: is after the last turn, so nothing can leave")
            )
    warn_of_victory(draft, game.scenario, [_means(game, side) for side in (0, 1)], "unit")


def _warn_of_crowding(draft: Draft, game: Battle, number: int, where: str) -> None:
    """PL 4.1 and 5.6, for all that must set up within the zone, with every carrier loaded."""
    groups = game.situation.groups
    group = groups[number]
    within = {
        n
        for n, g in enumerate(groups)
        if g.side == group.side and not g.turn and g.hexes and g.zone <= group.zone
    }
    units = [piece for piece in game.pieces if piece.counter.group in within and piece.kind.sort == UNIT]
    if not units:
        return
    seats = len([unit for unit in units if unit.kind.carries != NOTHING])
    riders = sorted([unit.kind.size for unit in units if unit.kind.portable], reverse=True)[:seats]
    needed = sum(unit.kind.size for unit in units) - sum(riders)
    forts = [p for p in game.pieces if p.kind.sort == FORT and not game.group(p).zone.isdisjoint(group.zone)]
    room = (len(group.hexes) + len(forts)) * max(unit.counter.nation.stack for unit in units)
    if needed > room:
        whose = "its units" if len(within) == 1 else "the units of the groups that set up there"
        cause = f"{whose} need {needed} stacking points, and it has {room}; those without room are lost"
        draft.warn(f"{where}: is too small: {cause}", group.hexes)


def _means(game: Battle, side: int) -> Means:
    units, force = game.each(game.situation.units[side]), game.force(side)
    brisk = 2 if game.hooks.pace or game.hooks.prepare else 1
    paces: dict[tuple[int, int, int, bool], Pace] = {}

    def own_pace(unit: Piece) -> Pace:
        def cost(here: int, there: int) -> int:
            halves = movement.terrain_cost(game, unit, here, there, False)
            return halves if isinstance(halves, int) else BARRED

        kind = unit.kind
        key = (kind.mobility, kind.movement, kind.slope_cost, kind.armoured)
        return paces.setdefault(key, pace_of(cost, brisk * kind.movement * 2))

    lifts = list(dict.fromkeys(own_pace(unit) for unit in units if unit.kind.carries != NOTHING))
    parties: dict[tuple[int, Pace, bool], Party] = {}
    for unit in sorted(units, key=lambda unit: -unit.kind.movement):
        kind, group = unit.kind, game.group(unit)
        carried = lifts if kind.portable else []
        leaves = not force.may_exit or kind.id in force.may_exit or bool(carried)
        enters = group.turn > 0 and not group.lands
        party = parties.setdefault(
            (unit.counter.group, own_pace(unit), leaves),
            Party(group.hexes, enters, group.turn or 1, [own_pace(unit), *carried], leaves=leaves),
        )
        party.steps += game.counts(unit)
        party.holds |= game.counts(unit)
    forts = len([piece for piece in game.pieces if piece.side == side and piece.kind.sort == FORT])
    at_stake = sum(party.steps for party in parties.values()) + (0 if game.blitz else forts)  # PL 21.0c
    return Means([*parties.values()], at_stake, force.exits, lambda hex_: game.owner.get(hex_) == side)
