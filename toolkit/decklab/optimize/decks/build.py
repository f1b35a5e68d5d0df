"""The strongest legal deck against a field, within a builder's limits."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median_low
from typing import TypedDict

from decklab.games.registry import game_of
from decklab.model.pool import Deck
from decklab.optimize.decks.constraints import Constraints
from decklab.optimize.decks.hill_climb import changed
from decklab.optimize.decks.opponents import Opponents
from decklab.optimize.decks.search import DeckSearch
from decklab.players.agents import Agent
from decklab.stats.intervals import Estimate
from decklab.studies.efforts import BUILD_CONFIRMATION, BUILD_SEARCH, BUILD_SWAPS
from decklab.studies.results import Change, DeckScore, Inline, Internal, OmittedIfNone
from decklab.studies.study import Players, Study
from decklab.studies.validation import DeckEntry, deck_entries


@dataclass(frozen=True)
class NamedCard:
    """`name` includes the id where the name alone could mean another card."""

    id: str
    name: str


# No dataclass can have a field called `in`.
SwappedCards = TypedDict("SwappedCards", {"out": NamedCard | None, "in": NamedCard | None})


@dataclass(frozen=True)
class Swap:
    """Its `gain` is on top of the swaps before it, so that the gains add up."""

    cards: Inline[SwappedCards]
    copies: int
    gain: Estimate


@dataclass(frozen=True)
class Matchup:
    opponent: str
    score: Estimate


@dataclass(frozen=True, kw_only=True)
class BuiltDeck:
    """Nothing has been measured unless it is `confirmed`. `text` is for its deck file."""

    deck: Internal[Deck]
    confirmed: bool = False
    score: Estimate | None = None
    matchups: Sequence[Matchup] = ()
    swaps: Sequence[Swap] = ()
    start: OmittedIfNone[DeckScore | None] = None
    gain: OmittedIfNone[Change | None] = None
    against: Sequence[str]
    seed: int
    players: Inline[Players]
    size: int
    cards: Sequence[DeckEntry]
    text: str = ""


class Build:
    """Builds a deck for `agent` to play against a study's decks."""

    def __init__(self, study: Study, limits: Constraints, agent: Agent, name: str) -> None:
        self._study, self._start, self._agent = study, limits.start, agent
        self._opponents = Opponents(study, "build", agent=agent)
        self._search = DeckSearch(self._opponents, limits, name)

    def so_far(self) -> BuiltDeck:
        deck, study = self._search.best, self._study
        return BuiltDeck(
            deck=deck,
            against=[opponent.name for opponent in study.decks],
            seed=study.seed,
            players=Players.of([self._agent, study.agents[0]]),
            size=study.game.deck_size(deck),
            cards=deck_entries(deck),
        )

    def run(self) -> BuiltDeck:
        """The search's own scores flatter what it picked, so all that is shown is measured anew."""
        deck, start = self._search.run("Building a deck", BUILD_SEARCH), self._start
        decks = [deck, start] if start else [deck]
        measured = self._opponents.measure("Scoring the built deck", decks, BUILD_CONFIRMATION)
        matchups = [Matchup(*row) for row in measured[0].by_opponent().items()]
        built = replace(self.so_far(), confirmed=True, score=measured[0].score(), matchups=matchups)
        if not start:
            return built
        return replace(
            built,
            swaps=self._measured_swaps(start, deck),
            start=DeckScore(start.name, measured[1].score()),
            gain=Change(measured[0].gain_over(measured[1])),
        )

    def _measured_swaps(self, start: Deck, deck: Deck) -> list[Swap]:
        pool = deck.pool

        def named(card_id: str | None) -> NamedCard | None:
            return NamedCard(card_id, pool.label(pool.by_id[card_id])) if card_id else None

        swaps, steps = _swaps_between(start, deck), [start]
        for (out, in_), copies in swaps.items():
            changes = {card: change for card, change in ((out, -copies), (in_, copies)) if card}
            steps.append(changed(replace(steps[-1], pool=pool), changes))
        measured = self._opponents.measure("Weighing the swaps", steps, BUILD_SWAPS)
        gains = (after.gain_over(before) for before, after in pairwise(measured))
        return [
            Swap({"out": named(out), "in": named(in_)}, copies, gain)
            for ((out, in_), copies), gain in zip(swaps.items(), gains, strict=True)
        ]


def best_against_lists(study: Study) -> BuiltDeck:
    """Just what `build` finds. A shorter search would show that a deck exists, and no more."""
    size = median_low(map(study.game.deck_size, study.decks))
    limits = Constraints.of(study.pool, size)
    return Build(study, limits, study.agents[0], "built").run()


def _swaps_between(start: Deck, deck: Deck) -> Counter[tuple[str | None, str | None]]:
    """Copies by the card that leaves and the card that arrives, of the same type where possible."""
    cards, rules = deck.pool.by_id, game_of(deck.pool)
    leaving = list((Counter(start.counts) - Counter(deck.counts)).elements())
    swaps: Counter[tuple[str | None, str | None]] = Counter()
    arriving = (Counter(deck.counts) - Counter(start.counts)).elements()
    for in_ in sorted(arriving, key=lambda card_id: rules.is_shuffled(cards[card_id])):
        out = max(leaving, key=lambda card_id: cards[card_id].type == cards[in_].type, default=None)
        swaps[out, in_] += 1
        if out is not None:
            leaving.remove(out)
    return swaps + Counter((out, None) for out in leaving)
