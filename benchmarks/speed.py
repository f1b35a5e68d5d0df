"""Decisions a second on one core, beside OpenSpiel's spades."""

import time
from itertools import combinations
from statistics import median

import pyspiel

import decklab
from benchmarks.scoreboard import Scoreboard

ROUNDS = 5
SPADES_GAMES = 10_000
SPADES_DECISIONS = 56  # Four bids and 52 cards. Dealing is not counted.
GAMES_PER_PAIR = 6_000
AIMS = {
    ("hallowed-grounds", "random"): 5,
    ("hallowed-grounds", "heuristic"): 2.5,
    ("living-hell", "random"): 5,
    ("living-hell", "heuristic"): 1.5,
}


def spades_speed() -> float:
    game = pyspiel.load_game("spades")
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(game.num_players())]
    started = time.perf_counter()
    for seed in range(SPADES_GAMES):
        pyspiel.evaluate_bots(game.new_initial_state(), bots, seed)
    return SPADES_GAMES * SPADES_DECISIONS / (time.perf_counter() - started)


def our_speed(pool: str, agent: str) -> tuple[float, float]:
    """Decisions and games a second through `decklab.matchup`, over every pair of bundled decks."""
    results = [
        decklab.matchup(pair, games=GAMES_PER_PAIR, agent=agent, jobs=1).to_dict()
        for pair in combinations(decklab.load_pool(pool).decks(), 2)
    ]
    seconds = sum(result["timing"]["seconds"] for result in results)
    decisions, games = (sum(result[key] for result in results) for key in ("decisions", "games"))
    return decisions / seconds, games / seconds


def run(board: Scoreboard) -> None:
    cases = list(AIMS)
    # The rounds are interleaved, so that a machine that slows down slows both sides.
    rounds = [(spades_speed(), {case: our_speed(*case) for case in cases}) for _ in range(ROUNDS)]
    board.note("OpenSpiel spades, random", f"{median(p for p, _ in rounds) / 1e6:.2f}M decisions/s")
    for case in cases:
        ratio = median(ours[case][0] / peer for peer, ours in rounds)
        decisions, games = (median(ours[case][part] for _, ours in rounds) for part in (0, 1))
        detail = f"{decisions / 1e6:.1f}M decisions/s, {games:,.0f} games/s"
        board.at_least(f"{', '.join(case)}: times spades", ratio, AIMS[case], detail)
