"""How many games everything plays. Never seconds: a result must not depend on a clock."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil, inf

from decklab.errors import InputError
from decklab.model.escaping import quoted
from decklab.model.spelling import nearest
from decklab.players.agents import JUDGE, Agent

DEFAULT_EFFORT = "standard"


@dataclass(frozen=True)
class Budget:
    """The blocks for each part of a job, such as each matchup, at standard effort.

    Parts get `each` until together they would pass `in_all`, and never less than `fewest`.
    `floor` is the least that a part gets at any effort and with any player. The learned player,
    whose games take many times as long as the script's, plays the share `learned` of them.

    A game that teaches itself has slower players. It gets the share `taught`, and less again if its
    games are long. With None, it gets them all.
    """

    each: float = inf
    in_all: float = inf
    fewest: float = 0
    floor: int = 1
    learned: float = 0.1
    taught: float | None = 0.5

    def for_each_of(self, parts: float) -> float:
        return max(self.fewest, min(self.each, self.in_all / max(1, parts)))

    def divisor_for(self, agent: Agent) -> float:
        """How many times fewer blocks an agent plays than the script would."""
        return (
            max(1, agent.iterations) / self.learned if agent.kind == JUDGE else 1 + agent.iterations
        )


@dataclass(frozen=True)
class Pilot:
    """A short first run that finds the parts that are too close to call, and gives them more."""

    share: float
    unclear_weight: float
    floor: int = 0

    def blocks(self, each: int) -> int:
        return max(self.floor, round(each * self.share))

    def is_worth_playing(self, each: int) -> bool:
        return 2 * self.blocks(each) <= each

    def allot(self, each: int, unclear: Sequence[bool]) -> list[int]:
        """The fresh blocks for each part: `each` on average."""
        weights = [self.unclear_weight if is_unclear else 1 for is_unclear in unclear]
        mean = sum(weights) / max(1, len(weights))
        return [ceil(weight / mean * each) for weight in weights]


@dataclass(frozen=True)
class PatchStep:
    """A survey, and then so many `races`. In each budget, a part is one patch in one matchup.

    A step that `refines` looks only near the best patch so far, and only while that can gain.
    """

    survey: Budget
    rounds: tuple[Budget, Budget]
    races: int = 1
    refines: bool = False


@dataclass(frozen=True)
class PatchPlan:
    """The judging player plays the winner of each race in the `final`.

    If the search is `thorough`, the patch nearest to the band is there too, and so is the one that
    suits the screening player best.
    """

    steps: Sequence[PatchStep]
    final: Budget
    thorough: bool = False


# matchup
SECOND_OPINION_GAMES = 2_000

# report
MATCHUPS = Budget(15_000, 1_500_000, fewest=600, learned=0.08, taught=None)
MATCHUP_PILOT = Pilot(0.05, unclear_weight=4, floor=10)
BY_SCRIPT = Budget(5_000, 100_000, fewest=100)
BY_THINKER = Budget(40_000, 240_000, floor=10, taught=1)
PLAYER_CHECK = Budget(in_all=96_000, floor=10, taught=1)
THREE_PLAYERS = Budget(4_000, 16_000, learned=0.06)
CARD_IMPACT = Budget(25_000, 350_000, fewest=5_000, taught=1)
CARD_PILOT = Pilot(0.06, unclear_weight=2)
CARD_CONFIRMATION = Budget(25_000, 70_000, floor=16)
DUEL_SCREEN = Budget(300, 20_000, floor=50)
DUEL = Budget(5_000, floor=150)
CARDS_IN_NO_DECK = Budget(1_500, 300_000, fewest=750)
STAT_WORTH = Budget(10_000, taught=0.25)
RULINGS = Budget(3_000, 40_000, fewest=100, floor=10, learned=0.06, taught=1)
SKILL = Budget(in_all=8_000)
SKILL_OF_LEARNED = Budget(in_all=2_000, learned=1)
SKILL_OF_SEARCH = Budget(in_all=80)
HABITS = Budget(120, floor=12, learned=1)
LOOPS = Budget(600, floor=30, learned=1, taught=0.1)
WAITING_REMEDIES = Budget(12, floor=6, learned=1)
RECHECK = Budget(5_000, 100_000, floor=50, taught=0.25)
RECHECK_BY_SEARCH = Budget(60)
CARD_RECHECK_SHARE = 0.6  # Of CARD_IMPACT.

# The report's advice
LEVELLING = Budget(2_500, floor=100)
LEVELLING_BY_DUEL = Budget(1_000, floor=200)
_FIRST_ADVICE = PatchStep(
    survey=Budget(in_all=240_000, floor=12),
    rounds=(Budget(in_all=30_000, floor=12), Budget(in_all=15_000, floor=30)),
)
_BETTER_ADVICE = PatchStep(
    survey=Budget(in_all=50_000, floor=12),
    rounds=(Budget(in_all=20_000, floor=12), Budget(in_all=15_000, floor=30)),
    refines=True,
)
ADVISING = PatchPlan([_FIRST_ADVICE, *[_BETTER_ADVICE] * 3], Budget(in_all=28_000, floor=20))
EDITED_IMPACT = Budget(5_000, floor=60)
EDITED_PLAYS = Budget(2_000, floor=100)
ADVICE_WEIGHING = Budget(10_000, 60_000, floor=60)
ADVICE_PATCH = Budget(14_000, 160_000, floor=10, taught=1)
ADVICE_EDIT = Budget(10_000, floor=16)

# compare and watch
COMPARISON = Budget(15_000, 150_000, fewest=500, floor=20, learned=0.1, taught=1)
# Mirrors are pooled into one figure, the first player's score.
COMPARISON_MIRRORS = replace(COMPARISON, learned=0.03)

# The studio's matchups: the first figures after an edit, and the last.
FIRST_SHIFTS = Budget(in_all=400, floor=8, learned=1, taught=0.25)
SHIFTS = Budget(2_500, 30_000, floor=100, learned=1)

# build
BUILD_SEARCH = Budget(2_400_000, taught=0.1)
BUILD_CONFIRMATION = Budget(30_000, learned=0.25)
BUILD_SWAPS = Budget(10_000, learned=0.25)

# meta
META_REPLY = Budget(450_000, taught=0.25)
META_CONFIRMATION = Budget(10_000, learned=0.25)
META_MATCHUPS = Budget(5_000, 400_000, floor=10, learned=0.25)
META_REMEDY_REPLY = Budget(200_000)
META_REMEDIES = Budget(2_000, learned=0.25)

# tune
TUNE_IMPACT = Budget(12_000, 200_000, fewest=2_000, taught=0.35)
_TUNING_STEP = PatchStep(
    survey=Budget(in_all=400_000, floor=30),
    rounds=(Budget(in_all=45_000, floor=30), Budget(in_all=35_000, floor=30)),
    races=3,
)
TUNING = PatchPlan([_TUNING_STEP] * 4, Budget(in_all=40_000, floor=30, learned=0.4), thorough=True)
TUNE_WEIGHING = Budget(16_000, 48_000, floor=60, learned=0.25)
TUNE_MEND = Budget(40_000, 120_000, floor=30, learned=0.25)
TUNE_MEND_WEIGHING = replace(TUNE_MEND, floor=5_000)
TUNE_CONFIRMATION = Budget(40_000, 240_000, learned=0.25)
TUNE_SETTLING = Budget(160_000, 600_000, learned=0.25)
TUNE_SIDE_CHECK = Budget(5_000, 30_000, learned=0.25)

# sealed and draft. These count events of eight players, and not blocks.
USUAL_EVENT_PLAYERS = 8
EVENT_LESSONS = Budget(100, floor=10, learned=1)
EVENT_LESSONS_BY_JUDGE = Budget(150, floor=4, learned=1)
EVENTS = Budget(250, floor=4, learned=1)
RARITY_SCREEN = Budget(100, floor=10, learned=1)
# The blocks in one match of an event, at any effort.
EVENT_MATCH = Budget(25, floor=2, learned=0.2)

# Whatever the effort: the least for one variant against one opponent.
FEWEST_IN_EXPERIMENT = 8
FEWEST_IN_RACE = 6
# What a deck search allows for each set of four new cards that it tries.
BLOCKS_PER_COMBINATION = 18
# The decisions in a game that the `taught` shares are meant for, and the most that longer games
# divide them by. Past that the figures would be too rough, so a study takes longer instead.
_USUAL_DECISIONS, _MOST_SLOWNESS = 55, 4


@dataclass(frozen=True)
class Effort:
    """Multiplies every budget by `scale`. `search_rechecks` findings are rechecked by `search`.

    The learned player first has `practice` games on the pool. A report checks it against one
    that thinks `thinking` times as long, and gives it `training_on` more games if it falls short.
    The bots of events learn from the script in so many `lesson_rounds`. `slowness` is 0 unless the
    game teaches itself.
    """

    name: str
    scale: float
    search_rechecks: int
    practice: int = 0
    thinking: int = 8
    lesson_rounds: int = 3
    training_on: int = 0
    slowness: int = 0

    def for_taught_game(self, decisions: float = 0) -> "Effort":
        """Whose games take so many decisions. A whole number, so that an edit seldom changes it."""
        slowness = min(_MOST_SLOWNESS, max(1, round(decisions / _USUAL_DECISIONS)))
        return replace(self, slowness=slowness)

    def blocks(self, budget: Budget, parts: float = 1, divisor: float = 1) -> int:
        """The blocks for each of so many parts."""
        share = budget.taught / self.slowness if self.slowness and budget.taught else 1
        return max(budget.floor, round(budget.for_each_of(parts) / divisor * self.scale * share))

    @property
    def blocks_worth_a_match(self) -> int:
        """The fewest that it pays to set up another match for. A rulebook is slow to set up."""
        return 200 // self.slowness if self.slowness else 40


EFFORTS = {
    effort.name: effort
    for effort in (
        Effort("quick", 0.2, search_rechecks=0, lesson_rounds=5, training_on=12_000),
        Effort("standard", 1, 3, practice=12_000, lesson_rounds=12, training_on=36_000),
        Effort("deep", 5, 8, practice=120_000, thinking=20, lesson_rounds=12, training_on=120_000),
    )
}


def parse_effort(effort: str | Effort) -> Effort:
    if isinstance(effort, Effort):
        return effort
    if effort not in EFFORTS:
        guess = nearest(effort, EFFORTS)
        hint = f"Did you mean {guess}?" if guess else f"Choose from: {', '.join(EFFORTS)}."
        raise InputError(f"There is no effort {quoted(effort)}. {hint}")
    return EFFORTS[effort]
