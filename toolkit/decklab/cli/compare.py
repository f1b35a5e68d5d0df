"""`decklab compare`"""

from collections.abc import Sequence
from functools import partial
from typing import Annotated

from typer import Argument, Exit, Option

import decklab
from decklab.cli import options
from decklab.cli.inputs import chosen_decks, names_a_pool, open_pool, pool_of_decks
from decklab.cli.options import Names
from decklab.cli.running import run_and_show
from decklab.errors import InputError, read_each
from decklab.model.pool import Deck, Pool
from decklab.render.terminal import say


def compare(
    old: Annotated[str, Argument(metavar="OLD", help="A pool, or a deck.")],
    new: Annotated[
        str | None, Argument(metavar="[NEW]", help="Another. Without it: OLD with --set.")
    ] = None,
    pool: options.PoolOfDecks = None,
    out: options.OutFolder = None,
    band: options.Band = None,
    check: Annotated[bool, Option("--check", help="Exit 1 if a matchup ends up lopsided.")] = False,
    effort: options.Effort = "standard",
    only: options.OnlyDecks = None,
    agent: options.Agents = None,
    practice: options.StudyPractice = None,
    rules: options.Rules = None,
    changes: options.Changes = None,
    seed: options.Seed = 0,
    jobs: options.Jobs = None,
    cluster: options.Cluster = None,
    as_json: options.AsJson = False,
) -> None:
    """Show what a change did: two pools, two decks, or a pool with and without --set."""
    from decklab.render.comparison import show_comparison

    edges = options.parse_band(band)
    if new is None and not (changes or rules or check):
        raise InputError("Give a second pool or deck to compare with, or a change with --set.")
    before, after = _sides(old, new, pool, rules, changes)
    field = chosen_decks(after if isinstance(after, Pool) else after.pool, only)
    work = partial(decklab.compare, before, after, decks=field, band=edges, effort=effort, out=out)
    playing = options.playing(agent, practice, seed, jobs, cluster)
    comparison = run_and_show(work, partial(show_comparison, out=out), as_json, **playing)
    if check and not comparison.passed:
        say("Check failed: a matchup is lopsided, or a deck is not legal.", "red", stderr=True)
        raise Exit(1)


def _sides(
    old: str, new: str | None, pool: str | None, rules: Names, changes: Names
) -> Sequence[Pool | Deck]:
    """`--set` changes the new pool. `--rule` holds for both, unless it is the only change."""
    if new is None or (pool is None and (names_a_pool(old) or names_a_pool(new))):
        before = open_pool(old, rules if new or changes else None, None)
        return before, open_pool(new or before, rules, changes)
    cards = open_pool(pool or pool_of_decks([old, new]), rules, changes)
    return read_each(cards.deck, [old, new])
