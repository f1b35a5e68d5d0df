"""What a card's abilities are worth on a typical board, in points of life.

The scripted player uses these where the real board is not yet known: for abilities that last or
fire later, and for cards it must rank without playing. `unit` is a typical creature's Attack.
"""

from dataclasses import dataclass
from functools import lru_cache

from decklab.games.living_hell.card_types import CREATURES, TRAP, WEAPON, effect_of, requirement_of
from decklab.games.living_hell.effects import tree
from decklab.games.living_hell.effects.language import (
    EVENTS,
    Keyword,
    Pick,
    Sides,
    Trigger,
    Verb,
    Zone,
)
from decklab.games.living_hell.effects.tree import Gauge, Price, Selector, Step
from decklab.jit.records import I32, Record
from decklab.model.card import Card

_LIFE = {Verb.DAMAGE: 1.0, Verb.HEAL: 0.6, Verb.LOSE: -0.6}
# In units: for each N of a counted step, for each card that a step acts on, or for the step.
_CARDS = {
    Verb.DRAW: 1.0,
    Verb.DISCARD: 0.7,
    Verb.MILL: 0.1,
    Verb.SUMMONS: 0.6,
    Verb.COUNTERS: 0.0,
    Verb.CREATE: 0.9,
}
_HARM = {
    Verb.DESTROY: 2.0,
    Verb.BOUNCE: 1.0,
    Verb.SWITCH: 0.3,
    Verb.EXILE: 2.1,
    Verb.BURY: 2.0,
    Verb.CONTROL: 3.2,
    Verb.SILENCE: 0.4,
}
_FIXED = {Verb.RECOVER: 0.9, Verb.REVIVE: 1.6, Verb.CANCEL: 1.2}
_FETCHED = {Verb.TAKE: 1.1, Verb.SUMMON: 1.6, Verb.BURY: 0.15, Verb.EXILE: 0.15}
KEYWORD_WORTH = {
    Keyword.GUARD: 0.1,
    Keyword.PIERCE: 0.2,
    Keyword.DIRECT: 0.5,
    Keyword.WARD: 0.3,
    Keyword.TOUGH: 1.0,
    Keyword.DEADLY: 1.0,
    Keyword.DRAIN: 0.4,
    Keyword.TWICE: 1.0,
    Keyword.HARMLESS: -1.2,
}
_COSTS = {Price.CARDS: 0.8, Price.SELF: 2.0, Price.TRIBUTE: 1.3, Price.COUNTERS: 0.0}
# How many creatures a target usually is: own ones count up, and the enemy's down.
_GROUPS = {Sides.OWN: 1.7, Sides.ENEMY: -1.6}
_OTHER_CARDS = {Zone.CREATURES: 1.0, Zone.IN_PLAY: 1.0, Zone.SUPPORTS: 0.5, Zone.BOOST: 0.3}
_OWN_TRIGGERS = (Trigger.ALLY_SUMMON, Trigger.ALLY_DESTROYED, Trigger.ALLY_SPELL)
_CHOSEN_MOMENT = 0.5  # What harming everyone is worth to the one who picks when.
_DEFENSE_SHARE = 0.35
_FILTERED_SHARE = 0.6
_ONE_TURN_SHARE = 0.4
_TURNS_IN_PLAY = 2.5
_MOST_THAT_COUNT = 4
_USUAL_COUNT, _USUAL_LIFE_IN_UNITS = 2, 4
# How often each trigger fires while its card is in play.
_TIMES = {
    **dict.fromkeys((Trigger.END, Trigger.ACTIVATE), _TURNS_IN_PLAY),
    **dict.fromkeys((Trigger.ENEMY_ATTACK, Trigger.ENEMY_SUMMON, Trigger.ALLY_SUMMON), 2.0),
    **dict.fromkeys((Trigger.ALLY_DESTROYED, Trigger.ENEMY_DESTROYED, Trigger.ATTACKS), 1.5),
    **dict.fromkeys((Trigger.ALLY_SPELL, Trigger.ENEMY_SPELL, Trigger.HITS), 1.0),
    **dict.fromkeys((Trigger.ATTACKED, Trigger.KILLS), 0.8),
}


