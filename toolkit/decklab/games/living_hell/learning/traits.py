"""What a card is, as a few numbered traits: its type, stats, conditions and steps.

No trait names a card, so a network trained on other pools knows what to make of a new one.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Annotated

from decklab.engine.contract import number_rule
from decklab.engine.events import Cast
from decklab.engine.state import MAX_CARDS
from decklab.games.living_hell import card_types as types
from decklab.games.living_hell.deck_plans import asks_for
from decklab.games.living_hell.effects import tree
from decklab.games.living_hell.effects.language import (
    COUNTED,
    Keyword,
    Pick,
    Trigger,
    Verb,
    Zone,
)
from decklab.games.living_hell.effects.tree import Step
from decklab.games.living_hell.heuristic.dead_cards import dead_cards
from decklab.games.living_hell.heuristic.deck_lists import (
    USUAL_ATTACK,
    creatures_of,
    point_of,
    staples_of,
)
from decklab.games.living_hell.heuristic.valuation import valuation_of
from decklab.jit.records import I16, I64, Array, List, Record
from decklab.model.card import Card
from decklab.model.pool import Deck
from decklab.players.learned.features import WHOLE, FeatureNames, capped, scale_for, scaled
from decklab.players.units import mean_points

STATS = 10
DECK_FACTS, DECK_LEVELS = 6, 12
_MOST_TRAITS = 14
# The network knows no more points of starting life than this. More is shrunk to fit.
_MOST_LIFE = 30
_TYPES = (types.SPELL, types.TRAP, types.BOOST)
_WORTHS, _SIZES = 12, 5
_LIFE_VERBS = (Verb.DAMAGE, Verb.HEAL, Verb.LOSE)
# Triggers that fire on like occasions share what is learned of their steps.
_OCCASIONS = (
    (Trigger.PLAY,),
    (Trigger.ALWAYS,),
    (Trigger.TURN, Trigger.END),
    (Trigger.DESTROYED, Trigger.DISCARDED),
    (Trigger.ACTIVATE,),
    (Trigger.ENEMY_ATTACK, Trigger.ATTACKED),
    (Trigger.ENEMY_SUMMON, Trigger.ENEMY_SPELL, Trigger.ENEMY_DESTROYED),
    (Trigger.ALLY_SUMMON, Trigger.ALLY_SPELL, Trigger.ALLY_DESTROYED),
    (Trigger.ATTACKS, Trigger.KILLS, Trigger.HITS),
)
_AIMED = tuple(verb for verb in Verb if Verb.DESTROY <= verb <= Verb.SUMMON)
# Mentions, and then one card or each on either side or both, and then the other zones.
_AIMS = 3 + 2 * 3 + len(Zone)

TRAITS = FeatureNames()
# In play, a card's body is described as it stands, and its `play` ability is spent.
_STEP = TRAITS.add("step by occasion and verb", len(_OCCASIONS), len(Verb))
_TRIGGER = TRAITS.add("trigger", len(Trigger))
_AIM = TRAITS.add("targeted step by verb and target", len(_AIMED), _AIMS)
_SIZE = TRAITS.add("counted step by verb and amount, or a varying one", len(COUNTED), _SIZES + 1)
_KEYWORD = TRAITS.add("keyword", len(Keyword))
_COST = TRAITS.add("cost by price and amount", len(tree.Price), 3)
_WORTH = TRAITS.add("worth at once, while it lasts, and on leaving", 3, _WORTHS)
_TYPE = TRAITS.add("type", len(_TYPES))
_BODY = TRAITS.add("printed Attack and Defense, of a creature and of a Weapon", 2, 2, STATS)
_KIN = TRAITS.add("share of its deck that it asks for, and that asks for it", 2, _SIZES)


TraitList = Annotated[List[I16], _MOST_TRAITS]


class CardTraits(Record):
    in_hand: TraitList
    in_play: TraitList


class Traits(Record):
    scale: I64
    life_scale: I64
    decks: Annotated[Array[I16], 2 * DECK_FACTS]
    cards: Annotated[List[CardTraits], MAX_CARDS]


def traits_of(decks: Sequence[Deck]) -> Traits:
    point, cast = point_of(decks), Cast(decks)
    facts = tuple(fact for deck in decks for fact in _facts(deck, point))
    life_point = max(point, number_rule(decks[0].pool.rules, "life") / _MOST_LIFE)
    traits = Traits(scale=scale_for(point), life_scale=scale_for(life_point), decks=facts)
    askers = [[e for e in deck.entries() if types.labels_asked_by(e[0])] for deck in decks]
    dead = list(map(dead_cards, decks))
    cards = (
        CardTraits()
        if card.id in dead[owner]
        else _card_traits(card, point, _kin(card, decks[owner], askers[owner]))
        for owner, card in zip(cast.owners, cast.cards, strict=True)
    )
    traits.cards.extend_by_bytes(b"".join(map(bytes, cards)))
    return traits


def _facts(deck: Deck, point: float) -> list[int]:
    """What to expect of a deck's unseen cards."""
    creatures, size = creatures_of(deck), sum(deck.counts.values())
    valuations = [valuation_of(card, USUAL_ATTACK * point) for card in staples_of(deck)]
    share = len(valuations) / size
    facts = [
        DECK_LEVELS * sum(n for card, n in deck.entries() if card.type in types.CREATURES) / size,
        3 * mean_points((card.stat("attack") for card in creatures), point) - 4,
        3 * mean_points((card.stat("defense") for card in creatures), point) - 3,
        16 * share * mean_points((valuation.burn for valuation in valuations), point),
        24 * sum(valuation.answers for valuation in valuations) / size,
        12 * share * mean_points((valuation.backing for valuation in valuations), point),
    ]
    return [capped(round(fact), DECK_LEVELS) for fact in facts]


