"""`decklab compare`"""

from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

import decklab
from decklab.cli import options
from decklab.cli.running import run_and_show
from decklab.errors import InputError
from decklab.formats.assignments import parse_assignments
from decklab.games.loading import load_pool, names_a_pool, pool_of_decks
from decklab.model.pool import Deck, Pool
from decklab.render import comparison as text
from decklab.render.terminal import percent, points, points_interval, print_table, say
from decklab.studies.results import each_matchup_once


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
    comparison = run_and_show(work, partial(text.show_comparison, out=out), as_json)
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


def show_comparison(data: dict[str, Any], out: Path | None = None) -> None:
    changes = [row["text"] for rows in data["differences"].values() for row in rows]
    for line in changes or ["No card, rule or deck differs."]:
        say(line, "bold")
    say()
    rows = [
        _row(f"{row['deck']} vs {row['opponent']}", row)
        for row in each_matchup_once(data["matchups"])
    ]
    rows += [_row("the whole field", data["against_field"])] if "against_field" in data else []
    rows.append(_row("going first", data["first_player"]))
    print_table(["", "Before", "After", "Change", "95% interval", "Now"], rows)
    if field := data.get("against_field"):
        better = (
            "better than"
            if field["low"] > 0
            else "worse than"
            if field["high"] < 0
            else "not clearly different from"
        )
        say()
        say(f"{data['new']} is {better} {data['old']} against this field.")
    if out:
        say(f"Page: {out / 'index.html'}")


def _row(name: str, row: dict[str, Any]) -> list[str]:
    if row["before"] is None:
        return [name, "", percent(row["after"]), "new", "", row["verdict"]]
    change = (
        [points(row["change"]), points_interval(row)] if row["low"] or row["high"] else ["none", ""]
    )
    return [name, percent(row["before"]), percent(row["after"]), *change, row["verdict"]]
