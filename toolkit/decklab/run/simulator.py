"""A match set up on the engine: to play games in bulk, or one decision at a time."""

import ctypes
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeVar, cast

import numpy as np

from decklab.engine.dice import Dice
from decklab.engine.events import Cast, Event, attached_log
from decklab.engine.lineup import MAX_DECK_CARDS, ChangedSlots
from decklab.engine.outcomes import CARD_FACTS, OUTCOME, UNDECIDED, CardFacts, Outcome
from decklab.errors import InputError
from decklab.jit.native import clear
from decklab.jit.program import Build, chosen_build
from decklab.jit.spans import blank, packed, unpack_into, wipe
from decklab.players.weights import network_of
from decklab.rulebook.limits import MAX_SEATS
from decklab.run import session
from decklab.run.machine import machine_for, own_rules_of
from decklab.run.match import PackedMatch

T = TypeVar("T")


@dataclass(frozen=True)
class Played:
    """Consecutive games of one match. A detailed run has `facts`, by place and card of the deck."""

    outcomes: np.ndarray
    facts: np.ndarray | None = None
    seconds: float = 0.0


@dataclass(frozen=True, eq=False)
class Precedent:
    """The same games, played in detail by a first deck that has other cards in some `slots`."""

    outcomes: np.ndarray
    slots: ChangedSlots

    def part(self, start: int, count: int) -> "Precedent":
        return Precedent(self.outcomes[start : start + count], self.slots)


