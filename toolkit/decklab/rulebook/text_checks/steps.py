"""Checks that each step can act on what it finds, and follows the cards that it moves."""

from dataclasses import replace

from decklab.effects import tree
from decklab.effects.tree import Selector, Step
from decklab.effects.words import (
    COUNTERS,
    DAMAGE,
    DISCARD,
    EXILE,
    GRAVEYARD,
    HAND,
    Kind,
    Pick,
    Sides,
    Until,
    Verb,
)
from decklab.rulebook.text_checks.keywords import check_fit, check_number
from decklab.rulebook.text_checks.reading import (
    NO_COMBAT,
    NO_HEALTH,
    NO_LANES,
    NO_LIFE,
    NO_POSITIONS,
    Place,
    refuse,
)
from decklab.rulebook.text_checks.things import (
    NOTHING,
    PLAYER,
    PLAYERS,
    RESOLVING,
    SPENT,
    Test,
    Thing,
    Things,
    those,
)

_FOR_PLAY = {
    Verb.DESTROY: 'For a card in a pile, write "bury"',
    Verb.BOUNCE: 'For a card in a pile, write "put ... into hand"',
    Verb.CONTROL: 'For a card in a pile, write "summon"',
    **dict.fromkeys((Verb.EXHAUST, Verb.READY, Verb.CONCEAL, Verb.TRANSFORM, Verb.SILENCE), ""),
}
_GOES_TO = {
    Verb.DESTROY: GRAVEYARD,
    Verb.BURY: GRAVEYARD,
    Verb.EXILE: EXILE,
    Verb.BOUNCE: HAND,
    Verb.TAKE: HAND,
    Verb.DISCARD: DISCARD,
}
_UPROOTING = (*_GOES_TO, Verb.PUT, Verb.SHUFFLE, Verb.CONTROL, Verb.TRANSFORM)
_SUMMONING = (Verb.SUMMON, Verb.REVIVE, Verb.RECOVER)
_FETCHING = (Verb.TAKE, Verb.SUMMON, Verb.BURY, Verb.EXILE)
_OF_A_CARD = (*_FOR_PLAY, Verb.SWITCH, Verb.BUFF, Verb.GIVE)
_MAY_KILL = (Verb.DAMAGE, Verb.BUFF, Verb.SET)
_CHANGING = (Verb.BUFF, Verb.SET, Verb.GIVE, Verb.REMOVE, Verb.COUNTERS)
_NO_STATS = {
    COUNTERS: 'Write as in "counters +1 on ally", or "counters -counters" to have none',
    DAMAGE: 'Write as in "damage 1 to enemy", or "heal 1 to ally"',
}
_OF_LIFE = {Verb.DAMAGE: "enemy", Verb.HEAL: "ally", Verb.LOSE: ""}


def verb_of(step: Step) -> str:
    """As it may be typed."""
    if step.own:
        return step.own.name
    if step.verb in (Verb.ADD, Verb.MAX):
        return "max " * (step.verb == Verb.MAX) + step.name
    return str(step.keyword if step.verb == Verb.GIVE and not step.target else step.verb)


def after(step: Step, place: Place) -> Place:
    """What is known after a step. Raises Meaningless if it could do nothing."""
    _check_words(step, place)
    cards = step.acts_on
    things = place.found(cards) if cards else NOTHING
    if cards:
        is_back = step.verb in _FETCHING[:2] and not any(map(place.table.exists, things))
        is_fetched = (
            cards.is_mention and step.verb in _FETCHING and not (is_back and cards == tree.SELF)
        )
        with place.excusing(is_fetched or (cards.pick == Pick.IT and step.verb in _OF_A_CARD)):
            things = _acted_on(step, cards, things, place)
    for amount in step.amount, *(change.by for change in step.changes):
        place.check_amount(amount)
    if step.each:
        has_numbers = step.amount is not None or step.changes
        refuse(not has_numbers, f'"for each" multiplies numbers, and "{verb_of(step)}" has none')
        place.check_count(step.each)
    if cards and cards.top is not None:
        place = replace(
            place, rest=place.found(Selector(Pick.EACH, kind=Kind.CARD, zone=cards.zone))
        )
    if cards:
        place = replace(place, it=things)
    elif step.verb == Verb.COUNTERS:
        _acted_on(step, tree.THIS, place.found(tree.THIS), place)
    return _with_moves(step, things, place)


