"""The players against each other in mirror matches, on bundled decks and on unseen pools."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import decklab
from benchmarks.pools import UNSEEN, scripted_games, varied_decks
from benchmarks.scoreboard import Scoreboard
from decklab.model.pool import Deck
from decklab.run.batches import Request
from decklab.run.machine import machine_for
from decklab.run.match import Match, checked_match
from decklab.run.runner import Runner
from decklab.stats.intervals import Estimate, mean_score
from decklab.studies.tally import Tally

# About as deep as the default search's time allows.
DEEP = {"hallowed-grounds": "learned:1100"}
UNSEEN_POOLS = 60
FAST_GAMES, CLOSE_SEARCH_GAMES, SEARCH_GAMES, BUDGET_GAMES = 24_000, 3_600, 1_200, 320
# For each deck in each round.
TIMED_ROUNDS, TIMED_FAST_GAMES, TIMED_SLOW_GAMES = 10, 400, 24
AGAINST_SEARCH = {"hallowed-grounds": 42}


@dataclass(frozen=True)
class Rung:
    """`targets` are the first player's least score in percent: bundled decks, then unseen pools."""

    agents: tuple[str, str]
    games: int
    targets: tuple[float | None, float | None] = (None, None)
    on_unseen_pools: bool = True
    least_speed: float = 0
    by_low_end: bool = False


def rungs(game: str) -> list[Rung]:
    budget = scripted_games()[game].search_budget
    more, fewer = f"search:{budget * 4}", f"search:{budget // 4}"
    return [
        Rung((DEEP[game], "search"), SEARCH_GAMES, (55, None), on_unseen_pools=False),
        Rung((DEEP[game], "learned"), SEARCH_GAMES, on_unseen_pools=False),
        Rung(("learned", "search"), CLOSE_SEARCH_GAMES, (AGAINST_SEARCH[game], None), False),
        Rung(("learned", "heuristic"), FAST_GAMES, (65, 60)),
        Rung(("learned", "aggressive"), FAST_GAMES),
        Rung((more, fewer), BUDGET_GAMES, (50, None), on_unseen_pools=False, by_low_end=True),
        Rung(("search", "heuristic"), SEARCH_GAMES // 2, (55, None), least_speed=10),
        Rung(("heuristic", "aggressive"), FAST_GAMES),
        Rung(("heuristic", "random"), FAST_GAMES),
    ]


def play(matches: Sequence[Match], games_each: int) -> tuple[list[Estimate], float]:
    """The first deck's score in each match, and games a second on each core."""
    machine_for(matches[0].game)  # Compiling is not timed.
    started = time.process_time()
    with Runner() as runner:
        played = runner.play("Ladder", [Request(match, games_each // 2) for match in matches])
    speed = runner.games_by_stage.total() / (time.process_time() - started)
    tallies = [Tally(match, games.outcomes) for match, games in zip(matches, played, strict=True)]
    return [tally.score() for tally in tallies], speed


def duel(decks: list[Deck], agents: tuple[str, str], games: int) -> tuple[Estimate, float]:
    """The first agent's mean score over the decks' mirrors, and games a second on each core."""
    matches = [checked_match([deck, deck], agents, seed) for seed, deck in enumerate(decks)]
    scores, speed = play(matches, games // len(decks))
    return mean_score(scores), speed


def climb(board: Scoreboard, decks: list[Deck], rung: Rung, target: float | None) -> None:
    score, speed = duel(decks, rung.agents, rung.games)
    what = f"  {' against '.join(rung.agents)}"
    if target is None:
        board.note(what, score.as_percent())
        return
    judged = score.low if rung.by_low_end else score.value
    board.at_least(what, judged * 100, target, score.as_percent())
    if rung.least_speed:
        board.at_least("    games a second", speed, rung.least_speed)


def time_players(board: Scoreboard, decks: list[Deck], deep: str) -> None:
    """Each against itself. They take turns, so that a machine that slows down slows them all."""
    timed = {"learned": TIMED_FAST_GAMES, deep: TIMED_SLOW_GAMES, "search": TIMED_SLOW_GAMES}
    seconds = dict.fromkeys(timed, 0.0)
    for seed, deck, name in product(range(TIMED_ROUNDS), decks, timed):
        _, speed = play([checked_match([deck, deck], name, seed)], timed[name])
        seconds[name] += 1 / speed / TIMED_ROUNDS / len(decks)
    for name, target in (("learned", 40), (deep, 1)):
        ratio, detail = seconds["search"] / seconds[name], f"{1 / seconds[name]:,.0f} games/s"
        board.at_least(f"  {name}, games a second over search's", ratio, target, detail)


def run(board: Scoreboard) -> None:
    for game in scripted_games():
        decks = decklab.load_pool(game).decks()
        board.note(f"{game}, bundled decks", "")
        time_players(board, decks, DEEP[game])
        for rung in rungs(game):
            climb(board, decks, rung, rung.targets[0])
        board.note(f"{game}, generated pools", "")
        decks = [varied_decks(game, UNSEEN + number)[0] for number in range(UNSEEN_POOLS)]
        for rung in rungs(game):
            if rung.on_unseen_pools:
                climb(board, decks, rung, rung.targets[1])
