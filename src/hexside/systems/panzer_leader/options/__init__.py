"""The switches of Panzer Leader and PanzerBlitz, a module each."""

from hexside.systems.panzer_leader.options.chit_pull import ChitPull
from hexside.systems.panzer_leader.options.company_dice import CompanyDice
from hexside.systems.panzer_leader.options.field_of_fire import FieldOfFire
from hexside.systems.panzer_leader.options.hesitation import Hesitation
from hexside.systems.panzer_leader.options.naval_support import NavalSupport
from hexside.systems.panzer_leader.options.nineteen_forty import NineteenForty
from hexside.systems.panzer_leader.options.opportunity_fire import OpportunityFire
from hexside.systems.panzer_leader.options.panzerblitz_assault import PanzerblitzAssault
from hexside.systems.panzer_leader.options.quick_march import QuickMarch
from hexside.systems.panzer_leader.options.smoke import Smoke
from hexside.systems.panzer_leader.options.turrets import Turrets
from hexside.systems.panzer_leader.rules.hooks import LeaderSwitch

SWITCHES: tuple[type[LeaderSwitch], ...] = (
    NineteenForty,
    *(CompanyDice, ChitPull, Hesitation),
    *(QuickMarch, OpportunityFire, NavalSupport, PanzerblitzAssault, Turrets, FieldOfFire, Smoke),
)
