"""Runs Lark over `grammar.lark`."""

from collections import Counter
from pathlib import Path
from typing import Any

from lark import Lark, Token, UnexpectedToken

from decklab.formats.cache_folder import cache_folder
from decklab.games.living_hell.effects.building import TreeBuilder
from decklab.games.living_hell.effects.scanner import END, EffectError, Piece, pieces_of
from decklab.games.living_hell.effects.syntax_errors import unexpected

# Each of these can put one part inside another. Python could not follow thousands.
_NESTING, _MOST_NESTING = ("(", "half", "count", "of"), 40


class Grammar:
    """Feeds the scanner's pieces to Lark one at a time, so as to know what could have come next."""

    def __init__(self) -> None:
        source = Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8")
        # Lark keeps its tables there if it can, and makes them anew if they are stale or damaged.
        tables = str(cache_folder() / "effect-grammar.bin")
        self._lark = Lark(
            source,
            parser="lalr",
            lexer="basic",
            start=["effect", "requirement"],
            transformer=TreeBuilder(),
            cache=tables,
        )
        self._words = {terminal.name: terminal.pattern.value for terminal in self._lark.terminals}
        self._words["$END"] = END
        self._terminals = {word: name for name, word in self._words.items()}

    def parse(self, text: str, start: str) -> Any:
        parser, fed, seen = self._parser(start, []), list[Piece](), Counter[str]()
        for piece in pieces_of(text):
            seen[piece.word] += 1
            if sum(seen[word] for word in _NESTING) > _MOST_NESTING:
                raise piece.error("The text has too many parts. Make it simpler.")
            if fed and "\n" in text[fed[-1].end : piece.start] and self._must_part(parser, piece):
                parser.feed_token(self._token(Piece(";", "", piece.start)))
                fed.append(Piece(";", "", piece.start))
            try:
                result = parser.feed_token(self._token(piece))
            except UnexpectedToken:
                raise self._error(start, fed, piece) from None
            fed.append(piece)
        return result

    def _parser(self, start: str, pieces: list[Piece]) -> Any:
        parser = self._lark.parse_interactive(start=start)
        for piece in pieces:
            parser.feed_token(self._token(piece))
        return parser

    def _token(self, piece: Piece) -> Token:
        return Token(self._terminals.get(piece.word, piece.word), piece.value, piece.start)

    def _valid(self, parser: Any) -> set[str]:
        return {self._words.get(name, name) for name in parser.accepts()}

    def _must_part(self, parser: Any, piece: Piece) -> bool:
        """A line break parts two abilities only where the first cannot go on."""
        valid = self._valid(parser)
        return ";" in valid and piece.word not in valid

    def _error(self, start: str, fed: list[Piece], piece: Piece) -> EffectError:
        # Parsed anew, because Lark may have closed some rules before it gave up.
        valid = self._valid(self._parser(start, fed))
        return unexpected(piece, fed[-1] if fed else None, valid, self._terminals)
