"""What a change did: the same matches before and after it, on the same deals."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from decklab.decks.legality import is_legal
from decklab.model.pool import Deck, Pool
from decklab.players.agents import Agent
from decklab.run.batches import Request
from decklab.run.match import Match, derive_seed
from decklab.stats.intervals import Estimate, mean_score
from decklab.stats.paired import NO_CHANGE, pooled
from decklab.stats.verdicts import Band, Verdict
from decklab.studies import efforts
from decklab.studies.differences import Differences, differences
from decklab.studies.evaluate import Games
from decklab.studies.field import each_matchup_once
from decklab.studies.recent import RecentGames
from decklab.studies.results import Inline, Internal, OmittedIfNone
from decklab.studies.roster import Roster
from decklab.studies.scoring import FIRST_PLAYER
from decklab.studies.study import Pair, Players, Study


@dataclass(frozen=True)
class ScoreChange:
    """A score before and after. Where a deck is new, there is no `before` and no `change`.

    `now` is the score after, with its interval.
    """

    before: float | None
    after: float
    change: Estimate | None
    after_low: float
    after_high: float
    verdict: Verdict
    now: Internal[Estimate]

    @property
    def is_untouched(self) -> bool:
        """Whether the very same games were played before and after."""
        return self.change == NO_CHANGE


@dataclass(frozen=True)
class MatchupChange:
    deck: str
    opponent: str
    score: Inline[ScoreChange]


@dataclass(frozen=True)
class FlippedGame:
    """The number of a game that one deck won before the change, and the other after it."""

    before: Match
    after: Match
    index: int


@dataclass(frozen=True)
class Comparison:
    """It has `passed` if, after the change, every deck is legal and no matchup is lopsided."""

    old: str
    new: str
    band: Band
    seed: int
    players: Inline[Players]
    differences: Differences
    matchups: list[MatchupChange]
    left_out: list[str]
    first_player: ScoreChange
    against_field: OmittedIfNone[ScoreChange | None]
    passed: bool
    flipped: Internal[FlippedGame | None]

    @property
    def columns(self) -> tuple[str, str]:
        """What to call the two versions: by name, if they are two decks of different names."""
        return (
            (self.old, self.new)
            if self.against_field and self.old != self.new
            else ("Before", "After")
        )

    @property
    def each_matchup_once(self) -> list[MatchupChange]:
        return each_matchup_once(self.matchups)

    @property
    def most_changed_first(self) -> list[MatchupChange]:
        def size(row: MatchupChange) -> float:
            return abs(row.score.change.value) if row.score.change else 0

        return sorted(self.each_matchup_once, key=size, reverse=True)


@dataclass(frozen=True)
class _Rematch:
    """A match's games before a change, unless one of its decks is new, and after it."""

    decks: Sequence[Deck]
    before: Games | None
    after: Games


def compare_pools(
    old: Pool,
    old_decks: Sequence[Deck],
    study: Study,
    roster: Roster,
    band: Band,
    recent: RecentGames,
) -> Comparison:
    """The study is of the new pool. Decks are matched by name."""
    earlier = {deck.name: deck for deck in old_decks}
    later = {deck.name: deck for deck in roster.listed}
    playable = {name: deck for name, deck in earlier.items() if is_legal(deck)}
    agents = replace(study, decks=[]).with_pool(old).agents

    def versions(pair: Pair) -> tuple[Match | None, Match]:
        new = study.match("compare", *pair)
        decks = [playable[deck.name] for deck in new.decks if deck.name in playable]
        before = replace(new, decks=decks, agents=[agents[deck] for deck in pair])
        return before if len(decks) == 2 else None, new

    pairs = *study.pairs, *study.mirrors
    rematches = _play(study, list(map(versions, pairs)), recent, len(study.mirrors))
    matchups, mirrors = rematches[: len(study.pairs)], rematches[len(study.pairs) :]
    lists = [(earlier.get(name), later.get(name)) for name in sorted(earlier | later)]
    rows = [_matchup_change(rematch, place, band) for rematch in matchups for place in (0, 1)]
    return Comparison(
        old=old.name,
        new=study.pool.name,
        band=band,
        seed=study.seed,
        players=study.players,
        differences=differences(old, study.pool, lists),
        matchups=rows,
        left_out=roster.left_out,
        first_player=_score_change([m for m in mirrors if m.before] or mirrors, FIRST_PLAYER, band),
        against_field=None,
        passed=_none_lopsided(rows) and not roster.left_out,
        flipped=_flipped_game(matchups or mirrors),
    )


