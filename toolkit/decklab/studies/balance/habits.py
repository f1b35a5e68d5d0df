"""How the players really play: whether they wait, and which of the rules' choices they take."""

from collections import Counter
from dataclasses import dataclass
from itertools import cycle, islice

import numpy as np

from decklab.engine.events import Cast
from decklab.engine.narration import Choice
from decklab.model.schema import RuleValue
from decklab.rulebook.options import Asked
from decklab.run.match import Match
from decklab.run.simulator import Simulator
from decklab.stats.intervals import Estimate, ScoreSums
from decklab.studies import efforts
from decklab.studies.balance.rulings import other_readings
from decklab.studies.study import Study

WAITING = 0.2
"""The share of turns passed by choice at which a game has too much waiting."""

_PASSED, _PLAYED = Choice("turns", "were passed"), Choice("turns", "were played")
_PASSES = "end-phase", "end-turn"


@dataclass(frozen=True)
class Habit:
    """How many `times` a `Choice` was made, `out_of` all those of its kind."""

    among: str
    which: str
    times: int
    out_of: int
    share: Estimate


@dataclass(frozen=True)
class Remedy:
    option: str
    value: RuleValue
    question: str
    answer: str
    other_answer: str
    share: Estimate


@dataclass(frozen=True)
class Habits:
    """`passing` is the share of turns in which a player could have acted and did not."""

    passing: Estimate
    remedy: Remedy | None
    choices: list[Habit]


def habits(study: Study) -> Habits:
    blocks = _watch(study, "Habits", efforts.HABITS)
    passing = _habit(blocks, _PASSED).share
    choices = [_habit(blocks, choice) for choice in study.game.choices]
    return Habits(passing, _remedy(study) if passing.low > WAITING else None, choices)


def passing_share(study: Study, purpose: str, budget: efforts.Budget = efforts.HABITS) -> Estimate:
    return _habit(_watch(study, purpose, budget), _PASSED).share


def _remedy(study: Study) -> Remedy | None:
    """The other reading with the least waiting, if fresh games show that it works."""
    readings = other_readings(study.pool)

    def passing(option: Asked, purpose: str, budget: efforts.Budget) -> Estimate:
        pool = study.pool.with_rules({option.name: readings[option]})
        return passing_share(study.with_pool(pool), purpose, budget)

    if not readings:
        return None
    best = min(readings, key=lambda at: passing(at, "Remedies", efforts.WAITING_REMEDIES).value)
    share = passing(best, "Remedy", efforts.HABITS)
    answers = best.answer(study.pool.rules[best.name]), best.answer(readings[best])
    remedy = Remedy(best.name, readings[best], best.question, *answers, share)
    return remedy if share.high < WAITING else None


def _habit(blocks: list[Counter[Choice]], choice: Choice) -> Habit:
    times = np.array([block[choice] for block in blocks])
    out_of = np.array(
        [sum(n for made, n in block.items() if made.among == choice.among) for block in blocks]
    )
    share = ScoreSums.of(times, out_of).score(even=0)
    return Habit(*choice, int(times.sum()), int(out_of.sum()), share)


def _watch(study: Study, purpose: str, budget: efforts.Budget) -> list[Counter[Choice]]:
    """The choices made in each block. The matchups take turns to give one."""
    pairs = list(islice(cycle(study.meetings), study.blocks(budget)))
    onlookers = {pair: _Onlooker(study.match(purpose, *pair)) for pair in set(pairs)}
    return [
        onlookers[pair].watch(2 * block) + onlookers[pair].watch(2 * block + 1)
        for block, pair in enumerate(pairs)
    ]


class _Onlooker:
    """Follows games move by move, which is slow, so only a few are watched."""

    def __init__(self, match: Match) -> None:
        self._simulator = Simulator(match.pack())
        self._narrator = match.game.narrator(self._simulator.game, Cast(match.decks))

    def watch(self, number: int) -> Counter[Choice]:
        game, made = self._simulator, Counter[Choice]()
        game.deal(number)
        game.begin()
        board = game.game.board
        while not game.over:
            turn, player, could_act, has_acted = board.turn, board.to_move, False, False
            while board.turn == turn and not game.over:
                action = game.decide_interruptibly()
                # What others answer, or the player must do as the turn ends, is not acting.
                if board.to_move == player and not has_acted:
                    type_ = self._narrator.action(action)["type"]
                    could_act |= len(game.legal_actions()) > 1
                    has_acted = type_ not in _PASSES
                    player = -1 if type_ == "end-turn" else player
                made.update(self._narrator.choices(action))
                game.take(action)
            made[_PASSED if could_act and not (has_acted or game.over) else _PLAYED] += 1
        return made
