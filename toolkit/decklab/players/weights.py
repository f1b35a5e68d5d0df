"""A trained network's weights, as they are passed around."""

import hashlib
from dataclasses import dataclass, field
from typing import Any, cast
from weakref import WeakKeyDictionary

from decklab.jit.spans import blank
from decklab.players.network import Network
from decklab.players.points import Points

# Only for as long as the weights last, since training makes new ones in every round.
_networks: "WeakKeyDictionary[Weights, Network]" = WeakKeyDictionary()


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


def network_of(weights: Weights) -> Network:
    """One for all threads. Mapped memory starts on a page, which suits vector instructions."""
    if (network := _networks.get(weights)) is None:
        network = blank(Network)
        memoryview(cast(Any, network)).cast("B")[: len(weights.content)] = weights.content
        _networks[weights] = network
    return network
