"""`tune`: the fewest stat points to change so that every matchup is inside a band."""

from collections.abc import Sequence

from decklab.errors import InputError
from decklab.formats.outputs import OutputFolder, PathLike, json_text
from decklab.games.loading import input_files
from decklab.games.registry import game_of
from decklab.model.deck import Deck
from decklab.model.pool import Pool
from decklab.optimize.arena import Arena
from decklab.optimize.constraints import Constraints, copies_allowed
from decklab.optimize.deck_search import DeckSearch
from decklab.optimize.patch_notes import patch_notes
from decklab.optimize.patch_search import PatchSearch
from decklab.optimize.patches import Patch, Workbench, points
from decklab.optimize.pool_output import POOL_NAMES, pool_folder_files
from decklab.players.agents import DEFAULT_AGENT, AgentNames
from decklab.run.runner import Progress, Runner
from decklab.stats.verdicts import Band
from decklab.studies.effort import DEFAULT_EFFORT, parse_effort
from decklab.studies.field import play_pairs
from decklab.studies.results import Interrupted, Json, Result, Rows
from decklab.studies.roster import roster_of
from decklab.studies.study import Study
from decklab.studies.validation import deck_rows

_NOTES = "patch-notes.txt"
# Blocks at standard effort: for each matchup, and for the rebuilt deck.
_CONFIRMING_BLOCKS = 40_000
_SIDE_CHECK_BLOCKS = 5_000
_MATCHUPS_AT_FULL_PRECISION = 6
_REBUILD_BLOCKS = 200_000


class TuneResult(Result):
    changes = Rows()
    matchups = Rows()

    def __init__(self, data: Json, pool: Pool) -> None:
        super().__init__(data)
        self.pool = pool


def tune(
    pool: Pool,
    *,
    decks: Sequence[Deck] | None = None,
    band: tuple[float, float] = (0.45, 0.55),
    lock: Sequence[str] = (),
    unlock: Sequence[str] = (),
    out: PathLike | None = None,
    effort: str = DEFAULT_EFFORT,
    seed: int = 0,
    agent: AgentNames = DEFAULT_AGENT,
    jobs: int | None = None,
    cluster: str | None = None,
    progress: Progress | None = None,
) -> TuneResult:
    """Balance some decks, or the pool's own. Cards that start in play are locked at first."""
    aim, level, roster = Band(*band), parse_effort(effort), roster_of(pool, decks, agent, seed)
    if roster.generated or len(roster.decks) < 2:
        raise InputError("Tuning balances decks against each other, and needs two legal ones.")
    locked = {card.id for card in pool.cards if not game_of(pool).is_shuffled(card)}
    locked = locked - {pool.card(name).id for name in unlock} | {
        pool.card(name).id for name in lock
    }
    folder = (
        None
        if out is None
        else OutputFolder(out, input_files(roster.listed, pool), [*POOL_NAMES, _NOTES])
    )
    with Runner(jobs, progress, cluster) as runner:
        bench = Workbench(Study(pool, roster.decks, roster.agents, runner, level, seed), locked)
        search = PatchSearch(bench, aim)
        try:
            figures = _confirm(bench, search.run(), aim)
        except KeyboardInterrupt:
            unconfirmed = {"confirmed": False, "reached": False, "matchups": []}
            raise Interrupted(_finish(bench, search.best, aim, unconfirmed, folder)) from None
    return _finish(bench, search.best, aim, figures, folder)


def _matchup_rows(study: Study, stage: str, band: Band, blocks: int) -> list[Json]:
    each = study.blocks(blocks * min(1, _MATCHUPS_AT_FULL_PRECISION / len(study.pairs)))
    return play_pairs(study, stage, study.pairs, [each] * len(study.pairs)).matchup_rows(band)


def _confirm(bench: Workbench, patch: Patch, band: Band) -> Json:
    """The search's own scores flatter what it picked, so everything shown is measured afresh."""
    tuned = bench.study.with_pool(bench.pool(patch))
    after = _matchup_rows(tuned, "Confirming", band, _CONFIRMING_BLOCKS)
    before = _matchup_rows(bench.study, "Before the patch", band, _SIDE_CHECK_BLOCKS)
    player = tuned.other_style
    return {
        "confirmed": True,
        "reached": all(row["verdict"] == "balanced" for row in after),
        "matchups": [
            {**row, "before": was["score"]} for row, was in zip(after, before, strict=True)
        ],
        "other_player": {
            "agent": player,
            "matchups": _matchup_rows(
                tuned.played_by(player), f"Under {player}", band, _SIDE_CHECK_BLOCKS
            ),
        },
        "rebuilt_deck": _rebuilt(tuned),
    }


def _rebuilt(tuned: Study) -> Json:
    """Balanced lists are no use if a little deck building beats them all."""
    arena = Arena(tuned, [1.0] * len(tuned.decks), tuned.agents[0], "rebuild")
    limits = Constraints(
        tuned.pool, tuned.rules.deck_size(tuned.decks[0]), copies_allowed(tuned.pool)
    )
    deck = DeckSearch(arena, limits, "rebuilt", tuned.decks).run(
        "Rebuilding", tuned.blocks(_REBUILD_BLOCKS)
    )
    score = arena.measure("Rebuilding", [deck], tuned.blocks(_SIDE_CHECK_BLOCKS)).score(0)
    return {**score.to_dict(), "cards": deck_rows(deck)}


def _finish(
    bench: Workbench, patch: Patch, band: Band, figures: Json, folder: OutputFolder | None
) -> TuneResult:
    tuned = bench.study.with_pool(bench.pool(patch))
    data = {
        "band": [band.low, band.high],
        "seed": tuned.seed,
        "points": points(patch),
        "changes": bench.change_rows(patch),
        **figures,
    }
    data["notes"] = patch_notes(data)
    if folder:
        files = pool_folder_files(tuned.pool, tuned.decks)
        folder.write({**files, _NOTES: data["notes"], "summary.json": json_text(data)})
    return TuneResult(data, tuned.pool)
