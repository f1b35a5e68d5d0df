"""A deck as a list, as CSV or as Cockatrice's XML. Each reads back as the same deck."""

from decklab.formats.decks.card_lines import line_for
from decklab.formats.decks.headings import OUTSIDE, zone
from decklab.formats.tables.delimited import csv_text
from decklab.model.card import Card
from decklab.model.escaping import printable
from decklab.model.pool import Deck


def deck_file(deck: Deck, suffix: str, comment: str) -> str:
    """In the format that a file's suffix names. A list is the default, and CSV has no comment."""
    if suffix.lower() == ".csv":
        return _table(deck)
    return _cockatrice(deck, comment) if suffix.lower() == ".cod" else deck_text(deck, comment)


def deck_text(deck: Deck, comment: str = "") -> str:
    """A deck list, one card a line in the pool's order, under an optional comment."""
    lines = [_comment_line(line) for line in comment.splitlines()]
    lines += (line_for(card, deck.counts[card.id], deck.pool.card_names) for card in _cards(deck))
    return "".join(f"{line}\n" for line in lines)


def _comment_line(text: str) -> str:
    line = f"# {printable(text)}".rstrip()
    # "# Sideboard" would start one.
    return f'# "{printable(text)}"' if zone(line) in OUTSIDE else line


def _cards(deck: Deck) -> list[Card]:
    return [card for card in deck.pool.cards if card.id in deck.counts]


def _table(deck: Deck) -> str:
    rows = [[deck.counts[card.id], card.id, card.name] for card in _cards(deck)]
    return csv_text([["count", "id", "name"], *rows])


def _cockatrice(deck: Deck, comment: str) -> str:
    from xml.etree import ElementTree  # Slow to import, and seldom needed.

    root = ElementTree.Element("cockatrice_deck", version="1")
    ElementTree.SubElement(root, "deckname").text = printable(deck.name)
    ElementTree.SubElement(root, "comments").text = printable(comment)
    main = ElementTree.SubElement(root, "zone", name="main")
    for card in _cards(deck):
        label = deck.pool.label(card)
        # XML cannot hold a control character, so such a card goes by its id.
        name = label if label == printable(label) else printable(card.id)
        ElementTree.SubElement(main, "card", number=str(deck.counts[card.id]), name=name)
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(root, "unicode")}\n'
