"""How many games a study saves by dealing a changed deck the same cards as the unchanged one."""

from dataclasses import replace
from itertools import permutations
from math import inf
from statistics import median

import decklab
from benchmarks.scoreboard import Scoreboard
from decklab.decks.generation import swapped
from decklab.run.batches import Request
from decklab.run.match import checked_match
from decklab.run.practice import Practice
from decklab.run.runner import Runner
from decklab.studies.evaluate import Variant, evaluate

POOL = "hallowed-grounds"
DECKS = ("dread", "holy", "bloody")
PAIRING_BLOCKS = 3_000


def run(board: Scoreboard) -> None:
    """The games needed for some precision go as the variance, so the saving is its ratio."""
    pool = decklab.load_pool(POOL)
    savings = []
    with Runner() as runner:
        for deck, opponent in permutations(map(pool.deck, DECKS), 2):
            base = Practice(deck.pool).given_to_all(checked_match([deck, opponent], "heuristic", 0))
            braves = [card.id for card, _ in deck.entries() if card.type == "Brave"]
            swaps = [Variant([swapped(deck, out, in_)]) for out, in_ in permutations(braves, 2)]
            field = [Request(replace(base, baselines=[deck]), PAIRING_BLOCKS)]
            (before,), *afters = evaluate([Variant(), *swaps], field, runner, "Pairing")
            for (after,) in afters:
                apart = before.score().error ** 2 + after.score().error ** 2
                paired = after.score_change(before).variance  # 0 if the swap changed no result.
                savings.append(apart / paired if paired else inf)
    spread = f"{len(savings)} swaps, from {min(savings):.0f} to {max(savings):.0f}"
    board.at_least("times fewer games for the median Brave swap", median(savings), 10, spread)
