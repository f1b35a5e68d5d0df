"""The engine and the players as one program, and a game's Python as another, ready to call."""

import threading
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from decklab.games.definition import GameDefinition
from decklab.jit import program
from decklab.jit.kernels import Mark, mark_of
from decklab.jit.program import Build, Entries, chosen_build
from decklab.players import fitting
from decklab.run import audit, drills, self_play, session

if TYPE_CHECKING:
    from decklab.authoring.program import OwnProgram

# What the kernels take functions or constants from.
_SOURCES = (
    *("model/*", "jit/**/*", "effects/words", "rulebook/limits", "players/*"),
    *(f"engine/{part}*" for part in ("", "records/", "table/", "machine/", "flow/")),
    *(f"run/{name}" for name in ("machine", "session", "reach", "audit", "self_play", "drills")),
)
_loading: dict[tuple[str, Build], threading.Lock] = {}


def machine_for(game: GameDefinition, build: Build | None = None) -> Entries:
    """The entries for playing and learning a game, compiled first if they are not in the cache."""
    build = build or chosen_build()
    with _loading.setdefault(("", build), threading.Lock()):
        entries = _load(build)
    own_rules_of(game, build)
    return entries


def own_rules_of(game: GameDefinition, build: Build) -> "tuple[OwnProgram | None, int]":
    """Its Python, if it has any, and the address of that as machine code."""
    if not game.book.script:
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

    sources: list[Path | str] = [*engine_sources("authoring/**/*"), kernels]
    wait = "about two seconds, whenever the file has changed"
    return program.load("game.py", partial(entries_in, kernels), sources, build, wait)


@cache
def _load(build: Build) -> Entries:
    return program.load("the engine", _entries, engine_sources(), build)


def _entries() -> Entries:
    modules = session, audit, drills, self_play, fitting
    named = (item for module in modules for item in vars(module).items())
    return {name: value for name, value in named if mark_of(value) is Mark.ENTRY}


def engine_sources(*more: str) -> list[Path]:
    package = Path(__file__).parents[1]
    return [file for at in (*_SOURCES, *more) for file in sorted(package.glob(f"{at}.py"))]
