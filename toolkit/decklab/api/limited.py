"""`sealed` and `draft`: simulate events with packs, and write the page about them."""

from dataclasses import replace
from functools import partial

from decklab.api import output_folder
from decklab.api.command_lines import agent_words, command_line, pool_words, practice_words
from decklab.api.forecasts import events_work
from decklab.decks.collection import under_limited_rules
from decklab.decks.pack_recipe import DRAFT, SEALED, recipe_of, warn_about_rarities
from decklab.errors import InputError
from decklab.formats.outputs import PathLike
from decklab.model.limits import MAX_DRAFTERS
from decklab.model.pool import Pool
from decklab.players.agents import AgentNames
from decklab.render.limited_files import limited_files, limited_names
from decklab.run.progress import Progress
from decklab.studies.efforts import DEFAULT_EFFORT, USUAL_EVENT_PLAYERS, Effort, parse_effort
from decklab.studies.limited.card_set import CardSet
from decklab.studies.limited.events import Format, open_events
from decklab.studies.limited.report import LimitedReport, study_events
from decklab.studies.results import Result, Rows
from decklab.studies.study import Options


class LimitedResult(Result):
    figures: LimitedReport
    findings = Rows()
    moves = Rows()
    cards = Rows()
    archetypes = Rows()
    themes = Rows()


def sealed(
    pool: Pool,
    *,
    out: PathLike | None = None,
    effort: str | Effort = DEFAULT_EFFORT,
    seed: int = 0,
    agent: AgentNames | None = None,
    practice: int | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    progress: Progress | None = None,
) -> LimitedResult:
    """Study events at which each player builds a deck from their own packs."""
    options = Options(parse_effort(effort), seed, agent, practice, jobs, cluster, progress)
    return _hold(pool, Format(SEALED, recipe_of(pool, SEALED)), options, out)


def draft(
    pool: Pool,
    *,
    players: int = USUAL_EVENT_PLAYERS,
    out: PathLike | None = None,
    effort: str | Effort = DEFAULT_EFFORT,
    seed: int = 0,
    agent: AgentNames | None = None,
    practice: int | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    progress: Progress | None = None,
) -> LimitedResult:
    """Study events at which the players take turns to pick cards from shared packs."""
    if not 2 <= players <= MAX_DRAFTERS:
        raise InputError(f"players must be from 2 to {MAX_DRAFTERS}, not {players}.")
    options = Options(parse_effort(effort), seed, agent, practice, jobs, cluster, progress)
    return _hold(pool, Format(DRAFT, recipe_of(pool, DRAFT), players), options, out)


def _hold(pool: Pool, format_: Format, options: Options, out: PathLike | None) -> LimitedResult:
    warn_about_rarities(pool, format_.recipe)
    cards = CardSet(under_limited_rules(pool), format_.recipe)
    folder = output_folder(out, limited_names(), [], pool)
    with open_events(pool, options, partial(events_work, format_=format_)) as study:
        report = study_events(study, format_, cards)
    words = [
        *pool_words(pool),
        *("--players", format_.players) * (format_.players != USUAL_EVENT_PLAYERS),
        *(agent_words(study.agents) if options.agent else []),
        *practice_words(options.practice),
        *("--effort", options.effort.name, "--seed", options.seed),
    ]
    method = replace(report.method, command=command_line(format_.kind, *words))
    report = replace(report, method=method)
    if folder:
        folder.write(limited_files(report, pool.unplayed))
    return LimitedResult(report)
