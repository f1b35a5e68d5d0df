"""Each card's figures in some events."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from decklab.formats import Json
from decklab.stats import clusters
from decklab.stats.discoveries import discoveries
from decklab.stats.intervals import Estimate
from decklab.studies.limited.bounds import Intervals, intervals_of
from decklab.studies.limited.events import Events
from decklab.studies.results import Change, Inline, OmittedIfNone
from decklab.studies.validation import described

BOMB, UNPLAYED = "bomb", "unplayed"
BOMB_RATING = 0.03
UNPLAYED_RATE = 0.05
_FALSE_DISCOVERIES = 0.05
_FEWEST_COPIES_SEEN = 20


@dataclass(frozen=True)
class CardRow:
    """`opened` is the copies in one player's packs, and `opening` the score that each one brings.

    `play_rate` is of the copies that players had, as far as a deck may hold them.
    """

    columns: Inline[Json]
    label: str
    rating: Estimate | None
    play_rate: float | None
    mean_pick: OmittedIfNone[float | None]
    opened: float
    opening: Change | None
    flag: str | None
    intervals: Intervals

    @property
    def id(self) -> str:
        return str(self.columns["id"])


def card_rows(events: Events, ratings: Sequence[Estimate | None]) -> list[CardRow]:
    """The best rated first."""
    entries = events.entries
    cards, rarities = entries.bots.cards, entries.format.recipe.rarities
    usable = np.minimum(entries.held, cards.limits.clip(min=1))
    in_decks, event_of = entries.decks * entries.has_deck[:, None], entries.event_of
    had, played = usable.sum(0), in_decks.sum(0)
    gains = _gains_by_opening(events)
    are_sure = discoveries([gain.p_value if gain else 1 for gain in gains], _FALSE_DISCOVERIES)
    rows = []
    for index, card in enumerate(cards.cards):
        rating, gain, play_rate, pick = ratings[index], gains[index], None, None
        opened = clusters.ratio(entries.opened[:, index], np.ones(len(event_of)), event_of)
        if had[index]:
            play_rate = clusters.share(in_decks[:, index], usable[:, index], event_of)
        if had[index] and entries.picks is not None:
            pick = clusters.ratio(entries.picks[:, index], entries.held[:, index], event_of)
        flag = None
        if rating and rating.low > BOMB_RATING and gain and gain.value > 0 and are_sure[index]:
            flag = BOMB
        elif had[index] >= _FEWEST_COPIES_SEEN and played[index] < UNPLAYED_RATE * had[index]:
            # Unless the experiments bear them out, the bots may just have misjudged it.
            flag = None if rating and rating.value >= 0 else UNPLAYED
        rows.append(
            CardRow(
                columns=described(cards.pool, card) | {"rarity": rarities[card.id]},
                label=cards.pool.label(card),
                rating=rating,
                play_rate=play_rate.value if play_rate else None,
                mean_pick=pick.value if pick else None,
                opened=opened.value,
                opening=Change(gain) if gain else None,
                flag=flag,
                intervals=intervals_of(play_rate=play_rate, opened=opened)
                | intervals_of(1, mean_pick=pick),
            )
        )
    return sorted(rows, key=lambda row: -row.rating.value if row.rating else np.inf)


def _gains_by_opening(events: Events) -> list[Estimate | None]:
    """Packs are dealt at random, so this is an experiment, and rests on no model of a deck."""
    scored, at_stake = events.records
    played = at_stake > 0
    scores, event_of = scored[played] / at_stake[played], events.entries.event_of[played]
    return [clusters.slope(copies, scores, event_of) for copies in events.entries.opened[played].T]
