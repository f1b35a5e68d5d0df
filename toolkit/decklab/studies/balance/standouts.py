"""The cards that stand out from their peers, once the judging player agrees."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import median

from decklab.model.card import Card
from decklab.stats.intervals import Estimate
from decklab.studies import efforts
from decklab.studies.balance.experiments import measure
from decklab.studies.balance.impact import (
    MATTERS,
    card_impacts,
    flag_cards,
    hosts_among_all,
    hosts_for,
    impact_experiment,
)
from decklab.studies.balance.oversized import FAIR, Duel, oversized_cards
from decklab.studies.study import Study

# A card stands out if it is this many times as far from the middle of its peers as the usual peer.
# For normal figures that is two standard deviations.
_FAR = 3
_FEWEST_PEERS = 8
_MOST_CANDIDATES = 6


@dataclass(frozen=True)
class Standout:
    """`fence` is the edge of its peers' range on its `side`: 1 if too strong, -1 if too weak.

    `judged` is what each copy adds. If a `duel` showed that, the fence is a score in that duel.
    """

    card: Card
    side: int
    fence: float
    judged: Estimate
    evidence: str
    duel: Duel | None = None

    @property
    def fault(self) -> str:
        return "strong" if self.side > 0 else "weak"

    @property
    def flag(self) -> str:
        return "overpowered" if self.side > 0 else "underpowered"


@dataclass(frozen=True)
class Standing:
    """Each card's impact, as the study's quick player measures it."""

    study: Study
    impacts: Mapping[str, Estimate]

    def suspects(self) -> dict[str, int]:
        """The cards that seem too strong (1) or too weak (-1), by id."""
        fences = beyond_peers(self.study.cards, self.impacts)
        return {card_id: 1 if fence > 0 else -1 for card_id, fence in fences.items()}

    def confirmed(self, stage: str) -> list[Standout]:
        """Those that the judge confirms on fresh games, the most serious first."""
        study = self.study
        oversized = {
            duel.card.id: Standout(
                duel.card, 1, FAIR, duel.per_copy(study, score), duel.told(study, score), duel
            )
            for duel, score in oversized_cards(study, stage)
        }
        others = (found for found in self._by_impact(stage) if found.card.id not in oversized)
        return [*oversized.values(), *others]

    def _by_impact(self, stage: str) -> list[Standout]:
        study, fences = self.study, beyond_peers(self.study.cards, self.impacts)
        farthest = sorted(fences, key=lambda card_id: -abs(self.impacts[card_id].value))
        cards = [study.pool.by_id[card_id] for card_id in farthest[:_MOST_CANDIDATES]]
        hosts = hosts_among_all(study, cards)
        experiments = [impact_experiment(study, card, hosts[card.id]) for card in cards]
        blocks = [study.blocks(efforts.CARD_CONFIRMATION, parts=len(cards))] * len(cards)
        judged = zip(cards, measure(study, stage, experiments, blocks), strict=True)
        return [
            Standout(card, impact.side(), fences[card.id], impact, each_copy(impact))
            for card, impact in judged
            if impact and impact.side() * self.impacts[card.id].value > 0
        ]


def each_copy(impact: Estimate) -> str:
    return f"each copy {'adds' if impact.value >= 0 else 'costs'} {impact.as_points()} of score"


def screen_cards(study: Study, budget: efforts.Budget, stage: str) -> Standing:
    quick = study.screening
    return Standing(
        study, card_impacts(quick, quick.cards, hosts_for(quick, quick.cards), budget, stage)
    )


def beyond_peers(cards: Sequence[Card], impacts: Mapping[str, Estimate]) -> dict[str, float]:
    """The cards whose impact is sure, and beyond a fence around their peers', each with that fence.

    A card's peers are those of its type, or all cards if its type has few.
    """
    by_type = defaultdict(list)
    measured = [card for card in cards if card.id in impacts]
    for card in measured:
        by_type[card.type].append(impacts[card.id].value)
    everyone = [impacts[card.id].value for card in measured]
    ranges = {
        type_: _range_of(own if len(own) >= _FEWEST_PEERS else everyone)
        for type_, own in by_type.items()
    }
    sure, fences = flag_cards(impacts), {}
    for card in measured:
        (low, high), impact = ranges[card.type], impacts[card.id].value
        if card.id in sure and not low <= impact <= high:
            fences[card.id] = high if impact > 0 else low
    return fences


def _range_of(impacts: Sequence[float]) -> tuple[float, float]:
    middle = median(impacts)
    reach = _FAR * median(abs(impact - middle) for impact in impacts)
    return min(-MATTERS, middle - reach), max(MATTERS, middle + reach)
