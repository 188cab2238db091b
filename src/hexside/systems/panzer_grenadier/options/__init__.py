"""The switches of Panzer Grenadier, a module each."""

from hexside.systems.panzer_grenadier.options.forced_march import ForcedMarch
from hexside.systems.panzer_grenadier.options.four_dice import FourDice
from hexside.systems.panzer_grenadier.options.igo_ugo import IGoUGo

SWITCHES = (ForcedMarch, FourDice, IGoUGo)
