"""A bot of the contest plays one of our players, on our engine."""

import os
import shlex
import subprocess
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from random import Random
from threading import Timer

from benchmarks.contest.cards import CardList
from benchmarks.contest.protocol import (
    USE,
    UnreadableAnswerError,
    draft_screen,
    read_moves,
    read_pick,
)
from benchmarks.contest.referee import END_TURN, Referee
from decklab.errors import InputError
from decklab.formats import Json
from decklab.players.agents import Agent
from decklab.run.batches import Simulators
from decklab.stats.intervals import wilson

# The contest allows a second at most. This is only so that a stuck bot cannot hang the run.
PATIENCE_SECONDS = 30

Ask = Callable[[Sequence[str]], str]


@dataclass
class _Clock:
    seconds: float = 0
    turns: int = 0

    @contextmanager
    def running(self) -> Iterator[None]:
        started = time.perf_counter()
        yield
        self.seconds += time.perf_counter() - started

    @property
    def milliseconds_a_turn(self) -> float:
        return 1000 * self.seconds / max(self.turns, 1)


@dataclass
class _Tally:
    wins: int = 0
    ours: _Clock = field(default_factory=_Clock)
    theirs: _Clock = field(default_factory=_Clock)
    made: Counter[str] = field(default_factory=Counter)
    refused: int = 0
    blind_attacks: Counter[str] = field(default_factory=Counter)


class _Player:
    """Ours. It plays a whole turn on a copy of the game, so that only the engine is timed."""

    def __init__(self, agent: Agent) -> None:
        self._agent, self._simulators = agent, Simulators()

    def sit_down(self, referee: Referee) -> None:
        match = replace(referee.match, agents=[self._agent] * 2)
        self._copy = self._simulators.ready_for(match.pack())
        self._copy.deal(0)

    def take_turn(self, referee: Referee, clock: _Clock) -> None:
        copy, board, chosen = self._copy, self._copy.game.board, []
        copy.restore(referee.game.position())
        turn, clock.turns = board.turn, clock.turns + 1
        with clock.running():
            while board.turn == turn and not copy.over:
                chosen.append(copy.decide())
                copy.take(chosen[-1])
        for action in map(referee.game.narrator.action, chosen):
            if action != END_TURN:
                referee.make(next(m for m, at in referee.legal_moves().items() if at == action))


def play_bot(cards: CardList, program: str, agent: Agent, games: int, seed: int) -> Json:
    """The score is our player's.

    Bots end a turn by sending every creature at the player, and leave the referee to skip those
    that may not go. Where a rule plainly bars one, it is a blind attack and is not `refused`.
    """
    tally, ours = _Tally(), _Player(agent)
    for number in range(games):
        with _started(program) as ask:
            try:
                _play(cards, ask, ours, number, Random(f"{seed} {number}"), tally)
            except UnreadableAnswerError as error:
                raise InputError(f"In game {number} of {program}: {error}") from None
    score = wilson(tally.wins / games, games)
    return {
        "games": games,
        "score": score.value,
        "low": score.low,
        "high": score.high,
        "our_ms": tally.ours.milliseconds_a_turn,
        "their_ms": tally.theirs.milliseconds_a_turn,
        "refused": tally.refused,
        "blind_attacks": dict(tally.blind_attacks),
        "their_moves": tally.made.total(),
        "their_items": tally.made[USE],
    }


@contextmanager
def _started(program: str) -> Iterator[Ask]:
    """A bot plays one game. `program` is its file, or a command such as "mono bot.exe"."""
    is_file = os.access(program, os.X_OK)
    command = [str(Path(program).absolute())] if is_file else shlex.split(program)
    pipe, nowhere = subprocess.PIPE, subprocess.DEVNULL
    process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=nowhere, bufsize=0)

    def ask(screen: Sequence[str]) -> str:
        assert process.stdin
        assert process.stdout
        timer = Timer(PATIENCE_SECONDS, process.kill)
        timer.start()
        try:
            with suppress(BrokenPipeError):
                process.stdin.write("".join(f"{row}\n" for row in screen).encode())
            answer = process.stdout.readline()
        finally:
            timer.cancel()
        if not answer:
            raise UnreadableAnswerError(f"It stopped, or was silent for {PATIENCE_SECONDS} s.")
        return answer.decode(errors="replace")

    with process:
        try:
            yield ask
        finally:
            process.kill()


def _play(cards: CardList, ask: Ask, ours: _Player, number: int, dice: Random, tally: _Tally) -> None:
    their_seat, deck = number % 2, list[str]()
    for offer in cards.offers(dice):
        deck.append(read_pick(ask(draft_screen(their_seat, len(deck), offer)), offer).id)
    libraries = [dice.sample(deck, len(deck)) for _ in range(2)]
    referee = Referee(cards, libraries, seed=dice.getrandbits(32))
    ours.sit_down(referee)
    while not referee.game.over:
        if referee.seat == their_seat:
            _their_turn(referee, ask, number, tally)
        else:
            ours.take_turn(referee, tally.ours)
        if not referee.game.over:
            referee.end_turn()
    tally.wins += referee.winner == 1 - their_seat


def _their_turn(referee: Referee, ask: Ask, number: int, tally: _Tally) -> None:
    screen = referee.screen()
    tally.theirs.turns += 1
    with tally.theirs.running():
        answer = ask(screen)
    for move in read_moves(answer):
        if referee.game.over:
            break
        if referee.make(move):
            tally.made[move.verb] += 1
        elif rule := referee.why_barred(move):
            tally.blind_attacks[rule] += 1
        else:
            tally.refused += 1
            print(
                f"Game {number}: refused {move} in {answer.strip()!r}, after:", *screen, sep="\n  "
            )
