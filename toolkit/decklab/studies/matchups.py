"""`matchup`: how two or three decks fare against each other, and how sure that is."""

import logging
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from math import ceil, sqrt

from decklab.errors import InputError
from decklab.formats.outputs import OutputFolder, PathLike, json_text
from decklab.games.loading import input_files
from decklab.model.deck import Deck
from decklab.players.agents import DEFAULT_AGENT, AgentNames
from decklab.run.batches import Request
from decklab.run.match import Match, checked_match, derive_seed
from decklab.run.runner import Progress, Runner
from decklab.stats.intervals import Z
from decklab.stats.verdicts import Band
from decklab.studies.results import Interrupted, Json, Result, Rows
from decklab.studies.scoring import FIRST_PLAYER
from decklab.studies.tally import Tally

DEFAULT_GAMES = 10_000
MAX_GAMES = 10**10
_SUMMARY = "summary.json"
_PILOT_SHARE = 0.05
_PILOT_BLOCKS = (100, 5_000)

_log = logging.getLogger("decklab")


class MatchupResult(Result):
    decks = Rows()


def matchup(
    decks: Sequence[Deck],
    *,
    games: int | None = None,
    margin: float | None = None,
    seed: int = 0,
    agent: AgentNames = DEFAULT_AGENT,
    jobs: int | None = None,
    cluster: str | None = None,
    out: PathLike | None = None,
    progress: Progress | None = None,
) -> MatchupResult:
    """Play decks against each other in every seating.

    Give a number of `games`, or the `margin` wanted: the interval's half-width, in points.
    """
    match = checked_match(decks, agent, seed)
    _check_size(games, margin)
    tally = Tally(match)
    folder = None if out is None else OutputFolder(out, input_files(decks), [_SUMMARY])
    try:
        with Runner(jobs, progress, cluster) as runner:
            if margin is None:
                blocks = -(-(games or DEFAULT_GAMES) // match.block)
            else:
                with _storing(runner, folder, match, ".pilot"):
                    blocks = blocks_for_margin(runner, match, margin / 100)
            with _storing(runner, folder, match, "games"):
                for _, played in runner.stream("Playing", [Request(match, blocks)]):
                    tally = tally.plus(played.outcomes)
    except KeyboardInterrupt:
        if not tally.games:
            raise
        raise Interrupted(MatchupResult(_summary(tally, runner.seconds, partial=True))) from None
    summary = _summary(tally, runner.seconds, partial=False)
    if folder:
        folder.write({_SUMMARY: json_text(summary)})
    return MatchupResult(summary)


def _storing(
    runner: Runner, folder: OutputFolder | None, match: Match, parts: str
) -> AbstractContextManager[None]:
    return runner.storing(folder.path, match.identity(), parts) if folder else nullcontext()


def _check_size(games: int | None, margin: float | None) -> None:
    if games is not None and margin is not None:
        raise InputError("Give a number of games or a margin, not both.")
    if games is not None and not 1 <= games <= MAX_GAMES:
        raise InputError(f"games must be from 1 to {MAX_GAMES:,}, not {games:,}.")
    if margin is not None and not 0.01 <= margin <= 50:
        raise InputError(f"margin is in percentage points, from 0.01 to 50, not {margin:g}.")


def blocks_for_margin(runner: Runner, match: Match, margin: float) -> int:
    """How many blocks give every deck's score this half-width, judged from a pilot on another seed.

    Playing on until the interval looks narrow would favour runs whose interval is too narrow.
    """
    enough_for_any = ceil((Z / margin) ** 2 / 4)
    fewest, most = _PILOT_BLOCKS
    if enough_for_any <= 2 * fewest:
        return enough_for_any
    pilot_blocks = min(most, max(fewest, ceil(enough_for_any * _PILOT_SHARE)))
    pilot = replace(match, seed=derive_seed(match.seed, "pilot"))
    (played,) = runner.play("Pilot", [Request(pilot, pilot_blocks)])
    tally = Tally(pilot, played.outcomes)
    if tally.unfinished == tally.games:
        return enough_for_any
    variance = max(_cautious_variance(tally, place, pilot_blocks) for place in range(tally.seats))
    # Wilson's interval has some width even when the blocks do not vary.
    return ceil(max(variance * (Z / margin) ** 2, Z * Z / (2 * margin)))


def _cautious_variance(tally: Tally, place: int, blocks: int) -> float:
    """The variance of one block's score, as high as the pilot leaves plausible."""
    score = tally.score(place)
    rate = min(max(0.5, score.low), score.high)
    return (
        rate * (1 - rate) * blocks / tally.sums[place].effective_size * (1 + Z * sqrt(2 / blocks))
    )


def _summary(tally: Tally, seconds: float, partial: bool) -> Json:
    match, band = tally.match, Band()
    doubtful = tally.unfinished_could_matter(band)
    if doubtful:
        _log.warning(
            f"{tally.unfinished:,} of {tally.games:,} games did not finish. Scores leave them out, "
            "and they could change the verdict."
        )
    return {
        "game": match.game.name,
        "games": tally.games,
        "partial": partial,
        "seed": match.seed,
        "agents": [agent.name for agent in match.agents],
        "rules": dict(match.decks[0].pool.rules),
        "decks": [
            {"name": deck.name, "wins": tally.winners[place], **tally.score(place).to_dict()}
            for place, deck in enumerate(match.decks)
        ],
        "verdict": tally.verdict(band),
        "ties": tally.ties,
        "unfinished": tally.unfinished,
        "unfinished_could_change_verdict": doubtful,
        "first_player": {
            **tally.score(FIRST_PLAYER).to_dict(),
            "verdict": band.verdict(tally.score(FIRST_PLAYER), tally.seats),
        },
        "mean_turns": tally.mean_turns,
        "decisions": tally.decisions,
        "endings": tally.endings,
        "timing": {"seconds": seconds},
    }
