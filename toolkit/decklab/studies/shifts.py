"""Matchups before and after some edits: roughly at once, and more sharply with every round."""

from collections import OrderedDict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from decklab.model.pool import Deck
from decklab.run.batches import Request
from decklab.run.match import Match
from decklab.run.runner import Runner
from decklab.stats.intervals import Estimate, mean_score
from decklab.stats.paired import pooled
from decklab.stats.verdicts import Band, Verdict
from decklab.studies import efforts
from decklab.studies.evaluate import Games, Variant, evaluate
from decklab.studies.results import Change, OmittedIfNone, Score
from decklab.studies.study import Pair, Study

_MATCHES_KEPT = 2_000
_NO_GAMES = np.zeros(0, np.int8)


@dataclass(frozen=True)
class Shift:
    """There is a `shift` from `before` only where the edits change the games."""

    deck: str
    opponent: str
    score: Estimate
    verdict: Verdict
    before: OmittedIfNone[float | None] = None
    shift: OmittedIfNone[Change | None] = None


@dataclass(frozen=True)
class Shifts:
    """Each matchup has had so many `games`. `overall` is the mean score of the first decks."""

    matchups: list[Shift]
    overall: Score
    games: int
    most_games: int


class KnownGames:
    """The winners of the matches played lately, so that an edit replays only those it changes."""

    def __init__(self) -> None:
        self._winners: OrderedDict[str, np.ndarray] = OrderedDict()

    def first(self, blocks: int, matches: Mapping[str, Match], runner: Runner) -> dict[str, Games]:
        """The first so many blocks of some matches, by digest."""
        known = {digest: self._winners.get(digest, _NO_GAMES) for digest in matches}
        lacking = {
            digest: Request(match, blocks - played, played)
            for digest, match in matches.items()
            if (played := len(known[digest]) // match.block) < blocks
        }
        (played_now,) = evaluate([Variant()], list(lacking.values()), runner, "Playing")
        for digest, games in zip(lacking, played_now, strict=True):
            known[digest] = np.concatenate([known[digest], games.winners])
        for digest, winners in known.items():
            self._winners[digest] = winners
            self._winners.move_to_end(digest)
        while len(self._winners) > _MATCHES_KEPT:
            self._winners.popitem(last=False)
        return {
            digest: Games(
                Request(match, blocks), known[digest][: blocks * match.block], _NO_GAMES, _NO_GAMES
            )
            for digest, match in matches.items()
        }


def sharpening(
    study: Study, pairs: Sequence[Pair], earlier: Mapping[str, Deck], known: KnownGames
) -> Iterator[Shifts]:
    """`earlier` has the legal decks as they were before the edits, by name."""
    matches: dict[str, Match] = {}

    def noted(match: Match) -> str:
        matches[digest := match.pack().digest] = match
        return digest

    def versions(pair: Pair) -> tuple[str, str]:
        new = study.match("compare", *pair)
        if not all(deck.name in earlier for deck in new.decks):
            return (noted(new),) * 2
        old = replace(new, decks=[earlier[deck.name] for deck in new.decks])
        return noted(old), noted(replace(new, baselines=old.decks))

    digests, band = list(map(versions, pairs)), Band(*study.pool.balance.band)
    first, most = (
        study.blocks(at, parts=len(pairs)) for at in (efforts.FIRST_SHIFTS, efforts.SHIFTS)
    )
    for blocks in _doubling(first, most):
        games = known.first(blocks, matches, study.runner)
        rows = [
            _shift([study.decks[deck].name for deck in pair], games[old], games[new], band)
            for pair, (old, new) in zip(pairs, digests, strict=True)
        ]
        yield Shifts(rows, Score(mean_score([row.score for row in rows])), 2 * blocks, 2 * most)


def _doubling(blocks: int, most: int) -> Iterator[int]:
    while blocks < most:
        yield blocks
        blocks *= 2
    yield most


def _shift(names: Sequence[str], before: Games, after: Games, band: Band) -> Shift:
    row = Shift(names[0], names[1], after.score(), band.verdict(after.score()))
    if before is after:
        return row
    change = Change(pooled([after.score_change(before)]))
    return replace(row, before=before.score().value, shift=change)
