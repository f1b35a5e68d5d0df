"""Matchups, the length of a game and going first, under the saved rules and the edited ones."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

import numpy as np

from decklab.engine.outcomes import UNFINISHED
from decklab.model.pool import Deck
from decklab.players.agents import Agent
from decklab.run.batches import Request
from decklab.run.match import Match
from decklab.stats.intervals import Estimate, mean_score
from decklab.stats.paired import pooled
from decklab.stats.verdicts import Band
from decklab.studies import efforts
from decklab.studies.evaluate import Games, Variant, evaluate
from decklab.studies.lengths import mean_length
from decklab.studies.results import Change, Inline, OmittedIfNone, Score
from decklab.studies.scoring import FIRST_PLAYER
from decklab.studies.shifts import Shift, Shifts
from decklab.studies.study import Pair, Study

_MOST_MIRRORS = 6


@dataclass(frozen=True)
class Figure:
    """There is a `shift` from `before` only where the edits change the games."""

    value: Estimate
    before: OmittedIfNone[float | None] = None
    shift: OmittedIfNone[Change | None] = None


@dataclass(frozen=True)
class RuleShifts:
    """`going_first` is the first player's score where a deck meets itself, as in the report."""

    shifts: Inline[Shifts]
    length: Figure
    going_first: Figure
    unfinished: float


@dataclass(frozen=True)
class Earlier:
    """The legal decks as they were before the edits, by name, and who played them."""

    decks: Mapping[str, Deck]
    player: Agent


def rule_shifts(study: Study, pairs: Sequence[Pair], earlier: Earlier) -> Iterator[RuleShifts]:
    """Ever sharper ones. Before and after are played on the same deals."""
    mirrors = study.mirrors[:_MOST_MIRRORS]
    versions = {pair: _versions(study.match("compare", *pair), earlier) for pair in pairs}
    versions |= {pair: _versions(study.match("seats", *pair), earlier) for pair in mirrors}
    matches = {at.pack().digest: at for both in versions.values() for at in both}
    digests = {pair: [at.pack().digest for at in both] for pair, both in versions.items()}
    blocks, most = (
        study.blocks(at, parts=len(pairs)) for at in (efforts.FIRST_SHIFTS, efforts.SHIFTS)
    )
    games, done = dict[str, Games](), 0
    while done < most:
        requests = [Request(match, min(blocks, most) - done, done) for match in matches.values()]
        (more,) = evaluate([Variant()], requests, study.runner, "Playing", lengths=True)
        games = {key: _joined(games.get(key), at) for key, at in zip(matches, more, strict=True)}
        done, blocks = min(blocks, most), 2 * blocks
        met = {pair: (games[old], games[new]) for pair, (old, new) in digests.items()}
        rows = [_row(study, pair, *met[pair]) for pair in pairs]
        yield RuleShifts(
            Shifts(rows, Score(mean_score([row.score for row in rows])), 2 * done, 2 * most),
            _length([met[pair] for pair in pairs], earlier),
            _going_first([met[pair] for pair in mirrors], earlier),
            fmean(float(np.mean(met[pair][1].winners == UNFINISHED)) for pair in pairs),
        )


def _versions(new: Match, earlier: Earlier) -> tuple[Match, Match]:
    if not _was_played(new, earlier):
        return new, new
    decks = [earlier.decks[deck.name] for deck in new.decks]
    return replace(new, decks=decks, agents=[earlier.player] * 2), replace(new, baselines=decks)


def _was_played(match: Match, earlier: Earlier) -> bool:
    return all(deck.name in earlier.decks for deck in match.decks)


def _joined(first: Games | None, more: Games) -> Games:
    if not first:
        return more
    request = Request(more.request.match, first.request.blocks + more.request.blocks)
    winners, turns = np.append(first.winners, more.winners), np.append(first.turns, more.turns)
    return replace(first, request=request, winners=winners, turns=turns)


def _row(study: Study, pair: Pair, old: Games, new: Games) -> Shift:
    deck, opponent = (study.decks[at].name for at in pair)
    row = Shift(deck, opponent, new.score(), Band(*study.pool.balance.band).verdict(new.score()))
    if old is new:
        return row
    return replace(row, before=old.score().value, shift=Change(pooled([new.score_change(old)])))


def _can_compare(met: Sequence[tuple[Games, Games]], earlier: Earlier) -> bool:
    """A deck that is new would count as one that the edits leave alone."""
    is_known = all(_was_played(new.request.match, earlier) for _, new in met)
    return is_known and any(old is not new for old, new in met)


def _length(met: Sequence[tuple[Games, Games]], earlier: Earlier) -> Figure:
    before, after = (mean_length(games.turns for games in side) for side in zip(*met, strict=True))
    if not _can_compare(met, earlier):
        return Figure(after)
    return Figure(after, before.value, Change(pooled([new.length_change(old) for old, new in met])))


def _going_first(met: Sequence[tuple[Games, Games]], earlier: Earlier) -> Figure:
    before, after = (
        mean_score([games.score(FIRST_PLAYER) for games in side]) for side in zip(*met, strict=True)
    )
    if not _can_compare(met, earlier):
        return Figure(after)
    change = pooled([new.score_change(old, FIRST_PLAYER) for old, new in met])
    return Figure(after, before.value, Change(change))
