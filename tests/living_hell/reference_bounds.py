"""Which of the texts that pass a card's checks the reference has no meaning for."""

from decklab.effects.tree import every
from tests.living_hell import reference_tree as tree
from tests.living_hell.reference_board import is_instant
from tests.living_hell.reference_cards import effect_of, requirement_of
from tests.living_hell.reference_tree import Gauge, Selector, Step
from tests.living_hell.reference_words import (
    CREATURES,
    FOR_CREATURES,
    MOVING,
    Pick,
    Trigger,
    Verb,
    Zone,
)

_OWN_MOMENTS = (Trigger.PLAY, Trigger.DESTROYED, Trigger.DISCARDED)
_WITH_NO_OTHER_CARD = (*_OWN_MOMENTS, Trigger.ALWAYS, Trigger.TURN, Trigger.END, Trigger.ACTIVATE)
_CAN_CANCEL = (Trigger.ENEMY_ATTACK, Trigger.ENEMY_SPELL, Trigger.ATTACKED)
_OF_SPELLS = (Trigger.ALLY_SPELL, Trigger.ENEMY_SPELL)


def is_understood(card):
    abilities = effect_of(card).abilities
    faults = [fault for ability in abilities for fault in _faults_of(ability, card)]
    faults += [selector.is_mention for selector in every(Selector, requirement_of(card))]
    return not any([*faults, *_faults_of_selectors((abilities, requirement_of(card)))])


def _faults_of(ability, card):
    trigger, steps = ability.trigger, list(every(Step, ability))
    picks, verbs = set(every(Pick, ability)), {step.verb for step in steps}
    has_left = card.type == "Trap" or is_instant(card) or trigger in _OWN_MOMENTS[1:]
    yield trigger in _WITH_NO_OTHER_CARD and (ability.filters or Pick.TRIGGER in picks)
    yield Verb.CANCEL in verbs and trigger not in _CAN_CANCEL
    yield has_left and Verb.COUNTERS in verbs
    yield has_left and trigger != Trigger.DESTROYED and Gauge.COUNTERS in every(Gauge, ability)
    aims = [step.acts_on for step in steps if step.acts_on]
    may_be_no_creature = {
        Pick.SELF: card.type not in (*CREATURES, "Weapon"),
        Pick.IT: not all(map(_are_creatures, aims))
        or card.type not in CREATURES
        or trigger in _OF_SPELLS,
    }
    for verb, target in ((step.verb, step.acts_on) for step in steps if step.acts_on):
        yield verb in FOR_CREATURES and may_be_no_creature.get(target.pick)
        yield verb in (Verb.TAKE, Verb.SUMMON) and not (target.kind or target.is_mention)
        yield verb in FOR_CREATURES and target.zone != Zone.CREATURES
        yield target.kind and target.pick == Pick.EACH and Pick.IT in picks
        if verb not in (*MOVING, Verb.REVIVE, Verb.RECOVER):
            yield target.kind or (target.pick == Pick.SELF and has_left)
            yield target.pick == Pick.TRIGGER and trigger in _OF_SPELLS
        if (verb, target.pick) == (Verb.SUMMON, Pick.IT):
            yield any(at.pick == Pick.EACH for at in aims)


def _faults_of_selectors(texts):
    """Only a creature's stats and position are read."""
    for selector in every(Selector, texts):
        is_support = selector.zone in (Zone.SUPPORTS, Zone.BOOST)
        yield is_support and not all(isinstance(at, tree.LabelFilter) for at in selector.filters)
    for amount in every(tree.StatOf, texts):
        yield not _are_creatures(amount.of)


def _are_creatures(selector):
    return selector.zone == Zone.CREATURES or selector.kind == "creature"
