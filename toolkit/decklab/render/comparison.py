"""`compare`: what a change did, as figures and as a page."""

from collections.abc import Sequence

from decklab.errors import IllegalDeckError, InputError
from decklab.formats.outputs import OutputFolder, PathLike
from decklab.games.legality import errors_in, require_legal
from decklab.games.loading import input_files
from decklab.games.registry import game_of
from decklab.model.deck import Deck
from decklab.model.pool import Pool
from decklab.optimize.comparing import CompareResult, compare_decks, compare_pools, decks_before
from decklab.players.agents import DEFAULT_AGENT, AgentNames, parse_agents
from decklab.run.runner import Progress, Runner
from decklab.stats.verdicts import Band
from decklab.studies.effort import DEFAULT_EFFORT, parse_effort
from decklab.studies.roster import roster_of
from decklab.studies.study import Study


def compare(
    old: Pool | Deck,
    new: Pool | Deck,
    *,
    decks: Sequence[Deck] | None = None,
    band: tuple[float, float] = (0.45, 0.55),
    out: PathLike | None = None,
    effort: str = DEFAULT_EFFORT,
    seed: int = 0,
    agent: AgentNames = DEFAULT_AGENT,
    jobs: int | None = None,
    cluster: str | None = None,
    progress: Progress | None = None,
) -> CompareResult:
    """Compare two pools, or two decks against a field. `decks` are the ones to play, or the field.

    For two decks, two agents are theirs and the field's.
    """
    aim, level = Band(*band), parse_effort(effort)
    old_pool, new_pool = (side if isinstance(side, Pool) else side.pool for side in (old, new))
    if type(old) is not type(new) or old_pool.schema != new_pool.schema:
        raise InputError("Compare two pools of one game, or two decks of one game.")
    lists = [side for side in (old, new) if isinstance(side, Deck)]
    require_legal(lists)
    agents = parse_agents(agent, game_of(new_pool), 2) if lists else []
    roster = roster_of(new_pool, decks, agents[1].name if lists else agent, seed)
    if roster.generated and roster.left_out:
        raise IllegalDeckError(*(error for deck in roster.listed for error in errors_in(deck)))
    inputs = input_files([*lists, *roster.listed], old_pool, new_pool)
    folder = None if out is None else OutputFolder(out, inputs, ["index.html", "summary.json"])
    with Runner(jobs, progress, cluster) as runner:
        study = Study(new_pool, roster.decks, roster.agents, runner, level, seed)
        if lists:
            comparison = compare_decks(lists[0], lists[1], agents[0], study, aim)
        else:
            own = decks is None and not roster.generated
            earlier = old_pool.decks() if own else decks_before(old_pool, roster)
            comparison = compare_pools(old_pool, earlier, study, roster, aim)
    result = comparison.result()
    if folder:
        from decklab.render.comparison_files import comparison_files  # matplotlib loads slowly.

        folder.write(comparison_files(result.to_dict(), comparison.rematches))
    return result
