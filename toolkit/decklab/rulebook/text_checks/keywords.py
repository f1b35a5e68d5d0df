"""Checks that a keyword means something on what has it."""

from collections.abc import Iterator

from decklab.effects.tree import Ability, Effect, Keyword, Step
from decklab.effects.words import Event, Trait, Verb
from decklab.rulebook.book import Rulebook
from decklab.rulebook.text_checks.reading import (
    NO_BLOCKERS,
    NO_COMBAT,
    NO_LIFE,
    NO_POSITIONS,
    Meaningless,
    refuse,
)
from decklab.rulebook.text_checks.things import PLAYER, Table, Thing, Things
from decklab.rulebook.text_checks.triggers import place_under

_OF_BLOCKERS = (Trait.CANNOT_BLOCK, Trait.CANNOT_BE_BLOCKED)
_NOT_OF_BLOCKERS = (Trait.GUARD, Trait.DIRECT, Trait.CAN_ATTACK_TWICE, Trait.CANNOT_BE_ATTACKED)
_OF_ANY_IN_PLAY = (Trait.CANNOT_READY, Trait.CANNOT_BE_CHOSEN, Trait.CANNOT_BE_DESTROYED)
_OF_POSITIONS = (Trait.SURVIVES_COMBAT, Trait.DESTROYS_WHAT_IT_FIGHTS)
_OF_SITES = (Trait.GUARD, Trait.CANNOT_BE_ATTACKED)
_OF_PLAYERS = (Trait.CANNOT_BE_ATTACKED, Trait.CANNOT_BE_CHOSEN)


def is_bare(part: object) -> bool:
    return isinstance(part, Step) and part.verb == Verb.GIVE and not (part.target or part.each)


def is_keyword_list(ability: Ability) -> bool:
    """Whether it only says what keywords a card has, wherever the card is."""
    is_plain = all(is_bare(step) and not getattr(step, "other", None) for step in ability.steps)
    return ability.event == Event.ALWAYS and not ability.condition and is_plain


def _listed_in(effect: Effect) -> Iterator[Keyword]:
    for ability in effect.under(Event.ALWAYS):
        for step in () if ability.condition else ability.steps:
            if isinstance(step, Step) and is_bare(step) and step.keyword:
                yield step.keyword


def keywords_of(book: Rulebook, *effects: Effect) -> set[Keyword]:
    """With those that they are built from."""
    found, waiting = set[Keyword](), list(effects)
    while waiting:
        for keyword in set(_listed_in(waiting.pop())) - found:
            found.add(keyword)
            waiting += [book.keywords[keyword]] if isinstance(keyword, str) else []
    return found


def built_from(keyword: Keyword | None, book: Rulebook) -> set[Keyword]:
    """With the keyword itself."""
    inner = keywords_of(book, book.keywords[keyword]) if isinstance(keyword, str) else set()
    return {keyword, *inner} if keyword else inner


def stays_with_card(keyword: Keyword | None, book: Rulebook) -> bool:
    """Whether an attached card keeps it, and does not give it to its bearer."""
    return bool(built_from(keyword, book) & {Trait.QUICK, Trait.STAYS_IN_PLAY})


def check_given_to_bearer(keyword: Keyword | None, book: Rulebook) -> None:
    """An `always` ability sees no card with what another gives it, so it cannot be given so."""
    for name in filter(built_from(keyword, book).__contains__, book.keywords):
        for ability in book.keywords[name].under(Event.ALWAYS):
            is_fixed = not ability.condition and all(
                is_bare(step) and getattr(step, "amount", None) is None for step in ability.steps
            )
            is_bar = all(getattr(step, "other", None) for step in ability.steps)
            refuse(
                not (is_fixed or is_bar),
                f'{name} has an "always" of its own, which does not hold where an attached card '
                f'or another "always" gives the keyword. Write what {name} does in its place',
            )


def check_number(step: Step, book: Rulebook) -> None:
    keyword, has_number = step.keyword, step.amount is not None
    if keyword in book.numbered_keywords:
        refuse(not has_number, f'{keyword} takes a number. Write as in "{keyword} 1"')
    else:
        refuse(has_number, f'{keyword} takes no number. Write "{keyword}" alone')


def check_fit(keyword: Keyword, things: Things, table: Table) -> None:
    """One of the things is enough, and so is one of the keyword's abilities."""
    reasons = []
    # The last reason is given, and a creature's says more than that another type is not one.
    for _, holder in sorted({(table.is_creature(thing), thing.type) for thing in things}):
        try:
            _check_on(keyword, holder, table, ())
            return
        except Meaningless as reason:
            reasons.append(reason)
    raise Meaningless(f'"{keyword}" would do nothing: {reasons[-1]}')


def _check_on(keyword: Keyword, holder: str, table: Table, within: tuple[str, ...]) -> None:
    if isinstance(keyword, Trait):
        return _check_trait(keyword, Thing(holder), table)
    reason = None
    # One that is built from many others is taken on trust, as there may be no end to them.
    for ability in table.book.keywords[keyword].abilities if len(within) < 2 else ():
        inner = _listed_in(Effect((ability,))) if is_keyword_list(ability) else [None]
        for part in inner:
            try:
                if part is None:
                    place_under(ability.trigger, holder, Things(), table)
                else:
                    _check_on(part, holder, table, (*within, keyword))
                return None
            except Meaningless as fault:
                reason = reason or fault
    if reason:
        raise Meaningless(str(reason).partition(". ")[0])
    return None


def _check_trait(trait: Trait, thing: Thing, table: Table) -> None:
    book, what = table.book, table.told(Things([thing]))
    if thing == PLAYER:
        refuse(trait not in _OF_PLAYERS, f'"{trait}" is for a card, and not for a player')
        refuse(trait == Trait.CANNOT_BE_ATTACKED and not book.combat, NO_COMBAT)
    elif trait == Trait.STAYS_IN_PLAY:
        kind = book.types[thing.type]
        refuse(kind.face_down == "never" or kind.is_creature, f"{what} is never sprung")
    elif trait in _OF_ANY_IN_PLAY:
        refuse(not table.brought([thing]), f"{what} does not stay in play")
    elif trait in _OF_SITES and book.is_site(thing.type):
        why = "an attack on a home is one on its player"
        refuse(book.is_home(thing.type), why)
    elif trait != Trait.QUICK:
        refuse(not book.combat, NO_COMBAT)
        refuse(not table.is_creature(thing), f"{what} is not a creature")
        refuse(trait in _OF_POSITIONS and not table.has_style("positions"), NO_POSITIONS)
        has_blockers = table.has_style("blockers")
        refuse(trait in _OF_BLOCKERS and not has_blockers, NO_BLOCKERS)
        why = "with blockers, attackers are declared once a turn and go for a player"
        refuse(has_blockers and trait in _NOT_OF_BLOCKERS, why)
        refuse(trait in (Trait.PIERCE, Trait.DIRECT) and book.life is None, NO_LIFE)
