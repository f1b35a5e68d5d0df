"""Plays some matches, and times them."""

import time
from collections.abc import Sequence

from decklab.run.batches import Request
from decklab.run.machine import machine_for
from decklab.run.match import Match
from decklab.run.practice import Practice
from decklab.run.runner import Runner
from decklab.stats.intervals import Estimate
from decklab.studies.tally import Tally


def play(matches: Sequence[Match], games_each: int) -> tuple[list[Estimate], float]:
    """The first deck's score in each match, and games a second on each core."""
    # Neither compiling nor practice is timed.
    machine_for(matches[0].game)
    matches = [Practice(match.decks[0].pool).given_to_all(match) for match in matches]
    started = time.process_time()
    with Runner() as runner:
        played = runner.play("Ladder", [Request(match, games_each // 2) for match in matches])
    speed = runner.games_by_stage.total() / (time.process_time() - started)
    tallies = [Tally(match, games.outcomes) for match, games in zip(matches, played, strict=True)]
    return [tally.score() for tally in tallies], speed
