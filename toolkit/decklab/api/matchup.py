"""`matchup`: how two or three decks fare against each other."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from math import ceil
from pathlib import Path

from decklab.api import output_folder
from decklab.decks.legality import warn_about
from decklab.errors import InputError
from decklab.formats.outputs import OutputFolder, PathLike, json_text
from decklab.model.pool import Deck
from decklab.players.agents import AgentNames
from decklab.run.batches import Request
from decklab.run.kept_weights import keep_weights, with_weights_for
from decklab.run.match import Match, checked_match
from decklab.run.practice import Practice
from decklab.run.progress import Meter, Progress
from decklab.run.runner import Runner
from decklab.studies.matchups import (
    MAX_GAMES,
    Matchup,
    blocks_for_margin,
    pilot_for_margin,
    second_opinion_on,
    second_opinion_request,
    summarise,
)
from decklab.studies.results import Interrupted, Result, Rows
from decklab.studies.tally import RunningTally, Tally

DEFAULT_GAMES = 10_000
_SUMMARY = "summary.json"


class MatchupResult(Result):
    figures: Matchup
    decks = Rows()


def matchup(
    decks: Sequence[Deck],
    *,
    games: int | None = None,
    margin: float | None = None,
    seed: int = 0,
    agent: AgentNames | None = None,
    second_opinion: bool = False,
    practice: int = 0,
    jobs: int | None = None,
    cluster: str | None = None,
    out: PathLike | None = None,
    progress: Progress | None = None,
) -> MatchupResult:
    """Play decks against each other in every seating.

    Give a number of `games`, or the `margin` wanted: the interval's half-width, in points.
    With `out`, the games are stored, and those that are there already are not played again.
    """
    match = checked_match(decks, agent, seed)
    warn_about(decks)
    _check_size(games, margin)
    runner = Runner(jobs, Meter(progress), cluster)
    practising = Practice(decks[0].pool, practice, jobs, runner.meter)
    games = ceil((games or DEFAULT_GAMES) / match.block) * match.block
    margin = margin and margin / 100
    deeper = second_opinion_request(match, games) if second_opinion else None
    runner.meter.expect(deeper.work if deeper else 0)
    figures = folder = None
    if out is not None:
        from decklab.api.earlier_figures import earlier_figures  # polars is slow to import.
        from decklab.run.earlier_runs import find_runs

        earlier, out = find_runs(Path(out), match, practising, named=agent is not None)
        figures = earlier_figures(earlier, games, margin, beside=out)
        folder = None if figures else output_folder(out, [_SUMMARY], decks)
    with runner:
        practising = replace(practising, workers=runner.workers)
        if figures is None:
            match = with_weights_for(folder.path if folder else None, match, practising)
            figures = _play(match, games, margin, runner, folder)
        try:
            if deeper:
                deeper = replace(deeper, match=practising.given_to_all(deeper.match))
                figures = replace(figures, second_opinion=second_opinion_on(deeper, runner))
        except KeyboardInterrupt:
            raise Interrupted(_written(figures, folder)) from None
    return _written(figures, folder)


def _play(
    match: Match, games: int, margin: float | None, runner: Runner, folder: OutputFolder | None
) -> Matchup:
    @contextmanager
    def storing(parts: str) -> Iterator[None]:
        with runner.storing(folder.path, match.identity(), parts) if folder else nullcontext():
            if folder:
                keep_weights(match, folder.path)
            yield

    tally, pilot = RunningTally(match), None
    try:
        if margin and (trial := pilot_for_margin(match, margin)):
            with storing(".pilot"):
                pilot = Tally(trial.match, runner.play("Pilot", [trial])[0].outcomes)
        blocks = blocks_for_margin(pilot, margin) if margin else games // match.block
        request = Request(match, blocks)
        runner.meter.expect_also(request.work)
        with storing("games"):
            for _, played in runner.stream("Playing", [request]):
                tally.add(played.outcomes)
    except KeyboardInterrupt:
        if not (so_far := tally.total()).games:
            raise
        raise Interrupted(MatchupResult(summarise(so_far, runner.seconds, partial=True))) from None
    return summarise(tally.total(), runner.seconds, partial=False)


def _written(figures: Matchup, folder: OutputFolder | None) -> MatchupResult:
    result = MatchupResult(figures)
    if folder:
        folder.write({_SUMMARY: json_text(result.to_dict())})
    return result


def _check_size(games: int | None, margin: float | None) -> None:
    if games is not None and margin is not None:
        raise InputError("Give a number of games or a margin, not both.")
    if games is not None and not 1 <= games <= MAX_GAMES:
        raise InputError(f"games must be from 1 to {MAX_GAMES:,}, not {games:,}.")
    if margin is not None and not 0.01 <= margin <= 50:
        raise InputError(f"margin is in percentage points, from 0.01 to 50, not {margin:g}.")