def _check_words(step: Step, place: Place) -> None:
    """What can be wrong whatever it finds."""
    table, book, verb = place.table, place.table.book, step.verb
    if step.own:
        place.check_own(step.own)
    if verb in _OF_LIFE and not step.target:
        whom = _OF_LIFE[verb] if any(map(table.takes_damage, table.creatures)) else ""
        refuse(book.life is None, NO_LIFE + f', or write as in "{verb} 1 to {whom}"' * bool(whom))
    if step.zone:
        zone = book.zone_named(step.zone)
        remedy = {Verb.PUT: '. Write "summon"', Verb.CREATE: f'. Leave out "into {zone}"'}
        why = f'"{verb}" needs a pile, and {zone} is a zone in play{remedy.get(verb, "")}'
        refuse(zone not in table.piles, why)
        refuse(verb == Verb.DRAW and zone == HAND, "a card is drawn to the hand, and not from it")
        refuse(verb == Verb.CREATE and zone in SPENT, f"a token that goes to the {zone} vanishes")
    if verb == Verb.CREATE or verb == Verb.TRANSFORM:
        why = "this game has no tokens. Declare a type with token = true"
        refuse(not any(kind.is_token for kind in book.types.values()), why)
    if verb == Verb.MAX:
        resource = book.resources.get(step.name)
        refuse(not resource, f'only a resource has a "max". Write "{step.name}" alone')
        why = f'cards supply {step.name}, so its "max" follows them. Write "{step.name}" alone'
        refuse(resource and resource.source, why)
    if verb == Verb.ADD and step.until != Until.FOR_GOOD:
        is_loss = isinstance(step.amount, tree.Minus) or str(step.amount).startswith("-")
        why = f'only a gain can be taken back, and only with "this turn". Leave out "{step.until}"'
        refuse(is_loss or step.until != Until.THIS_TURN, why)
    for stat in (*(at.stat for at in step.changes), *[step.name] * (verb == Verb.SET)):
        refuse(stat in _NO_STATS, f'"{verb}" is for a stat. {_NO_STATS.get(stat)}')
    if verb == Verb.GIVE:
        check_number(step, book)
    refuse(verb == Verb.SWITCH and not table.has_style("positions"), NO_POSITIONS)
    refuse(verb == Verb.MOVE and not any(map(table.has_lanes, table.in_play)), NO_LANES)
    refuse(verb == Verb.CANCEL and step.target and not book.combat, NO_COMBAT)


def _acted_on(step: Step, cards: Selector, found: Things, place: Place) -> Things:
    """Those of the `found` that it can act on."""
    table = place.table
    test, need = _need(step, cards, place)
    things = _among_sites(step, those(test, found), place)
    if step.verb in _OF_LIFE and not things:
        refuse(found and found <= table.sites, "only an attack damages a site")
        refuse(found & table.creatures, NO_HEALTH)
        refuse(PLAYER in found, NO_LIFE)
    first, _, remedy = need.partition(". ")
    subject = f'"{cards.pick}" is' if cards.is_mention and not cards.owners else "this finds"
    verb = step.own.name if step.own else step.verb
    why = f'"{verb}" is for {first}, and {subject} {table.described(found)}'
    refuse(not things, why + f". {remedy}" * bool(remedy and found != PLAYERS))
    if step.verb in _CHANGING and cards.is_mention:
        why = f'"{cards.pick}" is {table.where(things)} by then, and no change outlasts a move'
        refuse(all(thing.zone in SPENT for thing in things), why)
    is_yours = cards.sides == Sides.OWN or cards.pick == Pick.THIS
    refuse(step.verb == Verb.CONTROL and is_yours, "it is on your side already")
    is_idle = step.verb == Verb.PUT and {step.zone, *(thing.zone for thing in things)} == {HAND}
    refuse(is_idle, 'it is in its owner\'s hand already. For your own hand, write "take"')
    if step.verb == Verb.ATTACH and step.other:
        why = "a bearer is a card in play"
        refuse(not any(map(table.is_in_play, place.found(step.other))), why)
    if step.verb == Verb.GIVE and step.keyword:
        check_fit(step.keyword, things, table)
    return _with_numbers(step, things, place)


def _among_sites(step: Step, things: Things, place: Place) -> Things:
    """Without those that the rules of sites keep from it."""
    table, verb = place.table, step.verb
    if not (table.sites and things):
        return things
    if verb == Verb.CONCEAL:
        spared, why = table.sites | table.creatures, "sites and their creatures are always face up"
    elif verb == Verb.ATTACH:
        spared, why = table.sites, "a site cannot be attached"
    elif verb in _UPROOTING:
        spared, why = table.homes, f'{table.told(things)} is a home, which "{verb}" does not reach'
    else:
        return things
    refuse(things <= spared, why)
    return things - spared


