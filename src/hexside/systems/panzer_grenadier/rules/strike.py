"""Taking a blow through its steps in play: real dice, the owner's choice of losses, and the log."""

from __future__ import annotations

from typing import Any, ClassVar

from hexside.engine.decisions import Action, Decision
from hexside.engine.dice import Roll, Throw
from hexside.engine.errors import IllegalAction
from hexside.engine.events import Modifier, listed, net
from hexside.engine.procedures import Deed, Procedure
from hexside.systems.panzer_grenadier.rules import hiding, wording
from hexside.systems.panzer_grenadier.rules.attacks import Attack, Rating, ordeal
from hexside.systems.panzer_grenadier.rules.battle import Battle, piece_action
from hexside.systems.panzer_grenadier.rules.blow import LEADERS, LOSSES, LOT, ROLL, SHOCK, Blow
from hexside.systems.panzer_grenadier.rules.blow_odds import Toll
from hexside.systems.panzer_grenadier.rules.casualties import MopUp, bail_out, set_condition
from hexside.systems.panzer_grenadier.rules.charts import NO_CHECK
from hexside.systems.panzer_grenadier.rules.penalties import Penalty
from hexside.systems.panzer_grenadier.rules.pieces import GOOD_ORDER, Piece


class Strike(Procedure[Battle]):
    """A blow from a rated attack, or with no rating a morale check that `rule` calls for."""

    uncertain: ClassVar[bool] = True

    def __init__(self, blow: Blow, rating: Rating | None, rule: str = "14.1") -> None:
        super().__init__()
        self.blow = blow
        self.rating = rating
        self.rule = rule
        self.toll: Toll | None = None  # only in a game that is `forecasting`, and not in its clones

    def copy(self) -> Strike:
        return Strike(self.blow.copy(), self.rating, self.rule)

    def advance(self, game: Battle) -> Decision | None:
        blow = self.blow
        if blow.finished():
            self._finish(game)
        elif blow.stage == ROLL:
            self._roll(game)
        elif blow.stage == LOSSES:
            pieces = [self._piece(game, i) for i in blow.candidates()]
            actions = [piece_action("lose", piece) for piece in pieces]
            if len(actions) > 1:
                prompt = "Which piece takes the loss?"
                return game.ask_aside(pieces[0].side, "casualty", prompt, actions, [p.index for p in pieces])
            self.choose(game, actions[0])
        elif blow.stage == LEADERS:
            self._roll_for_leader(game)
        elif blow.stage == LOT:
            self._draw_lot(game)
        else:
            penalty = blow.penalty()
            if penalty is None or penalty.check != NO_CHECK:
                self._check(game, penalty)
            elif penalty.throw is None:
                self._suffer(game, penalty)
            else:
                self._try_its_luck(game, penalty, penalty.throw)
        return None

    def choose(self, game: Battle, action: Action) -> None:
        piece = game.pieces[action.piece]
        i = self.blow.aim.pieces.index(action.piece)
        if self.toll is not None:
            self.toll.note_choice(self.blow, i)
        self.blow.allot(i)
        fate = wording.fate(piece, self.blow.conditions[i])
        rule = "6.71" if piece.kind.leader else "7.6"
        game.tell("loss", piece.side, f"{game.named(piece)} is {fate}.", rule, self._data(game, piece, fate))
        self._commit(game, piece)

    def objection(self, game: Battle, action: Action) -> IllegalAction | None:
        if action.verb != "lose":
            return None
        names = " or ".join([self._piece(game, i).name for i in self.blow.candidates()])
        return IllegalAction(f"this loss must fall on {names}", "7.63" if self.blow.aim.assault else "7.61")

    def _piece(self, game: Battle, i: int) -> Piece:
        return game.pieces[self.blow.aim.pieces[i]]

    def _data(self, game: Battle, piece: Piece, fate: str) -> dict[str, Any]:
        return {"hex": game.place_name(piece.hex), "states": {piece.id: fate}}

    def _occasion(self, game: Battle) -> str:
        if self.rating is not None:
            return wording.headline(game, self.rating)
        first = self._piece(game, 0)
        return f"The {game.side_name(first.side)} stack in {game.place_name(first.hex)} checks its morale"

    def _roll(self, game: Battle) -> None:
        blow, rating = self.blow, self.rating
        first = self._piece(game, 0)
        who = first.id if rating is None else game.scenario.side_ids[rating.attack.side]
        if game.forecasting and rating is not None:
            self.toll = Toll(blow, game.scenario.side_ids[first.side])
        rolls: list[Roll] = []
        about = self._occasion(game) if blow.aim.throws else ""
        owing = self._owing(game) if rating is None else []
        secret = bool(owing) and owing[0].hidden
        for throw in blow.aim.throws:
            rolls.append(game.roll(throw, who, about, secret))
            blow.take(rolls[-1].faces)
        if rating is not None:
            wording.tell_attack(game, rating, blow, rolls)
            if self.toll is not None:
                game.events[-1].data["toll"] = self.toll.data
        else:
            text = f"{wording.they(game, owing, 'roll')} {rolls[0].total} for morale."
            game.tell(
                "stack-roll", first.side, text, blow.stack_rule or self.rule, None, rolls, secret=secret
            )
        self._commit(game, None)

    def _owing(self, game: Battle) -> list[Piece]:
        """Those who are to check, in a blow that no attack caused."""
        blow = self.blow
        imposed = [i for i, penalty in blow.owed if penalty.check != NO_CHECK]
        return [
            self._piece(game, i)
            for i, result in enumerate(blow.results)
            if result.check != NO_CHECK or i in imposed
        ]

    def _check(self, game: Battle, imposed: Penalty | None) -> None:
        blow = self.blow
        i = blow.cursor
        piece = self._piece(game, i)
        rule, penalty, why = "6.73" if blow.stage == SHOCK else self.rule, blow.check_owed(i), ""
        if imposed is not None:
            rule, penalty, why = imposed.rule, imposed.check, f"{game.hooks.title(imposed.rule)}: "
        morale, help_, changes = blow.morale(i), blow.help_for(i), blow.check_modifiers(i)
        throw = blow.throw()
        checks = f"{why}{game.named(piece)} checks M{penalty or ''}"
        about = f"{checks} against {morale + help_}"
        rolls = [] if throw is None else [game.roll(throw, piece.id, about, piece.hidden)]
        total = rolls[0].total if rolls else blow.stack_roll
        blow.take(rolls[0].faces if rolls else [])
        modified = total + penalty + net(changes)
        passed = modified <= morale + help_
        if not passed:
            hiding.appear(game, piece, "gives itself away")
        fate = "passes" if passed else wording.fate(piece, blow.conditions[i])
        outcome = fate if passed else "fails to no effect" if fate == "unharmed" else f"is {fate}"
        text = f"{checks}, {modified} against {morale + help_}, and {outcome}."
        modifiers = [Modifier(f"M{penalty}, to the roll", penalty, "14.1")] if penalty else []
        modifiers += changes
        modifiers += [Modifier("leader's bonus, to morale", help_, "6.5")] if help_ else []
        modifiers += [] if rolls else [Modifier(f"the stack's one roll, {total}", 0, blow.stack_rule)]
        if not passed and blow.overruled:
            modifiers.append(Modifier(game.hooks.title(blow.overruled).lower(), 0, blow.overruled))
        detail = [f"Rolled {total}; morale {morale}."]
        data = self._data(game, piece, fate)
        game.tell("morale", piece.side, text, rule, data, rolls, modifiers, detail, piece.hidden)
        self._commit(game, None if passed else piece)

    def _suffer(self, game: Battle, penalty: Penalty) -> None:
        i = self.blow.cursor
        piece = self._piece(game, i)
        hiding.appear(game, piece, "gives itself away")
        self.blow.take([])
        fate = wording.fate(piece, self.blow.conditions[i])
        data = self._data(game, piece, fate)
        if fate == "unharmed":
            fate, data["changed"] = "no worse off", False
        text = f"{game.hooks.title(penalty.rule)}: {game.named(piece)} is {fate}."
        game.tell("loss", piece.side, text, penalty.rule, data, detail=[game.hooks.summary(penalty.rule)])
        self._commit(game, piece)

    def _try_its_luck(self, game: Battle, penalty: Penalty, throw: Throw) -> None:
        piece, title = self._piece(game, self.blow.cursor), game.hooks.title(penalty.rule)
        roll = game.roll(throw, piece.id, f"{title}: {game.named(piece)} rolls", piece.hidden)
        self.blow.take(roll.faces)
        news = "" if penalty.by_roll.get(roll.total) else ", to no effect"
        text = f"{title}: {game.named(piece)} rolls {roll.total}{news}."
        data = {"pieces": [piece.id], "changed": False}  # what follows has its own event
        detail = [game.hooks.summary(penalty.rule)]
        game.tell("house-rule", piece.side, text, penalty.rule, data, [roll], None, detail, piece.hidden)

    def _roll_for_leader(self, game: Battle) -> None:
        blow = self.blow
        i = blow.cursor
        leader = self._piece(game, i)
        throw = blow.throw()
        assert throw is not None
        roll = game.roll(throw, leader.id, f"{game.named(leader)} is at risk amid the losses")
        modifiers = [Modifier("steps lost in his hex", -blow.steps_lost, "6.7")]
        blow.take(roll.faces)
        fate = wording.fate(leader, blow.conditions[i])
        text = f"{game.named(leader)} rolls {roll.total} amid the losses and is {fate}."
        data = self._data(game, leader, fate)
        game.tell("leader", leader.side, text, "6.7", data, [roll], modifiers, ["He is lost on 2 or less."])
        self._commit(game, leader)

    def _draw_lot(self, game: Battle) -> None:
        blow = self.blow
        doomed, throw = [self._piece(game, i) for i in blow.doomed], blow.throw()
        rolls = [] if throw is None else [game.roll(throw, doomed[0].id)]
        leader = doomed[rolls[0].total - 1 if rolls else 0]
        blow.take(rolls[0].faces if rolls else [])
        lot = f", drawn by lot from {listed([p.name for p in doomed])}," if rolls else ""
        text = f"{game.named(leader)}{lot} is killed amid the losses."
        data, why = self._data(game, leader, "eliminated"), [game.hooks.summary(blow.killed_by)]
        game.tell("leader", leader.side, text, blow.killed_by, data, rolls, detail=why)
        self._commit(game, leader)

    def _commit(self, game: Battle, told: Piece | None) -> None:
        """Bring the pieces into line with the blow. Riders are told of here."""
        changed = [
            (piece, after, piece.aboard)
            for piece, after in zip(game.each(self.blow.aim.pieces), self.blow.conditions, strict=True)
            if piece.condition != after
        ]
        shaken = [piece for piece, after, _ in changed if piece.kind.transport and after]
        for piece, after, rode in changed:
            hiding.appear(game, piece, "gives itself away")
            if piece is not told:
                fate = wording.fate(piece, after)
                text = f"{game.named(piece)}{', riding,' if rode else ''} is {fate}."
                game.tell("loss", piece.side, text, "5.6" if rode else "6.7", self._data(game, piece, fate))
            set_condition(game, piece, after)
        for transport in shaken:
            if transport.state != GOOD_ORDER:
                bail_out(game, transport)

    def _finish(self, game: Battle) -> None:
        self.done = True
        if self.rating is None:
            return
        if self.toll is not None:
            self.toll.close(self.blow)
        game.run(aftermath(game, self.rating.attack, self.blow))


