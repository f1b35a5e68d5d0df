"""How far the engine is from the processor's limit.

A game that is played over and over teaches the processor its branches and fills its caches. What
is left is about the time that the same instructions would take if nothing made them wait.
"""

from itertools import product
from statistics import median

import decklab
from benchmarks.scoreboard import Scoreboard
from benchmarks.sides import DECKS
from decklab.run.match import checked_match
from decklab.run.simulator import Simulator

GAMES, REPEATS = 400, 30


def run(board: Scoreboard) -> None:
    for game, agent in product(DECKS, ("random", "heuristic", "learned")):
        decks = list(map(decklab.load_pool(game).deck, DECKS[game]))
        simulator = Simulator(checked_match(decks, agent, seed=0).pack())
        simulator.play(GAMES, GAMES)  # Its memory is then in place.
        fresh = known = 0.0
        for number in range(GAMES):
            call = median(simulator.play(number, 0).seconds for _ in range(REPEATS))
            first, *later = (simulator.play(number, 1).seconds - call for _ in range(REPEATS))
            fresh, known = fresh + first, known + median(later)
        times = f"{known / GAMES * 1e6:.1f} microseconds a game, from {fresh / GAMES * 1e6:.1f}"
        board.note(f"{game}, {agent}: a known game's speed", f"{fresh / known:.1f} times; {times}")
