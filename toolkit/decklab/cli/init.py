"""`decklab init`"""

import textwrap
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import decklab
from decklab.render.terminal import say


def init(
    folder: Annotated[Path, Argument(metavar="DIR", help="The folder to make.")],
    pool: Annotated[
        str | None,
        Option(metavar="NAME", help="Which bundled pool to copy, or to take the rules from."),
    ] = None,
    sheet: Annotated[
        Path | None,
        Option("--from", metavar="SHEET", help="Start a game of your own from its card sheet."),
    ] = None,
) -> None:
    """Copy a bundled pool to edit, or start a game from your own cards."""
    from decklab.api.command_lines import command_line

    if sheet is not None:
        _start(folder, sheet, pool)
        return
    copy = decklab.load_pool(decklab.init(folder, pool))
    say(f"Copied {len(copy.cards)} {copy.schema.title} cards and {len(copy.deck_names)} decks.")
    say(f"Edit {copy.path}, then run: {command_line('report', folder)}")


def _start(folder: Path, sheet: Path, example: str | None) -> None:
    from decklab.api.command_lines import command_line
    from decklab.api.init import init_from
    from decklab.start.game import DECKS

    game = init_from(folder, sheet, example)
    cards, rulebook, *_ = (folder / file for file in game.files)
    say(f"Wrote {rulebook} from the example {game.example}, and two starter decks.")
    say(f"Copied your sheet to {cards}, where {game.cards:,} cards are read. Edit them there.")
    _list("The copy differs only in its columns", game.changes)
    _list("What is left to decide", game.left)
    say()
    if not game.can_be_won:
        say("To say which column is which, run decklab studio and drop your sheet on its page.")
    say(f"Edit and play it in your browser: {command_line('studio', folder)}")
    say(f"Read the rules back: {command_line('validate', folder)}")
    say(f"Play: {command_line('matchup', *DECKS, '--pool', folder)}")


def _list(heading: str, points: Iterable[str]) -> None:
    lines = [
        line
        for point in points
        for line in textwrap.wrap(point, 100, initial_indent="  - ", subsequent_indent="    ")
    ]
    if lines:
        say()
        say(heading, "bold")
    for line in lines:
        say(line)
