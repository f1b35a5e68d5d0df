"""The folders whose `game.py` may run. The list is the user's own, so no pool can bring it."""

import hashlib
import json
import os
from pathlib import Path

from decklab.formats.cache_folder import state_folder
from decklab.formats.drafts import draft_of, writing_to
from decklab.formats.files import is_file

_FORMAT_VERSION = 1


def _mark_of(folder: Path) -> Path:
    name = hashlib.sha256(os.fsencode(folder.resolve())).hexdigest()
    return state_folder() / "trusted" / f"{name}.json"


def is_trusted(folder: Path) -> bool:
    return is_file(_mark_of(folder))


def grant_trust(folder: Path) -> None:
    content = {"format_version": _FORMAT_VERSION, "folder": str(folder.resolve())}
    with draft_of(_mark_of(folder)) as draft:
        draft.write_text(json.dumps(content), encoding="utf-8")


def revoke_trust(folder: Path) -> None:
    with writing_to(mark := _mark_of(folder)):
        mark.unlink(missing_ok=True)
