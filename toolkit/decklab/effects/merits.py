"""What is plainly good or bad for a card's owner, going by its text alone.

A *way* is 1 for good, -1 for bad, and 0 where that depends on the game.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from decklab.effects import tree
from decklab.effects.words import Event, Pick, Sides, Trait, Verb, Who

_WAYS_OF_SIDES = {Sides.OWN: 1, Sides.ENEMY: -1, Sides.BOTH: 0}
_WAYS_OF_WHO = {Who.ENEMY: -1, Who.OPPONENT: -1, Who.ANY: 0}
_BURDENS = (Trait.CANNOT_ATTACK, Trait.CANNOT_BLOCK, Trait.CANNOT_READY)
# The `trigger` of these, on the card to which they happen, is its foe.
_FIGHTS = tuple(event for event in Event if Event.ATTACKS <= event <= Event.WOULD_DEAL_DAMAGE)
_BRINGING = (Verb.CREATE, Verb.COPY, Verb.SUMMON, Verb.TAKE, Verb.CONTROL)
_GAINS = (
    *_BRINGING,
    *(Verb.DRAW, Verb.REVIVE, Verb.RECOVER, Verb.LOOK_AT, Verb.MILL, Verb.WIN_THE_GAME),
)
_LOSSES = (Verb.LOSE, Verb.LOSE_THE_GAME)
_HELPS = {Verb.HEAL: 1, Verb.READY: 1, Verb.DAMAGE: -1, Verb.DISCARD: -1, Verb.EXHAUST: -1}
# Players also do these to their own cards, for what that sets off.
_REMOVALS = (Verb.DESTROY, Verb.BOUNCE, Verb.EXILE, Verb.BURY, Verb.SILENCE, Verb.TRANSFORM)


@dataclass(frozen=True)
class Merits:
    """The way of having more of a card's stat, more of a player's number, or a keyword.

    `keyword_numbers` are of a keyword's N. `bearer` is the side that the card is attached to.
    """

    stats: Mapping[str, int]
    numbers: Mapping[str, int]
    keywords: Mapping[str, int] = field(default_factory=dict)
    keyword_numbers: Mapping[str, int] = field(default_factory=dict)
    bearer: int = 1

    def of_keyword(self, keyword: tree.Keyword | None) -> int:
        if isinstance(keyword, Trait):
            return -1 if keyword in _BURDENS else 1
        return self.keywords.get(keyword or "", 0)


class Judge:
    """The ways within one ability, as the player who takes its steps sees them."""

    def __init__(self, ability: tree.Ability, merits: Merits) -> None:
        self.merits, self._trigger = merits, ability.trigger
        # By identity, since `it` may differ between two steps that are written alike.
        self._sides: dict[int, int] = {}
        self._it = 0
        self._follow(ability.steps, 1)

    def _follow(self, steps: tree.Steps, doer: int) -> None:
        """Notes the side that each step acts on, as the player who takes it sees that."""
        for part in steps:
            if isinstance(part, tree.Step):
                side = self._sides[id(part)] = self._side(part.target, doer)
                named = side * doer if part.target else self._it
                self._it = doer if part.verb in _BRINGING else named
            elif isinstance(part, tree.Does):
                side = self._sides[id(part)] = self._side(part.players, doer)
                self._follow(part.steps, doer * side)
            else:
                self._follow(steps_within(part), doer)

    def way_of(self, part: tree.Part | tree.Steps) -> int:
        """Of having some steps at all."""
        match part:
            case tree.Step(verb=Verb.BUFF):
                changes = (change for change in part.changes if change.by)
                return shared(self.way_of_change(part, at) * sign(at.by) for at in changes)
            case tree.Step(verb=Verb.GIVE | Verb.REMOVE):
                way = self.merits.of_keyword(part.keyword) * (1 if part.verb is Verb.GIVE else -1)
                return self._done_to(part, way)
            case tree.Step(verb=Verb.SET):
                return 0
            case tree.Step():
                return self.way_of_more(part) * sign(part.amount)
            case tree.Does():
                return self.side_of(part) * self.way_of(part.steps)
            case tuple():
                return shared(map(self.way_of, part))
        return self.way_of(steps_within(part))

    def way_of_change(self, step: tree.Step, change: tree.Change) -> int:
        """Of a higher number, be it below zero or above."""
        way = self.merits.stats.get(change.stat, 0)
        # A player who may choose any card gives a loss to an enemy.
        return abs(way) * sign(change.by) if _is_free_choice(step) else self._done_to(step, way)

    def way_of_more(self, step: tree.Step) -> int:
        """Of a larger amount in a step, or of the step itself if it has none."""
        verb, merits = step.verb, self.merits
        if step.own:
            return self._done_to(step, step.own.way) if step.target else step.own.way
        if verb is Verb.GIVE:
            return self._done_to(step, merits.keyword_numbers.get(str(step.keyword), 0))
        if verb is Verb.SET and step.target:
            ways = merits.numbers if step.target.is_players else {**merits.numbers, **merits.stats}
            return self._sides[id(step)] * ways.get(step.name, 0)
        if verb in (Verb.ADD, Verb.MAX, Verb.SET):
            return merits.numbers.get(step.name, 0)
        if verb in (Verb.PREVENT, Verb.INCREASE):
            is_taken = self._trigger.event is Event.WOULD_TAKE_DAMAGE
            return self._subject * (1 if is_taken == (verb is Verb.PREVENT) else -1)
        if verb is Verb.CANCEL and not step.target:
            return int(
                self._subject < 0 or self._trigger.event not in (Event.ATTACKS, Event.PLAYED)
            )
        if verb in _HELPS:
            return self._done_to(step, _HELPS[verb]) if step.target else 1
        if verb in (*_REMOVALS, Verb.CANCEL):
            return max(0, self._done_to(step, -1))
        return (verb in _GAINS) - (verb in _LOSSES)

    def side_of(self, does: tree.Does) -> int:
        return self._sides[id(does)]

    def _done_to(self, step: tree.Step, way: int) -> int:
        """Of something that has that way for the step's target."""
        return abs(way) if _is_free_choice(step) else way * self._sides[id(step)]

    @property
    def _subject(self) -> int:
        """The side to which the ability's event happens."""
        who = self._trigger.who
        return self.merits.bearer if who is Who.SELF else _WAYS_OF_WHO.get(who, 1)

    def _side(self, target: tree.Selector | None, doer: int) -> int:
        """1 for the doer's, and -1 for an opponent's."""
        if target and not target.is_mention:
            return _WAYS_OF_SIDES[target.sides]
        return doer * self._side_of_mention(target)

    def _side_of_mention(self, target: tree.Selector | None) -> int:
        if target is None or target.pick in (Pick.SELF, Pick.BEARER):
            return self.merits.bearer
        if target.pick is Pick.TRIGGER:
            if self._trigger.who in (Who.ALLY, Who.ENEMY, Who.ANY):
                return self._subject
            return -self._subject * (self._trigger.event in (*_FIGHTS, Event.DESTROYED))
        return {Pick.THIS: 1, Pick.IT: self._it}.get(target.pick, 0)


def steps_within(
    block: tree.May | tree.Branch | tree.While | tree.Choose | tree.Later,
) -> tree.Steps:
    if isinstance(block, tree.Choose):
        return sum(block.options, ())
    return block.then + block.otherwise if isinstance(block, tree.Branch) else block.steps


def side_of_bearer(bearer: tree.Selector | None) -> int:
    return _WAYS_OF_SIDES[bearer.sides] if bearer else 1


def _is_free_choice(step: tree.Step) -> bool:
    return bool(step.target and (step.target.pick, step.target.sides) == (Pick.CHOSEN, Sides.BOTH))


def sign(amount: tree.Amount | None) -> int:
    is_negative = amount < 0 if isinstance(amount, int) else isinstance(amount, tree.Minus)
    return -1 if is_negative else 1


def shared(ways: Iterable[int]) -> int:
    distinct = set(ways)
    return distinct.pop() if len(distinct) == 1 else 0
