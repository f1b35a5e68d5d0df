"""Compiling and teaching, which outlast the job that asked for them.

Every edit cancels the matchups. If that ended their lesson too, a designer who keeps editing would
never see a result.
"""

import threading
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass

from decklab.formats import Json
from decklab.games.definition import GameDefinition
from decklab.games.registry import game_of
from decklab.model.pool import Pool
from decklab.players.agents import LEARNED, parse_agent
from decklab.players.kept import layout_of
from decklab.run import lessons
from decklab.run.machine import machine_for
from decklab.run.practice import Practice
from decklab.run.progress import Meter
from decklab.run.runner import Runner
from decklab.studies.study import Options
from decklab.web.jobs import Job, Jobs

_KIND = "lesson"
_GAMES_KEPT = 16


@dataclass
class _Lesson:
    game: GameDefinition
    job: Job
    waiting: int = 0

    def is_needed(self, game: GameDefinition) -> bool:
        """What is learned from nothing is where the practice for any like rules begins."""
        is_first = self.job.stage == lessons.FROM_NOTHING.stage
        is_alike = layout_of(self.game.book) == layout_of(game.book)
        return bool(self.waiting) or self.game == game or (is_first and is_alike)


class Lessons:
    """One at a time."""

    def __init__(self, jobs: Jobs, options: Options) -> None:
        self._jobs, self._options, self._lock = jobs, options, threading.Lock()
        self._latest: _Lesson | None = None
        self._known = deque[GameDefinition](maxlen=_GAMES_KEPT)

    def has_taught(self, pool: Pool) -> bool:
        return game_of(pool) in tuple(self._known)

    def wait_for(self, pool: Pool, job: Job) -> None:
        """Until the players know the pool's game. The job shows how far they are.

        If the lesson fails, so will the job's own games, with the reason.
        """
        game, lesson = game_of(pool), None
        while not lesson or lesson.game != game:
            job(job.stage, 0, 0)
            with self._lock:
                lesson = self._latest
                if not (lesson and lesson.job.thread.is_alive() and lesson.is_needed(game)):
                    begun = self._jobs.begin(_KIND, lambda own: self._teach(pool, own))
                    lesson = self._latest = _Lesson(game, begun)
                lesson.waiting += 1
            try:
                job.wait_for(lesson.job)
            finally:
                with self._lock:
                    lesson.waiting -= 1

    def _teach(self, pool: Pool, job: Job) -> Iterable[Json]:
        job("Compiling the engine", 0, 0)
        machine_for(game_of(pool))
        job("Getting ready", 0, 0)
        options, meter = self._options, Meter(job)
        with Runner(options.jobs, meter, options.cluster) as runner:
            Practice(pool, 0, options.jobs, meter, runner.workers).given_to(parse_agent(LEARNED))
        if not self.has_taught(pool):
            self._known.append(game_of(pool))
        return ()
