"""Checks whole abilities: their headings, their costs, and which steps may stand under them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from decklab.effects import tree
from decklab.effects.tree import Ability, Keyword, Price, Step
from decklab.effects.words import (
    AT_ONCE,
    EXILE,
    HAND,
    Event,
    Gauge,
    Pick,
    Trait,
    Until,
    Verb,
    Who,
)
from decklab.rulebook.text_checks.keywords import check_fit, is_bare, is_keyword_list, keywords_of
from decklab.rulebook.text_checks.reading import Meaningless, Place, refuse
from decklab.rulebook.text_checks.steps import after, verb_of
from decklab.rulebook.text_checks.things import (
    NOTHING,
    PLAYERS,
    RESOLVING,
    Table,
    Thing,
    Things,
    those,
)
from decklab.rulebook.text_checks.triggers import (
    WATCHING,
    WOULD,
    check_trigger,
    place_under,
    spelled,
)

_LASTING = (Verb.BUFF, Verb.GIVE, Verb.REMOVE)
_OF_THE_HIT = (Verb.PREVENT, Verb.INCREASE)
_BEFORE_A_HIT = (
    *(*_LASTING, *_OF_THE_HIT, Verb.HEAL, Verb.LOSE, Verb.ADD, Verb.MAX, Verb.COUNTERS),
    *(Verb.SET, Verb.EXHAUST, Verb.READY, Verb.SILENCE, Verb.PICK),
)
_OF_AN_ATTACK = (Event.ATTACKS, Event.ATTACKED, Event.BLOCKS, Event.BLOCKED)
_CAN_SAY_BY = (Trait.CANNOT_BE_ATTACKED, Trait.CANNOT_BE_BLOCKED)
_Block = tree.May | tree.Branch | tree.While | tree.Choose | tree.Does | tree.Later
_BLOCKS = {
    tree.May: "may",
    tree.While: "while",
    tree.Choose: "choose",
    tree.Does: "does",
    tree.Later: "at",
}
_LATER = '. Steps that wait know only "it" and "this"'


@dataclass(frozen=True)
class Holder:
    """What may have a text: `types` of card, and as "", a player.

    `bearer` is what it may be attached to, and `keywords` are those that it surely has.
    """

    table: Table
    types: tuple[str, ...]
    bearer: Things = NOTHING
    keywords: frozenset[Keyword] = frozenset()
    is_keyword: bool = False
    pays_x: bool = False

    @property
    def answered(self) -> Things:
        """What it can be played in answer to."""
        return (
            answerable(self.table) if self.is_keyword or Trait.QUICK in self.keywords else NOTHING
        )


def answerable(table: Table) -> Things:
    played = Things(Thing(name, RESOLVING) for name in table.book.types)
    return played | (table.creatures if table.book.combat else NOTHING)


def ability_faults(effect: tree.Effect, holder: Holder) -> Iterator[str]:
    """The first of each ability."""
    for ability in effect.abilities:
        try:
            if is_keyword_list(ability) and not (ability.filters or ability.costs or ability.once):
                _check_keywords(ability.steps, holder)
            else:
                check_ability(ability, holder)
        except Meaningless as reason:
            lead = "" if is_keyword_list(ability) else f'Under "{spelled(ability.trigger)}": '
            yield f"{lead}{reason}."


def _check_keywords(steps: tree.Steps, holder: Holder) -> None:
    """A card has its bare keywords wherever it is."""
    own = Things(map(Thing, holder.types))
    for step in tree.every(Step, steps):
        after(step, Place(holder.table))
        check_fit(step.keyword or "", own | holder.bearer, holder.table)


def check_ability(ability: Ability, holder: Holder) -> None:
    check_trigger(ability.trigger, holder.table)
    place, event = _place(ability, holder), ability.event
    if event in AT_ONCE:
        why = "it simply holds" if event == Event.ALWAYS else "it cannot wait for a choice"
        refuse(ability.costs, f"{why}, so it can have no cost")
        refuse(event == Event.ALWAYS and ability.once, f'{why}. Leave out "once per turn"')
    for narrowing in ability.filters:
        refuse(not place.trigger, 'there is no other card for a filter to be on. Write "if"')
        place = replace(place, trigger=place.narrowed(place.trigger, narrowing, is_known=True))
    place.check_condition(ability.condition)
    check_costs(ability.costs, place)
    place = place.knowing(Gauge.X, any(cost.amount is Gauge.X for cost in ability.costs))
    if any(cost.price in _GIVING_UP for cost in ability.costs):
        place = replace(place, this=place.table.anywhere(place.this))
        place = replace(place, bearer=place.table.anywhere(place.bearer))
    _Walk(ability).steps(ability.steps, place)


def _place(ability: Ability, holder: Holder) -> Place:
    """Of all the holders on which it can fire."""
    table, event, places, reasons = holder.table, ability.event, [], []
    for name in holder.types:
        try:
            places.append(place_under(ability.trigger, name, holder.bearer, table))
            if name and table.book.types[name].face_down == "always":
                places.append(_face_down(places.pop(), ability, holder))
        except Meaningless as reason:
            reasons.append(reason)
    if not places:
        raise reasons[0]
    place = replace(
        places[0],
        this=NOTHING.union(*(place.this for place in places)),
        trigger=NOTHING.union(*(place.trigger for place in places)),
    )
    answered = {Event.PLAY: holder.answered, Event.ANSWER: answerable(table)}
    place = replace(place, trigger=answered.get(event, place.trigger))
    place = place.knowing(Gauge.X, holder.pays_x and event == Event.PLAY)
    return place.knowing(Gauge.N, holder.is_keyword)


def _face_down(place: Place, ability: Ability, holder: Holder) -> Place:
    """On a type that is always played face down."""
    table, trigger, what = place.table, ability.trigger, place.table.told(place.this)
    why = f"{what} is face down, and cannot be sprung in the midst of a hit"
    refuse(ability.event in WOULD, f'{why}. Write an earlier event, such as "enemy attacks"')
    if Trait.STAYS_IN_PLAY in holder.keywords or any(map(table.is_creature, place.this)):
        return place
    why = f'{what} is buried as it is turned face up. To keep it, add the keyword "stays in play"'
    refuse(ability.event == Event.ALWAYS, why)
    is_sprung = trigger.who != Who.SELF or ability.event <= Event.LOSES
    return replace(place, this=table.moved(place.this, "graveyard")) if is_sprung else place


_GIVING_UP = (Price.TRIBUTE_SELF, Price.DISCARD_SELF, Price.EXILE_SELF)


def check_costs(costs: Sequence[tree.Cost], place: Place) -> None:
    table = place.table
    refuse(sum(cost.price in _GIVING_UP for cost in costs) > 1, "a card can be given up only once")
    for cost in costs:
        if cost.among:
            place.found(cost.among)
        elif cost.price == Price.COUNTERS:
            place.with_stat(place.mentioned(Pick.THIS), "counters")
        elif cost.price not in (Price.TALLY, Price.CARDS):
            own = place.mentioned(Pick.SELF)
            able, need = {
                Price.DISCARD_SELF: (
                    lambda at: at.zone == HAND,
                    'in hand, as in "activate from hand"',
                ),
                Price.EXILE_SELF: (
                    lambda at: table.exists(at) and at.zone not in (EXILE, RESOLVING),
                    "in play or in a pile",
                ),
            }.get(cost.price, (table.is_in_play, "in play"))
            why = f'"self" is {place.described(own)}, and "{cost.price}" is for a card {need}'
            refuse(not those(able, own), why)


class _Walk:
    """Through the steps of one ability, with what each one knows."""

    def __init__(self, ability: Ability) -> None:
        self._ability, self._event = ability, ability.event

    def steps(self, parts: tree.Steps, place: Place) -> Place:
        for part in parts:
            if isinstance(part, Step):
                self._check_standing(part, place)
                known = after(part, place)
                place = place if self._event == Event.ALWAYS else known
            else:
                place = self._block(part, place)
        return place

    def _block(self, part: _Block, place: Place) -> Place:
        if isinstance(part, tree.Branch):
            place.check_condition(part.condition)
            return _either(self.steps(part.then, place), self.steps(part.otherwise, place))
        why = f'"{_BLOCKS[type(part)]}" cannot stand here, where nothing is asked or waited for'
        refuse(self._event in AT_ONCE, why)
        match part:
            case tree.Choose(options):
                return _either(*(self.steps(option, place) for option in options))
            case tree.While(condition, steps):
                place.check_condition(condition)
                return _either(place, self.steps(steps, place))
            case tree.Does(players, steps):
                place.found(players)
                inner = self.steps(steps, replace(place, it=NOTHING))
                return replace(inner, it=inner.it or PLAYERS)
            case tree.Later(_, steps):
                self.steps(steps, _later(place))
                return place
        return _either(place, self.steps(part.steps, place))

    def _check_standing(self, step: Step, place: Place) -> None:
        """Whether such a step may stand under this trigger."""
        event, verb = self._event, verb_of(step)
        if event == Event.ALWAYS:
            self._check_lasting(step, place)
        elif event in WOULD:
            later = Event.DAMAGED if event == Event.WOULD_TAKE_DAMAGE else Event.DEALS_DAMAGE
            why = f'"{verb}" cannot be done in the midst of a hit. Put it under "{later}"'
            refuse(step.verb not in _BEFORE_A_HIT, why)
        else:
            why = f'"{verb}" is for damage that is about to be dealt, under "{WOULD[0]}"'
            refuse(step.verb in _OF_THE_HIT, f'{why} or "{WOULD[1]}"')
        is_asked = step.target and step.target.pick in (Pick.CHOSEN, Pick.RANDOM)
        why = 'nothing can be left to choice or chance here. Write "self", or a plural'
        refuse(event in AT_ONCE and is_asked, f'{why} such as "allies" or "opponents"')
        if step.verb == Verb.GIVE and not step.target:
            why = f'a keyword stands alone only under "always". Write "give self {verb}"'
            refuse(event != Event.ALWAYS, why)
        if step.verb == Verb.CANCEL and not step.target:
            refuse(not self._can_cancel(place), _NOTHING_TO_CANCEL)

    def _can_cancel(self, place: Place) -> bool:
        if self._event == Event.PLAYED:
            return self._ability.trigger.who in WATCHING and bool(place.trigger)
        return self._event in (Event.PLAY, Event.ANSWER, *_OF_AN_ATTACK) and bool(place.trigger)

    def _check_lasting(self, step: Step, place: Place) -> None:
        table, verb = place.table, verb_of(step)
        why = f'"{verb}" does not last. For once in each of your turns, put it under "turn"'
        why = '"set" cannot hold all the time. Write "buff"' if step.verb == Verb.SET else why
        refuse(step.verb not in _LASTING, why)
        why = f'it lasts while the card is in play. Leave out "{step.until}"'
        refuse(step.until != Until.FOR_GOOD, why)
        if step.verb == Verb.GIVE and not step.target:
            check_fit(step.keyword or "", place.mentioned(Pick.SELF) | place.this, table)
        if step.other:
            why = 'only the traits "cannot be attacked" and "cannot be blocked" go on with "by"'
            refuse(step.keyword not in _CAN_SAY_BY, why)
            why = f'"{verb} by" cannot stand within "if ... then". Write "always if ...:"'
            refuse(step not in self._ability.steps, why)
            place.check_count(step.other)
            refuse(not place.found(step.other) & table.creatures, '"by" is for creatures in play')
        if step.target in (None, tree.SELF, tree.THIS):
            prices = [resource.stat for resource in table.book.resources.values()]
            is_cheaper = any(change.stat in prices for change in step.changes)
            gained = keywords_of(table.book, tree.Effect((_listing(step),)))
            is_late = is_cheaper or (Trait.QUICK in gained and not self._is_printed(step))
            refuse(is_late, "it holds only once the card is in play, which is too late to play it")

    def _is_printed(self, step: Step) -> bool:
        return is_bare(step) and not self._ability.condition and step in self._ability.steps


_NOTHING_TO_CANCEL = (
    'there is nothing to cancel. "cancel" is for a quick card, for "answer", '
    'and for events such as "enemy attacks" and "enemy played"'
)


def _listing(step: Step) -> Ability:
    keyword = step.keyword if step.verb == Verb.GIVE else None
    return Ability(tree.Trigger(Event.ALWAYS), steps=(Step(Verb.GIVE, keyword=keyword),))


def _either(*places: Place) -> Place:
    mentions = {
        name: NOTHING.union(*(getattr(place, name) for place in places))
        for name in ("this", "bearer", "trigger", "it", "rest")
    }
    return replace(places[0], **mentions)  # type: ignore[arg-type]


def _later(place: Place) -> Place:
    table = place.table
    return Place(table, this=table.anywhere(place.this), it=place.it, aside=_LATER)
