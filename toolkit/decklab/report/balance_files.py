"""The files of a balance report."""

from collections.abc import Mapping, Sequence

from decklab.analysis.results import Json
from decklab.cards.deck import Deck
from decklab.cards.writing import deck_text
from decklab.outputs import json_text
from decklab.report import card_charts, deck_charts, health_charts
from decklab.report.drawing import Drawing, render_all
from decklab.report.pages import fill_template
from decklab.report.tables import csv_text

FIXED_NAMES = ("index.html", "summary.json")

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


def report_files(
    data: Json, replays: Mapping[int, Json], generated: Sequence[Deck]
) -> dict[str, str | bytes]:
    names = [deck["name"] for deck in data["legality"]] + [card["label"] for card in data["cards"]]
    charts = render_all(_CHARTS, data, names)
    return {
        "index.html": fill_template("report.html", data=data, charts=charts, replays=replays),
        "summary.json": json_text(data),
        **{f"charts/{name}.png": chart.png for name, chart in charts.items()},
        **{f"tables/{name}.csv": csv_text(rows) for name, rows in _tables(data).items() if rows},
        **{f"generated-decks/{deck.name}.txt": deck_text(deck) for deck in generated},
    }


def _tables(data: Json) -> dict[str, list[Json]]:
    return {
        **{
            name: data[name]
            for name in ("findings", "decks", "matchups", "cards", "dominated", "rulings")
        },
        "stat-worth": data["stat_worth"],
        "seat-advantage": data["first_player"]["mirrors"],
        "three-players": [
            {"group": group, **deck}
            for group, row in enumerate(data["three_players"], 1)
            for deck in row["decks"]
        ],
        "game-length": data["health"]["lengths"],
        "legality": [
            {key: deck[key] for key in ("name", "legal", "checks")} for deck in data["legality"]
        ],
    }
