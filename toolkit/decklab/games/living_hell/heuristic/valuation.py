"""What a card's abilities are worth on a typical board, in points of life.

The scripted player uses these where the real board is not yet known: for abilities that last or
fire later, and for cards it must rank without playing. `unit` is a typical creature's Attack.
"""

from functools import lru_cache

from decklab.games.living_hell.card_types import TRAP, WEAPON, effect_of
from decklab.games.living_hell.effects.language import EVENTS, KEYWORDS, Step, Target, Trigger, Verb
from decklab.jit.records import I32, Record
from decklab.model.card import Card

_LIFE = {Verb.DAMAGE: 1.0, Verb.HEAL: 0.6, Verb.LOSE: -0.6}
# In units: for each N of a counted step, for each creature of a targeted one, or for the step.
_CARDS = {Verb.DRAW: 1.0, Verb.DISCARD: 0.7, Verb.MILL: 0.1, Verb.SUMMONS: 0.6}
_REMOVAL = {Verb.DESTROY: 2.0, Verb.BOUNCE: 1.0, Verb.SWITCH: 0.3}
_FIXED = {
    Verb.RECOVER: 0.9,
    Verb.REVIVE: 1.6,
    Verb.CANCEL: 1.2,
    Verb.GUARD: 0.1,
    Verb.PIERCE: 0.2,
    Verb.DIRECT: 0.5,
}
# How many creatures a target usually is: own ones count up, and the enemy's down.
_OWN_CREATURES = {
    Target.SELF: 1.0,
    Target.ALLY: 1.0,
    Target.ALLIES: 1.7,
    Target.TRIGGER: -1.0,
    Target.ENEMY: -1.0,
    Target.ENEMIES: -1.6,
    Target.ALL: 0.0,
    Target.ENEMY_SUPPORT: -0.5,
    Target.ENEMY_BOOST: -0.3,
}
_CHOSEN_MOMENT = 0.5  # What harming everyone is worth to the one who picks when.
_DEFENSE_SHARE = 0.35
_FILTERED_SHARE = 0.6
_ONE_TURN_SHARE = 0.4
_TURNS_IN_PLAY = 2.5
_MOST_THAT_COUNT = 4


class Valuation(Record):
    play_worth: float
    lasting_worth: float
    parting_worth: float
    drain: I32  # Life that it costs its owner each turn.
    backing: I32  # Attack that it can add to another creature at once.
    burn: I32  # Damage that it deals when played.
    own_attack: I32  # What its abilities give `self`, with the keywords below.
    own_defense: I32
    guard: bool
    pierce: bool
    direct: bool
    gives_summon: bool
    answers: bool  # Takes on enemy cards, and so is worth holding for a good target.


@lru_cache(maxsize=4096)
def valuation_of(card: Card, unit: float) -> Valuation:
    effect = effect_of(card)

    def worth(*triggers: Trigger) -> float:
        return sum(_step_worth(step, unit) for step in effect.steps(*triggers))

    always, on_play = effect.steps(Trigger.ALWAYS), effect.steps(Trigger.PLAY)
    on_self = [s for s in always + on_play if s.verb == Verb.BUFF and s.target == Target.SELF]
    allies = (Target.ALLY, Target.ALLIES)
    for_allies = [step.amount for step in always + on_play if step.target in allies]
    summons = sum(_step_worth(step, unit) for step in always if step.verb == Verb.SUMMONS)
    return Valuation(
        play_worth=max(map(worth, EVENTS)) if card.type == TRAP else worth(Trigger.PLAY),
        lasting_worth=worth(Trigger.ALWAYS) + summons + _TURNS_IN_PLAY * worth(Trigger.TURN),
        parting_worth=worth(Trigger.DESTROYED),
        drain=max(0, sum(map(_life_lost, effect.steps(Trigger.TURN)))),
        backing=max(0, card.stat("attack") * (card.type == WEAPON) + sum(for_allies)),
        burn=sum(step.amount for step in on_play if step.verb == Verb.DAMAGE),
        own_attack=sum(step.amount for step in on_self),
        own_defense=sum(step.defense for step in on_self),
        **{str(keyword): any(step.verb == keyword for step in always) for keyword in KEYWORDS},
        gives_summon=any(step.verb == Verb.SUMMONS and step.amount for step in always),
        answers=any(map(_is_answer, effect.steps(Trigger.PLAY, *EVENTS))),
    )


def _life_lost(step: Step) -> int:
    return {Verb.LOSE: step.amount, Verb.HEAL: -step.amount}.get(step.verb, 0)


def _is_answer(step: Step) -> bool:
    if step.target == Target.TRIGGER or step.verb == Verb.CANCEL:
        return True
    return step.verb == Verb.DESTROY and step.target in (Target.ENEMY, Target.ENEMIES, Target.ALL)


def _step_worth(step: Step, unit: float) -> float:
    if step.verb in _LIFE:
        return _LIFE[step.verb] * step.amount
    if step.verb in _CARDS:
        return _CARDS[step.verb] * min(step.amount, _MOST_THAT_COUNT) * unit
    if step.verb in _FIXED:
        return _FIXED[step.verb] * unit
    if step.verb == Verb.BUFF:
        change = step.amount + _DEFENSE_SHARE * step.defense
        gain_for_creature = change * (_ONE_TURN_SHARE if step.this_turn else 1)
    else:
        gain_for_creature = -_REMOVAL[step.verb] * unit
    if step.target == Target.ALL:
        worth = _CHOSEN_MOMENT * abs(gain_for_creature)
    else:
        worth = _OWN_CREATURES[step.target] * gain_for_creature
    return worth * (_FILTERED_SHARE if step.filter else 1)
