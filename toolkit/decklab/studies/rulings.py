"""Reads each gap in the published rules the other way, to see which of them matter."""

from collections.abc import Sequence
from dataclasses import dataclass

from decklab.model.schema import Option, RuleValue
from decklab.stats.intervals import Estimate
from decklab.stats.paired import Difference, pooled
from decklab.studies import efforts
from decklab.studies.evaluate import Games, Variant, evaluate
from decklab.studies.results import Json
from decklab.studies.scoring import FIRST_PLAYER
from decklab.studies.study import Pair, Study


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
    pairs, rules = [*study.pairs, *study.mirrors], study.pool.rules
    others = {
        option: option.other_reading if rules[option.name] == option.default else option.default
        for option in study.pool.schema.options
        if option.other_reading is not None and (only is None or option.name in only)
    }
    flipped = [Variant(pool=study.pool.with_rules({o.name: other})) for o, other in others.items()]
    field = study.field(stage, pairs, study.blocks(efforts.RULINGS, parts=len(pairs)))
    played = evaluate([Variant(), *flipped], field, study.runner, stage, lengths=True)
    before, *afters = (dict(zip(pairs, games, strict=True)) for games in played.games)
    rulings = [
        Ruling(option, rules[option.name], other, *_changes(study, before, after))
        for (option, other), after in zip(others.items(), afters, strict=True)
    ]
    return sorted(rulings, key=lambda ruling: -ruling.size)


def _changes(
    study: Study, before: dict[Pair, Games], after: dict[Pair, Games]
) -> tuple[dict[str, Estimate], Estimate, Estimate]:
    def score_change(deck: int, opponent: int) -> Difference:
        pair = min(deck, opponent), max(deck, opponent)
        return after[pair].score_change(before[pair], place=int(deck > opponent))

    decks = {
        deck.name: pooled([score_change(index, opponent) for opponent in study.opponents(index)])
        for index, deck in enumerate(study.decks)
    }
    seat = pooled([after[p].score_change(before[p], FIRST_PLAYER) for p in study.mirrors])
    turns = pooled([after[p].length_change(before[p]) for p in study.pairs or study.mirrors])
    return decks, seat, turns
