"""Whether the games themselves are healthy: seats, length, endings, comebacks, luck and skill."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from decklab.players.agents import LEARNED
from decklab.stats.intervals import Estimate, mean_score, wilson
from decklab.stats.verdicts import Band, Verdict
from decklab.studies import efforts
from decklab.studies.balance.habits import Habits, habits
from decklab.studies.balance.skill import score_against
from decklab.studies.field import Field
from decklab.studies.results import Internal
from decklab.studies.study import Study
from decklab.studies.tally import Tally

_COMEBACK_SHARE = 0.25
_USUAL_SHARE = 0.995


@dataclass(frozen=True)
class Mirror:
    name: str
    score: Estimate
    verdict: Verdict


@dataclass(frozen=True)
class SeatAdvantage:
    """The first player's score, over all mirrors and in each."""

    score: Estimate
    verdict: Verdict
    mirrors: list[Mirror]

    @property
    def by_score(self) -> list[Mirror]:
        return sorted(self.mirrors, key=lambda mirror: -mirror.score.value)


@dataclass(frozen=True)
class Length:
    turns: int
    share: float


@dataclass(frozen=True)
class Comebacks:
    """The share of wins that came from a quarter of the `whole` behind, or more."""

    share: Estimate
    whole: Internal[str]


@dataclass(frozen=True)
class DeadOpening:
    """The exact chance that a deck's opening hand lacks what is `wanted` to get on the board."""

    name: str
    chance: float
    wanted: str


@dataclass(frozen=True)
class SkillGap:
    """A player's score against a weaker one, in mirrors."""

    player: str
    opponent: str
    score: Estimate


@dataclass(frozen=True)
class Health:
    mean_turns: float
    lengths: list[Length]
    endings: dict[str, float]
    unfinished: float
    comebacks: Comebacks | None
    dead_openings: list[DeadOpening]
    skill: list[SkillGap]
    habits: Habits

    @property
    def usual_lengths(self) -> list[Length]:
        """The lengths without their long, thin tail."""
        totals = accumulate(length.share for length in self.lengths)
        return self.lengths[: sum(total < _USUAL_SHARE for total in totals) + 1]


def seat_advantage(field: Field, band: Band) -> SeatAdvantage:
    scores = {deck.name: field.seat_score(n) for n, deck in enumerate(field.study.decks)}
    overall = mean_score(list(scores.values()))
    mirrors = [Mirror(name, score, band.verdict(score)) for name, score in scores.items()]
    return SeatAdvantage(overall, band.verdict(overall), mirrors)


def game_health(field: Field) -> Health:
    """Each matchup has the same weight, however many games it was given."""
    study = field.study
    tallies = [field.tallies[pair] for pair in study.meetings]
    lengths: dict[int, float] = defaultdict(float)
    endings: dict[str, float] = defaultdict(float)
    for tally in tallies:
        for turns, games in tally.lengths.items():
            lengths[turns] += games / tally.games / len(tallies)
        for ending, games in tally.endings.items():
            endings[ending] += games / tally.games / len(tallies)
    odds = {deck.name: study.game.opening_odds(deck)[0] for deck in study.decks}
    return Health(
        mean_turns=sum(turns * share for turns, share in lengths.items()),
        lengths=[Length(turns, lengths[turns]) for turns in sorted(lengths)],
        endings=dict(endings),
        unfinished=sum(tally.unfinished / tally.games for tally in tallies) / len(tallies),
        comebacks=_comebacks(field),
        dead_openings=[DeadOpening(name, 1 - o.chance, o.text) for name, o in odds.items()],
        skill=_skill_gaps(study),
        habits=habits(study),
    )


def stall_share(tally: Tally) -> Estimate:
    """The games of a block are dealt apart, so each counts as a trial."""
    return wilson(
        sum(tally.endings[name] for name in tally.match.game.stalls) / tally.games, tally.games
    )


def _comebacks(field: Field) -> Comebacks | None:
    """None in a game with no number that tells who is ahead."""
    game, shares = field.study.game, []
    spans = np.array([game.score_span(deck) for deck in field.study.decks])
    for pair in field.study.meetings:
        outcomes = field.played[pair].outcomes
        won = outcomes[outcomes["winner"] >= 0]
        if len(won) and spans.all():
            behind = won["deficit"] >= _COMEBACK_SHARE * spans[list(pair)][won["winner"]]
            shares.append(wilson(float(behind.mean()), len(won)))
    return Comebacks(mean_score(shares), game.span_in_words) if shares else None


def _skill_gaps(study: Study) -> list[SkillGap]:
    rungs = [("heuristic", "random", efforts.SKILL), ("heuristic", "aggressive", efforts.SKILL)]
    if study.search_rechecks:
        rungs.append(("search", "heuristic", efforts.SKILL_OF_SEARCH))
    if any(agent.kind == LEARNED for agent in study.agents):
        rungs.append((LEARNED, "heuristic", efforts.SKILL_OF_LEARNED))
    return [
        SkillGap(
            better, worse, score_against(study.played_by(worse), "Skill", study.agent(better), at)
        )
        for better, worse, at in rungs
    ]
