"""Which feature stands for what, as a rulebook gives them, and how large a match's numbers run."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from math import prod
from typing import Annotated
from zlib import crc32

from decklab.effects import tree
from decklab.effects.words import DECK, LIFE, Event, Verb
from decklab.engine.assembly.numbering import Numbering
from decklab.engine.events import Cast
from decklab.engine.records import setup as records
from decklab.engine.records.actions import Move
from decklab.engine.records.position import Question
from decklab.engine.records.program import MAX_CARDS
from decklab.jit.records import I16, I32, U8, Array, List, Record
from decklab.model.card import Card
from decklab.model.limits import MAX_POOL_CARDS
from decklab.model.pool import Deck
from decklab.players.levels import LEVELS, SIGNED_LEVELS, scale_for
from decklab.players.points import IN_COMBAT_UNITS, Points
from decklab.rulebook.book import Rulebook
from decklab.rulebook.card_text import effect_of, requirement_of
from decklab.rulebook.limits import MAX_NUMBERS, MAX_SEATS, MAX_STATS

# A card is in the player's own hand, or in play on their side, the leading opponent's or another's.
IN_HAND, OWN, RIVAL, OTHER = range(4)
STEPS = 11
"""The levels of a number that is taken together with something else."""
STATES = CAN_ATTACK, EXHAUSTED, ATTACKING, BLOCKING, DEFENDING, FACE_DOWN, AFFORDABLE = range(7)
UNMET = EXHAUSTED
"""The state of a card in hand whose `requires` does not hold."""
OUT_OF_REACH = len(STATES)
"""The state of a card that costs half as much again as its resource ever grows to."""
SUMS = ATTACK, READY, GUARD, HEALTH, COUNT = range(5)
THREATS = 3
DUELS = 6
"""The ways in which a creature in position is measured against its foes."""

# The sizes of the tables by which `moves` describes one.
SIGNED_STEPS = 2 * STEPS - 1
AIMS, WAYS, DEEDS, CLASHES, OUTCOMES, GAPS, FRONTS = 10, 32, 127, 4, 4, 8, 6

# Those by which `armies` describes a game with sites.
ARMY_SUMS, ARMY_GAPS, _RESERVES, _OUTLOOKS, _RULINGS, _SITE_MOVES, _STANDINGS = (
    10,
    3,
    3,
    7,
    7,
    17,
    3,
)
PROMISE_SCALE = 256

PHRASES, _MOST_PHRASES = 512, 40
_USUAL_SIZE = 3  # In points.


class Promise(Record):
    """In points, the attack that a deck can field: from an average card, and from all at once.

    `health` is that of two average creatures. All are times PROMISE_SCALE.
    """

    per_card: I32
    most: I32
    health: I32


class Guide(Record):
    """The first feature of each group, the sizes that it is indexed by, and the match's cards.

    Creatures are measured by their `first_stat` and `second_stat`. One that is hidden is taken to
    have the `usual_size` of both. `dither` is drawn for each game, and rounds the `promises`.
    `piles` has a bit for each zone whose cards are only counted.
    """

    moment: I32
    turn: I32
    delayed: I32
    tallies: I32
    supply: I32
    zones: I32
    sums: I32
    threats: I32
    leads: I32
    duels: I32
    unknown: I32
    phrases: I32
    stats: I32
    pairs: I32
    keywords: I32
    keyword_lanes: I32
    lanes_of: I32
    states: I32
    counters: I32
    dead: I32
    holdings: I32
    verbs: I32
    aims: I32
    ways: I32
    replies: I32
    deeds: I32
    scores: I32
    leftovers: I32
    fronts: I32
    gaps: I32
    outcomes: I32
    army_sums: I32
    army_gaps: I32
    reserves: I32
    outlooks: I32
    rulings: I32
    site_moves: I32
    types: U8
    keyword_count: U8
    lanes: U8
    dither: U8
    first_stat: U8
    second_stat: U8
    usual_size: I32
    piles: I32
    stat_scales: Annotated[Array[I32], MAX_STATS]
    tally_scales: Annotated[Array[I32], MAX_NUMBERS]
    promises: Annotated[Array[Promise], MAX_SEATS]
    is_dead: Annotated[Array[bool], MAX_CARDS]
    cards: Annotated[List[Annotated[List[I16], _MOST_PHRASES]], MAX_CARDS]


def groups_of(book: Rulebook) -> dict[str, tuple[int, ...]]:
    """The shape of each group of features. No card and no number of the rules changes it."""
    numbering, sides = Numbering(book), min(book.players[1], 3)
    lanes, roles = max(zone.lanes for zone in book.zones.values()), sides + 1
    lanes = _STANDINGS if book.sites else lanes
    among_sites = {
        "army_sums": (sides, ARMY_SUMS, LEVELS),
        "army_gaps": (sides, ARMY_GAPS, SIGNED_LEVELS),
        "reserves": (_RESERVES, LEVELS),
        "outlooks": (_OUTLOOKS, SIGNED_LEVELS),
        "rulings": (_RULINGS,),
        "site_moves": (_SITE_MOVES, SIGNED_LEVELS),
    }
    has_positions = book.combat is not None and book.combat.style == "positions"
    return {
        "moment": (len(book.phases), len(Question)),
        "turn": (LEVELS,),
        "delayed": (2, DEEDS),
        "tallies": (sides, len(book.tallies), LEVELS),
        "supply": (sides, len(book.resources), LEVELS),
        "zones": (sides, len(numbering.zones), LEVELS),
        "sums": (sides, lanes, len(SUMS), LEVELS),
        "threats": (sides, THREATS, SIGNED_LEVELS),
        "leads": (sides, SIGNED_LEVELS),
        "duels": (sides * has_positions, DUELS, SIGNED_STEPS),
        "unknown": (roles, len(book.types)),
        "phrases": (roles, PHRASES),
        "stats": (roles, len(numbering.stats), LEVELS),
        "pairs": (roles, STEPS, STEPS),
        "keywords": (roles, len(numbering.keywords), 2, STEPS),
        "keyword_lanes": (roles, len(numbering.keywords), lanes),
        "lanes_of": (roles, lanes, 2, STEPS),
        "states": (roles, len(STATES), STEPS),
        "counters": (roles, STEPS),
        "dead": (1,),
        # Only the quick player has the rest.
        "holdings": (OTHER, len(book.types), STEPS + 1),
        "verbs": (len(book.phases), len(Question), AIMS),
        "aims": (len(Move) + 1, AIMS),
        "ways": (WAYS,),
        "replies": (4, LEVELS),
        "deeds": (DEEDS, AIMS),
        "scores": (LEVELS,),
        "leftovers": (2, STEPS),
        "fronts": (5, FRONTS, STEPS),
        "gaps": (CLASHES, GAPS, SIGNED_STEPS),
        "outcomes": (CLASHES, OUTCOMES, 2, len(numbering.keywords)),
        **(among_sites if book.sites else {}),
    }


ORDERED_AXES = {
    **dict.fromkeys(("turn", "tallies", "supply", "zones", "sums", "threats", "leads", "stats"), 1),
    **dict.fromkeys(("keywords", "lanes_of", "states", "counters", "scores", "gaps", "duels"), 1),
    **dict.fromkeys(("army_sums", "army_gaps", "reserves", "outlooks", "site_moves"), 1),
    "pairs": 2,
}
"""How many of a group's last axes are amounts."""


