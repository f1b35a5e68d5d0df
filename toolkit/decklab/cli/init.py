"""`decklab init`"""

import shlex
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
    copy = decklab.load_pool(decklab.init(folder, pool))
    say(f"Copied {len(copy.cards)} {copy.schema.title} cards and {len(copy.deck_names)} decks.")
    say(f"Edit {copy.path}, then run: decklab report {shlex.quote(str(folder))}")
