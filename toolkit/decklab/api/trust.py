"""`trust`: letting a pool's own Python run."""

from pathlib import Path

from decklab.errors import InputError, Problem
from decklab.formats.files import is_file, is_folder
from decklab.formats.folders import PYTHON_FILE, RULEBOOK_FILE, rulebook_file
from decklab.formats.outputs import PathLike
from decklab.formats.trust import grant_trust, revoke_trust
from decklab.games.bundled import bundled_pools, comes_trusted, locate_pool


def trust(pool: PathLike, *, revoke: bool = False) -> Path:
    """Let the `game.py` in a pool's folder run, whatever it says from now on. Gives the folder.

    A folder that is gone can still be revoked.
    """
    path = Path(pool) if revoke and pool not in bundled_pools() else locate_pool(pool)
    folder = (path.parent if is_file(path) else path).resolve()
    if comes_trusted(folder):
        if revoke:
            raise InputError(f"{folder.name} is part of decklab, and is always trusted.")
    elif revoke:
        revoke_trust(folder)
    elif is_folder(folder) and rulebook_file(folder):
        grant_trust(folder)
    else:
        message = f"It has no {RULEBOOK_FILE}, so no {PYTHON_FILE} would run there."
        raise InputError(Problem("missing-file", message, file=str(pool)))
    return folder
