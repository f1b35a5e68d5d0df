"""What tuning found: the patch, and all that was measured of it."""

from collections.abc import Sequence
from dataclasses import dataclass

from decklab.model.pool import Pool
from decklab.optimize.patches.space import Change
from decklab.stats.intervals import Estimate
from decklab.stats.verdicts import Band, Verdict
from decklab.studies.field import MatchupRow
from decklab.studies.results import Inline, Internal, OmittedIfNone
from decklab.studies.study import Players
from decklab.studies.validation import DeckEntry


@dataclass(frozen=True)
class TunedMatchup(MatchupRow):
    before: float


@dataclass(frozen=True)
class TunedScore:
    """One deck's score among three, or the first player's where a deck meets itself."""

    deck: str
    opponents: list[str]
    before: float
    score: Estimate
    verdict: Verdict


@dataclass(frozen=True)
class TunedLength:
    """The mean turns of a game. It is `inside` if all its interval is in the `wanted` range."""

    before: float
    after: Estimate
    wanted: tuple[float, float] | None
    inside: Internal[bool]


@dataclass(frozen=True)
class StandingCard:
    id: str
    name: str
    flag: str
    impact: Estimate
    locked: bool = False


@dataclass(frozen=True)
class OtherPlayer:
    agent: str
    matchups: Sequence[MatchupRow]


@dataclass(frozen=True)
class RebuiltDeck:
    """`before` is the score of a deck that was built in the same way without the patch."""

    beats_the_lists: Internal[bool]
    before: float
    score: Estimate
    cards: Sequence[DeckEntry]


@dataclass(frozen=True)
class TunedPool:
    """Nothing has been measured unless it is `confirmed`. `notes` are its patch notes.

    `groups`, `seats` and `standing_out` are measured only for the goals that ask for them.
    """

    pool: Internal[Pool]
    band: Band
    goals: Sequence[str]
    seed: int
    players: Inline[Players]
    points: int
    changes: Sequence[Change]
    confirmed: bool = False
    reached: bool = False
    matchups: Sequence[TunedMatchup] = ()
    groups: Sequence[TunedScore] = ()
    seats: Sequence[TunedScore] = ()
    standing_out: Sequence[StandingCard] = ()
    mean_turns: OmittedIfNone[TunedLength | None] = None
    other_player: OmittedIfNone[OtherPlayer | None] = None
    rebuilt_deck: OmittedIfNone[RebuiltDeck | None] = None
    notes: str = ""
