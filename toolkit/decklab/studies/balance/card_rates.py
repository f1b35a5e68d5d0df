"""How decks fared when a card was seen or not. These are correlations, not effects."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields

import numpy as np
import polars as pl

from decklab.decks.generation import swapped
from decklab.engine.outcomes import CARD_FACTS
from decklab.model.card import Card
from decklab.model.pool import Deck
from decklab.run.batches import Request
from decklab.run.match import Match, derive_seed
from decklab.run.simulator import Played
from decklab.stats.intervals import Estimate, wilson
from decklab.studies import efforts
from decklab.studies.balance.experiments import Host
from decklab.studies.field import Field
from decklab.studies.study import Study


@dataclass(frozen=True)
class CardRates:
    """A deck's score by when it saw a copy of the card, and how often a drawn copy was played."""

    in_opening_hand: float | None = None
    drawn_later: float | None = None
    in_hand: float | None = None
    never_seen: float | None = None
    in_hand_gap: float | None = None
    played_when_drawn: float | None = None
    copies_seen: int | None = None


_RATES = [field.name for field in fields(CardRates)]
_COUNTS = CARD_FACTS.names or ()

_Seat = tuple[Deck, Played, int]
"""A deck, its games in one match, and its place there."""


def field_facts(field: Field) -> pl.DataFrame:
    """A row for each card of each deck in each matchup, or in the mirror if there is no other."""
    decks, pairs = field.study.decks, field.study.meetings
    return _facts((decks[p[place]], field.played[p], place) for p in pairs for place in (0, 1))


def hosted_facts(
    study: Study, stage: str, cards: Sequence[Card], hosts: Mapping[str, Sequence[Host]]
) -> pl.DataFrame:
    """Rows for cards that may be in no deck: each is put in a deck that can use it."""
    seats = _hosted(study, stage, cards, hosts, efforts.CARDS_IN_NO_DECK)
    is_guest = [at == card_id for card_id, (deck, *_) in seats.items() for at in deck.counts]
    return _facts(seats.values()).filter(pl.Series(is_guest, dtype=pl.Boolean))


def relative_play_rates(
    study: Study, stage: str, cards: Sequence[Card], hosts: Mapping[str, Sequence[Host]]
) -> dict[str, float]:
    """Each card's rate over its deck's, since in a long game most cards wait in the hand."""
    rates = {}
    for card_id, seat in _hosted(study, stage, cards, hosts, efforts.EDITED_PLAYS).items():
        facts = _facts([seat])
        usual = facts.select(pl.sum("played") / (pl.sum("opening") + pl.sum("later"))).item()
        if usual and (rate := play_rates(facts).get(card_id)):
            rates[card_id] = rate.value / usual
    return rates


def _hosted(
    study: Study,
    stage: str,
    cards: Sequence[Card],
    hosts: Mapping[str, Sequence[Host]],
    budget: efforts.Budget,
) -> dict[str, _Seat]:
    matches = {}
    for card in (card for card in cards if hosts[card.id]):
        host = max(hosts[card.id], key=lambda host: host.deck.counts.get(card.id, 0))
        decks = [_holding(study, host.deck, card), study.decks[host.opponents[0]]]
        agents = [host.agent, study.agents[host.opponents[0]]]
        matches[card.id] = Match(decks, agents, derive_seed(study.seed, stage))
    blocks = study.blocks(budget, parts=len(matches))
    requests = [Request(match, blocks, detailed=True) for match in matches.values()]
    played = zip(matches, study.runner.play(stage, requests), strict=True)
    return {card_id: (matches[card_id].decks[0], games, 0) for card_id, games in played}


def _holding(study: Study, deck: Deck, card: Card) -> Deck:
    if card.id in deck.counts:
        return deck
    own = [(other, count) for other, count in deck.entries() if study.game.is_shuffled(other)]
    commonest, _ = max(own, key=lambda entry: (entry[0].type == card.type, entry[1]))
    return swapped(deck, commonest.id, card.id)


def _facts(seats: Iterable[_Seat]) -> pl.DataFrame:
    ids, games, copies, counts = list[str](), list[int](), list[int](), [np.zeros(0, CARD_FACTS)]
    for deck, played, place in seats:
        assert played.facts is not None
        ids += deck.counts
        games += [len(played.outcomes)] * len(deck.counts)
        copies += deck.counts.values()
        counts.append(played.facts[place, : len(deck.counts)])
    schema = {"id": pl.String, "games": pl.Int64, "copies": pl.Int64}
    return pl.DataFrame([ids, games, copies], schema, orient="col").hstack(
        pl.from_numpy(np.concatenate(counts))
    )


def _rates(facts: pl.DataFrame) -> pl.DataFrame:
    """Every copy counts once in each game, and each matchup the same, however many games it had."""
    column = pl.col
    seen = column("opening") + column("later")
    return (
        facts.group_by("id", maintain_order=True)
        .agg(
            (column(_COUNTS) / column("games")).sum(),
            copies_seen=seen.sum(),
            # Copies in one game share its fate, so they count for no more than the game does.
            independent_draws=pl.min_horizontal(
                seen, seen / column("copies") * 2, column("games")
            ).sum(),
        )
        .with_columns(
            in_opening_hand=column("opening_points") / column("opening") / 2,
            drawn_later=column("later_points") / column("later") / 2,
            in_hand=(column("opening_points") + column("later_points")) / seen / 2,
            never_seen=column("unseen_points") / column("unseen") / 2,
            played_when_drawn=column("played") / seen,
        )
        .with_columns(in_hand_gap=column("in_hand") - column("never_seen"))
        # Rounded, since the last bit of a parallel sum depends on the number of cores.
        .with_columns(column(*_RATES, "independent_draws").round(9))
        .fill_nan(None)
    )


def card_rates(facts: pl.DataFrame) -> dict[str, CardRates]:
    rows = _rates(facts).select("id", *_RATES).rows()
    return {card_id: CardRates(*rates) for card_id, *rates in rows}


def play_rates(facts: pl.DataFrame) -> dict[str, Estimate]:
    """How often a drawn copy of each card is played."""
    rows = _rates(facts).select("id", "played_when_drawn", "independent_draws").drop_nulls().rows()
    return {card_id: wilson(min(1.0, rate), draws) for card_id, rate, draws in rows}
