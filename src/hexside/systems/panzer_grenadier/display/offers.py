"""What the player can do next, for each kind of decision."""

from hexside.board.grid import NO_HEX
from hexside.engine.decisions import NOBODY, Action, Decision, Refusal
from hexside.engine.events import listed
from hexside.engine.views import Button, HexOffer, Offers
from hexside.systems.panzer_grenadier.display.choices import Choices
from hexside.systems.panzer_grenadier.display.previews import label, laid_out, placement, preview
from hexside.systems.panzer_grenadier.display.trays import artillery_trays, piece_trays
from hexside.systems.panzer_grenadier.orders.chains import widest_chains
from hexside.systems.panzer_grenadier.orders.expansion import ACTING, roles_of
from hexside.systems.panzer_grenadier.orders.gunnery import GrenadierGunnery
from hexside.systems.panzer_grenadier.orders.notation import FORMS, read_order
from hexside.systems.panzer_grenadier.rules import activation, bombardment, command, deployment
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.fire import enemy_hexes
from hexside.systems.panzer_grenadier.rules.opportunity import OpportunityFire
from hexside.systems.panzer_grenadier.rules.pieces import (
    DEMORALIZED,
    FIRING,
    MOVING,
    SECOND_SHOT,
    WALKED,
    stack_number,
)

_ACTION_LABELS = {
    "pass": "Pass",
    "end": "End the segment",
    "halt": "Stop here",
    "hold": "Hold fire",
    "decline": "Hold fire",
    "lose": "{who} takes the loss",
    "assign": "Give to {who}",
    "flee": "Flee to {hex}",
    "escape": "Slip into {hex}",
}
_BRIEF_LABELS = {
    "dig": "Dig in",
    "exit": "Leave the map",
    "hold": "Stay put",
    "recover": "Try to recover",
    "ready move": "Move later",
    "ready fire": "Fire later",
}
_CLICKS = {"move": "a blue hex to move there", "attack": "a ringed enemy to attack"}


