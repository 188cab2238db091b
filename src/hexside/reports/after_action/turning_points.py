"""The few turns that mattered most, and why."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from hexside.engine.events import Event
from hexside.engine.victory import UNDECIDED
from hexside.reports.after_action.chronicle import Chronicle, Turn
from hexside.reports.after_action.losses import Loss, manner_of
from hexside.reports.after_action.luck import Shot, rarity_in_words
from hexside.reports.after_action.places import whereabouts
from hexside.reports.after_action.story import captures, sentence, some, tell_captures, tell_losses

_MOST_POINTS = 6
_HEAVIEST = 3  # blows
_SWING = 0.15  # of the score to be expected, in one turn
_FOREGONE = 0.7  # a win from such prospects did not hang on the last turn
_RARE = 0.1


@dataclass(frozen=True)
class _Moment:
    """`side` is whom it helped. The turns with the most weight are told."""

    weight: float
    side: str
    headline: str
    text: str
    swing: bool = False

    @property
    def billing(self) -> float:
        """A place that falls makes a better headline than any swing."""
        return min(self.weight, 0.32) if self.swing else self.weight


@dataclass(frozen=True)
class TurningPoint:
    turn: int
    side: str
    headline: str
    lines: list[str]


def percent(chance: float) -> str:
    """A rough model's figure, so to the nearest five and never a certainty."""
    return f"{min(95, max(5, 5 * round(20 * chance)))}%"


def turning_points(chronicle: Chronicle, losses: list[Loss], shots: list[Shot]) -> list[TurningPoint]:
    bloody = [shot for shot in shots if shot.steps and any(loss.attack is shot.event for loss in losses)]
    heavy = [shot for shot in bloody if shot.steps > 1]
    heaviest = sorted(heavy, key=lambda shot: (-shot.steps, -shot.done, shot.rarity))[:_HEAVIEST]
    tolls = Counter(loss.turn for loss in losses).most_common(2)
    worst = tolls[0][0] if tolls[1:] and tolls[0][1] > max(2, tolls[1][1]) else None
    moments: dict[int, list[_Moment]] = {}
    for before, turn in pairwise(chronicle.turns):
        suffered = [loss for loss in losses if loss.turn == turn.turn]
        blows = [s for s in bloody if s.event.turn == turn.turn and (s is bloody[0] or s in heaviest)]
        found = [_blow(chronicle, shot, suffered, shot is bloody[0], heaviest) for shot in blows]
        fortunes = [*_ground(chronicle, turn), *_standing(chronicle, before, turn)]
        fortunes += _swing(chronicle, before, turn)
        untold = [loss for loss in suffered if not any(loss.attack is shot.event for shot in blows)]
        if untold and (fortunes or turn.turn == worst):
            found.append(_cost(chronicle, untold, bool(blows), turn.turn == worst))
        moments[turn.turn] = found + fortunes
    ranked = sorted(filter(moments.get, moments), key=lambda n: -sum(each.weight for each in moments[n]))
    points = []
    for number in sorted(ranked[:_MOST_POINTS]):
        chief = max(moments[number], key=lambda moment: moment.billing)
        points.append(TurningPoint(number, chief.side, chief.headline, [m.text for m in moments[number]]))
    return points


def _attacker(chronicle: Chronicle, attack: Event) -> str:
    """ "anti-tank fire from German Pz IV 1"."""
    side, manner = chronicle.side_name(attack.side), manner_of(attack)
    ids = attack.data.get("firers") or attack.data.get("pieces", [])
    units = [chronicle.pieces[id_] for id_ in ids if id_ in chronicle.pieces]
    names = [unit["name"] for unit in units if not unit["leader"]]
    if not names:
        return manner if manner == "mines" else f"{side} {manner}"
    if manner == "assault":
        return f"close combat with {side} {some(names)}"
    if manner in ("overrun", "air attack"):
        return f"an {manner} by {side} {some(names)}"
    return f"{manner} from {side} {some(names)}"


