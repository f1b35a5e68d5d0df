"""The open pool: its files as they were read, the edits made since, and saving them."""

import secrets
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path

from decklab.api.pools import load_quietly, tell_about
from decklab.errors import DecklabError, InputError
from decklab.formats import Json
from decklab.web.answers import Answers
from decklab.web.changes_in_words import changes_here, changes_on_disk
from decklab.web.edits import EditedPool, Edits
from decklab.web.history import History, Step, from_format_1
from decklab.web.merging import Merge, edits_that_fit
from decklab.web.saved import SavedPool, StoredFiles, files_of
from decklab.web.saving import (
    BEGUN,
    BegunSave,
    NeedsCopyError,
    finish_save,
    save_copy,
    save_in_place,
)
from decklab.web.store import Store

REPORT = "report"


class StaleError(InputError):
    """A request was made for a state that has passed."""


class Workspace:
    """`now` is never changed, only replaced, so that work in other threads can hold on to it.

    Each replacement has a new `revision`. `remarks` say what could not be taken from the store.
    """

    def __init__(self, source: Path, rules: Mapping[str, object] | None = None) -> None:
        self.source, self._rules = source, rules or {}
        self.opening = secrets.token_hex(8)  # By which a page knows that another pool is open.
        self.remarks: list[str] = []
        self._newer: SavedPool | None = None
        saved = self._read_disk()
        tell_about(saved.pool)
        self.store = Store(source)
        try:
            begun = self.store.read(BEGUN, BegunSave)
            if begun and finish_save(begun, saved.folder):
                self._start_from(self._read_disk())
                self.remarks.append("The studio stopped while saving. That save is now finished.")
            else:
                self._resume(saved)
            self.store.remove(BEGUN)
            self.answers = self.store.read("answers", Answers) or Answers()
        except BaseException:
            self.store.close()
            raise

    def edit(self, edited: EditedPool, deed: str, key: str | None = None) -> None:
        if edited.edits != self.now.edits:
            self._go_to(edited, self.history.followed_by(Step(edited.edits, deed, key)))

    def move_in_history(self, by: int) -> None:
        history = self.history.moved(by)
        self._go_to(EditedPool(self.now.saved, history.edits), history)

    def keep_answer(self, kind: str, result: Json, asked_of: EditedPool) -> None:
        self.answers = self.answers.with_result(kind, result, asked_of)
        self.store.write("answers", self.answers)

    # Changes on the disk

    def is_outdated(self) -> bool:
        try:
            return files_of(self.now.saved.original.pool) != self.now.saved.files
        except DecklabError:
            return True

    def follow_disk(self) -> None:
        """With nothing to lose, the studio shows what another program has saved."""
        if not self.now.edits and self.is_outdated():
            with suppress(DecklabError):  # Then it stays outdated, and `both_versions` says why.
                self._start_from(self._read_disk())

    def both_versions(self, yielded: Collection[str] = ()) -> Json:
        """What has changed on the disk and here, and where the two clash.

        `version` names the files that this is about. It is None while they cannot be read.
        """
        here = {"here": changes_here(self.now), "clashes": []}
        try:
            disk = self._newer_disk()
            merge = Merge(self.now, disk, yielded)
        except DecklabError as error:
            faults = [str(at) for at in error.problems if at.severity == "error"]
            return {**here, "version": None, "disk": faults}
        theirs = changes_on_disk(self.now.saved.original, disk)
        clashes = list(map(asdict, merge.conflicts))
        return {**here, "version": disk.digest, "disk": theirs, "clashes": clashes}

    def take_disk(self, version: str | None, keep_edits: bool, yielded: Collection[str]) -> None:
        """No file is written. Edits that are dropped are one Undo away, if they still fit."""
        disk = self._read_disk()
        if disk.digest != version:
            raise StaleError("The files have changed once more. Look at both versions again.")
        try:
            merged = Merge(self.now, disk, yielded).result
        except InputError:
            if keep_edits:
                raise
            merged = None
        self._start_from(disk, merged)
        if not keep_edits:
            self.edit(EditedPool(disk, Edits()), "Drop my edits")

    # Saving

    def save(self, may_replace_formulas: bool = False) -> list[str]:
        """Returns what to tell the user."""
        if self.is_outdated():
            raise InputError("The pool's files have changed on disk. Nothing was saved.")
        if not self.now.edits:
            return ["There is nothing to save."]
        try:
            notes = save_in_place(self.now, may_replace_formulas, self.store)
            self._start_from(self._read_disk())
        except NeedsCopyError as reason:
            return [str(reason), *self.save_as_copy()]
        finally:
            self.store.remove(BEGUN)
        return notes

    def save_as_copy(self, place: str | None = None) -> list[str]:
        """The studio goes on in the copy."""
        folder, notes = save_copy(self.now, place)
        store = Store(folder)
        self.store.copy_to(store, "game.json", "answers.json", "port.json", REPORT)
        self.store.write("edits", History())
        self.store.close()
        self.source, self.store = folder, store
        self._start_from(self._read_disk())
        return [f"Saved a copy in {folder}. You are now working on that copy.", *notes]

    def _read_disk(self) -> SavedPool:
        return SavedPool.of(load_quietly(self.source, self._rules), self._rules)

    def _newer_disk(self) -> SavedPool:
        """It is shown with every edit until it has been merged, so it is parsed only once."""
        with suppress(DecklabError):
            if self._newer and files_of(self._newer.pool) == self._newer.files:
                return self._newer
        self._newer = self._read_disk()
        return self._newer

    def _resume(self, on_disk: SavedPool) -> None:
        history = self.store.read("edits", History, from_format_1) or History()
        saved = self._stored_files(history, on_disk)
        if not history.edits and (saved is None or saved.files != on_disk.files):
            return self._start_from(on_disk)
        if saved is None:
            self.remarks.append(
                "The studio has lost its copy of the files that you were editing. Your edits are "
                "now on top of the files as they are. Look them over before you save."
            )
        saved = saved or on_disk
        try:
            self._go_to(EditedPool(saved, history.edits), history)
        except DecklabError:
            edited, reasons = edits_that_fit(saved, history.edits)
            self.store.set_aside("edits", "Some of its edits do not fit the pool.")
            self.remarks += (f"An unsaved edit was left out. {reason}" for reason in reasons)
            return self._start_from(saved, edited)
        return self.store.write("files", saved.to_stored())

    def _stored_files(self, history: History, on_disk: SavedPool) -> SavedPool | None:
        """Those that the history's edits were made on."""
        if history.base == on_disk.digest:
            return on_disk
        if stored := self.store.read("files", StoredFiles):
            try:
                saved = SavedPool.from_stored(stored, on_disk.pool, self._rules)
                return saved if history.base in (None, saved.digest) else None
            except (DecklabError, LookupError, ValueError):
                self.store.set_aside("files", "It is damaged.")
        return None

    def _start_from(self, saved: SavedPool, edited: EditedPool | None = None) -> None:
        history, self._newer = History(), None
        if not edited:
            self.remarks.clear()
        if edited and edited.edits:
            history = history.followed_by(Step(edited.edits, "My edits"))
        self._go_to(edited or EditedPool(saved, Edits()), history)
        self.store.write("files", saved.to_stored())

    def _go_to(self, edited: EditedPool, history: History) -> None:
        history = replace(history, base=edited.saved.digest)
        self.store.write("edits", history)
        self.now, self.history, self.revision = edited, history, secrets.token_hex(8)
