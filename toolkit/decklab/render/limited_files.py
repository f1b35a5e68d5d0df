"""The files that `sealed` and `draft` write."""

from collections.abc import Sequence

from decklab.errors import Problem
from decklab.formats.decks.writer import deck_text
from decklab.formats.outputs import json_text
from decklab.render.charts import limited
from decklab.render.charts.drawing import Drawing, render_all
from decklab.render.limited import format_in_words
from decklab.render.pages import fill_template
from decklab.render.tables import table_text
from decklab.studies.limited.findings import outcome_of
from decklab.studies.limited.report import MOST_EXAMPLES, LimitedReport, example_name
from decklab.studies.results import to_json

_CHARTS: dict[str, tuple[str, Drawing[LimitedReport]]] = {
    "card-ratings": ("Card ratings", limited.card_ratings),
    "archetypes": ("How each kind of deck scores", limited.archetypes),
    "themes": ("Themes", limited.themes),
    "deck-scores": ("How players' events went", limited.deck_scores),
}
_TABLES = ("findings", "moves", "cards", "archetypes", "themes")


def limited_names() -> list[str]:
    """Every file that may be written, so that one in the way is found before the games."""
    examples = [example_name(number) for number in range(1, MOST_EXAMPLES + 1)]
    return [
        "index.html",
        "summary.json",
        *(f"charts/{name}.png" for name in _CHARTS),
        *(f"tables/{name}.csv" for name in _TABLES),
        *(f"{folder}/{name}.txt" for folder in ("decks", "owned") for name in examples),
    ]


def limited_files(report: LimitedReport, unplayed: Sequence[Problem]) -> dict[str, str | bytes]:
    names = [card.label for card in report.cards] + [theme.name for theme in report.themes]
    charts = render_all(_CHARTS.items(), report, names)
    tables = {name: getattr(report, name) for name in _TABLES}
    page = fill_template(
        "limited.html",
        report=report,
        unplayed=unplayed,
        charts=charts,
        card_rows={card.id: row for row, card in enumerate(report.cards)},
        format_in_words=format_in_words(report),
        outcome_of=outcome_of,
    )
    return {
        "index.html": page,
        "summary.json": json_text(to_json(report)),
        **{f"charts/{name}.png": chart.png for name, chart in charts.items()},
        **{f"tables/{name}.csv": table_text(rows) for name, rows in tables.items() if rows},
        **{
            f"decks/{at.name}.txt": deck_text(at.deck, f"Archetype: {at.archetype}")
            for at in report.decks
        },
        **{
            f"owned/{at.name}.txt": deck_text(at.owned, f"The cards that {at.name} was built from")
            for at in report.decks
        },
    }
