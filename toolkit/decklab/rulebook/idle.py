"""Keywords and stats that are on the cards, and yet can change no game."""

from collections.abc import Iterator, Sequence
from itertools import filterfalse

from decklab.effects.tree import KeywordFilter, Selector, StatFilter, StatOf, every
from decklab.model.card import Card
from decklab.model.escaping import quoted
from decklab.rulebook.book import Rulebook
from decklab.rulebook.declaring import Fault
from decklab.rulebook.mentioned import texts_in, texts_on


def idle_names(book: Rulebook, cards: Sequence[Card]) -> Iterator[Fault]:
    keywords = [name for name, text in book.keywords.items() if not text.abilities]
    played = {*book.names.pair, *(resource.stat for resource in book.resources.values())}
    played |= {book.sites.area, book.sites.size, book.sites.capacity} if book.sites else set()
    stats = [stat for stat in book.names.stats if stat not in played]
    if script := book.script:
        keywords, stats = (list(filterfalse(script.mentions, at)) for at in (keywords, stats))
    if not keywords and not stats:
        return
    own = (text for card in cards for text in texts_on(card, book).values())
    texts = (*(text for _, text in texts_in(book)), *own)
    asked = {at.keyword for at in every(KeywordFilter, texts)}
    # Not every word will do, since a player's number may have the name of a stat.
    read = {at.stat for at in every(StatOf, texts)} | {at.stat for at in every(StatFilter, texts)}
    read |= {at.by for at in every(Selector, texts)}
    if idle := [name for name in keywords if name not in asked]:
        message = "These keywords have no meaning yet, and do nothing: {}. Write one for each."
        yield f"keywords.{idle[0]}", message.format(", ".join(map(quoted, idle)))
    if idle := [stat for stat in stats if stat not in read and any(at.stat(stat) for at in cards)]:
        first = next(name for name, type_ in book.types.items() if idle[0] in type_.stats)
        message = "No rule or card uses these stats, so no result takes them into account: {}."
        yield f"types.{first}.stats", message.format(", ".join(map(quoted, idle)))
