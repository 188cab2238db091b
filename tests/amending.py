"""Random games with an umpire's random changes: `python tests/amending.py [GAMES] [SYSTEM|SCENARIO...]`."""

import json
import sys
import traceback
from random import Random

from invariants import watch
from soak import scenarios_named
from support import MOST_ACTIONS, SYSTEMS, restless, switches_for

import hexside
from hexside import catalog
from hexside.engine.dice import RecordedDice


def form(game, side):
    return game.box.system.amendments(game.core.seen_by(side), side)


def random_change(random, game, side):
    """Mostly near other pieces, where there is most to go wrong."""
    core, offered = game.core, form(game, side)
    piece, other = random.choice(offered["pieces"]), random.choice(offered["pieces"])
    near = core.grid.by_name.get(other["hex"], random.randrange(core.grid.size))
    hex_ = core.grid.names[random.choice([near, near, *core.grid.neighbours[near]])]
    owner = random.choice(game.sides)
    carriers = [p.id for p in core.pieces if p.kind.symbol in ("truck", "wagon", "halftrack", "carrier")]
    states = [state["word"] for state in piece["states"]]
    if "full strength" in states and core.pieces[core.scenario.piece_index[piece["id"]]].counter.steps == 1:
        states.remove("full strength")  # the invariants know no piece that is stronger than it began
    return random.choice(
        [f"move {piece['id']} to {hex_}"] * 4
        + [f"set {piece['id']} {word}" for word in random.sample(states, min(4, len(states)))]
        + [f"add {random.choice(offered['types'][owner])['id']} for {owner} at {hex_}"] * 2
        + [f"move {piece['id']} aboard {random.choice([*carriers, other['id']])}"] * 2
        + [f"{random.choice(['remove', 'eliminate'])} {piece['id']}"]
    )


class UmpiredGame:
    """`changes` has each that was made, after how many actions and events, and by which side."""

    def __init__(self, scenario, seed, rules=None):
        self.game = hexside.new_game(scenario, switches_for(scenario, seed) if rules is None else rules, seed)
        self.random = Random(seed)
        self.watcher = watch(self.game)
        self.changes = []

    def meddle(self):
        side = self.random.randrange(2)
        self.propose(side, random_change(self.random, self.game, side))

    def propose(self, side, text):
        """Whether the change was made."""
        game, core = self.game, self.game.core
        closed = form(game, side)["closed"]
        before = (core.digest(), core.pending, core.scenario, len(game.journal.events))
        try:
            game.box.system.amend(core, side, text)
        except hexside.IllegalAction as error:
            assert before == (core.digest(), core.pending, core.scenario, len(game.journal.events))
            assert closed in ("", str(error))
            return False
        assert not closed
        told = [event for event in core.events if event.kind == "umpire"]
        assert len(told) == 1 and told[0].known_to(None)
        self.changes.append((len(game.journal.actions), before[3], side, text))
        self._watch_afresh()
        self.watcher.check([event for event in core.events if event not in told])
        return True

    def _watch_afresh(self):
        """A change may undo what play cannot: a loss, or an activation."""
        old, self.watcher = self.watcher, watch(self.game)
        for kept in ("ruins", "forts_lost"):
            if hasattr(old, kept):
                setattr(self.watcher, kept, getattr(old, kept))

    def check_resumption(self):
        game, journal = self.game, self.game.journal
        start, switches = journal.latest, game.core.rules.switches
        again = game.box.blueprint(switches).start(switches)
        again.resume(json.loads(json.dumps(start.position(), sort_keys=True)))
        again.dice = RecordedDice(journal.rolls[start.rolls :])
        again.proceed()
        changes = [change for change in self.changes if change[1] >= start.events]
        for number in range(start.actions, len(journal.actions) + 1):
            for _, _, side, text in [change for change in changes if change[0] == number]:
                game.box.system.amend(again, side, text)
            if number < len(journal.actions):
                again.play(journal.actions[number])
        assert again.digest() == game.digest() == game.clone().digest()
        assert not again.pending or list(map(str, again.pending.actions)) == list(
            map(str, game.pending.actions)
        )

    def play(self, until, rate, player=None):
        """To the start of turn `until`, or the end. A computer player is made afresh after each change."""
        game, players, known = self.game, {}, 0
        while game.pending and game.core.turn < until:
            assert len(game.journal.actions) < MOST_ACTIONS, "the game does not end"
            if self.random.random() < rate * (1 if game.core.between_acts() else 0.05):
                self.meddle()
            if len(self.changes) > known:
                players, known = {}, len(self.changes)
                if self.random.random() < 0.2:
                    self.check_resumption()
                    json.dumps([game.view(self.random.choice([*game.sides, None])), form(game, 0)])
            elif player is None:
                self.watcher.check(game.apply(restless(self.random, game.pending)))
            else:
                side = game.pending.side
                players[side] = players.get(side) or catalog.player(player, game.scenario.system, known)
                self.watcher.check(game.apply(game.answer(players[side])))
        self.check_resumption()
        return self


def main(games=200, *names):
    scenarios = [scenario for name in names or SYSTEMS for scenario in scenarios_named(name)]
    faults = changes = 0
    for number in range(int(games)):
        round_, place = divmod(number, len(scenarios))
        umpired = UmpiredGame(scenarios[place], round_ + place)
        try:
            umpired.play(4, 0.4).play(6, 0.1, "doctrine").play(9, 0.1)
        except Exception:
            faults += 1
            print(scenarios[place], round_ + place, umpired.changes[-3:], traceback.format_exc(limit=-3))
        changes += len(umpired.changes)
    print(f"{games} games, {changes} changes, {faults} failures")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
