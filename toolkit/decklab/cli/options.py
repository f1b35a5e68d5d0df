"""The arguments and options that commands share, as decorators."""

import re
from collections.abc import Callable
from functools import partial, reduce
from pathlib import Path
from typing import Any

import click

from decklab.errors import InputError
from decklab.formats.assignments import parse_assignments, parse_changes

Decorator = Callable[[Callable[..., None]], Callable[..., None]]

PATH = click.Path(path_type=Path)
_POOL_HELP = "A pool folder, a card file, or a bundled pool's name."


class _Integer(click.types.IntParamType):
    """Takes "1000.0" too, as a script that has worked out a count may write it."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        digits: Any = re.sub(r"\.0+$", "", str(value))
        return super().convert(digits, param, ctx)


def _parse_band(text: str) -> tuple[float, float]:
    number = r"\s*([0-9]+(?:\.[0-9]+)?)\s*%?\s*"
    if not (found := re.fullmatch(f"{number}[-–]{number}", text)):
        raise InputError(f'"{text}" is not a band. Give two percentages, as in 45-55.')
    return float(found[1]) / 100, float(found[2]) / 100


def _parsed_by(parse: Callable[[Any], object]) -> Callable[..., object]:
    return lambda context, option, value: parse(value)


def _together(*options: Decorator) -> Decorator:
    return lambda command: reduce(lambda inner, option: option(inner), reversed(options), command)


integer = partial(click.option, type=_Integer(), metavar="N", show_default=True)
repeated = partial(click.option, multiple=True)
effort = partial(
    click.option,
    "--effort",
    default="standard",
    show_default=True,
    metavar="quick|standard|deep",
    help="More games give narrower intervals.",
)

pool_argument = click.argument("pool", help=_POOL_HELP)
deck_arguments = click.argument(
    "decks",
    nargs=-1,
    required=True,
    metavar="DECK DECK [DECK]",
    help="Deck files, or decks of the pool.",
)
pool_option = click.option(
    "--pool", metavar="POOL", help=f"{_POOL_HELP} Default: the one the deck lies in."
)
only_decks = repeated("--deck", "only", metavar="DECK", help="Use only these decks.")
out_folder = click.option("--out", type=PATH, metavar="DIR", help="Where to write.")
owned = click.option("--owned", metavar="FILE", help="Allow only the cards on this list.")
size = integer("--size", help="How many cards a deck has.")
seed = integer("--seed", default=0, help="The same seed gives the same games.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
band = click.option(
    "--band",
    default="45-55",
    show_default=True,
    callback=_parsed_by(_parse_band),
    metavar="45-55",
    help="The scores that count as balanced.",
)


def _players(default: str, practice: int | None) -> Decorator:
    """`agent` is None unless one is named."""
    usual = "" if practice is not None else " Default: set by the effort."
    return _together(
        repeated(
            "--agent",
            callback=_parsed_by(lambda names: names or None),
            metavar="AGENT",
            help="learned, learned:N, heuristic, aggressive, search, search:N or random. "
            f"Once for all decks, or once for each. Default: {default}.",
        ),
        integer(
            "--practice",
            default=practice,
            metavar="GAMES",
            help=f"Let learned practise on the pool first.{usual}",
        ),
    )


rules = repeated(
    "--rule",
    "rules",
    callback=_parsed_by(parse_assignments),
    metavar="NAME=VALUE",
    help="Set a rule option.",
)
rules_and_changes = _together(
    rules,
    repeated(
        "--set",
        "changes",
        callback=_parsed_by(parse_changes),
        metavar="CARD.STAT=N",
        help="Try a change without editing the file.",
    ),
)
workers = _together(
    integer("--jobs", help="Cores to use. Default: all."),
    click.option(
        "--cluster", metavar="ADDRESS", help="Play on the Dask cluster with this scheduler."
    ),
)
running = _together(rules_and_changes, seed, workers, as_json)
match_players = _players("learned", practice=0)
studying = _together(_players("learned", practice=None), running)
