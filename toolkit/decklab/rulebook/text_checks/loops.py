"""Finds an ability that plainly sets off its own trigger."""

from decklab.effects import tree
from decklab.effects.tree import Ability, Step
from decklab.effects.words import LIFE, Cause, Event, Kind, Verb, Who


def sets_itself_off(ability: Ability) -> bool:
    """A limit, a cost, a condition or a filter is taken to stop it."""
    is_held = ability.once or ability.costs or ability.condition or ability.filters
    if is_held or ability.trigger.cause not in (None, Cause.BY_EFFECT):
        return False
    trigger = ability.trigger
    sides = {Who.ANY: (True, False), Who.ENEMY: (False,), Who.OPPONENT: (False,)}
    heard = [(trigger.event, trigger.name, own) for own in sides.get(trigger.who, (True,))]
    steps = (step for step in ability.steps if isinstance(step, Step))
    return any(event in heard for step in steps for event in _set_off_by(step, trigger))


def _set_off_by(step: Step, trigger: tree.Trigger) -> list[tuple[Event, str, bool]]:
    """Each event with its name, and whether it is on your own side."""
    is_watching = trigger.who in (Who.ALLY, Who.ANY)
    match step:
        case Step(Verb.DAMAGE, None):
            dealt = [(Event.DEALS_DAMAGE, "", True)] * (trigger.who == Who.SELF)
            taken = [(Event.DAMAGED, "", False)] * (trigger.who == Who.OPPONENT)
            return [(Event.LOSES, LIFE, False), *dealt, *taken]
        case Step(Verb.HEAL | Verb.LOSE, None):
            return [(Event.GAINS if step.verb == Verb.HEAL else Event.LOSES, LIFE, True)]
        case Step(Verb.ADD, amount=amount):
            is_loss = isinstance(amount, tree.Minus) or (isinstance(amount, int) and amount < 0)
            return [(Event.LOSES if is_loss else Event.GAINS, step.name, True)]
        case Step(Verb.DRAW, zone=""):
            drawn = [(Event.DRAWN, "", True)] * (is_watching and trigger.kind is Kind.CARD)
            return [(Event.DECK_EMPTY, "", True), *drawn]
        case Step(Verb.COPY, tree.SELF | tree.THIS, zone="") if trigger.who == Who.SELF:
            return [(Event.PLAY, "", True), (Event.SUMMONED, "", True)]
        case Step(Verb.CREATE | Verb.COPY, zone=""):
            return [(Event.SUMMONED, "", True)] * (is_watching and isinstance(trigger.kind, Kind))
    return []
