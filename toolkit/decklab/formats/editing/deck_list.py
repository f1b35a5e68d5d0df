"""A deck list with other counts. Its comments, headings and sideboard stay."""

import re

from decklab.errors import InputError
from decklab.formats.decks.card_lines import line_for
from decklab.formats.decks.reader import read_decks
from decklab.formats.editing import CannotRewriteError
from decklab.formats.editing.text_file import TextFile, end_of
from decklab.model.pool import Deck

_LISTS = (".txt", ".dec", ".dck")
_COUNT = re.compile(r"^(\s*)[0-9]+(?=x?\s)")


def edited_deck_list(data: bytes, old: Deck, new: Deck) -> bytes:
    """`old` was read from `data`. A line of it that names no card becomes a comment."""
    assert old.path
    if old.path.suffix.lower() not in _LISTS or old._address:
        raise CannotRewriteError("only a plain list can be edited line by line")
    file, pool = TextFile(data, letters=old.pool.card_names.letters), new.pool
    for number in {at.line for at in old.problems if at.severity == "error" and at.line}:
        file.lines[number] = f"# {file.lines[number]}"
    last = max(old.lines.values(), default=len(file.lines))
    for card in pool.cards:
        if card.id in new.counts and card.id not in old.counts:
            file.add_after(last, line_for(card, new.counts[card.id], pool.card_names))
    for card_id, number in old.lines.items():
        if (count := new.counts.get(card_id, 0)) != old.counts[card_id]:
            # What was added after the line is still joined to it.
            line, *added = file.lines[number].splitlines(keepends=True)
            recounted, found = _COUNT.subn(rf"\g<1>{count}", line)
            if not found:
                recounted = line_for(pool.by_id[card_id], count, pool.card_names) + end_of(line)
            file.lines[number] = "".join([recounted * bool(count), *added])
    edited = file.encoded()
    try:
        is_whole = [deck.counts for deck in read_decks(edited, old.path, pool)] == [new.counts]
    except InputError:
        is_whole = False
    if not is_whole:
        raise CannotRewriteError("it would not read back as this deck")
    return edited
