"""`decklab replay`"""

import json
from pathlib import Path
from typing import Annotated

import typer

import decklab
from decklab.cli import options
from decklab.render.terminal import say


def replay(
    decks: options.DeckArguments,
    pool: options.PoolOption = None,
    index: Annotated[int, typer.Option(metavar="K", help="Which game, counting from 0.")] = 0,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a page that steps through the game.")
    ] = None,
    agent: options.Agents = None,
    rule: options.RuleOptions = None,
    changes: options.Changes = None,
    seed: options.Seed = 0,
    jobs: Annotated[
        int | None, typer.Option(hidden=True)
    ] = None,  # Lets a matchup's line be reused.
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON Lines.")] = False,
) -> None:
    """Show one game of a matchup, exactly as it was played there."""
    players = options.open_decks(decks, pool, rule, changes)
    game = decklab.replay(
        players, index=index, seed=seed, agent=options.agent_names(agent), html=html
    )
    if as_json:
        for line in game.to_dicts():
            print(json.dumps(line))
    elif html:
        say(game.to_text().splitlines()[-1])
        say(f"Replay: {html}")
    else:
        for text in game.to_text().splitlines():
            say(text, None if text.startswith(" ") else "bold")
