"""A trained network's weights, as they are passed around."""

import hashlib
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

import numpy as np

from decklab.jit.spans import blank
from decklab.players.network import HIDDEN, OUTPUTS, PARTS, Network
from decklab.players.points import Points

# Only for as long as the weights last, since training makes new ones in every round.
_networks: "WeakKeyDictionary[Weights, Network]" = WeakKeyDictionary()


@dataclass(frozen=True)
class Weights:
    """`content` is the points, the outputs, and then each feature's row in each part."""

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
        layers = np.frombuffer(weights.content, "<i2", offset=len(points_in(weights))).reshape(
            -1, HIDDEN
        )
        rows = layers[OUTPUTS:].reshape(-1, PARTS, HIDDEN)
        np.ctypeslib.as_array(network.outputs)[: len(layers)] = layers[:OUTPUTS]
        np.ctypeslib.as_array(network.rows)[:, : len(rows)] = rows.swapaxes(0, 1)
        _networks[weights] = network
    return network
