"""Decks in which any two cards may meet, and the four decks that try one pair."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, product
from random import Random

from decklab.decks.generation import generate_deck, most_copies, swapped
from decklab.decks.legality import is_legal
from decklab.games.registry import game_of
from decklab.model.card import Card
from decklab.model.pool import Deck, Pool
from decklab.studies.study import Study

CardPair = tuple[Card, Card]

_USUAL_COPIES = 3
_CHANGED, _TO_ANY_TYPE = 0.85, 0.15
_PAIRS_IN_DECK = 3


def copies_tried(pool: Pool, card: Card) -> int:
    return min(_USUAL_COPIES, most_copies(pool, card))


@dataclass(frozen=True)
class Model:
    """A sensible deck to vary, and the most copies that it may hold of each card that suits it.

    Generated decks alone will not do: a card that asks for another is never in one without it.
    """

    deck: Deck
    limits: dict[Card, int]

    @classmethod
    def of(cls, deck: Deck, cards: Sequence[Card]) -> "Model":
        game = game_of(deck.pool)
        colours = {colour for card, _ in deck.entries() for colour in game.colours_of(card)}
        near = [c for c in cards if colours >= set(game.colours_of(c)) or game.can_use(deck, c)]
        # What a card asks for may come in with it.
        widest = Deck(deck.name, deck.pool, {c.id: _USUAL_COPIES for c in near} | dict(deck.counts))
        return cls(deck, {c: most_copies(deck.pool, c) for c in near if game.can_use(widest, c)})

    def suits(self, pair: CardPair) -> bool:
        return all(card in self.limits for card in pair)

    def varied(self, rng: Random, pairs: Sequence[CardPair] = ()) -> Deck | None:
        """With most of its cards changed for others, and some of the pairs put in, if it may."""
        deck, suited = self._changed(rng), list(filter(self.suits, pairs))
        wanted = list(chain(*rng.sample(suited, min(_PAIRS_IN_DECK, len(suited) // 2))))
        for card in wanted:
            missing = copies_tried(deck.pool, card) - deck.counts.get(card.id, 0)
            spare = [out for out in _holding(deck, missing, rng) if out not in wanted]
            if missing > 0 and spare:
                out = min(spare, key=lambda out: out.type != card.type)
                deck = swapped(deck, out.id, card.id, missing)
        return deck if is_legal(deck) else None

    def four_decks(self, pair: CardPair, rng: Random) -> list[Deck] | None:
        """One deck with neither card, with the first, with the second and with both."""
        decks, pool = [self._changed(rng, without=pair)], self.deck.pool
        stand_ins = _stand_ins(decks[0], pair, rng)
        if not stand_ins or any(card.id in decks[0].counts for card in pair):
            return None
        for card, out in zip(pair, stand_ins, strict=True):
            decks += [swapped(deck, out.id, card.id, copies_tried(pool, card)) for deck in decks]
        decks[-1] = both = replace(decks[-1], name="combo deck")
        is_useful = all(game_of(pool).can_use(both, card) for card in pair)
        return decks if is_useful and all(map(is_legal, decks)) else None

    def _changed(self, rng: Random, without: Collection[Card] = ()) -> Deck:
        """Each card gives way to one of its own colours, so that lands stay what they were."""
        game, counts = game_of(self.deck.pool), Counter(self.deck.counts)
        for card, count in self.deck.entries():
            if game.is_shuffled(card) and (card in without or rng.random() < _CHANGED):
                others = [
                    other
                    for other, most in self._by_colours.get(tuple(game.colours_of(card)), ())
                    if counts[other.id] + count <= most and other not in without
                ]
                if count > _USUAL_COPIES or rng.random() > _TO_ANY_TYPE:
                    others = [other for other in others if other.type == card.type] or others
                if others:
                    counts[card.id] -= count
                    counts[rng.choice(others).id] += count
        return Deck("plain deck", self.deck.pool, counts)

    @cached_property
    def _by_colours(self) -> dict[tuple[str, ...], list[tuple[Card, int]]]:
        groups = defaultdict(list)
        for card, most in self.limits.items():
            groups[tuple(game_of(self.deck.pool).colours_of(card))].append((card, most))
        return groups


def models_of(study: Study, cards: Sequence[Card], count: int, rng: Random) -> list[Model]:
    """Up to `count` generated decks of some cards, and as many of the listed ones."""
    outside = [card for card in study.pool.cards if not study.game.is_shuffled(card)]
    allowed = {card.id for card in (*cards, *outside)}
    listed = [deck for deck in study.decks if deck.counts.keys() <= allowed]
    generated = (
        generate_deck(study.pool, around, rng, cards=[*cards, *outside])
        for around in rng.sample(cards, min(count, len(cards)))
    )
    return [Model.of(deck, cards) for deck in (*listed[:count], *generated) if deck]


def _stand_ins(deck: Deck, pair: CardPair, rng: Random) -> CardPair | None:
    """The cards that make room for the pair: of the same types, where the deck has such."""
    able = (_holding(deck, copies_tried(deck.pool, card), rng) for card in pair)
    options = [(one, other) for one, other in product(*able) if one != other]

    def unlikeness(option: CardPair) -> tuple[int, bool]:
        types = sum(out.type != card.type for out, card in zip(option, pair, strict=True))
        # Slots are filled in order of id, so only in the pair's order are all four dealt alike.
        return types, (option[0].id < option[1].id) != (pair[0].id < pair[1].id)

    return min(options, key=unlikeness, default=None)


def _holding(deck: Deck, copies: int, rng: Random) -> list[Card]:
    """The shuffled cards of which a deck has at least so many, in random order."""
    is_shuffled = game_of(deck.pool).is_shuffled
    cards = [card for card, count in deck.entries() if count >= copies and is_shuffled(card)]
    return rng.sample(cards, len(cards))
