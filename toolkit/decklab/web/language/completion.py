"""What may be typed next. The grammar says which words fit, and the pool which names."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from decklab.effects.continuing import Opening, openings
from decklab.effects.names import Names, one_of, plural
from decklab.effects.scanner import AND_FILTER, LABEL, NUMBER, QUOTES, words_of
from decklab.effects.words import COUNTERS, DAMAGE, NAME, TAG, Trait
from decklab.games.registry import game_of
from decklab.model.pool import Pool
from decklab.model.spelling import fold
from decklab.rulebook.book import Rulebook
from decklab.rulebook.card_text import labels_of
from decklab.rulebook.english import keyword_in_english
from decklab.web.language.reference import Entry, entries_for

_MOST, _LIKELIEST = 60, 7
# Each by a word that fits only where it does.
_SECTIONS = {"always": "When", "destroy": "Steps", "self": "Targets", "count": "Amounts and costs"}
_NOTES = {
    ("+", NUMBER): "A change such as +1/+0 or -2, or:",
    ("self",): "",
    (NUMBER,): "A number, or:",
}
_SIGNS = {":": "and then the steps", ",": "and then one more", ";": "and then another ability"}


@dataclass(frozen=True)
class Suggestion:
    """`text` takes the place of what was typed from `start` on. One that `is_own` is the pool's."""

    text: str
    start: int
    about: str = ""
    is_own: bool = False


@dataclass(frozen=True)
class Completion:
    """The text `is_whole` if it ends in a word of the language, and not in the start of one."""

    suggestions: list[Suggestion]
    is_whole: bool
    note: str
    """On what else may come, which no list can hold."""


def completion(text: str, part: str, pool: Pool) -> Completion:
    """`text` is what stands before the caret, and `part` is one of the grammar's starts."""
    entries, places = entries_for(pool), openings(text, part, game_of(pool).book.names)
    glosses, found = {at.word: at.about for at in entries}, dict[str, Suggestion]()
    for place in places:
        begun = text[place.start :]
        is_joined = not begun and text[-1:].isalnum()
        for word, about, is_own in _words(place, pool, glosses):
            if word in _SIGNS and not begun and (word == ":" or not is_joined):
                found.setdefault(word, Suggestion(word, len(text.rstrip()), about))
            elif word not in _SIGNS and not is_joined and _goes_on(begun, word):
                found.setdefault(word, Suggestion(word, place.start, about, is_own))
    ahead = {word for place in places if place.start == len(text) for word in place.words}
    likeliest = [
        ":",
        *_likeliest(entries, ahead or {word for at in places[-1:] for word in at.words}),
    ]

    def rank(at: Suggestion) -> tuple[int, bool, int, str]:
        """After the likeliest come the pool's few names, which many words would bury."""
        return _place(at.text, likeliest), not at.is_own, _place(at.text, [*glosses]), fold(at.text)

    return Completion(
        sorted(found.values(), key=rank)[:_MOST],
        is_whole=bool(ahead),
        note=""
        if text[-1:].isalnum()
        else next((_NOTES[at] for at in _NOTES if {*at} <= ahead), ""),
    )


def _likeliest(entries: Sequence[Entry], words: Collection[str]) -> list[str]:
    """The first few of the section of the reference that is about this place in a text."""
    section = next((name for word, name in _SECTIONS.items() if word in words), None)
    return [at.word for at in entries if at.section == section][:_LIKELIEST] or ["to"]


def _place(word: str, words: list[str]) -> int:
    return words.index(word) if word in words else len(words)


def _goes_on(begun: str, word: str) -> bool:
    start, whole = fold(begun.lstrip(QUOTES)) + " " * begun[-1:].isspace(), fold(word.strip('"'))
    is_label, is_quoted = word.startswith('"'), begun.startswith(tuple(QUOTES))
    return whole.startswith(start) and (is_label or (whole != start and not is_quoted))


def _words(
    place: Opening, pool: Pool, glosses: Mapping[str, str]
) -> Iterator[tuple[str, str, bool]]:
    """Each with a few words about it, and whether it is the pool's own."""
    book = game_of(pool).book
    for word in sorted(place.words):
        if word == LABEL:
            yield from ((f'"{at}"', place.column or "token", True) for at in _labels(place, pool))
        elif word == "KEYWORD":
            yield from ((at, keyword_in_english(at, book), True) for at in book.names.keywords)
            yield from ((at, glosses[at], False) for at in map(str, Trait) if at in glosses)
        elif word == AND_FILTER:
            yield "and", "", False
        elif word.isupper():
            yield from _names(word, book)
        elif word in _SIGNS or (word[:1].isalpha() and word[1:]):
            yield word, _SIGNS.get(word) or glosses.get(word, ""), False


def _names(sort: str, book: Rulebook) -> Iterator[tuple[str, str, bool]]:
    names = book.names
    about, own = _sorts(names).get(sort, ("", ()))
    yield from ((name, about, True) for name in own)
    general = {"STAT": (COUNTERS, DAMAGE), "COLUMN": (TAG, NAME)}.get(sort, ())
    yield from ((name, about, False) for name in general)
    yield from ((at.name, at.english, True) for at in names.own if at.sort.value == sort)


def _sorts(names: Names) -> dict[str, tuple[str, tuple[str, ...]]]:
    return {
        "TALLY": ("a player's number", names.numbers),
        "STAT": ("stat", names.stats),
        "COLUMN": ("column", names.labels),
        "TYPE": ("type of card", names.types),
        "TYPES": ("each card of this type", tuple(map(plural, names.types))),
        "AREA": ("a card in this zone", tuple(map(one_of, names.areas))),
        "ZONE": ("zone", (*names.piles, *names.areas)),
        "PILE": ("zone", names.piles),
        "PHASE": ("phase", names.phases),
    }


def _labels(place: Opening, pool: Pool) -> set[str]:
    if place.column:
        found = {label for card in pool.cards for label in labels_of(card, place.column)}
    else:
        found = {card.name for card in pool.cards if pool.schema.is_token(card)}
    return {label for label in found if words_of(label) and not set(label) & set(QUOTES)}
