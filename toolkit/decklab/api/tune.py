"""`tune`: the fewest stat points to change so that every matchup is inside a band."""

from collections.abc import Sequence
from dataclasses import replace

from decklab.api import given_or_own, output_folder
from decklab.api.pool_output import POOL_NAMES, SUMMARY, pool_folder_files
from decklab.errors import InputError
from decklab.formats.outputs import OutputFolder, PathLike, json_text
from decklab.model.pool import Deck, Pool
from decklab.optimize.patches.tune import TunedPool, Tuning, locked_cards
from decklab.players.agents import AgentNames
from decklab.render.tune import patch_notes
from decklab.run.runner import Progress
from decklab.stats.verdicts import Band
from decklab.studies.efforts import DEFAULT_EFFORT, parse_effort
from decklab.studies.results import Interrupted, Result, Rows
from decklab.studies.roster import roster_of
from decklab.studies.study import Options, open_study

_NOTES = "patch-notes.txt"


class TuneResult(Result):
    figures: TunedPool
    changes = Rows()
    matchups = Rows()

    @property
    def pool(self) -> Pool:
        return self.figures.pool


def tune(
    pool: Pool,
    *,
    decks: Sequence[Deck] | None = None,
    band: tuple[float, float] = (0.45, 0.55),
    lock: Sequence[str] = (),
    unlock: Sequence[str] = (),
    out: PathLike | None = None,
    effort: str = DEFAULT_EFFORT,
    seed: int = 0,
    agent: AgentNames | None = None,
    practice: int | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    progress: Progress | None = None,
) -> TuneResult:
    """Balance some decks, or the pool's own. Cards that start in play are locked at first."""
    aim, options = (
        Band(*band),
        Options(parse_effort(effort), seed, agent, practice, jobs, cluster, progress),
    )
    roster = roster_of(pool, given_or_own(pool, decks), agent, seed)
    if roster.generated or len(roster.decks) < 2:
        raise InputError("Tuning balances decks against each other, and needs two legal ones.")
    locked = locked_cards(pool, lock, unlock)
    folder = output_folder(out, [*POOL_NAMES, _NOTES], roster.listed, pool)
    with open_study(pool, roster, options) as study:
        search = Tuning(study, locked, aim)
        try:
            tuned = search.run()
        except KeyboardInterrupt:
            raise Interrupted(_written(search.so_far(), roster.decks, folder)) from None
    return _written(tuned, roster.decks, folder)


def _written(tuned: TunedPool, decks: Sequence[Deck], folder: OutputFolder | None) -> TuneResult:
    notes = patch_notes(tuned)
    result = TuneResult(replace(tuned, notes=notes))
    if folder:
        files = pool_folder_files(tuned.pool, decks)
        folder.write({**files, _NOTES: notes, SUMMARY: json_text(result.to_dict())})
    return result
