"""`decklab init`"""

from pathlib import Path

import click

import decklab
from decklab.cli import options
from decklab.render.terminal import say


@click.command()
@click.argument("folder", type=options.PATH, metavar="DIR", help="The folder to make.")
@click.option("--pool", metavar="NAME", help="Which bundled pool to copy.")
def init(folder: Path, pool: str | None) -> None:
    """Copy a bundled pool into a folder, to edit."""
    from decklab.api.command_lines import command_line

    copy = decklab.load_pool(decklab.init(folder, pool))
    say(f"Copied {len(copy.cards)} {copy.schema.title} cards and {len(copy.deck_names)} decks.")
    say(f"Edit {copy.path}, then run: {command_line('report', folder)}")
