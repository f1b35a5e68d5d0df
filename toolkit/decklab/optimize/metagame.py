"""`meta`: adds the best reply to the present mix of decks, until no reply gains."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

import numpy as np

from decklab.formats.outputs import OutputFolder, PathLike, json_text
from decklab.games.loading import input_files
from decklab.model.deck import Deck
from decklab.model.pool import Pool
from decklab.optimize.arena import Arena
from decklab.optimize.constraints import Constraints, checked_size, copies_allowed
from decklab.optimize.deck_search import DeckSearch
from decklab.optimize.degenerate import degenerate_warnings
from decklab.optimize.pool_output import POOL_NAMES, pool_folder_files
from decklab.players.agents import DEFAULT_AGENT
from decklab.run.runner import Progress, Runner
from decklab.stats.intervals import Estimate
from decklab.stats.nash import nash_mix
from decklab.studies.effort import DEFAULT_EFFORT, parse_effort
from decklab.studies.field import play_pairs
from decklab.studies.results import Interrupted, Json, Result, Rows
from decklab.studies.roster import roster_of
from decklab.studies.study import Study
from decklab.studies.validation import deck_rows

_MOST_REPLIES = 6
_WORTH_ADDING = 0.51
_STRONG_SHARE = 0.02
# Blocks at standard effort.
_REPLY_BLOCKS = 450_000
_CONFIRMING_BLOCKS = 10_000
_MATCHUP_BLOCKS = 5_000


class MetaResult(Result):
    decks = Rows()
    matchups = Rows()


class _Metagame:
    """The decks so far, and their matchups from games that no search has seen."""

    def __init__(self, study: Study, limits: Constraints) -> None:
        self.study, self._limits = study, limits
        self.given = len(study.decks)
        self.scores: dict[tuple[int, int], Estimate] = {}
        self.mix = [0.0] * self.given
        self.last_reply: Estimate | None = None
        self.search: DeckSearch | None = None

    def solve(self) -> None:
        self._extend(self.study)
        while True:
            reply, self.last_reply = self._best_reply()
            if (
                self.last_reply.low <= _WORTH_ADDING
                or len(self.study.decks) - self.given == _MOST_REPLIES
            ):
                return
            self._extend(self.with_deck(reply))

    def with_deck(self, deck: Deck) -> Study:
        return replace(
            self.study,
            decks=[*self.study.decks, deck],
            agents=[*self.study.agents, self.study.agents[0]],
        )

    def _best_reply(self) -> tuple[Deck, Estimate]:
        study = self.study
        name = next(
            n for n in map("found-{}".format, count(1)) if all(d.name != n for d in study.decks)
        )
        arena = Arena(study, self.mix, study.agents[0], name)
        self.search = DeckSearch(arena, self._limits, name, study.decks)
        stage = f"Reply {len(study.decks) - self.given + 1}"
        reply = self.search.run(stage, study.blocks(_REPLY_BLOCKS))
        return reply, arena.measure(stage, [reply], study.blocks(_CONFIRMING_BLOCKS)).score(0)

    def _extend(self, study: Study) -> None:
        pairs = [pair for pair in study.pairs if pair not in self.scores]
        field = play_pairs(study, "Matchups", pairs, [study.blocks(_MATCHUP_BLOCKS)] * len(pairs))
        scores = self.scores | {pair: field.score(*pair) for pair in pairs}
        matrix = np.full((len(study.decks),) * 2, 0.5)
        for (deck, opponent), score in scores.items():
            matrix[deck, opponent], matrix[opponent, deck] = score.value, 1 - score.value
        self.study, self.scores, self.mix, self.search = study, scores, nash_mix(matrix), None


def meta(
    pool: Pool,
    *,
    decks: Sequence[Deck] | None = None,
    size: int | None = None,
    out: PathLike | None = None,
    effort: str = DEFAULT_EFFORT,
    seed: int = 0,
    agent: str = DEFAULT_AGENT,
    jobs: int | None = None,
    cluster: str | None = None,
    progress: Progress | None = None,
) -> MetaResult:
    """Find the decks that a pool leads to, of one `size` or of any that is legal."""
    level, roster = parse_effort(effort), roster_of(pool, decks, agent, seed)
    limits = Constraints(
        pool, None if size is None else checked_size(pool, size), copies_allowed(pool)
    )
    folder = (
        None if out is None else OutputFolder(out, input_files(roster.listed, pool), POOL_NAMES)
    )
    with Runner(jobs, progress, cluster) as runner:
        game = _Metagame(Study(pool, roster.decks, roster.agents, runner, level, seed), limits)
        try:
            game.solve()
            warnings = degenerate_warnings(game.study, game.given, _strong(game))
        except KeyboardInterrupt:
            if game.search:
                game.study, game.mix = game.with_deck(game.search.best), [*game.mix, 0.0]
            raise Interrupted(_finish(game, None, folder)) from None
    return _finish(game, warnings, folder)


def _strong(game: _Metagame) -> list[Deck]:
    return [
        deck
        for deck, share in zip(game.study.decks, game.mix, strict=True)
        if share >= _STRONG_SHARE
    ]


def _finish(
    game: _Metagame, warnings: list[Json] | None, folder: OutputFolder | None
) -> MetaResult:
    """An interrupted search has no `warnings`, and no figure for how beatable its mix is."""
    study, strong = game.study, _strong(game)
    reply = None if warnings is None else game.last_reply
    named = [{"id": card.id, "name": study.pool.label(card)} for card in study.cards if strong]
    data = {
        "confirmed": reply is not None,
        "seed": study.seed,
        "decks": [
            {
                "name": deck.name,
                "share": share,
                "found": index >= game.given,
                "size": study.rules.deck_size(deck),
                "cards": deck_rows(deck),
            }
            for index, (deck, share) in enumerate(zip(study.decks, game.mix, strict=True))
        ],
        "matchups": [
            {"deck": study.decks[a].name, "opponent": study.decks[b].name, **figure.to_dict()}
            for pair, score in game.scores.items()
            for (a, b), figure in ((pair, score), (pair[::-1], score.complement()))
        ],
        "best_reply": reply.to_dict() if reply else None,
        "settled": reply is not None and reply.low <= _WORTH_ADDING,
        "in_every_strong_deck": [
            card for card in named if all(card["id"] in d.counts for d in strong)
        ],
        "in_no_strong_deck": [
            card for card in named if not any(card["id"] in d.counts for d in strong)
        ],
        "warnings": warnings or [],
    }
    if folder:
        folder.write(
            {**pool_folder_files(study.pool, study.decks), "summary.json": json_text(data)}
        )
    return MetaResult(data)
