"""Goes through the steps of an ability, and checks that each may stand where it does."""

from dataclasses import replace

from decklab.effects import tree
from decklab.effects.tree import Ability, Step
from decklab.effects.waiting import needs_it
from decklab.effects.words import (
    AT_ONCE,
    Event,
    Pick,
    Sides,
    Trait,
    Until,
    Verb,
)
from decklab.rulebook.text_checks.keywords import (
    built_from,
    check_fit,
    check_given_to_bearer,
    is_bare,
    stays_with_card,
)
from decklab.rulebook.text_checks.reading import Place, refuse
from decklab.rulebook.text_checks.steps import after, verb_of
from decklab.rulebook.text_checks.things import (
    NOTHING,
)
from decklab.rulebook.text_checks.triggers import (
    WATCHING,
    WOULD,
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
_NOTHING_TO_CANCEL = (
    'there is nothing to cancel: only "enemy attack", "attacked" and "enemy {}" can be cancelled, '
    'and events like them. "cancel" is also for a quick card, and for "answer"'
)


class Walk:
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
                inner = self.steps(steps, replace(place, it=NOTHING, rest=NOTHING))
                return replace(inner, it=place.it, rest=place.rest)
            case tree.Later(_, steps):
                self.steps(steps, _later(place))
                why = '"it" may mean nothing when these steps are taken. Name a card first'
                refuse(needs_it(steps) and not place.it, why)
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
        why = f'"{event}" cannot ask for a choice. Nor is anything left to chance. Write "self",'
        refuse(event in AT_ONCE and is_asked, f'{why} or a plural such as "allies" or "opponents"')
        if step.verb == Verb.GIVE and not step.target:
            why = f'a keyword stands alone only under "always", so write "always: {verb}"'
            refuse(event != Event.ALWAYS, f'{why}, or "give self {verb}"')
        if step.verb == Verb.CANCEL and not step.target:
            played = "spell" if "Spell" in place.table.book.types else "played"
            refuse(not self._can_cancel(place), _NOTHING_TO_CANCEL.format(played))
        if step.verb == Verb.CONTROL and step.target == tree.SELF and not place.is_borne:
            refuse(step in self._ability.steps, "it is on your side already")

    def _can_cancel(self, place: Place) -> bool:
        if self._event == Event.PLAYED:
            return self._ability.trigger.who in WATCHING and bool(place.trigger)
        return self._event in (Event.PLAY, Event.ANSWER, *_OF_AN_ATTACK) and bool(place.trigger)

    def _check_lasting(self, step: Step, place: Place) -> None:
        table, verb = place.table, verb_of(step)
        why = f'"{verb}" does not last. For once a turn, use "turn"'
        if step.verb == Verb.SET and step.name in table.book.names.stats:
            why = '"set" cannot hold all the time. Write "buff", which changes a stat by so much'
        resource = table.book.resources.get(step.name) if step.verb == Verb.ADD else None
        refuse(step.verb not in _LASTING and not (resource and not resource.source), why)
        why = f'it lasts while the card is in play. Leave out "{step.until}"'
        refuse(step.until != Until.FOR_GOOD, why)
        if step.verb == Verb.GIVE and not step.target:
            own = Pick.THIS if stays_with_card(step.keyword, table.book) else Pick.SELF
            check_fit(step.keyword or "", place.mentioned(own), table)
        if step.verb == Verb.GIVE and (place.is_borne or not self._is_printed(step)):
            check_given_to_bearer(step.keyword, table.book)
        if step.other:
            why = 'only the traits "cannot be attacked" and "cannot be blocked" go on with "by"'
            refuse(step.keyword not in _CAN_SAY_BY, why)
            why = f'"{verb} by" cannot stand within "if ... then". Write "always if ...:"'
            refuse(step not in self._ability.steps, why)
            place.check_count(step.other)
            is_foe = step.other.sides != Sides.OWN and not step.other.is_mention
            why = '"by" is for enemy creatures, as in "by enemies with attack > 2"'
            refuse(not (is_foe and place.found(step.other) & table.creatures), why)
        if step.target in (None, tree.SELF, tree.THIS):
            prices = [resource.stat for resource in table.book.resources.values()]
            is_cheaper = any(change.stat in prices for change in step.changes)
            is_quick = step.verb == Verb.GIVE and Trait.QUICK in built_from(
                step.keyword, table.book
            )
            is_late = is_cheaper or (is_quick and not self._is_printed(step))
            refuse(is_late, "it holds only once the card is in play, which is too late to play it")

    def _is_printed(self, step: Step) -> bool:
        return is_bare(step) and not self._ability.condition and step in self._ability.steps


def _either(*places: Place) -> Place:
    mentions = {
        name: NOTHING.union(*(getattr(place, name) for place in places))
        for name in ("this", "bearer", "trigger", "it", "rest")
    }
    return replace(places[0], **mentions)  # type: ignore[arg-type]


def _later(place: Place) -> Place:
    table = place.table
    this = table.anywhere(place.this)
    return Place(table, this=this, it=place.it, is_borne=place.is_borne, aside=_LATER)
