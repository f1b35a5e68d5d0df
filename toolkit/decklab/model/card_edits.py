"""Cards as a designer types them into a form: other cells for some, and whole new ones."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from decklab.errors import InputError, Problem
from decklab.model.card import Card
from decklab.model.cells import Labels, cell_text, failed_formula
from decklab.model.changes import labels_of, with_cell
from decklab.model.escaping import quoted
from decklab.model.headers import FOR_ANY_CARD
from decklab.model.limits import MAX_POOL_CARDS
from decklab.model.pool import Pool
from decklab.model.schema import Schema
from decklab.model.spelling import fold, one_line

Cells = Mapping[str, str]
"""By column. A new card's include its `name` and `type`."""


def cells_of(card: Card) -> dict[str, str]:
    return {k: "" if v is None else str(v) for k, v in card.to_dict().items() if k != "id"}


def with_edits(pool: Pool, edits: Mapping[str, Cells]) -> Pool:
    """By id. One that the pool lacks is a new card. An InputError's problems name their columns."""
    schema, labels = pool.schema, labels_of(pool.schema, pool.cards)
    cards = dict(pool.by_id)
    for card_id, cells in edits.items():
        old = pool.by_id.get(card_id) or _blank_card(schema, card_id, cells)
        cards[card_id] = _filled(schema, old, cells_of(old) | dict(cells), labels)
    if len(cards) > MAX_POOL_CARDS:
        raise InputError(f"A pool holds at most {MAX_POOL_CARDS:,} cards.")
    return replace(pool, cards=tuple(cards.values()))


def check_what_is_named(pool: Pool) -> None:
    """Refuses a pool whose texts name a card or a tag that it lacks."""
    named = [_on(*at) for at in pool.schema.check_names(pool.cards, pool.cards)]
    if lacking := named + pool.schema.lacking(pool.cards):
        raise InputError(*lacking)


def id_for_new_card(pool: Pool, name: str, taken: Iterable[str] = ()) -> str:
    """The next number where the cards are numbered, and otherwise its name."""
    if pool.cards and all(card.id.isdecimal() and card.id != card.name for card in pool.cards):
        used = (*pool.by_id, *(draft.id for draft in pool.drafts), *taken)
        return str(max(int(text) for text in used if text.isdecimal()) + 1)
    return one_line(name)


def check_name(name: str, is_taken: bool) -> None:
    fault = None
    if not fold(name) or failed_formula(name.strip()):
        fault = "Give the card a name."
    elif is_taken:
        fault = f"{quoted(name)} already means another card in a deck list. Choose another name."
    if fault:
        raise InputError(Problem("bad-name", fault, column="name"))


def checked_type(schema: Schema, cells: Cells) -> str:
    if cells.get("type") not in [kind.name for kind in schema.types]:
        raise InputError(Problem("unknown-type", "Choose the card's type.", column="type"))
    return cells["type"]


def _blank_card(schema: Schema, card_id: str, cells: Cells) -> Card:
    values = dict.fromkeys(column.name for column in schema.columns)
    return Card(card_id, one_line(cell_text(cells["name"])), checked_type(schema, cells), values)


def _filled(schema: Schema, card: Card, cells: Cells, labels: Labels) -> Card:
    problems: list[Problem] = []
    for column in (*schema.columns, *FOR_ANY_CARD):
        try:
            card = with_cell(schema, card, column, cells[column.name], labels)
        except InputError as error:
            problems += error.problems
    if errors := problems or [at for at in schema.check_card(card) if at.severity == "error"]:
        raise InputError(*errors)
    return card


def _on(card: Card, problem: Problem) -> Problem:
    return replace(problem, message=f"{card.name}: {problem.message}", column=None)
