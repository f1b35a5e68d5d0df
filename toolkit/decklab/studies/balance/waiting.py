"""Whether good play is to do nothing, and which ruling would stop that."""

from dataclasses import dataclass
from itertools import cycle, islice

import numpy as np

from decklab.model.schema import RuleValue
from decklab.run.simulator import Simulator
from decklab.stats.intervals import Estimate, ScoreSums
from decklab.studies import efforts
from decklab.studies.balance.rulings import other_readings
from decklab.studies.study import Study

WAITING = 0.2
"""The share of turns passed by choice at which a game has too much waiting."""


@dataclass(frozen=True)
class Remedy:
    option: str
    value: RuleValue
    share: Estimate


@dataclass(frozen=True)
class Waiting:
    """The share of turns in which a player could have acted and passed."""

    share: Estimate
    remedy: Remedy | None


def waiting(study: Study) -> Waiting:
    share = passing_share(study, "Waiting")
    return Waiting(share, _remedy(study) if share.low > WAITING else None)


def _remedy(study: Study) -> Remedy | None:
    """The best other reading, if fresh games show that it works."""
    readings = {option.name: other for option, other in other_readings(study.pool).items()}
    read = {
        name: study.with_pool(study.pool.with_rules({name: readings[name]})) for name in readings
    }
    rough = {name: passing_share(read[name], "Remedies", efforts.WAITING_REMEDIES) for name in read}
    if not rough:
        return None
    best = min(rough, key=lambda name: rough[name].value)
    share = passing_share(read[best], "Remedy")
    return Remedy(best, readings[best], share) if share.high < WAITING else None


def passing_share(study: Study, purpose: str, budget: efforts.Budget = efforts.WAITING) -> Estimate:
    """The matchups take turns to give a block. These few games are watched move by move."""
    pairs = list(islice(cycle(study.meetings), study.blocks(budget)))
    simulators = {pair: Simulator(study.match(purpose, *pair).packed) for pair in set(pairs)}
    blocks = [
        np.add(_watch(simulators[pair], 2 * block), _watch(simulators[pair], 2 * block + 1))
        for block, pair in enumerate(pairs)
    ]
    return ScoreSums.of(*np.transpose(blocks)).score(even=0)


def _watch(simulator: Simulator, number: int) -> tuple[int, int]:
    """The turns that were passed by choice in one game, and all its turns."""
    simulator.deal(number)
    simulator.begin()
    board, passes = simulator.game.board, 0
    while not simulator.over:
        turn, had_choice, moves = board.turn, len(simulator.legal_actions()) > 1, 0
        while board.turn == turn and not simulator.over:
            simulator.step()
            moves += 1
        passes += had_choice and moves == 1 and not simulator.over
    return passes, board.turn
