"""Finds an ability that can bring about its own trigger, if only with the opponent's help."""

from decklab.effects import tree
from decklab.effects.tree import Ability, Step
from decklab.effects.words import (
    DISCARD,
    GRAVEYARD,
    LIFE,
    NAME,
    Cause,
    Event,
    Kind,
    Pick,
    Sides,
    Verb,
    Who,
)
from decklab.model.card import Card
from decklab.rulebook.book import Rulebook
from decklab.rulebook.card_text import has_label, type_of
from decklab.rulebook.text_checks.returning import (
    BRINGING,
    can_be_played_again,
    fetches,
    free_abilities,
    is_free,
    is_trap,
    steps_at_once,
)


def loop_in(card: Card, book: Rulebook) -> Ability | None:
    for ability in free_abilities(card, book):
        is_spent = is_trap(card, book) and ability.event != Event.DISCARDED
        if is_spent or ability.costs or ability.trigger.cause not in (None, Cause.BY_EFFECT):
            continue
        comes_back = (_comes_back(card, ability, step, book) for step in steps_at_once(ability))
        if sets_itself_off(ability) or any(comes_back):
            return ability
    return None


def _comes_back(card: Card, ability: Ability, step: Step, book: Rulebook) -> bool:
    """Whether the step brings back a card, for the event to happen to again."""
    is_made = step.verb == Verb.CREATE and not step.zone
    makes_itself = is_made and has_label(card, NAME, step.token)
    zone = DISCARD if ability.event == Event.DISCARDED else GRAVEYARD
    finds_itself = fetches(step, card, zone, {Pick.SELF, Pick.THIS}, Sides.OWN, book)
    match ability.trigger.who, ability.event:
        case Who.SELF, Event.DESTROYED if is_free(card, book):
            return makes_itself or (step.verb in BRINGING and finds_itself)
        case Who.SELF, Event.DISCARDED:
            return step.verb == Verb.TAKE and finds_itself
        case Who.SELF, Event.PLAY if is_free(card, book):
            stays = type_of(card, book).goes_to
            to_hand = Verb.BOUNCE if stays else Verb.TAKE
            is_replayed = step.verb == to_hand and can_be_played_again(card, ability, book)
            is_summoned = step.verb == Verb.SUMMON and not stays
            return makes_itself or (finds_itself and (is_replayed or is_summoned))
        case Who.ALLY | Who.ANY, Event.SUMMONED:
            return is_made and not ability.filters and isinstance(ability.trigger.kind, Kind)
        case Who.ALLY | Who.ANY, Event.PLAYED if book.arrival == "at once":
            is_that_card = step.target is not None and step.target.pick == Pick.TRIGGER
            return step.verb in (Verb.TAKE, Verb.SUMMON) and is_that_card
    return False


def sets_itself_off(ability: Ability) -> bool:
    """Plainly. A limit, a cost, a condition or a filter is taken to stop it."""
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
