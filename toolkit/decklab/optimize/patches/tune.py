"""The fewest stat points to change so that every matchup is inside a band."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from decklab.games.registry import game_of
from decklab.model.pool import Pool
from decklab.optimize.decks.constraints import Constraints, copies_allowed
from decklab.optimize.decks.opponents import Opponents
from decklab.optimize.decks.search import DeckSearch
from decklab.optimize.patches.search import PatchSearch
from decklab.optimize.patches.space import CardParameter, PatchSpace, points
from decklab.stats.intervals import Estimate
from decklab.stats.verdicts import Band
from decklab.studies import efforts
from decklab.studies.field import MatchupRow, play_pairs
from decklab.studies.results import Inline, Internal, OmittedIfNone
from decklab.studies.study import Players, Study
from decklab.studies.validation import DeckEntry, deck_entries


@dataclass(frozen=True)
class Change:
    """One number on one card. For a number within a text, `cell` is the new text."""

    id: str
    name: str
    stat: str
    before: int
    after: int
    text: str
    cell: OmittedIfNone[str | None]


@dataclass(frozen=True)
class TunedMatchup(MatchupRow):
    before: float


@dataclass(frozen=True)
class OtherPlayer:
    agent: str
    matchups: Sequence[MatchupRow]


@dataclass(frozen=True)
class RebuiltDeck:
    beats_the_lists: Internal[bool]
    score: Estimate
    cards: Sequence[DeckEntry]


@dataclass(frozen=True)
class TunedPool:
    """Nothing has been measured unless it is `confirmed`. `notes` are its patch notes."""

    pool: Internal[Pool]
    band: Band
    seed: int
    players: Inline[Players]
    points: int
    changes: Sequence[Change]
    confirmed: bool = False
    reached: bool = False
    matchups: Sequence[TunedMatchup] = ()
    other_player: OmittedIfNone[OtherPlayer | None] = None
    rebuilt_deck: OmittedIfNone[RebuiltDeck | None] = None
    notes: str = ""


class Tuning:
    """Balances a study's decks, without changing the cards whose ids are `locked`."""

    def __init__(self, study: Study, locked: set[str], band: Band) -> None:
        self._study, self._band = study, band
        self._space = PatchSpace(study, locked)
        self._search = PatchSearch(self._space, band)

    def so_far(self) -> TunedPool:
        patch = self._search.best
        pool = self._space.patched_pool(patch)
        changes = [_change(pool, target, amount) for target, amount in self._space.changes(patch)]
        study = self._study
        return TunedPool(pool, self._band, study.seed, study.players, points(patch), changes)

    def run(self) -> TunedPool:
        """The search's own scores flatter what it picked, so all that is shown is measured anew."""
        tuned = self._space.patched_study(self._search.run())
        after = self._matchups(tuned, "Confirming", efforts.TUNE_CONFIRMATION)
        before = self._matchups(self._study, "Before the patch", efforts.TUNE_SIDE_CHECK)
        rows, agent = zip(after, before, strict=True), tuned.other_style
        other = self._matchups(tuned.played_by(agent), f"Under {agent}", efforts.TUNE_SIDE_CHECK)
        return replace(
            self.so_far(),
            confirmed=True,
            reached=all(row.verdict == "balanced" for row in after),
            matchups=[TunedMatchup(**vars(now), before=was.score.value) for now, was in rows],
            other_player=OtherPlayer(agent, other),
            rebuilt_deck=self._rebuilt(tuned),
        )

    def _matchups(self, study: Study, stage: str, budget: efforts.Budget) -> list[MatchupRow]:
        pairs = study.pairs
        blocks = [study.blocks(budget, parts=len(pairs))] * len(pairs)
        return play_pairs(study, stage, pairs, blocks).matchups(self._band)

    def _rebuilt(self, tuned: Study) -> RebuiltDeck:
        """Balanced lists are no use if a little deck building beats them all."""
        opponents, size = Opponents(tuned, "rebuild"), tuned.rules.deck_size(tuned.decks[0])
        limits = Constraints(tuned.pool, size, copies_allowed(tuned.pool))
        deck = DeckSearch(opponents, limits, "rebuilt").run("Rebuilding", efforts.TUNE_REBUILD)
        score = opponents.score("Rebuilding", deck, efforts.TUNE_REBUILT_SCORE)
        return RebuiltDeck(score.low > self._band.high, score, deck_entries(deck))


def locked_cards(pool: Pool, lock: Sequence[str], unlock: Sequence[str]) -> set[str]:
    """The ids of the cards named in `lock`, and of those that start in play unless unlocked."""
    in_play = {card.id for card in pool.cards if not game_of(pool).is_shuffled(card)}
    unlocked, locked = ({pool.card(name).id for name in names} for names in (unlock, lock))
    return (in_play - unlocked) | locked


def _change(patched: Pool, target: CardParameter, amount: int) -> Change:
    card, parameter = target.card, target.parameter
    before, after = parameter.value, parameter.value + amount
    text = f"{patched.label(card)}: {parameter.label} {before} to {after}"
    cell = patched.by_id[card.id].text(parameter.column)
    return Change(card.id, card.name, parameter.column, before, after, text, cell or None)
