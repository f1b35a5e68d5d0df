"""A trained network's weights, as they are passed around."""

import ctypes
import hashlib
import mmap
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, cast

from decklab.players.network import Network
from decklab.players.points import Points

_NETWORKS_KEPT = 8


@dataclass(frozen=True)
class Weights:
    """`content` is the start of a `Network`, up to the last feature that the game has."""

    digest: str
    content: bytes = field(repr=False, compare=False)

    @classmethod
    def of(cls, content: bytes) -> "Weights":
        return cls(hashlib.sha256(content).hexdigest()[:16], content)


def points_in(network: Weights) -> bytes:
    return network.content[: len(bytes(Points()))]


@lru_cache(_NETWORKS_KEPT)
def network_of(weights: Weights) -> Network:
    """One for all threads. Mapped memory starts on a page, which suits vector instructions."""
    memory = mmap.mmap(-1, ctypes.sizeof(cast(Any, Network)))
    memory.write(weights.content)
    return Network.from_buffer(memory)
