"""A game's rules and players, joined to the play loop and ready to call."""

import inspect
import threading
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any, cast

from decklab.engine import play, player_interface, rules_interface
from decklab.engine.contract import GameDefinition
from decklab.games.rulebook_game import RulebookGame
from decklab.jit import program
from decklab.jit.kernels import Mark, mark_of, specialise
from decklab.jit.program import Build, Entries, chosen_build
from decklab.players import dispatch, script_interface, search
from decklab.players.general import fitting as general_fitting
from decklab.players.learned import appraisal, fitting, game_interface, judgement, player, self_play
from decklab.run import audit, drills, session
from decklab.run import self_play as general_self_play

if TYPE_CHECKING:
    from decklab.authoring.program import OwnProgram

Modules = dict[ModuleType, ModuleType]

# What the kernels of every game take functions or constants from.
_SHARED_SOURCES = (
    "run/machine",
    "model/*",
    "jit/*",
    "engine/*",
    "effects/words",
    "rulebook/limits",
)
_specialising = threading.Lock()
_loading: dict[tuple[object, Build], threading.Lock] = {}


def _has_rulebook(game: GameDefinition) -> bool:
    return game.rules_module == session.__name__


def modules_of(game: GameDefinition) -> Modules:
    """A game's own module for each interface and template, as plain Python."""
    if _has_rulebook(game):
        return {play: session}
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
    # One program plays every rulebook.
    own = None if _has_rulebook(game) else game
    with _loading.setdefault((own, build), threading.Lock()):
        entries = _load(own, build)
    own_rules_of(game, build)
    return entries


def own_rules_of(game: GameDefinition, build: Build) -> "tuple[OwnProgram | None, int]":
    """Its Python, if it has any, and the address of that as machine code."""
    if not (isinstance(game, RulebookGame) and game.book.script):
        return None, 0
    from decklab.authoring.program import program_of

    own = program_of(game.book)
    if build is Build.PYTHON:
        return own, 0
    with _loading.setdefault((own.kernels, build), threading.Lock()):
        return own, cast(Any, _load_own(own.kernels, build)["run"]).address


@cache
def _load_own(kernels: str, build: Build) -> Entries:
    from decklab.authoring.program import entries_in

    sources: list[Path | str] = [*_rulebook_sources(), *_sources("authoring/**/*"), kernels]
    wait = "some seconds, whenever the file has changed"
    return program.load("game.py", partial(entries_in, kernels), sources, build, wait)


@cache
def _load(game: GameDefinition | None, build: Build) -> Entries:
    if game is None:
        return program.load("the engine", _rulebook_entries, _rulebook_sources(), build)
    return program.load(game.schema.title, partial(_entries, game), sources_of(game), build)


def _rulebook_entries() -> Entries:
    modules = session, audit, drills, general_self_play, general_fitting
    return _marked({name: value for module in modules for name, value in vars(module).items()})


def _marked(names: dict[str, Any]) -> Entries:
    return {name: value for name, value in names.items() if mark_of(value) is Mark.ENTRY}


def _entries(game: GameDefinition) -> Entries:
    modules = modules_of(game)
    names = (
        vars(modules[play]) | vars(modules[self_play]) | vars(modules[appraisal]) | vars(fitting)
    )
    return _marked(names)


def sources_of(game: GameDefinition) -> list[Path]:
    if _has_rulebook(game):
        return _rulebook_sources()
    own = Path(inspect.getfile(type(game))).parent
    return [*_sources("players/*", "players/learned/*"), *sorted(own.rglob("*.py"))]


def _rulebook_sources() -> list[Path]:
    return _sources(
        "engine/records/*",
        "engine/table/*",
        "engine/machine/*",
        "engine/flow/*",
        "players/**/*",
        "run/session",
        "run/audit",
        "run/self_play",
        "run/drills",
    )


def _sources(*patterns: str) -> list[Path]:
    package = Path(__file__).parents[1]
    return [
        file for at in (*_SHARED_SOURCES, *patterns) for file in sorted(package.glob(f"{at}.py"))
    ]
