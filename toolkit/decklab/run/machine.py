"""A game's rules and players, joined to the play loop and ready to call."""

import inspect
import threading
from dataclasses import dataclass
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from types import ModuleType

from decklab.engine import play, player_interface, rules_interface
from decklab.engine.contract import GameDefinition
from decklab.jit import program
from decklab.jit.kernels import Mark, mark_of, specialise
from decklab.jit.program import Build, Entries, chosen_build
from decklab.players import dispatch, script_interface, search

# The packages that kernels take functions or constants from, besides their game's own.
_SHARED_PACKAGES = ("model", "jit", "engine", "players")
_specialising = threading.Lock()
_loading: dict[tuple[GameDefinition, Build], threading.Lock] = {}


@dataclass(frozen=True)
class Modules:
    """The modules that make up one game, as plain Python."""

    rules: ModuleType
    script: ModuleType
    players: ModuleType
    loop: ModuleType


def modules_of(game: GameDefinition) -> Modules:
    with _specialising:
        return _specialise(game)


@cache
def _specialise(game: GameDefinition) -> Modules:
    rules = import_module(game.rules_module)
    swaps = {rules_interface: rules}
    swaps[script_interface] = script = (
        import_module(game.heuristic_module)
        if game.heuristic_module
        else specialise(script_interface, swaps)
    )
    swaps[search] = specialise(search, swaps)
    swaps[player_interface] = players = specialise(dispatch, swaps)
    return Modules(rules, script, players, specialise(play, swaps))


def machine_for(game: GameDefinition, build: Build | None = None) -> Entries:
    """The entries of `engine.play` for a game, compiled first if the cache does not have them."""
    build = build or chosen_build()
    with _loading.setdefault((game, build), threading.Lock()):
        return _load(game, build)


@cache
def _load(game: GameDefinition, build: Build) -> Entries:
    return program.load(game.schema.title, partial(_entries, game), sources_of(game), build)


def _entries(game: GameDefinition) -> Entries:
    loop = vars(modules_of(game).loop)
    return {name: value for name, value in loop.items() if mark_of(value) is Mark.ENTRY}


def sources_of(game: GameDefinition) -> list[Path]:
    folders = [Path(__file__).parents[1] / package for package in _SHARED_PACKAGES]
    folders.append(Path(inspect.getfile(type(game))).parent)
    return [Path(__file__), *(file for at in folders for file in sorted(at.rglob("*.py")))]
