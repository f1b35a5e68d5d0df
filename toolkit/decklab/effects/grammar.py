"""Decides what each word of a text stands for, and runs Lark over `grammar.lark`.

A word can have several meanings, since a game may call a type "Guard" or a keyword "Heal". They are
tried in turn, on Lark's tables, until the whole text makes sense.
"""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from lark import Lark, Token
from lark.parsers.lalr_analysis import Shift

from decklab.effects.building import TreeBuilder
from decklab.effects.names import Names, beginnings_of
from decklab.effects.scanner import AND_FILTER, END, LABEL, NUMBER, Piece, Scanner
from decklab.effects.syntax_errors import DeadEnd, unexpected
from decklab.effects.tree import every
from decklab.formats.cache_folder import cache_folder

_STARTS = ["effect", "keywords", "requirement", "steps", "condition", "selector", "formula"]
# Each of these can put one part inside another. Python could not follow thousands.
_NESTING = dict.fromkeys(("(", "half", "count", "of"), "(") | dict.fromkeys("+-*", "+")
_MOST_NESTING, _MOST_STATES, _MOST_TRIES = 40, 400, 10_000
_TOO_MANY = "The text has too many parts. Make it simpler."
_LAST_TRIES = 40  # Those that got furthest, from which an error is told.

_States = tuple[int, ...]


class _Try(NamedTuple):
    """One way to read a text as far as `piece`, and the states in which it leaves Lark."""

    piece: Piece
    states: _States
    before: "_Try | None" = None

    def pieces(self) -> list[Piece]:
        pieces, at = [], self
        while at.before:
            pieces.append(at.piece)
            at = at.before
        return pieces[::-1]


class Grammar:
    def __init__(self) -> None:
        source = Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8")
        # Lark keeps its tables there if it can, and makes them anew if they are stale or damaged.
        tables = str(cache_folder() / "effect-language.bin")
        self._lark = Lark(source, parser="lalr", lexer="basic", start=_STARTS, cache=tables)
        parser = self._lark.parse_interactive(start=_STARTS[0])
        self._table: Any = parser.parser_state.parse_conf.parse_table
        self._terminals = {at.pattern.value: at.name for at in self._lark.terminals}
        self._phrases = {tuple(words.split()): words for words in self._terminals}
        self._beginnings = beginnings_of(self._phrases)
        self._terminals[END] = "$END"
        self._words = {terminal: word for word, terminal in self._terminals.items()}
        self._after = lru_cache(_MOST_TRIES)(self._states_after)

    def parse(self, text: str, start: str, names: Names) -> Any:
        return TreeBuilder(names).built(self._matched(text, start, names))

    def source_of(self, part: object, text: str, start: str, names: Names) -> Piece:
        builder = TreeBuilder(names)
        builder.built(self._matched(text, start, names))
        matched = next(at for built, at in builder.sources if part in every(type(part), built))
        tokens = list(matched.scan_values(lambda child: isinstance(child, Token)))
        typed = text[tokens[0].start_pos : tokens[-1].end_pos]
        unclosed = typed.count("(") - typed.count(")")  # Lark keeps no brackets.
        return Piece("", "(" * -unclosed + typed + ")" * unclosed, tokens[0].start_pos or 0)

    def _matched(self, text: str, start: str, names: Names) -> Any:
        parser, nesting = self._lark.parse_interactive(start=start), Counter[str]()
        for piece in self.read(text, start, names):
            if piece.word == ";":
                nesting.clear()
            elif kind := _NESTING.get(piece.word):
                nesting[kind] += 1
                if nesting[kind] > _MOST_NESTING:
                    raise piece.error(_TOO_MANY)
            token = Token(self._terminals.get(piece.word, piece.word), piece.word, piece.start)
            token.value, token.end_pos = piece.meaning, piece.end
            parsed = parser.feed_token(token)
        return parsed

    def read(self, text: str, start: str, names: Names) -> list[Piece]:
        scanner, tried = Scanner(text), dict[tuple[int, _States], _Try]()
        waiting = [_Try(Piece(END, "", 0), (self._table.start_states[start],))]
        while waiting:
            last = waiting.pop()
            if last.before and last.piece.word == END:
                return last.pieces()
            if len(tried) > _MOST_TRIES or len(last.states) > _MOST_STATES:
                raise last.piece.error(_TOO_MANY)
            if tried.setdefault((last.piece.end, last.states), last) is last:
                for piece in reversed(self._readings(scanner, last.piece, names)):
                    if states := self._after(last.states, piece.word):
                        waiting.append(_Try(piece, states, last))
        furthest = sorted(tried.values(), key=lambda at: -at.piece.end)[:_LAST_TRIES]
        dead_ends = [DeadEnd(at.piece, set(self._acceptable(at.states))) for at in furthest]
        raise unexpected(scanner, dead_ends, self._phrases, names)

    def _readings(self, scanner: Scanner, last: Piece, names: Names) -> list[Piece]:
        """What the text could go on with, the likeliest first.

        That is a new ability after a line break, then longer phrases before shorter ones, and the
        language's own words before a game's.
        """
        first, words, found = scanner.piece_at(last.end), tuple[str, ...](), list[Piece]()
        if last.word == "COLUMN" and (label := scanner.bare_label_at(last.end)):
            return [label]
        if first.word == END:
            return [first]
        for piece in scanner.phrase_at(last.end):
            words += (piece.word,)
            if words not in self._beginnings and words not in names.beginnings:
                break
            sorts = list(names.meanings.get(words, {}).items())
            own = [AND_FILTER] * (words == ("and",)) + [" ".join(words)] * (words in self._phrases)
            typed = scanner.text[first.start : piece.end]
            meanings = [*((word, "") for word in own), *sorts]
            found[:0] = [Piece(word, typed, first.start, meaning) for word, meaning in meanings]
        gap = scanner.text[last.end : first.start]
        parting = [Piece(";", gap, last.end)] * ("\n" in gap or "\r" in gap)
        return parting + found + [first] * (first.word in (NUMBER, LABEL))

    def _acceptable(self, states: _States) -> Iterator[str]:
        for name in self._table.states[states[-1]]:
            if name.isupper() and self._after(states, word := self._words.get(name, name)):
                yield word

    def _states_after(self, states: _States, word: str) -> _States:
        """Empty if the word does not fit. Lark's own `accepts` would copy the whole parser."""
        terminal, table = self._terminals.get(word, word), self._table
        while step := table.states[states[-1]].get(terminal):
            action, outcome = step
            if action is Shift:
                return (*states, outcome)
            states = states[: len(states) - len(outcome.expansion)]
            states += (table.states[states[-1]][outcome.origin.name][1],)
            if word == END and states[-1] in table.end_states.values():
                return states
        return ()
