"""The pools that come with decklab, and finding a pool by its path or its bundled name."""

import os
from pathlib import Path

from decklab.errors import InputError, Problem
from decklab.formats.outputs import PathLike
from decklab.model.spelling import nearest

_PACKAGE = Path(__file__).parents[1]


def _bundled_home() -> Path:
    """Inside the package once it is built, and beside it in a checkout."""
    home = _PACKAGE / "card_pools"
    return home if home.is_dir() else _PACKAGE.parents[1] / "card_pools"


def bundled_pools() -> dict[str, Path]:
    return {folder.name: folder for folder in sorted(_bundled_home().iterdir()) if folder.is_dir()}


def comes_trusted(folder: Path) -> bool:
    """Only those listed, since a user may keep a stranger's pool among the bundled ones."""
    names = (_bundled_home() / "trusted.txt").read_text(encoding="utf-8").split()
    return folder.resolve() in ((_bundled_home() / name).resolve() for name in names)


def default_pool() -> str:
    """The one that `init` copies unless another is named."""
    return (_bundled_home() / "default.txt").read_text(encoding="utf-8").strip()


def shown_path(file: str) -> str:
    """A bundled file by its pool's name, so that results do not depend on where decklab lives."""
    path, home = Path(file), _bundled_home()
    return path.relative_to(home).as_posix() if path.is_relative_to(home) else file


def locate_pool(source: PathLike) -> Path:
    path, bundled = Path(source), bundled_pools()
    if source in bundled and not (path.is_file() or any(path.glob("[Cc]ards.*"))):
        # A folder of reports named after a bundled pool does not hide that pool.
        return bundled[str(source)]
    if os.path.lexists(path):
        return path
    message = f"No such file or folder. {bundled_hint(str(source))}"
    raise InputError(Problem("missing-file", message, file=str(source)))


def bundled_hint(name: str) -> str:
    if guess := nearest(name, bundled_pools()):
        return f"Did you mean {guess}?"
    return f"The bundled pools are: {', '.join(bundled_pools())}."
