"""Advice, swaps and completions that have been worked out, and whether each still holds."""

import hashlib
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from decklab.decks.legality import is_legal
from decklab.formats import Json
from decklab.model.balance import Balance
from decklab.model.card_edits import cells_of
from decklab.web.edits import Counts, EditedPool


@dataclass(frozen=True)
class Answer:
    """It holds while the pool is as it was, but for what the answer itself proposes.

    That is some `limits` and `cells`, whose texts are by id and column, or a deck's `lists`.
    """

    kind: str
    deck: str
    result: Json
    cells: Mapping[str, Mapping[str, list[str]]] = field(default_factory=dict)
    lists: tuple[Counts, ...] = ()
    digest: str = ""

    @property
    def limits(self) -> dict[str, int]:
        """The rule options that advice would set, each of which has no value today."""
        edits = self.result.get("changes", ())
        return {edit["stat"]: edit["after"] for edit in edits if edit.get("kind") == "rule"}


@dataclass(frozen=True)
class Answers:
    """The latest of each kind, for each deck."""

    latest: tuple[Answer, ...] = ()

    def find(self, kind: str, deck: str) -> Answer | None:
        return next((at for at in self.latest if (at.kind, at.deck) == (kind, deck)), None)

    def with_result(self, kind: str, result: Json, edited: EditedPool) -> "Answers":
        deck = result.get("deck", "")
        answer = Answer(kind, deck, result)
        if deck:
            answer = replace(answer, lists=_lists(kind, result, edited.deck(deck).counts))
        else:
            answer = replace(answer, cells=_cells(result, edited))
        answer = replace(answer, digest=Basis(edited).digest(answer))
        older = self.find(kind, deck)
        kept = (at for at in self.latest if at is not older and at.deck in ("", *edited.decks))
        return Answers((*kept, answer))


class Basis:
    """All of a pool that its games depend on."""

    def __init__(self, edited: EditedPool) -> None:
        self._edited = edited

    def digest(self, answer: Answer | None = None) -> str:
        """Without what the answer proposes to change."""
        pool, cards, decks = self._edited.pool, self._cards, dict(self._decks)
        options = dict(pool.rules)
        if answer:
            options |= {name: None for name, to in answer.limits.items() if options.get(name) == to}
            decks.pop(answer.deck, None)
            cards = self._cards_without(answer.cells) if answer.cells else cards
        rules = [sorted(options.items()), *pool.schema.declarations]
        # Only advice rests on the table, and an answer that was stored without one still holds.
        if answer and not answer.deck and pool.balance != Balance():
            rules.append({**vars(pool.balance), "locks": sorted(pool.balance.locks)})
        return _digest([cards, decks, *rules])

    def steps_taken(self, answer: Answer) -> int | None:
        """How far its deck has followed an answer, or None if the answer no longer holds."""
        deck = self._edited.decks.get(answer.deck)
        if self.digest(answer) != answer.digest:
            return None
        if not answer.deck:
            return 0
        return answer.lists.index(deck.counts) if deck and deck.counts in answer.lists else None

    @cached_property
    def _cards(self) -> str:
        return self._cards_without({})

    def _cards_without(self, proposed: Mapping[str, Mapping[str, list[str]]]) -> str:
        rows = [
            (card_id, column, text)
            for card_id, card in sorted(self._edited.pool.by_id.items())
            for column, text in cells_of(card).items()
            if text not in proposed.get(card_id, {}).get(column, ())
        ]
        return _digest(rows)

    @cached_property
    def _decks(self) -> dict[str, Counts]:
        return {name: deck.counts for name, deck in self._edited.decks.items() if is_legal(deck)}


def _digest(content: object) -> str:
    return hashlib.sha256(ascii(content).encode()).hexdigest()


def _cells(advice: Json, edited: EditedPool) -> dict[str, dict[str, list[str]]]:
    cells: dict[str, dict[str, list[str]]] = {}
    for edit in (edit for edit in advice["changes"] if edit.get("kind") != "rule"):
        before = cells_of(edited.card(edit["id"]))[edit["stat"]]
        texts = cells.setdefault(edit["id"], {}).setdefault(edit["stat"], [before])
        texts.append(edit.get("cell") or str(edit["after"]))
    return cells


def _lists(kind: str, result: Json, start: Counts) -> tuple[Counts, ...]:
    if kind == "completion":
        return start, {card["id"]: card["count"] for card in result["cards"]}
    lists, counts = [start], Counter(start)
    for swap in result["swaps"]:
        for side, sign in ("out", -1), ("in", 1):
            if swap[side]:
                counts[swap[side]["id"]] += sign * swap["copies"]
        lists.append(dict(+counts))
    return tuple(lists)
