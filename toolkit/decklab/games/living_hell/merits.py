"""What is plainly good or bad for a card's owner, going by its text alone.

A *way* is 1 for good, -1 for bad, and 0 where that depends on the game.
"""

from collections.abc import Iterable

from decklab.games.living_hell.effects import tree
from decklab.games.living_hell.effects.language import Keyword, Pick, Sides, Trigger, Verb

_ATTACKS_ON_US = (Trigger.ENEMY_ATTACK, Trigger.ENEMY_SUMMON, Trigger.ATTACKED)
_HARMFUL = (Verb.DESTROY, Verb.BOUNCE, Verb.EXILE, Verb.BURY, Verb.CONTROL, Verb.SILENCE)
_UNCLEAR = (Verb.COUNTERS, Verb.SWITCH)


def way_of(part: tree.Part | tree.Steps, trigger: Trigger) -> int:
    """Of having some steps at all."""
    match part:
        case tree.Step(verb=Verb.BUFF):
            changes = (_sign(amount) for amount in (part.amount, part.defense) if amount)
            return way_of_more(part, trigger) * _shared(changes)
        case tree.Step():
            return way_of_more(part, trigger) * (_sign(part.amount) if part.has_numbers else 1)
        case tree.Branch():
            return way_of(part.then + part.otherwise, trigger)
        case tree.May():
            return way_of(part.steps, trigger)
        case tree.Choose():
            return _shared(way_of(option, trigger) for option in part.options)
    return _shared(way_of(step, trigger) for step in part)


def way_of_more(step: tree.Step, trigger: Trigger) -> int:
    """Of a larger number in a step, or of the step itself if it has none."""
    side = _side(step.acts_on, trigger)
    if step.verb in (Verb.BUFF, Verb.GIVE):
        return -side if step.keyword == Keyword.HARMLESS else side
    if step.verb in _HARMFUL:
        return int(side < 0)  # Players also do this to their own cards, for what it sets off.
    return 0 if step.verb in _UNCLEAR else -1 if step.verb == Verb.LOSE else 1


def _side(target: tree.Selector | None, trigger: Trigger) -> int:
    """1 for the owner's cards, and -1 for the opponent's."""
    if target and target.pick == Pick.TRIGGER:
        return -(trigger in _ATTACKS_ON_US)
    if not target or target.pick == Pick.SELF:
        return 1
    return {Sides.OWN: 1, Sides.ENEMY: -1, Sides.BOTH: 0}[target.sides]


def _sign(amount: tree.Amount) -> int:
    is_negative = amount < 0 if isinstance(amount, int) else isinstance(amount, tree.Minus)
    return -1 if is_negative else 1


def _shared(ways: Iterable[int]) -> int:
    distinct = set(ways)
    return distinct.pop() if len(distinct) == 1 else 0
