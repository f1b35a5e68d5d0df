"""Writes what only a game's Python needs: its moves, and the labels of the cards."""

from hashlib import sha256

from decklab.effects.words import NAME, TAG
from decklab.engine.assembly.formulas import Voice
from decklab.engine.assembly.programs import Program
from decklab.engine.assembly.tables import Tables, append
from decklab.engine.records.program import NONE
from decklab.engine.records.setup import OwnMove
from decklab.model.card import Card
from decklab.model.spelling import fold
from decklab.rulebook.book import Move, Rulebook
from decklab.rulebook.card_text import labels_of

COLUMN_SHIFT = 56
"""A label is one number: the index of its column, above a hash of its words."""


def columns_of(book: Rulebook) -> tuple[str, ...]:
    return NAME, TAG, *book.names.labels


def hash_of(label: str) -> int:
    return int.from_bytes(sha256(fold(label).encode()).digest()[: COLUMN_SHIFT // 8])


def write_moves(tables: Tables) -> None:
    for move in tables.book.moves.values():
        append(tables.setup.moves, record := _record_of(move, tables))
        tables.setup.rules.has_moves |= record.phases


def labels_on(card: Card, book: Rulebook) -> list[int]:
    return [
        index << COLUMN_SHIFT | hash_of(label)
        for index, column in enumerate(columns_of(book) if book.script else ())
        for label in labels_of(card, column)
    ]


def _record_of(move: Move, tables: Tables) -> OwnMove:
    first, second, *_ = *(Program(tables, Voice()).search(at) for _, at in move.choices), 0, 0
    return OwnMove(
        phases=sum(1 << tables.numbering.phase(name) for name in move.phases),
        rule=move.text.rule,
        test=NONE if move.text.test is None else move.text.test,
        is_lane=bool(move.text.lane_of),
        line=move.text.line,
        first=first,
        second=second,
        least=move.numbers.start,
        end=move.numbers.stop,
    )