def _need(step: Step, cards: Selector, place: Place) -> tuple[Test, str]:
    """What a verb can act on, and the words for that, with any remedy after a full stop."""
    table, verb = place.table, step.verb
    if step.own and step.own.is_for_players:
        return PLAYER.__eq__, "a player"
    if verb in _FOR_PLAY:
        return table.is_in_play, f"a card in play. {_FOR_PLAY[verb]}"
    if verb in _SUMMONING:
        return table.is_in_pile, 'a card in a pile. For one in play, write "control"'
    if verb in (Verb.BURY, Verb.EXILE, Verb.TAKE, Verb.DISCARD):
        zone = table.book.zone_named(_GOES_TO[verb])
        # A card may go from another player's hand to yours.
        there = "" if verb == Verb.TAKE and cards.sides != Sides.OWN else zone
        if verb == Verb.DISCARD:
            why = 'a card in a hand or another pile. For one in play, write "bury"'
            return lambda at: table.is_in_pile(at) and at.zone != there, why
        return lambda at: table.exists(at) and at.zone != there, f"a card outside the {zone}"
    if verb == Verb.COPY and not step.zone:
        return lambda at: table.brought([at]), 'a card that stays in play. Add "into hand"'
    anything = (lambda at: at == PLAYER or table.exists(at), "a card or a player")
    hurtable = (table.takes_damage, "a creature in play, or a player")
    needs: dict[Verb, tuple[Test, str]] = {
        Verb.DAMAGE: hurtable,
        Verb.HEAL: (lambda at: table.takes_damage(at) or at in table.sites, hurtable[1]),
        Verb.SWITCH: (
            table.creatures.__contains__,
            "a creature in play. In combat, only creatures have positions and stats",
        ),
        Verb.CANCEL: (
            table.creatures.__contains__,
            'an attacker. To stop a card that is being played, write "cancel" alone',
        ),
        Verb.MOVE: (table.has_lanes, "a card in a zone with lanes"),
        Verb.ATTACH: (
            (table.in_play - table.creatures).__contains__,
            "a card in play that is not a creature",
        ),
        Verb.COPY: (PLAYER.__ne__, "a card"),
        Verb.PICK: (bool, ""),
        **dict.fromkeys((Verb.SET, Verb.GIVE, Verb.REMOVE, Verb.COUNTERS), anything),
    }
    return needs.get(verb, (table.exists, "a card"))


def _with_numbers(step: Step, things: Things, place: Place) -> Things:
    """Those that have the numbers which it changes."""
    table, book = place.table, place.table.book
    stats = [at.stat for at in [at for at in step.changes if at.by != 0] or step.changes]
    if step.verb == Verb.SET:
        is_stat = step.name in (*book.names.stats, COUNTERS, DAMAGE)
        if not is_stat or (things == PLAYERS and step.name in book.tallies):
            why = f"{step.name} is a player's number. For a card's player, write \"owner of it\""
            refuse(PLAYER not in things, why)
            refuse(step.until != Until.FOR_GOOD, f'a player\'s number cannot be set "{step.until}"')
            return PLAYERS
        stats = [step.name]
    for stat in stats:
        having = place.with_stat(things, stat)
        is_late = all(thing.zone == RESOLVING for thing in having)
        refuse(is_late, f"the card is being played, so its {stat} no longer matters")
    if step.verb == Verb.COUNTERS:
        return place.with_stat(things, COUNTERS)
    return those(lambda at: at == PLAYER or table.exists(at), things)


def _with_moves(step: Step, things: Things, place: Place) -> Place:
    table, verb = place.table, step.verb

    def moved(cards: Things) -> Things:
        if verb in _SUMMONING:
            return table.arrived(cards)
        if verb is Verb.OWN:
            return cards | table.anywhere(cards)
        if verb in _MAY_KILL:
            return cards | table.moved(cards & table.creatures, GRAVEYARD)
        zone = _GOES_TO.get(verb) or (step.zone if verb in (Verb.PUT, Verb.SHUFFLE) else "")
        return table.moved(cards, zone) if zone else cards

    if verb in (Verb.CREATE, Verb.COPY, Verb.TRANSFORM):
        tokens = [Thing(name) for name, kind in table.book.types.items() if kind.is_token]
        made = [Thing(card.type) for card in things] if verb == Verb.COPY else tokens
        new = table.moved(made, step.zone) if step.zone else table.brought(made)
        refuse(not new, 'no type of token stays in play. Add "into hand"')
        return replace(place, it=new)
    if not things:
        return place
    return replace(
        place,
        it=moved(things),
        this=place.this | moved(place.this & things),
        bearer=place.bearer | moved(place.bearer & things),
        trigger=place.trigger | moved(place.trigger & things),
    )
