"""`tune`: the smallest patch that balances matchups, cards, seats, length or built decks."""

from collections.abc import Sequence
from dataclasses import replace

from decklab.api import given_or_own, output_folder
from decklab.api.forecasts import meta_tune_work, tune_work
from decklab.api.pool_output import SUMMARY, pool_folder_files, pool_names
from decklab.errors import InputError
from decklab.formats.outputs import OutputFolder, PathLike, json_text
from decklab.games.registry import game_of
from decklab.model.balance_checks import checked_length
from decklab.model.escaping import quoted
from decklab.model.pool import Deck, Pool
from decklab.optimize.metagame.tune import META, MetaTuning, TunedMeta
from decklab.optimize.patches.free_cards import balance_with, free_cards
from decklab.optimize.patches.space import Limits
from decklab.optimize.patches.tune import GOALS, Goals, Tuning
from decklab.optimize.patches.tuned_pool import TunedPool
from decklab.players.agents import AgentNames
from decklab.render.tune import patch_notes
from decklab.run.progress import Progress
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
    band: tuple[float, float] | None = None,
    length: tuple[float, float] | None = None,
    goals: Sequence[str] = ("matchups",),
    players: int = 2,
    only: Sequence[str] = (),
    only_stats: Sequence[str] = (),
    max_change: int | None = None,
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
    """Balance some decks, or the pool's own. Cards that start in play are locked at first.

    The pool's `balance` holds, but for a `band`, a `length` or `only_stats` that is given here.
    """
    balance = balance_with(pool, lock, unlock, only_stats)
    balance = replace(balance, length=balance.length if length is None else checked_length(length))
    # The searches read what they must obey from the pool.
    bound = replace(pool, balance=balance)
    options = Options(parse_effort(effort), seed, agent, practice, jobs, cluster, progress)
    roster = roster_of(pool, given_or_own(pool, decks), agent, seed)
    wanted = Goals(list(dict.fromkeys(goals)), Band(*(band or balance.band)), players)
    _check_goals(wanted, bound, 0 if roster.generated else len(roster.decks))
    if max_change is not None and max_change < 1:
        raise InputError(f"max_change must be at least 1, not {max_change}.")
    free = free_cards(pool, lock, unlock, only)
    folder = output_folder(out, [*pool_names(pool), _NOTES], roster.listed, pool)
    forecast = meta_tune_work if META in goals else tune_work
    with open_study(bound, roster, options, forecast=forecast) as study:
        limits, with_rules = Limits(max_change), not (only or balance.only_stats)
        search = (
            MetaTuning(study, free, wanted.band, limits, with_rules)
            if META in goals
            else Tuning(study, free, wanted, limits)
        )
        try:
            tuned = search.run()
        except KeyboardInterrupt:
            raise Interrupted(_written(search.so_far(), pool, roster.decks, folder)) from None
    return _written(tuned, pool, roster.decks, folder)


def _check_goals(goals: Goals, pool: Pool, decks: int) -> None:
    known = *GOALS, META
    if unknown := [name for name in goals.names or [""] if name not in known]:
        raise InputError(f"There is no goal {quoted(unknown[0])}. Choose from: {', '.join(known)}.")
    if META in goals.names and (len(goals.names) > 1 or goals.players > 2):
        raise InputError(
            "The goal meta stands alone, and is for games of two players. "
            "Tune for it first, and then tune the new pool for the others."
        )
    if not 2 <= goals.players <= game_of(pool).max_players:
        raise InputError(f"{pool.schema.title} is not played by {goals.players}.")
    if "matchups" in goals.names and decks < goals.players:
        count = ("two", "three", "four")[goals.players - 2]
        raise InputError(f"Tuning balances decks against each other, and needs {count} legal ones.")
    if "length" in goals.names and not pool.balance.length:
        raise InputError(
            "The goal length needs the turns that you want. Give --length 12-18, or write "
            "length = [12, 18] under [balance] in rules.toml."
        )
    if not decks:
        raise InputError("Tuning needs a legal deck.")


def _written(
    tuned: TunedPool, given: Pool, decks: Sequence[Deck], folder: OutputFolder | None
) -> TuneResult:
    """The tuned pool has the `balance` of the `given` one: options hold for one run."""
    tuned = replace(tuned, pool=replace(tuned.pool, balance=given.balance))
    notes = patch_notes(tuned)
    result = TuneResult(replace(tuned, notes=notes))
    if folder:
        refitted = [at.deck for at in tuned.refitted] if isinstance(tuned, TunedMeta) else []
        files = pool_folder_files(tuned.pool, decks, refitted)
        folder.write({**files, _NOTES: notes, SUMMARY: json_text(result.to_dict())})
    return result
