"""What the scripted player knows besides the table: its style, the deck lists and its notes."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from typing import Annotated, NamedTuple

from decklab.engine.state import MAX_CARDS
from decklab.games.living_hell import card_types
from decklab.games.living_hell.effects.language import Keyword
from decklab.games.living_hell.heuristic.dead_cards import dead_cards
from decklab.games.living_hell.heuristic.deck_lists import USUAL_ATTACK, creatures_of, point_of
from decklab.games.living_hell.heuristic.valuation import KEYWORD_WORTH, Valuation, valuation_of
from decklab.jit.kernels import inline
from decklab.jit.records import I16, I32, I64, Array, List, Record
from decklab.model.memo import kept_for_recent_decks
from decklab.model.pool import Deck
from decklab.model.tokens import tokens_of
from decklab.players.units import MOST_POINTS, mean_points

# In a match of more distinct cards, some share a bit, and are held back together.
_CARD_BITS = 31


class Style(Record):
    """What the scripted player thinks things are worth, in points of life."""

    # A point of damage dealt, and more as it is a larger share of the opponent's life.
    damage: float
    damage_when_low: float
    # A point of own life, and more as the opposing board threatens it.
    life: float
    life_when_pressed: float
    # A creature: for being there (in typical Attacks), and for each point of its stats.
    body: float
    attack: float
    defense: float
    keyword: float
    ability: float
    # A card in hand, and a face-down card, in typical Attacks.
    card: float
    face_down: float
    # The share of a creature's worth that it costs its owner to have it bounced.
    bounce: float
    # What an answer must gain to be used, in typical creatures, and a Trap, in typical Attacks.
    hold_answer: float
    hold_trap: float
    # Choosing positions: the weight of being attacked, and the chance of a new attacker.
    caution: float
    newcomer: float
    # In typical creatures: the further risk of attack position when the enemy board could win.
    desperation: float
    # How much of a waiting card's worth goes to whatever meets its `requires`.
    ambition: float
    # The weight of what a card does for this turn's combat.
    tempo: float
    # An extra summon that can be used, in typical creatures.
    summon: float
    # In typical Attacks: an even trade, and standing in attack position.
    trade: float
    boldness: float
    # A card that the opponent discards, as a share of a card.
    discard: float
    # A point of life lost each turn, at full life. It weighs more as life runs low.
    drain: float
    # The weight of abilities that fire on destruction.
    parting: float
    # How much a strong attacker is saved for later targets.
    thrift: float


class DeckSummary(Record):
    typical_attack: float
    top_attack: float
    has_waiting_cards: bool  # Some card waits for a fuller graveyard or for less life.
    has_backing: bool


class Notes(Record):
    """The first three are worked out as each decision begins."""

    graveyard_bonus: float  # What one more creature there is worth to the cards in hand.
    ready_attack: I64  # Of the player on turn,
    strikers: I32  # with a bit for each of their creatures that could strike.
    held_back: I32  # A bit for each card that the learned player leaves unused this turn.


class Memory(Record):
    notes: Notes
    style: Style
    point: float  # See `players.units`.
    unit: float  # A typical Attack, which scales the style's weights to a pool.
    keyword_worths: Annotated[Array[float], len(Keyword)]
    decks: Annotated[Array[DeckSummary], 2]
    wanting_graveyard: Annotated[List[I16], MAX_CARDS]  # The cards that need creatures there.
    valuations: Annotated[List[Valuation], MAX_CARDS]


@inline
def bit_of(number: int) -> int:
    return 1 << (number % _CARD_BITS)


@inline
def is_held_back(memory: Memory, number: int) -> bool:
    return memory.notes.held_back != 0 and memory.notes.held_back & bit_of(number) != 0


class _DeckKnowledge(NamedTuple):
    """The valuations of a deck's cards, and those of its tokens, are joined end to end."""

    summary: DeckSummary
    wanting_graveyard: list[int]
    cards: bytes
    tokens: bytes


def new_memory(style: Mapping[str, float], decks: Sequence[Deck]) -> Memory:
    point, keywords = point_of(decks), tuple(KEYWORD_WORTH.values())
    memory = Memory(
        style=Style(**style), point=point, unit=USUAL_ATTACK * point, keyword_worths=keywords
    )
    known = (_knowledge_by_point(deck)(point) for deck in decks)
    summaries, (ours, theirs), cards, tokens = zip(*known, strict=True)
    memory.wanting_graveyard.extend(ours + [len(decks[0].counts) + index for index in theirs])
    memory.decks[:] = list(summaries)
    memory.valuations.extend_by_bytes(b"".join(cards + tokens))
    return memory


@kept_for_recent_decks
def _knowledge_by_point(deck: Deck) -> Callable[[float], _DeckKnowledge]:
    return cache(partial(_knowledge_of, deck))


def _knowledge_of(deck: Deck, point: float) -> _DeckKnowledge:
    cards, dead, unit = [card for card, _ in deck.entries()], dead_cards(deck), USUAL_ATTACK * point
    attacks = [card.stat("attack") for card in creatures_of(deck)]
    typical = max(1.0, mean_points(attacks, point)) * point
    valuations = [valuation_of(card, unit, card.id not in dead) for card in cards]
    requirements = list(map(card_types.requirement_of, cards))
    summary = DeckSummary(
        typical_attack=typical,
        top_attack=min(max([typical, *attacks]), MOST_POINTS * point),
        has_waiting_cards=any(needs.graveyard or needs.life for needs in requirements),
        has_backing=any(valuation.backing for valuation in valuations),
    )
    tokens = [valuation_of(token, unit) for token in tokens_of(deck)]
    wanting = [index for index, needs in enumerate(requirements) if needs.graveyard]
    return _DeckKnowledge(
        summary, wanting, b"".join(map(bytes, valuations)), b"".join(map(bytes, tokens))
    )
