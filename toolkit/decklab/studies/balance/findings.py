"""Turns measurements into findings: a plain sentence, its figure, and a claim to test again."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import hypot

from decklab.model.rules import rule_line
from decklab.stats.intervals import Estimate
from decklab.stats.verdicts import Band
from decklab.studies.balance.dominance import Dominated
from decklab.studies.balance.habits import WAITING, Habits, Remedy
from decklab.studies.balance.health import stall_share
from decklab.studies.balance.impact import MATTERS
from decklab.studies.balance.oversized import Duel
from decklab.studies.balance.rulings import Ruling
from decklab.studies.balance.skill import SKILL_MATTERS, SkillRow
from decklab.studies.balance.standouts import Standout
from decklab.studies.field import Field
from decklab.studies.results import Internal, OmittedIfNone
from decklab.studies.study import Study

HARDLY_PLAYED = 0.15
STALLING = 0.05
RULING_MATTERS = 0.05
UNUSED = 0.05
_UNUSED_SIZE = 0.05  # No score is at stake, so such a finding ranks with a small one that has.
_USUAL_COPIES = 3
_MOST_STALLS = 3
_LEADING = 8
_LEADING_OF_A_KIND = 2
_MOST_OF_A_KIND = 10
_CHARTS = {
    "lopsided-matchup": "matchups",
    "seat-advantage": "seat-advantage",
    "stall": "endings",
    "loop": "endings",
    "waiting": "game-length",
    "length": "game-length",
    "skill": "matchups",
    "best-deck": "decks",
    "unused-rule": "endings",
    "overpowered": "card-impact",
    "underpowered": "card-impact",
    "hardly-played": "card-impact",
    "dominated": "impact-by-stats",
    "ruling": "rulings",
    # Of sealed and draft events
    **dict.fromkeys(("bomb", "unplayed", "rarity"), "card-ratings"),
    **dict.fromkeys(("strong-archetype", "weak-archetype"), "archetypes"),
    **dict.fromkeys(("unbuildable", "dominant", "strong-theme", "shunned"), "themes"),
    **dict.fromkeys(("luck", "no-deck"), "deck-scores"),
}


@dataclass(frozen=True)
class Claim:
    """That a figure lies beyond `threshold`: above it if `side` is 1, and below if -1.

    `decks` are the indices of the decks whose figure it is, if any, and `duel` is its duel.
    """

    threshold: float
    side: int
    decks: tuple[int, ...] = ()
    duel: Duel | None = None

    def judge(self, figure: Estimate) -> str:
        verdicts = {self.side: "holds", -self.side: "flips", 0: "undecided"}
        return verdicts[figure.side(self.threshold, self.threshold)]


@dataclass(frozen=True)
class Recheck:
    verdict: str = "not checked"
    value: OmittedIfNone[Estimate | None] = None

    @property
    def in_words(self) -> str:
        words = {"holds": "still true", "flips": "no longer true", "undecided": "too close to tell"}
        return words.get(self.verdict, self.verdict)


@dataclass(frozen=True)
class Finding:
    """`size` is roughly the score at stake, so that findings of different kinds can be ranked.

    `cards` has the ids of the cards that it is about.
    """

    kind: str
    subject: str
    text: str
    size: float
    chart: str = field(init=False)
    value: Estimate | None
    claim: Internal[Claim] = Claim(0, 1)
    rechecks: Mapping[str, Recheck] = field(default_factory=dict)
    leading: bool = False
    cards: Sequence[str] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "chart", _CHARTS[self.kind])

    @property
    def is_change(self) -> bool:
        """Whether the figure is a change in score, and not a score or a share."""
        return self.kind in ("overpowered", "underpowered", "ruling")


def ranked(findings: Iterable[Finding]) -> list[Finding]:
    """Largest first, with a few marked as `leading`. One kind may not crowd out all the others.

    Only the largest of each kind are kept: nobody reads hundreds, and the tables have every figure.
    """
    shown, seen, marked = Counter[str](), Counter[str](), []
    for finding in sorted(findings, key=lambda found: (-found.size, found.kind, found.subject)):
        leading = shown.total() < _LEADING and shown[finding.kind] < _LEADING_OF_A_KIND
        shown[finding.kind] += leading
        seen[finding.kind] += 1
        if seen[finding.kind] <= _MOST_OF_A_KIND:
            marked.append(replace(finding, leading=leading))
    return marked


def matchup_findings(games: Field, band: Band) -> Iterator[Finding]:
    decks = games.study.decks
    for pair in games.study.pairs:
        winner, loser = pair if games.score(*pair).value > 0.5 else pair[::-1]
        score, name = games.score(winner, loser), decks[winner].name
        if band.verdict(score) == "lopsided":
            text = f"{name} beats {decks[loser].name}: it scores {score.as_percent()}."
            claim = Claim(band.high, 1, (winner, loser))
            yield Finding("lopsided-matchup", name, text, score.value - 0.5, score, claim)


def seat_findings(games: Field, band: Band) -> Iterator[Finding]:
    for index, deck in enumerate(games.study.decks):
        score = games.seat_score(index)
        if side := score.side(band.low, band.high):
            seat, edge = ("first", band.high) if side > 0 else ("second", band.low)
            text = (
                f"Going {seat} is an edge when {deck.name} meets itself: "
                f"the first player scores {score.as_percent()}."
            )
            claim = Claim(edge, side, (index, index))
            yield Finding("seat-advantage", deck.name, text, abs(score.value - 0.5), score, claim)


def stall_findings(games: Field) -> Iterator[Finding]:
    shares = {pair: stall_share(tally) for pair, tally in games.tallies.items()}
    for pair in sorted(shares, key=lambda pair: -shares[pair].value)[:_MOST_STALLS]:
        share, (deck, opponent) = shares[pair], (games.study.decks[d].name for d in pair)
        if share.low > STALLING:
            endings = " or ".join(games.study.game.stalls)
            text = (
                f"{deck} against {opponent} stalls: {share.as_percent()} of games end as {endings}."
            )
            yield Finding("stall", deck, text, share.value / 2, share, Claim(STALLING, 1, pair))


def skill_findings(rows: Sequence[SkillRow]) -> Iterator[Finding]:
    """Between the first two players: `heuristic` and `learned`."""
    by_matchup: dict[tuple[str, str], list[SkillRow]] = defaultdict(list)
    for row in rows:
        by_matchup[row.deck, row.opponent].append(row)
    for weak, strong, *_ in (levels for levels in by_matchup.values() if len(levels) > 1):
        error = hypot(weak.score.error, strong.score.error)
        gain = Estimate.normal(strong.score.value - weak.score.value, error)
        if gain.low > SKILL_MATTERS:
            text = (
                f"{weak.deck} against {weak.opponent} changes with skill: it scores "
                f"{weak.score.value:.0%} between middling players and {strong.score.value:.0%} "
                "between strong ones."
            )
            yield Finding("skill", weak.deck, text, gain.value / 2, gain)


def habit_findings(habits: Habits) -> Iterator[Finding]:
    share, remedy = habits.passing, habits.remedy
    if share.low > WAITING:
        text = f"It pays to wait: players who could act pass {share.as_percent()} of all turns. "
        if remedy:
            text += (
                f"One ruling stops it: {_both_answers(remedy)} they pass "
                f"{remedy.share.as_percent()}. To rule so, put "
                f"{rule_line(remedy.option, remedy.value)} in rules.toml."
            )
        else:
            text += "No other reading of a rule was seen to stop that."
        yield Finding("waiting", "passing", text, share.value / 2, share, Claim(WAITING, 1))
    for habit in habits.choices:
        if habit.share.high < UNUSED:
            what = f"{habit.among} {habit.which}"
            text = f"A rule hardly matters in play: {habit.times:,} of {habit.out_of:,} {what}."
            yield Finding("unused-rule", what, text, _UNUSED_SIZE - habit.share.value, habit.share)


def card_findings(study: Study, standouts: Sequence[Standout]) -> Iterator[Finding]:
    for found in standouts:
        card, side, size = found.card, found.side, _at_stake(found.judged)
        text = f"{study.pool.label(card)} is too {found.fault}: {found.evidence}"
        text += "." if found.duel else ", compared with the cards it would replace."
        claim = Claim(side * MATTERS, side, duel=found.duel)
        yield Finding(found.flag, card.id, text, size, found.judged, claim, cards=[card.id])


def unplayed_findings(
    study: Study, played: Mapping[str, Estimate], impacts: Mapping[str, Estimate]
) -> Iterator[Finding]:
    for card_id, rate in played.items():
        card = study.pool.by_id[card_id]
        if rate.high < HARDLY_PLAYED and study.game.is_meant_to_be_played(card):
            name = study.pool.label(card)
            text = (
                f"{name} is hardly played: {rate.as_percent()} of "
                "drawn copies. It is too hard to use, or the players do not see what it is for."
            )
            size = _at_stake(impacts[card_id]) if card_id in impacts else 0
            claim = Claim(HARDLY_PLAYED, -1)
            yield Finding("hardly-played", card_id, text, size, rate, claim, cards=[card_id])


def dominated_findings(
    rows: Sequence[Dominated], impacts: Mapping[str, Estimate]
) -> Iterator[Finding]:
    for row in rows:
        text = f"{row.label} is a worse {row.by_label}: {row.difference}."
        impact, better = impacts.get(row.id), impacts.get(row.by_id)
        if impact:
            value, low, high = (f"{x * 100:+.2f}" for x in (impact.value, impact.low, impact.high))
            text += f" Its impact is {value} points ({low} to {high})."
        size = max(0.0, better.value - impact.value) if impact and better else 0.0
        yield Finding("dominated", row.id, text, size, impact, cards=[row.id, row.by_id])


def ruling_findings(rulings: Sequence[Ruling]) -> Iterator[Finding]:
    for ruling in rulings:
        deck, seat = ruling.most_moved_deck, ruling.first_player.change
        of_seat = abs(seat.value) > abs(deck.change.value)
        who, change = ("the first player", seat) if of_seat else (deck.name, deck.change)
        if side := change.side(-RULING_MATTERS, RULING_MATTERS):
            text = (
                f"The rulebook should answer: {_both_answers(ruling)} "
                f"{who} {'gains' if side > 0 else 'loses'} {change.as_points()}."
            )
            claim = Claim(
                side * RULING_MATTERS, side, () if of_seat else (ruling.decks.index(deck),)
            )
            yield Finding("ruling", ruling.option, text, abs(change.value), change, claim)


def _both_answers(ruling: Ruling | Remedy) -> str:
    return f'{ruling.question} We played "{ruling.answer}". With "{ruling.other_answer}",'


def _at_stake(impact: Estimate) -> float:
    return abs(impact.value) * _USUAL_COPIES
