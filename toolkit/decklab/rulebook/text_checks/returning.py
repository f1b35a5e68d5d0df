"""Whether a card can be brought back again and again, with nothing being used up."""

from collections import Counter

from decklab.effects.tree import Ability, Does, Later, Price, Step, every
from decklab.effects.words import Event, Pick, Sides, Verb, Who
from decklab.model.card import Card
from decklab.rulebook.book import Rulebook
from decklab.rulebook.card_text import can_be_played, effect_of, requirement_of
from decklab.rulebook.fitting import fits
from decklab.rulebook.text_checks.keywords import keywords_of

BRINGING = (Verb.SUMMON, Verb.REVIVE, Verb.RECOVER)
_ACTIVATED = (Event.ACTIVATE, Event.ANSWER)


def free_abilities(card: Card, book: Rulebook) -> list[Ability]:
    """Those that nothing limits. In a keyword, a condition is taken to be a limit."""
    effect = effect_of(card, book)
    held = keywords_of(book, effect, book.types[card.type].keywords)
    texts = (text for name, text in book.keywords.items() if name in held)
    built = (ability for text in texts for ability in text.abilities if not ability.condition)
    return list(filter(_is_unlimited, (*effect.abilities, *built)))


def _is_unlimited(ability: Ability) -> bool:
    """A card that gives itself up is no limit, and one that comes back can be activated anew."""
    trigger, prices = ability.trigger, [cost.price for cost in ability.costs]
    is_activated = ability.event in _ACTIVATED and not trigger.name
    is_arrival = trigger.who == Who.SELF and (is_activated or ability.event == Event.PLAY)
    return (is_activated or not ability.once) and prices in ([], [Price.TRIBUTE_SELF] * is_arrival)


def steps_at_once(ability: Ability) -> list[Step]:
    """Without those that wait, or that another player takes."""
    blocks = (*every(Later, ability), *every(Does, ability))
    apart = {id(step) for step in every(Step, blocks)}
    return [step for step in every(Step, ability) if id(step) not in apart]


def is_trap(card: Card, book: Rulebook) -> bool:
    type_ = book.types[card.type]
    return type_.face_down == "always" and not type_.is_creature


def is_free(card: Card, book: Rulebook) -> bool:
    """To summon."""
    needs = book.types[card.type].requires, requirement_of(card, book)
    return can_be_played(card, book) and not any(cost.amount for at in needs for cost in at.costs)


def can_be_played_again(card: Card, ability: Ability, book: Rulebook) -> bool:
    """From hand, with what this ability and its own `play` give back."""
    type_ = book.types[card.type]
    due = Counter({name: card.stat(at.stat) for name, at in book.resources.items()})
    due.update(type_.pays)
    for giving in {ability, *effect_of(card, book).under(Event.PLAY)}:
        for step in steps_at_once(giving):
            if step.verb == Verb.ADD:
                due[step.name] -= step.amount if isinstance(step.amount, int) else due[step.name]
    return not (+due or type_.is_token) and is_free(card, book)


def fetches(
    step: Step, card: Card, zone: str, mentions: set[Pick], sides: Sides, book: Rulebook
) -> bool:
    """Whether a step can act on a card, or a copy of it, where it now lies."""
    target = step.acts_on
    if not target or book.types[card.type].is_token or not fits(card, target, book):
        return False
    if target.is_mention:
        return target.pick in mentions
    return book.zone_named(target.zone) == book.zone_named(zone) and bool(target.sides & sides)