def _kin(card: Card, deck: Deck, askers: Sequence[tuple[Card, int]]) -> tuple[int, ...]:
    """How much its tags and its text have to do with the rest of its deck."""
    if not askers:
        return ()
    entries, size = deck.entries() if types.labels_asked_by(card) else [], sum(deck.counts.values())
    wanted = sum(copies for other, copies in entries if asks_for(card, other))
    wanting = sum(copies for other, copies in askers if asks_for(other, card))
    shares = enumerate((wanted / size, wanting / size))
    return tuple(_KIN + way * _SIZES + capped(int(8 * at), _SIZES) for way, at in shares if at)


@lru_cache(maxsize=4096)
def _card_traits(card: Card, point: float, kin: tuple[int, ...]) -> CardTraits:
    valuation, scale = valuation_of(card, USUAL_ATTACK * point), scale_for(point)
    worths = valuation.play_worth, valuation.lasting_worth, valuation.parting_worth
    at_once, lasting, parting = (
        [_WORTH + index * _WORTHS + capped(round(worth / point) + 3, _WORTHS)] * bool(worth)
        for index, worth in enumerate(worths)
    )
    in_play, in_hand = [*parting, *kin], [*_body(card, scale), *at_once]
    (in_hand if card.type == types.WEAPON else in_play).extend(lasting)
    for ability in types.effect_of(card).abilities:
        is_spent = ability.trigger in (Trigger.PLAY, Trigger.DISCARDED)
        if ability.trigger > Trigger.DESTROYED:
            heading = [_TRIGGER + ability.trigger, *_costs(ability.costs, scale)]
            (in_hand if is_spent else in_play).extend(heading)
        for step in tree.every(Step, ability):
            spent = is_spent or _shows_on_bearer(card, ability.trigger, step)
            (in_hand if spent else in_play).extend(_step_traits(ability.trigger, step, scale))
    traits = CardTraits()
    traits.in_hand.extend((in_hand + in_play)[:_MOST_TRAITS])
    traits.in_play.extend((in_play + at_once * (card.type == types.TRAP))[:_MOST_TRAITS])
    return traits


def _shows_on_bearer(card: Card, trigger: Trigger, step: Step) -> bool:
    """Such a step is not counted again, or a Weapon that adds nothing would seem worth playing."""
    return card.type == types.WEAPON and trigger == Trigger.ALWAYS and step.verb == Verb.GIVE


def _body(card: Card, scale: int) -> Iterator[int]:
    if card.type in (*types.CREATURES, types.WEAPON):
        first = _BODY + 2 * STATS * (card.type == types.WEAPON)
        yield first + capped(scaled(card.stat("attack"), scale), STATS)
        yield first + STATS + capped(scaled(card.stat("defense"), scale), STATS)
    else:
        yield _TYPE + _TYPES.index(card.type)
    yield from _costs(types.requirement_of(card).costs, scale)


def _costs(costs: Sequence[tree.Cost], scale: int) -> Iterator[int]:
    for cost in costs:
        amount = scaled(cost.amount, scale if cost.price == tree.Price.LIFE else WHOLE)
        yield _COST + 3 * list(tree.Price).index(cost.price) + capped(amount - 1, 3)


def _step_traits(trigger: Trigger, step: Step, scale: int) -> Iterator[int]:
    occasion = next(index for index, triggers in enumerate(_OCCASIONS) if trigger in triggers)
    if step.keyword is not None:
        yield _KEYWORD + step.keyword
    if step.keyword is None or step.target:
        yield _STEP + occasion * len(Verb) + step.verb
    if step.verb in COUNTED:
        size = _SIZES
        if isinstance(step.amount, int) and not step.each:
            size = capped(scaled(step.amount, scale if step.verb in _LIFE_VERBS else WHOLE), _SIZES)
        yield _SIZE + step.verb * (_SIZES + 1) + size
    elif step.target:
        yield _AIM + _AIMED.index(step.verb) * _AIMS + _aim(step.target)


def _aim(target: tree.Selector) -> int:
    if target.is_mention:
        return target.pick - Pick.SELF
    if target.zone == Zone.CREATURES:
        return 3 * (1 + (target.pick == Pick.EACH)) + target.sides - 1
    return _AIMS - 1 - target.zone
