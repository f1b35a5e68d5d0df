"""Runs that another version of decklab stored. They are read, and never changed.

Today's players may play other games from the same seed, so further games go into a run of their
own: `night-2` beside `night`, then `night-3` after the next upgrade.
"""

import logging
import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import count
from pathlib import Path

import numpy as np
import polars as pl

from decklab.errors import InputError
from decklab.formats import Json
from decklab.formats.drafts import writing_to
from decklab.players.agents import HEURISTIC, Agent
from decklab.run.code_digest import code_digest
from decklab.run.game_rows import outcomes_of
from decklab.run.kept_weights import with_weights_for
from decklab.run.manifest import MANIFEST, differences, refuse_another_run, run_in
from decklab.run.match import Match
from decklab.run.parts import GAMES, Span, parts_in, spans_in
from decklab.run.practice import Practice

Players = list[tuple[str, int]]
"""Each agent's name, and its games of practice."""

# What an upgrade may change in a run that the same command made.
_UPGRADED = ("rules_version", "code", "agents")

_log = logging.getLogger("decklab")


@dataclass(frozen=True)
class EarlierRun:
    """The agents of `match` only say who played. They may not be the ones that are `asked_for`."""

    folder: Path
    match: Match
    asked_for: bool
    parts: str = GAMES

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
            for path in parts_in(self.folder, self.parts):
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
    asked = [(agent.name, practice.games * bool(agent.weights)) for agent in match.agents]
    for folder in _folders_from(out):
        try:
            with writing_to(folder):
                if not (folder / MANIFEST).exists() and (folder == out or _is_free(folder)):
                    break
                stored = run_in(folder)
            players = _players(stored, len(match.decks))
            asked_for = players == asked or (not named and _is_old_default(stored, players))
            is_todays = stored.get("code") == code_digest()
            differing = [at for at in differences(stored, match.identity()) if at not in _UPGRADED]
            if not players or (is_todays and not asked_for):
                differing.append("agents")
            refuse_another_run(folder, differing)
        except InputError:
            if folder == out or not os.path.lexists(folder):
                raise
            continue
        if is_todays and not differences(
            stored, with_weights_for(folder, match, practice).identity()
        ):
            break
        agents = [Agent(name, practice=games) for name, games in players]
        earlier.append(EarlierRun(folder, replace(match, agents=agents), asked_for))
    return earlier, folder


def _folders_from(out: Path) -> Iterator[Path]:
    yield out
    named = out.resolve() if out.name in ("", "..") else out
    yield from (named.parent / f"{named.name}-{number}" for number in count(2))


def _is_free(folder: Path) -> bool:
    """A run that was killed as it began leaves only hidden files."""
    return not os.path.lexists(folder) or (folder.is_dir() and not any(folder.glob("[!.]*")))


def _players(stored: Json, seats: int) -> Players:
    """Empty if the manifest is not that of a match with so many seats."""
    with suppress(KeyError, TypeError, ValueError):
        if len(stored["agents"]) == seats:
            return [(name, rest[0] if rest else 0) for name, _, *rest in stored["agents"]]
    return []


def _is_old_default(stored: Json, players: Players) -> bool:
    """In the releases that stored no digest of their code, `heuristic` played unless told."""
    return "code" not in stored and all(name == HEURISTIC for name, _ in players)
