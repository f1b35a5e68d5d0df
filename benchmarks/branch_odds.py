"""Measures the odds of every game's branches: `python -m benchmarks.branch_odds`.

The same source gives the same odds on any machine, so they replace the shipped ones unchanged.
"""

from collections.abc import Iterator
from itertools import combinations

import decklab
from benchmarks.pools import varied_decks
from decklab.engine.contract import GameDefinition
from decklab.games.bundled import bundled_pools
from decklab.games.registry import all_games
from decklab.jit.odds import write_odds
from decklab.jit.program import Build, measured_odds
from decklab.model.pool import Deck
from decklab.run.machine import machine_for, odds_file
from decklab.run.match import checked_match
from decklab.run.simulator import Simulator

# For each pair of decks, so that each player takes about as long.
GAMES = {"random": 200, "heuristic": 400, "learned": 16}
VARIED_POOLS = 6


def pairs_of(game: GameDefinition) -> Iterator[list[Deck]]:
    for name in bundled_pools():
        if (pool := decklab.load_pool(name)).schema.game == game.name:
            yield from map(list, combinations(pool.decks(), 2))
            yield from (varied_decks(name, seed) for seed in range(VARIED_POOLS))


def measure(game: GameDefinition) -> None:
    for decks in pairs_of(game):
        for agent, games in GAMES.items():
            Simulator(checked_match(decks, agent, 0).pack(), Build.COUNTING).play(0, games)
    write_odds(odds_file(game), measured_odds(machine_for(game, Build.COUNTING)))
    print(f"Wrote {odds_file(game)}")


if __name__ == "__main__":
    for each in all_games().values():
        measure(each)
