"""What the runs that other versions of decklab stored can tell a `matchup`."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from pathlib import Path

from decklab.run.earlier_runs import EarlierRun
from decklab.run.parts import PILOT
from decklab.studies.matchups import Matchup, blocks_for_margin, pilot_for_margin, summarise
from decklab.studies.tally import Tally

_log = logging.getLogger("decklab")


def earlier_figures(
    runs: Sequence[EarlierRun], games: int, margin: float | None, beside: Path
) -> Matchup | None:
    """From the first run with enough games by the right players. Or says where new games go."""
    for run in (run for run in runs if run.asked_for):
        enough = games if margin is None else _games_for_margin(run, margin)
        if enough is not None and enough <= run.games:
            _log.warning(
                f"{_holding(run)}. These are their figures. Today's players may give others: "
                "use another folder to see."
            )
            return summarise(_tally(run, enough), seconds=0.0, partial=False)
    for run in runs:
        tally = _tally(run, run.games)
        scores = [
            f"{deck.name} {tally.score(place).as_percent()}"
            for place, deck in enumerate(run.match.decks)
        ]
        _log.warning(_holding(run) + f": {', '.join(scores)}" * (run.games > 0) + ".")
    if runs:
        _log.warning(f"Today's players may play other games, so theirs are stored in {beside}.")
    return None


def _games_for_margin(run: EarlierRun, margin: float) -> int | None:
    """As many as the run's pilot asks for. Failing that, all that it has, if they will do."""
    request = pilot_for_margin(run.match, margin)
    pilot = replace(run, parts=PILOT)
    trial = _tally(pilot, request.games) if request and request.games <= pilot.games else None
    if (games := blocks_for_margin(trial, margin) * run.match.block) <= run.games:
        return games
    whole = _tally(run, run.games)
    scores = map(whole.score, range(whole.seats))
    will_do = run.games and all(score.high - score.low <= 2 * margin for score in scores)
    return run.games if will_do else None


def _tally(run: EarlierRun, games: int) -> Tally:
    return reduce(Tally.plus, run.outcomes(games), Tally(run.match))


def _holding(run: EarlierRun) -> str:
    players = " and ".join(dict.fromkeys(agent.name for agent in run.match.agents))
    return f"{run.folder} holds {run.games:,} games by {players}, from another version of decklab"
