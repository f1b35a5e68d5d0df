"""A match set up on the compiled engine: to play games in bulk, or one decision at a time."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

import numpy as np

from decklab.engine.dice import Dice
from decklab.engine.lineup import SEARCH, Lineup
from decklab.engine.machine import machine_for
from decklab.engine.outcomes import CardFacts, Outcome
from decklab.engine.tabletop import MAX_KINDS, PLAYING
from decklab.engine.workspace import Workspace
from decklab.run.match import PackedMatch

_COPIES_FOR_SEARCH = 3  # The real game and two imagined ones.


@dataclass(frozen=True)
class Played:
    """Consecutive games of one match. `facts` is by place and kind, from a detailed run."""

    outcomes: np.ndarray
    facts: np.ndarray | None = None


class Simulator:
    """Not to be shared between threads, except to call `stop`."""

    def __init__(self, match: PackedMatch) -> None:
        verbs = match.game.verbs()
        self._machine = machine_for(match.game)
        self._lineup = _records(match.lineup, Lineup)
        searches = (self._lineup["entrants"]["agent"] == SEARCH).any()
        self._games = _records(match.state * (_COPIES_FOR_SEARCH if searches else 1), verbs.Game)
        self._workspace = Workspace.array(1)
        styles = _records(match.styles, verbs.Style)
        self._match = self._games, self._lineup, styles, self._workspace
        self.game: Any = self._games[0]

    def play(self, first: int, count: int, detailed: bool = False) -> Played:
        """Play `count` games, numbered from `first`."""
        outcomes = Outcome.array(count)
        self._workspace["detailed"] = detailed
        facts = self._workspace["facts"][0] if detailed else None
        if facts is not None:
            facts.view(np.int64).fill(0)
        self._machine.play_games(*self._match, first, count, outcomes)
        return Played(outcomes, None if facts is None else facts.reshape(-1, MAX_KINDS).copy())

    def stop(self) -> None:
        """Make `play` return early, with outcomes that must be thrown away."""
        self._workspace["stopped"] = True

    def deal(self, number: int) -> None:
        """Seat the players and shuffle as for one game of the match."""
        self._machine.deal(self._games, self._lineup, number)

    def begin(self) -> None:
        self._machine.begin(self._games)

    @property
    def over(self) -> bool:
        return bool(self.game["winner"] != PLAYING)

    def legal_actions(self) -> list[int]:
        self._machine.list_actions(self._games, self._workspace)
        actions = self._workspace["actions"][0]
        return list(actions["items"][: actions["count"]].tolist())

    def decide(self) -> int:
        """What the agent of the player to move would do."""
        return int(self._machine.decide(*self._match))

    def decide_interruptibly(self) -> int:
        """The same from another thread, since Ctrl-C cannot reach this one during a long search."""
        with ThreadPoolExecutor(1) as thread:
            try:
                return thread.submit(self.decide).result()
            except KeyboardInterrupt:
                self.stop()
                raise

    def apply(self, action: int) -> None:
        self._machine.apply(self._games, action)

    def resample(self, seed: int) -> None:
        """Deal anew what the player to move cannot see."""
        self._machine.resample(self._games, np.array([(seed,)], Dice.dtype))


def _records(content: bytes, record: Any) -> np.ndarray:
    return np.frombuffer(bytearray(content), record.dtype)


def joined(pieces: Sequence[Played]) -> Played:
    """Consecutive pieces of one match as one."""
    if len(pieces) == 1:
        return pieces[0]
    outcomes = np.concatenate([piece.outcomes for piece in pieces])
    facts = [piece.facts.view(np.int64) for piece in pieces if piece.facts is not None]
    return Played(outcomes, np.sum(facts, axis=0).view(CardFacts.dtype) if facts else None)
