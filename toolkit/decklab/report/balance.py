"""`report`: studies a pool and writes the page, charts and tables."""

from collections.abc import Sequence
from functools import partial

from decklab.analysis.balance import study_balance
from decklab.analysis.effort import DEFAULT_EFFORT, parse_effort
from decklab.analysis.results import Json, Result, Rows
from decklab.analysis.study import Study
from decklab.cards.deck import Deck
from decklab.cards.pool import Pool
from decklab.games.legality import require_legal
from decklab.games.registry import game_of
from decklab.outputs import OutputFolder, PathLike, json_text
from decklab.report import deck_charts, drawing
from decklab.report.pages import fill_template
from decklab.report.tables import csv_text
from decklab.simulation.agents import DEFAULT_AGENT, AgentNames, parse_agents
from decklab.simulation.runner import Progress, Runner

_CHARTS = {
    "matchups": ("Matchups", deck_charts.matchups),
    "decks": ("Deck ranking", deck_charts.deck_scores),
    "legality": ("Deck checks", deck_charts.legality),
    "seat-advantage": ("Going first", deck_charts.seat_advantage),
    "game-length": ("Game length", deck_charts.game_length),
}


class ReportResult(Result):
    decks = Rows()
    matchups = Rows()
    cards = Rows()


def balance_report(
    pool: Pool,
    *,
    decks: Sequence[Deck] | None = None,
    out: PathLike | None = None,
    effort: str = DEFAULT_EFFORT,
    seed: int = 0,
    agent: AgentNames = DEFAULT_AGENT,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> ReportResult:
    """Study a pool's balance, and write the report into `out` if it is given."""
    decks = pool.decks() if decks is None else decks
    require_legal(decks)
    folder = out and OutputFolder(out, pool.input_files(), ["index.html", "summary.json"])
    agents = parse_agents(agent, game_of(pool), len(decks))
    with Runner(jobs, progress) as runner:
        data = study_balance(Study(pool, decks, agents, runner, parse_effort(effort), seed), decks)
    if folder:
        folder.write(report_files(data))
    return ReportResult(data)


def report_files(data: Json) -> dict[str, str | bytes]:
    fonts = drawing.fonts_for(deck["name"] for deck in data["legality"])
    charts = {
        name: drawing.render(title, partial(draw, data), fonts)
        for name, (title, draw) in _CHARTS.items()
    }
    return {
        "index.html": fill_template("report.html", data=data, charts=charts),
        "summary.json": json_text(data),
        **{f"charts/{name}.png": chart.png for name, chart in charts.items()},
        **{f"tables/{name}.csv": csv_text(data[name]) for name in ("decks", "matchups", "cards")},
    }
