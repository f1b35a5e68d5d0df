"""`watch`: compares a pool with its previous state each time one of its files is saved."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from decklab.api.compare import CompareResult, decks_before
from decklab.api.pools import load_quietly, tell_about
from decklab.api.saves import saves
from decklab.decks.legality import errors_in
from decklab.errors import DecklabError, IllegalDeckError, InputError, Problem
from decklab.formats.outputs import PathLike
from decklab.games.bundled import locate_pool
from decklab.games.registry import game_of
from decklab.model.pool import Deck, Pool
from decklab.players.agents import AgentNames
from decklab.run.machine import machine_for
from decklab.run.practice import Practice
from decklab.stats.verdicts import Band
from decklab.studies.comparison import compare_pools
from decklab.studies.efforts import parse_effort
from decklab.studies.recent import RecentGames
from decklab.studies.roster import Roster, roster_of
from decklab.studies.study import Options, open_study

_FIRST_SHARE = 0.1  # Of the games.


@dataclass(frozen=True)
class _Version:
    """A pool with its decks as they were when it was read. The files will not stay so."""

    pool: Pool
    decks: list[Deck]


def watch(
    source: PathLike,
    *,
    decks: Sequence[str] = (),
    rules: Mapping[str, object] | None = None,
    changes: Mapping[str, int | str] | None = None,
    band: tuple[float, float] | None = None,
    effort: str = "quick",
    seed: int = 0,
    agent: AgentNames | None = None,
    practice: int | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    first_look: Callable[[CompareResult], object] | None = None,
) -> Iterator[CompareResult | DecklabError]:
    """Read the pool now. Then, without end, yield what each save did, or why it cannot be used.

    A save that cannot be used is skipped: the next is compared with the last good one.
    `first_look` is called before each yield of a comparison, with one from a tenth of the games.
    """
    path, given = locate_pool(source), Band(*band) if band else None
    options = Options(parse_effort(effort), seed, agent, practice, jobs, cluster)
    saved = saves(path, [Path(deck) for deck in decks])
    told: list[Problem] = []
    recent, recent_few = RecentGames(), RecentGames()

    def read() -> _Version:
        pool = load_quietly(path, rules, changes)
        tell_about(pool, told)
        told[:] = pool.warnings
        return _Version(pool, [d for name in decks for d in pool.decks_in(name)] or pool.decks())

    def compare(old: _Version, new: _Version, roster: Roster) -> CompareResult:
        earlier = decks_before(old.pool, roster) if roster.generated else old.decks
        aim = given or Band(*new.pool.balance.band)
        with open_study(new.pool, roster, options) as study:
            if first_look:
                less = replace(study.effort, scale=study.effort.scale * _FIRST_SHARE)
                brief = replace(study, effort=less)
                rough = compare_pools(old.pool, earlier, brief, roster, aim, recent_few)
                if old is not new:
                    first_look(CompareResult(rough))
            return CompareResult(compare_pools(old.pool, earlier, study, roster, aim, recent))

    def follow(old: _Version, roster: Roster) -> Iterator[CompareResult | DecklabError]:
        # The first save's "before" is played while the designer edits. Practice would have to see
        # the edit first.
        if not options.practice:
            with suppress(DecklabError):  # The first save meets it again, and yields it.
                compare(old, old, roster)
        for _ in saved:
            try:
                new = read()
                if new != old:
                    _refuse_damage(old, new)
                    roster = roster_of(new.pool, new.decks, agent, seed)
                    result, old = compare(old, new, roster), new
                    yield result
            except DecklabError as error:
                yield error

    next(saved)
    first = read()
    # Bad options are refused now, and not at a save.
    roster = roster_of(first.pool, first.decks, agent, seed)
    Practice(first.pool, practice or 0)
    machine_for(game_of(first.pool))
    return follow(first, roster)


def _refuse_damage(old: _Version, new: _Version) -> None:
    """A half-written file often reads well, but leaves a deck without some of its cards."""
    if not new.pool.schema.is_version_of(old.pool.schema):
        raise InputError(f"The cards are no longer {old.pool.schema.title} cards.")
    were_illegal = {deck.name for deck in old.decks if errors_in(deck)}
    decks = [deck for deck in new.decks if deck.name not in were_illegal]
    if errors := [error for deck in decks for error in errors_in(deck)]:
        raise IllegalDeckError(*errors)
