"""`meta`: the decks that a pool leads to."""

from collections.abc import Sequence

from decklab.api import given_or_own, output_folder
from decklab.api.forecasts import meta_work
from decklab.api.pool_output import SUMMARY, pool_folder_files, pool_names
from decklab.formats.outputs import OutputFolder, PathLike, json_text
from decklab.model.pool import Deck, Pool
from decklab.optimize.decks.constraints import Constraints, checked_size
from decklab.optimize.decks.meta import Metagame, MetaSearch
from decklab.run.progress import Progress
from decklab.studies.efforts import DEFAULT_EFFORT, parse_effort
from decklab.studies.results import Interrupted, Result, Rows
from decklab.studies.roster import roster_of
from decklab.studies.study import Options, open_study


class MetaResult(Result):
    figures: Metagame
    decks = Rows()
    matchups = Rows()


def meta(
    pool: Pool,
    *,
    decks: Sequence[Deck] | None = None,
    size: int | None = None,
    out: PathLike | None = None,
    effort: str = DEFAULT_EFFORT,
    seed: int = 0,
    agent: str | None = None,
    practice: int | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    progress: Progress | None = None,
) -> MetaResult:
    """Find the decks that a pool leads to, of one `size` or of any that is legal."""
    options = Options(parse_effort(effort), seed, agent, practice, jobs, cluster, progress)
    roster = roster_of(pool, given_or_own(pool, decks), agent, seed)
    size = None if size is None else checked_size(pool, size)
    folder = output_folder(out, pool_names(pool), roster.listed, pool)
    with open_study(pool, roster, options, forecast=meta_work) as study:
        search = MetaSearch(study, Constraints.of(pool, size))
        try:
            metagame = search.run()
        except KeyboardInterrupt:
            raise Interrupted(_written(search.so_far(), pool, folder)) from None
    return _written(metagame, pool, folder)


def _written(metagame: Metagame, pool: Pool, folder: OutputFolder | None) -> MetaResult:
    result = MetaResult(metagame)
    if folder:
        files = pool_folder_files(pool, [mixed.deck for mixed in metagame.decks])
        folder.write({**files, SUMMARY: json_text(result.to_dict())})
    return result
