"""All of a scenario's problems, with warnings of what its pieces could never do."""

from collections.abc import Callable
from functools import cache

from hexside.board.grid import NO_HEX
from hexside.board.paths import BARRED, UNLIMITED
from hexside.engine.game import Game
from hexside.files.drafts import Draft
from hexside.files.problems import Problems
from hexside.files.prospects import Means, Pace, Party, pace_of, warn_of_loose_ends, warn_of_victory
from hexside.files.scenarios import Documents
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.ground import POINT
from hexside.systems.panzer_grenadier.rules.pieces import Piece
from hexside.systems.panzer_grenadier.rules.situation import Situation
from hexside.systems.panzer_grenadier.schema.scenarios import draft_situation


def examine(
    documents: Documents, sources: dict[str, str], problems: Problems, start: Callable[[Situation], Game]
) -> None:
    """`start` makes a game with the scenario's own switches."""
    muster, situation = draft_situation(documents, sources, problems)
    draft = muster.draft
    warn_of_loose_ends(draft, [any(c.side == side for c in muster.counters) for side in (0, 1)])
    if situation is not None:
        game = start(situation)
        assert isinstance(game, Battle)
        _warn_of_stragglers(draft, game, muster.places)
        warn_of_victory(draft, game.scenario, [_means(game, side) for side in (0, 1)], "step")


def _warn_of_stragglers(draft: Draft, game: Battle, places: list[str]) -> None:
    """16.5: a piece that cannot enter stays off the map."""
    for number, group in enumerate(game.situation.groups):
        if not group.turn or not draft.mustered[group.side] or not draft.whole_map:
            continue
        kinds = {c.kind: c.name for c in reversed(game.situation.counters) if c.group == number}
        entering = [
            kind
            for kind in kinds
            if kind.movement
            and any(game.ground.step_cost(kind.mobility, NO_HEX, hex_) != BARRED for hex_ in group.hexes)
        ]
        carried = any(kind.transport for kind in entering)
        for kind in [kind for kind in kinds if kind not in entering and not (carried and kind.rides)][-1:]:
            cause = "can enter none of its hexes" if kind.movement else "has no transport in its group"
            draft.warn(f"{places[number]}.entry: {kinds[kind]} {cause}, so stays off the map", group.hexes)


def _means(game: Battle, side: int) -> Means:
    ground, pieces = game.ground, game.each(game.situation.of_side[side])
    engineers = any(piece.kind.engineer for piece in pieces)
    brisk = 2 if game.hooks.movement_factor or game.hooks.paces else 1

    @cache
    def pace(mobility: int, movement: int) -> Pace:
        def cost(here: int, there: int) -> int:
            points = ground.step_cost(mobility, here, there)
            helped = points == BARRED and engineers and ground.map.river_size[there]  # 5.73
            return 0 if helped else points

        return pace_of(cost, brisk * movement * POINT)

    def own_pace(piece: Piece) -> Pace:
        return pace(piece.kind.mobility, piece.kind.movement)

    lifts = list(dict.fromkeys(own_pace(piece) for piece in pieces if piece.kind.transport))
    parties: dict[tuple[int, Pace, bool], Party] = {}
    for piece in sorted(pieces, key=lambda piece: -piece.kind.movement):
        kind, group = piece.kind, game.situation.groups[piece.counter.group]
        paces = [own_pace(piece), *(lifts if kind.rides else [])]
        party = parties.setdefault(
            (piece.counter.group, paces[0], kind.rides),
            Party(group.hexes, group.turn > 0, group.turn or 1, paces),
        )
        party.steps += piece.counter.steps * kind.loss_weight
        party.holds |= kind.combat
    at_stake = sum(party.steps for party in parties.values())
    return Means(
        [*parties.values()], at_stake, game.force(side).exits, lambda h: _may_start_with(game, side, h)
    )


def _may_start_with(game: Battle, side: int, hex_: int) -> bool:
    """1.2: by the scenario's word, or by setting up as near as it can while the enemy stays far off."""
    if hex_ in game.force(0).holds or hex_ in game.force(1).holds:
        return hex_ in game.force(side).holds
    distances = game.grid.distances(hex_)
    zones = [
        (g.side, [distances[h] for h in g.hexes]) for g in game.situation.groups if g.hexes and not g.turn
    ]
    own = [min(zone) for owner, zone in zones if owner == side]
    theirs = min([max(zone) for owner, zone in zones if owner != side], default=UNLIMITED)
    return bool(own) and min(own) <= theirs
