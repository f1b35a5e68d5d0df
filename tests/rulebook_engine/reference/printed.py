"""What is printed on the cards and in the rulebook, and so never changes."""

from decklab.effects.words import Event, Trait, Verb
from decklab.rulebook.card_text import effect_of, type_of

_KEPT_BY_ATTACHED = {Trait.QUICK, Trait.STAYS_IN_PLAY}


def is_plain_keyword(ability, step):
    """A keyword that a text simply has, as against one that depends on something."""
    is_bare = getattr(step, "verb", None) is Verb.GIVE and not (step.target or step.other)
    return ability.event is Event.ALWAYS and is_bare and not (ability.condition or step.each)


def plain_keywords(effect):
    return [
        (step.keyword, step.amount or 0)
        for ability in effect.abilities
        for step in ability.steps
        if is_plain_keyword(ability, step)
    ]


class Print:
    """Keywords come with their numbers. A card's own are `kept`, or `lent` to its bearer.

    A keyword's `meaning` is itself and all that it is built from.
    """

    def __init__(self, book, cards):
        self.meaning = {keyword: _meaning(keyword, book) for keyword in (*Trait, *book.keywords)}
        self.of_players = [pair for rule in book.rules.values() for pair in plain_keywords(rule)]
        self.of_types = {name: plain_keywords(kind.keywords) for name, kind in book.types.items()}
        self.types = {card.id: type_of(card, book) for card in cards}
        self.effects = {card.id: effect_of(card, book) for card in cards}
        self.kept, self.lent = ({card.id: [] for card in cards} for _ in range(2))
        for card in cards:
            for keyword, number in plain_keywords(self.effects[card.id]):
                stays = (
                    not book.types[card.type].attaches_to
                    or self.meaning[keyword] & _KEPT_BY_ATTACHED
                )
                (self.kept if stays else self.lent)[card.id].append((keyword, number))


def _meaning(keyword, book):
    found = [keyword]
    for each in found:
        parts = [] if isinstance(each, Trait) else plain_keywords(book.keywords[each])
        found += [part for part, _ in parts if part not in found]
    return set(found)
