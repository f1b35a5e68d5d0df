"""The kinds of deck that players end up with, and how each colour or tribe fares."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from decklab.decks.pack_recipe import DRAFT
from decklab.stats import clusters
from decklab.stats.intervals import Estimate
from decklab.studies.limited.bounds import Intervals, intervals_of
from decklab.studies.limited.card_set import CardSet
from decklab.studies.limited.events import Entries, Events
from decklab.studies.results import Internal

MIXED = "mixed"
THEME_SHARE = 0.2
"""A deck plays a theme if this much of it belongs to the theme."""
_SOUGHT = 1.15
_HEAVY = 1.3  # In standard deviations of the decks' numbers of a type.


@dataclass(frozen=True)
class Archetype:
    name: str
    share: float
    score: Estimate
    intervals: Intervals


@dataclass(frozen=True)
class Rating:
    rating: Estimate


@dataclass(frozen=True)
class Theme:
    """A colour or a tribe. `share` is of the decks that play it, and `score` is theirs.

    `supplied` is how often the packs hold enough of it: one player's, or in a draft the table's.
    It `is_sought` if decks hold clearly more of it than packs do.
    """

    name: str
    share: float
    supplied: float
    score: Estimate | None
    cards: Rating
    intervals: Intervals
    is_sought: Internal[bool] = True


def archetype_names(entries: Entries) -> np.ndarray:
    """For each player: their deck's themes, or in a pool with none, the type that it leans on."""
    cards = entries.bots.cards
    if cards.theme_names:
        names = np.array(cards.theme_names, object)
        return np.array([" + ".join(names[row]) or MIXED for row in _play(cards, entries.decks)])
    counts = entries.decks @ cards.types
    leaning = (counts - counts.mean(0)) / counts.std(0).clip(min=1)
    heavy = np.array([f"{name}-heavy" for name in cards.type_names])
    return np.where(leaning.max(1) >= _HEAVY, heavy[leaning.argmax(1)], MIXED)


def archetypes(events: Events, names: np.ndarray) -> list[Archetype]:
    """The commonest first."""
    has_deck = events.entries.has_deck
    groups = {name: has_deck & (names == name) for name in sorted(set(names[has_deck].tolist()))}
    rows = []
    for name, own in groups.items():
        share = _share_of_decks(events.entries, own)
        rows.append(Archetype(name, share.value, _score(events, own), intervals_of(share=share)))
    return sorted(rows, key=lambda row: -row.share)


def themes(events: Events, ratings: Sequence[Estimate]) -> list[Theme]:
    entries = events.entries
    cards, has_deck = entries.bots.cards, entries.has_deck
    playing = _play(cards, entries.decks) & has_deck[:, None]
    sought = (entries.decks[has_deck].mean(0) - _SOUGHT * cards.average_deck) @ cards.themes > 0
    rows = []
    for name, own, enough, rating, is_sought in zip(
        cards.theme_names, playing.T, supply(entries).T, ratings, sought, strict=True
    ):
        share = _share_of_decks(entries, own)
        supplied = clusters.share(enough, np.ones(len(enough)), np.arange(len(enough)))
        figures = share.value, supplied.value, _score(events, own) if own.any() else None
        intervals = intervals_of(share=share, supplied=supplied)
        rows.append(Theme(name, *figures, Rating(rating), intervals, bool(is_sought)))
    return rows


def supply(entries: Entries) -> np.ndarray:
    """For each event and theme, the share of its players whose packs held enough of the theme."""
    cards = entries.bots.cards
    opened = entries.opened.reshape(entries.count, entries.format.players, -1)
    if entries.format.kind == DRAFT:
        opened = opened.sum(1, keepdims=True)
    return np.asarray(_play(cards, cards.usable(opened)).mean(1))


def _play(cards: CardSet, decks: np.ndarray) -> np.ndarray:
    return np.asarray(decks @ cards.themes >= THEME_SHARE * cards.size)


def _share_of_decks(entries: Entries, players: np.ndarray) -> Estimate:
    return clusters.share(players * 1.0, entries.has_deck * 1.0, entries.event_of)


def _score(events: Events, players: np.ndarray) -> Estimate:
    scored, at_stake = events.records
    return clusters.share(scored * players, at_stake * players, events.entries.event_of)
