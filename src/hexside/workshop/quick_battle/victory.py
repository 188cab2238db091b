"""A quick battle's objectives and verdicts."""

from hexside.engine.events import counted, listed
from hexside.files.documents import Document
from hexside.workshop.quick_battle.battle import Battle


def victory_tables(battle: Battle) -> Document:
    terms = _Terms(battle)
    objectives, verdicts = (
        terms.breakthrough()
        if battle.mission.exits
        else terms.attack()
        if battle.mission.defended
        else terms.meeting()
    )
    return {"objectives": objectives, "verdicts": verdicts}


class _Terms:
    def __init__(self, battle: Battle) -> None:
        self.battle = battle
        self.people = [battle.campaign.armies[nation].people for nation in battle.nations]
        self.greater, self.lesser = battle.campaign.grades
        self.hexes = sum(len(place.hexes) for place in battle.plan.objectives)
        self.most = self.hexes // 2 + 1

    def attack(self) -> tuple[Document, list[Document]]:
        objectives = {
            "ground": self._ground(0, self.most),
            "all": self._ground(0, self.hexes),
            "toll": self._toll(),
        }
        return objectives, self._graded(["all"], ["ground"])

    def breakthrough(self) -> tuple[Document, list[Document]]:
        """The village counts too, or fast units would drive round it without a shot."""
        count = self.battle.forces[0].count
        objectives = {
            "ground": self._ground(0, self.most),
            "through": self._exits(count // 4),
            "away": self._exits(count // 2),
            "toll": self._toll(),
        }
        return objectives, self._graded(["ground", "away"], ["ground", "through"])

    def _graded(self, triumph: list[str], success: list[str]) -> list[Document]:
        return [
            self._verdict(0, self.greater, *triumph) | {"unmet": ["toll"]},
            self._verdict(0, self.lesser, *success),
            self._verdict(1, self.greater, "toll"),
            self._verdict(1, self.lesser),
        ]

    def meeting(self) -> tuple[Document, list[Document]]:
        """The ground decides, and the losses if neither side has most of it."""
        objectives, nations, noun = {}, self.battle.nations, self.battle.campaign.noun
        for side, nation in enumerate(nations):
            text = f"The {self.people[1 - side]} have lost more {noun}s than the {self.people[side]}"
            objectives[f"{nation}-ground"] = self._ground(side, self.most)
            objectives[f"{nation}-lead"] = {"kind": "loss-lead", "side": nation, "at_least": 1, "text": text}
        grades = [(self.greater, "ground", "lead"), (self.lesser, "ground"), (self.lesser, "lead")]
        return objectives, [
            self._verdict(side, grade, *(f"{nation}-{aim}" for aim in aims))
            for grade, *aims in grades
            for side, nation in enumerate(nations)
        ]

    def _verdict(self, side: int, grade: str, *met: str) -> Document:
        return {"winner": self.battle.nations[side], "grade": grade} | ({"met": list(met)} if met else {})

    def _ground(self, side: int, hexes: int) -> Document:
        names = [place.name for place in self.battle.plan.objectives]
        share = "all" if hexes == self.hexes else f"{hexes} of the {self.hexes} hexes"
        return {
            "kind": "control",
            "side": self.battle.nations[side],
            "hexes": names,
            "at_least": hexes,
            "text": f"The {self.people[side]} hold {share} of {listed(names)}",
        }

    def _toll(self) -> Document:
        count = max(1, self.battle.forces[0].count * 2 // 5)
        text = f"The {self.people[0]} have lost {counted(count, self.battle.campaign.noun)}"
        return {"kind": "losses", "side": self.battle.nations[1], "at_least": count, "text": text}

    def _exits(self, count: int) -> Document:
        counters, edge = counted(count, self.battle.campaign.noun), self.battle.plan.edges[1]
        text = f"The {self.people[0]} bring {counters} off by the {edge} road"
        text += f", on turn {self.battle.exits_from} or later" if self.battle.exits_from > 1 else ""
        return {"kind": "exits", "side": self.battle.nations[0], "at_least": count, "text": text}
