"""The public functions, one file a command: read the inputs, run one study, write its outputs."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from decklab.formats.outputs import OutputFolder, PathLike
from decklab.model.pool import Deck, Pool


def given_or_own(pool: Pool, decks: Sequence[Deck] | None) -> Sequence[Deck]:
    return pool.decks() if decks is None else decks


def input_files(decks: Iterable[Deck], *pools: Pool) -> list[Path]:
    """The files that decks and pools were read from, which no output may overwrite."""
    decks = list(decks)
    distinct = {id(pool): pool for pool in (*pools, *(deck.pool for deck in decks))}
    files = [file for pool in distinct.values() for file in pool.input_files()]
    return files + [deck.path for deck in decks if deck.path]


def output_folder(
    out: PathLike | None, names: Sequence[str], decks: Iterable[Deck], *pools: Pool
) -> OutputFolder | None:
    """The folder for files of these names, if one is wanted. It never overwrites the inputs.

    Ask for it before any game is played, so that a file in the way is found at once.
    """
    return None if out is None else OutputFolder(out, input_files(decks, *pools), names)
