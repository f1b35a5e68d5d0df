"""decklab: deck building and balance for trading-card games.

The names in `__all__` are the public interface. Each is imported when it is first used, so that a
program pays only for the libraries it needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from decklab.version import __version__

if TYPE_CHECKING:
    from decklab.analysis.matchups import matchup as matchup
    from decklab.analysis.results import Interrupted as Interrupted
    from decklab.analysis.validation import validate as validate
    from decklab.cards.card import Card as Card
    from decklab.cards.deck import Deck as Deck
    from decklab.cards.pool import Pool as Pool
    from decklab.design.building import build as build
    from decklab.design.metagame import meta as meta
    from decklab.design.tuning import tune as tune
    from decklab.design.watching import watch as watch
    from decklab.errors import DecklabError as DecklabError
    from decklab.errors import IllegalDeckError as IllegalDeckError
    from decklab.errors import InputError as InputError
    from decklab.games.loading import init as init
    from decklab.games.loading import load_pool as load_pool
    from decklab.report.balance import balance_report as balance_report
    from decklab.report.comparison import compare as compare
    from decklab.report.replay import replay as replay

_HOMES = {
    "Card": "cards.card",
    "Deck": "cards.deck",
    "DecklabError": "errors",
    "IllegalDeckError": "errors",
    "InputError": "errors",
    "Interrupted": "analysis.results",
    "Pool": "cards.pool",
    "balance_report": "report.balance",
    "build": "design.building",
    "compare": "report.comparison",
    "init": "games.loading",
    "load_pool": "games.loading",
    "matchup": "analysis.matchups",
    "meta": "design.metagame",
    "replay": "report.replay",
    "tune": "design.tuning",
    "validate": "analysis.validation",
    "watch": "design.watching",
}

__all__ = ["__version__", *_HOMES]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'decklab' has no attribute {name!r}")
    return getattr(import_module(f"decklab.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
