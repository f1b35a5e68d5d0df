"""Every player against every other in mirror matches, on bundled decks and on unseen pools."""

import time
from itertools import combinations

import decklab
from benchmarks.pools import UNSEEN, varied_decks
from benchmarks.scoreboard import Scoreboard
from decklab.games.registry import all_games
from decklab.model.pool import Deck
from decklab.run.batches import Request
from decklab.run.machine import machine_for
from decklab.run.match import checked_match
from decklab.run.runner import Runner
from decklab.stats.intervals import Estimate, mean_score
from decklab.studies.tally import Tally

PLAYERS = ("search", "heuristic", "aggressive", "random")
SCRIPTED_GAMES = 24_000
SEARCH_GAMES = 600
BUDGET_GAMES = 320
FEW_SEARCH_GAMES = 144
UNSEEN_POOLS = 12


def duel(decks: list[Deck], agents: tuple[str, str], games: int) -> tuple[Estimate, float]:
    """The first agent's mean score over the decks' mirrors, and games a second on each core."""
    matches = [checked_match([deck, deck], agents, seed) for seed, deck in enumerate(decks)]
    machine_for(matches[0].game)  # Compiling is not timed.
    started = time.process_time()
    with Runner() as runner:
        played = runner.play(
            "Ladder", [Request(match, games // len(decks) // 2) for match in matches]
        )
    speed = runner.games_by_stage.total() / (time.process_time() - started)
    tallies = [Tally(match, games.outcomes) for match, games in zip(matches, played, strict=True)]
    return mean_score([tally.score() for tally in tallies]), speed


def shown(score: Estimate, speed: float) -> str:
    return f"{score.value:.1%} ({score.low:.1%} to {score.high:.1%}), {speed:,.0f} games/s a core"


def climb(board: Scoreboard, decks: list[Deck], judged: bool) -> None:
    for pair in combinations(PLAYERS, 2):
        is_main = pair == ("search", "heuristic")
        games = (
            SEARCH_GAMES if is_main else FEW_SEARCH_GAMES if "search" in pair else SCRIPTED_GAMES
        )
        score, speed = duel(decks, pair, games)
        board.note(f"  {' against '.join(pair)}", shown(score, speed))
        if is_main and judged:
            board.at_least("    its score, in percent", score.value * 100, 55)
            board.at_least("    its games a second", speed, 10)


def run(board: Scoreboard) -> None:
    for game, rules in all_games().items():
        decks = decklab.load_pool(game).decks()
        board.note(f"{game}, bundled decks", "")
        climb(board, decks, judged=True)
        budgets = f"search:{rules.search_budget * 4}", f"search:{rules.search_budget // 4}"
        score, speed = duel(decks, budgets, BUDGET_GAMES)
        board.note(f"  {' against '.join(budgets)}", shown(score, speed))
        board.at_least("    the low end of that, in percent", score.low * 100, 50)
        board.note(f"{game}, generated pools", "")
        climb(board, [varied_decks(game, UNSEEN + n)[0] for n in range(UNSEEN_POOLS)], judged=False)
