"""Which way is stronger, for each stat and for each number in a card's texts."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace

from decklab.effects import numbers, parser, tree
from decklab.effects.merits import Judge, Merits, shared, side_of_bearer
from decklab.effects.names import Names
from decklab.effects.numbers import Figure, numbers_among
from decklab.effects.words import LIFE, TAG, Gauge, Pick, Sides, Verb
from decklab.model.card import Card
from decklab.model.design import Clause, Parameter
from decklab.model.limits import MAX_STAT
from decklab.model.spelling import fold
from decklab.rulebook.book import Rulebook
from decklab.rulebook.card_text import (
    EFFECT,
    KEYWORDS,
    REQUIRES,
    bearer_of,
    labels_of,
)

_ROUNDS = 3  # A keyword may give another, which reads a stat.


def merits_of(book: Rulebook) -> Merits:
    """What the rules leave open is settled by what the rulebook's texts do with it."""
    known = dict.fromkeys(book.names.pair, 1)
    known |= {resource.stat: -1 for resource in book.resources.values() if resource.stat}
    if sites := book.sites:
        known |= {sites.area: 1, sites.size: -1, sites.capacity: 1}
    known = _ways_at_the_end(book) | known
    tallies = _ways_of_numbers(book)
    merits = Merits(known, tallies)
    for _ in range(_ROUNDS):
        used = {name: list(numbers.in_effect(at, merits)) for name, at in book.keywords.items()}
        everywhere = [figure for figures in used.values() for figure in figures]
        everywhere += (at for rule in book.rules.values() for at in numbers.in_effect(rule, merits))
        merits = replace(
            merits,
            stats={at: known.get(at) or _way_of_stat(at, everywhere) for at in book.names.stats},
            numbers={at: tallies.get(at, _way_of_tally(at, everywhere)) for at in book.tallies},
            keywords={name: _way_of(text, merits) for name, text in book.keywords.items()},
            keyword_numbers={
                name: shared(at.way for at in figures if at.part is Gauge.N)
                for name, figures in used.items()
            },
        )
    return merits


def _aims(book: Rulebook) -> Iterator[Figure]:
    end = book.end
    aims = (tuple(end.win.values()), 1), (tuple(end.lose.values()), -1), (end.tie_break, 1)
    return (at for text, way in aims for at in numbers.figures(text, "", way))


def _ways_at_the_end(book: Rulebook) -> dict[str, int]:
    """Of the stats that an ending adds up over your own cards."""
    ways = dict[str, list[int]]()
    for figure in _aims(book):
        if isinstance(figure.part, tree.StatOf) and figure.part.of.sides == Sides.OWN:
            ways.setdefault(figure.part.stat, []).append(figure.way)
    return {name: shared(found) for name, found in ways.items()}


def _ways_of_numbers(book: Rulebook) -> dict[str, int]:
    ways = dict[str, list[int]]()
    for figure in _aims(book):
        if isinstance(figure.part, tree.Tally) and figure.part.of == tree.YOU:
            ways.setdefault(figure.part.name, []).append(figure.way)
    texts = (*book.rules.values(), *book.keywords.values())
    spent = [cost.name for cost in tree.every(tree.Cost, texts) if cost.name]
    spent += [name for type_ in book.types.values() for name in type_.pays]
    wanted = dict.fromkeys([LIFE, *book.resources, *spent], 1)
    return wanted | {name: shared(found) for name, found in ways.items()}


def _way_of_stat(stat: str, figures: Iterable[Figure]) -> int:
    return shared(
        figure.way
        for figure in figures
        if isinstance(figure.part, tree.StatOf) and figure.part.stat == stat
        if figure.part.of.pick in (Pick.SELF, Pick.THIS)
    )


def _way_of_tally(name: str, figures: Iterable[Figure]) -> int:
    own = tree.Tally(name, tree.YOU)
    return shared(figure.way for figure in figures if figure.part == own)


def _way_of(effect: tree.Effect, merits: Merits) -> int:
    """By the first step of each ability, leaving out a keyword's using itself up."""
    firsts = [(at, at.steps[0]) for at in effect.abilities]
    kept = [(at, step) for at, step in firsts if getattr(step, "verb", None) is not Verb.REMOVE]
    return shared(Judge(at, merits).way_of(step) for at, step in kept or firsts)


def on_card(merits: Merits, card: Card, book: Rulebook) -> Merits:
    return replace(merits, bearer=side_of_bearer(bearer_of(card, book)))


def stat_parameters(card: Card, book: Rulebook, merits: Merits) -> Iterator[Parameter]:
    """A blank cell is left blank: a card that takes no Fire is not made to."""
    type_, prices = book.types[card.type], {at.stat for at in book.resources.values()}
    for stat in type_.stats:
        way, least = merits.stats[stat], 0
        if type_.attaches_to and stat not in prices:
            way, least = way * merits.bearer, -MAX_STAT
        elif type_.is_creature and book.combat and stat == book.combat.health:
            least = min(int(book.combat.falls == "at 0"), card.stat(stat))
        if card.values[stat] is not None:
            yield Parameter(stat, stat.title(), card.stat(stat), least, way)


def numbers_in(card: Card, column: str, names: Names, merits: Merits) -> list[Figure]:
    text = card.text(column)
    if column == REQUIRES:
        return numbers_among(numbers.in_requirement(parser.parse_requirement(text, names)))
    parse = parser.parse_effect if column == EFFECT else parser.parse_keywords
    return numbers_among(numbers.in_effect(parse(text, names), merits))


def text_parameters(card: Card, names: Names, merits: Merits) -> Iterator[Parameter]:
    for column in KEYWORDS, EFFECT, REQUIRES:
        for index, at in enumerate(numbers_in(card, column, names, merits)):
            yield Parameter(column, at.label, at.value, at.least, at.way, index)


def with_number(card: Card, parameter: Parameter, value: int, names: Names, merits: Merits) -> Card:
    column = parameter.column
    number = numbers_in(card, column, names, merits)[parameter.index]
    return card.with_value(column, number.written_in(card.text(column), value))


def sort_of(card: Card, book: Rulebook, merits: Merits) -> Hashable:
    """Its type and labels, and any stat that cannot be weighed as it is on other cards."""
    labels = (frozenset(map(fold, labels_of(card, at))) for at in (TAG, *book.names.labels))
    whole = [card.text(book.sites.match)] if book.sites else []
    ways = {at.column: at.way for at in stat_parameters(card, book, merits)}
    odd = (card.stat(at) for at, way in merits.stats.items() if not way or ways.get(at, way) != way)
    return card.type, *labels, *whole, *odd


def clauses_in_text(
    effect: tree.Effect, needs: tree.Requirement, merits: Merits
) -> Iterator[Clause]:
    """One for each step of each ability, and for each thing that the card requires."""
    for ability in effect.abilities:
        judge = Judge(ability, merits)
        for step in ability.steps:
            alone = replace(ability, steps=(step,))
            yield _clause(alone, judge.way_of(step), numbers.in_ability(alone, judge))
    for part in filter(None, (*needs.costs, needs.condition)):
        yield _clause(part, -1, numbers.figures(part, "", 1))
    if needs.bearer:
        yield _clause(needs.bearer, 0, numbers.figures(needs.bearer, "", 1))


def _clause(part: object, way: int, figures: Iterator[Figure]) -> Clause:
    found = tuple((figure.value, figure.way) for figure in numbers_among(figures))
    return Clause(numbers.wording(part), way, found)