class Offering:
    """Builds the offers for one draft and selection."""

    def __init__(self, game: Battle, side: int, draft: list[str], selection: list[str], manner: str) -> None:
        self.game = game
        self.side = side
        self.draft = draft
        self.manner = manner
        pending = game.pending
        kind = pending.kind if pending else ""
        alone = pending and kind == "act" and len(pending.pieces) == 1 and not selection
        if pending and (alone or kind in ("move", "fire", "flee", "escape")):
            selection = [game.pieces[index].id for index in pending.pieces]
        index = game.scenario.piece_index
        self.pieces = [
            index[id_] for id_ in selection if id_ in index and game.pieces[index[id_]].side == side
        ]
        self.increments = [i for i in game.force(side).artillery if i.id in selection]
        shown = preview(game, side, draft, None) if draft or kind == "deploy" else None
        self.sound = shown is None or shown["refusal"] is None
        self.offers: Offers = {
            "prompt": pending.prompt if pending else "",
            "drafting": kind in ("segment", "deploy"),
            "setting_up": kind == "deploy",
            "ready": [],
            "idle": {},
            "selection": list(selection),
            "hexes": [],
            "buttons": [],
            "manners": [],
            "trays": [],
            "complete": bool(draft) and self.sound,
            "draft": shown,
        }

    def build(self) -> Offers:
        pending = self.game.pending
        if pending is None or not pending.actions or not self.sound:
            return self.offers
        if pending.kind == "deploy":
            self._deployment(pending)
        elif pending.kind == "opportunity":
            self._opportunity()
        elif pending.kind == "segment" or (pending.kind in ACTING and pending.kind != "withdraw"):
            self._activation(pending)
        else:
            self.offers["ready"] = [
                self.game.pieces[a.piece].id for a in pending.actions if a.verb in ("lose", "assign")
            ]
            self.offers["hexes"] = [
                self._hex(a.hex, "move") for a in pending.actions if a.verb in ("flee", "escape")
            ]
            if any(action.verb == "assign" for action in pending.actions):
                self.offers["trays"] = piece_trays(self.game, self.side, self.offers["ready"], stacked=False)
            answers = [action for action in pending.actions if action is not pending.passive]
            chosen = [action for action in answers if action.piece in self.pieces]
            self.offers["buttons"] = [self._action(action) for action in chosen or answers]
        switches = [switch.id for switch in self.game.rules.switches]
        if not self.draft and not (pending.kind == "segment" and self.offers["selection"]):
            self.offers["buttons"] += [
                self._action(action)
                for action in pending.actions
                if action is pending.passive or action.verb in switches
            ]
        return self.offers

    def _hex(self, hex_: int, kind: str) -> HexOffer:
        return {
            "hex": self.game.place_name(hex_),
            "kind": "attack" if kind == "attack" else "move" if kind == "move" else "place",
        }

    def _action(self, action: Action) -> Button:
        game = self.game
        who = "" if action.piece == NOBODY else game.pieces[action.piece].name
        where = game.place_name(action.hex) if action.hex >= 0 else ""
        words = _ACTION_LABELS.get(action.verb, "").format(who=who, hex=where) or label(
            game, self.side, action.text
        )
        return {"label": words, "order": action.text, "hint": "", "at_once": True}

    def _order(self, order: str, hint: str = "") -> Button:
        words = label(self.game, self.side, order)
        return {"label": words, "order": order, "hint": hint, "at_once": False}

    def _brief(self, order: str) -> Button:
        """The selection is in view, so a button need not list it."""
        button, words = self._order(order), order.split()
        brief = _BRIEF_LABELS.get(f"{words[0]} {words[-1]}") or _BRIEF_LABELS.get(words[0])
        if words[0] == "recover" and "with" in words:
            brief = f"Recover with {self.game.pieces[self.game.scenario.piece_index[words[-1]]].name}"
        if brief:
            button["label"], button["hint"] = brief, button["label"]
        return button

    def _idle(self, id_: str, refusal: Refusal, name: str) -> None:
        self.offers["idle"][id_] = {"reason": f"{name} {refusal.reason}", "rule": refusal.rule}

    def _deployment(self, pending: Decision) -> None:
        game, offers = self.game, self.offers
        after = laid_out(game, self.draft)
        left = len([piece for piece in after.each(pending.pieces) if piece.hex == NO_HEX])
        offers["ready"] = [piece.id for piece in game.each(pending.pieces)]
        offers["complete"] = not left
        offers["trays"] = piece_trays(after, self.side, offers["ready"], stacked=False)
        if left:
            offers["prompt"] = f"Set up within the marked zone: {left} to place."
        elif offers["trays"]:
            offers["prompt"] = "Reinforcements will enter in the stacks below. Adjust anything, or confirm."
        else:
            offers["prompt"] = "All are placed. Adjust, or confirm."
        for piece in after.each([index for index in self.pieces if index in pending.pieces][:1]):
            current = placement(after, piece) if piece.hex != NO_HEX else ""
            if current:
                after.put(piece, NO_HEX)
                piece.carrier = NOBODY
            actions = deployment.placements(after, piece)
            on_ground = [action for action in actions if action.other == NOBODY and action.hex >= 0]
            offers["hexes"] = [self._hex(action.hex, "place") for action in on_ground]
            for action in actions:
                if action not in on_ground and action.text != current:
                    button = self._order(action.text)
                    button["label"] = (
                        f"To stack {stack_number(action.hex)}"
                        if action.other == NOBODY
                        else f"Aboard {game.pieces[action.other].name}"
                    )
                    offers["buttons"].append(button)

    def _opportunity(self) -> None:
        game, gunnery = self.game, GrenadierGunnery()
        chance = game.stack[-1]
        assert isinstance(chance, OpportunityFire)
        volleys = [gunnery.volley(game, opening.verb, opening.units) for opening in gunnery.openings(game)]
        volleys.sort(key=lambda volley: -volley[1])
        for order, harm in volleys:
            firers = listed([piece.name for piece in game.each(read_order(game, self.side, order).pieces)])
            words = f"{'Anti-tank fire' if order.startswith('shoot') else 'Fire'} with {firers} ({harm:.0%})"
            hint = f"{harm:.0%} to harm the mover"
            self.offers["buttons"].append({"label": words, "order": order, "hint": hint, "at_once": True})
        if volleys and not self.pieces:
            self.pieces = read_order(game, self.side, volleys[0][0]).pieces
            self.offers["selection"] = [piece.id for piece in game.each(self.pieces)]
        able = {action.piece for action in chance.shots(game)}
        for piece in game.army(self.side):
            if piece.index in able:
                self.offers["ready"].append(piece.id)
            elif refusal := chance.refusal(game, piece, piece.values.direct is None):
                self._idle(piece.id, refusal, piece.name)
        self.offers["hexes"] = [self._hex(chance.hex, "attack")] if able & set(self.pieces) else []

    def _activation(self, pending: Decision) -> None:
        game, offers = self.game, self.offers
        choices = Choices(game, self.side, self.draft, self.pieces, self.manner)
        ready = self._can_join(choices) if pending.kind == "segment" else self._still_to_act(pending)
        for piece in game.each(game.situation.of_side[self.side]):
            if piece.index in ready:
                offers["ready"].append(piece.id)
            elif piece.hex != NO_HEX:
                given = choices.after.game.pieces[piece.index].acted or pending.kind != "segment"
                refusal = command.unready(game, piece) or (
                    activation.NOT_FREE if given else activation.OUT_OF_COMMAND
                )
                self._idle(piece.id, refusal, piece.name)
        callable_ = [
            action.last_word for action in pending.actions if action.verb == "call" and not self.draft
        ]
        offers["ready"] += callable_
        if all(choices.after.game.pieces[index].hex < 0 for index in self.pieces):
            offers["trays"] = piece_trays(choices.after.game, self.side, offers["ready"], stacked=True)
            offers["trays"] += artillery_trays(game, self.side) if callable_ else []
        if self.increments and all(increment.id in callable_ for increment in self.increments):
            hexes = enemy_hexes(game, self.side)
            seen = [
                h for h in hexes if not bombardment.off_board_refusal(game, self.side, self.increments, h)
            ]
            offers["hexes"] = [self._hex(hex_, "attack") for hex_ in seen]
        elif self.pieces:
            targets = choices.targets()
            offers["hexes"] = [
                self._hex(hex_, "move") for hex_ in choices.destinations() if hex_ not in targets
            ]
            offers["hexes"] += [self._hex(hex_, "attack") for hex_ in targets]
            offers["buttons"] = [self._brief(order) for order in choices.other_orders()]
            offers["manners"] = choices.manners()
        if pending.kind == "segment":
            offers["prompt"] = self._segment_prompt(pending, ready)
        elif pending.kind == "act" and pending.passive is None:
            offers["prompt"] = "The segment cannot end until the activated pieces have done what they must."

    def _segment_prompt(self, pending: Decision, ready: set[int]) -> str:
        kinds = {offer["kind"] for offer in self.offers["hexes"]}
        ways = [words for kind, words in _CLICKS.items() if kind in kinds]
        if ways:
            return f"Click {', or '.join(ways)}."
        if self.increments:
            return "No leader spots a target for the guns (9.1)."
        if self.pieces:
            return "The selection has nowhere to go and no target. Point at a hex to learn why."
        if self.draft:
            return (
                "Confirm the activation, or give orders to the highlighted pieces."
                if ready
                else "Confirm the activation."
            )
        owing = [piece.name for piece in self.game.each(sorted(ready)) if piece.state == DEMORALIZED]
        return (
            f"{pending.prompt} Before you may pass, {listed(owing)} must try to recover."
            if owing
            else pending.prompt
        )

    def _can_join(self, choices: Choices) -> set[int]:
        game = self.game
        if not self.draft:
            return {piece.index for piece in command.ready_pieces(game, self.side)}
        if not all(text.split()[0] in FORMS for text in self.draft):
            return set()
        orders = [read_order(game, self.side, text) for text in self.draft]
        named = roles_of(game, orders)
        if not named:
            return set()
        after = choices.after.game
        joining = {piece.index for chain in widest_chains(game, self.side, set(named)) for piece in chain}
        open_move = [
            piece.index
            for piece in after.each(after.march.party if after.march else [])
            if piece.kind.transport and any(p.kind.rides for p in after.at(piece.hex, self.side))
        ]
        walked = [i for i in named if after.pieces[i].role == WALKED and after.pieces[i].aboard]
        second = [index for index in named if after.pieces[index].role == SECOND_SHOT]
        return (joining - set(named)) | {*open_move, *walked, *second}

    def _still_to_act(self, pending: Decision) -> set[int]:
        if pending.kind != "act":
            return set(pending.pieces)
        army = self.game.each(self.game.situation.of_side[self.side])
        helpers = [p.index for p in army if p.role in (FIRING, MOVING) and (p.kind.leader or p.aboard)]
        return {*pending.pieces, *helpers}
