"""Checks that a trigger can fire, and works out what its ability then knows."""

from dataclasses import replace

from decklab.effects.english.phrases import a, listed
from decklab.effects.tree import Trigger
from decklab.effects.words import (
    BEARER_EVENTS,
    DISCARD,
    GRAVEYARD,
    HAND,
    PLAYER_EVENTS,
    Cause,
    Event,
    Gauge,
    Kind,
    Who,
)
from decklab.rulebook.text_checks.reading import (
    NO_BLOCKERS,
    NO_COMBAT,
    NO_HEALTH,
    NO_LIFE,
    Meaningless,
    Place,
    refuse,
)
from decklab.rulebook.text_checks.things import (
    NOTHING,
    PLAYER,
    PLAYERS,
    RESOLVING,
    Table,
    Thing,
    Things,
    those,
)

WOULD = (Event.WOULD_TAKE_DAMAGE, Event.WOULD_DEAL_DAMAGE)
WATCHING = (Who.ALLY, Who.ENEMY, Who.ANY)
COMBAT = tuple(event for event in Event if Event.ATTACKS <= event <= Event.HITS)

_TAKING = (Event.DAMAGED, Event.WOULD_TAKE_DAMAGE)
_OF_SITES = (Event.ATTACKED, *_TAKING)
_DEALING = (Event.DEALS_DAMAGE, Event.WOULD_DEAL_DAMAGE)
_WITH_AMOUNT = (Event.GAINS, Event.LOSES, Event.HITS, *_TAKING, *_DEALING, Event.OWN)
_MOVES = (Event.ENTERS, Event.LEAVES, Event.DESTROYED, Event.DRAWN, Event.DISCARDED)
_IN_COMBAT = (Cause.IN_COMBAT, Cause.BY_ATTACK, Cause.BY_DEFENDER)
_CAUSES = {
    **dict.fromkeys((Event.ENTERS, Event.LEAVES), tuple(Cause)),
    **dict.fromkeys((*_TAKING, *_DEALING), (*_IN_COMBAT, Cause.BY_EFFECT)),
    Event.DESTROYED: (*_IN_COMBAT, Cause.BY_EFFECT, Cause.BY_RULE),
    **dict.fromkeys((Event.DRAWN, Event.SUMMONED), (Cause.BY_EFFECT, Cause.BY_RULE)),
    Event.DISCARDED: (Cause.BY_EFFECT, Cause.BY_COST, Cause.BY_RULE),
    Event.DECK_EMPTY: (Cause.BY_RULE,),
}


def spelled(trigger: Trigger) -> str:
    """As it may be typed."""
    event, who = trigger.event, trigger.who
    if event == Event.PLAY:
        return "play from hand" if trigger.cause else "play"
    usual = Kind.CARD if event == Event.PLAYED else Kind.CREATURE
    kind = trigger.kind if who in WATCHING and trigger.kind != usual else ""
    source = "from" if trigger.name and event in (Event.ACTIVATE, Event.ANSWER) else ""
    said = event != Event.OWN and event
    words = who != Who.SELF and who, kind, said, source, trigger.name, trigger.cause
    return " ".join(str(word) for word in words if word)


def check_trigger(trigger: Trigger, table: Table) -> None:
    """In this game, whatever has it."""
    event, cause, book = trigger.event, trigger.cause, table.book
    is_of_combat = event in COMBAT or cause in _IN_COMBAT
    refuse(is_of_combat and not book.combat, f"nothing attacks, since {NO_COMBAT}")
    refuse(event in (Event.BLOCKS, Event.BLOCKED) and not table.has_style("blockers"), NO_BLOCKERS)
    refuse(event == Event.HITS and book.life is None, NO_LIFE)
    is_of_damage = event in (*_TAKING, *_DEALING)
    refuse(is_of_damage and not _hurtable(table), "nothing in this game can take damage")
    if cause and event != Event.PLAY:
        refuse(event not in _CAUSES, f'"{event}" has no cause. Leave out "{cause}"')
        able = listed((f'"{cause}"' for cause in _CAUSES[event]), "or")
        refuse(cause not in _CAUSES[event], f'"{event}" is never "{cause}", but only {able}')
    if event in PLAYER_EVENTS:
        is_of_card = trigger.who == Who.ALLY or trigger.kind is not Kind.CREATURE
        why = f'"{event}" happens to a player. Write it alone, or after "opponent" or "any"'
        refuse(is_of_card, why)


