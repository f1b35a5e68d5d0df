"""What the rules tell of a game. Each function gives one event, with its sentence.

A card in play is named by its index in its owner's list, which closes up when a card leaves. A card
being played lies in the zone "arriving" until its owner has made their choices about it.
"""

from decklab.engine.events import Cast, Cause, Event, Secret, event
from decklab.games.living_hell import card_types
from decklab.games.living_hell.effects.language import Keyword, Pick, Verb
from decklab.games.living_hell.rules.cards import Step
from decklab.games.living_hell.rules.state import (
    THE_PLAYER,
    Creature,
    Discarding,
    Game,
    Public,
    Task,
    TaskType,
)
from decklab.games.living_hell.rules.wording import (
    LOOP,
    POSITION_NAMES,
    ability,
    acted_on,
    area_and_index,
    card_in_play,
    fighter,
    going_home,
    label_of,
    paid_for,
    paying_for_trap,
    question_name,
    shown_numbers,
    source_name,
    stats_event,
    summons_left,
    text_of,
    while_face_down,
    whose,
    with_or_without,
)

# How a card leaves play, by the type of the event or else of its cause.
_DEPARTURES = {
    "destroy": "{cause} destroys {owned}.",
    "bounce": "{cause} sends {owned} back to hand.",
    "exile": "{cause} exiles {owned}.",
    "ability": "{cause} buries {owned}.",
    "tribute": "{owner} gives {card} in tribute for {cause}.",
    "spring": "{owner} springs {card}{text}.",
    "bearer": "{card} goes to the graveyard as {cause} leaves.",
    "replacement": "{card} goes to the graveyard, replaced by {cause}.",
    "cancel": "{card} goes to the graveyard, cancelled by {cause}.",
    "no-slot": "{card} has no slot to go back to, and goes to the graveyard.",
}
_DESTINATIONS = {"bounce": "hand", "exile": "exiled"}
_QUESTIONS = {
    "action": "an action",
    "position": "a creature's position for the turn",
    "arrival": "the new creature's position",
    "bearer": "a bearer for the Weapon",
    "tribute": "a creature to give in tribute",
    "target": "a target",
    "spring": "whether to spring a Trap",
    "discard": "a card to discard",
    "recover": "a card to recover",
    "revive": "a creature to revive",
    "card": "a card",
    "may": "whether to use an ability",
    "choice": "one of an ability's options",
}


# Bookkeeping


@event
def asked(cast: Cast, game: Public) -> Event | None:
    place, name = game.board.to_move, question_name(game)
    if name is None:
        return None
    text = f"{cast.names[place]} must choose {_QUESTIONS[name]}."
    return Event("question", text, place, details={"question": name}, minor=True)


@event
def summons_counted(cast: Cast, game: Public, cause: Cause, changed: bool = True) -> Event | None:
    place, left = game.board.on_turn, summons_left(game)
    text = f"{cast.names[place]} has {left} summon{'s' * (left != 1)} left"
    granted = cause.type == "ability" and game.board.current.owner == place
    text += f", thanks to {source_name(cast, game)}." if granted else "."
    told = Event("summons", text, place, cause=cause, details={"left": left}, minor=not granted)
    return told if changed else None


# Cards on their way into play


@event
def drawn_by_ability(cast: Cast, game: Game, place: int) -> Event:
    """Told just before the top card is drawn."""
    number = game.libraries[place][game.players[place].library_size - 1]
    by, name = source_name(cast, game), cast.label(number)
    text = f"{by} makes {cast.names[place]} draw {'another ' * (name == by)}{name}."
    secret = Secret([place], f"{by} makes {cast.names[place]} draw a card.")
    return Event("draw", text, place, number, "library", "hand", ability(game), secret=secret)


@event
def card_played(cast: Cast, place: int, number: int) -> Event:
    verb = "sets" if cast.cards[number].type == card_types.TRAP else "plays"
    text = f"{cast.names[place]} {verb} {cast.label(number)}{text_of(cast, number)}."
    secret = Secret([place], f"{cast.names[place]} sets a Trap.") if verb == "sets" else None
    return Event("play", text, place, number, "hand", "arriving", secret=secret)


