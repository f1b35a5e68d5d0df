"""Finds cards by any column of their file, even one that the game does not read."""

from decklab.errors import InputError
from decklab.formats.tables.card_table import CardTable
from decklab.model.card import TAGS, tag_names
from decklab.model.escaping import quoted
from decklab.model.headers import COMMON_COLUMNS, Headers, header_key
from decklab.model.pool import Pool
from decklab.model.spelling import did_you_mean, fold, nearest


def cards_with(pool: Pool, header: str, value: str) -> set[str]:
    """The ids of the cards that have this value in a column. There is at least one."""
    cells = _cells(pool, header)
    is_list = header_key(header) == TAGS
    values = {card_id: tag_names(cell) if is_list else [cell] for card_id, cell in cells.items()}
    if ids := {card_id for card_id, own in values.items() if fold(value) in map(fold, own)}:
        return ids
    hint = did_you_mean(nearest(value, cells.values()))
    raise InputError(f"No card has {quoted(value)} in the column {quoted(header)}.{hint}")


def _cells(pool: Pool, header: str) -> dict[str, str]:
    column = Headers((*COMMON_COLUMNS, *pool.schema.columns)).name_of(header)
    if column in pool.cells_of(pool.cards[0]):
        values = {card.id: card.to_dict()[column] for card in pool.cards}
        return {card_id: "" if value is None else str(value) for card_id, value in values.items()}
    table = pool._source
    headers = table.sheet.header.cells if isinstance(table, CardTable) else ()
    keys = list(map(header_key, headers))
    if not isinstance(table, CardTable) or header_key(header) not in keys:
        hint = did_you_mean(nearest(header, headers))
        raise InputError(f"The cards have no column {quoted(header)}.{hint}")
    index, rows = keys.index(header_key(header)), table.sheet.rows
    return {table.cards[row.place].id: row.cell(index) for row in rows if row.place in table.cards}
