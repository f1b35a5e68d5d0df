"""Splits a cell into words, numbers and signs, and words the errors about them."""

import re
from collections.abc import Iterable
from typing import NoReturn

from decklab.model.escaping import quoted
from decklab.model.limits import MAX_STAT
from decklab.model.spelling import did_you_mean, nearest

_TOKEN = re.compile(r"[^\W\d_]+|[0-9]+(?:\.[0-9]+)?|[<>]\s*=|\S")
_SAME_AS = {"≤": "<=", "≥": ">=", "−": "-", "–": "-", "defence": "defense"}
END = ""


class EffectError(ValueError):
    """Text that does not parse. `position` counts characters from 1."""

    def __init__(self, message: str, position: int) -> None:
        super().__init__(f"{message} (at character {position})")
        self.position = position


class Scanner:
    def __init__(self, text: str) -> None:
        self._text = text
        self._tokens = _TOKEN.finditer(text)
        self._advance()

    def _advance(self) -> None:
        found = next(self._tokens, None)
        self._typed = found[0] if found else END
        self._position = 1 + (found.start() if found else len(self._text))
        plain = "".join(self._typed.lower().split())
        self.token = _SAME_AS.get(plain, plain)

    def accept(self, token: str) -> bool:
        """Step over the token if it comes next."""
        if found := self.token == token:
            self._advance()
        return found

    def expect(self, what: str, *tokens: str, also_valid: Iterable[str] = ()) -> str:
        """Step over one of the tokens, and return it."""
        token = self.token
        if token not in tokens:
            self.unexpected(what, [*tokens, *also_valid])
        self._advance()
        return token

    def number(self, after: str) -> int:
        digits = self.token
        if not re.fullmatch("[0-9]+", digits):
            self.unexpected(f'a whole number after "{after}"', [])
        significant = digits.lstrip("0") or "0"
        if len(significant) > len(str(MAX_STAT)) or int(significant) > MAX_STAT:
            self.fail(f"{quoted(digits)} is over the limit of {MAX_STAT:,}.")
        self._advance()
        return int(significant)

    def signed_number(self, after: str) -> int:
        sign = -1 if self.token == "-" else 1
        if self.token in ("+", "-"):
            self._advance()
        return sign * self.number(after)

    def unexpected(self, what: str, valid: list[str]) -> NoReturn:
        found = f"found {quoted(self._typed)}" if self._typed else "the text ends"
        words = [word for word in dict.fromkeys(valid) if word.isalpha()]
        hint = did_you_mean(nearest(self.token, words))
        if not hint and len(words) > 1:
            hint = f" Use one of: {', '.join(words)}."
        self.fail(f"Expected {what}, but {found}.{hint}")

    def fail(self, message: str) -> NoReturn:
        raise EffectError(message, self._position)
