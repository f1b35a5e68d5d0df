"""Reads each gap in the published rules the other way, to see which of them matter."""

from collections.abc import Sequence
from dataclasses import dataclass

from decklab.model.schema import Option, RuleValue
from decklab.stats.intervals import Estimate
from decklab.studies.field import Field, play_pairs
from decklab.studies.paired import Difference, length_difference, pooled, score_difference
from decklab.studies.results import Json
from decklab.studies.study import Study
from decklab.studies.tally import FIRST_PLAYER

_BLOCKS_EACH = 3_000
_BLOCKS_IN_ALL = 40_000
_FEWEST_BLOCKS = 100


@dataclass(frozen=True)
class Ruling:
    """What the other reading of an option changes: each deck's score, the seat and the length."""

    option: Option
    current: RuleValue
    other: RuleValue
    decks: dict[str, Estimate]
    first_player: Estimate
    turns: Estimate

    @property
    def most_moved(self) -> str:
        return max(self.decks, key=lambda name: abs(self.decks[name].value))

    @property
    def size(self) -> float:
        return max(abs(self.decks[self.most_moved].value), abs(self.first_player.value))

    def to_dict(self) -> Json:
        return {
            "option": self.option.name,
            "question": self.option.question,
            "current": self.current,
            "other": self.other,
            "most_moved_deck": {
                "name": self.most_moved,
                **self.decks[self.most_moved].to_dict("change"),
            },
            "decks": [{"name": name, **e.to_dict("change")} for name, e in self.decks.items()],
            "first_player": self.first_player.to_dict("change"),
            "turns": self.turns.to_dict("change"),
        }


def flip_rulings(study: Study, stage: str, only: Sequence[str] | None = None) -> list[Ruling]:
    """Every reading is played on the same blocks. The rulings that move the most come first."""
    pairs = [*study.pairs, *study.mirrors]
    each = study.blocks(max(_FEWEST_BLOCKS, min(_BLOCKS_EACH, _BLOCKS_IN_ALL / len(pairs))))
    blocks = [max(10, each)] * len(pairs)
    before = play_pairs(study, stage, pairs, blocks)
    rulings = []
    for option in study.pool.schema.options:
        if option.other_reading is not None and (only is None or option.name in only):
            current = study.pool.rules[option.name]
            other = option.other_reading if current == option.default else option.default
            flipped = study.with_pool(study.pool.with_rules({option.name: other}))
            after = play_pairs(flipped, stage, pairs, blocks)
            rulings.append(Ruling(option, current, other, *_changes(before, after)))
    return sorted(rulings, key=lambda ruling: -ruling.size)


def _changes(before: Field, after: Field) -> tuple[dict[str, Estimate], Estimate, Estimate]:
    study = before.study
    runs = {
        pair: (before.played[pair].outcomes, after.played[pair].outcomes) for pair in before.played
    }

    def score_change(deck: int, opponent: int) -> Difference:
        return score_difference(
            *runs[min(deck, opponent), max(deck, opponent)], int(deck > opponent)
        )

    decks = {
        deck.name: pooled([score_change(index, opponent) for opponent in study.opponents(index)])
        for index, deck in enumerate(study.decks)
    }
    seat = pooled([score_difference(*runs[pair], FIRST_PLAYER) for pair in study.mirrors])
    return decks, seat, pooled([length_difference(*runs[p]) for p in study.pairs or study.mirrors])
