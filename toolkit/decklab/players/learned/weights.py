"""A trained network's weights, and the file that they are kept in."""

import ctypes
import hashlib
import json
import lzma
import mmap
from dataclasses import dataclass, field
from functools import cache, lru_cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from decklab.engine.contract import GameDefinition
from decklab.players.learned.network import Network

_FORMAT_VERSION = 1
_NETWORKS_KEPT = 8


@dataclass(frozen=True)
class Weights:
    """`content` is the start of a `Network`, up to the last feature that the game has."""

    digest: str
    content: bytes = field(repr=False, compare=False)

    @classmethod
    def of(cls, content: bytes) -> "Weights":
        return cls(hashlib.sha256(content).hexdigest()[:16], content)


@lru_cache(_NETWORKS_KEPT)
def network_of(weights: Weights, network: Any = Network) -> Any:
    """One for all threads. Mapped memory starts on a page, which suits vector instructions."""
    memory = mmap.mmap(-1, ctypes.sizeof(network))
    memory.write(weights.content)
    return network.from_buffer(memory)


def encode(weights: Weights, game: GameDefinition) -> bytes:
    return lzma.compress(_header(game) + weights.content)


def decode(stored: bytes, game: GameDefinition) -> Weights | None:
    """None if the file is damaged, or was written for other features or in another format."""
    try:
        content = lzma.decompress(stored)
    except lzma.LZMAError:
        return None
    header = _header(game)
    return Weights.of(content.removeprefix(header)) if content.startswith(header) else None


@cache
def shipped_weights(game: GameDefinition) -> Weights:
    if weights := decode(_shipped_file(game).read_bytes(), game):
        return weights
    raise RuntimeError(f"The features of {game.schema.title} have changed. Train it again.")


def save_as_shipped(weights: Weights, game: GameDefinition) -> Path:
    _shipped_file(game).write_bytes(encode(weights, game))
    return _shipped_file(game)


def _learning(game: GameDefinition) -> ModuleType:
    assert game.learning_module
    return import_module(game.learning_module)


def _shipped_file(game: GameDefinition) -> Path:
    return Path(str(_learning(game).__file__)).with_name("weights.xz")


def _header(game: GameDefinition) -> bytes:
    features = _learning(game).FEATURES.groups
    return json.dumps({"format_version": _FORMAT_VERSION, "features": features}).encode()