def compare_decks(old: Deck, new: Deck, agent: Agent, study: Study, band: Band) -> Comparison:
    """The study's decks are the field, and `agent` plays the two decks."""
    field = [
        Match([old, rival], [agent, theirs], derive_seed(study.seed, "compare", rival.name))
        for rival, theirs in zip(study.decks, study.agents, strict=True)
    ]
    rematches = _play(
        study, [(m, replace(m, decks=[new, m.decks[1]])) for m in field], RecentGames()
    )
    rows = [_matchup_change(rematch, 0, band) for rematch in rematches]
    return Comparison(
        old=old.name,
        new=new.name,
        band=band,
        seed=study.seed,
        players=Players.of(field[0].agents),
        differences=differences(old.pool, new.pool, [(old, new)]),
        matchups=rows,
        left_out=[],
        first_player=_score_change(rematches, FIRST_PLAYER, band),
        against_field=_score_change(rematches, 0, band),
        passed=_none_lopsided(rows),
        flipped=_flipped_game(rematches),
    )


def _play(
    study: Study,
    versions: Sequence[tuple[Match | None, Match]],
    recent: RecentGames,
    mirrors: int = 0,
) -> list[_Rematch]:
    """Each new match is dealt as like the old as can be. One that is no different is not played.

    So many of the last are `mirrors`.
    """
    olds, news = {}, {}
    for index, (old, new) in enumerate(versions):
        budget = (
            efforts.COMPARISON if index < len(versions) - mirrors else efforts.COMPARISON_MIRRORS
        )
        blocks = study.blocks(budget, *new.agents, parts=len(versions))
        if old:
            olds[index], new = Request(old, blocks), replace(new, baselines=old.decks)
        if not old or old.pack().digest != new.pack().digest:
            news[index] = Request(new, blocks)
    played = recent.play([*olds.values(), *news.values()], study.runner, "Comparing")
    before = dict(zip(olds, played[: len(olds)], strict=True))
    after = before | dict(zip(news, played[len(olds) :], strict=True))
    return [
        _Rematch(new.decks, before.get(index), after[index])
        for index, (_, new) in enumerate(versions)
    ]


def _matchup_change(rematch: _Rematch, place: int, band: Band) -> MatchupChange:
    names = [deck.name for deck in rematch.decks]
    return MatchupChange(names[place], names[1 - place], _score_change([rematch], place, band))


def _score_change(rematches: Sequence[_Rematch], place: int, band: Band) -> ScoreChange:
    """The mean score of a deck, or of FIRST_PLAYER, over some matches."""
    after = mean_score([rematch.after.score(place) for rematch in rematches])
    pairs = [(rematch.before, rematch.after) for rematch in rematches if rematch.before]
    before = change = None
    if len(pairs) == len(rematches):
        before = mean_score([old.score(place) for old, _ in pairs]).value
        change = pooled([new.score_change(old, place) for old, new in pairs])
        if all(old is new for old, new in pairs):
            change = NO_CHANGE
    verdict = band.verdict(after)
    return ScoreChange(before, after.value, change, after.low, after.high, verdict, now=after)


def _none_lopsided(rows: Sequence[MatchupChange]) -> bool:
    return all(row.score.verdict != "lopsided" for row in rows)


def _flipped_game(rematches: Sequence[_Rematch]) -> FlippedGame | None:
    """From the matchup that moved most, a game that changed hands the way that it moved."""
    pairs = [(rematch.before, rematch.after) for rematch in rematches if rematch.before]
    moves = {(old, new): new.score_change(old).value for old, new in pairs}
    for before, after in sorted(moves, key=lambda pair: -abs(moves[pair])):
        gainer = int(moves[before, after] < 0)
        flips = np.flatnonzero((before.winners == 1 - gainer) & (after.winners == gainer))
        if len(flips):
            # A quarter of the way up by length: a short game, but no freak.
            by_length = np.argsort(before.decisions[flips] + after.decisions[flips], kind="stable")
            index = int(flips[by_length[len(flips) // 4]])
            return FlippedGame(before.request.match, after.request.match, index)
    return None
