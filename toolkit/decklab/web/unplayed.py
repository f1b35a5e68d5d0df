"""What a pool's files say that is not played, as far as the edits have not mended it."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from decklab.effects.scanner import words_of
from decklab.errors import Problem
from decklab.formats.tables.card_table import table_of
from decklab.model.card import Card
from decklab.rulebook.card_text import EFFECT, KEYWORDS, REQUIRES
from decklab.web.edits import EditedPool


def warnings_left(edited: EditedPool) -> Iterator[Problem]:
    """The files' warnings, by their short names, but for those about an edited cell."""
    saved = edited.saved
    rows = {place: card.id for place, card in table_of(saved.pool).cards.items()}
    for problem in (*saved.pool.schema.warnings, *saved.pool.warnings):
        is_of_cards = problem.file == str(saved.pool.path)
        cells = edited.edits.cards.get(rows.get((problem.sheet, problem.line or 0), ""), {})
        if not (is_of_cards and (cells is None or problem.column in cells)):
            yield replace(problem, file=problem.file and Path(problem.file).name)


def prose_to_write(card: Card, written: Mapping[str, str], prose: Collection[str]) -> str:
    """What its row says in prose, if that is more than its keywords do and it has no effect yet."""
    said = " ".join(text for header, text in written.items() if header in prose)
    more = set(words_of(said)) - set(words_of(card.text(KEYWORDS)))
    is_written = card.text(EFFECT) or card.text(REQUIRES) or not any(map(str.isalpha, more))
    return "" if is_written else said
