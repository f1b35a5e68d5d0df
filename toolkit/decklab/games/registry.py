"""Finds the games: every folder here with a `game.py` is one, and so is any rulebook."""

from functools import cache
from importlib import import_module
from pathlib import Path
from typing import cast

from decklab.games.definition import GameDefinition, game_with
from decklab.model.pool import Pool
from decklab.rulebook.schema import RulebookSchema


@cache
def all_games() -> dict[str, GameDefinition]:
    folders = sorted(file.parent.name for file in Path(__file__).parent.glob("*/game.py"))
    games = [import_module(f"decklab.games.{folder}.game").GAME for folder in folders]
    return {game.name: game for game in games}


def game_of(pool: Pool) -> GameDefinition:
    return game_with(cast(RulebookSchema, pool.schema))
