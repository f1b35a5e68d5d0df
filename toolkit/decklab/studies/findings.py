"""Turns measurements into findings: a plain sentence, its figure, and a claim to test again."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from decklab.games.generation import most_copies
from decklab.stats.intervals import Estimate
from decklab.stats.verdicts import Band
from decklab.studies.field import Field
from decklab.studies.health import stall_share
from decklab.studies.impact import MATTERS
from decklab.studies.results import Json
from decklab.studies.rulings import Ruling
from decklab.studies.study import Study

HARDLY_PLAYED = 0.15
STALLING = 0.05
RULING_MATTERS = 0.05
_USUAL_COPIES = 3
_MOST_STALLS = 3
_LEADING = 8
_LEADING_OF_A_KIND = 2


@dataclass(frozen=True)
class Finding:
    """The claim is that the figure lies beyond `threshold`: above it if `side` is 1, below if -1.

    `size` is roughly the score at stake, so that findings of different kinds can be ranked.
    `about` is what must be measured to test the claim again.
    """

    kind: str
    subject: str
    text: str
    chart: str
    size: float
    figure: Estimate | None
    threshold: float = 0.0
    side: int = 1
    about: tuple[Any, ...] = ()
    rechecks: dict[str, Json] = field(default_factory=dict)

    def judge(self, again: Estimate) -> str:
        near, far = sorted(self.side * (end - self.threshold) for end in (again.low, again.high))
        return "holds" if near > 0 else "flips" if far < 0 else "undecided"

    def to_dict(self) -> Json:
        figure = (
            self.figure.to_dict("value") if self.figure else dict.fromkeys(["value", "low", "high"])
        )
        plain = {name: getattr(self, name) for name in ("kind", "subject", "text", "size", "chart")}
        return {**plain, **figure, "rechecks": self.rechecks}


def ranked_rows(findings: Sequence[Finding]) -> list[Json]:
    """Marks the few `leading` findings. One kind may not crowd out all the others."""
    shown: Counter[str] = Counter()
    rows = []
    for finding in findings:
        leading = shown.total() < _LEADING and shown[finding.kind] < _LEADING_OF_A_KIND
        shown[finding.kind] += leading
        rows.append({**finding.to_dict(), "leading": leading})
    return rows


def _share(score: Estimate) -> str:
    return f"{score.value:.1%} ({score.low:.1%} to {score.high:.1%})"


def _points(change: Estimate, digits: int = 1) -> str:
    """The size of a change, whichever its sign."""
    sized = change if change.value >= 0 else change.negated()
    value, low, high = (f"{x * 100:.{digits}f}" for x in (sized.value, sized.low, sized.high))
    return f"{value} points ({low} to {high})"


def matchup_findings(games: Field, band: Band) -> Iterator[Finding]:
    decks = games.study.decks
    for pair in games.study.pairs:
        winner, loser = pair if games.score(*pair).value > 0.5 else pair[::-1]
        score, name = games.score(winner, loser), decks[winner].name
        if band.verdict(score) == "lopsided":
            text = f"{name} beats {decks[loser].name}: it scores {_share(score)}."
            size = score.value - 0.5
            yield Finding(
                "lopsided-matchup",
                name,
                text,
                "matchups",
                size,
                score,
                band.high,
                1,
                (winner, loser),
            )


def seat_findings(games: Field, band: Band) -> Iterator[Finding]:
    for index, deck in enumerate(games.study.decks):
        score = games.seat_score(index)
        if band.verdict(score) == "lopsided":
            seat, edge, side = (
                ("first", band.high, 1) if score.value > 0.5 else ("second", band.low, -1)
            )
            text = (
                f"Going {seat} is an edge when {deck.name} meets itself: "
                f"the first player scores {_share(score)}."
            )
            size = abs(score.value - 0.5)
            yield Finding(
                "seat-advantage",
                deck.name,
                text,
                "seat-advantage",
                size,
                score,
                edge,
                side,
                (index, index),
            )


def stall_findings(games: Field) -> Iterator[Finding]:
    shares = {pair: stall_share(tally) for pair, tally in games.tallies.items()}
    for pair in sorted(shares, key=lambda pair: -shares[pair].value)[:_MOST_STALLS]:
        share, (deck, opponent) = shares[pair], (games.study.decks[d].name for d in pair)
        if share.low > STALLING:
            endings = " or ".join(games.study.rules.stalls)
            text = f"{deck} against {opponent} stalls: {_share(share)} of games end as {endings}."
            yield Finding("stall", deck, text, "endings", share.value / 2, share, STALLING, 1, pair)


def _copies_at_stake(study: Study, card_id: str) -> int:
    held = max(deck.counts.get(card_id, 0) for deck in study.decks)
    return held or min(_USUAL_COPIES, most_copies(study.pool, study.pool.by_id[card_id]))


def card_findings(
    study: Study, impacts: Mapping[str, Estimate], flags: Mapping[str, str]
) -> Iterator[Finding]:
    for card_id, kind in flags.items():
        card, impact = study.pool.by_id[card_id], impacts[card_id]
        side, verdict, verb = (1, "strong", "adds") if impact.value > 0 else (-1, "weak", "costs")
        text = (
            f"{study.pool.label(card)} is too {verdict}: each copy {verb} {_points(impact, 2)} "
            "of score, compared with the cards it would replace."
        )
        size = abs(impact.value) * _copies_at_stake(study, card_id)
        yield Finding(
            kind, card_id, text, "card-impact", size, impact, side * MATTERS, side, (card_id,)
        )


def unplayed_findings(
    study: Study, played: Mapping[str, Estimate], impacts: Mapping[str, Estimate]
) -> Iterator[Finding]:
    for card_id, rate in played.items():
        if rate.high < HARDLY_PLAYED:
            name = study.pool.label(study.pool.by_id[card_id])
            text = (
                f"{name} is hardly played: {_share(rate)} of "
                "drawn copies. It is too hard to use, or the players do not see what it is for."
            )
            size = (
                abs(impacts[card_id].value) * _copies_at_stake(study, card_id)
                if card_id in impacts
                else 0
            )
            yield Finding(
                "hardly-played",
                card_id,
                text,
                "card-impact",
                size,
                rate,
                HARDLY_PLAYED,
                -1,
                (card_id,),
            )


def dominated_findings(rows: Sequence[Json], impacts: Mapping[str, Estimate]) -> Iterator[Finding]:
    for row in rows:
        text = f"{row['label']} is a worse {row['by_label']}: {row['difference']}."
        impact, better = impacts.get(row["id"]), impacts.get(row["by_id"])
        if impact:
            value, low, high = (f"{x * 100:+.2f}" for x in (impact.value, impact.low, impact.high))
            text += f" Its impact is {value} points ({low} to {high})."
        size = max(0.0, better.value - impact.value) if impact and better else 0.0
        yield Finding("dominated", row["id"], text, "impact-by-stats", size, impact)


def ruling_findings(rulings: Sequence[Ruling]) -> Iterator[Finding]:
    for ruling in rulings:
        deck, change = ruling.most_moved, ruling.decks[ruling.most_moved]
        of_seat = abs(ruling.first_player.value) > abs(change.value)
        change = ruling.first_player if of_seat else change
        side, name = (1 if change.value > 0 else -1), ruling.option.name
        if min(side * change.low, side * change.high) > RULING_MATTERS:
            text = (
                f"The rulebook should answer: {ruling.option.question} Read the other way, "
                f"{'the first player' if of_seat else deck} "
                f"{'gains' if side > 0 else 'loses'} {_points(change)}."
            )
            about = name, None if of_seat else deck
            yield Finding(
                "ruling",
                name,
                text,
                "rulings",
                abs(change.value),
                change,
                side * RULING_MATTERS,
                side,
                about,
            )
