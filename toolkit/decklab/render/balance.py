"""`report`: studies a pool and writes the page, charts and tables."""

import shutil
from collections.abc import Sequence
from contextlib import nullcontext

from decklab.formats.outputs import OutputFolder, PathLike
from decklab.games.loading import input_files
from decklab.model.deck import Deck
from decklab.model.pool import Pool
from decklab.players.agents import DEFAULT_AGENT, AgentNames, parse_agents
from decklab.render.balance_files import report_files, report_names
from decklab.render.viewer import viewer_data
from decklab.run.runner import Progress, Runner
from decklab.studies.balance import study_balance
from decklab.studies.effort import DEFAULT_EFFORT, Effort, parse_effort
from decklab.studies.field import Field
from decklab.studies.provenance import agent_words, command_line, deck_word, pool_words
from decklab.studies.replay import Recording, typical_game
from decklab.studies.results import Json, Result, Rows
from decklab.studies.roster import roster_of
from decklab.studies.study import Study

# Games are kept here until the report is written. Each is found by a digest of its whole match, so
# after an edit to the pool a report uses those that still apply and no others.
_UNFINISHED = ".unfinished"
_ANY_REPORT = {"command": "report"}
# More would make the page too heavy to send to anyone. The others get their command instead.
_MOST_REPLAYS = 45
_MOST_DECISIONS = 2_000


class ReportResult(Result):
    findings = Rows()
    decks = Rows()
    matchups = Rows()
    cards = Rows()


def balance_report(
    pool: Pool,
    *,
    decks: Sequence[Deck] | None = None,
    out: PathLike | None = None,
    effort: str | Effort = DEFAULT_EFFORT,
    seed: int = 0,
    agent: AgentNames = DEFAULT_AGENT,
    jobs: int | None = None,
    cluster: str | None = None,
    progress: Progress | None = None,
) -> ReportResult:
    """Study a pool's balance with some decks, or its own, and write the report into `out`."""
    level, roster = parse_effort(effort), roster_of(pool, decks, agent, seed)
    made = roster.decks if roster.generated else []
    inputs = input_files(roster.listed, pool)
    folder = None if out is None else OutputFolder(out, inputs, report_names(made))
    with Runner(jobs, progress, cluster) as runner:
        study = Study(pool, roster.decks, roster.agents, runner, level, seed)
        with runner.storing(folder.path / _UNFINISHED, _ANY_REPORT) if folder else nullcontext():
            data, field = study_balance(study, roster)
    source = pool_words(pool)
    chosen = [word for deck in decks or [] for word in ("--deck", deck_word(deck))]
    # One agent for each deck counts the illegal decks too, so those need theirs in the command.
    agents = parse_agents(agent, study.rules, len(made or roster.listed))
    options = [*chosen, *agent_words(agents), "--effort", level.name, "--seed", seed]
    data["method"]["command"] = command_line("report", *source, *options)
    data["typical_games"] = _typical_games(field, None if roster.generated else source)
    if folder:
        folder.write(report_files(data, _replays(field, data["typical_games"]), made))
        shutil.rmtree(folder.path / _UNFINISHED, ignore_errors=True)
    return ReportResult(data)


def _typical_games(field: Field, source: list[str] | None) -> list[Json]:
    rows = []
    for pair in field.study.pairs or field.study.mirrors:
        match, outcomes = field.tallies[pair].match, field.played[pair].outcomes
        index = typical_game(outcomes)
        options = [*agent_words(match.agents), "--seed", match.seed, "--index", index]
        words = ["replay", *map(deck_word, match.decks), "--pool", *(source or []), *options]
        rows.append(
            {
                "deck": match.decks[0].name,
                "opponent": match.decks[1].name,
                **field.score(*pair).to_dict(),
                "seed": match.seed,
                "index": index,
                "turns": int(outcomes["turns"][index]),
                "decisions": int(outcomes["decisions"][index]),
                "command": command_line(*words) if source else None,
            }
        )
    return rows


def _replays(field: Field, games: list[Json]) -> dict[int, Json]:
    """The viewer's data by row, for the most lopsided matchups if not for all."""
    pairs = field.study.pairs or field.study.mirrors
    short = [row for row, game in enumerate(games) if game["decisions"] <= _MOST_DECISIONS]
    rows = sorted(short, key=lambda row: -abs(games[row]["score"] - 0.5))[:_MOST_REPLAYS]
    return {
        row: viewer_data(Recording(field.tallies[pairs[row]].match, games[row]["index"]))
        for row in rows
    }
