"""Experiments on what one copy of a card, or one point of a stat, does for a deck."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from random import Random

from decklab.decks.generation import generate_deck, most_copies, swapped
from decklab.decks.legality import errors_in
from decklab.model.card import Card
from decklab.model.limits import MAX_STAT
from decklab.model.pool import Deck
from decklab.run.match import derive_seed
from decklab.stats.discoveries import discoveries
from decklab.stats.intervals import Estimate
from decklab.studies import efforts
from decklab.studies.balance.experiments import Edit, Experiment, Host, hosts_of, measure
from decklab.studies.study import Study

MATTERS = 0.005
"""The least impact worth a designer's attention: half a point of score for each copy."""
FALSE_DISCOVERY_RATE = 0.05
_MOST_HOSTS = 8


@dataclass(frozen=True)
class StatWorth:
    """What one more point of a stat, on one copy of a card of this type, adds to a deck's score."""

    type: str
    stat: str
    worth: Estimate


def hosts_for(study: Study, cards: Sequence[Card]) -> dict[str, list[Host]]:
    """Some decks that can use each card. Where none of the study's can, one is generated."""
    game, rng = study.game, Random(derive_seed(study.seed, "hosts"))
    given, generated = hosts_of(study), list[Host]()
    # One order for all cards, so that they share their hosts' games.
    shuffled = Random(study.seed).sample(given, len(given))
    hosts = {}
    for card in sorted(cards, key=lambda card: card.id):
        holders = [host for host in shuffled if card.id in host.deck.counts]
        offered = dict.fromkeys([*holders[: _MOST_HOSTS // 2], *shuffled])
        some = set(islice((at for at in offered if game.can_use(at.deck, card)), _MOST_HOSTS))
        able = [host for host in given if host in some]
        able = able or list(islice((at for at in generated if game.can_use(at.deck, card)), 1))
        if not able and (deck := generate_deck(study.pool, card, rng, f"host for {card.id}")):
            able = [Host(deck, study.agents[0], range(len(study.decks)))]
            generated += able
        hosts[card.id] = able
    return hosts


def hosts_among_all(study: Study, cards: Sequence[Card]) -> dict[str, list[Host]]:
    """The hosts that some cards have when all are measured: a generated one serves several."""
    given = hosts_of(study)
    is_hosted = all(any(study.game.can_use(at.deck, card) for at in given) for card in cards)
    return hosts_for(study, cards if is_hosted else study.cards)


def impact_experiment(
    study: Study, card: Card, hosts: Sequence[Host], original: Card | None = None
) -> Experiment:
    """An edited card is measured against the same slots as its `original`."""
    return [edit for host in hosts for edit in _swaps(study, card, host, original or card)]


def _swaps(study: Study, card: Card, host: Host, original: Card) -> list[Edit]:
    """The card against each slot of its type in turn, its own slots included."""
    deck, game = host.deck, study.game
    own = [(other, count) for other, count in deck.entries() if game.is_shuffled(other)]
    kin = [(other, count) for other, count in own if other.type == card.type]
    # Against nothing but itself, even a broken card would measure 0.
    if any(other.values != original.values for other, _ in kin):
        own = kin
    slots = sum(count for _, count in own)
    if deck.counts.get(card.id, 0) < max(1, most_copies(study.pool, card)):
        return [Edit(host, partial(_swap, deck, other, card), n / slots) for other, n in own]
    return [Edit(host, partial(_swap, deck, card, other), n / slots, -1) for other, n in own]


def _swap(deck: Deck, out: Card, in_: Card) -> Deck | None:
    if out.id == in_.id:
        return deck
    edited = swapped(deck, out.id, in_.id)
    # Where a card is measured by taking it out, its stand-ins are often at their own limits. They
    # only stand for the deck's average card, so the limit does not bind them.
    return None if any(error.code != "too-many-copies" for error in errors_in(edited)) else edited


def card_impacts(
    study: Study,
    cards: Sequence[Card],
    hosts: dict[str, list[Host]],
    budget: efforts.Budget = efforts.CARD_IMPACT,
    stage: str = "Card impact",
) -> dict[str, Estimate]:
    experiments = (impact_experiment(study, card, hosts[card.id]) for card in cards)
    blocks = [study.blocks(budget, parts=len(cards))] * len(cards)
    results = zip(cards, measure(study, stage, experiments, blocks), strict=True)
    return {card.id: impact for card, impact in results if impact}


def impact_of(study: Study, stage: str, card_id: str, budget: efforts.Budget) -> Estimate | None:
    card = study.pool.by_id[card_id]
    experiment = impact_experiment(study, card, hosts_for(study, [card])[card_id])
    return measure(study, stage, [experiment], [study.blocks(budget)])[0]


def flag_cards(impacts: Mapping[str, Estimate]) -> dict[str, str]:
    """The cards whose impact is beyond chance, allowing for how many were tested, and matters."""
    found = discoveries([impact.p_value for impact in impacts.values()], FALSE_DISCOVERY_RATE)
    return {
        card_id: "overpowered" if impact.value > 0 else "underpowered"
        for (card_id, impact), is_found in zip(impacts.items(), found, strict=True)
        if is_found and abs(impact.value) >= MATTERS
    }


def stat_worth(study: Study) -> list[StatWorth]:
    """Each stat of each type of card, the most valuable first."""
    experiments: dict[tuple[str, str], list[Edit]] = defaultdict(list)
    for host in hosts_of(study):
        for card, copies in host.deck.entries():
            for stat in study.game.directions:
                if card.values.get(stat) is not None and card.stat(stat) < MAX_STAT:
                    # All copies are raised at once, for a clearer signal, and share the credit.
                    make = partial(_raised, host.deck, card, stat)
                    experiments[card.type, stat].append(Edit(host, make, copies, 1 / copies))
    blocks = [study.blocks(efforts.STAT_WORTH)] * len(experiments)
    results = measure(study, "Stats", list(experiments.values()), blocks)
    rows = [
        StatWorth(card_type, stat, worth)
        for (card_type, stat), worth in zip(experiments, results, strict=True)
        if worth
    ]
    return sorted(rows, key=lambda row: -row.worth.value)


def _raised(deck: Deck, card: Card, stat: str) -> Deck | None:
    edited = deck._detached(edits=[card.with_value(stat, card.stat(stat) + 1)])
    return None if errors_in(edited) else edited
