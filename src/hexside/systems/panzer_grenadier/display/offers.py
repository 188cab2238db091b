"""What the player can do next, for each kind of decision."""

from hexside.board.grid import NO_HEX
from hexside.engine.decisions import Action, Decision, Refusal
from hexside.engine.events import listed
from hexside.engine.views import Button, HexKind, HexOffer, Offers
from hexside.systems.panzer_grenadier.display import alerts, setting_up, support
from hexside.systems.panzer_grenadier.display.choices import Choices
from hexside.systems.panzer_grenadier.display.labels import label, plain, refusal_view
from hexside.systems.panzer_grenadier.display.previews import preview
from hexside.systems.panzer_grenadier.display.proposals import proposed
from hexside.systems.panzer_grenadier.display.trays import piece_trays, support_trays
from hexside.systems.panzer_grenadier.orders.chains import widest_chains
from hexside.systems.panzer_grenadier.orders.expansion import ACTING, roles_of
from hexside.systems.panzer_grenadier.orders.gunnery import GrenadierGunnery
from hexside.systems.panzer_grenadier.orders.notation import is_verb, read_order
from hexside.systems.panzer_grenadier.rules import activation, command
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.opportunity import OpportunityFire
from hexside.systems.panzer_grenadier.rules.pieces import (
    DEMORALIZED,
    FIRING,
    MOVING,
    SECOND_SHOT,
    WALKED,
)
from hexside.systems.showing import blank_offers

_BRIEF_LABELS = {
    "dig": "Dig in",
    "lift": "Lift mines",
    "exit": "Leave the map",
    "hold": "Stay put",
    "recover": "Try to recover",
    "ready move": "Move later",
    "ready fire": "Fire later",
}
_CLICKS = {
    "move": "a blue hex to move there",
    "attack": "a ringed enemy to attack",
    "place": "a blue hex to fire smoke into it",
}
_HEX_VERBS: dict[str, HexKind] = {
    "flee": "move",
    "escape": "move",
    "smoke": "place",
    "strike": "attack",
    "bombard": "attack",
}