def aftermath(game: Battle, attack: Attack, blow: Blow) -> list[Procedure[Battle]]:
    """All that the switches have follow an attack's blow."""
    steps = [step for switch in game.hooks.aftermath for step in switch.aftermath(game, attack, blow)]
    if blow.recoil and not blow.encore:
        penalties = [each for switch in game.hooks.backlash for each in switch.backlash(game, attack, blow)]
        if penalties:
            steps.append(Ordeal(penalties))
    return steps


class Ordeal(Deed[Battle]):
    """Penalties, by piece, that fall at one moment. Hidden pieces need an ordeal apart from the others."""

    uncertain: ClassVar[bool] = True

    def __init__(self, penalties: list[tuple[int, Penalty]]) -> None:
        super().__init__()
        self.penalties = penalties

    def blows(self, game: Battle) -> list[Blow]:
        stacks: dict[tuple[int, int], list[tuple[int, Penalty]]] = {}
        for index, penalty in self.penalties:
            piece = game.pieces[index]
            if piece.hex >= 0 and not piece.aboard:
                stacks.setdefault((piece.side, piece.hex), []).append((index, penalty))
        return [ordeal(game, stacks[place]) for place in sorted(stacks)]

    def perform(self, game: Battle) -> None:
        blows = self.blows(game)
        hexes = sorted({game.pieces[blow.aim.pieces[0]].hex for blow in blows})
        steps: list[Procedure[Battle]] = [Strike(blow, None) for blow in blows]
        game.run([*steps, *[MopUp(hex_) for hex_ in hexes if game.is_assault_hex(hex_)]])
