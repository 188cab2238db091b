"""The offers for direct fire, air attacks and close assault, and for fire in the enemy's segment."""

from functools import cached_property

from hexside.engine.decisions import NOBODY, Refusal
from hexside.engine.errors import IllegalAction
from hexside.engine.events import counted, listed, net
from hexside.engine.views import Manner, Offers, Preview
from hexside.systems.panzer_leader.display import support
from hexside.systems.panzer_leader.display.choices import Choices
from hexside.systems.panzer_leader.display.labels import ids, names
from hexside.systems.panzer_leader.display.previews import preview
from hexside.systems.panzer_leader.orders.attacking import WAYS, gather, reaction_of
from hexside.systems.panzer_leader.orders.notation import ATTACK_STEPS, read_order
from hexside.systems.panzer_leader.rules import aiming, aircraft, assault, wording
from hexside.systems.panzer_leader.rules.aiming import Response, Way, attack_of
from hexside.systems.panzer_leader.rules.attacks import Attack
from hexside.systems.panzer_leader.rules.charts import NO_EFFECT
from hexside.systems.panzer_leader.rules.pieces import Piece
from hexside.systems.panzer_leader.rules.strength import rate
from hexside.systems.panzer_leader.rules.units import AIRCRAFT, Gun

_VERBS = {step: verb for verb, step in ATTACK_STEPS.items()}
_WORTH = {"destroyed": 1.0, "driven off": 0.7, "dispersed": 0.4}  # only to put the choices in order
_STRAFING = "strafing-"
_PROMPTS = {
    "fire": "Direct fire: select the firers and click a target, or click a ringed hex for all who can fire.",
    "strike": "Air attacks: select aircraft and click a target, or click a ringed hex for all next to it.",
    "assault": "Close assault: select infantry and click a target, or click a ringed hex for all next to it.",
}


