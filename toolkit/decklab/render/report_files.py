"""The files of a balance report."""

from collections.abc import Callable, Sequence

from decklab.advice.report import Report
from decklab.errors import Problem
from decklab.formats.decks.writer import deck_text
from decklab.formats.outputs import json_text
from decklab.model.pool import Deck
from decklab.render.colours import deck_colours
from decklab.render.illustrator import Illustrator, Pictures
from decklab.render.pages import fill_template
from decklab.render.tables import table_text
from decklab.studies.results import to_json

PATCHED = "patched"
"""The folder of the pool with the advice applied."""

_CHARTS = {
    "matchups": "Matchups",
    "decks": "Deck ranking",
    "nash-mix": "What informed players would bring",
    "legality": "Deck checks",
    "seat-advantage": "Going first",
    "card-impact": "Card impact",
    "impact-by-stats": "Impact against stats",
    "stat-worth": "What one point of a stat is worth",
    "game-length": "Game length",
    "endings": "How games end",
    "skill": "How far better play beats luck",
    "rulings": "What the other reading changes",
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


def report_illustrator() -> Illustrator:
    return Illustrator(_CHARTS)


def report_files(
    report: Report, pictures: Pictures, generated: Sequence[Deck], unplayed: Sequence[Problem]
) -> dict[str, str | bytes]:
    charts, replays = pictures
    tables = {name: rows_of(report) for name, rows_of in _TABLES.items()}
    card_rows = {card.columns["id"]: row for row, card in enumerate(report.pool_cards.cards)}
    colours = deck_colours(deck.name for deck in report.decks)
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
