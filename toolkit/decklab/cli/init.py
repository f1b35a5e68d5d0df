"""`decklab init`"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import decklab
from decklab.render.terminal import say


def init(
    folder: Annotated[Path, Argument(metavar="DIR", help="The folder to make.")],
    pool: Annotated[str | None, Option(metavar="NAME", help="Which bundled pool to copy.")] = None,
) -> None:
    """Copy a bundled pool into a folder, to edit."""
    from decklab.api.command_lines import command_line

    copy = decklab.load_pool(decklab.init(folder, pool))
    say(f"Copied {len(copy.cards)} {copy.schema.title} cards and {len(copy.deck_names)} decks.")
    say(f"Edit {copy.path}, then run: {command_line('report', folder)}")
