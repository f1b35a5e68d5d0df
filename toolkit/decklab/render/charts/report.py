"""The charts of a balance report, by the names of their files."""

from collections.abc import Iterable

from decklab.advice.report import Report
from decklab.render.charts import cards, decks, health
from decklab.render.charts.drawing import Chart, Drawing, render_all

_DRAWINGS: dict[str, Drawing[Report]] = {
    "matchups": decks.matchups,
    "decks": decks.deck_scores,
    "nash-mix": decks.nash_mix,
    "legality": decks.legality,
    "seat-advantage": decks.seat_advantage,
    "card-impact": cards.impact,
    "impact-by-stats": cards.impact_by_stats,
    "stat-worth": cards.stat_worth,
    "game-length": health.game_length,
    "endings": health.endings,
    "skill": health.skill,
    "rulings": health.rulings,
}


def draw_charts(titles: Iterable[tuple[str, str]], report: Report) -> dict[str, Chart]:
    """Of some charts, each given as its name and title, those that have something to show."""
    names = [deck.name for deck in report.legality] + [c.label for c in report.pool_cards.cards]
    return render_all(((name, (title, _DRAWINGS[name])) for name, title in titles), report, names)
