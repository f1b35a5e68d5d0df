"""Charts of sealed and draft events."""

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from decklab.render.charts import drawing
from decklab.render.charts.cards import ranking_of_cards
from decklab.render.colours import SKY
from decklab.stats.verdicts import Band
from decklab.studies.limited.cards import BOMB, UNPLAYED
from decklab.studies.limited.report import LimitedReport

_SIDES = {BOMB: 1, UNPLAYED: -1, None: 0}
_MOST_ARCHETYPES, _MOST_THEMES = 12, 20
_RAREST_ARCHETYPE = 0.01
_SCORE_BARS = 10


def card_ratings(report: LimitedReport) -> Figure | None:
    rows = [(card.label, card.rating, _SIDES[card.flag]) for card in report.cards if card.rating]
    return ranking_of_cards(rows, 1, "▲ bomb  ·  ● not flagged  ·  ▼ hardly played")


def archetypes(report: LimitedReport) -> Figure | None:
    common = [at for at in report.archetypes[:_MOST_ARCHETYPES] if at.share >= _RAREST_ARCHETYPE]
    rows = {at.name: at.score for at in sorted(common, key=lambda at: -at.score.value)}
    caption = "Score, with 95% interval\n▲ too strong  ·  ● not flagged  ·  ▼ too weak"
    return drawing.score_rows(rows, Band(), caption) if rows else None


def themes(report: LimitedReport) -> Figure | None:
    ranked = sorted(report.themes, key=lambda theme: -theme.share)
    shares = {theme.name: theme.share for theme in drawing.extremes(ranked, _MOST_THEMES)}
    return drawing.share_bars(shares, "Share of the decks that play it") if shares else None


def deck_scores(report: LimitedReport) -> Figure:
    figure, axes = drawing.canvas(2.6)
    each = np.full(len(report.scores), 1 / len(report.scores))
    axes.hist(report.scores, _SCORE_BARS, range=(0, 1), weights=each, color=SKY, rwidth=0.92)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.set_xlabel("A player's score over their event", fontsize=9)
    axes.set_ylabel("Share of players", fontsize=9)
    return figure