class Shooting(Choices):
    """With nothing selected, an attack is made by all who can add to its odds."""

    @cached_property
    def verb(self) -> str:
        return _VERBS.get(self.pending.kind, "fire")

    @cached_property
    def way(self) -> Way:
        reaction = reaction_of(self.game)
        return WAYS[self.verb] if reaction is None else reaction.way

    @cached_property
    def openings(self) -> dict[int, list[Attack]]:
        found: dict[int, list[Attack]] = {}
        for action in self.pending.actions:
            if action.verb == "attack":
                found.setdefault(action.hex, []).append(attack_of(self.game, self.way, self.side, action))
        return found

    @cached_property
    def firers(self) -> list[Piece]:
        return self.way.firers(self.game, self.side)

    @cached_property
    def twice_armed(self) -> list[Piece]:
        return [p for p in self.pieces if p.kind.sort == AIRCRAFT and aircraft.weapons(self.game, p)[1:]]

    def _strafers(self) -> list[Piece]:
        counts = {f"{_STRAFING}{n}": n for n in range(1, len(self.twice_armed) + 1)}
        return self.twice_armed[-counts[self.manner] :] if self.manner in counts else []

    def _guns(self, hex_: int, everyone: bool) -> list[Gun]:
        """Those that bear on the hex, the selected first. Fire from off the map joins only if selected."""
        chosen = [piece for piece in self.pieces if piece in self.firers]
        firers = chosen + [piece for piece in self.firers if everyone and piece not in chosen]
        words, kept = [gun.word for gun in self.batteries], [plane.index for plane in self._strafers()]
        return [
            gun
            for gun in self.way.guns(self.game, self.side, firers, hex_)
            if (gun.word in words if gun.piece == NOBODY else gun.piece not in kept or gun.weapon == "I")
        ]

    def _manned(self, attack: Attack, guns: list[Gun]) -> Attack | None:
        """With as many of the guns as may join. Some can only once others have."""
        game, way = self.game, self.way
        for gun in guns * 2:
            if gun not in attack.guns and way.join_refusal(game, attack, gun) is None:
                attack = attack.by([*attack.guns, gun])
        return attack if attack.guns and way.unfinished(game, attack) is None else None

    def _thrifty(self, attack: Attack, kept: list[Piece]) -> Attack:
        """Without those who change nothing, unless they are to be `kept`."""
        game = self.game

        def odds(each: Attack) -> tuple[str, int]:
            rating = rate(game, each)
            return wording.column_name(game, rating), net(rating.modifiers)

        checked = isinstance(self.way, Response) and any(
            self.way.sixths(game, game.pieces[gun.piece]) < 6 for gun in attack.guns
        )
        full = odds(attack)
        for gun in [] if checked or not attack.targets else sorted(attack.guns, key=lambda gun: gun.attack):
            if gun.piece != NOBODY and game.pieces[gun.piece] not in kept:
                fewer = self._manned(attack.by([]), [other for other in attack.guns if other is not gun])
                attack = fewer if fewer is not None and odds(fewer) == full else attack
        return attack

    def _attacks(self, hex_: int, everyone: bool) -> list[Attack]:
        guns = self._guns(hex_, everyone)
        manned = [self._manned(attack, guns) for attack in self.openings.get(hex_, []) if guns]
        return [
            self._thrifty(attack, self.pieces) if everyone else attack
            for attack in manned
            if attack is not None
        ]

    def _order(self, attack: Attack) -> str:
        whole = self.verb == "assault" or not attack.targets
        target = self.game.place_name(attack.hex) if whole else ids(self.game.each(attack.targets))
        return f"{self.verb} {' '.join(gun.word for gun in attack.guns)} at {target}"

    def offer(self, offers: Offers) -> None:
        game, able, targets = self.game, set(), []
        for hex_, openings in self.openings.items():
            guns = self.way.guns(game, self.side, self.firers, hex_)
            for opening in openings:
                untried = [gun for gun in guns if gun.word.split()[0] not in able]
                joiners = self.way.joiners(game, opening, untried)
                if self.verb == "assault" and (whole := self._manned(opening, guns)):
                    joiners = whole.guns
                able |= {gun.word.split()[0] for gun in joiners}
            own = self._guns(hex_, not self.selection)
            targets += [hex_] if own and any(self._manned(opening, own) for opening in openings) else []
        others = [a for a in self.pending.actions if a.verb != "attack" and a is not self.pending.passive]
        able |= {game.pieces[action.piece].id for action in others if action.piece != NOBODY}
        for switch in game.hooks.all if any(a.verb in game.hooks.by_verb for a in others) else []:
            able |= {p.id for p in self.firers if switch.orders_at(game, [p.index], p.hex)}
        batteries = [gun for gun in self.on_call if gun.word in able]
        offers["ready"] = [p.id for p in game.pieces if p.id in able] + [gun.word for gun in batteries]
        offers["trays"] = support.trays(batteries, bool(self.batteries))
        offers["hexes"] = self.hexes(targets, "attack")
        offers["manners"] = self._manners()
        offers["buttons"] = [self.button(a.text) for a in others if a.piece in [p.index for p in self.pieces]]
        for piece in game.army(self.side) + game.planes(self.side):
            if piece.id not in able:
                self._why_idle(offers, piece)
        if isinstance(self.way, Response):
            self._volleys(offers)
        elif self.selection:
            offers["prompt"] = (
                "Click a ringed hex to attack it. Shift-click other stacks to add them."
                if targets
                else "The selection has no target. Point at an enemy to learn why."
            )
        else:
            offers["prompt"] = _PROMPTS[self.verb]

    def _volleys(self, offers: Offers) -> None:
        game = self.game
        for attack in [a for hex_ in self.openings for a in self._attacks(hex_, not self.selection)]:
            who = counted(len(attack.guns), "unit") if attack.guns[1:] else attack.guns[0].name
            order = self._order(attack)
            harm = sum(
                outcome["percent"]
                for forecast in preview(game, self.side, [], order)["forecasts"][:1]
                for outcome in forecast["results"]
                if outcome["label"] != wording.RESULTS[NO_EFFECT]
            )
            words = f"Fire at {names(game.each(attack.targets))} with {who} ({harm:.0f}%)"
            offers["buttons"].append(self.button(order, words, True))

    def _manners(self) -> list[Manner]:
        planes, hint = self.twice_armed, "The bombs or rockets are kept for a later turn."
        labels = [f"Machine guns for {names(planes[-n:])}" for n in range(1, len(planes))]
        labels += ["Machine guns only"] if planes else []
        return [{"id": f"{_STRAFING}{n}", "label": words, "hint": hint} for n, words in enumerate(labels, 1)]

    def _objection(self, piece: Piece, hex_: int) -> IllegalAction | None:
        text = f"{self.verb} {piece.id} at {self.game.place_name(hex_)}"
        try:
            gather(self.game, self.way, self.side, read_order(self.game, self.side, text))
        except IllegalAction as error:
            return error
        return None

    def _why_idle(self, offers: Offers, piece: Piece) -> None:
        game = self.game
        if (piece.kind.sort == AIRCRAFT) != (self.verb == "strike"):
            self.excuse(offers, piece, Refusal("does not attack in this step", "PL 3.2"))
            return
        unready = assault.unready if self.verb == "assault" else aiming.unready
        refusal = None if self.verb == "strike" or isinstance(self.way, Response) else unready(game, piece)
        self.excuse(offers, piece, refusal or Refusal("has no target", "PL 10.1"))
        hexes = [] if refusal else self.way.hexes(game, self.side)
        for hex_ in sorted(hexes, key=lambda hex_: game.grid.distance(piece.hex, hex_))[:1]:
            if error := self._objection(piece, hex_):
                reason = f"no target. The nearest enemy is in {game.place_name(hex_)}, but {error.reason}"
                offers["idle"][piece.id] = {"reason": reason, "rule": error.rule}

    def orders_at(self, hex_: int, via: list[int]) -> list[str]:
        orders = [self._order(attack) for attack in self._attacks(hex_, not self.selection)]
        if orders and self.selection:
            joined = self._attacks(hex_, True)
            orders += [
                self._order(attack) for attack in joined if len(attack.targets) < 2 or attack is joined[0]
            ]
        chosen = [piece.index for piece in self.pieces]
        orders += [
            a.text for a in self.pending.actions if a.verb != "attack" and a.hex == hex_ and a.piece in chosen
        ]
        if orders or not self.selection:
            return list(dict.fromkeys(orders))
        return [f"{self.verb} {' '.join(self.selection)} at {self.game.place_name(hex_)}"]

    def arrange(self, previews: list[Preview], hex_: int) -> list[Preview]:
        """The selection's own attacks come first, and among those the most harmful."""
        index = self.game.scenario.piece_index

        def helped(shown: Preview) -> bool:
            firers = [word for word in shown["order"].partition(" at ")[0].split() if word in index]
            return bool(self.selection) and not set(firers) <= set(self.selection)

        def harm(shown: Preview) -> float:
            struck = [piece for forecast in shown["forecasts"][:1] for piece in forecast["pieces"]]
            return sum(
                _WORTH.get(o["label"], 0) * o["percent"] for piece in struck for o in piece["outcomes"]
            )

        own = {self._order(attack): attack for attack in self._attacks(hex_, False)}
        for shown in previews:
            if attack := own.get(shown["order"]):
                needed = self._thrifty(attack, []).guns
                spare = [gun.name for gun in attack.guns if gun not in needed]
                shown["notes"] += [f"The odds are the same without {listed(spare)}."] if spare else []
            if helped(shown):
                shown["label"] = f"With all who can join. {shown['label']}"
            for piece in [piece for piece in self.pieces if piece.id not in shown["order"].split()]:
                error = self._objection(piece, hex_)
                why = f": {error.reason} ({error.rule})" if error else ""
                shown["notes"].append(f"{piece.name} takes no part{why.replace(piece.name, 'it', 1)}.")
        return sorted(previews, key=lambda shown: (helped(shown), -harm(shown)))
