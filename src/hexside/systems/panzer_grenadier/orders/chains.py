"""Who must be activated, and in which order, so that the pieces given orders can act together (3.1)."""

from collections.abc import Iterator, Sequence

from hexside.engine.errors import IllegalAction
from hexside.systems.panzer_grenadier.rules import command
from hexside.systems.panzer_grenadier.rules.activation import HEADLESS, OUT_OF_COMMAND
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.pieces import Piece


def chain_from(
    game: Battle, side: int, place: int, allowed: set[int], relay: Sequence[Piece] = ()
) -> list[Piece]:
    """All of `allowed`, which are ready, that a segment opening in `place` can activate.

    A `relay` is a headquarters there and the leader whom it activates (15.1).
    """
    activated = [*relay, *[p for p in game.at(place, side) if p.index in allowed and p not in relay]]
    while activated and len(activated) < len(allowed):
        more = [piece for piece in command.can_join(game, activated) if piece.index in allowed]
        if not more:
            break
        activated += more
    return activated


def widest_chains(game: Battle, side: int, named: set[int]) -> list[list[Piece]]:
    """For each opening from which all the named pieces can be activated, everyone who then could be."""
    ready = command.ready_pieces(game, side)
    places = sorted({p.hex for p in ready if p.kind.leader or p.tank_leader or p.index in named})
    allowed = {piece.index for piece in ready}
    chains = [chain_from(game, side, place, allowed) for place in places]
    chains += [
        chain_from(game, side, headquarters.hex, allowed, [headquarters, leader])
        for headquarters in ready
        for leader in command.summonable(game, [headquarters])
    ]
    return [chain for chain in chains if named <= {piece.index for piece in chain}]


def activations(game: Battle, side: int, named: set[int], best_led: bool = False) -> Iterator[list[Piece]]:
    """The ways to activate the named pieces, those that spend the fewest other leaders first.

    With `best_led`, those that put the most under a leader come first.
    """
    for piece in game.each(sorted(named)):
        refused = command.unready(game, piece)
        if refused is not None:
            raise refused.error(piece.name)
    plain = [
        chain_from(game, side, place, named) for place in sorted({p.hex for p in game.each(list(named))})
    ]
    plain = [chain for chain in plain if len(chain) == len(named)]
    plain.sort(key=lambda chain: -len(_led(game, chain, named)))
    if not best_led:
        yield from plain[:1]
    helped = [
        _trimmed(game, chain, named, keep_led)
        for chain in widest_chains(game, side, named)
        for keep_led in (False, True)
    ]
    if not helped:
        raise _out_of_command(game, side, named)
    helped.sort(
        key=lambda chain: (-len(_led(game, chain, named)) if best_led else 0, len(chain), _seniority(chain))
    )
    tried = [] if best_led else [_led(game, chain, named) for chain in plain[:1]]
    for chain in helped:
        led = _led(game, chain, named)
        if not any(led <= earlier for earlier in tried):
            tried.append(led)
            yield chain


def _led(game: Battle, chain: list[Piece], named: set[int]) -> set[int]:
    return {i for i in command.led_pieces(game, chain) if i in named and not game.pieces[i].kind.leader}


def _seniority(chain: list[Piece]) -> int:
    return sum([piece.kind.rank for piece in chain])


def _trimmed(game: Battle, widest: list[Piece], named: set[int], keep_led: bool) -> list[Piece]:
    """Drop each commander who is not needed."""
    side, place = widest[0].side, widest[0].hex
    led = _led(game, widest, named) if keep_led else set()
    relay = widest[:2] if widest[1:] and widest[1] in command.summonable(game, widest[:1]) else []
    spare = [p for p in widest[len(relay) :] if p.index not in named and (p.kind.leader or p.tank_leader)]
    allowed = named | {piece.index for piece in spare + relay}
    for piece in sorted(spare, key=lambda p: -p.kind.rank):
        chain = chain_from(game, side, place, allowed - {piece.index}, relay)
        if named <= {p.index for p in chain} and led <= _led(game, chain, named):
            allowed.remove(piece.index)
    return chain_from(game, side, place, allowed, relay)


def _out_of_command(game: Battle, side: int, named: set[int]) -> IllegalAction:
    pieces = sorted(game.each(list(named)), key=lambda p: (not p.kind.headquarters, -p.kind.rank, p.index))
    count = next(
        n for n in range(1, len(pieces) + 1) if not widest_chains(game, side, {p.index for p in pieces[:n]})
    )
    stray = pieces[count - 1]
    if any(piece.kind.afv for piece in pieces[:count]):
        reason = "AFVs in different hexes need a tank leader, and act with infantry only from one stack"
        return IllegalAction(f"{stray.name} cannot join this activation: {reason}", "3.3")
    unbroken = game.clone()
    unbroken.headless_until[side] = 0
    return (HEADLESS if widest_chains(unbroken, side, named) else OUT_OF_COMMAND).error(stray.name)
