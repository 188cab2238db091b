"""A computer player's next activation, shot or set-up, as the orders that a person would give."""

from hexside.engine.decisions import Action
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.suggesting import DryRun, Phrase, Way

_INTO = ("assault", "reinforce", "charge")


def suggest(run: DryRun) -> list[str]:
    if run.kind in ("deploy", "works"):
        return run.all_of_a_kind()
    first = run.ask()
    phrases = _Clerk(run).orders(first)
    if run.actions_of(phrases) is None:
        phrases = _those_allowed(run, phrases)
    return run.shortened(phrases) if phrases else [first.text]


def _those_allowed(run: DryRun, phrases: list[Phrase]) -> list[Phrase]:
    """Orders leave the chain of command to be worked out, and it may not reach as far as the player's."""
    allowed: list[Phrase] = []
    for phrase in phrases:
        allowed += [phrase] if run.actions_of([*allowed, phrase]) else []
    return allowed


class _Clerk:
    """Each method begins with an action that has been chosen, and reads on to the end of its order."""

    def __init__(self, run: DryRun) -> None:
        assert isinstance(run.game, Battle)
        self.run = run
        self.game = run.game

    def orders(self, first: Action) -> list[Phrase]:
        """None where the action says all that there is to say."""
        run, about = self.run, self._ids(self.run.first.pieces)
        if first is run.first.passive:
            return []
        if run.kind == "opportunity":
            return [self._opportunity(first)]
        if run.kind == "move":
            return self._move(about, first)
        if run.kind == "fire":
            return self._fire(about, first)
        if run.kind == "act" or (run.kind == "segment" and first.verb == "activate"):
            return self._activation(first)
        if run.kind == "segment" and first.verb in ("call", "smoke", "fly"):
            return self._from_afar(first)
        return []

    def _ids(self, pieces: list[int]) -> list[str]:
        return [piece.id for piece in self.game.each(pieces)]

    def _opportunity(self, first: Action) -> Phrase:
        mover = self.game.pieces[self.run.first.pieces[0]]
        if first.verb == "shoot":
            return Phrase("shoot", [first.last_word], f"at {mover.id}")
        self.game.take(first)
        firers = [first.last_word]
        while (joining := self.run.ask()).verb == "add":
            firers.append(joining.last_word)
            self.game.take(joining)
        return Phrase("fire", firers, f"at {self.game.place_name(mover.hex)}")

    def _from_afar(self, first: Action) -> list[Phrase]:
        support, action = [], first
        while action is first or action.verb == "call":
            support.append(action.last_word)
            self.game.take(action)
            action = self.run.ask()
        return [Phrase(action.verb, support, f"at {action.last_word}")]

    def _activation(self, action: Action) -> list[Phrase]:
        run, phrases, declared = self.run, [], []
        while True:
            self.game.take(action)
            if action.verb == "activate":
                declared.append(action.piece)
            elif action.verb == "recover":
                phrases.append(Phrase(action.text))
            elif run.kind in ("move", "fire"):
                read = self._move if run.kind == "move" else self._fire
                phrases += read(self._ids([action.piece]), run.ask())
            if run.kind not in ("declare", "act", "withdraw"):
                return phrases or [Phrase("hold", self._ids(declared or run.first.pieces))]
            action = run.ask()

    def _fire(self, unit: list[str], action: Action) -> list[Phrase]:
        run, verb = self.run, action.verb
        self.game.take(action)
        if verb == "hold":
            return []
        if verb == "smoke":
            return [Phrase(verb, unit, f"at {run.take().last_word}")]
        if verb == "shoot":
            return [Phrase(verb, unit, f"at {action.last_word}")]
        firers = unit.copy()
        while run.kind == "join":
            joining = run.take()
            firers += [joining.last_word] if joining.verb == "add" else []
        aim = f"{'into' if verb in _INTO else 'at'} {self.game.place_name(action.hex)}"
        return [Phrase(verb, firers, aim, [action.last_word] if verb == "charge" else [])]

    def _move(self, party: list[str], action: Action) -> list[Phrase]:
        way, phrases = Way(party), []
        while True:
            verb, last = action.verb, action.last_word
            if verb == "step":
                way.hexes.append(last)
            elif verb == "with":
                party.append(last)
            elif verb == "pace":
                way.manner = f"by {last}"
            elif verb == "exit":
                phrases.append(way.ending(verb))
            elif verb != "halt":
                phrases += [*way.so_far(), _on_the_spot(party[0], action)]
            self.game.take(action)
            if self.run.kind != "move":
                return phrases + way.so_far()
            action = self.run.ask()


def _on_the_spot(mover: str, action: Action) -> Phrase:
    verb, last = action.verb, action.last_word
    phrases = {
        "load": Phrase(verb, [last], f"onto {mover}"),
        "unload": Phrase(verb, [last]),
        "dig": Phrase(verb, [mover]),
        "lift": Phrase(verb, [mover]),
        "clear": Phrase(verb, [mover], f"at {last}"),
        "cross": Phrase(verb, [mover], f"to {last}"),
    }
    return phrases.get(verb) or Phrase(action.text)
