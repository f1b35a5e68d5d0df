"""What saving does to the files of decks: those that were edited, and those whose cards were."""

from collections import defaultdict
from contextlib import suppress
from pathlib import Path, PurePosixPath

from decklab.errors import InputError
from decklab.formats.decks.reader import read_decks
from decklab.formats.decks.writer import deck_text
from decklab.formats.editing import CannotRewriteError
from decklab.formats.editing.deck_list import edited_deck_list
from decklab.formats.editing.deck_names import with_card_names
from decklab.formats.folders import DECKS_FOLDER
from decklab.formats.writing import free_name
from decklab.model.escaping import file_stem
from decklab.model.pool import Deck
from decklab.web.edits import EditedPool


def deck_files(edited: EditedPool) -> tuple[dict[str, bytes | None], list[str]]:
    """The files that change, with None for those that go, and what to tell the user."""
    saving = _Saving(edited)
    keys_by_file = defaultdict[str, list[str]](list)
    for key, deck in edited.saved.decks.items():
        assert deck.path
        keys_by_file[edited.saved.name_of(deck.path)].append(key)
    for file, keys in keys_by_file.items():
        saving.follow(file, keys)
    for key, deck in saving.decks.items():
        if key not in edited.saved.decks:
            saving.add_list(deck, deck.name)
    gone = dict.fromkeys(file for file in keys_by_file if file not in saving.files)
    written = {k: data for k, data in saving.files.items() if data != edited.saved.files.get(k)}
    return {**gone, **written}, saving.notes


class _Saving:
    """`files` comes to hold every deck file, changed or not."""

    def __init__(self, edited: EditedPool) -> None:
        self.files, self.notes = dict[str, bytes](), list[str]()
        self.decks = {key: edited.decks[name] for name, key in edited.deck_keys.items()}
        self._edited, self._saved = edited, edited.saved
        self._labels = {
            key: edited.pool.label(edited.card(edited.ids[key]))
            if edited.can_be_held(key)
            else None
            for key, cells in edited.edits.cards.items()
            if key in edited.saved.pool.by_id
            and (cells is None or "name" in cells or not edited.can_be_held(key))
        }

    def follow(self, file: str, keys: list[str]) -> None:
        kept = [key for key in keys if key in self.decks]
        if not kept:
            return
        is_renamed = [self.decks[key].name for key in kept] != keys
        target = file
        try:
            if is_renamed and len(keys) > 1:
                raise CannotRewriteError("it holds several decks")
            if is_renamed:
                target = PurePosixPath(file).with_stem(self.decks[keys[0]].name).as_posix()
            self.files[target] = self._rewritten(file, keys)
        except CannotRewriteError as error:
            self._write_lists(file, kept, f"{file} cannot be rewritten, since {error}.", is_renamed)

    def add_list(self, deck: Deck, stem: str) -> None:
        folders = (name.partition("/")[0] for name in self._saved.files if "/" in name)
        self.files[f"{next(folders, DECKS_FOLDER)}/{stem}.txt"] = deck_text(deck).encode()

    def _rewritten(self, file: str, keys: list[str]) -> bytes:
        data, wanted = self._saved.files[file], [self.decks[key] for key in keys]
        old = [self._saved.decks[key] for key in keys]
        if self._labels:
            with suppress(CannotRewriteError):  # It may not name those cards at all.
                data = with_card_names(data, old, self._labels)
        is_edited = any(key in self._edited.edits.decks for key in keys)
        if not is_edited and not any(self._labels.keys() & deck.counts.keys() for deck in old):
            return data
        read = self._read(file, data)
        if [deck.counts for deck in read] == [deck.counts for deck in wanted] and (
            _faults(read) <= _faults(wanted)
        ):
            return data
        if len(read) != 1 or len(wanted) != 1:
            raise CannotRewriteError("only a plain list can be edited line by line")
        return edited_deck_list(data, read[0], wanted[0])

    def _write_lists(self, file: str, keys: list[str], reason: str, is_renamed: bool) -> None:
        """The file stays if it is still right but for some edited decks, which go beside it."""
        old = [self._saved.decks[key] for key in keys]
        stays = not is_renamed and not any(self._labels.keys() & at.counts.keys() for at in old)
        stems = []
        if stays:
            self.files[file] = self._saved.files[file]
        for key in keys:
            deck = self.decks[key]
            if not stays or key in self._edited.edits.decks:
                others = [name for name in self._edited.deck_keys if name != deck.name]
                files = (name for name in (*self._saved.files, *self.files) if name != file)
                taken = [*others, *(Path(name).stem for name in files)]
                stems.append(free_name(file_stem(deck.name) + "-copy" * stays, taken))
                self.add_list(deck, stems[-1])
        names = ", ".join(stems)
        outcome = f"Your deck is {names}." if stays else f"Plain lists take its place: {names}."
        self.notes.append(f"{reason} {outcome}")

    def _read(self, file: str, data: bytes) -> list[Deck]:
        try:
            return read_decks(data, self._saved.folder / file, self._edited.pool)
        except InputError:
            return []


def _faults(decks: list[Deck]) -> int:
    return sum(problem.severity == "error" for deck in decks for problem in deck.problems)