def hex_answers(game: Battle) -> dict[int, list[Action]]:
    """By hex, the actions of a question that a click on the map answers, with no selection."""
    pending = game.pending
    found: dict[int, list[Action]] = {}
    for action in pending.actions if pending and pending.kind not in ("segment", *ACTING) else []:
        if action.verb in _HEX_VERBS:
            found.setdefault(action.hex if action.hex >= 0 else game.pieces[action.piece].hex, []).append(
                action
            )
    return found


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
        self.support = support.Support(game, side, selection, manner)
        placing = kind in ("deploy", "works")
        shown = preview(game, side, draft, None) if draft or placing else None
        self.sound = shown is None or shown["refusal"] is None
        prompt = plain(game, pending.prompt) if pending else ""
        self.offers: Offers = blank_offers(prompt, self.support.ids or list(selection)) | {
            "notice": alerts.of_surprise(game, side) if kind in ACTING else "",
            "drafting": placing or kind == "segment",
            "setting_up": placing,
            "suggestion": "Deploy for me" if placing else "",
            "complete": bool(draft) and self.sound,
            "draft": shown,
        }

    def build(self) -> Offers:
        pending = self.game.pending
        if pending is None or not pending.actions or not self.sound:
            return self.offers
        if pending.kind == "deploy":
            setting_up.offer_places(self.game, self.side, self.draft, self.pieces, self.offers)
        elif pending.kind == "works":
            setting_up.offer_works(self.game, self.side, self.draft, self.offers)
        elif pending.kind == "opportunity":
            self._opportunity()
        elif pending.kind == "segment" or (pending.kind in ACTING and pending.kind != "withdraw"):
            self._activation(pending)
        else:
            self._question(pending)
        busy = self.draft or (pending.kind == "segment" and self.offers["selection"])
        if pending.passive and not busy:
            self.offers["buttons"].append(self._action(pending.passive))
        return self.offers

    def _question(self, pending: Decision) -> None:
        game, offers = self.game, self.offers
        offers["ready"] = [game.pieces[a.piece].id for a in pending.actions if a.verb in ("lose", "assign")]
        offers["hexes"] = [self._hex(h, _HEX_VERBS[there[0].verb]) for h, there in hex_answers(game).items()]
        if any(action.verb == "assign" for action in pending.actions):
            trays = piece_trays(game, self.side, offers["ready"], stacked=False)
            # A leader's button says where he is, and there may be a dozen of them.
            offers["trays"] = [t for t in trays if t["kind"] != "later" and pending.kind != "spotter"]
            offers["suggestion"] = "Choose for me"
        answers = [a for a in pending.actions if a is not pending.passive and a.verb != "smoke"]
        chosen = [action for action in answers if action.piece in self.pieces]
        offers["buttons"] = [self._action(action) for action in chosen or answers]

    def _hex(self, hex_: int, kind: HexKind) -> HexOffer:
        return {"hex": self.game.place_name(hex_), "kind": kind}

    def _action(self, action: Action) -> Button:
        words = label(self.game, self.side, action.text)
        if action.verb == "pass" and alerts.pass_is_final(self.game, self.side):
            words = "Pass for the rest of the turn"
        return {"label": words, "order": action.text, "hint": "", "at_once": True}

    def _brief(self, order: str) -> Button:
        """The selection is in view, so a button need not list it."""
        words = order.split()
        button: Button = {
            "label": label(self.game, self.side, order),
            "order": order,
            "hint": "",
            "at_once": False,
        }
        brief = _BRIEF_LABELS.get(f"{words[0]} {words[-1]}") or _BRIEF_LABELS.get(words[0])
        if words[0] == "recover" and "with" in words:
            brief = f"Recover with {self.game.pieces[self.game.scenario.piece_index[words[-1]]].name}"
        if words[0] == "hold" and self.offers["drafting"]:
            button["label"] = "Activate a distant leader"
            button["hint"] = "The headquarters stays put. Give orders next to any one leader and his command."
        elif brief:
            button["label"], button["hint"] = brief, button["label"]
        button["at_once"] = words[0] in ("recover", "dig") and self._stands_alone(order)
        return button

    def _stands_alone(self, order: str) -> bool:
        """Whether it is a whole activation, with nobody to join it and nothing to warn of."""
        if self.draft or not self.offers["drafting"]:
            return False
        then = Offering(self.game, self.side, [order], [], "").build()
        return then["complete"] and not then["ready"] and not (then["draft"] and then["draft"]["warnings"])

    def _idle(self, id_: str, refusal: Refusal, name: str) -> None:
        self.offers["idle"][id_] = {"reason": f"{name} {refusal.reason}", "rule": refusal.rule}

    def _opportunity(self) -> None:
        game, gunnery = self.game, GrenadierGunnery()
        chance = game.stack[-1]
        assert isinstance(chance, OpportunityFire)
        volleys = [gunnery.volley(game, opening.verb, opening.units) for opening in gunnery.openings(game)]
        volleys.sort(key=lambda volley: -volley[1])
        for order, harm in volleys:
            pieces = game.each(read_order(game, self.side, order).pieces)
            firers = listed([f"hidden {piece.name}" if piece.hidden else piece.name for piece in pieces])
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
                if refusal is activation.OUT_OF_COMMAND:
                    offers.setdefault("later", []).append(piece.id)
        on_call = [] if self.draft else support.on_call(game)
        offers["ready"] += on_call
        if all(choices.after.game.pieces[index].hex < 0 for index in self.pieces):
            offers["trays"] = piece_trays(choices.after.game, self.side, offers["ready"], stacked=True)
            if pending.kind == "segment" and not self.draft:
                self._off_board(on_call)
        if self.support.ids:
            self._support_orders(on_call)
        else:
            self._piece_orders(choices)
        if pending.kind == "segment":
            offers["prompt"] = self._segment_prompt(pending, ready) + self._paces_of_some(choices)
        elif pending.kind == "move" and pending.passive and offers["hexes"]:
            offers["prompt"] = (
                f"Click a blue hex to move {game.pieces[pending.pieces[0]].name}, or stop here."
            )
        elif pending.kind == "act" and pending.passive is None:
            offers["prompt"] = "The segment cannot end until the activated pieces have done what they must."

    def _off_board(self, on_call: list[str]) -> None:
        trays = support_trays(self.game, self.side)
        self.offers["trays"] = trays + self.offers["trays"]
        for id_ in [id_ for tray in trays for id_ in tray["pieces"] if id_ not in on_call]:
            if objection := support.why_not_on_call(self.game, self.side, id_):
                self.offers["idle"][id_] = refusal_view(self.game, objection)

    def _support_orders(self, on_call: list[str]) -> None:
        if set(self.support.ids) <= set(on_call):
            kind: HexKind = "place" if self.support.smoking else "attack"
            self.offers["hexes"] = [self._hex(hex_, kind) for hex_ in self.support.hexes()]
            self.offers["manners"] = self.support.manners()

    def _piece_orders(self, choices: Choices) -> None:
        offers = self.offers
        offers["buttons"], offers["pickers"] = proposed(choices)
        if not self.pieces:
            return
        offers["manners"] = choices.manners()
        offers["buttons"] = [self._brief(order) for order in choices.other_orders()] + offers["buttons"]
        if choices.smoking:
            offers["hexes"] = [self._hex(hex_, "place") for hex_ in choices.smoke_hexes()]
            return
        targets = choices.targets()
        offers["hexes"] = [self._hex(hex_, "move") for hex_ in choices.destinations() if hex_ not in targets]
        offers["hexes"] += [self._hex(hex_, "attack") for hex_ in targets]

    def _segment_prompt(self, pending: Decision, ready: set[int]) -> str:
        kinds = {offer["kind"] for offer in self.offers["hexes"]}
        ways = [words for kind, words in _CLICKS.items() if kind in kinds]
        if ways:
            return f"Click {', or '.join(ways)}."
        if self.support.ids:
            whose = "all of these guns" if self.support.ids[1:] else "these guns"
            smoke = " They can fire smoke." if self.offers["manners"] else ""
            return f"No target is spotted for {whose} (9.1).{smoke}"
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

    def _paces_of_some(self, choices: Choices) -> str:
        labels = [pace.label.lower() for pace in choices.paces_of_some]
        return f" For {' or '.join(labels)}, select only those who may." if labels else ""

    def _can_join(self, choices: Choices) -> set[int]:
        game = self.game
        if not self.draft:
            return {piece.index for piece in command.ready_pieces(game, self.side)}
        if not all(is_verb(game, text.split()[0]) for text in self.draft):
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
