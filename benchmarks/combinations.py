"""Whether a pair of cards that is made to work together is the first combination.

`python -m benchmarks.combinations [EFFORT] [TRIALS]` runs it alone, with so many for each pool.
"""

import logging
import sys
import time
from itertools import combinations
from random import Random

import decklab
from benchmarks.scoreboard import Scoreboard
from decklab.games.registry import game_of
from decklab.model.card import Card
from decklab.model.pool import Pool
from decklab.studies.combinations.combos import Combinations, find_combinations
from decklab.studies.combinations.decks import copies_tried
from decklab.studies.efforts import DEFAULT_EFFORT, parse_effort
from decklab.studies.roster import roster_of
from decklab.studies.study import Options, open_study

POOLS = "living-hell", "mana-duel", "lanes", "blockers"
TRIALS = 5


def planted(pool: Pool, seed: int) -> tuple[Pool, set[str]]:
    """Two cheap creatures of one faction, which need not be in any listed deck.

    Each gains the pool's highest attack in both stats while the other is in play, and for good if
    it is played once the other is in the graveyard.
    """
    game = game_of(pool)
    creatures = [
        card
        for card in pool.cards
        if game.is_shuffled(card) and game.book.types[card.type].is_creature
        if copies_tried(pool, card) > 1 and card.stat("cost") <= 3 and not card.text("requires")
    ]
    pairs = [
        (one, other)
        for one, other in combinations(creatures, 2)
        if game.colours_of(one) == game.colours_of(other)
    ]
    pair, most = Random(seed).choice(pairs), max(card.stat("attack") for card in pool.cards)

    def beside(card: Card, other: Card) -> Card:
        named, gain = f'with name "{other.name}"', f"+{most}/+{most}"
        abilities = [
            card.text("effect"),
            f"always: buff allies {named} {gain}",
            f"play if there is card in graveyard {named}: buff self {gain}",
        ]
        return card.with_value("effect", "; ".join(filter(None, abilities)))

    return pool.with_cards([beside(*pair), beside(*pair[::-1])]), {card.id for card in pair}


def _study(pool: Pool, effort: str, seed: int) -> Combinations:
    options = Options(parse_effort(effort), seed, jobs=1)
    with open_study(pool, roster_of(pool, pool.decks(), None, seed), options) as study:
        return find_combinations(study)


def run(board: Scoreboard, effort: str = DEFAULT_EFFORT, trials: int = TRIALS) -> None:
    logging.getLogger("decklab").setLevel(logging.ERROR)  # Lists that hold half of a pair.
    hits = []
    for seed in range(trials):
        for name in POOLS:
            (pool, pair), started = planted(decklab.load_pool(name), seed), time.process_time()
            combos = _study(pool, effort, seed).combos
            hits.append(bool(combos) and set(combos[0].cards) == pair)
            found = "; ".join(f"{at.name}, {at.gain.as_points()}" for at in combos) or "none"
            took = f"{time.process_time() - started:.0f} s"
            board.note(f"{name}: {' and '.join(sorted(pair))}", f"{took}, {found}")
    share = sum(hits) / len(hits)
    board.at_least("planted pairs that come first", share, 0.9, f"{sum(hits)} of {len(hits)}")


if __name__ == "__main__":
    effort = sys.argv[1] if sys.argv[1:] else DEFAULT_EFFORT
    run(Scoreboard(), effort, int(sys.argv[2]) if sys.argv[2:] else TRIALS)