@event
def card_placed(cast: Cast, place: int, number: int, zone: str) -> Event:
    where = {"supports": "support area", "boost": "Boost slot"}.get(zone, zone)
    text = f"{cast.label(number)} goes to the {where}."
    details = (
        going_home(cast, place, number) if zone == "graveyard" else {"owner": cast.owners[number]}
    )
    return Event("place", text, place, number, "arriving", zone, details=details, minor=True)


@event
def summoned(cast: Cast, game: Public, place: int, defending: bool) -> Event:
    number, position = game.board.arriving, POSITION_NAMES[defending]
    card = game.cards[number]
    text = f"{cast.names[place]} puts {cast.label(number)} in {position} position."
    details = {"position": position, "attack": card.attack, "defense": card.defense}
    details["owner"] = cast.owners[number]
    return Event("summon", text, place, number, "arriving", "creatures", details=details)


@event
def equipped(cast: Cast, game: Public, place: int, index: int) -> Event:
    number, bearer = game.board.arriving, game.players[place].creatures[index].card
    text = f"{cast.names[place]} gives {cast.label(number)} to {cast.label(bearer)}."
    details = {"bearer": index, "owner": cast.owners[number]}
    return Event("equip", text, place, number, "arriving", "supports", details=details)


# Cards on their way out


@event
def leaves(cast: Cast, game: Game, type_: str, place: int, slot: int, cause: Cause | None) -> Event:
    number, (zone, index) = card_in_play(game, place, slot), area_and_index(slot)
    owned = cast.held(place, number)
    if zone == "creatures" and cause == ability(game):
        owned = acted_on(cast, game, game.players[place].creatures[index])
    text = _DEPARTURES[cause.type if cause and type_ == "bury" else type_].format(
        owner=cast.names[place],
        card=cast.label(number),
        owned=owned,
        text=text_of(cast, number),
        cause=label_of(cast, cause),
    )
    destination = _DESTINATIONS.get(type_, "graveyard")
    if game.cards[number].is_token:
        text, destination = f"{text} The token is gone.", "nowhere"
    details = {"index": index, **going_home(cast, place, number)}
    secret = paying_for_trap(cast, place, cause, text)
    if type_ == "bounce" and (hidden := while_face_down(cast, game, place, slot)):
        secret = Secret([place], f"{label_of(cast, cause)} sends {hidden} back to hand.")
    return Event(type_, text, place, number, zone, destination, cause, details, secret=secret)


@event
def discarded(cast: Cast, game: Public, place: int, number: int) -> Event:
    name, card = cast.names[place], cast.label(number)
    if game.board.discarding == Discarding.TO_HAND_LIMIT:
        text, cause = f"{name} is over the hand limit and discards {card}.", Cause("hand-limit")
    elif game.board.discarding == Discarding.AS_COST:
        cause = Cause("cost", paid_for(game))
        text = f"{name} discards {card} to pay for {label_of(cast, cause)}."
    else:
        text, cause = f"{source_name(cast, game)} makes {name} discard {card}.", ability(game)
    details = going_home(cast, place, number)
    secret = paying_for_trap(cast, place, cause, text)
    return Event("discard", text, place, number, "hand", "discards", cause, details, secret=secret)


@event
def milled(cast: Cast, game: Public, place: int, number: int) -> Event:
    text = f"{source_name(cast, game)} mills {cast.held(place, number)}."
    return Event("mill", text, place, number, "library", "discards", ability(game))


# Life, combat and Traps


@event
def life_changes(cast: Cast, game: Public, place: int, change: int, cause: Cause) -> Event | None:
    deed = f"gains {change} life from" if change > 0 else f"loses {-change} life to"
    deed = f"pays {-change} life for" if cause.type == "cost" else deed
    life = game.players[place].life + change
    source = "a loop that would go on for ever" if cause == LOOP else label_of(cast, cause)
    text = f"{cast.names[place]} {deed} {source} (now {life})."
    secret = paying_for_trap(cast, place, cause, text)
    told = Event("life", text, place, cause=cause, details={"amount": change}, secret=secret)
    return told if change else None


@event
def attacks(cast: Cast, game: Public, index: int, target: int) -> Event:
    place, direct = game.board.on_turn, target == THE_PLAYER
    attacker = game.players[place].creatures[index]
    aim = "directly" if direct else fighter(cast, game.players[1 - place].creatures[target])
    text = f"{cast.names[place]} attacks {aim} with {fighter(cast, attacker)}."
    details = {"index": index, "target": None if direct else target}
    return Event("attack", text, place, attacker.card, details=details)


