"""`decklab compare`"""

from functools import partial
from typing import Annotated

import typer

import decklab
from decklab.api.pools import load_pool
from decklab.cli import options
from decklab.cli.guessing import names_a_pool, pool_of_decks
from decklab.cli.running import run_and_show
from decklab.errors import InputError
from decklab.formats.assignments import parse_assignments
from decklab.model.pool import Deck, Pool
from decklab.render.comparison import show_comparison
from decklab.render.terminal import say


def compare(
    old: Annotated[str, typer.Argument(metavar="OLD", help="A pool, or a deck.")],
    new: Annotated[
        str | None, typer.Argument(metavar="[NEW]", help="Another. Without it: OLD with --set.")
    ] = None,
    pool: options.PoolOption = None,
    out: options.OutFolder = None,
    band: options.Band = "45-55",
    check: Annotated[
        bool, typer.Option("--check", help="Exit 1 if a matchup ends up lopsided.")
    ] = False,
    effort: options.Effort = "standard",
    only: options.OnlyDecks = None,
    agent: options.Agents = None,
    rule: options.RuleOptions = None,
    changes: options.Changes = None,
    seed: options.Seed = 0,
    jobs: options.Jobs = None,
    cluster: options.Cluster = None,
    as_json: options.AsJson = False,
) -> None:
    """Show what a change did: two pools, two decks, or a pool with and without --set."""
    if new is None and not (changes or rule or check):
        raise InputError("Give a second pool or deck to compare with, or a change with --set.")
    before, after = _sides(old, new, pool, rule, changes)
    field = options.chosen_decks(after if isinstance(after, Pool) else after.pool, only)
    work = partial(
        decklab.compare,
        before,
        after,
        decks=field,
        band=options.parse_band(band),
        out=out,
        effort=effort,
        seed=seed,
        agent=options.agent_names(agent),
        jobs=jobs,
        cluster=cluster,
    )
    comparison = run_and_show(work, partial(show_comparison, out=out), as_json)
    if check and not comparison.passed:
        say("Check failed: a matchup is lopsided, or a deck is not legal.", "red", stderr=True)
        raise typer.Exit(1)


def _sides(
    old: str, new: str | None, pool: str | None, rules: list[str] | None, changes: list[str] | None
) -> tuple[Pool, Pool] | tuple[Deck, Deck]:
    """`--set` changes the new pool. `--rule` holds for both, unless it is the only change."""
    if new is None or (pool is None and (names_a_pool(old) or names_a_pool(new))):
        shared = rules if new or changes else None
        before = load_pool(old, rules=parse_assignments(shared or []))
        return before, options.open_pool(new or old, rules, changes)
    cards = options.open_pool(pool or pool_of_decks([old, new]), rules, changes)
    first, second = options.read_decks(cards, [old, new])
    return first, second
