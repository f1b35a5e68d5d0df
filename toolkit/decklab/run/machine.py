"""A game's rules and players, joined to the play loop and ready to call."""

import inspect
import threading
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
from decklab.players.learned import appraisal, fitting, game_interface, judgement, player, self_play

Modules = dict[ModuleType, ModuleType]

# The packages that kernels take functions or constants from, besides their game's own.
_SHARED_PACKAGES = ("model", "jit", "engine", "players")
_specialising = threading.Lock()
_loading: dict[tuple[GameDefinition, Build], threading.Lock] = {}


def modules_of(game: GameDefinition) -> Modules:
    """A game's own module for each interface and template, as plain Python."""
    with _specialising:
        return _specialise(game)


@cache
def _specialise(game: GameDefinition) -> Modules:
    swaps = {rules_interface: import_module(game.rules_module)}
    optional = {script_interface: game.heuristic_module, game_interface: game.learning_module}
    for interface, name in optional.items():
        swaps[interface] = import_module(name) if name else specialise(interface, swaps)
    for template in (search, judgement, player):
        swaps[template] = specialise(template, swaps)
    swaps[player_interface] = specialise(dispatch, swaps)
    for template in (play, self_play, appraisal):
        swaps[template] = specialise(template, swaps)
    return swaps


def machine_for(game: GameDefinition, build: Build | None = None) -> Entries:
    """The entries for playing and learning a game, compiled first if they are not in the cache."""
    build = build or chosen_build()
    with _loading.setdefault((game, build), threading.Lock()):
        return _load(game, build)


@cache
def _load(game: GameDefinition, build: Build) -> Entries:
    return program.load(game.schema.title, partial(_entries, game), sources_of(game), build)


def _entries(game: GameDefinition) -> Entries:
    modules = modules_of(game)
    names = (
        vars(modules[play]) | vars(modules[self_play]) | vars(modules[appraisal]) | vars(fitting)
    )
    return {name: value for name, value in names.items() if mark_of(value) is Mark.ENTRY}


def sources_of(game: GameDefinition) -> list[Path]:
    folders = [Path(__file__).parents[1] / package for package in _SHARED_PACKAGES]
    folders.append(Path(inspect.getfile(type(game))).parent)
    return [Path(__file__), *(file for at in folders for file in sorted(at.rglob("*.py")))]