@event
def withstands(cast: Cast, place: int, one: Creature, foe: Creature, does: bool) -> Event | None:
    text = f"{cast.label(one.card)} holds against {cast.label(foe.card)}."
    return (
        Event("withstand", text, place, one.card, cause=Cause("combat", foe.card)) if does else None
    )


@event
def attack_lapses(cast: Cast, place: int) -> Event:
    return Event("lapse", f"{cast.names[place]}'s attack comes to nothing.", place)


@event
def traps_held(cast: Cast, place: int) -> Event:
    return Event("pass", f"{cast.names[place]} springs no Trap.", place, secret=Secret([place]))


@event
def cancels(cast: Cast, game: Public, waiting: Task) -> Event:
    what = "attack" if waiting.type == TaskType.COMBAT else "Spell"
    text = f"{source_name(cast, game)} cancels the {what}."
    return Event("cancel", text, 1 - game.board.current.owner, cause=ability(game))


@event
def target_chosen(cast: Cast, game: Game, side: int, slot: int) -> Event:
    place, (area, index) = game.board.to_move, area_and_index(slot)
    number = card_in_play(game, side, slot)
    aims = f"{cast.names[place]} aims {source_name(cast, game)} at"
    text, details = f"{aims} {cast.label(number)}.", {"side": side, "area": area, "index": index}
    hidden = while_face_down(cast, game, side, slot)
    secret = Secret([side], f"{aims} {hidden}.") if hidden else None
    return Event("target", text, place, number, cause=ability(game), details=details, secret=secret)


# Changes to a creature


@event
def position_chosen(cast: Cast, game: Public, defending: bool) -> Event:
    place, index, position = game.board.on_turn, game.board.positioned, POSITION_NAMES[defending]
    creature = game.players[place].creatures[index]
    name = cast.label(creature.card)
    deed = f"keeps {name} in" if creature.defending == defending else f"turns {name} to"
    text = f"{cast.names[place]} {deed} {position} position."
    details = {"index": index, "position": position}
    return Event("position", text, place, creature.card, details=details)


@event
def switched(cast: Cast, game: Public, place: int, index: int) -> Event:
    creature = game.players[place].creatures[index]
    position = POSITION_NAMES[creature.defending]
    text = (
        f"{source_name(cast, game)} turns {acted_on(cast, game, creature)} to {position} position."
    )
    details = {"index": index, "position": position}
    return Event("position", text, place, creature.card, cause=ability(game), details=details)


@event
def changed(cast: Cast, game: Public, creature: Creature, step: Step) -> Event:
    by, until = source_name(cast, game), " this turn" * step.this_turn
    text = f"{by} makes {acted_on(cast, game, creature)} {shown_numbers(creature)}{until}."
    return stats_event(game, creature, text, ability(game), minor=step.verb == Verb.SILENCE)


@event
def buff_ended(cast: Cast, game: Public, creature: Creature) -> Event | None:
    if not (creature.attack_this_turn or creature.defense_this_turn or creature.given_this_turn):
        return None
    text = f"With the turn's buffs over, {whose(cast, creature)} is {shown_numbers(creature)}."
    return stats_event(game, creature, text, Cause("end-turn"))


@event
def stats_lent(cast: Cast, game: Public, creature: Creature, source: int, sign: int) -> Event:
    """By a Weapon, as it arrives (sign 1) or leaves (-1)."""
    text = f"{with_or_without(cast, creature, source, sign)} is {shown_numbers(creature)}."
    return stats_event(game, creature, text, Cause("always", source))


@event
def step_lent(
    cast: Cast, game: Public, creature: Creature, source: int, step: Step, sign: int
) -> Event:
    """The same, by a step under `always`."""
    # What a creature gives itself has been told with its text.
    no_news = source == creature.card and step.pick == Pick.SELF
    if step.verb == Verb.GIVE:
        keyword, givers = Keyword(step.keyword), creature.keywords[step.keyword]
        outcome = f"has {keyword}" if givers else f"no longer has {keyword}"
        no_news |= givers > (sign > 0)
    else:
        outcome = f"is {shown_numbers(creature)}"
    text = f"{with_or_without(cast, creature, source, sign)} {outcome}."
    return stats_event(game, creature, text, Cause("always", source), minor=no_news)
