"""Whether the advice is right: under a player that had no part in it, and on planted faults."""

from collections.abc import Sequence
from itertools import chain
from random import Random

import decklab
from benchmarks.playing import play
from benchmarks.pools import UNSEEN, varied_decks
from benchmarks.scoreboard import Scoreboard
from decklab.games.registry import all_games
from decklab.model.pool import Pool
from decklab.run.match import checked_match
from decklab.studies.balance.impact import impact_of
from decklab.studies.efforts import CARD_CONFIRMATION
from decklab.studies.roster import roster_of
from decklab.studies.study import Options, open_study

SEARCH_GAMES = 800
TUNED_DECKS = "dread", "holy", "bloody"
PLANTED_POOLS, PLANTED_TIMES = 5, 2
HARMLESS_POINTS = 3


def _furthest(board: Scoreboard, pool: Pool, pairs: Sequence[Sequence[str]], agent: str) -> float:
    """The points from even of the least even matchup."""
    matches = [checked_match(list(map(pool.deck, pair)), agent, seed=1) for pair in pairs]
    scores, _ = play(matches, SEARCH_GAMES)
    for pair, score in zip(pairs, scores, strict=True):
        board.note(f"  {' v '.join(pair)} under {agent}", score.as_percent())
    return max(abs(score.value - 0.5) for score in scores) * 100


def under_search(board: Scoreboard) -> None:
    advice = decklab.balance_report(decklab.load_pool("living-hell")).figures.advice
    board.note("living-hell: advice", "; ".join(edit.change.text for edit in advice.changes))
    worst = [(row.deck, row.opponent) for row in advice.worst_first[:3]]
    board.at_most("  points from even", _furthest(board, advice.pool, worst, "search"), 7)

    pool = decklab.load_pool("hallowed-grounds")
    tuned = decklab.tune(pool, decks=list(map(pool.deck, TUNED_DECKS))).figures
    board.note("hallowed-grounds: tune", "; ".join(change.text for change in tuned.changes))
    pairs = [TUNED_DECKS[:2], TUNED_DECKS[1:], TUNED_DECKS[::2]]
    board.at_most("  points from even", _furthest(board, tuned.pool, pairs, "search:100"), 9)


def _finds_planted_card(game: str, seed: int, stats: Sequence[str]) -> bool:
    """One card that a deck holds gets twice the pool's highest, in each of some stats."""
    decks = varied_decks(game, UNSEEN + seed, 3)
    pool, rng = decks[0].pool, Random(seed)
    card = rng.choice([card for card, _ in rng.choice(decks).entries() if card.stat("attack") > 1])
    for stat in stats:
        highest = max(other.stat(stat) for other in pool.cards if other.stat("attack"))
        card = card.with_value(stat, PLANTED_TIMES * highest)
    pool = pool.with_cards([card])
    lists = [decklab.Deck(deck.name, pool, deck.counts) for deck in decks]
    edits = decklab.balance_report(pool, decks=lists, effort="quick").figures.advice.changes
    if not edits or (first := edits[0].change).id != card.id:
        return False
    return (first.after - first.before) * all_games()[game].directions.get(first.stat, 0) < 0


def planted_cards(board: Scoreboard) -> None:
    for stats in ("attack",), ("attack", "defense"):
        found = {
            game: sum(_finds_planted_card(game, seed, stats) for seed in range(PLANTED_POOLS))
            for game in all_games()
        }
        share = sum(found.values()) / PLANTED_POOLS / len(found)
        board.at_least(
            f"first edits that undo a planted {' and '.join(stats)}", share, 0.9, str(found)
        )


def _true_impacts_of_advised(game: str, seed: int) -> list[float]:
    """The same pools with nothing planted, and one list under three names: no matchup is uneven."""
    first, *_ = decks = varied_decks(game, UNSEEN + seed, 3)
    pool = first.pool
    lists = [decklab.Deck(deck.name, pool, first.counts) for deck in decks]
    advice = decklab.balance_report(pool, decks=lists, effort="quick").figures.advice
    # A built deck may beat any generated list, so edits against one are not needless.
    edits = [edit for edit in advice.changes if edit.purpose != "best-deck"]
    with open_study(pool, roster_of(pool, lists, None, 1), Options(seed=1, practice=0)) as study:
        impacts = [impact_of(study, "Again", edit.change.id, CARD_CONFIRMATION) for edit in edits]
    return [100 * impact.value if impact else 0 for impact in impacts]


def even_pools(board: Scoreboard) -> None:
    """A generated card may be broken by chance, so any that is advised on is measured again."""
    for game in all_games():
        pools = [_true_impacts_of_advised(game, seed) for seed in range(PLANTED_POOLS)]
        board.note(f"{game}: pools with no advice", f"{pools.count([])} of {len(pools)}")
        impacts = sorted(chain(*pools))
        detail = ", ".join(f"{impact:.1f}" for impact in impacts)
        needless = sum(impact < HARMLESS_POINTS for impact in impacts)
        board.at_most(f"{game}: edits to a harmless card", needless, 0, detail)
