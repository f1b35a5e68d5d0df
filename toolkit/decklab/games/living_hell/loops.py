"""Finds an ability that can bring about its own trigger, with nothing to stop it."""

from decklab.games.living_hell import card_types as types
from decklab.games.living_hell.effects.language import Pick, Sides, Trigger, Verb, Zone
from decklab.games.living_hell.effects.tree import Ability, Step, every
from decklab.model.card import Card

_BRINGING = (Verb.SUMMON, Verb.REVIVE, Verb.RECOVER)


def loop_in(card: Card) -> Ability | None:
    is_paid_for = any(cost.amount for cost in types.requirement_of(card).costs)
    for ability in types.effect_of(card).abilities:
        is_own_moment = ability.trigger in (Trigger.PLAY, Trigger.DESTROYED)
        if ability.once or ability.costs or (is_paid_for and is_own_moment):
            continue
        if any(_repeats(card, ability, step) for step in every(Step, ability)):
            return ability
    return None


def _repeats(card: Card, ability: Ability, step: Step) -> bool:
    makes_itself = bool(step.token) and types.has_label(card, "name", step.token)
    match ability.trigger:
        case Trigger.DESTROYED:
            return makes_itself or (step.verb in _BRINGING and _finds(card, step, Zone.GRAVEYARD))
        case Trigger.DISCARDED:
            return step.verb == Verb.TAKE and _finds(card, step, Zone.DISCARD)
        case Trigger.PLAY if types.is_instant(card):
            return step.verb in (Verb.TAKE, Verb.SUMMON) and _finds(card, step, Zone.GRAVEYARD)
        case Trigger.PLAY:
            needs_no_summon = card.type not in types.WITH_STATS or any(
                other.verb == Verb.SUMMONS for other in every(Step, ability)
            )
            is_self = step.target is not None and step.target.pick == Pick.SELF
            return makes_itself or (step.verb == Verb.BOUNCE and is_self and needs_no_summon)
        case Trigger.ALLY_SUMMON if card.type != types.TRAP and not ability.filters:
            return step.verb == Verb.CREATE
        case Trigger.ALLY_SPELL if card.type != types.TRAP:
            is_spell = step.target is not None and step.target.pick == Pick.TRIGGER
            return step.verb in (Verb.TAKE, Verb.SUMMON) and is_spell
    return False


def _finds(card: Card, step: Step, zone: Zone) -> bool:
    """Whether a step can act on this card, or a copy of it, where it now lies."""
    target = step.acts_on
    if not target or card.type == types.TOKEN or not types.could_be_found(card, target):
        return False
    return target.pick == Pick.SELF or (target.zone, target.sides) == (zone, Sides.OWN)