def place_under(trigger: Trigger, holder: str, bearer: Things, table: Table) -> Place:
    """`holder` is the type of the card with the ability, or "" for a player."""
    event, is_own = trigger.event, trigger.who == Who.SELF and trigger.event not in PLAYER_EVENTS
    place = Place(table).knowing(Gauge.AMOUNT, event in _WITH_AMOUNT)
    if event <= Event.ANSWER:
        this = _when_used(trigger, holder, table)
    elif is_own and holder and not (bearer and event in BEARER_EVENTS):
        this = _subjects(trigger, Things([Thing(holder)]), table)
        place = replace(place, trigger=_others(event, table))
    else:
        this = _watcher(trigger, holder, table)
        place = replace(place, trigger=_noticed(trigger, bearer if is_own else NOTHING, table))
    was_in_play = event in (Event.LEAVES, Event.DESTROYED) or any(map(table.is_in_play, this))
    place = replace(place, this=this, is_borne=bool(bearer))
    return replace(place, bearer=bearer) if was_in_play else place


def _hurtable(table: Table) -> Things:
    return those(table.takes_damage, table.in_play | PLAYERS)


def _in_play(holder: str, table: Table, remedy: str) -> Things:
    if not holder:
        return PLAYERS
    this = table.brought([Thing(holder)])
    refuse(not this, f"{a(holder)} does not stay in play. {remedy}")
    return this


def _when_used(trigger: Trigger, holder: str, table: Table) -> Things:
    event, book = trigger.event, table.book
    if event == Event.ALWAYS:
        return _in_play(holder, table, 'For what it does when it is played, write "play"')
    if not (trigger.name or event == Event.PLAY):
        return _in_play(holder, table, f'Write "play", or "{event} from hand"')
    refuse(not holder, f'a rule is not a card. Write "{"start" if event == Event.PLAY else event}"')
    if event == Event.PLAY:
        _check_playable(holder, table)
        is_hidden = book.types[holder].face_down == "always"
        later = "revealed" if book.types[holder].is_creature else "enemy attacks"
        why = f'"play" never fires on a card of type {holder}. It is played face down'
        refuse(is_hidden, f'{why}, so write an event such as "{later}"')
        return table.brought([Thing(holder)]) or Things([Thing(holder, RESOLVING)])
    name = book.zone_named(trigger.name)
    zone = book.zones[name]
    refuse(zone.in_play, f'{name} is a zone in play. Write "{event}" alone')
    refuse(zone.shared, f"{name} is shared, and a card can be used only from a pile of your own")
    refuse(zone.seen_by == "nobody", f"you cannot see the cards in your {name}, to use one")
    this = those(table.exists, table.moved([Thing(holder)], name))
    refuse(not this, f"a token is never in the {name}")
    return this


def _check_playable(holder: str, table: Table) -> None:
    """One that starts in play could be played again, if it has a price."""
    kind, resources = table.book.types[holder], table.book.resources.values()
    has_price = kind.pays or any(resource.stat in kind.stats for resource in resources)
    is_set_out = kind.starts_in == kind.goes_to and not (has_price or kind.is_token)
    refuse(is_set_out, f'{a(holder)} starts in play, and is not played. Write "start"')


def _watcher(trigger: Trigger, holder: str, table: Table) -> Things:
    if trigger.event == Event.START and holder:
        kind = table.book.types[holder]
        why = f'{a(holder)} does not start in play. For when it is played, write "play"'
        refuse(kind.starts_in != kind.goes_to or kind.is_token, why)
    return _in_play(holder, table, "Only a card in play notices what happens")


