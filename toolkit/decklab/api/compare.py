"""`compare`: what a change did, as figures and as a page."""

from collections.abc import Sequence
from dataclasses import replace

from decklab.api import given_or_own, output_folder
from decklab.decks.legality import errors_in, require_legal, warn_about
from decklab.errors import IllegalDeckError, InputError
from decklab.formats.outputs import OutputFolder, PathLike
from decklab.games.registry import game_of
from decklab.model.pool import Deck, Pool
from decklab.players.agents import AgentNames, parse_agents
from decklab.run.progress import Progress
from decklab.stats.verdicts import Band
from decklab.studies.comparison import Comparison, compare_decks, compare_pools
from decklab.studies.efforts import DEFAULT_EFFORT, Effort, parse_effort
from decklab.studies.recent import RecentGames
from decklab.studies.replay import record
from decklab.studies.results import Result, Rows
from decklab.studies.roster import Roster, roster_of
from decklab.studies.study import Options, open_study


class CompareResult(Result):
    figures: Comparison
    matchups = Rows()

    @property
    def passed(self) -> bool:
        """Whether, after the change, every deck is legal and no matchup is lopsided."""
        return self.figures.passed


def compare(
    old: Pool | Deck,
    new: Pool | Deck,
    *,
    decks: Sequence[Deck] | None = None,
    band: tuple[float, float] | None = None,
    out: PathLike | None = None,
    effort: str | Effort = DEFAULT_EFFORT,
    seed: int = 0,
    agent: AgentNames | None = None,
    practice: int | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    progress: Progress | None = None,
) -> CompareResult:
    """Compare two pools, or two decks against a field. `decks` are the ones to play, or the field.

    For two decks, two agents are theirs and the field's.
    """
    options = Options(parse_effort(effort), seed, agent, practice, jobs, cluster, progress)
    old_pool, new_pool = (side if isinstance(side, Pool) else side.pool for side in (old, new))
    fair = Band(*(band or new_pool.balance.band))
    if type(old) is not type(new) or not new_pool.schema.is_version_of(old_pool.schema):
        raise InputError("Compare two pools of one game, or two decks of one game.")
    if isinstance(old, Deck) and game_of(old_pool) != game_of(new_pool):
        raise InputError("The two decks play by different rulebooks. Compare their pools instead.")
    lists = [side for side in (old, new) if isinstance(side, Deck)]
    require_legal(lists)
    agents = parse_agents(agent, 2) if lists else []
    field = given_or_own(new_pool, decks)
    roster = roster_of(new_pool, field, agents[1].name if lists else agent, seed)
    if roster.generated and roster.left_out:
        raise IllegalDeckError(*(error for deck in roster.listed for error in errors_in(deck)))
    warn_about(deck for deck in lists if deck not in roster.decks)
    names = ["index.html", "summary.json"]
    folder = output_folder(out, names, [*lists, *roster.listed], old_pool, new_pool)
    with open_study(new_pool, roster, options) as study:
        if lists:
            comparison = compare_decks(lists[0], lists[1], study.agent(agents[0].name), study, fair)
        else:
            own = decks is None and not roster.generated
            earlier = old_pool.decks() if own else decks_before(old_pool, roster)
            comparison = compare_pools(old_pool, earlier, study, roster, fair, RecentGames())
    if folder:
        _write(comparison, folder, new_pool)
    return CompareResult(comparison)


def decks_before(old: Pool, roster: Roster) -> list[Deck]:
    """The old pool's version of each deck. A list from outside the pool is the same in both."""
    earlier, names = [], old.deck_names
    for deck in roster.listed:
        if deck.name in names and deck.path in deck.pool.input_files():
            earlier += old.own_decks(deck.name)
        elif deck.counts.keys() <= old.by_id.keys():
            earlier.append(replace(deck, pool=old))
    return earlier


def _write(comparison: Comparison, folder: OutputFolder, pool: Pool) -> None:
    from decklab.render.comparison_files import comparison_files  # matplotlib loads slowly.

    games = {}
    if flipped := comparison.flipped:
        games["before"] = record(flipped.before, flipped.index)
        games["after"] = record(flipped.after, flipped.index)
    folder.write(comparison_files(comparison, games, pool.unplayed))
