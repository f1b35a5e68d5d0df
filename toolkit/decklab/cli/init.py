"""`decklab init`"""

import shlex
from pathlib import Path
from typing import Annotated

import typer

import decklab
from decklab.render.terminal import say


def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The folder to make.")],
    pool: Annotated[
        str | None, typer.Option("--pool", metavar="NAME", help="Which bundled pool to copy.")
    ] = None,
) -> None:
    """Copy a bundled pool into a folder, to edit."""
    copy = decklab.load_pool(decklab.init(folder, pool))
    say(f"Copied {len(copy.cards)} {copy.schema.title} cards and {len(copy.deck_names)} decks.")
    say(f"Edit {copy.path}, then run: decklab report {shlex.quote(str(folder))}")
