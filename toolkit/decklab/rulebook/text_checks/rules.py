"""Checks the texts of the rulebook itself."""

from collections.abc import Iterator
from functools import partial

from decklab.effects import tree
from decklab.effects.tree import Ability, Effect, Requirement, Selector, Trigger
from decklab.effects.words import Event, Kind, Pick, Sides, Verb
from decklab.model.escaping import shortened
from decklab.rulebook.book import Move, Rulebook
from decklab.rulebook.text_checks.abilities import Holder, check_ability
from decklab.rulebook.text_checks.cards import (
    bearers,
    check_requirement,
    effect_faults,
    fault_in,
    holder_of,
)
from decklab.rulebook.text_checks.keywords import keywords_of
from decklab.rulebook.text_checks.own_triggers import sets_itself_off
from decklab.rulebook.text_checks.reading import Place, refuse
from decklab.rulebook.text_checks.sizes import check_size
from decklab.rulebook.text_checks.things import PLAYER, PLAYERS, Table, table_of


def book_faults(book: Rulebook) -> Iterator[tuple[str, str]]:
    """The dotted path of each key at fault, and a message that begins with it."""
    for path, faults in _by_key(book, table_of(book)):
        yield from ((path, f"{shortened(path)}: {fault}") for fault in faults)


def _by_key(book: Rulebook, table: Table) -> Iterator[tuple[str, list[str]]]:
    player = Holder(table, ("",))
    if not isinstance(book.empty_deck, str):
        yield "player.empty_deck", fault_in(partial(_check_empty_deck, book.empty_deck, player))
    for name, resource in book.resources.items():
        if resource.source:
            yield f"resources.{name}.from", fault_in(partial(_check_source, resource.source, table))
    for name in book.types:
        yield from _of_type(name, book, table)
    if book.combat and book.combat.targets:
        yield "combat.targets", fault_in(partial(_check_targets, book.combat.targets, table))
    # If it fits nothing, the first says why, and a creature is the likeliest to be meant.
    types = sorted(book.types, key=lambda name: not book.types[name].is_creature)
    for name, text in book.keywords.items():
        faults = effect_faults(text, Holder(table, (*types, ""), is_keyword=True))
        is_circle = name in keywords_of(book, text)
        yield f"keywords.{name}", ["It is built from itself."] if is_circle else faults
    for name, text in book.rules.items():
        yield f"rules.{name}", effect_faults(text, player)
    for name, move in book.moves.items():
        yield f"moves.{name}", fault_in(partial(_check_move, move, table))
    yield from _of_the_end(book, table)


def _of_the_end(book: Rulebook, table: Table) -> Iterator[tuple[str, list[str]]]:
    for key, endings in ("lose", book.end.lose), ("win", book.end.win), ("tie", book.end.tie):
        for name, condition in endings.items():
            path = f"end.{key}.{name}" if len(endings) > 1 else f"end.{key}"
            yield path, fault_in(partial(_check_ending, condition, table, key == "tie"))
    if book.end.tie_break is not None:
        yield "end.tie_break", fault_in(partial(_check_ending, book.end.tie_break, table))


def _of_type(name: str, book: Rulebook, table: Table) -> Iterator[tuple[str, list[str]]]:
    kind = book.types[name]
    like, holder = book.types.get(kind.like), holder_of(name, table, Effect(), Requirement())
    # What it takes from another type is told there.
    if kind.attaches_to and not (like and like.attaches_to == kind.attaches_to):
        yield f"types.{name}.attaches_to", fault_in(partial(bearers, kind.attaches_to, table))
    if not (like and like.keywords == kind.keywords):
        yield f"types.{name}.keywords", effect_faults(kind.keywords, Holder(table, (name,)))
    if not (like and like.requires == kind.requires):
        yield f"types.{name}.requires", fault_in(partial(check_requirement, kind.requires, holder))


def _check_empty_deck(steps: tree.Steps, player: Holder) -> None:
    check_size(steps)
    ability = Ability(Trigger(Event.DECK_EMPTY), steps=steps)
    check_ability(ability, player)
    creates = any(step.verb is Verb.CREATE for step in tree.every(tree.Step, steps))
    why = 'with nothing left it would draw for ever. Write "if there is card in deck then draw 1"'
    refuse(sets_itself_off(ability) and not creates, why)


def _check_source(cards: Selector, table: Table) -> None:
    check_size(cards)
    zone = table.book.zones.get(table.book.zone_named(cards.zone))
    is_plain = cards.pick == Pick.EACH and cards.top is None and not cards.others
    is_yours = zone and cards.sides == Sides.OWN and not zone.shared
    why = 'a supply is all your own cards in one zone. Write as in "cards in lands"'
    refuse(not (is_plain and is_yours), why)
    is_printed = all(isinstance(at, tree.LabelFilter | tree.KindFilter) for at in cards.filters)
    refuse(not is_printed, 'only a label or a type can narrow it, as in "with colour Red"')
    Place(table).check_count(cards)


def _check_targets(targets: Selector, table: Table) -> None:
    check_size(targets)
    why = (
        'name the enemy creatures or players that may be attacked, as in "enemy that is exhausted"'
    )
    is_plain = targets.pick in (Pick.CHOSEN, Pick.EACH) and targets.count == 1 and not targets.up_to
    refuse(not is_plain or targets.sides == Sides.OWN, why)
    found = Place(table, this=table.creatures).found(targets)
    refuse(not found & table.attackable and PLAYER not in found, why)
    why = "with blockers, only players are attacked. Leave this key out"
    refuse(table.has_style("blockers") and PLAYER not in found, why)
    why = "players have no life, so they cannot be attacked"
    refuse(targets.kind is Kind.PLAYER and table.book.life is None, why)


def _check_move(move: Move, table: Table) -> None:
    """To the second thing that is chosen, the first is `this`."""
    place = Place(table, this=PLAYERS)
    for name, chosen in move.choices:
        check_size(chosen)
        is_one = chosen.pick == Pick.CHOSEN and chosen.count == 1 and not chosen.up_to
        refuse(
            not is_one, f'"{name}" must be one thing that the player chooses. Write as in "enemy"'
        )
        why = f'"{name}" must be a card or else a player. Write a move for each'
        refuse(chosen.kind is Kind.TARGET, why)
        if zone := table.book.zones.get(table.book.zone_named(chosen.zone)):
            is_seen = zone.seen_by == "all" or (zone.seen_by, chosen.sides) == ("owner", Sides.OWN)
            refuse(not is_seen, f"the player cannot see into that {chosen.zone}, to choose {name}")
        place = Place(table, this=place.found(chosen))


def _check_ending(text: tree.Condition | tree.Amount, table: Table, sees_all: bool = False) -> None:
    check_size(text)
    aside = '. An ending is about a player. Write as in "counters of you"'
    place = Place(table, aside=aside, sees_all=sees_all)
    if isinstance(text, tree.Condition):
        place.check_condition(text)
    else:
        place.check_amount(text)
