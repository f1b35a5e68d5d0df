"""All that a report says of cards: their impact and rates, and what their stats are worth."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from decklab.formats import Json
from decklab.stats.intervals import Estimate
from decklab.studies.balance import findings
from decklab.studies.balance.card_rates import (
    CardRates,
    card_rates,
    field_facts,
    hosted_facts,
    play_rates,
)
from decklab.studies.balance.dominance import Dominated, dominated_cards, net_stats
from decklab.studies.balance.impact import (
    StatWorth,
    hosts_for,
    stat_worth,
)
from decklab.studies.balance.standouts import Standout
from decklab.studies.field import Field
from decklab.studies.results import Change, Inline
from decklab.studies.validation import described

_FEWEST_FOR_A_TREND = 3


@dataclass(frozen=True)
class CardRow:
    """The `impact` of a card with a `flag` is from the judging player's games, as `confirmed`."""

    columns: Inline[Json]
    label: str
    impact: Estimate | None
    net_stats: int | None
    in_decks: int
    measured_in: list[str]
    flag: str | None
    confirmed: Change | None
    rates: Inline[CardRates]


@dataclass(frozen=True)
class StatTrend:
    """A straight line through impact against net stats, for the cards of one type.

    `expected` is each card's impact on that line. `farthest_first` orders their indices.
    """

    type: str
    stats: dict[str, int]
    cards: list[CardRow]
    expected: list[float]
    farthest_first: list[int]


@dataclass(frozen=True)
class PoolCards:
    """Impacts and the worth of stats take many games, which the players in `screened_by` play."""

    screened_by: list[str]
    cards: list[CardRow]
    stat_worth: list[StatWorth]
    dominated: list[Dominated]
    stat_directions: dict[str, int]

    @property
    def by_impact(self) -> list[CardRow]:
        """The cards that some deck can use, the strongest first."""
        return sorted((card for card in self.cards if card.impact), key=_impact, reverse=True)

    @property
    def trends(self) -> list[StatTrend]:
        """One for each type with enough cards, the commonest first."""
        types = defaultdict(list)
        for card in self.cards:
            if card.impact and card.net_stats is not None:
                types[card.columns["type"]].append(card)
        groups = [cards for cards in types.values() if len(cards) >= _FEWEST_FOR_A_TREND]
        return [
            _trend(cards, self.stat_directions) for cards in sorted(groups, key=len, reverse=True)
        ]


def study_cards(
    field: Field, impacts: Mapping[str, Estimate], standouts: Sequence[Standout]
) -> tuple[PoolCards, list[findings.Finding]]:
    study = field.study
    hosts = hosts_for(study, study.cards)
    dominated = dominated_cards(study.pool)
    flagged = {found.card.id: found for found in standouts}
    in_decks = Counter(card_id for deck in study.decks for card_id in deck.counts)
    in_no_deck = [card for card in study.cards if not in_decks[card.id]]
    facts = field_facts(field).vstack(hosted_facts(study, "Cards in no deck", in_no_deck, hosts))
    rates, directions = card_rates(facts), dict(study.game.directions)
    rows = [
        CardRow(
            columns=described(study.pool, card),
            label=study.pool.label(card),
            impact=impacts.get(card.id),
            net_stats=net_stats(study.game, card) if _stats_of(card.values, directions) else None,
            in_decks=in_decks[card.id],
            measured_in=[host.deck.name for host in hosts[card.id]],
            flag=flagged[card.id].flag if card.id in flagged else None,
            confirmed=Change(flagged[card.id].judged) if card.id in flagged else None,
            rates=rates.get(card.id, CardRates()),
        )
        for card in study.cards
    ]
    found = [
        *findings.card_findings(study, standouts),
        *findings.unplayed_findings(study, play_rates(facts), impacts),
        *findings.dominated_findings(dominated, impacts),
    ]
    quick = study.screening
    names = list(dict.fromkeys(quick.players.agents))
    return PoolCards(names, rows, stat_worth(quick), dominated, directions), found


def _stats_of(values: Mapping[str, object], directions: Mapping[str, int]) -> dict[str, int]:
    return {stat: way for stat, way in directions.items() if way and values.get(stat) is not None}


def _impact(card: CardRow) -> float:
    return card.impact.value if card.impact else 0.0


def _trend(cards: list[CardRow], directions: Mapping[str, int]) -> StatTrend:
    stats = np.array([card.net_stats for card in cards], np.float64)
    impacts = np.array([_impact(card) for card in cards])
    expected = np.polyval(np.polyfit(stats, impacts, deg=1 if np.ptp(stats) else 0), stats)
    farthest = np.argsort(-np.abs(impacts - expected), kind="stable")
    summed = {at: way for card in cards for at, way in _stats_of(card.columns, directions).items()}
    return StatTrend(cards[0].columns["type"], summed, cards, expected.tolist(), farthest.tolist())
