"""What-if changes to cards, such as "Warlock.attack" = 5."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from decklab.errors import InputError, Problem
from decklab.model.card import Card
from decklab.model.card_names import CardNames
from decklab.model.cells import Labels, cell_text, read_cell
from decklab.model.escaping import quoted, shortened
from decklab.model.headers import FOR_ANY_CARD, LIMIT, RARITY, Headers
from decklab.model.schema import Column, Schema
from decklab.model.spelling import did_you_mean, nearest


def changed_cards(
    schema: Schema, names: CardNames, changes: Mapping[str, int | str]
) -> tuple[list[Card], list[Problem]]:
    """The cards as changed, and warnings about them. Raises InputError for all bad changes."""
    labels = labels_of(schema, names.cards)
    changed: dict[str, Card] = {}
    problems: list[Problem] = []
    for key, value in changes.items():
        try:
            card, column = _target(schema, names, key)
            changed[card.id] = with_cell(schema, changed.get(card.id, card), column, value, labels)
        except InputError as error:
            problems += (_about(key, problem) for problem in error.problems)
    found = [(card, problem) for card in changed.values() for problem in schema.check_card(card)]
    if all(problem.severity != "error" for _, problem in found):
        cards = [changed.get(card.id, card) for card in names.cards]
        found += schema.check_names(cards, cards)
        problems += schema.lacking(cards)
        known = [problem for _, problem in schema.check_together(names.cards)]
        found += (at for at in schema.check_together(cards) if at[1] not in known)
    for card, problem in found:
        problems.append(_about(".".join(filter(None, (card.name, problem.column))), problem))
    if any(problem.severity == "error" for problem in problems):
        raise InputError(*problems)
    return list(changed.values()), problems


def rechecked(old: Schema, new: Schema, cards: Sequence[Card]) -> list[Problem]:
    """The warnings that other rules bring on some cards. Raises InputError for any errors."""
    known = set(_faults(old, cards)) if (found := _faults(new, cards)) else set()
    problems = [problem for problem in found if problem not in known]
    if errors := [problem for problem in problems if problem.severity == "error"]:
        raise InputError(*errors)
    return problems


def _faults(schema: Schema, cards: Sequence[Card]) -> list[Problem]:
    found = [(card, problem) for card in cards for problem in _faults_of(card, schema)]
    unsound = {card.id for card, problem in found if problem.severity == "error"}
    found += schema.check_names([card for card in cards if card.id not in unsound], cards)
    about = (_about(f"Under these rules, {card.name}.{at.column}", at) for card, at in found)
    return [*about, *schema.lacking(cards)]


def _faults_of(card: Card, schema: Schema) -> list[Problem]:
    card_type = next(kind for kind in schema.types if kind.name == card.type)
    stats = (column for column in schema.columns if column.kind == "stat")
    cells = (read_cell(cell_text(card.values[at.name]), at, card_type, Labels()) for at in stats)
    return [problem for _, problem in cells if problem] or list(schema.check_card(card))


def labels_of(schema: Schema, cards: Sequence[Card]) -> Labels:
    columns = [column.name for column in schema.columns if column.kind == "label"]
    return Labels((column, card.text(column)) for column in columns for card in cards)


def _about(key: str, problem: Problem) -> Problem:
    return replace(problem, message=f"{shortened(key)}: {problem.message}", column=None)


def _target(schema: Schema, names: CardNames, key: str) -> tuple[Card, Column]:
    name, _, header = key.rpartition(".")
    if not name:
        raise InputError(Problem("bad-change", "Name a card and a column, as CARD.STAT."))
    columns = {column.name: column for column in (*schema.columns, *FOR_ANY_CARD)}
    column = Headers(columns.values()).name_of(header)
    if column is None:
        hint = did_you_mean(nearest(header, columns))
        message = f"{quoted(header)} cannot be changed.{hint} These can: {', '.join(columns)}."
        raise InputError(Problem("unknown-column", message))
    return names.card(name), columns[column]


def with_cell(schema: Schema, card: Card, column: Column, typed: object, labels: Labels) -> Card:
    card_type = next(kind for kind in schema.types if kind.name == card.type)
    value, problem = read_cell(cell_text(typed), column, card_type, labels)
    if problem:
        # What a file is only warned about is an error here: the change would change nothing.
        raise InputError(replace(problem, severity="error"))
    if column is LIMIT:
        return replace(card, limit=value if isinstance(value, int) else None)
    if column is RARITY:
        return replace(card, rarity=value if isinstance(value, str) else None)
    return replace(card, values={**card.values, column.name: value})
