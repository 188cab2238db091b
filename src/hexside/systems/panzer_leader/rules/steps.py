"""PL 3.2: the steps of a segment. Each that asks anything is also the kind of its decision."""

from typing import Final

PLOTTING: Final = "plotting"
MINES: Final = "mines"
BARRAGE: Final = "barrage"
FIRE: Final = "fire"
FLIGHT: Final = "flight"
FLAK: Final = "flak"
STRIKES: Final = "strikes"
VEHICLES: Final = "vehicles"
OTHERS: Final = "others"
LANDINGS: Final = "landings"
ASSAULTS: Final = "assaults"

TITLES: Final = {
    PLOTTING: "Plot indirect fire",
    MINES: "Minefields",
    BARRAGE: "Indirect fire",
    FIRE: "Direct fire",
    FLIGHT: "Aircraft move",
    FLAK: "Anti-aircraft fire",
    STRIKES: "Air attacks",
    VEHICLES: "Vehicles move",
    OTHERS: "Other units move",
    LANDINGS: "Landings",
    ASSAULTS: "Close assault",
}
STEPS: Final = list(TITLES)
MOVING: Final = (VEHICLES, OTHERS, LANDINGS)
