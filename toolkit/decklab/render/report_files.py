"""The files of a balance report."""

from collections.abc import Callable, Iterable, Sequence

from decklab.advice.report import Report
from decklab.errors import Problem
from decklab.formats.decks.writer import deck_text
from decklab.formats.outputs import json_text
from decklab.model.escaping import printable
from decklab.model.pool import Deck
from decklab.render.charts import cards, decks, health
from decklab.render.charts.drawing import Drawing, render_all
from decklab.render.colours import deck_colours
from decklab.render.pages import fill_template
from decklab.render.tables import table_text
from decklab.render.viewer import viewer_data
from decklab.studies.combinations.showing import meeting_of
from decklab.studies.replay import Recording
from decklab.studies.results import to_json

PATCHED = "patched"
"""The folder of the pool with the advice applied."""

_CHARTS: dict[str, tuple[str, Drawing[Report]]] = {
    "matchups": ("Matchups", decks.matchups),
    "decks": ("Deck ranking", decks.deck_scores),
    "nash-mix": ("What informed players would bring", decks.nash_mix),
    "legality": ("Deck checks", decks.legality),
    "seat-advantage": ("Going first", decks.seat_advantage),
    "card-impact": ("Card impact", cards.impact),
    "impact-by-stats": ("Impact against stats", cards.impact_by_stats),
    "stat-worth": ("What one point of a stat is worth", cards.stat_worth),
    "game-length": ("Game length", health.game_length),
    "endings": ("How games end", health.endings),
    "skill": ("How far better play beats luck", health.skill),
    "rulings": ("What the other answer changes", health.rulings),
}
_TABLES: dict[str, Callable[[Report], Sequence[object]]] = {
    "advice": lambda report: report.advice.changes,
    "skill": lambda report: report.skill,
    "findings": lambda report: report.findings,
    "decks": lambda report: report.decks,
    "matchups": lambda report: report.matchups,
    "cards": lambda report: report.pool_cards.cards,
    "dominated": lambda report: report.pool_cards.dominated,
    "rulings": lambda report: report.rulings,
    "stat-worth": lambda report: report.pool_cards.stat_worth,
    "seat-advantage": lambda report: report.first_player.mirrors,
    "three-players": lambda report: [
        {"group": number, **to_json(deck)}
        for number, group in enumerate(report.three_players, 1)
        for deck in group.decks
    ],
    "game-length": lambda report: report.health.lengths,
    "legality": lambda report: [
        {"name": deck.name, "legal": deck.legal, "checks": deck.checks} for deck in report.legality
    ],
}


def report_names(generated: Sequence[Deck]) -> list[str]:
    """Every file that a report may write, so that one in the way is found before the games."""
    return [
        "index.html",
        "summary.json",
        *(f"charts/{name}.png" for name in _CHARTS),
        *(f"tables/{name}.csv" for name in _TABLES),
        *map(_deck_file, generated),
    ]


def _deck_file(deck: Deck) -> str:
    return f"generated-decks/{deck.name}.txt"


def report_files(
    report: Report,
    games: Iterable[tuple[int, Recording]],
    pairs_at_work: Sequence[Recording],
    generated: Sequence[Deck],
    unplayed: Sequence[Problem],
) -> dict[str, str | bytes]:
    """`games` gives the rows of the typical games that can be watched, with their recordings.

    `pairs_at_work` has a game for each combination.
    """
    names = [deck.name for deck in report.legality] + [c.label for c in report.pool_cards.cards]
    names += [ruling.other_answer for ruling in report.rulings]
    charts = render_all(_CHARTS.items(), report, names)
    tables = {name: rows_of(report) for name, rows_of in _TABLES.items()}
    card_rows = {card.columns["id"]: row for row, card in enumerate(report.pool_cards.cards)}
    colours = deck_colours(deck.name for deck in report.decks)
    replays = {str(row): viewer_data(game, colours=colours) for row, game in games}
    for row, (combo, game) in enumerate(
        zip(report.combinations.combos, pairs_at_work, strict=True)
    ):
        shown = viewer_data(game, start=meeting_of(combo.cards, game))
        replays[f"combo-{row}"] = {**shown, "title": printable(combo.name)}
    return {
        "index.html": fill_template(
            "report.html",
            report=report,
            unplayed=unplayed,
            charts=charts,
            replays=replays,
            colours=colours,
            card_rows=card_rows,
        ),
        "summary.json": json_text(to_json(report)),
        **{f"charts/{name}.png": chart.png for name, chart in charts.items()},
        **{f"tables/{name}.csv": table_text(rows) for name, rows in tables.items() if rows},
        **{_deck_file(deck): deck_text(deck) for deck in generated},
    }
