"""`build`: the strongest legal deck against a field, within a builder's limits."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from statistics import median_low

from decklab.api import given_or_own, input_files
from decklab.api.forecasts import build_work
from decklab.decks.collection import under_limited_rules
from decklab.decks.legality import require_legal, warn_about
from decklab.formats.decks.writer import deck_file, deck_text
from decklab.formats.outputs import OutputFile, PathLike
from decklab.games.registry import game_of
from decklab.model.pool import Deck, Pool
from decklab.optimize.decks.build import Build, BuiltDeck
from decklab.optimize.decks.constraints import (
    Constraints,
    checked_size,
    copies_allowed,
    copies_kept,
)
from decklab.players.agents import AgentNames, parse_agents
from decklab.render.build import deck_comment
from decklab.run.progress import Progress
from decklab.studies.efforts import DEFAULT_EFFORT, parse_effort
from decklab.studies.results import Interrupted, Result, Rows
from decklab.studies.roster import roster_of
from decklab.studies.study import Options, open_study


class BuildResult(Result):
    figures: BuiltDeck
    cards = Rows()
    matchups = Rows()
    swaps = Rows()

    @property
    def deck(self) -> Deck:
        return self.figures.deck


def build(
    pool: Pool,
    *,
    against: Sequence[Deck] | None = None,
    start: Deck | None = None,
    colours: Sequence[str] = (),
    size: int | None = None,
    keep: Sequence[str] = (),
    ban: Sequence[str] = (),
    owned: Deck | None = None,
    max_swaps: int | None = None,
    out: PathLike | None = None,
    effort: str = DEFAULT_EFFORT,
    seed: int = 0,
    agent: AgentNames | None = None,
    practice: int | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    progress: Progress | None = None,
) -> BuildResult:
    """Search for the best deck against some decks, or the pool's own.

    Two agents are the built deck's and the field's.
    """
    if owned:
        pool, limited_size = under_limited_rules(pool), pool.rules["limited_deck_size"]
        size = limited_size if size is None and isinstance(limited_size, int) else size
    given = [deck for deck in (*(against or []), start) if deck]
    require_legal(replace(deck, pool=pool) for deck in given)
    ours, theirs = parse_agents(agent, 2)
    options = Options(parse_effort(effort), seed, agent, practice, jobs, cluster, progress)
    field = roster_of(pool, given_or_own(pool, against), theirs.name, seed)
    warn_about([start] if start and start not in field.decks else [])
    most = copies_allowed(pool, colours, ban, owned)
    usual = median_low(map(game_of(pool).deck_size, [start] if start else field.decks))
    if owned:
        usual = min(usual, game_of(pool).deck_size(Constraints(pool, None, most).everything))
    size = usual if size is None else checked_size(pool, size)
    limits = Constraints(pool, size, most, copies_kept(pool, keep, start, most), start, max_swaps)
    inputs = input_files([*given, owned] if owned else given, pool)
    file = None if out is None else OutputFile(out, inputs)
    with open_study(pool, field, options, forecast=build_work) as study:
        search = Build(study, limits, study.agent(ours.name), Path(out).stem if out else "built")
        try:
            built = search.run()
        except KeyboardInterrupt:
            raise Interrupted(_written(search.so_far(), file)) from None
    return _written(built, file)


def _written(built: BuiltDeck, file: OutputFile | None) -> BuildResult:
    built = replace(built, text=deck_text(built.deck, deck_comment(built)))
    if file:
        file.write(deck_file(built.deck, file.path.suffix, deck_comment(built)))
    return BuildResult(built)