def _blow(chronicle: Chronicle, shot: Shot, losses: list[Loss], first: bool, heaviest: list[Shot]) -> _Moment:
    event, map_ = shot.event, chronicle.game.scenario.map
    last = {loss.piece["id"]: loss for loss in losses if loss.attack is event}
    victim, where = chronicle.side_name(shot.victim), whereabouts(map_, event.data["hex"])
    deeds = [
        f"{verb} {some(names)}"
        for final, verb in ((True, f"destroyed {victim}"), (False, f"reduced {victim}"))
        if (names := [loss.piece["name"] for loss in last.values() if loss.final == final])
    ]
    text = sentence(f"{where}, {_attacker(chronicle, event)} {' and '.join(deeds)}")
    if shot.luck > 0 and shot.rarity < _RARE:
        text += f" The dice do that much only {rarity_in_words(shot.rarity)}."
    helped, place = chronicle.enemy(shot.victim), where.partition(" (")[0]
    unmatched = bool(heaviest) and all(shot.steps > other.steps for other in heaviest if other is not shot)
    headline = "The heaviest blow" if unmatched else "First blood" if first else "A heavy blow"
    return _Moment(min(0.3, 0.08 * shot.steps) + 0.1 * unmatched, helped, f"{headline} {place}", text)


def _cost(chronicle: Chronicle, losses: list[Loss], besides: bool, worst: bool) -> _Moment:
    sides = chronicle.game.sides
    text = " ".join(filter(None, (tell_losses(chronicle, side, losses) for side in sides)))
    spared = min(sides, key=lambda side: sum(loss.piece["side"] == side for loss in losses))
    return _Moment(0.22 * worst, spared, "The bloodiest turn", f"{'Besides that, ' * besides}{text}")


def _ground(chronicle: Chronicle, turn: Turn) -> list[_Moment]:
    taken = captures(chronicle, turn)
    if not taken:
        return []
    chief = max(taken, key=lambda capture: (capture.from_enemy, capture.whole, len(capture.hexes)))
    name, place = chronicle.side_name(chief.side), chief.place
    if not chief.whole:
        weight, headline = 0.12, f"{name} troops gain ground at {place}"
    elif chief.from_enemy:
        weight, headline = (
            0.35,
            sentence(f"{place} {'is retaken by' if chief.retaken else 'falls to'} {name} troops")[:-1],
        )
    else:
        weight, headline = 0.12, f"{name} troops reach {place}"
    return [_Moment(weight, chief.side, headline, " ".join(tell_captures(chronicle, taken)))]


def _standing(chronicle: Chronicle, before: Turn, turn: Turn) -> list[_Moment]:
    """A change in what the verdict would be if the game ended now, and the objectives that made it."""
    was, now = before.view["leading"], turn.view["leading"]
    if was == now:
        return []
    pairs = zip(before.view["objectives"], turn.view["objectives"], strict=True)
    changed = [objective for earlier, objective in pairs if earlier["met"] != objective["met"]]
    if not changed:
        return []
    helped = [o["side"] if o["met"] else chronicle.enemy(o["side"]) for o in changed]
    side = helped[0]
    if was["winner"] != now["winner"]:
        side = now["winner"] or chronicle.enemy(was["winner"] or "")
        weight, deed = (0.25, "takes the lead") if now["winner"] else (0.15, "draws level")
    else:
        weight, deed = 0.14, "tightens its grip" if side == now["winner"] else "narrows the gap"
    why = changed[helped.index(side) if side in helped else 0]
    truth = "now" if why["met"] else "no longer"
    verdict = "The verdict" if turn.view["outcome"] else "Had the game ended there"
    text = f"“{why['text']}” was {truth} true. {verdict}: {now['text']}."
    return [_Moment(weight, side, f"The {chronicle.side_name(side)} side {deed}", text)]


def _swing(chronicle: Chronicle, before: Turn, turn: Turn) -> list[_Moment]:
    if before.chance is None or turn.chance is None:
        return []
    side = chronicle.game.sides[turn.chance < before.chance]
    was, now = (c if turn.chance >= before.chance else 1 - c for c in (before.chance, turn.chance))
    name, outcome = chronicle.side_name(side), turn.view["outcome"]
    if resigned := next((event for event in turn.events if event.kind == "resignation"), None):
        return [_Moment(1, (outcome and outcome["winner"]) or side, "Resignation", resigned.text)]
    if now - was < _SWING or (outcome and (was > _FOREGONE or outcome["grade"] == UNDECIDED)):
        return []
    if outcome:
        end = "won" if outcome["winner"] else "drew"
        text = f"The {name} side went into the last turn with prospects of {percent(was)}, and {end}."
        return [_Moment(now - was, side, "Down to the last turn", text, swing=True)]
    deed = "fights back" if now <= 0.5 else "pulls further ahead" if was > 0.55 else "pulls ahead"
    headline = "The tide turns" if was < 0.45 and now > 0.55 else f"The {name} side {deed}"
    text = f"{name} prospects rose from {percent(was)} to {percent(now)}."
    return [_Moment(now - was, side, headline, text, swing=True)]
