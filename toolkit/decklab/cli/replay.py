"""`decklab replay`"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

import decklab
from decklab.cli import options
from decklab.cli.inputs import Changes, Overrides, open_decks
from decklab.model.pool import Deck
from decklab.render.terminal import print_json, say


@click.command()
@options.deck_arguments
@options.pool_option
@options.integer("--index", default=0, metavar="K", help="Which game, counting from 0.")
@click.option(
    "--html", type=options.PATH, metavar="FILE", help="Write a page that steps through the game."
)
@options.match_players
@options.rules_and_changes
@options.seed
@options.integer("--jobs", hidden=True, expose_value=False)  # Lets a matchup's line be reused.
@click.option("--json", "as_json", is_flag=True, help="Print JSON Lines.")
def replay(
    decks: Sequence[str],
    pool: str | None,
    html: Path | None,
    as_json: bool,
    rules: Overrides,
    changes: Changes,
    **keywords: Any,
) -> None:
    """Show one game of a matchup, exactly as it was played there."""
    players = open_decks(decks, pool, rules, changes)
    if not html:
        _print_as_it_is_played(players, as_json, keywords)
        return
    game = decklab.replay(players, html=html, **keywords)
    if as_json:
        for line in game.to_dicts():
            print_json(line, indent=None)
    else:
        say(game.to_text().splitlines()[-1])
        say(f"Replay: {html}")


def _print_as_it_is_played(decks: Sequence[Deck], as_json: bool, keywords: dict[str, Any]) -> None:
    from decklab.api.replay import match_to_replay
    from decklab.render.replay import text_lines
    from decklab.studies.replay import Replay
    from decklab.studies.results import to_json

    replay = Replay(match_to_replay(decks, **keywords), keywords["index"])
    if as_json:
        for decision in replay.decisions:
            print_json(to_json(decision), indent=None)
        print_json(replay.game.result(), indent=None)
    else:
        for text in text_lines(replay):
            say(text, None if text.startswith(" ") else "bold")