class Valuation(Record):
    is_playable: bool
    play_worth: float
    lasting_worth: float
    parting_worth: float
    discard_worth: float
    price: float  # Of the life and cards that its `requires` takes.
    bodies: float  # 1 for a creature. As a number, it costs no branch.
    drain: I32  # Life that it costs its owner each turn.
    backing: I32  # Attack that it can add to another creature at once.
    burn: I32  # Damage that it deals when played.
    own_attack: I32  # What its abilities give `self`, with a bit for each keyword.
    own_defense: I32
    own_keywords: I32
    gives_summon: bool
    answers: bool  # Takes on enemy cards, and so is worth holding for a good target.


@lru_cache(maxsize=4096)
def valuation_of(card: Card, unit: float, is_playable: bool = True) -> Valuation:
    effect = effect_of(card)

    def worth(trigger: Trigger) -> float:
        return _Typical(trigger, unit).abilities(effect.under(trigger))

    if not is_playable:
        return Valuation(discard_worth=worth(Trigger.DISCARDED))
    always, on_play = _sure_steps(effect, Trigger.ALWAYS), _sure_steps(effect, Trigger.PLAY)
    buffs = [(step, step.target) for step in always + on_play if step.target]
    on_self = [s for s, target in buffs if s.verb == Verb.BUFF and target.pick == Pick.SELF]
    for_allies = [_plain(step.amount) for step, target in buffs if target.sides == Sides.OWN]
    steady = _Typical(Trigger.ALWAYS, unit)
    summons = sum(steady.step(step) for step in always if step.verb == Verb.SUMMONS)
    later = sum(times * worth(trigger) for trigger, times in _TIMES.items() if card.type != TRAP)
    paid = [cost for cost in requirement_of(card).costs if cost.price != Price.TRIBUTE]
    return Valuation(
        is_playable=True,
        play_worth=max(map(worth, _awaited(effect))) if card.type == TRAP else worth(Trigger.PLAY),
        lasting_worth=worth(Trigger.ALWAYS)
        + summons
        + _TURNS_IN_PLAY * worth(Trigger.TURN)
        + later,
        parting_worth=worth(Trigger.DESTROYED),
        discard_worth=worth(Trigger.DISCARDED),
        price=sum(map(steady.cost, paid)),
        bodies=card.type in CREATURES,
        drain=max(0, sum(map(_life_lost, _sure_steps(effect, Trigger.TURN, Trigger.END)))),
        backing=max(0, card.stat("attack") * (card.type == WEAPON) + sum(for_allies)),
        burn=sum(_plain(step.amount) for step in on_play if step.verb == Verb.DAMAGE),
        own_attack=sum(_plain(step.amount) for step in on_self),
        own_defense=sum(_plain(step.defense) for step in on_self),
        own_keywords=sum(
            {1 << s.keyword for s in always if s.keyword is not None and not s.target}
        ),
        gives_summon=any(step.verb == Verb.SUMMONS and step.amount for step in always),
        answers=any(map(_is_answer, effect.steps(Trigger.PLAY, *EVENTS))),
    )


def _awaited(effect: tree.Effect) -> list[Trigger]:
    """The opponent's three events count even where they have no ability, and are then worth 0."""
    return [*EVENTS[:3], *(ability.trigger for ability in effect.under(*EVENTS))]


def _sure_steps(effect: tree.Effect, *triggers: Trigger) -> list[Step]:
    parts = (
        part for ability in effect.under(*triggers) if ability.is_sure for part in ability.steps
    )
    return [part for part in parts if isinstance(part, Step) and not part.each]


def _plain(amount: tree.Amount) -> int:
    return amount if isinstance(amount, int) else 0


def _life_lost(step: Step) -> int:
    return {Verb.LOSE: 1, Verb.HEAL: -1}.get(step.verb, 0) * _plain(step.amount)


def _is_answer(step: Step) -> bool:
    target = step.target
    if step.verb == Verb.CANCEL or (target and target.pick == Pick.TRIGGER):
        return True
    removes = step.verb in (Verb.DESTROY, Verb.EXILE) or (
        step.verb == Verb.CONTROL and not step.this_turn
    )
    return (
        removes
        and target is not None
        and target.zone == Zone.CREATURES
        and target.sides != Sides.OWN
    )


