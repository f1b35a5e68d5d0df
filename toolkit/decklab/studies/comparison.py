"""What a change did: the same matches before and after it, on the same deals."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from decklab.run.batches import Request
from decklab.run.match import Match
from decklab.run.runner import Runner
from decklab.stats.intervals import Estimate, mean_score
from decklab.stats.verdicts import Band
from decklab.studies.paired import NO_CHANGE, pooled, score_difference
from decklab.studies.results import Json
from decklab.studies.scoring import FIRST_PLAYER
from decklab.studies.tally import Tally


@dataclass(frozen=True)
class Rematch:
    """A match after a change and, unless one of its decks is new, before it."""

    after: Match
    after_games: np.ndarray
    before: Match | None = None
    before_games: np.ndarray | None = None

    @property
    def is_unchanged(self) -> bool:
        return self.before_games is self.after_games

    def scores(self, place: int) -> tuple[Estimate | None, Estimate]:
        before = Tally(self.before, self.before_games).score(place) if self.before else None
        return before, Tally(self.after, self.after_games).score(place)

    def row(self, place: int, band: Band) -> Json:
        names = [deck.name for deck in self.after.decks]
        return {"deck": names[place], "opponent": names[1 - place], **summary([self], place, band)}

    def flipped_game(self) -> int | None:
        """A game that changed hands the way the matchup moved: a short one, but no freak."""
        if self.before_games is None:
            return None
        gainer = int(score_difference(self.before_games, self.after_games).value < 0)
        flips = np.flatnonzero(
            (self.before_games["winner"] == 1 - gainer) & (self.after_games["winner"] == gainer)
        )
        lengths = self.before_games["decisions"][flips] + self.after_games["decisions"][flips]
        return (
            int(flips[np.argsort(lengths, kind="stable")[len(flips) // 4]]) if len(flips) else None
        )


def play_rematches(
    runner: Runner, pairs: Sequence[tuple[Match | None, Match]], blocks: int
) -> list[Rematch]:
    """Each later match gets the earlier one's seed and slots. A repeat is played once."""
    pairs = [
        (old, replace(new, seed=old.seed, baselines=old.decks) if old else new)
        for old, new in pairs
    ]
    matches = {match.packed.digest: match for pair in pairs for match in pair if match}
    played = runner.play("Comparing", [Request(match, blocks) for match in matches.values()])
    games = {digest: run.outcomes for digest, run in zip(matches, played, strict=True)}
    return [
        Rematch(new, games[new.packed.digest], old, games[old.packed.digest] if old else None)
        for old, new in pairs
    ]


def summary(rematches: Sequence[Rematch], place: int, band: Band) -> Json:
    """A deck's or FIRST_PLAYER's mean score before and after. `low` and `high` bound the change."""
    befores, afters = zip(*(rematch.scores(place) for rematch in rematches), strict=True)
    after = mean_score(afters)
    row: Json = {"before": None, "after": after.value, "change": None, "low": None, "high": None}
    if all(befores):
        differences = [
            score_difference(rematch.before_games, rematch.after_games, place)
            for rematch in rematches
            if rematch.before_games is not None
        ]
        change = (
            NO_CHANGE if all(rematch.is_unchanged for rematch in rematches) else pooled(differences)
        )
        row |= {"before": mean_score(befores).value, **change.to_dict("change")}
    return {**row, "after_low": after.low, "after_high": after.high, "verdict": band.verdict(after)}


def seat_summary(mirrors: Sequence[Rematch], band: Band) -> Json:
    return summary([mirror for mirror in mirrors if mirror.before] or mirrors, FIRST_PLAYER, band)
