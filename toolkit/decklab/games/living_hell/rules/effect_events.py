"""More of what the rules tell: the events that only abilities bring about. See `events`."""

from decklab.engine.events import Cast, Cause, Event, Secret, event
from decklab.formats import Json
from decklab.games.living_hell import card_types
from decklab.games.living_hell.card_english import part_in_english
from decklab.games.living_hell.effects import tree
from decklab.games.living_hell.effects.language import Trigger, Verb, Zone
from decklab.games.living_hell.rules.cards import FACE_DOWN, Step
from decklab.games.living_hell.rules.pieces import piece_at
from decklab.games.living_hell.rules.state import NOBODY, Creature, Game, Public
from decklab.games.living_hell.rules.wording import (
    ability,
    area_and_index,
    card_in_play,
    shown_numbers,
    source_name,
    stats_event,
    while_face_down,
    whose,
)

_ZONES = {
    Zone.DECK: "library",
    Zone.HAND: "hand",
    Zone.GRAVEYARD: "graveyard",
    Zone.DISCARD: "discards",
}
_FETCHES = {
    Verb.TAKE: ("take", "hand", "{by} lets {player} take {card} from {zone}."),
    Verb.SUMMON: ("fetch", "arriving", "{by} lets {player} summon {card} from {zone}."),
    Verb.REVIVE: ("revive", "arriving", "{by} lets {player} revive {card}."),
    Verb.RECOVER: ("recover", "arriving", "{by} lets {player} recover {card}."),
    Verb.BURY: ("bury", "graveyard", "{by} buries {card} from {zone}."),
    Verb.EXILE: ("exile", "exiled", "{by} exiles {card} from {zone}."),
}


def ability_number(cast: Cast, number: int, gate: int) -> int:
    """Which of a card's `activate` abilities begins at an instruction, counting from 0."""
    program = card_types.program_for(cast.cards[number])
    return sum(at.is_gate for at in program.instructions[program.starts[Trigger.ACTIVATE] : gate])


def _where(slot: int) -> Json:
    return dict(zip(("area", "index"), area_and_index(slot), strict=True))


@event
def fetched(cast: Cast, game: Public, step: Step, side: int, zone: int, number: int) -> Event:
    type_, destination, wording = _FETCHES[Verb(step.verb)]
    user = game.board.current.owner
    name = "discard area" if zone == Zone.DISCARD else str(Zone(zone))
    pile = f"{cast.possessive(side)} {name}"
    words = {"by": source_name(cast, game), "player": cast.names[user], "zone": pile}
    text, secret = wording.format(card=cast.label(number), **words), None
    if destination == "hand" and zone in (Zone.DECK, Zone.HAND):
        knowing = [user, side] if zone == Zone.HAND else [user]
        secret = Secret(knowing, wording.format(card="a card", **words))
    elif destination == "arriving" and cast.cards[number].type == card_types.TRAP:
        secret = Secret([user], wording.format(card="a Trap", **words))
    receiver = user if destination in ("hand", "arriving") else cast.owners[number]
    details = {} if receiver == side else {"to_player": receiver}
    source, cause = _ZONES[Zone(zone)], ability(game)
    return Event(type_, text, side, number, source, destination, cause, details, secret=secret)


@event
def shuffled(cast: Cast, game: Game, side: int) -> Event:
    library = game.libraries[side][: game.players[side].library_size][::-1]
    text = f"After {source_name(cast, game)}, {cast.possessive(side)} deck is shuffled."
    details = {"library": list(map(cast.id, library))}
    return Event("shuffle", text, side, cause=ability(game), details=details)


@event
def created(cast: Cast, game: Public, number: int) -> Event:
    text = f"{source_name(cast, game)} creates {cast.label(number)}."
    return Event(
        "create", text, game.board.current.owner, number, "nowhere", "arriving", ability(game)
    )


@event
def changes_sides(
    cast: Cast, game: Public, side: int, index: int, moved: Creature, by: int
) -> Event:
    taker, card = cast.names[1 - side], cast.label(moved.card)
    if by == NOBODY:
        text, cause = f"{card} goes back to {taker}.", Cause("end-turn")
    else:
        text, cause = f"{cast.label(by)} gives {taker} control of {card}.", ability(game)
    return Event("control", text, side, moved.card, cause=cause, details={"index": index})


@event
def silenced(cast: Cast, game: Game, side: int, slot: int) -> Event | None:
    number = card_in_play(game, side, slot)
    text = f"{source_name(cast, game)} silences {cast.held(side, number)}."
    told = Event("silence", text, side, number, cause=ability(game), details=_where(slot))
    return None if piece_at(game.players[side], slot).card == FACE_DOWN else told


@event
def counters_change(cast: Cast, game: Game, side: int, slot: int, counters: int) -> Event:
    number = card_in_play(game, side, slot)
    has = f"now has {counters} counter{'s' * (counters != 1)}."
    text, details = f"{cast.held(side, number)} {has}", {**_where(slot), "counters": counters}
    hidden = while_face_down(cast, game, side, slot)
    secret = Secret([side], f"{hidden} {has}") if hidden else None
    return Event(
        "counters", text, side, number, cause=ability(game), details=details, secret=secret
    )


@event
def varied(cast: Cast, game: Public, creature: Creature) -> Event:
    is_lent = creature.varying_attack or creature.varying_defense or creature.varying_keywords
    lender, who = cast.label(creature.varied_by), whose(cast, creature)
    reason = f"With {lender}" if is_lent else f"Without help from {lender}"
    if creature.varied_by == creature.card:
        reason = "As things stand"
    text = f"{reason}, {who} is {shown_numbers(creature)}."
    return stats_event(game, creature, text, Cause("always", creature.varied_by))


@event
def activated(cast: Cast, game: Game, side: int, slot: int, gate: int) -> Event:
    number = card_in_play(game, side, slot)
    details = {**_where(slot), "ability": ability_number(cast, number, gate)}
    text = f"{cast.names[side]} activates {cast.label(number)}."
    return Event("activate", text, side, number, details=details)


@event
def may_answered(cast: Cast, game: Public, declines: bool) -> Event:
    place, deed = game.board.current.owner, "does not use" if declines else "uses"
    text = f"{cast.names[place]} {deed} {source_name(cast, game)}."
    return Event("may", text, place, cause=ability(game), details={"accept": not declines})


@event
def option_chosen(cast: Cast, game: Public, option: int) -> Event:
    task = game.board.current
    card = cast.cards[task.card]
    choice = card_types.program_for(card).instructions[task.step].part
    assert isinstance(choice, tree.Choose)
    words = part_in_english(card, choice, option)
    text = f"For {source_name(cast, game)}, {cast.names[task.owner]} chooses: {words}."
    return Event("choice", text, task.owner, cause=ability(game), details={"option": option})
