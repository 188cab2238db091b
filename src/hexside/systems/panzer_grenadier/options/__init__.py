"""The switches of Panzer Grenadier, a module each."""

from hexside.systems.panzer_grenadier.options.ammo_limits import AmmoLimits
from hexside.systems.panzer_grenadier.options.artillery_spotting import ArtillerySpotting
from hexside.systems.panzer_grenadier.options.assault_rounds import AssaultRounds
from hexside.systems.panzer_grenadier.options.burst import Burst
from hexside.systems.panzer_grenadier.options.cheap_fire import CheapOpportunityFire
from hexside.systems.panzer_grenadier.options.consolidation import Consolidation
from hexside.systems.panzer_grenadier.options.excess_initiative import ExcessInitiative
from hexside.systems.panzer_grenadier.options.extended_movement import ExtendedMovement
from hexside.systems.panzer_grenadier.options.fog_of_war import FogOfWar
from hexside.systems.panzer_grenadier.options.forced_march import ForcedMarch
from hexside.systems.panzer_grenadier.options.four_dice import FourDice
from hexside.systems.panzer_grenadier.options.high_profile import HighProfile
from hexside.systems.panzer_grenadier.options.igo_ugo import IGoUGo
from hexside.systems.panzer_grenadier.options.leader_casualties import LeaderCasualties
from hexside.systems.panzer_grenadier.options.local_isolation import LocalIsolation
from hexside.systems.panzer_grenadier.options.step_losses import StepLosses
from hexside.systems.panzer_grenadier.options.strategic_isolation import StrategicIsolation
from hexside.systems.panzer_grenadier.options.strategic_movement import StrategicMovement
from hexside.systems.panzer_grenadier.options.tank_leaders import TankLeadersForAll
from hexside.systems.panzer_grenadier.options.time_scale import TimeScale
from hexside.systems.panzer_grenadier.rules.hooks import GrenadierSwitch

# Each article's in its own order.
SWITCHES: tuple[type[GrenadierSwitch], ...] = (
    *(LocalIsolation, StrategicIsolation),
    *(HighProfile, ForcedMarch, AmmoLimits, ArtillerySpotting),
    *(TimeScale, IGoUGo, CheapOpportunityFire, ExtendedMovement, FourDice, StepLosses),
    *(LeaderCasualties, TankLeadersForAll, AssaultRounds, Burst),
    *(Consolidation, ExcessInitiative, StrategicMovement, FogOfWar),
)
