"""Writes a match's checked cards and rule options as a `Setup`."""

import ctypes
import mmap
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from itertools import chain, count
from operator import lshift
from typing import Any, NamedTuple

from decklab.engine.events import Cast
from decklab.games.living_hell import card_types as types
from decklab.games.living_hell.effects import tree
from decklab.games.living_hell.effects.language import (
    COMBAT_EVENTS,
    ENEMY_EVENTS,
    EVENTS,
    Pick,
    Sides,
    Trigger,
    Zone,
)
from decklab.games.living_hell.effects.program import NO_BOUND, REQUIRES, Instruction, Op, Value
from decklab.games.living_hell.rules import cards as records
from decklab.games.living_hell.rules.cards import FACE_DOWN, Need, Setup, Step, Type
from decklab.jit.records import fields_of
from decklab.model.card import TAGS, Card
from decklab.model.memo import kept_for_recent_decks
from decklab.model.pool import Deck

_TYPES = {
    **dict.fromkeys(types.CREATURES, Type.CREATURE),
    types.TRAP: Type.TRAP,
    types.WEAPON: Type.WEAPON,
    types.BOOST: Type.BOOST,
}
_POSITIONS = {"attack": records.ATTACKING, "defense": records.DEFENDING}
_ANY_POSITION = records.ATTACKING | records.DEFENDING | records.NO_POSITION
_AMONG_BYTES = ctypes.sizeof(fields_of(Step)["among"])
_EVERY_CARD = (0xFF,) * _AMONG_BYTES

_Sort = tuple[str, str, str]
"""All that a selector asks of a card besides its stats: its type, name and tags."""


class _Compiled(NamedTuple):
    """`unfinished` are the instructions that name other cards, and so depend on the match."""

    card: bytes
    steps: bytes
    step_count: int
    unfinished: dict[int, Instruction]
    awaited: int
    watched: int
    looks_back: bool


def set_up(decks: Sequence[Deck]) -> Setup:
    # Most of it is room for long programs, and mapped memory costs nothing until it is touched.
    setup = Setup.from_buffer(mmap.mmap(-1, ctypes.sizeof(Setup)))  # type: ignore[arg-type]
    options, cast = decks[0].pool.rules, Cast(decks)
    same = {name: options[name] for name in fields_of(records.Rules) if name in options}
    by_deck = options["out_of_cards"] == "deck"
    setup.rules = records.Rules(**same, seats=len(decks), empty_deck_loses=by_deck)
    setup.deck_sizes[:] = [sum(deck.counts.values()) for deck in decks]
    compiled = [made for deck in decks for made in _compile_deck(deck)]
    compiled += map(_compile_card, cast.cards[cast.first_token :])
    setup.cards.extend_by_bytes(b"".join([made.card for made in compiled]))
    setup.cards[FACE_DOWN].number = FACE_DOWN
    setup.program.extend_by_bytes(b"".join([made.steps for made in compiled]))
    first = awaited = watched = 0
    cards, sorts = (
        setup.cards.items,
        tuple(chain(*map(_sorts_in, decks), map(_sort_of, cast.cards[cast.first_token :]))),
    )
    for number, made in enumerate(compiled):
        card, owner = cards[number], cast.owners[number]
        card.number, card.owner, card.first = number, owner, first
        for index, instruction in made.unfinished.items():
            step = setup.program[first + index]
            if instruction.selector:
                step.among = _among(instruction.selector, sorts)
            elif isinstance(instruction.part, tree.Step):
                step.token = cast.token(owner, instruction.part.token)
        first += made.step_count
        awaited, watched = awaited | made.awaited, watched | made.watched
    setup.watched, setup.looks_back = watched, any(made.looks_back for made in compiled)
    setup.noticed = watched | awaited
    # An offer to spring a Trap would show in the waiting tasks, if a question could come before it.
    can_wait = awaited & ~_bits(ENEMY_EVENTS) or setup.watched & _bits(COMBAT_EVENTS)
    setup.feigned_events = awaited if can_wait else 0
    return setup


def _bits(triggers: Iterable[Trigger]) -> int:
    return sum(1 << trigger for trigger in triggers)


@kept_for_recent_decks
def _compile_deck(deck: Deck) -> list[_Compiled]:
    return [_compile_card(card) for card, _ in deck.entries()]


@kept_for_recent_decks
def _sorts_in(deck: Deck) -> list[_Sort]:
    return [_sort_of(card) for card, _ in deck.entries()]


def _sort_of(card: Card) -> _Sort:
    return card.type, card.name, card.text(TAGS)


