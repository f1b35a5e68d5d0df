"""Finds text that parses but would mean nothing where it stands, so that none is ignored."""

from collections.abc import Iterator

from decklab.errors import Problem
from decklab.games.living_hell import card_types as types
from decklab.games.living_hell.effects.language import (
    EVENTS,
    KEYWORDS,
    NOT_CREATURES,
    Effect,
    Requirement,
    Step,
    Target,
    Trigger,
    Verb,
)
from decklab.games.living_hell.effects.scanner import EffectError
from decklab.model.card import Card

_IN_PLAY = (Trigger.PLAY, Trigger.ALWAYS, Trigger.TURN)
_TRIGGERS_OF = {
    **dict.fromkeys(types.CREATURES, (*_IN_PLAY, Trigger.DESTROYED)),
    **dict.fromkeys((types.SPELL, types.WEAPON, types.BOOST), _IN_PLAY),
    types.TRAP: EVENTS,
}
_HAVE_A_BODY = (*types.CREATURES, types.WEAPON)


def check_card(card: Card) -> Iterator[Problem]:
    try:
        effect = types.effect_of(card)
    except EffectError as error:
        yield Problem("bad-effect", str(error), column="effect")
    else:
        for fault in dict.fromkeys(_faults(card.type, effect)):
            yield Problem("bad-effect", fault, column="effect")
        if not effect.abilities and card.type not in _HAVE_A_BODY:
            yield Problem(
                "no-effect", f"This {card.type} does nothing.", "warning", column="effect"
            )
    try:
        requirement = types.requirement_of(card)
    except EffectError as error:
        yield Problem("bad-requires", str(error), column="requires")
    else:
        if card.type == types.ELITE and requirement == Requirement():
            message = "This Elite requires nothing, so it plays as any creature does."
            yield Problem("no-requires", message, "warning", column="requires")


def _faults(card_type: str, effect: Effect) -> Iterator[str]:
    for ability in effect.abilities:
        if ability.trigger not in _TRIGGERS_OF[card_type]:
            valid = ", ".join(map(str, _TRIGGERS_OF[card_type]))
            yield f'"{ability.trigger!s}" never fires on a card of type {card_type}. Use: {valid}.'
            continue
        for step in ability.steps:
            reason = _verb_fault(card_type, ability.trigger, step)
            if reason := reason or _target_fault(card_type, ability.trigger, step):
                yield f'"{ability.trigger!s}: {step}" means nothing here: {reason}.'


def _verb_fault(card_type: str, trigger: Trigger, step: Step) -> str | None:
    if step.verb in KEYWORDS:
        if card_type not in _HAVE_A_BODY:
            return "only a creature or a Weapon can have a keyword"
        return None if trigger == Trigger.ALWAYS else f'write "always: {step}"'
    if trigger == Trigger.ALWAYS and step.verb not in (Verb.BUFF, Verb.SUMMONS):
        return '"always" takes buff, summons and keywords. For once a turn, use "turn"'
    if trigger == Trigger.ALWAYS and step.this_turn:
        return 'a buff under "always" lasts while the card is in play, so drop "this turn"'
    if step.verb == Verb.CANCEL and trigger not in (Trigger.ENEMY_ATTACK, Trigger.ENEMY_SPELL):
        return 'only "enemy attack" and "enemy spell" can be cancelled'
    if step.verb == Verb.SUMMONS and trigger in EVENTS:
        return "a Trap springs in the opponent's turn, when its owner cannot summon"
    return None


def _target_fault(card_type: str, trigger: Trigger, step: Step) -> str | None:
    if step.target == Target.SELF and card_type not in _HAVE_A_BODY:
        return f'a {card_type} is no creature, so it has no "self"'
    if step.target == Target.SELF and trigger == Trigger.DESTROYED:
        return "the creature is already in the graveyard"
    if step.target == Target.TRIGGER and trigger not in (
        Trigger.ENEMY_ATTACK,
        Trigger.ENEMY_SUMMON,
    ):
        return '"trigger" is the creature of an "enemy attack" or "enemy summon"'
    if step.target in NOT_CREATURES and step.verb in (Verb.SWITCH, Verb.BUFF):
        return "only creatures have positions and stats"
    if trigger == Trigger.ALWAYS and step.is_choice:
        return '"always" cannot ask for a choice. Use self, allies, enemies or all'
    return None
