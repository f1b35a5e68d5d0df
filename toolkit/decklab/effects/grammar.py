"""Runs Lark over `grammar.lark`, and decides what each word of a text stands for."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from lark import Lark, Token
from lark.parsers.lalr_analysis import Shift

from decklab.effects.building import TreeBuilder, name_token
from decklab.effects.names import Names
from decklab.effects.scanner import END, Piece, joins_words, pieces_of
from decklab.effects.syntax_errors import unexpected
from decklab.effects.words import NAME, TAG
from decklab.formats.cache_folder import cache_folder
from decklab.model.spelling import fold

_STARTS = ["effect", "keywords", "requirement", "steps", "condition", "selector", "formula"]
_LAST = "$END"
# Each of these can put one part inside another. Python could not follow thousands.
_NESTING, _MOST_NESTING = ("(", "half", "count", "of", "+", "-", "*"), 80
_LONGEST_PHRASE = 8


class Grammar:
    """Feeds Lark one token at a time, since a word means what fits where it stands."""

    def __init__(self) -> None:
        source = Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8")
        # Lark keeps its tables there if it can, and makes them anew if they are stale or damaged.
        tables = str(cache_folder() / "effect-language.bin")
        self._lark = Lark(source, parser="lalr", lexer="basic", start=_STARTS, cache=tables)
        self._words = {terminal.name: terminal.pattern.value for terminal in self._lark.terminals}
        self._words[_LAST] = END
        self._terminals = {word: name for name, word in self._words.items()}

    def parse(self, text: str, start: str, names: Names) -> Any:
        pieces = pieces_of(text, {TAG, NAME, *map(fold, names.labels)})
        for piece in [piece for piece in pieces if piece.word in _NESTING][_MOST_NESTING:]:
            raise piece.error("The text has too many parts. Make it simpler.")
        parser, at, before = self._lark.parse_interactive(start=start), 0, None
        while at < len(pieces):
            piece, found = pieces[at], self._next_token(parser, text, pieces, at, names)
            # A line break parts two abilities only where the first cannot go on.
            is_new_line = before and "\n" in text[before.end : piece.start]
            if not found and is_new_line and _can_take(parser, self._terminals[";"]):
                found = Token(self._terminals[";"], ";", piece.start), 0
            if not found:
                valid = {self._words.get(name, name) for name in _acceptable(parser)}
                raise unexpected(piece, before, valid, self._terminals, names)
            token, length = found
            parsed, at = parser.feed_token(token), at + length
            before = Piece("", text[piece.start : token.end_pos or piece.start], piece.start)
        return TreeBuilder(names).built(parsed)

    def _next_token(
        self, parser: Any, text: str, pieces: list[Piece], at: int, names: Names
    ) -> tuple[Token, int] | None:
        """The longest phrase that fits, and how many pieces it takes."""
        for length in range(min(_LONGEST_PHRASE, len(pieces) - at), 0, -1):
            phrase = pieces[at : at + length]
            for token in self._readings(text, phrase, names):
                if _can_take(parser, token.type):
                    token.start_pos, token.end_pos = phrase[0].start, phrase[-1].end
                    return token, length
        return None

    def _readings(self, text: str, phrase: list[Piece], names: Names) -> Iterator[Token]:
        """The language's own words come before a game's."""
        inner = [piece for piece in phrase[1:-1] if not joins_words(text, piece)]
        words = tuple(piece.word for piece in [phrase[0], *inner, *phrase[1:][-1:]])
        if terminal := self._terminals.get(" ".join(words)):
            yield Token(terminal, " ".join(words))
        elif len(words) == 1 and words[0].isupper():
            yield Token(words[0], phrase[0].value)
        for sort, meaning in names.meanings.get(words, {}).items():
            yield name_token(sort, meaning)


def _acceptable(parser: Any) -> list[str]:
    return [name for name in parser.choices() if name.isupper() and _can_take(parser, name)]


def _can_take(parser: Any, terminal: str) -> bool:
    """As Lark's `accepts`, for one terminal. That would copy the whole parser for each."""
    table, stack = parser.parser_state.parse_conf, list(parser.parser_state.state_stack)
    while step := table.states[stack[-1]].get(terminal):
        action, rule = step
        if action is Shift:
            return True
        del stack[len(stack) - len(rule.expansion) :]
        stack.append(table.states[stack[-1]][rule.origin.name][1])
        if terminal == _LAST and stack[-1] == table.end_state:
            return True
    return False