def _among(selector: tree.Selector, sorts: tuple[_Sort, ...]) -> Any:
    bits = sum(map(lshift, map(_fits_by_sort(selector), sorts), count()))
    # Nothing is known of a face-down card, so it passes no filter.
    bits |= (not selector.filters) << FACE_DOWN
    return tuple(bits.to_bytes(_AMONG_BYTES, "little"))


@lru_cache(maxsize=1024)
def _fits_by_sort(selector: tree.Selector) -> Callable[[_Sort], bool]:
    @cache
    def fits(sort: _Sort) -> bool:
        type_, name, tags = sort
        return types.is_of_sort(Card(name, name, type_, {TAGS: tags}), selector)

    return fits


@lru_cache(maxsize=4096)
def _compile_card(card: Card) -> _Compiled:
    program, needs = types.program_for(card), types.requirement_of(card)
    type_ = _TYPES.get(card.type, Type.INSTANT if types.is_instant(card) else Type.LASTING_SPELL)
    choices = [at.selector for at in program.instructions if at.essential and at.selector]
    life_cost, card_cost = (
        needs.cost(price).amount for price in (tree.Price.LIFE, tree.Price.CARDS)
    )
    always = [at.selector for at in program.section(Trigger.ALWAYS) if at.selector]
    triggers = _bits(filter(program.section, Trigger))
    record = records.Card(
        events=triggers & _bits(EVENTS) * (type_ == Type.TRAP),
        type=type_,
        is_token=card.type == types.TOKEN,
        needs=_needs(type_, needs.tribute, choices),
        conditional=not needs.is_free or bool(program.section(REQUIRES)),
        needs_candidates=bool(choices),
        demanding=bool(life_cost or card_cost or program.section(REQUIRES)),
        has_aura=any(selector.pick == Pick.EACH for selector in always),
        attack=card.stat("attack"),
        defense=card.stat("defense"),
        tribute=needs.tribute,
        graveyard_needed=needs.graveyard,
        most_life=NO_BOUND if needs.life is None else needs.life,
        life_cost=life_cost,
        card_cost=card_cost,
        starts=tuple(program.starts),
    )
    return _Compiled(
        bytes(record),
        b"".join(bytes(_compile(instruction)) for instruction in program.instructions),
        len(program.instructions),
        {index: at for index, at in enumerate(program.instructions) if _names_cards(at)},
        record.events,
        triggers * (type_ != Type.TRAP),
        any(at.away or at.noted or at.verb == Op.COUNTERS for at in program.instructions),
    )


def _names_cards(instruction: Instruction) -> bool:
    if not (selector := instruction.selector):
        return isinstance(instruction.part, tree.Step) and bool(instruction.part.token)
    if selector.zone == Zone.CREATURES:
        return any(isinstance(narrowing, tree.LabelFilter) for narrowing in selector.filters)
    return bool(selector.filters) or selector.kind not in ("", "card")


def _needs(type_: int, tribute: int, choices: Sequence[tree.Selector]) -> int:
    sides = {selector.sides for selector in choices if selector.zone == Zone.CREATURES}
    return (
        Need.SUMMON * (type_ == Type.CREATURE)
        | Need.CREATURE_SLOT * (type_ == Type.CREATURE and not tribute)
        | Need.SUPPORT_SLOT * (type_ >= Type.LASTING_SPELL)
        | Need.ALLY * (type_ == Type.WEAPON or tribute > 0 or Sides.OWN in sides)
        | Need.ENEMY * (Sides.ENEMY in sides)
    )


def _compile(instruction: Instruction) -> Step:
    numbers = [instruction.amount, instruction.defense, *instruction.bounds]
    amount, defense, *bounds = (0 if isinstance(number, Value) else number for number in numbers)
    shared = {name: getattr(instruction, name) for name in _SAME_FIELDS}
    step = Step(**shared, amount=amount, defense=defense, bounds=tuple(bounds), among=_EVERY_CARD)
    step.sources[:] = [number.term + 1 if isinstance(number, Value) else 0 for number in numbers]
    step.first_term, step.end_term = instruction.terms.start, instruction.terms.stop
    if selector := instruction.selector:
        step.pick, step.zone, step.sides = selector.pick, selector.zone, selector.sides
        step.others, step.narrowed = selector.others, bool(selector.filters)
        step.positions = _ANY_POSITION
        for narrowing in selector.filters:
            if isinstance(narrowing, tree.PositionFilter):
                step.positions &= _POSITIONS[narrowing.position]
    if isinstance(part := instruction.part, tree.Step):
        step.keyword, step.this_turn, step.at_random = (
            part.keyword or 0,
            part.this_turn,
            part.at_random,
        )
    return step


_SAME_FIELDS = ("verb", "jump", "use", "shared", "printed", "away", "noted", "essential", "is_gate")
