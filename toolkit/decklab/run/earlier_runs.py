"""Runs that another version of decklab stored. They are read, and never changed.

Today's players may play other games from the same seed, so further games go into a run of their
own: `night-2` beside `night`, then `night-3` after the next upgrade.
"""

import logging
import os
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import count
from pathlib import Path

import numpy as np
import polars as pl

from decklab.errors import InputError
from decklab.formats import Json
from decklab.formats.drafts import writing_to
from decklab.players.agents import SCRIPT, Agent
from decklab.run.code_digest import code_digest
from decklab.run.game_rows import outcomes_of
from decklab.run.kept_weights import with_weights_for
from decklab.run.manifest import MANIFEST, differences, refuse_another_run, run_in
from decklab.run.match import Match
from decklab.run.parts import GAMES, Span, parts_in, spans_in
from decklab.run.practice import Practice

_log = logging.getLogger("decklab")


class EarlierRun:
    """The agents of `match` say who played, and cannot play."""

    def __init__(self, folder: Path, match: Match, parts: str = GAMES) -> None:
        self.folder, self.match, self._parts = folder, match, parts

    @property
    def games(self) -> int:
        return sum(span.count for span in self._spans)

    def outcomes(self, games: int) -> Iterator[np.ndarray]:
        """The first so many of the games that are left, a part at a time."""
        read = lru_cache(1)(lambda path: pl.read_parquet(path.read_bytes()))
        for span in self._spans:
            if games > 0:
                rows = read(span.path).slice(span.row, min(span.count, games))
                yield outcomes_of(rows, self.match.game)
            games -= span.count

    @cached_property
    def _spans(self) -> list[Span]:
        found: list[Span] = []
        with writing_to(self.folder):
            for path in parts_in(self.folder, self._parts):
                if (in_part := spans_in(path)) is None:
                    _log.warning(f"{path} is damaged. Its games are left out.")
                found += in_part or []
        spans, end = [], 0
        for span in sorted(found, key=lambda span: span.first):
            if span.first > end:
                _log.warning(f"{self.folder} has lost games {end:,} to {span.first - 1:,}.")
            if span.first >= end:
                spans.append(span)
                end = span.first + span.count
        return spans


def find_runs(
    out: Path, match: Match, practice: Practice, named: bool
) -> tuple[list[EarlierRun], Path]:
    """A match's earlier runs, from `out` onwards, and the folder for today's games.

    `named` says whether the user chose the agents. If `out` holds another match, it is refused.
    """
    earlier = []
    for folder in _folders_from(out):
        try:
            with writing_to(folder):
                if not (folder / MANIFEST).exists() and (folder == out or _is_free(folder)):
                    break
                stored = run_in(folder)
            as_played = _as_played(stored, match, practice.games, named)
            _refuse_another_match(folder, stored, as_played)
        except InputError:
            if folder == out or not os.path.lexists(folder):
                raise
            continue
        if stored.get("code") == code_digest():
            today = with_weights_for(folder, match, practice)
            if not differences(stored, today.identity()):
                break
        earlier.append(EarlierRun(folder, as_played))
    return earlier, folder


def _folders_from(out: Path) -> Iterator[Path]:
    yield out
    named = out.resolve() if out.name in ("", "..") else out
    yield from (named.parent / f"{named.name}-{number}" for number in count(2))


def _is_free(folder: Path) -> bool:
    """A run that was killed as it began leaves only hidden files."""
    return not os.path.lexists(folder) or (folder.is_dir() and not any(folder.glob("[!.]*")))


def _as_played(stored: Json, match: Match, practice: int, named: bool) -> Match:
    """The match that the same command meant to the version that stored a run."""
    # In the releases that stored no digest of their code, `heuristic` played unless one was named.
    if not named and "code" not in stored and {name for name, _ in _players(stored)} == {SCRIPT}:
        return replace(match, agents=[Agent(SCRIPT)] * len(match.decks))
    agents = [Agent(agent.name, practice=practice * bool(agent.weights)) for agent in match.agents]
    return replace(match, agents=agents)


def _refuse_another_match(folder: Path, stored: Json, match: Match) -> None:
    """Compares what the user chose, and nothing that an upgrade changes."""
    chosen = match.identity() | {"agents": [[agent.name, agent.practice] for agent in match.agents]}
    del chosen["rules_version"], chosen["code"]
    refuse_another_run(folder, stored | {"agents": _players(stored)}, chosen)


def _players(stored: Json) -> list[list[object]]:
    """Each agent's name and games of practice."""
    return [[name, rest[0] if rest else 0] for name, _, *rest in stored.get("agents", [])]
