"""This checkout beside the first release: its speed, its waits and its memory."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from itertools import product
from random import Random

import decklab
from benchmarks.scoreboard import Scoreboard
from benchmarks.sides import DECKS, HEURISTIC, Run, both_sides, in_turns, matchup_command
from decklab.formats.cache_folder import cache_folder

NO_SLOWER = 0.95
ENGINE_ROUNDS, COMMAND_ROUNDS, LONG_ROUNDS = 21, 9, 3
CHANGES = {"hallowed-grounds": "Warlock.attack=3", "living-hell": "Ash Hound.attack=3"}
# The release's run, this checkout's, and the least ratio of their games a second.
RACES = [
    (Run("random", 12_000), Run("random", 12_000), 1.25),
    (Run("heuristic", 20_000), Run("heuristic", 20_000), 1.25),
    (Run("aggressive", 20_000), Run("aggressive", 20_000), NO_SLOWER),
    (Run("search", 8), Run("search", 8), NO_SLOWER),
    (Run("search", 8), Run("learned", 800), 100),
    (Run("heuristic", 40_000, jobs=2), Run("heuristic", 40_000, jobs=2), NO_SLOWER),
]


def engine(board: Scoreboard) -> None:
    with both_sides() as sides:
        for game in DECKS:
            with ExitStack() as stack:
                release, checkout = (stack.enter_context(s.matchup_timer(game)) for s in sides)
                for theirs, ours, target in RACES:
                    timings = [partial(release, theirs), partial(checkout, ours)]
                    ratio, then, now = in_turns(timings, ENGINE_ROUNDS)
                    what = f"{game}: {ours.agent} over {theirs.agent}, --jobs {ours.jobs}"
                    detail = f"{1 / now:,.0f} games/s, from {1 / then:,.0f}"
                    board.at_least(what, ratio, target, detail)


def time_commands(board: Scoreboard, lines: Callable[[str], list[list[str]]], rounds: int) -> None:
    with both_sides() as sides:
        for game in DECKS:
            for line in lines(game):
                timings = [partial(side.time_command, game, line) for side in sides]
                ratio, then, now = in_turns(timings, rounds)
                detail = f"{now:.2f} s, from {then:.2f}"
                board.at_least(f"{game}: {line[0]}", ratio, NO_SLOWER, detail)


def commands(board: Scoreboard) -> None:
    def lines(game: str) -> list[list[str]]:
        return [matchup_command(game, 10_000), ["validate", "--pool", "POOL"]]

    time_commands(board, lines, COMMAND_ROUNDS)


def studies(board: Scoreboard) -> None:
    def lines(game: str) -> list[list[str]]:
        own = {"compare": ["--set", CHANGES[game]], "build": [], "tune": []}
        return [[name, "POOL", *own[name], "--effort", "quick", *HEURISTIC] for name in own]

    time_commands(board, lines, LONG_ROUNDS)


def report(board: Scoreboard) -> None:
    """With advice and the learned player, which the release has not. No practice is reused."""
    with both_sides() as sides:
        for game, (effort, rounds) in product(DECKS, (("quick", LONG_ROUNDS), ("standard", 1))):
            for practised in cache_folder().glob("practice*"):
                practised.unlink()
            line = ["report", "POOL", "--effort", effort]
            timings = [partial(side.time_command, game, line) for side in sides]
            _hold_to(board, f"{game}: {effort} report", 1, in_turns(timings, rounds))


def waits(board: Scoreboard) -> None:
    """What the learned player adds to the commands that a designer runs most."""
    with both_sides() as sides:
        for game in DECKS:
            line = ["compare", "POOL", "--set", CHANGES[game], "--effort", "quick"]
            timings = [partial(side.time_command, game, line) for side in sides]
            _hold_to(board, f"{game}: quick compare", 2, in_turns(timings, COMMAND_ROUNDS))
            # An edited pool is one that no player has seen.
            line = ["matchup", *DECKS[game], "--pool", "POOL", "--set", CHANGES[game]]
            lines = [*line, "--no-second-opinion"], line
            timings = [partial(sides[1].time_command, game, line) for line in lines]
            ratio, without, with_it = in_turns(timings, COMMAND_ROUNDS)
            detail = f"{with_it:.2f} s, from {without:.2f}"
            board.at_most(f"{game}: matchups that a second opinion adds", 1 / ratio - 1, 10, detail)


def watch(board: Scoreboard) -> None:
    with both_sides() as sides:
        for game in DECKS:
            decks = decklab.load_pool(sides[0].pools / game).decks()
            played = {
                card.name for deck in decks for card, _ in deck.entries() if card.stat("attack")
            }
            edited = Random(0).sample(sorted(played), COMMAND_ROUNDS)
            with ExitStack() as stack:
                timings = [stack.enter_context(side.save_timer(game, edited)) for side in sides]
                _hold_to(board, f"{game}: watch", 1, in_turns(timings, COMMAND_ROUNDS))


def compiling(board: Scoreboard) -> None:
    with both_sides() as sides:
        for game in DECKS:
            line = matchup_command(game, 2)
            timings = [partial(side.time_command, game, line, cold=True) for side in sides]
            _hold_to(board, f"{game}: first run", 1.25, in_turns(timings, LONG_ROUNDS))


def memory(board: Scoreboard) -> None:
    with both_sides() as sides:
        for game in DECKS:
            then, now = (side.peak_megabytes(game, 1_000_000) for side in sides)
            detail = f"{now:.0f} MB, from {then:.0f}"
            board.at_most(f"{game}: peak memory over the release's", now / then, 1.25, detail)


def _hold_to(board: Scoreboard, what: str, most: float, timed: tuple[float, float, float]) -> None:
    ratio, then, now = timed
    board.at_most(f"{what} over the release's", 1 / ratio, most, f"{now:.2f} s, from {then:.2f}")
