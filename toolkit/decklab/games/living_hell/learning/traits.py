"""What a card is, as a few numbered traits: its type, stats, conditions and steps.

No trait names a card, so a network trained on other pools knows what to make of a new one.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from statistics import fmean
from typing import Annotated

from decklab.games.living_hell import card_types as types
from decklab.games.living_hell.effects.language import (
    COUNTED,
    EVENTS,
    KEYWORDS,
    Step,
    Target,
    Trigger,
    Verb,
)
from decklab.games.living_hell.heuristic.valuation import valuation_of
from decklab.games.living_hell.rules.state import FACE_DOWN
from decklab.jit.records import I16, I32, Array, List, Record
from decklab.model.card import Card
from decklab.model.pool import Deck
from decklab.players.learned.features import (
    USUAL_STAT,
    WHOLE,
    FeatureNames,
    capped,
    scale_for,
    scaled,
)

STATS = 10
DECK_FACTS, DECK_LEVELS = 6, 12
_MOST_TRAITS = 10
_TYPES = (types.CREATURE, types.ELITE, types.SPELL, types.TRAP, types.WEAPON, types.BOOST)
_WORTHS, _SIZES = 12, 5
_LIFE_VERBS = (Verb.DAMAGE, Verb.HEAL, Verb.LOSE)

TRAITS = FeatureNames()
# In play, a card's body is described as it stands, and its `play` ability is spent.
_STEP = TRAITS.add("step by trigger and verb", len(Trigger), len(Verb))
_AIM = TRAITS.add("targeted step by verb and target", 4, len(Target))
_SIZE = TRAITS.add("counted step by verb and amount", len(COUNTED), _SIZES)
_WORTH = TRAITS.add("worth at once, while it lasts, and on leaving", 3, _WORTHS)
_TYPE = TRAITS.add("type", len(_TYPES))
_BODY = TRAITS.add("printed Attack and Defense, of a creature and of a Weapon", 2, 2, STATS)
_TRIBUTE = TRAITS.add("tribute", 3)


TraitList = Annotated[List[I16], _MOST_TRAITS]


class CardTraits(Record):
    in_hand: TraitList
    in_play: TraitList


class Traits(Record):
    scale: I32
    decks: Annotated[Array[I16], 2 * DECK_FACTS]
    cards: Annotated[List[CardTraits], FACE_DOWN + 1]


def traits_of(decks: Sequence[Deck]) -> Traits:
    cards = [card for deck in decks for card, _ in deck.entries()]
    attacks = [card.stat("attack") for card in cards if card.type == types.CREATURE]
    scale = scale_for(fmean(attacks) if attacks else 0)
    traits = Traits(scale=scale, decks=tuple(at for deck in decks for at in _facts(deck, scale)))
    traits.cards.extend([_card_traits(card, scale) for card in cards])
    return traits


def _facts(deck: Deck, scale: int) -> list[int]:
    """What to expect of a deck's unseen cards."""
    cards = [card for card, copies in deck.entries() for _ in range(copies)]
    bodies = [card for card in cards if card.type in types.CREATURES] or cards
    valuations = [valuation_of(card, _unit(scale)) for card in cards]
    facts = [
        DECK_LEVELS * sum(card.type in types.CREATURES for card in cards) / len(cards),
        3 * fmean(card.stat("attack") for card in bodies) * scale / WHOLE - 4,
        3 * fmean(card.stat("defense") for card in bodies) * scale / WHOLE - 3,
        16 * fmean(valuation.burn for valuation in valuations) * scale / WHOLE,
        24 * fmean(valuation.answers for valuation in valuations),
        12 * fmean(valuation.backing for valuation in valuations) * scale / WHOLE,
    ]
    return [capped(round(fact), DECK_LEVELS) for fact in facts]


def _unit(scale: int) -> float:
    return USUAL_STAT * WHOLE / scale


@lru_cache(maxsize=4096)
def _card_traits(card: Card, scale: int) -> CardTraits:
    valuation = valuation_of(card, _unit(scale))
    worths = valuation.play_worth, valuation.lasting_worth, valuation.parting_worth
    at_once, lasting, parting = (
        [_WORTH + index * _WORTHS + capped(round(worth * scale / WHOLE) + 3, _WORTHS)] * bool(worth)
        for index, worth in enumerate(worths)
    )
    in_play, in_hand = [*parting], [*_body(card, scale), *at_once]
    (in_hand if card.type == types.WEAPON else in_play).extend(lasting)
    for ability in types.effect_of(card).abilities:
        for step in ability.steps:
            spent = ability.trigger == Trigger.PLAY or _shows_on_bearer(card, ability.trigger, step)
            (in_hand if spent else in_play).extend(_step_traits(ability.trigger, step, scale))
    traits = CardTraits()
    traits.in_hand.extend((in_hand + in_play)[:_MOST_TRAITS])
    traits.in_play.extend((in_play + at_once * (card.type == types.TRAP))[:_MOST_TRAITS])
    return traits


def _shows_on_bearer(card: Card, trigger: Trigger, step: Step) -> bool:
    """Such a step is not counted again, or a Weapon that adds nothing would seem worth playing."""
    return card.type == types.WEAPON and trigger == Trigger.ALWAYS and step.verb in KEYWORDS


def _body(card: Card, scale: int) -> Iterator[int]:
    if card.type in (*types.CREATURES, types.WEAPON):
        first = _BODY + 2 * STATS * (card.type == types.WEAPON)
        yield first + capped(scaled(card.stat("attack"), scale), STATS)
        yield first + STATS + capped(scaled(card.stat("defense"), scale), STATS)
    else:
        yield _TYPE + _TYPES.index(card.type)
    if tribute := types.requirement_of(card).tribute:
        yield _TRIBUTE + capped(tribute - 1, 3)


def _step_traits(trigger: Trigger, step: Step, scale: int) -> Iterator[int]:
    yield _STEP + trigger * len(Verb) + step.verb
    if step.verb in COUNTED and trigger not in EVENTS:
        amount = scaled(step.amount, scale) if step.verb in _LIFE_VERBS else step.amount
        yield _SIZE + step.verb * _SIZES + capped(amount, _SIZES)
    elif step.target:
        yield _AIM + capped(step.verb - Verb.DESTROY, 4) * len(Target) + step.target