@dataclass(frozen=True)
class _Typical:
    """Worths under one trigger."""

    trigger: Trigger
    unit: float

    def abilities(self, abilities: tuple[tree.Ability, ...]) -> float:
        worths: list[float] = []
        for ability in abilities:
            if ability.is_sure and ability.trigger != Trigger.ACTIVATE:
                worths += map(self._part, ability.steps)
                continue
            worth = self._parts(ability.steps) - sum(map(self.cost, ability.costs))
            if ability.costs or ability.trigger == Trigger.ACTIVATE:
                worth = max(0.0, worth)
            counters = sum(cost.amount for cost in ability.costs if cost.price == Price.COUNTERS)
            is_once_only = any(cost.price == Price.SELF for cost in ability.costs)
            worth /= max(1, counters, _TURNS_IN_PLAY * is_once_only)
            worths.append(worth * (_FILTERED_SHARE if ability.filters or ability.condition else 1))
        return sum(worths)

    def cost(self, cost: tree.Cost) -> float:
        each = -_LIFE[Verb.LOSE] if cost.price == Price.LIFE else _COSTS[cost.price] * self.unit
        return each * cost.amount

    def _parts(self, parts: tree.Steps) -> float:
        return sum(map(self._part, parts))

    def _part(self, part: tree.Part) -> float:
        if isinstance(part, tree.May):
            return max(0.0, self._parts(part.steps))
        if isinstance(part, tree.Choose):
            return max(map(self._parts, part.options))
        if isinstance(part, tree.Branch):
            return (self._parts(part.then) + self._parts(part.otherwise)) / 2
        return self.step(part)

    def step(self, step: Step) -> float:
        times = self._amount(tree.Count(step.each)) if step.each else 1
        amount, defense = self._amount(step.amount) * times, self._amount(step.defense) * times
        if step.verb in _LIFE:
            return _LIFE[step.verb] * amount
        if step.verb in _CARDS:
            return _CARDS[step.verb] * min(amount, _MOST_THAT_COUNT) * self.unit
        if step.verb in _FIXED:
            return _FIXED[step.verb] * self.unit
        target = step.acts_on
        assert target
        if target.kind or step.verb in (Verb.TAKE, Verb.SUMMON):
            return (
                _FETCHED[step.verb] * self.unit * (_USUAL_COUNT if target.pick == Pick.EACH else 1)
            )
        if step.verb == Verb.BUFF:
            gain = amount + _DEFENSE_SHARE * defense
        else:
            gain = (
                -_HARM[step.verb] if step.keyword is None else KEYWORD_WORTH[step.keyword]
            ) * self.unit
        gain *= _ONE_TURN_SHARE if step.this_turn else 1
        return self._aimed(target, gain) * (_FILTERED_SHARE if target.filters else 1)

    def _aimed(self, target: Selector, gain_for_creature: float) -> float:
        share = _OTHER_CARDS[target.zone]
        if target.pick == Pick.EACH:
            if target.sides == Sides.BOTH:
                return _CHOSEN_MOMENT * abs(gain_for_creature) * share
            return _GROUPS[target.sides] * gain_for_creature * share
        if target.pick in (Pick.SELF, Pick.TRIGGER):
            is_own = target.pick == Pick.SELF or self.trigger in _OWN_TRIGGERS
        else:
            is_own = target.sides == Sides.OWN or (
                target.sides == Sides.BOTH and gain_for_creature > 0
            )
        return (share if is_own else -share) * gain_for_creature

    def _amount(self, amount: tree.Amount) -> float:
        if isinstance(amount, int):
            return amount
        if isinstance(amount, tree.Half | tree.Minus):
            return self._amount(amount.of) * (0.5 if isinstance(amount, tree.Half) else -1)
        if amount in (Gauge.LIFE, Gauge.ENEMY_LIFE):
            return _USUAL_LIFE_IN_UNITS * self.unit
        return self.unit if isinstance(amount, tree.StatOf) else _USUAL_COUNT
