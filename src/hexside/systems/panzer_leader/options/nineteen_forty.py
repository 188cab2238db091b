"""The rules of Panzer Leader 1940 that change a unit. Landings and airpower serve either side as it is."""

from hexside.engine.switches import Parameter
from hexside.systems.panzer_leader.rules.hooks import LeaderSwitch
from hexside.systems.panzer_leader.rules.units import INFANTRY_ONLY, SUBMERGED, UnitType


class NineteenForty(LeaderSwitch):
    id = "1940"
    title = "Panzer Leader 1940"
    summary = (
        "French tank companies stack as two, Chenillettes carry only infantry, the slowest tanks can climb "
        "a slope, and German tanks swim or wade ashore."
    )
    systems = ("panzer-leader",)
    article = "Panzer Leader 1940"
    author = "Ramiro Cruz"
    page = "panzer-leader-1940"
    parameters = (
        Parameter("slope", "What a slope costs the A11 and the FT-17", 2, least=1, most=3),
        Parameter("sinks_on", "The lowest roll on which an amphibious tank is lost", 6, least=1, most=7),
    )

    def refit(self, kind: UnitType) -> UnitType:
        flags, chenillette = kind.flags, kind.carrier and "Ci" in kind.flags
        if not chenillette and not flags & {"x2", "SLOPE", "SWIM", "SUB"}:
            return kind
        kind = kind.copy()
        kind.refitted = self.id
        if chenillette:
            kind.carries = INFANTRY_ONLY
        if "x2" in flags:
            kind.size = 2
        if "SLOPE" in flags:
            kind.slope_cost = self.number("slope")
        if "SUB" in flags:
            kind.afloat = SUBMERGED
        if flags & {"SWIM", "SUB"}:
            kind.sinks_on = self.number("sinks_on")
        return kind