def count_features(book: Rulebook) -> int:
    return sum(map(prod, groups_of(book).values()))


def guide_for(book: Rulebook, cast: Cast, is_dead: Sequence[bool], points: bytes) -> Guide:
    """For a match's cards, by their numbers. A dead one can never be played."""
    guide, cards = Guide.from_buffer_copy(_guide_without_cards(book, points)), cast.cards
    for place, deck in enumerate(cast.decks if book.sites else ()):
        guide.promises[place] = _promise_of(deck, book, _named(book, points).combat)
    guide.cards.count, guide.is_dead[: len(cards)] = len(cards) + 1, list(is_dead)
    for number, card in enumerate(cards):
        guide.cards[number].extend(_numbered_phrases(card, book, points))
    return guide


def _promise_of(deck: Deck, book: Rulebook, point: float) -> Promise:
    assert book.sites
    sites, (attacking, lasting) = book.sites, book.names.pair
    size = creatures = attack = health = filled = area = at_once = 0
    for card, count in deck.entries():
        kind = book.types[card.type]
        size += count * (kind.starts_in == DECK)
        if kind.is_creature:
            creatures, filled = creatures + count, filled + count * card.stat(sites.size)
            attack += count * card.stat(attacking)
            health += count * card.stat(lasting)
        elif kind.goes_to == sites.zone and kind.starts_in == DECK:
            laid = min(count, card.stat(sites.capacity)) if sites.capacity in kind.stats else count
            area += count * card.stat(sites.area)
            at_once += laid * card.stat(sites.area)
        elif sites.home_attacks:
            area, at_once = area + card.stat(sites.area), at_once + card.stat(sites.area)
    in_all, most = (attack / point * min(1, room / max(1, filled)) for room in (area, at_once))
    return Promise(
        per_card=round(PROMISE_SCALE * in_all / max(1, size)),
        most=round(PROMISE_SCALE * most),
        health=round(PROMISE_SCALE * 2 * health / point / max(1, creatures)),
    )


