"""The games of the last comparison. The next one starts from them, and need not play them again."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

from decklab.run.batches import Request
from decklab.run.runner import Runner
from decklab.studies.evaluate import Games, Variant, evaluate


class RecentGames:
    def __init__(self) -> None:
        self._kept: dict[Hashable, Games] = {}

    def play(self, requests: Sequence[Request], runner: Runner, stage: str) -> list[Games]:
        """Each request's games, with their lengths. They replace those that were kept."""
        keys = [(at.match.pack().digest, at.first_block, at.blocks) for at in requests]
        new = {key: at for key, at in zip(keys, requests, strict=True) if key not in self._kept}
        (played,) = evaluate([Variant()], list(new.values()), runner, stage, lengths=True)
        known = self._kept | dict(zip(new, played, strict=True))
        self._kept = {key: known[key] for key in keys}
        # Matches that differ only in names have one digest.
        return [replace(known[key], request=at) for key, at in zip(keys, requests, strict=True)]
