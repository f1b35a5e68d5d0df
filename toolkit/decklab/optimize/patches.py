"""A patch is a set of new numbers on cards. This is how patches are applied and tried."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np

from decklab.engine.contract import Parameter
from decklab.engine.tabletop import TIE, UNFINISHED
from decklab.games.legality import is_legal
from decklab.model.card import Card
from decklab.model.limits import MAX_STAT
from decklab.model.pool import Pool
from decklab.run.batches import Request
from decklab.studies.results import Json
from decklab.studies.study import Study

Patch = tuple[int, ...]
"""For each knob, how far it has been turned."""

# Where stats run into the thousands, one point changes nothing: a knob turns by a tenth of itself.
_NOTCHES = 10


@dataclass(frozen=True)
class Knob:
    card: Card
    parameter: Parameter

    @property
    def notch(self) -> int:
        return max(1, abs(self.parameter.value) // _NOTCHES)

    def reaches(self, turn: int) -> bool:
        """A number keeps its sign. Wiping one out balances decks well, by leaving a dead card."""
        was, now = self.parameter.value, self.parameter.value + turn
        return self.parameter.least <= now <= MAX_STAT and (was == 0 or was * now > 0)


class Workbench:
    """The numbers that may be changed in a study's decks, and trials of changing them."""

    def __init__(self, study: Study, locked: set[str]) -> None:
        self.study = study
        in_decks = sorted({card_id for deck in study.decks for card_id in deck.counts} - locked)
        cards = [study.pool.by_id[card_id] for card_id in in_decks]
        self.knobs = [
            Knob(card, parameter) for card in cards for parameter in study.rules.parameters(card)
        ]
        self.untouched: Patch = (0,) * len(self.knobs)
        self._trials = count()

    def turned(self, patch: Patch) -> Iterator[tuple[Knob, int]]:
        return ((knob, turn) for knob, turn in zip(self.knobs, patch, strict=True) if turn)

    def pool(self, patch: Patch) -> Pool:
        cards: dict[str, Card] = {}
        for knob, turn in self.turned(patch):
            card = cards.get(knob.card.id, knob.card)
            cards[card.id] = self.study.rules.with_parameter(
                card, knob.parameter, knob.parameter.value + turn
            )
        return self.study.pool.with_cards(cards.values())

    def is_playable(self, patch: Patch) -> bool:
        in_range = all(knob.reaches(turn) for knob, turn in self.turned(patch))
        return in_range and all(map(is_legal, self.study.with_pool(self.pool(patch)).decks))

    def scores(self, stage: str, patches: Sequence[Patch], blocks: int) -> np.ndarray:
        """Each patch's score in each matchup, all on the same fresh deals.

        A matchup is played once for each different set of cards that the patches give it.
        """
        purpose, pairs = f"tune {next(self._trials)}", self.study.pairs
        in_pair = [self._knobs_in(pair) for pair in pairs]
        requests: dict[tuple[int, Patch], Request] = {}
        keys = []
        for patch in patches:
            study = self.study.with_pool(self.pool(patch))
            keys.append([(n, tuple(patch[k] for k in knobs)) for n, knobs in enumerate(in_pair)])
            for key, pair in zip(keys[-1], pairs, strict=True):
                if key not in requests:
                    requests[key] = Request(study.match(purpose, *pair), blocks)
        played = dict(self.study.runner.each(stage, list(requests.values())))
        found = {
            key: _score(played[index].outcomes["winner"]) for index, key in enumerate(requests)
        }
        return np.array([[found[key] for key in row] for row in keys])

    def _knobs_in(self, pair: Sequence[int]) -> list[int]:
        held = {card_id for deck in pair for card_id in self.study.decks[deck].counts}
        return [index for index, knob in enumerate(self.knobs) if knob.card.id in held]

    def change_rows(self, patch: Patch) -> list[Json]:
        pool = self.pool(patch)
        return [_change_row(pool, knob, turn) for knob, turn in self.turned(patch)]


def points(patch: Patch) -> int:
    return sum(map(abs, patch))


def moved(patch: Patch, turns: Mapping[int, int]) -> Patch:
    return tuple(turn + turns.get(index, 0) for index, turn in enumerate(patch))


def _score(winners: np.ndarray) -> float:
    finished = int((winners != UNFINISHED).sum())
    return float((winners == 0).sum() + (winners == TIE).sum() / 2) / finished if finished else 0.5


def _change_row(pool: Pool, knob: Knob, turn: int) -> Json:
    card, parameter = knob.card, knob.parameter
    row = {
        "id": card.id,
        "name": card.name,
        "stat": parameter.column,
        "before": parameter.value,
        "after": parameter.value + turn,
    }
    row["text"] = f"{pool.label(card)}: {parameter.label} {row['before']} to {row['after']}"
    if cell := pool.by_id[card.id].text(parameter.column):
        row["cell"] = cell
    return row
