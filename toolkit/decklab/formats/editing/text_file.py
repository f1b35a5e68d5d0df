"""A text file that is written again in its own encoding, with its own line ends."""

import io

from decklab.formats.editing import CannotRewriteError
from decklab.formats.encodings import encoding_of

_MARK, _END_OF_FILE = "\ufeff", "\x1a"


class TextFile:
    """`lines` have their ends, and are numbered from 1 as the readers number them."""

    def __init__(self, data: bytes, *, letters: str = "") -> None:
        self._encoding = encoding_of(data, letters)
        text = data.decode(self._encoding)
        if text.encode(self._encoding) != data:
            raise CannotRewriteError("decklab cannot write its encoding")
        body = text.lstrip(_MARK).removesuffix(_END_OF_FILE)
        self._start, self._end = (
            _MARK * text.startswith(_MARK),
            _END_OF_FILE * text.endswith(_END_OF_FILE),
        )
        self.lines = dict(enumerate(io.StringIO(body, newline=""), 1))
        self.line_end = end_of(self.lines.get(1, "")) or "\n"

    def add_after(self, number: int, text: str) -> None:
        """Later lines keep their numbers."""
        line = self.lines.get(number, "")
        is_open = line and not end_of(line)
        self.lines[number] = line + (self.line_end + text if is_open else text + self.line_end)

    def encoded(self) -> bytes:
        try:
            return "".join([self._start, *self.lines.values(), self._end]).encode(self._encoding)
        except UnicodeEncodeError as error:
            letter = error.object[error.start]
            raise CannotRewriteError(f'its encoding has no "{letter}"') from None


def end_of(line: str) -> str:
    return line[len(line.rstrip("\r\n")) :]
