"""A quick battle as it was drawn: its front, mission, ground and forces."""

from dataclasses import dataclass

from hexside.systems.prices import Prices
from hexside.workshop.quick_battle.forces import Depot, Force, matched
from hexside.workshop.quick_battle.ground import survey
from hexside.workshop.quick_battle.luck import Luck
from hexside.workshop.quick_battle.plan import Plan
from hexside.workshop.quick_battle.sourcebook import Campaign, Country, Mission, Size, atlas, missions


@dataclass(frozen=True)
class Battle:
    campaign: Campaign
    size: Size
    date: str
    country: Country
    kind: str
    mission: Mission
    nations: list[str]
    plan: Plan
    forces: tuple[Force, Force]
    ratio: float  # of their points, that they were matched to

    @property
    def exits_from(self) -> int:
        return self.size.turns + 1 - (self.campaign.exit_turns or self.size.turns)


def draw_battle(campaign: Campaign, year: int, size: Size, seed: str, prices: Prices, source: str) -> Battle:
    """The ground has luck of its own, so it is the same whatever the `prices`. `source` is their file."""
    luck = Luck(seed)
    front = luck.pick([front for front in campaign.fronts if front.year == year])
    date, country = f"{luck.pick(front.months)} {year}", atlas().countries[luck.pick(front.countries)]
    kind = luck.weighted({kind: mission.weight for kind, mission in missions().items()})
    mission, first = missions()[kind], luck.weighted(front.attacks)
    nations = sorted(front.attacks, key=lambda nation: nation != first)
    eastward = nations == list(front.attacks)
    sketch = survey(campaign, size, country, mission, eastward, Luck(f"{seed} ground"))
    plan = Plan(sketch, mission, eastward, campaign.approach, 1 if mission.exits else size.objectives)
    depots = [Depot(campaign.armies[nation], year, prices.get(nation, {}), luck) for nation in nations]
    mobile = [kind in campaign.mobile, kind in campaign.mobile and not mission.defended]
    formations = [depot.formation(must, source) for depot, must in zip(depots, mobile, strict=True)]
    ratio = campaign.edges[kind] * front.worth.get(nations[1], 1) / front.worth.get(nations[0], 1)
    forces = matched(depots, formations, mission.defended, size.points, ratio)
    return Battle(campaign, size, date, country, kind, mission, nations, plan, forces, ratio)
