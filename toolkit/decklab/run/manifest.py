"""A stored run's manifest: what its games depend on, so that two runs are never mixed."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from decklab.formats import Json
from decklab.formats.drafts import refuse
from decklab.formats.outputs import json_text
from decklab.run.parts import FORMAT_VERSION
from decklab.version import __version__

MANIFEST = "manifest.json"


def manifest_of(run: Mapping[str, object]) -> bytes:
    manifest = {"format_version": FORMAT_VERSION, "decklab": __version__, "run": dict(run)}
    return json_text(manifest).encode()


def run_in(folder: Path) -> Json:
    """What the folder's games depend on. A manifest that is damaged or too new is refused."""
    path = folder / MANIFEST
    try:
        manifest = json.loads(path.read_bytes())
        version, run = int(manifest["format_version"]), dict(manifest["run"])
    except (ValueError, KeyError, TypeError):
        raise refuse(path, "This is not a decklab manifest. Use another folder.") from None
    if version > FORMAT_VERSION:
        raise refuse(path, f"A newer decklab stored this run (format {version}). Upgrade.")
    return run


def differences(stored: Json, run: Mapping[str, object]) -> list[str]:
    then, now = (_filled(at) for at in (stored, json.loads(json_text(run))))
    return [name for name in run if then.get(name) != now.get(name)]


def _filled(value: Any) -> Any:
    """A game may gain a column, and a card that leaves it empty is the card that it was."""
    if isinstance(value, dict):
        return {key: _filled(item) for key, item in value.items() if item is not None}
    return list(map(_filled, value)) if isinstance(value, list) else value


def refuse_another_run(folder: Path, differing: list[str]) -> None:
    if differing:
        raise refuse(
            folder,
            f"This folder holds a run that differs in: {', '.join(differing).replace('_', ' ')}. "
            "Runs are never mixed: use another folder, or delete this one.",
        )
