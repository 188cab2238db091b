"""What an aircraft could attack from a hex, and who could fire at it there."""

from hexside.board.grid import NO_HEX
from hexside.engine.events import listed
from hexside.engine.views import Preview
from hexside.systems.panzer_leader.display.labels import names
from hexside.systems.panzer_leader.rules import aircraft
from hexside.systems.panzer_leader.rules.aircraft import AIR_ATTACK, FLAK_FIRE
from hexside.systems.panzer_leader.rules.battle import Battle


def prey(game: Battle, side: int) -> list[int]:
    """The hexes with an enemy whom the side's aircraft could attack."""
    way = AIR_ATTACK
    return [
        hex_
        for hex_ in way.hexes(game, side)
        if game.occupies(1 - side, hex_) or hex_ in game.afloat
        if any(
            way.target_refusal(game, way.declared(side, hex_, group)) is None
            for group in way.groups(game, side, hex_)
        )
    ]


def read(before: Battle, after: Battle, side: int, shown: Preview) -> None:
    flown = [plane for plane in after.planes(side) if plane.moved and not before.pieces[plane.index].moved]
    if not flown:
        return
    hex_ = flown[0].hex
    gunners = [
        u for u in FLAK_FIRE.firers(after, 1 - side) if FLAK_FIRE.firer_refusal(after, u, hex_) is None
    ]
    where = after.place_name(hex_)
    for plane in flown:
        start = before.pieces[plane.index].hex
        shown["paths"].append(
            {
                "pieces": [plane.id],
                "start": None if start in (NO_HEX, hex_) else after.place_name(start),
                "hexes": [where],
                "cost": "",
                "exposed": [where] if gunners else [],
            }
        )
    if gunners:
        shown["warnings"].append(f"Beware: {names(gunners)} can fire at aircraft there (PL 17.7).")
    if any(aircraft.weapons(after, plane) for plane in flown):
        near = [after.place_name(h) for h in prey(after, side) if after.grid.distance(h, hex_) == 1]
        shown["notes"].append(
            f"Next to targets in {listed(near)}."
            if near
            else "No spotted target is next to this hex (PL 17.6)."
        )
