"""The options that commands share, and opening the pools and decks they name."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from decklab.api.pools import load_pool
from decklab.cli.guessing import pool_of_decks
from decklab.errors import InputError, Problem
from decklab.formats.assignments import parse_assignments, parse_changes
from decklab.model.escaping import quoted
from decklab.model.pool import Deck, Pool
from decklab.render.terminal import complain

_POOL_HELP = "A pool folder, a card file, or a bundled pool's name."

PoolArgument = Annotated[str, typer.Argument(metavar="POOL", help=_POOL_HELP)]
DeckArguments = Annotated[
    list[str], typer.Argument(metavar="DECK DECK [DECK]", help="Deck files, or decks of the pool.")
]
PoolOption = Annotated[
    str | None,
    typer.Option("--pool", metavar="POOL", help=f"{_POOL_HELP} Default: the one the deck lies in."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
Seed = Annotated[int, typer.Option(metavar="N", help="The same seed gives the same games.")]
Jobs = Annotated[int | None, typer.Option(metavar="N", help="Cores to use. Default: all.")]
Cluster = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="Play on the Dask cluster with this scheduler."),
]
RuleOptions = Annotated[
    list[str] | None, typer.Option("--rule", metavar="NAME=VALUE", help="Set a rule option.")
]
Changes = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="CARD.STAT=N", help="Try a change without editing the file."),
]
Agents = Annotated[
    list[str] | None,
    typer.Option(
        "--agent",
        metavar="AGENT",
        help="random, heuristic (default), aggressive, search or search:N. "
        "Once for all decks, or once for each.",
    ),
]
OnlyDecks = Annotated[
    list[str] | None, typer.Option("--deck", metavar="DECK", help="Use only these decks.")
]
Effort = Annotated[
    str, typer.Option(metavar="quick|standard|deep", help="More games give narrower intervals.")
]
OutFolder = Annotated[Path | None, typer.Option("--out", metavar="DIR", help="Where to write.")]
Band = Annotated[str, typer.Option(metavar="45-55", help="The scores that count as balanced.")]
Size = Annotated[int | None, typer.Option(metavar="N", help="How many cards a deck has.")]


def agent_names(agents: list[str] | None) -> list[str]:
    return agents or ["heuristic"]


def parse_band(text: str) -> tuple[float, float]:
    number = r"\s*([0-9]+(?:\.[0-9]+)?)\s*%?\s*"
    if not (found := re.fullmatch(f"{number}[-–]{number}", text)):
        raise InputError(f'"{text}" is not a band. Give two percentages, as in 45-55.')
    return float(found[1]) / 100, float(found[2]) / 100


def open_pool(source: str | Path, rules: list[str] | None, changes: list[str] | None) -> Pool:
    pool = load_pool(
        source, rules=parse_assignments(rules or []), changes=parse_changes(changes or [])
    )
    complain([*pool.warnings, *_draft_notes(pool)])
    return pool


def open_decks(
    names: Sequence[str], source: str | None, rules: list[str] | None, changes: list[str] | None
) -> list[Deck]:
    return read_decks(open_pool(source or pool_of_decks(names), rules, changes), names)


def read_decks(pool: Pool, names: Sequence[str]) -> list[Deck]:
    """Each deck is read once, so that `-` may stand twice, and all their faults come together."""
    decks: dict[str, Deck] = {}
    problems: list[Problem] = []
    for name in dict.fromkeys(names):
        try:
            decks[name] = pool.deck(name)
        except InputError as error:
            problems += error.problems
    if problems:
        raise InputError(*problems)
    return [decks[name] for name in names]


def chosen_decks(pool: Pool, names: list[str] | None) -> list[Deck] | None:
    return read_decks(pool, list(dict.fromkeys(names))) if names else None


def _draft_notes(pool: Pool) -> list[Problem]:
    if not pool.drafts:
        return []
    listed = ", ".join(f"{quoted(draft.name)} (line {draft.line})" for draft in pool.drafts)
    return [Problem("draft", f"Skipped as drafts: {listed}.", "note", str(pool.path))]