def _noticed(trigger: Trigger, bearer: Things, table: Table) -> Things:
    """The `trigger` of an event that happens to something else."""
    event, who = trigger.event, trigger.who
    if event in PLAYER_EVENTS:
        return NOTHING if who in (Who.SELF, Who.YOU) else PLAYERS
    if who in WATCHING:
        cards = those(lambda card: table.is_kind(card, trigger.kind), table.cards)
        refuse(not cards, 'no type of this game is a creature. Name a type, or write "card"')
        return _subjects(trigger, Things(Thing(card.type) for card in cards), table)
    if bearer:
        _subjects(trigger, bearer, table)
    elif event in (Event.ATTACKED, *_TAKING):
        refuse(table.book.life is None, NO_LIFE)
    elif event != Event.OWN:
        side = Who.ENEMY if who == Who.OPPONENT else Who.ALLY
        kind = Kind.CARD if event in (Event.PLAYED, Event.DRAWN, Event.DISCARDED, *_DEALING) else ""
        better = spelled(replace(trigger, who=side, kind=kind))
        raise Meaningless(f'"{event}" happens to a card, and not to a player. Write "{better}"')
    return _others(event, table)


def _subjects(trigger: Trigger, cards: Things, table: Table) -> Things:
    """Those of some types to which an event can happen, where they then are."""
    event, what = trigger.event, table.told(cards)
    if event == Event.PLAYED:
        return table.resolving(card.type for card in cards)
    if event in (Event.DRAWN, Event.DISCARDED):
        return table.moved(cards, HAND if event == Event.DRAWN else DISCARD)
    in_play = table.brought(cards)
    if event == Event.ENTERS:
        zone = table.book.zone_named(trigger.name)
        there = those(lambda card: card.zone == zone, table.anywhere(cards))
        refuse(not there, f"{what} is never in {zone}" + '. Write "leaves"' * bool(in_play))
        return there
    if event in (*_DEALING, Event.OWN):
        is_in_vain = trigger.cause in _IN_COMBAT and not in_play & table.creatures
        refuse(is_in_vain, f"{what} is not a creature")
        resolving = Things(Thing(card.type, RESOLVING) for card in cards)
        return table.anywhere(cards) | resolving
    refuse(not in_play, f"{what} does not stay in play")
    if in_play <= table.homes and event in (Event.LEAVES, Event.DESTROYED):
        raise Meaningless(f"{what} is a home, which never leaves play")
    if in_play <= table.homes and event in _OF_SITES:
        raise Meaningless(f'an attack on a home is one on its player. Write "you {event}"')
    if event == Event.LEAVES:
        return NOTHING.union(*(table.moved(in_play, pile) for pile in table.piles))
    if event == Event.DESTROYED:
        return table.moved(in_play, GRAVEYARD)
    if event in (Event.REVEALED, Event.EXHAUSTED):
        return in_play
    return _fighters(event, in_play, table)


def _fighters(event: Event, cards: Things, table: Table) -> Things:
    creatures = cards & (table.attackable if event in _OF_SITES else table.creatures)
    remedy = f'. Write "enters {min(cards).zone}"' * (event == Event.SUMMONED)
    refuse(not creatures, f"{table.told(cards)} is not a creature{remedy}")
    refuse(event in _TAKING and not any(map(table.keeps_damage, creatures)), NO_HEALTH)
    why = 'with blockers, only players are attacked. Write "you attacked", or "blocks"'
    refuse(event == Event.ATTACKED and table.has_style("blockers"), why)
    may_have_died = event in (Event.FIGHTS, Event.HITS, Event.DAMAGED)
    return creatures | table.moved(creatures if may_have_died else (), GRAVEYARD)


def _others(event: Event, table: Table) -> Things:
    """What the other card of an event can be."""
    creatures, dead = table.creatures, table.moved(table.creatures, GRAVEYARD)
    sites = table.attackable - creatures
    razed = table.moved(sites, GRAVEYARD)
    if event in (*_MOVES, *_TAKING, Event.OWN):
        resolving = Things(Thing(name, RESOLVING) for name in table.book.types)
        return table.cards | resolving | PLAYERS
    return {
        Event.ATTACKS: creatures | sites | those(table.takes_damage, [PLAYER]),
        Event.ATTACKED: creatures,
        Event.BLOCKS: creatures,
        Event.BLOCKED: creatures,
        Event.FIGHTS: creatures | dead,
        Event.KILLS: dead | razed,
        Event.HITS: creatures | dead if table.has_style("positions") else PLAYERS,
        Event.DEALS_DAMAGE: _hurtable(table) | dead | sites | razed,
        Event.WOULD_DEAL_DAMAGE: _hurtable(table) | sites,
    }.get(event, NOTHING)
