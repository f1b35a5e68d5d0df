"""The effect language in short, with examples that this game can play."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from decklab.games.definition import GameDefinition
from decklab.games.registry import game_of
from decklab.model.card import Card
from decklab.model.pool import Pool
from decklab.rulebook.card_text import EFFECT, REQUIRES
from decklab.rulebook.english import keyword_in_english

_GAMES_KEPT = 4


@dataclass(frozen=True)
class Entry:
    """The `example` goes in `column`, and `english` is how it reads there."""

    section: str
    word: str
    about: str
    example: str = ""
    english: str = ""
    column: str = EFFECT


def entries_for(pool: Pool) -> list[Entry]:
    """An entry whose example no type of card could have is left out."""
    token = next((card.name for card in pool.cards if pool.schema.is_token(card)), "")
    return _entries(game_of(pool), token, next((at for card in pool.cards for at in card.tags), ""))


@cache
def written() -> dict[str, list[list[str]]]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


@lru_cache(_GAMES_KEPT)
def _entries(game: GameDefinition, token: str, tag: str) -> list[Entry]:
    book, names = game.book, game.book.names
    known = {
        "keyword": next((at for at in names.keywords if at not in book.numbered_keywords), ""),
        "stat": next(iter(names.pair or names.stats), ""),
        "number": next(iter(book.resources or names.numbers), ""),
        "type": next((name for name, at in book.types.items() if not at.goes_to), names.types[0]),
        "token": token,
        "tag": tag,
    }
    entries = []
    for section, rows in written().items():
        for word, about, pattern in rows:
            if all(name or f"{{{key}}}" not in pattern for key, name in known.items()):
                column, _, example = pattern.format(**known).rpartition("| ")
                column = REQUIRES if column else EFFECT
                if english := _in_english(game, column, example):
                    entries.append(Entry(section, word, about, example, english, column))
    return [*entries, *_own_words(game)]


def _own_words(game: GameDefinition) -> Iterator[Entry]:
    book = game.book
    for name in book.names.keywords:
        example = f"{name} 1" if name in book.numbered_keywords else name
        yield Entry("Your keywords", name, keyword_in_english(name, book), example)
    yield from (Entry("From game.py", word.name, word.english) for word in book.names.own)


def _in_english(game: GameDefinition, column: str, text: str) -> str:
    """On the first type of card where it does something. Creatures come first."""
    schema = game.schema
    for kind in sorted(schema.types, key=lambda at: not at.needs):
        cells = dict.fromkeys(at.name for at in schema.columns) | dict.fromkeys(kind.needs, 1)
        card = Card("", "", kind.name, {**cells, column: text})
        if not any(at.severity == "error" or at.column == column for at in schema.check_card(card)):
            return game.rules_text(card)
    return ""
