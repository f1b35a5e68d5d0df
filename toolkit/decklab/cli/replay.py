"""`decklab replay`"""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

import decklab
from decklab.cli import options
from decklab.cli.inputs import Changes, Overrides, open_decks
from decklab.render.terminal import say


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
    agent: Sequence[str] | None,
    rules: Overrides,
    changes: Changes,
    **keywords: Any,
) -> None:
    """Show one game of a matchup, exactly as it was played there."""
    if agent:
        keywords["agent"] = agent
    game = decklab.replay(open_decks(decks, pool, rules, changes), html=html, **keywords)
    if as_json:
        for line in game.to_dicts():
            print(json.dumps(line))
    elif html:
        say(game.to_text().splitlines()[-1])
        say(f"Replay: {html}")
    else:
        for text in game.to_text().splitlines():
            say(text, None if text.startswith(" ") else "bold")
