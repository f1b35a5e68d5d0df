"""Checks the cells of a card, and what a type says for all its cards."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from decklab.effects import parser, tree
from decklab.effects.tree import Effect, Price, Requirement, Selector
from decklab.effects.words import HAND, Event, Gauge, Kind, Pick, Verb
from decklab.errors import Problem
from decklab.model.card import Card
from decklab.rulebook.book import Rulebook
from decklab.rulebook.card_text import (
    EFFECT,
    KEYWORDS,
    REQUIRES,
    can_be_played,
    effect_of,
    listed_on,
    requirement_of,
    type_of,
)
from decklab.rulebook.limits import MAX_ABILITIES
from decklab.rulebook.text_checks.abilities import Holder, ability_faults, check_costs
from decklab.rulebook.text_checks.keywords import keywords_of
from decklab.rulebook.text_checks.loops import own_loop_warnings
from decklab.rulebook.text_checks.reading import Meaningless, Place, refuse
from decklab.rulebook.text_checks.sizes import check_size
from decklab.rulebook.text_checks.things import NOTHING, Table, Thing, Things, table_of, those

_NEVER_ALONE = (Event.ALWAYS, Event.DEALS_DAMAGE, Event.WOULD_DEAL_DAMAGE)


def card_faults(card: Card, book: Rulebook, lenient: bool = False) -> Iterator[Problem]:
    """For a card whose cells parse. Warnings come only if there is no error."""
    effect, needs = effect_of(card, book), requirement_of(card, book)
    holder = holder_of(card.type, table_of(book, lenient), effect, needs)
    kind = type_of(card, book)
    holder = replace(holder, could_have_lasted=bool(kind.lasts_in and not kind.goes_to))
    faults = {
        KEYWORDS: effect_faults(listed_on(card, book), holder),
        EFFECT: effect_faults(parser.parse_effect(card.text(EFFECT), book.names), holder),
        REQUIRES: fault_in(lambda: check_requirement(needs, holder)),
    }
    if not faults[EFFECT] and len(effect.abilities) > MAX_ABILITIES:
        faults[EFFECT] = [f"A card may have {MAX_ABILITIES} abilities, with its keywords as one."]
    errors = [
        Problem(f"bad-{column}", fault, column=column)
        for column, found in faults.items()
        for fault in found
    ]
    yield from errors or _warnings(card, effect, book)


def fault_in(check: Callable[[], object]) -> list[str]:
    try:
        check()
    except Meaningless as reason:
        return [_as_sentence(f"{reason}.")]
    return []


def _as_sentence(words: str) -> str:
    return words[0].upper() + words[1:]


def effect_faults(effect: Effect, holder: Holder) -> list[str]:
    faults = fault_in(lambda: check_size(effect)) or ability_faults(effect, holder)
    return list(dict.fromkeys(map(_as_sentence, faults)))


def holder_of(card_type: str, table: Table, effect: Effect, needs: Requirement) -> Holder:
    kind = table.book.types[card_type]
    bearer = NOTHING
    if kind.attaches_to:
        try:
            bearer = bearers(needs.bearer or kind.requires.bearer or kind.attaches_to, table)
        except Meaningless:  # That is told where it is written.
            bearer = table.in_play
    return Holder(
        table,
        (card_type,),
        bearer,
        frozenset(keywords_of(table.book, kind.keywords, effect)),
        pays_x=any(cost.amount is Gauge.X for cost in (*kind.requires.costs, *needs.costs)),
        attaches_itself=any(step.verb == Verb.ATTACH for step in effect.steps()),
    )


def bearers(cards: Selector, table: Table) -> Things:
    is_one = cards.pick == Pick.CHOSEN and cards.count == 1 and not cards.up_to
    why = 'a bearer is one card in play that you choose. Write as in "ally", or "enemy Weapon"'
    refuse(not is_one or cards.kind in (Kind.PLAYER, Kind.TARGET), why)
    found = those(table.is_in_play, Place(table).found(cards))
    refuse(not found, why)
    return found


def check_requirement(needs: Requirement, holder: Holder) -> None:
    table, (card_type,) = holder.table, holder.types
    check_size(needs)
    if needs.bearer:
        why = f"{card_type} does not attach. Give its type attaches_to"
        refuse(not table.attaches(Thing(card_type)), why)
        bearers(needs.bearer, table)
    for cost in needs.costs:
        why = f'"{cost.price}" is a cost of an ability. The card is not in play yet'
        refuse(cost.price not in (Price.TALLY, Price.CARDS, Price.TRIBUTE), why)
    place = Place(table, this=Things([Thing(card_type, HAND)]), trigger=holder.answered)
    counted = (at.of.pick for at in tree.every(tree.StatOf, needs) if at.stat == "counters")
    refuse({Pick.THIS, Pick.SELF} & set(counted), "the card is not in play yet, to hold counters")
    place.check_condition(needs.condition)
    check_costs(needs.costs, replace(place, trigger=NOTHING))


def _warnings(card: Card, effect: Effect, book: Rulebook) -> Iterator[Problem]:
    kind = type_of(card, book)
    texts = (*effect.abilities, *kind.keywords.abilities)
    built = [book.keywords[at] for at in keywords_of(book, Effect(texts)) if isinstance(at, str)]
    abilities = [*texts, *(ability for text in built for ability in text.abilities)]
    is_trap = kind.face_down == "always" and not kind.is_creature
    is_inert = all(ability.event in _NEVER_ALONE for ability in abilities)
    is_inert &= can_be_played(card, book)
    if is_inert and (is_trap or not kind.goes_to) and not _is_asked_for(card.type, book):
        yield Problem("no-effect", f"This {card.type} does nothing.", "warning", column=EFFECT)
    yield from own_loop_warnings(card, book)


def _is_asked_for(card_type: str, book: Rulebook) -> bool:
    """Whether the rules give such a card a use, as they do a curse or a card worth points."""
    rules = (
        *book.rules.values(),
        *book.end.win.values(),
        *book.end.lose.values(),
        book.end.tie_break,
    )
    parts = (*rules, *(resource.source for resource in book.resources.values()))
    kinds = [at.kind for at in tree.every(Selector, parts)]
    kinds += [at.kind for at in tree.every(tree.Trigger, parts)]
    return any(isinstance(kind, str) and book.is_of_type(card_type, kind) for kind in kinds)
