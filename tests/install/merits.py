"""Prints what `search` makes of each plan in a scenario's third turn, for whichever build runs it."""

import sys

import hexside
from hexside import catalog
from hexside.players.player import Seat

if __name__ == "__main__":
    game = hexside.new_game(sys.argv[1], seed=1)
    doctrine, search = (catalog.player(name, game.scenario.system, 1) for name in ("doctrine", "search:1"))
    while game.core.turn < 3 or not search.ponders(Seat(game.core)):
        game.apply(game.answer(doctrine))
    game.answer(search)
    print(search.merits)
