"""The other engines at work. Each function plays from a seed, and gives the seconds that one unit took."""

from functools import cache
from random import Random
from time import process_time

import chess
import pyspiel
from catanatron import Color, Game, RandomPlayer

CHESS_GAMES = 20
CLONES = 3000


@cache
def _lengths(seed: int) -> list[int]:
    """Worked out beforehand, since asking whether the game is over is no part of a move."""
    random, lengths = Random(seed), []
    for _ in range(CHESS_GAMES):
        board = chess.Board()
        while not board.is_game_over():
            board.push(random.choice(list(board.legal_moves)))
        lengths.append(board.ply())
    return lengths


def chess_move(seed: int) -> float:
    lengths, random = _lengths(seed), Random(seed)
    started = process_time()
    for length in lengths:
        board = chess.Board()
        for _ in range(length):
            board.push(random.choice(list(board.legal_moves)))
    return (process_time() - started) / sum(lengths)


def hive_move(seed: int) -> float:
    hive, random, moves = pyspiel.load_game("hive"), Random(seed), 0
    started = process_time()
    for _ in range(10):
        state = hive.new_initial_state()
        while not state.is_terminal():
            state.apply_action(random.choice(state.legal_actions()))
            moves += 1
    return (process_time() - started) / moves


def _catan(seed: int) -> Game:
    return Game([RandomPlayer(colour) for colour in Color], seed=seed + 1)  # it takes 0 for no seed


def catanatron_move(seed: int) -> float:
    moves, started = 0, process_time()
    for number in range(5):
        game = _catan(5 * seed + number)
        game.play()
        moves += len(game.state.actions)
    return (process_time() - started) / moves


def catanatron_clone(seed: int) -> float:
    """Half-way through a game of four."""
    whole = _catan(seed)
    whole.play()
    game = _catan(seed)
    while len(game.state.actions) < len(whole.state.actions) // 2 and game.winning_color() is None:
        game.play_tick()
    started = process_time()
    for _ in range(CLONES):
        game.copy()
    return (process_time() - started) / CLONES
