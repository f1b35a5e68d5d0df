"""The files of a balance report."""

from collections.abc import Callable, Mapping, Sequence

from decklab.formats.outputs import json_text
from decklab.formats.writing import deck_text
from decklab.model.deck import Deck
from decklab.render import card_charts, deck_charts, health_charts
from decklab.render.drawing import Drawing, render_all
from decklab.render.pages import fill_template
from decklab.render.tables import csv_text
from decklab.studies.results import Json

_CHARTS: dict[str, tuple[str, Drawing]] = {
    "matchups": ("Matchups", deck_charts.matchups),
    "decks": ("Deck ranking", deck_charts.deck_scores),
    "nash-mix": ("What informed players would bring", deck_charts.nash_mix),
    "legality": ("Deck checks", deck_charts.legality),
    "seat-advantage": ("Going first", deck_charts.seat_advantage),
    "card-impact": ("Card impact", card_charts.impact),
    "impact-by-stats": ("Impact against stats", card_charts.impact_by_stats),
    "stat-worth": ("What one point of a stat is worth", card_charts.stat_worth),
    "game-length": ("Game length", health_charts.game_length),
    "endings": ("How games end", health_charts.endings),
    "skill": ("How far better play beats luck", health_charts.skill),
    "rulings": ("What the other reading changes", health_charts.rulings),
}
_TABLES: dict[str, Callable[[Json], list[Json]]] = {
    "findings": lambda data: data["findings"],
    "decks": lambda data: data["decks"],
    "matchups": lambda data: data["matchups"],
    "cards": lambda data: data["cards"],
    "dominated": lambda data: data["dominated"],
    "rulings": lambda data: data["rulings"],
    "stat-worth": lambda data: data["stat_worth"],
    "seat-advantage": lambda data: data["first_player"]["mirrors"],
    "three-players": lambda data: [
        {"group": group, **deck}
        for group, row in enumerate(data["three_players"], 1)
        for deck in row["decks"]
    ],
    "game-length": lambda data: data["health"]["lengths"],
    "legality": lambda data: [
        {key: deck[key] for key in ("name", "legal", "checks")} for deck in data["legality"]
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
    data: Json, replays: Mapping[int, Json], generated: Sequence[Deck]
) -> dict[str, str | bytes]:
    names = [deck["name"] for deck in data["legality"]] + [card["label"] for card in data["cards"]]
    charts = render_all(_CHARTS, data, names)
    tables = {name: rows_of(data) for name, rows_of in _TABLES.items()}
    return {
        "index.html": fill_template("report.html", data=data, charts=charts, replays=replays),
        "summary.json": json_text(data),
        **{f"charts/{name}.png": chart.png for name, chart in charts.items()},
        **{f"tables/{name}.csv": csv_text(rows) for name, rows in tables.items() if rows},
        **{_deck_file(deck): deck_text(deck) for deck in generated},
    }
