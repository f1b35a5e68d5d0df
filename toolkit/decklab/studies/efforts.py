"""How many games everything plays. Never seconds: a result must not depend on a clock."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil, inf

from decklab.errors import InputError
from decklab.model.escaping import quoted
from decklab.model.spelling import nearest
from decklab.players.agents import LEARNED, Agent

DEFAULT_EFFORT = "standard"


@dataclass(frozen=True)
class Budget:
    """The blocks for each part of a job, such as each matchup, at standard effort.

    Parts get `each` until together they would pass `in_all`, and never less than `fewest`.
    `floor` is the least that a part gets at any effort and with any player. The learned player,
    whose games take many times as long as `heuristic`'s, plays the share `learned` of them.
    If it `is_paced`, long games get fewer.
    """

    each: float = inf
    in_all: float = inf
    fewest: float = 0
    floor: int = 1
    learned: float = 0.1
    is_paced: bool = True

    def for_each_of(self, parts: float) -> float:
        return max(self.fewest, min(self.each, self.in_all / max(1, parts)))

    def divisor_for(self, agent: Agent) -> float:
        """How many times fewer blocks an agent plays than `heuristic`."""
        return (
            max(1, agent.iterations) / self.learned
            if agent.kind == LEARNED
            else 1 + agent.iterations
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


@dataclass(frozen=True)
class RatingPlan:
    """Cards are rated in so many built `decks`. `trials` counts the varied copies in one batch."""

    decks: int
    trials: Budget
    games: Budget


# matchup
SECOND_OPINION_GAMES = 2_000

# report
MATCHUPS = Budget(15_000, 1_500_000, fewest=600, learned=0.08, is_paced=False)
MATCHUP_PILOT = Pilot(0.05, unclear_weight=4, floor=10)
BY_HEURISTIC = Budget(2_500, 50_000, fewest=50)
BY_DEEPER = Budget(40_000, 240_000, floor=10)
PLAYER_CHECK = Budget(in_all=96_000, floor=10)
THREE_PLAYERS = Budget(2_000, 8_000, learned=0.06)
CARD_IMPACT = Budget(25_000, 350_000, fewest=5_000)
CARD_CONFIRMATION = Budget(12_500, 35_000, floor=16)
DUEL_SCREEN = Budget(150, 10_000, floor=50)
DUEL = Budget(2_500, floor=150)
CARDS_IN_NO_DECK = Budget(750, 150_000, fewest=375)
STAT_WORTH = Budget(2_500)
RULINGS = Budget(3_000, 40_000, fewest=100, floor=10, learned=0.06)
SKILL = Budget(in_all=4_000)
SKILL_OF_LEARNED = Budget(in_all=1_000, learned=1)
SKILL_OF_SEARCH = Budget(in_all=40)
HABITS = Budget(120, floor=12, learned=1)
LOOPS = Budget(60, floor=30, learned=1)
WAITING_REMEDIES = Budget(6, floor=6, learned=1)
RECHECK = Budget(1_250, 25_000, floor=50)
RULING_RECHECK = Budget(750, 10_000, fewest=25, floor=10)  # Four times the games of a finding.
RECHECK_BY_SEARCH = Budget(30)
CARD_RECHECK_SHARE = 0.6  # Of CARD_IMPACT.
COMBO_SCREEN = Budget(24_000, floor=12)  # The floor is one match.
# Each of these blocks is played by four decks.
COMBO_SIFTING = Budget(in_all=2_500, floor=8)
COMBO_CHECK = Budget(in_all=6_000, floor=8)

# The report's advice
LEVELLING = Budget(1_250, floor=100)
LEVELLING_BY_DUEL = Budget(500, floor=200)
_FIRST_ADVICE = PatchStep(
    survey=Budget(in_all=120_000, floor=12),
    rounds=(Budget(in_all=15_000, floor=12), Budget(in_all=7_500, floor=30)),
)
_BETTER_ADVICE = PatchStep(
    survey=Budget(in_all=25_000, floor=12),
    rounds=(Budget(in_all=10_000, floor=12), Budget(in_all=7_500, floor=30)),
    refines=True,
)
ADVISING = PatchPlan([_FIRST_ADVICE, *[_BETTER_ADVICE] * 3], Budget(in_all=14_000, floor=20))
EDITED_IMPACT = Budget(2_500, floor=60)
EDITED_PLAYS = Budget(1_000, floor=100)
ADVICE_WEIGHING = Budget(5_000, 30_000, floor=60)
ADVICE_PATCH = Budget(14_000, 160_000, floor=10)
ADVICE_EDIT = Budget(5_000, floor=16)
CURBING = RatingPlan(4, Budget(in_all=640, floor=4), Budget(in_all=12_800))
CURBED_LISTS = Budget(in_all=12_000, floor=20)
CURB_GLANCE = Budget(1_000, floor=20)
CURB_TRIED = Budget(600, floor=24)
CURB_CHOICE = Budget(5_000)
CURB_WEIGHED = Budget(5_000, floor=120)
CURB_SHOWN = Budget(14_000, floor=40)
CARRIER = Budget(3_000, floor=40)
VARIETY = Budget(4_000, 32_000, floor=10)

# compare and watch
COMPARISON = Budget(15_000, 150_000, fewest=500, floor=20, learned=0.1)
# Mirrors are pooled into one figure, the first player's score.
COMPARISON_MIRRORS = replace(COMPARISON, learned=0.03)

# The studio's matchups: the first figures after an edit, and the last.
FIRST_SHIFTS = Budget(in_all=100, floor=8, learned=1)
SHIFTS = Budget(1_250, 15_000, floor=100, learned=1)

# cost. The last two are for each value.
COST_RIVALS = Budget(100, floor=30)
COST_SCREEN = Budget(600, floor=60)
COST_CURVE = Budget(12_000, floor=40, is_paced=False)

# build
BUILD_SEARCH = Budget(240_000)
BUILD_CONFIRMATION = Budget(15_000, learned=0.25)
BUILD_SWAPS = Budget(5_000, learned=0.25)

# meta
META_REPLY = Budget(112_500)
META_CONFIRMATION = Budget(5_000, learned=0.25)
META_MATCHUPS = Budget(2_500, 200_000, floor=10, learned=0.25)
META_REMEDY_REPLY = Budget(100_000)
META_REMEDIES = Budget(1_000, learned=0.25)

# tune
TIMING = Budget(5_000, 20_000, floor=60)
TUNE_IMPACT = Budget(4_200, 70_000, fewest=700)
_TUNING_STEP = PatchStep(
    survey=Budget(in_all=200_000, floor=30),
    rounds=(Budget(in_all=22_500, floor=30), Budget(in_all=17_500, floor=30)),
    races=3,
)
TUNING = PatchPlan([_TUNING_STEP] * 4, Budget(in_all=20_000, floor=30, learned=0.4), thorough=True)
TUNE_WEIGHING = Budget(8_000, 24_000, floor=60, learned=0.25)
TUNE_MEND = Budget(20_000, 60_000, floor=30, learned=0.25)
TUNE_MEND_WEIGHING = replace(TUNE_MEND, floor=5_000)
TUNE_CONFIRMATION = Budget(20_000, 120_000, learned=0.25)
TUNE_SETTLING = Budget(80_000, 300_000, learned=0.25)
TUNE_SIDE_CHECK = Budget(2_500, 15_000, learned=0.25)

# tune, for the decks that players build
META_ROUNDS, RATINGS_IN_A_ROUND, META_MENDS = 10, 2, 3
FLATTENING = RatingPlan(6, Budget(in_all=1_600, floor=8, is_paced=False), Budget(in_all=40_000))

# sealed and draft. These count events of eight players, and not blocks.
USUAL_EVENT_PLAYERS = 8
EVENT_LESSONS = Budget(50, floor=10, learned=1)
EVENT_LESSONS_BY_LEARNED = Budget(75, floor=4, learned=1)
EVENTS = Budget(125, floor=4, learned=1)
RARITY_SCREEN = Budget(50, floor=10, learned=1)
# The blocks in one match of an event, at any effort.
EVENT_MATCH = Budget(25, floor=2, learned=0.2)

# Whatever the effort: the least for one variant against one opponent.
FEWEST_IN_EXPERIMENT = 8
FEWEST_IN_RACE = 6
# The decisions in a game that the budgets are meant for, and the most that longer games
# divide them by. Past that the figures would be too rough, so a study takes longer instead.
_USUAL_DECISIONS, _MOST_SLOWNESS = 55, 4
_NEARLY = 0.2


@dataclass(frozen=True)
class Effort:
    """Multiplies every budget by `scale`. `search_rechecks` findings are rechecked by `search`.

    A report checks the learned player against one that thinks `thinking` times as long, and gives
    it `training_on` more games if it falls short. The bots of events learn from `heuristic` in so
    many `lesson_rounds`. Games are `slowness` times as long as usual.
    """

    name: str
    scale: float
    search_rechecks: int
    thinking: int = 8
    lesson_rounds: int = 3
    training_on: int = 0
    slowness: int = 1

    def for_games_of(self, decisions: float) -> "Effort":
        """`slowness` is a whole number, so that an edit seldom changes it."""
        slowness = min(_MOST_SLOWNESS, max(1, int(decisions / _USUAL_DECISIONS + _NEARLY)))
        return replace(self, slowness=slowness)

    def blocks(self, budget: Budget, parts: float = 1, divisor: float = 1) -> int:
        """The blocks for each of so many parts."""
        share = 1 / self.slowness if budget.is_paced else 1
        return max(budget.floor, round(budget.for_each_of(parts) / divisor * self.scale * share))

    @property
    def blocks_worth_a_match(self) -> int:
        """The fewest that it pays to set up another match for."""
        return 200 // self.slowness


EFFORTS = {
    effort.name: effort
    for effort in (
        Effort("quick", 0.2, search_rechecks=0, lesson_rounds=5, training_on=12_000),
        Effort("standard", 1, 3, lesson_rounds=12, training_on=36_000),
        Effort("deep", 5, 8, thinking=20, lesson_rounds=12, training_on=120_000),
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
