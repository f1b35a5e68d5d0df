"""A longer run: `python -m tests.rulebook_engine.soak`. See `--help`.

Generated rulebooks get one game each in lockstep with the reference,
and then many under the checks of `check-game`.
"""

import argparse
import os
import re
import time
from collections import Counter
from itertools import count, takewhile

os.environ["DECKLAB_ENGINE"] = "checked"

from decklab.studies.checking.faults import Trial
from tests.rulebook_engine.generator.games import generate
from tests.rulebook_engine.lockstep import compare_game
from tests.support.checker import match_of

# A random rulebook need not end its games, and its cards may loop. Neither is the engine's fault.
_UNFINISHED = ("turn-limit", "loop")
# Nor is a text that bars an attack by what lies in a hidden pile. The check is right to name that.
_TELLING = re.compile(r"cannot be (attacked|blocked) by [^;\"']* in (enemy )?(hand|deck|reserve)")
_TOLD_SHARE = 5
_FEW_GAMES, _SLOW_SECONDS = 48, 1


def _generate(seed):
    return generate(seed, sites=seed % 3 == 0, other_falls=seed % 4 == 0, texts=seed % 7 != 0)


def lockstep(seeds):
    totals = Counter()
    for seed in seeds:
        record = compare_game(_generate(seed).decks, seed, tell=seed % _TOLD_SHARE == 0)
        totals.update(
            {"games": 1, "decisions": len(record.actions), "cut short": not record.result}
        )
    return totals


def check(seeds, games, each):
    """Under the checks of `check-game`, but on one match a rulebook, which is far quicker."""
    totals = Counter()
    for seed in takewhile(lambda _: totals["games"] < games, seeds):
        game = _generate(seed)
        match = match_of(game.decks, seed=seed)
        trial = pilot = Trial(match)
        started = time.process_time()
        pilot.play(played := _FEW_GAMES, with_views=True)
        # Some rulebooks, as with loops, are hundreds of times slower. They get few games.
        is_slow = time.process_time() - started > _SLOW_SECONDS
        if not (is_slow or any(kind == "loop" for kind, _, _ in pilot.faults)):
            trial = Trial(match)
            trial.play(played := each, with_views=False)
        allowed = _UNFINISHED + ("hidden-card-shows",) * bool(_TELLING.search(str(game)))
        faults = [fault for fault in pilot.faults + trial.faults if fault[0] not in allowed]
        assert not faults, f"In rulebook {seed}: {faults[:3]}"
        totals.update(rulebooks=1, games=played, decisions=trial.decisions)
        totals.update(kind for kind, _, _ in trial.faults)
        if totals["rulebooks"] % 50 == 0:
            _tell("So far:", totals)
    return totals


def _tell(title, totals):
    print(title, ", ".join(f"{name} {count:,}" for name, count in totals.items()), flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=10_000, help="the first rulebook's seed")
    parser.add_argument("--lockstep", type=int, default=2_000, help="rulebooks in lockstep")
    parser.add_argument("--games", type=int, default=1_000_000, help="games under the checks")
    parser.add_argument("--each", type=int, default=2_000, help="of those, on one rulebook")
    asked = parser.parse_args()
    _tell("No difference:", lockstep(range(asked.first, asked.first + asked.lockstep)))
    _tell("No fault:", check(count(asked.first), asked.games, asked.each))
