"""A card sheet on its way from the browser. It comes in pieces, since a request must be small."""

import threading

from decklab.errors import InputError
from decklab.formats.files import too_large
from decklab.model.limits import MAX_FILE_BYTES


class SheetUpload:
    """Only the latest is kept, and only in memory. The page gives each a `key` of its own."""

    def __init__(self) -> None:
        self._key, self._data, self._lock = "", bytearray(), threading.Lock()

    def add(self, key: str, name: str, start: int, piece: bytes) -> None:
        with self._lock:
            if start == 0:
                self._key, self._data = key, bytearray()
            self._check(key, start)
            if start + len(piece) > MAX_FILE_BYTES:
                self._key, self._data = "", bytearray()
                raise too_large("The file", name)
            self._data += piece

    def whole(self, key: str, size: int) -> bytes:
        with self._lock:
            self._check(key, size)
            return bytes(self._data)

    def _check(self, key: str, size: int) -> None:
        if (key, size) != (self._key, len(self._data)):
            raise InputError("The sheet did not arrive whole. Choose it again.")
