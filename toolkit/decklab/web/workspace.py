"""The open pool: its files as they were read, the edits made since, and saving them."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from decklab.api.pools import load_pool
from decklab.errors import DecklabError, InputError
from decklab.studies.differences import differences
from decklab.web.edits import EditedPool, Edits, History, Step
from decklab.web.saved import SavedPool, files_of
from decklab.web.saving import NeedsCopyError, save_copy, save_in_place
from decklab.web.store import Store


class Workspace:
    """`now` is never changed, only replaced, so that work in other threads can hold on to it.

    `revision` counts its replacements.
    """

    def __init__(self, source: Path, rules: Mapping[str, object] | None = None) -> None:
        self.source, self._rules, self.revision = source, rules, 0
        saved = self._read_disk()
        self.store = Store(source)
        try:
            self._resume(saved)
        except BaseException:
            self.store.close()
            raise

    def edit(self, edited: EditedPool, deed: str, key: str | None = None) -> None:
        if edited.edits != self.now.edits:
            self._go_to(edited, self.history.followed_by(Step(edited.edits, deed, key)))

    def move_in_history(self, by: int) -> None:
        history = self.history.moved(by)
        self._go_to(EditedPool(self.now.saved, history.edits), history)

    # Changes on the disk

    def is_outdated(self) -> bool:
        try:
            return files_of(self.now.saved.pool) != self.now.saved.files
        except DecklabError:
            return True

    def follow_disk(self) -> None:
        """With nothing to lose, the studio shows what another program has saved."""
        if not self.now.edits and self.is_outdated():
            with suppress(DecklabError):  # Then it stays outdated, and `both_versions` says why.
                self._start_from(self._read_disk())

    def both_versions(self) -> dict[str, list[str]]:
        """What has changed on the disk since the pool was read, and what has changed here."""
        saved = self.now.saved
        try:
            disk = self._read_disk()
            names = disk.files.keys() | saved.files.keys()
            changed = sorted(
                name for name in names if disk.files.get(name) != saved.files.get(name)
            )
            theirs = _changes(saved, EditedPool(disk, Edits())) or [
                f"{', '.join(changed)}: only text that decklab does not read"
            ]
        except DecklabError as error:
            theirs = list(map(str, error.problems))
        return {"disk": theirs, "here": _changes(saved, self.now)}

    def take_disk(self, keep_edits: bool) -> None:
        """No file is written. Edits that are dropped are one Undo away, if they still fit."""
        saved, edits = self._read_disk(), self.now.edits
        try:
            on_top = EditedPool(saved, edits)
        except InputError:
            if keep_edits:
                raise
            on_top = EditedPool(saved, Edits())
        self._start_from(saved, on_top)
        if not keep_edits:
            self.edit(EditedPool(saved, Edits()), "Drop my edits")

    # Saving

    def save(self) -> list[str]:
        """Returns what to tell the user."""
        if self.is_outdated():
            raise InputError("The pool's files have changed on disk. Nothing was saved.")
        if not self.now.edits:
            return ["There is nothing to save."]
        try:
            notes = save_in_place(self.now)
        except NeedsCopyError as reason:
            return [str(reason), *self.save_as_copy()]
        self._start_from(self._read_disk())
        return notes

    def save_as_copy(self) -> list[str]:
        """The studio goes on in the copy."""
        folder, notes = save_copy(self.now)
        store = Store(folder)
        self.store.write("edits", History().to_json())
        self.store.close()
        self.source, self.store = folder, store
        self._start_from(self._read_disk())
        return [f"Saved a copy in {folder}. You are now working on that copy.", *notes]

    def _read_disk(self) -> SavedPool:
        return SavedPool.of(load_pool(self.source, rules=self._rules))

    def _resume(self, on_disk: SavedPool) -> None:
        stored, files = self.store.read("edits"), self.store.read("files")
        try:
            history = History.from_json(stored) if stored else History()
            saved = SavedPool.from_json(files, on_disk.pool) if files else on_disk
            edited = EditedPool(saved, history.edits)
        except (DecklabError, LookupError, TypeError, ValueError) as error:
            self.store.set_aside("edits", f"{error}")
            return self._start_from(on_disk)
        if not files or (not history.edits and saved.files != on_disk.files):
            return self._start_from(on_disk)
        return self._go_to(edited, history)

    def _start_from(self, saved: SavedPool, edited: EditedPool | None = None) -> None:
        history = History()
        if edited and edited.edits:
            history = history.followed_by(Step(edited.edits, "My edits"))
        self._go_to(edited or EditedPool(saved, Edits()), history)
        self.store.write("files", saved.to_json())

    def _go_to(self, edited: EditedPool, history: History) -> None:
        self.store.write("edits", history.to_json())
        self.now, self.history, self.revision = edited, history, self.revision + 1


def _changes(saved: SavedPool, edited: EditedPool) -> list[str]:
    names = sorted(saved.decks.keys() | edited.decks.keys())
    decks = [(saved.decks.get(name), edited.decks.get(name)) for name in names]
    return differences(saved.pool, edited.pool, decks).texts
