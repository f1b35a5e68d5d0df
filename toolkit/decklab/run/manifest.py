"""A stored run's manifest: what its games depend on, so that two runs are never mixed."""

import json
from collections.abc import Mapping
from pathlib import Path

from decklab.formats.drafts import refuse
from decklab.formats.outputs import json_text
from decklab.run.parts import FORMAT_VERSION
from decklab.version import __version__

MANIFEST = "manifest.json"


def manifest_of(run: Mapping[str, object]) -> bytes:
    manifest = {"format_version": FORMAT_VERSION, "decklab": __version__, "run": dict(run)}
    return json_text(manifest).encode()


def check_manifest(path: Path, run: Mapping[str, object]) -> None:
    """Refuse a manifest that is damaged, too new, or another run's."""
    try:
        manifest = json.loads(path.read_bytes())
        version, stored = int(manifest["format_version"]), dict(manifest["run"])
    except (ValueError, KeyError, TypeError):
        raise refuse(path, "This is not a decklab manifest. Use another folder.") from None
    if version > FORMAT_VERSION:
        raise refuse(path, f"A newer decklab stored this run (format {version}). Upgrade.")
    wanted = json.loads(manifest_of(run))["run"]
    if differing := [name.replace("_", " ") for name in wanted if stored.get(name) != wanted[name]]:
        raise refuse(
            path.parent,
            f"This folder holds a run that differs in: {', '.join(differing)}. "
            "Runs are never mixed: use another folder, or delete this one.",
        )
