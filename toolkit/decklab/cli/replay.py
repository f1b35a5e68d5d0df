"""`decklab replay`"""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

from typer import Option

import decklab
from decklab.cli import options
from decklab.cli.inputs import open_decks
from decklab.model.pool import Deck
from decklab.render.terminal import print_json, say


def replay(
    decks: options.Decks,
    pool: options.PoolOfDecks = None,
    index: Annotated[int, Option(metavar="K", help="Which game, counting from 0.")] = 0,
    html: Annotated[
        Path | None, Option(metavar="FILE", help="Write a page that steps through the game.")
    ] = None,
    agent: options.Agents = None,
    practice: options.Practice = 0,
    rules: options.Rules = None,
    changes: options.Changes = None,
    seed: options.Seed = 0,
    jobs: Annotated[int | None, Option(hidden=True)] = None,  # Lets a matchup's line be reused.
    as_json: Annotated[bool, Option("--json", help="Print JSON Lines.")] = False,
) -> None:
    """Show one game of a matchup, exactly as it was played there."""
    players = open_decks(decks, pool, rules, changes)
    keywords: dict[str, Any] = {"index": index, "seed": seed, "agent": agent, "practice": practice}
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
