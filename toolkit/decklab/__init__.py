"""decklab: deck building and balance for trading-card games.

The names in `__all__` are the public interface. Each is imported when it is first used, so that a
program pays only for the libraries it needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from decklab.version import __version__

if TYPE_CHECKING:
    from decklab.api.build import build as build
    from decklab.api.check_game import check_game as check_game
    from decklab.api.compare import compare as compare
    from decklab.api.cost import cost as cost
    from decklab.api.game import Game as Game
    from decklab.api.init import init as init
    from decklab.api.limited import draft as draft
    from decklab.api.limited import sealed as sealed
    from decklab.api.matchup import matchup as matchup
    from decklab.api.meta import meta as meta
    from decklab.api.packs import packs as packs
    from decklab.api.pools import load_pool as load_pool
    from decklab.api.replay import replay as replay
    from decklab.api.report import balance_report as balance_report
    from decklab.api.trust import trust as trust
    from decklab.api.tune import tune as tune
    from decklab.api.validate import validate as validate
    from decklab.api.watch import watch as watch
    from decklab.errors import DecklabError as DecklabError
    from decklab.errors import IllegalDeckError as IllegalDeckError
    from decklab.errors import InputError as InputError
    from decklab.model.card import Card as Card
    from decklab.model.pool import Deck as Deck
    from decklab.model.pool import Pool as Pool
    from decklab.studies.results import Interrupted as Interrupted
    from decklab.web.server import studio as studio

_HOMES = {
    "Card": "model.card",
    "Deck": "model.pool",
    "DecklabError": "errors",
    "Game": "api.game",
    "IllegalDeckError": "errors",
    "InputError": "errors",
    "Interrupted": "studies.results",
    "Pool": "model.pool",
    "balance_report": "api.report",
    "build": "api.build",
    "check_game": "api.check_game",
    "compare": "api.compare",
    "cost": "api.cost",
    "draft": "api.limited",
    "init": "api.init",
    "load_pool": "api.pools",
    "matchup": "api.matchup",
    "meta": "api.meta",
    "packs": "api.packs",
    "replay": "api.replay",
    "sealed": "api.limited",
    "studio": "web.server",
    "trust": "api.trust",
    "tune": "api.tune",
    "validate": "api.validate",
    "watch": "api.watch",
}

__all__ = ["__version__", *_HOMES]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'decklab' has no attribute {name!r}")
    return getattr(import_module(f"decklab.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
