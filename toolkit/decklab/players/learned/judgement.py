"""What the network makes of a position. Written once, and specialised for each game."""

from typing import Annotated

from decklab.engine.rules_interface import Game, View
from decklab.jit.kernels import kernel
from decklab.jit.native import add_lanes
from decklab.jit.records import Array, Link, Record
from decklab.players.learned.features import MAX_PACKS, Features
from decklab.players.learned.game_interface import Traits, describe, unpack
from decklab.players.learned.network import Layer, Network, Row, add_features, log_odds


class Judge(Record):
    """A network for one match. Each pack's rows are added up when it is first met."""

    network: Link[Network]
    traits: Traits
    is_summed: Annotated[Array[bool], MAX_PACKS]
    sums: Annotated[Array[Row], MAX_PACKS]


@kernel
def _sum_pack(judge: Judge, pack: int) -> None:
    features = Features()
    unpack(judge.traits, pack, features)
    add_features(judge.network[0], features, judge.sums[pack])
    judge.is_summed[pack] = True


@kernel
def examine(game: Game, seat: int, judge: Judge, features: Features) -> tuple[int, float]:
    """The output that judges a seat as a turn begins, and the log-odds that it gives of winning."""
    view = View(game.setup, game.board, game.position.hands[seat])
    features.holding.count = features.packs.count = 0
    output = describe(view, seat, judge.traits, features)
    for pack in features.packs:
        if not judge.is_summed[pack]:
            _sum_pack(judge, pack)
    hidden = Layer().units
    add_features(judge.network[0], features, hidden)
    for pack in features.packs:
        add_lanes(hidden, judge.sums[pack])
    return output, log_odds(judge.network[0], hidden, output)
