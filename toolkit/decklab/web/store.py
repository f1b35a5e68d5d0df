"""What the studio keeps between runs: each pool's unsaved edits, its game and its last report."""

import hashlib
import json
import logging
import os
from pathlib import Path

import filelock
import platformdirs

from decklab.formats import Json
from decklab.formats.drafts import draft_of, refuse, writing_to
from decklab.model.escaping import file_stem

FORMAT_VERSION = 1


class Store:
    """One pool's folder in it, which no other studio may use until it is closed."""

    def __init__(self, pool: Path) -> None:
        home = Path(os.environ.get("DECKLAB_STATE_DIR") or platformdirs.user_state_dir("decklab"))
        digest = hashlib.sha256(os.fsencode(pool.resolve())).hexdigest()[:12]
        self.folder = home / "studio" / f"{file_stem(pool.resolve().name)}-{digest}"
        self._lock = filelock.FileLock(self.folder / "lock", timeout=0, thread_local=False)
        with writing_to(self.folder):
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            try:
                self._lock.acquire()
            except filelock.Timeout:
                message = "Another studio has this pool open. Use its page, or stop it first."
                raise refuse(pool, message) from None

    def close(self) -> None:
        self._lock.release()

    def read(self, name: str) -> Json | None:
        path = self._path(name)
        try:
            content = json.loads(path.read_bytes())
            version = int(content["format_version"])
        except FileNotFoundError:
            return None
        except (ValueError, LookupError, TypeError):
            self.set_aside(name, "It is damaged.")
            return None
        if version > FORMAT_VERSION:
            message = (
                f"A newer decklab wrote this: it has format {version}, and this one reads up to "
                f"{FORMAT_VERSION}. Upgrade decklab, or move the file away."
            )
            raise refuse(path, message)
        return dict(content)

    def write(self, name: str, content: Json) -> None:
        with draft_of(self._path(name)) as draft:
            draft.write_text(json.dumps({"format_version": FORMAT_VERSION, **content}))

    def set_aside(self, name: str, reason: str) -> None:
        """A file that cannot be used is kept under another name."""
        path = self._path(name)
        kept = path.replace(path.with_suffix(f".{path.stat().st_mtime_ns}.unused"))
        logging.getLogger("decklab").warning(f"{path} cannot be used. {reason} It is now {kept}.")

    def _path(self, name: str) -> Path:
        return self.folder / f"{name}.json"
