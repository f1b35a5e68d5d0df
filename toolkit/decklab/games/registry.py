"""Finds the games: every folder here with a `game.py` is one."""

from functools import cache
from importlib import import_module
from pathlib import Path

from decklab.cards.pool import Pool
from decklab.engine.contract import GameRules


@cache
def all_games() -> dict[str, GameRules]:
    folders = sorted(file.parent.name for file in Path(__file__).parent.glob("*/game.py"))
    games = [import_module(f"decklab.games.{folder}.game").GAME for folder in folders]
    return {game.name: game for game in games}


def game_of(pool: Pool) -> GameRules:
    return all_games()[pool.schema.game]
