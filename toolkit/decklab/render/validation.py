"""The terminal text of `validate`."""

from shutil import get_terminal_size
from textwrap import wrap

from decklab.errors import Problem
from decklab.formats import Json
from decklab.render.terminal import STYLES, percent, say
from decklab.rulebook.rules_page import Section
from decklab.studies.validation import DeckCheck, Validation

_MOST_TEXTS = 200
_WIDEST = 100


def show_validation(validation: Validation, with_cards: bool = False) -> None:
    say(f"{validation.pool}: {len(validation.cards):,} {validation.title} cards")
    if with_cards:
        _show_rules(validation.rules or [])
        texts = [card for card in validation.cards if card["text"]]
        if validation.rules and texts:
            say()
            say("Cards", "bold")
        _show_texts(texts)
    for deck in validation.decks:
        say()
        _show_deck(deck)


def _show_rules(sections: list[Section]) -> None:
    for section in sections:
        say()
        say(section.heading, "bold")
        for line in section.lines:
            _say_wrapped(line)


def _say_wrapped(line: str) -> None:
    width = min(get_terminal_size((_WIDEST, 0)).columns, _WIDEST)
    for part in wrap(line, width, initial_indent="  ", subsequent_indent="    "):
        say(part)


def _show_texts(cards: list[Json]) -> None:
    """As decklab reads them, so that a designer can see whether that is what they meant."""
    for card in cards[:_MOST_TEXTS]:
        say(f"  {card['name']}: {card['text']}")
    if len(cards) > _MOST_TEXTS:
        say(f"  --json has the text of {len(cards) - _MOST_TEXTS:,} more.")


def _show_deck(deck: DeckCheck) -> None:
    verdict, style = ("legal", "bold green") if deck.legal else ("not legal", "bold red")
    say(f"{deck.name}: {verdict}, {deck.size} cards", style)
    for group, counts in deck.counts.items():
        if counts:
            say(f"  By {group}: {', '.join(f'{n} {name}' for name, n in counts.items())}")
    for odds in deck.odds:
        say(f"  {odds.text}: {percent(odds.chance)}")
    for row in deck.problems:
        file = None if row.severity == "note" else row.file  # A note needs no mending.
        problem = Problem(row.code, row.message, row.severity, file, row.line)
        say(f"  {problem.severity}: {problem} [{problem.code}]", STYLES[problem.severity])