@lru_cache
def _guide_without_cards(book: Rulebook, points: bytes) -> bytes:
    guide, first, numbering, groups = Guide(), 0, Numbering(book), groups_of(book)
    for name, shape in groups.items():
        setattr(guide, name, first)
        first += prod(shape)
    guide.keyword_count, guide.lanes = len(numbering.keywords), groups["sums"][1]
    guide.types = len(book.types)
    piles = (numbering.zone(name) for name, zone in book.zones.items() if not zone.in_play)
    guide.piles = sum(1 << zone for zone in piles if zone != records.EXILE)
    named, measures = _named(book, points), _measures_of(book)
    guide.first_stat, guide.second_stat = map(numbering.stat, measures)
    guide.usual_size = round(_USUAL_SIZE * named.of_stat.get(measures[0], 0))
    guide.stat_scales[: len(named.of_stat)] = list(map(scale_for, named.of_stat.values()))
    guide.tally_scales[: len(named.of_tally)] = list(map(scale_for, named.of_tally.values()))
    return bytes(guide)


def _measures_of(book: Rulebook) -> tuple[str, ...]:
    """The stats of combat, or without that a creature's first which is no price, for both."""
    prices = {resource.stat for resource in book.resources.values()}
    stats = (stat for kind in book.types.values() if kind.is_creature for stat in kind.stats)
    return book.names.pair or (next((stat for stat in stats if stat not in prices), ""),) * 2


@lru_cache(MAX_POOL_CARDS)
def known_of(card: Card, book: Rulebook, points: bytes) -> object:
    """All that the features say of a card as it is printed."""
    named = _named(book, points).of_stat
    stats = [round(card.stat(stat) / named[stat], 1) for stat in book.types[card.type].stats]
    given = (step.keyword for step in effect_of(card, book).steps(Event.ALWAYS))
    return stats, _numbered_phrases(card, book, points), list(map(str, given))


@lru_cache(MAX_POOL_CARDS)
def _numbered_phrases(card: Card, book: Rulebook, points: bytes) -> list[int]:
    phrases = islice(_phrases(card, book, _named(book, points)), _MOST_PHRASES)
    return [crc32(phrase.encode()) % PHRASES for phrase in phrases]


class _Points:
    """By name."""

    def __init__(self, book: Rulebook, content: bytes) -> None:
        points = Points.from_buffer_copy(content)
        self.of_stat = dict(zip(Numbering(book).stats, points.stats[:], strict=False))
        self.of_tally = dict(zip(book.tallies, points.tallies[:], strict=False))
        self.combat = (
            self.of_stat[book.names.pair[0]] if book.names.pair else self.of_tally.get(LIFE, 1.0)
        )


_named = lru_cache(_Points)


def _phrases(card: Card, book: Rulebook, points: _Points) -> Iterator[str]:
    """What a card is and does, in pieces that other cards can share. Keywords are apart."""
    yield card.type
    labels = (at for at in book.names.labels if not (book.sites and at == book.sites.match))
    yield from (f"{label} {card.text(label).lower()}" for label in labels)
    requirement = requirement_of(card, book)
    yield from (f"costs {cost.price}" for cost in requirement.costs)
    yield from ["requires"] * bool(requirement.condition)
    for ability in effect_of(card, book).abilities:
        event = ability.trigger.name if ability.event is Event.OWN else ability.event
        when = f"{ability.trigger.who} {event}"
        yield from [f"{when} if"] * bool(ability.condition or ability.costs or ability.filters)
        for step in tree.every(tree.Step, ability):
            if not (step.verb is Verb.GIVE and not step.target):
                yield from _phrases_of_step(when, step, book, points)


def _phrases_of_step(when: str, step: tree.Step, book: Rulebook, points: _Points) -> Iterator[str]:
    at = step.target
    whom = f"{at.pick} {at.sides} {at.kind} {at.zone} {bool(at.filters)}" if at else ""
    what = f"{step.own.name if step.own else step.verb} {step.name} {step.keyword or ''} {whom}"
    yield f"{when} {what}"
    point = points.combat if step.verb in IN_COMBAT_UNITS else 1.0
    point = points.of_tally.get(step.name, point)
    amounts = [
        ("", step.amount, point),
        *((at.stat, at.by, points.of_stat[at.stat]) for at in step.changes),
    ]
    for stat, amount, unit in amounts:
        if isinstance(amount, int) and amount:
            yield f"{what} {stat} {max(-STEPS, min(round(amount / unit), STEPS))}"
