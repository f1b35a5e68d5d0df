"""The public functions, one file a command: read the inputs, run one study, write its outputs."""

from collections.abc import Iterable, Sequence

from decklab.formats.outputs import OutputFolder, PathLike
from decklab.games.loading import input_files
from decklab.model.pool import Deck, Pool


def output_folder(
    out: PathLike | None, names: Sequence[str], decks: Iterable[Deck], *pools: Pool
) -> OutputFolder | None:
    """The folder for files of these names, if one is wanted. It never overwrites the inputs.

    Ask for it before any game is played, so that a file in the way is found at once.
    """
    return None if out is None else OutputFolder(out, input_files(decks, *pools), names)
