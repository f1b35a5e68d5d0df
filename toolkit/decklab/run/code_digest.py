"""Names the code that plays the games, so that nothing it made is taken for another version's.

A game's `rules_version` is raised by a person, who may not see that a change alters some pool's
games. This cannot be forgotten. Its price is that a change which alters no game counts too.
"""

import hashlib
from functools import cache
from pathlib import Path

_PLAYING_PACKAGES = (
    "model",
    "jit",
    "effects",
    "rulebook",
    "engine",
    "authoring",
    "players",
    "games",
    "decks",
    "run",
)
_SOURCES = (".py", ".lark", ".toml")


@cache
def code_digest() -> str:
    root, digest = Path(__file__).parents[1], hashlib.sha256()
    for package in _PLAYING_PACKAGES:
        # The same on every system, whatever its line endings and its order of names.
        for path in sorted((root / package).rglob("*"), key=Path.as_posix):
            if path.suffix in _SOURCES:
                digest.update(path.read_text(encoding="utf-8").encode())
    return digest.hexdigest()[:16]
