"""`decklab validate`"""

from pathlib import Path
from typing import Annotated, Any

import typer

import decklab
from decklab.cli import options
from decklab.errors import Problem
from decklab.formats.files import is_folder
from decklab.games.loading import bundled_pools, pool_of_decks
from decklab.render.terminal import STYLES, percent, print_json, say


def validate(
    decks: Annotated[
        list[str] | None,
        typer.Argument(metavar="[DECK]...", help="Deck files, decks of the pool, or - for stdin."),
    ] = None,
    pool: options.PoolOption = None,
    rule: options.RuleOptions = None,
    changes: options.Changes = None,
    only: options.OnlyDecks = None,
    as_json: options.AsJson = False,
) -> None:
    """Check decks. With none, check the pool and all its decks."""
    names = [*(decks or []), *(only or [])]
    if pool is None and names and (is_folder(Path(names[0])) or names[0] in bundled_pools()):
        pool = names.pop(0)
    cards = options.open_pool(pool or pool_of_decks(names), rule, changes)
    result = decklab.validate(cards, options.read_decks(cards, names) if names else None)
    data = result.to_dict()
    if as_json:
        print_json(data)
    else:
        say(f"{cards.name}: {len(cards.cards):,} {cards.schema.title} cards")
        for deck in data["decks"]:
            _show_deck(deck)
    raise typer.Exit(0 if result.legal else 1)


def _show_deck(deck: dict[str, Any]) -> None:
    say()
    verdict, style = ("legal", "bold green") if deck["legal"] else ("not legal", "bold red")
    say(f"{deck['name']}: {verdict}, {deck['size']} cards", style)
    for group, counts in deck["counts"].items():
        if counts:
            say(f"  By {group}: {', '.join(f'{n} {name}' for name, n in counts.items())}")
    for odds in deck["odds"]:
        say(f"  {odds['text']}: {percent(odds['chance'])}")
    for found in deck["problems"]:
        # A note needs no mending, so it can do without the path.
        problem = Problem(**{**found, "file": None} if found["severity"] == "note" else found)
        say(f"  {problem.severity}: {problem} [{problem.code}]", STYLES[problem.severity])
