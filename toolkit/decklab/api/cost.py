"""`cost`: what a card should cost, as figures and as a chart."""

from collections.abc import Sequence

from decklab.api import given_or_own, input_files
from decklab.api.forecasts import cost_work
from decklab.errors import InputError
from decklab.formats.outputs import OutputFile, PathLike
from decklab.model.card import Card
from decklab.model.escaping import quoted
from decklab.model.pool import Deck, Pool
from decklab.run.progress import Progress
from decklab.studies.cost.curve import CostCurve, study_cost
from decklab.studies.cost.numbers import numbers_meant
from decklab.studies.efforts import DEFAULT_EFFORT, Effort, parse_effort
from decklab.studies.results import Result, Rows
from decklab.studies.roster import roster_of
from decklab.studies.study import Options, open_study


class CostResult(Result):
    figures: CostCurve
    values = Rows()
    decks = Rows()

    @property
    def fair(self) -> int | None:
        """The value at which the card is fair, or None if there is none."""
        return self.figures.fair


def cost(
    pool: Pool,
    card: str | Card,
    *,
    stat: str | None = None,
    decks: Sequence[Deck] | None = None,
    out: PathLike | None = None,
    effort: str | Effort = DEFAULT_EFFORT,
    seed: int = 0,
    agent: str | None = None,
    practice: int | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    progress: Progress | None = None,
) -> CostResult:
    """Play a card at each value of `stat`: by default its cost, or the number that matters most.

    `out` is a .png or .svg file for the chart.
    """
    options = Options(parse_effort(effort), seed, agent, practice, jobs, cluster, progress)
    chosen = pool.card(pool.label(card) if isinstance(card, Card) else card)
    numbers = numbers_meant(pool, chosen, stat)
    roster = roster_of(pool, given_or_own(pool, decks), agent, seed)
    file = None if out is None else OutputFile(out, input_files(roster.listed, pool))
    if file and file.path.suffix.lower() not in (".png", ".svg"):
        raise InputError(f"The chart is a .png or an .svg file, and {quoted(str(out))} is neither.")
    with open_study(pool, roster, options, forecast=cost_work) as study:
        curve = study_cost(study, chosen, numbers)
    if file:
        from decklab.render.charts.cost import cost_chart  # matplotlib loads slowly.

        chart = cost_chart(curve)
        file.write(chart.svg if file.path.suffix.lower() == ".svg" else chart.png)
    return CostResult(curve)
