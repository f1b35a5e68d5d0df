"""The arguments and options that commands share."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from decklab.errors import InputError
from decklab.model.balance_checks import range_in
from decklab.model.escaping import quoted

Names = list[str] | None
"""An option that may be repeated."""

_POOL_HELP = "A pool folder, a card file, or a bundled pool's name."
_PRACTICE_HELP = "Let learned practise on the pool first."
_AGENT_HELP = (
    "learned, learned:N, heuristic, aggressive, search, search:N or random. "
    "Once for all decks, or once for each. Default: learned."
)

Pool = Annotated[str, Argument(metavar="POOL", help=_POOL_HELP)]
Decks = Annotated[
    list[str], Argument(metavar="DECK DECK [DECK]", help="Deck files, or decks of the pool.")
]
PoolOfDecks = Annotated[
    str | None,
    Option("--pool", metavar="POOL", help=f"{_POOL_HELP} Default: the one the deck lies in."),
]
OnlyDecks = Annotated[Names, Option("--deck", metavar="DECK", help="Use only these decks.")]
OutFolder = Annotated[Path | None, Option(metavar="DIR", help="Where to write.")]
Owned = Annotated[str | None, Option(metavar="FILE", help="Allow only the cards on this list.")]
Size = Annotated[int | None, Option(metavar="N", help="How many cards a deck has.")]
Band = Annotated[
    str | None,
    Option(metavar="45-55", help="The scores that count as balanced. Default: the pool's own."),
]
Effort = Annotated[
    str, Option(metavar="quick|standard|deep", help="More games give narrower intervals.")
]
Agents = Annotated[Names, Option("--agent", metavar="AGENT", help=_AGENT_HELP)]
Practice = Annotated[int, Option(metavar="GAMES", help=_PRACTICE_HELP)]
StudyPractice = Annotated[
    int | None, Option(metavar="GAMES", help=f"{_PRACTICE_HELP} Default: set by the effort.")
]
Rules = Annotated[Names, Option("--rule", metavar="NAME=VALUE", help="Set a rule option.")]
Changes = Annotated[
    Names, Option("--set", metavar="CARD.STAT=N", help="Try a change without editing the file.")
]
Seed = Annotated[int, Option(metavar="N", help="The same seed gives the same games.")]
Jobs = Annotated[int | None, Option(metavar="N", help="Cores to use. Default: all.")]
Cluster = Annotated[
    str | None, Option(metavar="ADDRESS", help="Play on the Dask cluster with this scheduler.")
]
AsJson = Annotated[bool, Option("--json", help="Print the result as JSON.")]


def playing(
    agent: Names | str, practice: int | None, seed: int, jobs: int | None, cluster: str | None
) -> dict[str, Any]:
    """The keywords that every function takes which plays many games."""
    return {"agent": agent, "practice": practice, "seed": seed, "jobs": jobs, "cluster": cluster}


def parse_band(text: str | None) -> tuple[float, float] | None:
    edges = _range(text, "a band. Give two percentages, as in 45-55")
    return edges and (edges[0] / 100, edges[1] / 100)


def parse_length(text: str | None) -> tuple[float, float] | None:
    return _range(text, "a length. Give the least and the most turns, as in 12-18")


def _range(text: str | None, wanted: str) -> tuple[float, float] | None:
    if text is not None and not range_in(text):
        raise InputError(f"{quoted(text)} is not {wanted}.")
    return range_in(text)
