"""Answers each open question of the rules the opposite way, to see which of them matter."""

from collections.abc import Sequence
from dataclasses import dataclass

from decklab.model.pool import Pool
from decklab.model.schema import RuleValue
from decklab.rulebook.options import Asked
from decklab.stats.intervals import Estimate
from decklab.stats.paired import Difference, pooled
from decklab.studies import efforts
from decklab.studies.evaluate import Games, Variant, evaluate
from decklab.studies.results import Change
from decklab.studies.scoring import FIRST_PLAYER
from decklab.studies.study import Pair, Study

_CHANCE = 0.05
_GamesByPair = dict[Pair, Games]


@dataclass(frozen=True)
class DeckChange:
    name: str
    change: Estimate


@dataclass(frozen=True)
class Ruling:
    """What the other reading of an option changes: each deck's score, the seat and the length.

    `answer` and `other_answer` are the values `current` and `other` in a designer's words.
    """

    option: str
    question: str
    current: RuleValue
    other: RuleValue
    answer: str
    other_answer: str
    most_moved_deck: DeckChange
    decks: list[DeckChange]
    first_player: Change
    turns: Change

    @property
    def surely_moves_a_deck(self) -> bool:
        """The largest of several changes is partly luck, so this allows for their number."""
        return self.most_moved_deck.change.p_value * len(self.decks) < _CHANCE

    @property
    def size(self) -> float:
        return max(abs(self.most_moved_deck.change.value), abs(self.first_player.change.value))


def other_readings(pool: Pool) -> dict[Asked, RuleValue]:
    """For each gap in the published rules, the reading that the pool does not play by."""
    return {
        option: option.other_reading
        if pool.rules[option.name] == option.default
        else option.default
        for option in pool.schema.options
        if isinstance(option, Asked)
    }


def flip_rulings(
    study: Study,
    stage: str,
    only: Sequence[str] | None = None,
    budget: efforts.Budget = efforts.RULINGS,
) -> list[Ruling]:
    """Every reading is played on the same blocks. The rulings that move the most come first."""
    study = study.sample
    pairs, readings = [*study.pairs, *study.mirrors], other_readings(study.pool).items()
    others = {option: other for option, other in readings if only is None or option.name in only}
    if not others:
        return []
    flipped = (study.with_pool(study.pool.with_rules({o.name: to})) for o, to in others.items())
    blocks = study.blocks(budget, parts=len(pairs))
    variants = [Variant(field=at.field(stage, pairs, blocks)) for at in (study, *flipped)]
    played = evaluate(variants, [], study.runner, stage, lengths=True)
    before, *afters = (dict(zip(pairs, games, strict=True)) for games in played)
    rulings = [
        _ruling(study, option, other, before, after)
        for (option, other), after in zip(others.items(), afters, strict=True)
    ]
    return sorted(rulings, key=lambda ruling: -ruling.size)


def _ruling(
    study: Study, option: Asked, other: RuleValue, before: _GamesByPair, after: _GamesByPair
) -> Ruling:
    def score_change(deck: int, opponent: int) -> Difference:
        pair = min(deck, opponent), max(deck, opponent)
        return after[pair].score_change(before[pair], place=int(deck > opponent))

    decks = [
        DeckChange(deck.name, pooled([score_change(n, rival) for rival in study.opponents(n)]))
        for n, deck in enumerate(study.decks)
    ]
    seat = [after[pair].score_change(before[pair], FIRST_PLAYER) for pair in study.mirrors]
    turns = [after[pair].length_change(before[pair]) for pair in study.meetings]
    return Ruling(
        option=option.name,
        question=option.question,
        current=study.pool.rules[option.name],
        other=other,
        answer=option.answer(study.pool.rules[option.name]),
        other_answer=option.answer(other),
        most_moved_deck=max(decks, key=lambda deck: abs(deck.change.value)),
        decks=decks,
        first_player=Change(pooled(seat)),
        turns=Change(pooled(turns)),
    )
