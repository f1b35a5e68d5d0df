"""`report`: studies a pool's balance, and writes the page, charts and tables."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace

from decklab.advice.advice import Advice, Edit
from decklab.advice.report import Report, TypicalGame, study_balance
from decklab.api import given_or_own, output_folder
from decklab.api.command_lines import (
    agent_words,
    command_line,
    deck_word,
    pool_words,
    practice_words,
)
from decklab.api.forecasts import report_work
from decklab.api.pool_output import pool_folder_files
from decklab.formats.outputs import PathLike
from decklab.model.pool import Deck, Pool
from decklab.players.agents import AgentNames, parse_agents
from decklab.render.report_files import PATCHED, report_files, report_names
from decklab.run.batches import WORK_OF_MATCH
from decklab.run.progress import Progress
from decklab.studies.efforts import DEFAULT_EFFORT, Effort, parse_effort
from decklab.studies.replay import Recording, record
from decklab.studies.results import Result, Rows
from decklab.studies.roster import roster_of
from decklab.studies.study import Options, Players, open_study

# Games are kept here until the report is written. Each is found by a digest of its whole match, so
# after an edit to the pool a report uses those that still apply and no others.
_UNFINISHED = ".unfinished"
_ANY_REPORT = {"command": "report"}
# Fewer games than these are as quick to play again as to store and look up.
_WORTH_STORING = 2 * WORK_OF_MATCH
# More would make the page too heavy to send to anyone. The others get their command instead.
_MOST_REPLAYS = 45
_MOST_DECISIONS = 2_000


class ReportResult(Result):
    figures: Report
    findings = Rows()
    decks = Rows()
    matchups = Rows()
    cards = Rows()
    combos = Rows()


def balance_report(
    pool: Pool,
    *,
    decks: Sequence[Deck] | None = None,
    out: PathLike | None = None,
    effort: str | Effort = DEFAULT_EFFORT,
    seed: int = 0,
    agent: AgentNames | None = None,
    practice: int | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    progress: Progress | None = None,
) -> ReportResult:
    """Study a pool's balance with some decks, or its own, and write the report into `out`."""
    options = Options(parse_effort(effort), seed, agent, practice, jobs, cluster, progress)
    roster = roster_of(pool, given_or_own(pool, decks), agent, seed)
    generated = roster.decks if roster.generated else []
    names = (
        [*report_names(generated), *_patched_files(pool, roster.decks)] if out is not None else []
    )
    folder = output_folder(out, names, roster.listed, pool)
    # One agent for each deck counts the illegal decks too, so those need theirs in the command.
    agents = parse_agents(agent, len(generated or roster.listed))
    chosen = [word for deck in decks or [] for word in ("--deck", deck_word(deck))]
    players = [*chosen, *(agent_words(agents) if agent else []), *practice_words(practice)]
    with open_study(pool, roster, options, forecast=report_work) as study, ExitStack() as stack:
        if folder:
            store = folder.path / _UNFINISHED
            stack.enter_context(study.runner.storing(store, _ANY_REPORT, least_work=_WORTH_STORING))
        report = _with_commands(study_balance(study, roster), pool_words(pool), players)
    if folder:
        files = report_files(
            report, _recordings(report), _pairs_at_work(report), generated, pool.unplayed
        )
        folder.write(files | _patched_files(report.advice.pool, roster.decks))
        shutil.rmtree(store, ignore_errors=True)
    return ReportResult(report)


def _with_commands(report: Report, pool: list[str], players: list[str]) -> Report:
    """Adds the commands that repeat the report, try its advice and replay its games."""
    method, games = report.method, report.typical_games
    line = command_line("report", *pool, *players, "--effort", method.effort, "--seed", method.seed)
    if not report.generated_decks:
        games = [replace(game, command=_replay_command(game, pool)) for game in games]
    trained = practice_words(method.players.practice if report.player_check.trained_on else None)
    advice = _advice_with_commands(report.advice, [*pool, *players, *trained])
    return replace(report, advice=advice, method=replace(method, command=line), typical_games=games)


def _advice_with_commands(advice: Advice, words: list[str]) -> Advice:
    def trying(command: str, *edits: Edit) -> str:
        return command_line(command, *words, *(word for at in edits for word in _edit_words(at)))

    edits = [
        replace(edit, command=trying("build" if edit.purpose == "best-deck" else "compare", edit))
        for edit in advice.changes
    ]
    return replace(advice, changes=edits, command=trying("compare", *edits) if edits else None)


def _edit_words(edit: Edit) -> tuple[str, str]:
    change = edit.change
    if change.kind == "rule":
        return "--rule", f"{change.stat}={change.after}"
    return "--set", f"{edit.label}.{change.stat}={change.cell or change.after}"


def _patched_files(pool: Pool, decks: Sequence[Deck]) -> dict[str, str | bytes]:
    return {f"{PATCHED}/{name}": text for name, text in pool_folder_files(pool, decks).items()}


def _replay_command(game: TypicalGame, pool: list[str]) -> str:
    agents = game.match.agents
    practised = practice_words(Players.of(agents).practice or None)
    options = [*agent_words(agents), *practised, "--seed", game.seed, "--index", game.index]
    return command_line("replay", *map(deck_word, game.match.decks), "--pool", *pool, *options)


def _pairs_at_work(report: Report) -> list[Recording]:
    return [record(combo.game.match, combo.game.index) for combo in report.combinations.combos]


def _recordings(report: Report) -> Iterator[tuple[int, Recording]]:
    """Typical games by row: those of the most lopsided matchups, if not all."""
    short = [(row, game) for row, game in report.games_by_lead if game.decisions <= _MOST_DECISIONS]
    for row, game in short[:_MOST_REPLAYS]:
        yield row, record(game.match, game.index)
