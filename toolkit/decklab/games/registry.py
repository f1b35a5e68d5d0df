"""Finds the games: every folder here with a `game.py` is one, and so is any rulebook."""

from functools import cache
from importlib import import_module
from pathlib import Path

from decklab.engine.contract import GameDefinition
from decklab.games.rulebook_game import game_with
from decklab.model.pool import Pool
from decklab.rulebook.schema import RulebookSchema


@cache
def all_games() -> dict[str, GameDefinition]:
    folders = sorted(file.parent.name for file in Path(__file__).parent.glob("*/game.py"))
    games = [import_module(f"decklab.games.{folder}.game").GAME for folder in folders]
    return {game.name: game for game in games}


def game_of(pool: Pool) -> GameDefinition:
    if isinstance(pool.schema, RulebookSchema):
        return game_with(pool.schema)
    return all_games()[pool.schema.game]
