"""The text of a pool folder's files. All of it reads back as what it was made from."""

from collections.abc import Iterable, Mapping
from itertools import count

from decklab.formats.balance_table import BALANCE, balance_lines
from decklab.formats.decks.writer import deck_text
from decklab.formats.folders import CARDS_STEM, DECKS_FOLDER, PYTHON_FILE, RULEBOOK_FILE, RULES_FILE
from decklab.formats.tables.card_table import CardTable
from decklab.formats.tables.delimited import csv_text
from decklab.formats.tables.sheet import Row, Sheet
from decklab.model.card import Card
from decklab.model.escaping import file_stem
from decklab.model.pool import Deck, Pool
from decklab.model.rules import default_rules, rule_line
from decklab.model.spelling import fold


def pool_files(pool: Pool, decks: Iterable[Deck], reserved: Iterable[str] = ()) -> dict[str, str]:
    """The text of each file of a pool folder, by its path within the folder.

    `reserved` names decks that the folder will also hold. None of `decks` is given such a name.
    """
    files = {f"{CARDS_STEM}.csv": _cards_text(pool), RULES_FILE: _rules_text(pool)}
    if pool.schema.rulebook:
        files[RULEBOOK_FILE] = pool.schema.rulebook
    if pool.schema.python:
        files[PYTHON_FILE] = pool.schema.python
    taken = list(reserved)
    for deck in decks:
        taken.append(stem := free_name(file_stem(deck.name), taken))
        files[f"{DECKS_FOLDER}/{stem}.txt"] = deck_text(deck)
    return files


def free_name(name: str, taken: Iterable[str]) -> str:
    """One that is new even to a file system that ignores case and accents."""
    folded = set(map(fold, taken))
    names = (name if number == 1 else f"{name}-{number}" for number in count(1))
    return next(candidate for candidate in names if fold(candidate) not in folded)


def _rules_text(pool: Pool) -> str:
    defaults = default_rules(pool.schema)
    lines = [f"# Rule options that differ from the defaults of {pool.schema.title}."]
    table = list(balance_lines(pool))
    # TOML tells "Balance" from "balance", so an option of that name can stand beside the table.
    names = {BALANCE: BALANCE.title()} if table else {}
    changed = ((name, at) for name, at in pool.rules.items() if at != defaults[name])
    lines += (rule_line(names.get(name, name), at) for name, at in changed)
    return "".join(f"{line}\n" for line in (*lines, *table))


def _cards_text(pool: Pool) -> str:
    source = pool._source if isinstance(pool._source, CardTable) else _blank_source(pool)
    header = list(source.sheet.header.cells)
    positions = dict(source.positions)
    rows: list[list[str]] = []
    for cells, edits in _edited_rows(pool, source):
        for column in edits:
            if column not in positions:
                positions[column] = len(header)
                header.append(column)
        rows.append(_with_edits(cells, {positions[k]: text for k, text in edits.items()}))
    return csv_text([*cells, *[""] * (len(header) - len(cells))] for cells in (header, *rows))


def _blank_source(pool: Pool) -> CardTable:
    """For a pool that was made in Python and never had a file."""
    own = (column.name for column in pool.schema.columns if column.name not in pool.unused_columns)
    names = ("id", "name", "type", *own)
    positions = {name: index for index, name in enumerate(names)}
    return CardTable(Sheet("", Row(1, names), ()), pool.schema, positions, {}, ())


def _edited_rows(pool: Pool, source: CardTable) -> Iterable[tuple[tuple[str, ...], dict[str, str]]]:
    """Each row as it was read, with the new text of the columns that have changed since."""
    read = {card.id: card for card in source.cards.values()}
    changes = {card.id: _changes(read.get(card.id), card) for card in pool.cards}
    # A label is spelled as on its first card, so a change to that card could respell the rest.
    respelled = [
        column.name
        for column in pool.schema.columns
        if column.kind == "label" and any(column.name in edits for edits in changes.values())
    ]
    for row in source.sheet.rows:
        if (old := source.cards.get(row.place)) is None:
            yield row.cells, {}
        elif card := pool.by_id.get(old.id):
            labels = {name: card.text(name) for name in respelled if card.text(name)}
            yield row.cells, changes[card.id] | labels
    yield from (((), changes[card.id]) for card in pool.cards if card.id not in read)


def _changes(old: Card | None, new: Card) -> dict[str, str]:
    before = old.to_dict() if old else {}
    after = new.to_dict()
    changed = {column for column, value in after.items() if value != before.get(column)}
    if "name" in changed:
        changed.add("id")  # It may have been standing in for a blank id.
    return {k: "" if v is None else str(v) for k, v in after.items() if k in changed}


def _with_edits(cells: tuple[str, ...], edits: Mapping[int, str]) -> list[str]:
    edited = [*cells, *[""] * (max(edits, default=0) + 1 - len(cells))]
    for index, text in edits.items():
        edited[index] = text
    return edited