class Simulator:
    """Not to be shared between threads, except to call `stop`."""

    def __init__(self, match: PackedMatch, build: Build | None = None) -> None:
        self._machine = machine_for(match.game, build)
        self.session = blank(session.Session)
        self._match = match
        self._fill(unpack_into)
        self.game = session.game_in(self.session)
        self._own_rules, address = own_rules_of(match.game, build or chosen_build())
        if self._own_rules:
            program = self.session.room.own.program
            program.function, program.address = self._own_rules.run, address

    def turned_to(self, match: PackedMatch) -> "Simulator":
        """Itself, set up for another match, or a new one. Fresh memory costs ten games' time."""
        if match is self._match:
            return self
        if match.game is not self._match.game:
            return Simulator(match)
        self._fill(lambda record, _: wipe(record))
        self._match = match
        self._fill(unpack_into)
        return self

    def _fill(self, write: Callable[[Any, bytes], None]) -> None:
        write(self.session.setup, self._match.setup)
        write(self.session.lineup, self._match.lineup)
        for place, agent in enumerate(self._match.agents):
            record = self.session.agents[place]
            record.method, record.iterations = agent.method, agent.iterations
            if agent.weights:
                judge = record.learner.judge
                write(judge.traits, agent.traits)
                clear(judge.keys)
                cast(Any, judge).network = ctypes.pointer(cast(Any, network_of(agent.weights)))

    def play(self, first: int, count: int, detailed: bool = False) -> Played:
        """Play `count` games, numbered from `first`."""
        outcomes = np.zeros(count, OUTCOME)
        facts = np.zeros((MAX_SEATS, MAX_DECK_CARDS), CARD_FACTS)
        results = _records(outcomes, Outcome), detailed, _records(facts, CardFacts)
        started = time.perf_counter()
        self._call(self._machine["play_games"], first, count, *results)
        return Played(outcomes, facts if detailed else None, time.perf_counter() - started)

    def play_after(self, first: int, precedent: Precedent) -> Played:
        """Only the games in which a changed card comes up. The rest go as they went before."""
        outcomes, changed = precedent.outcomes.copy(), precedent.slots
        started, results = time.perf_counter(), _records(outcomes, Outcome)
        self._call(self._machine["play_changed_games"], first, len(outcomes), results, changed)
        return Played(outcomes, None, time.perf_counter() - started)

    def stop(self) -> None:
        """Make `play` return early, with outcomes that must be thrown away."""
        self.session.room.stopped = True

    def deal(self, number: int) -> None:
        """Seat the players and shuffle as for one game of the match."""
        self._call(self._machine["deal"], number)

    def library(self, place: int) -> list[int]:
        """The numbers of a deck's cards as they have been dealt, from the top."""
        return list(session.library_of(self.session, place))

    def set_library(self, place: int, cards: list[int]) -> None:
        """The same cards in another order, before the game begins."""
        session.set_library(self.session, place, cards)

    def begin(self) -> None:
        self._call(self._machine["start"])

    @property
    def over(self) -> bool:
        return bool(self.game.board.winner != UNDECIDED)

    def legal_actions(self) -> list[int]:
        if self.over:
            return []
        self._call(self._machine["find_actions"])
        return list(self.session.room.actions)

    def decide(self) -> int:
        """What the agent of the player to move would do."""
        return self._call(self._machine["decide"])

    def decide_interruptibly(self) -> int:
        """The same, with any search in another thread, so that Ctrl-C can reach this one."""
        if not self.session.agents[self.game.board.to_move].iterations:
            return self.decide()
        with ThreadPoolExecutor(1) as thread:
            try:
                return result_of(thread.submit(self.decide))
            except KeyboardInterrupt:
                self.stop()
                raise

    def take(self, action: int) -> None:
        """For an action that `decide` gave, and so needs no check."""
        self._call(self._machine["take_action"], action)

    def apply(self, action: int) -> None:
        self._refuse_if_illegal(action)
        self.take(action)

    def apply_and_tell(self, action: int, cast: Cast) -> list[Event]:
        """The same in plain Python, where the rules tell what happens."""
        self._refuse_if_illegal(action)
        with attached_log(cast) as events:
            self._call(session.take_action, action)
        return events

    def deal_unseen(self, seed: int) -> None:
        """Deal anew what the player to move cannot see."""
        self._call(self._machine["deal_unseen"], Dice(state=seed))

    def position(self) -> bytes:
        return packed(self.session.position)

    def resume(self, position: bytes, number: int) -> None:
        """Take up a position of this match. The agents have no plans, and game `number`'s dice."""
        self.deal(number)
        self.restore(position)

    def restore(self, position: bytes) -> None:
        """The same, with the agents as they are."""
        unpack_into(self.session.position, position)
        self.session.room.pairings.taken = -1

    def chance_to_win(self, seat: int) -> float:
        """As a turn begins, by the network of the seat's agent."""
        return self._call(self._machine["chance_to_win"], seat) / session.CERTAIN

    def call(self, entry: str, *arguments: object) -> int:
        """Any other entry of the engine."""
        return self._call(self._machine[entry], *arguments)

    def _refuse_if_illegal(self, action: int) -> None:
        # The rules trust their actions: a wrong one would write outside the position.
        if action not in self.legal_actions():
            raise InputError("The game is over." if self.over else "That action is not legal now.")

    def _call(self, entry: Any, *arguments: object) -> int:
        try:
            result: int = entry(self.session, *arguments)
        except Exception as error:
            error.add_note(self._which_game)
            raise
        if self._own_rules and (own := self.session.room.own).fault:
            fault, own.fault, self.session.room.stopped = own.fault, 0, False
            raise self._own_rules.error(fault, own.line, self._which_game)
        return result

    @property
    def _which_game(self) -> str:
        return f"In game {self.session.number} of seed {self.session.lineup.seed}."


def result_of(future: Future[T]) -> T:
    """Once polars is imported, Ctrl-C can break only a wait that has a time limit."""
    while not future.done():
        wait([future], timeout=60)
    return future.result()


@lru_cache
def _array_type(record: Any, length: int) -> Any:
    """ctypes would make the class anew whenever it has no instance left."""
    return record * length


def _records(array: np.ndarray, record: Any) -> Any:
    """The memory of a numpy array, as kernels see it. Plain bytes are quicker to hand over."""
    return _array_type(record, array.size).from_buffer(array.view(np.uint8))


def joined(pieces: Sequence[Played]) -> Played:
    """Consecutive pieces of one match as one."""
    if len(pieces) == 1:
        return pieces[0]
    outcomes = np.concatenate([piece.outcomes for piece in pieces])
    facts = [piece.facts.view(np.int64) for piece in pieces if piece.facts is not None]
    return Played(outcomes, np.sum(facts, axis=0).view(CARD_FACTS) if facts else None)
