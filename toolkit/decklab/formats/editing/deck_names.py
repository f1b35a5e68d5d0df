"""A deck file of any format that is text, in which some cards have other names or are gone."""

import re
from collections.abc import Callable, Mapping, Sequence
from html import escape

from decklab.formats.decks.headings import COMMENT_MARKS
from decklab.formats.editing import CannotRewriteError
from decklab.formats.editing.text_file import TextFile
from decklab.formats.tables.workbook import is_workbook
from decklab.model.card import Card
from decklab.model.card_names import tagged
from decklab.model.pool import Deck


def with_card_names(data: bytes, decks: Sequence[Deck], labels: Mapping[str, str | None]) -> bytes:
    """`decks` were read from `data`. `labels` are by id, and None takes a card's line out.

    Lines beside the deck, such as a sideboard's, are renamed too. The caller reads the result back.
    """
    if is_workbook(data):
        raise CannotRewriteError("a workbook of decks cannot be edited")
    pool, file = decks[0].pool, TextFile(data, letters=decks[0].pool.card_names.letters)
    is_xml = "".join(file.lines.values()).lstrip().startswith("<")
    written: Callable[[str], str] = escape if is_xml else str
    # Longer names that hold a changed one are matched too, so that they are left alone.
    changed = [pool.by_id[card_id].name.casefold() for card_id in labels]
    meanings: dict[str, list[Card]] = {}
    for card in pool.cards:
        if any(name in card.name.casefold() for name in changed):
            for text in (card.name, tagged(card)):
                meanings.setdefault(written(text).lower(), []).append(card)
    texts = "|".join(map(re.escape, sorted(meanings, key=len, reverse=True)))
    pattern = re.compile(rf"(?<![\w<])(?:{texts})(?![\w=])", re.IGNORECASE)
    owners = {line: card_id for deck in decks for card_id, line in deck.lines.items()}
    for number, line in file.lines.items():
        owner = owners.get(number)
        if owner and labels.get(owner, "") is None:
            file.lines[number] = ""
        elif owner or (re.search(r"\d", line) and not line.lstrip().startswith(COMMENT_MARKS)):
            for found in reversed(list(pattern.finditer(line))):
                meant = [card.id for card in meanings.get(found[0].lower(), ())]
                card_id = owner if owner in meant else meant[0] if len(meant) == 1 else None
                if label := labels.get(card_id or ""):
                    line = line[: found.start()] + written(label) + line[found.end() :]
            file.lines[number] = line
    return file.encoded()
