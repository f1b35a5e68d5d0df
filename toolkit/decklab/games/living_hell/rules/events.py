"""What the rules tell of a game. Each function gives one event, with its sentence.

A card in play is named by its index in its owner's list, which closes up when a card leaves. A card
being played lies in the zone "arriving" until its owner has made their choices about it.
"""

from decklab.engine.events import Cast, Cause, Event, Json, event
from decklab.games.living_hell import card_types
from decklab.games.living_hell.effects.language import KEYWORDS, Target, Trigger
from decklab.games.living_hell.rules.state import (
    THE_PLAYER,
    Creature,
    Game,
    Phase,
    Public,
    Question,
    Step,
    support_card,
)

POSITION_NAMES = ("attack", "defense")
TARGET_AREAS = {Target.ENEMY_SUPPORT: "supports", Target.ENEMY_BOOST: "boost"}
# How a card leaves play, by the type of the event and then of its cause.
_DEPARTURES = {
    "destroy": "{cause} destroys {owned}.",
    "bounce": "{cause} sends {owned} back to hand.",
    "tribute": "{owner} gives {card} in tribute for {cause}.",
    "spring": "{owner} springs {card}{text}.",
    "bearer": "{card} goes to the graveyard with {cause}.",
    "replacement": "{card} goes to the graveyard, replaced by {cause}.",
    "cancel": "{card} goes to the graveyard, cancelled by {cause}.",
}


def ability(game: Public) -> Cause:
    """The ability whose step is being taken."""
    return Cause("ability", game.board.current.card)


def shown_stats(creature: Creature) -> Json:
    return {
        "attack": max(0, creature.attack),
        "defense": max(0, creature.defense),
        "keywords": [str(keyword) for keyword in KEYWORDS if getattr(creature, str(keyword))],
    }


def question_name(game: Public) -> str | None:
    question = Question(game.board.question)
    return question.name.lower() if question >= Question.ACTION else None


def summons_left(game: Public) -> int:
    return max(0, game.board.summons_left + game.players[game.board.on_turn].lasting_summons)


# Bookkeeping


@event
def asked(cast: Cast, game: Public) -> Event | None:
    place, name = game.board.to_move, question_name(game)
    text = f"{cast.names[place]} must choose: {name}."
    return Event("question", text, place, details={"question": name}, minor=True) if name else None


@event
def summons_counted(cast: Cast, game: Public, cause: Cause, changed: bool = True) -> Event | None:
    place, left = game.board.on_turn, summons_left(game)
    text = f"{cast.names[place]} has {left} summon{'s' * (left != 1)} left"
    granted = cause.type == "ability" and game.board.current.owner == place
    text += f", thanks to {cast.label(game.board.current.card)}." if granted else "."
    told = Event("summons", text, place, cause=cause, details={"left": left}, minor=not granted)
    return told if changed else None


# Cards on their way into play


@event
def card_played(cast: Cast, place: int, number: int) -> Event:
    verb = "sets" if cast.cards[number].type == card_types.TRAP else "plays"
    text = f"{cast.names[place]} {verb} {cast.label(number)}{_text_of(cast, number)}."
    return Event("play", text, place, number, "hand", "arriving")


@event
def card_returned(cast: Cast, game: Public, number: int, revived: bool) -> Event:
    type_, zone = ("revive", "graveyard") if revived else ("recover", "discards")
    place, by = game.board.to_move, cast.label(game.board.current.card)
    text = f"{cast.names[place]} {type_}s {cast.label(number)} with {by}."
    return Event(type_, text, place, number, zone, "arriving", ability(game))


@event
def card_placed(cast: Cast, place: int, number: int, zone: str) -> Event:
    where = {"supports": "support area", "boost": "Boost slot"}.get(zone, zone)
    text = f"{cast.label(number)} goes to the {where}."
    return Event("place", text, place, number, "arriving", zone, minor=True)


@event
def summoned(cast: Cast, game: Public, place: int, defending: bool) -> Event:
    number, position = game.board.arriving, POSITION_NAMES[defending]
    card = game.cards[number]
    text = f"{cast.names[place]} puts {cast.label(number)} in {position} position."
    details = {"position": position, "attack": card.attack, "defense": card.defense}
    return Event("summon", text, place, number, "arriving", "creatures", details=details)


@event
def equipped(cast: Cast, game: Public, place: int, index: int) -> Event:
    number, bearer = game.board.arriving, game.players[place].creatures[index].card
    text = f"{cast.names[place]} gives {cast.label(number)} to {cast.label(bearer)}."
    return Event("equip", text, place, number, "arriving", "supports", details={"bearer": index})


# Cards on their way out


@event
def creature_leaves(
    cast: Cast, game: Public, type_: str, place: int, index: int, cause: Cause
) -> Event:
    number = game.players[place].creatures[index].card
    return _departure(cast, type_, place, number, "creatures", index, cause)


@event
def support_leaves(
    cast: Cast, game: Game, type_: str, place: int, index: int, cause: Cause | None
) -> Event:
    return _departure(
        cast, type_, place, support_card(game, place, index), "supports", index, cause
    )


@event
def boost_leaves(cast: Cast, game: Public, type_: str, place: int, cause: Cause) -> Event:
    return _departure(cast, type_, place, game.players[place].boost.card, "boost", 0, cause)


def _departure(
    cast: Cast, type_: str, place: int, number: int, zone: str, index: int, cause: Cause | None
) -> Event:
    text = _DEPARTURES[cause.type if cause and type_ == "bury" else type_].format(
        owner=cast.names[place],
        card=cast.label(number),
        owned=cast.owned(number),
        text=_text_of(cast, number),
        cause=_label_of(cast, cause),
    )
    destination = "hand" if type_ == "bounce" else "graveyard"
    return Event(type_, text, place, number, zone, destination, cause, {"index": index})


@event
def discarded(cast: Cast, game: Public, place: int, number: int) -> Event:
    cause = Cause("hand-limit") if game.board.phase == Phase.CLEAN_UP else ability(game)
    why = _label_of(cast, cause) or "the hand limit"
    text = f"{cast.names[place]} discards {cast.label(number)} to {why}."
    return Event("discard", text, place, number, "hand", "discards", cause)


@event
def milled(cast: Cast, game: Public, place: int, number: int) -> Event:
    text = f"{cast.label(game.board.current.card)} mills {cast.owned(number)}."
    return Event("mill", text, place, number, "library", "discards", ability(game))


# Life, combat and Traps


@event
def life_changes(cast: Cast, game: Public, place: int, change: int, cause: Cause) -> Event | None:
    life, by = game.players[place].life, _label_of(cast, cause)
    text = f"{by} takes {cast.names[place]} from {life} to {life + change} life."
    return Event("life", text, place, cause=cause, details={"amount": change}) if change else None


@event
def attacks(cast: Cast, game: Public, index: int, target: int) -> Event:
    place, direct = game.board.on_turn, target == THE_PLAYER
    attacker = game.players[place].creatures[index]
    aim = "directly" if direct else _fighter(cast, game.players[1 - place].creatures[target])
    text = f"{cast.names[place]} attacks {aim} with {_fighter(cast, attacker)}."
    details = {"index": index, "target": None if direct else target}
    return Event("attack", text, place, attacker.card, details=details)


@event
def withstands(cast: Cast, place: int, blocker: Creature, attacker: Creature) -> Event:
    text = f"{cast.label(blocker.card)} holds against {cast.label(attacker.card)}."
    return Event("withstand", text, place, blocker.card, cause=Cause("combat", attacker.card))


@event
def attack_lapses(cast: Cast, place: int) -> Event:
    return Event("lapse", f"{cast.names[place]}'s attack comes to nothing.", place)


@event
def traps_held(cast: Cast, place: int) -> Event:
    return Event("pass", f"{cast.names[place]} holds back the Traps.", place)


@event
def cancels(cast: Cast, game: Public) -> Event:
    what = "attack" if game.board.event == Trigger.ENEMY_ATTACK else "Spell"
    text = f"{cast.label(game.board.current.card)} cancels the {what}."
    return Event("cancel", text, 1 - game.board.current.owner, cause=ability(game))


@event
def target_chosen(cast: Cast, game: Game, step: Step, side: int, index: int) -> Event:
    area, owner = TARGET_AREAS.get(Target(step.target), "creatures"), game.players[side]
    if area == "supports":
        number = support_card(game, side, index)
    else:
        number = (owner.boost if area == "boost" else owner.creatures[index]).card
    place, by = game.board.to_move, cast.label(game.board.current.card)
    text = f"{cast.names[place]} chooses {cast.label(number)} for {by}."
    details = {"side": side, "area": area, "index": index}
    return Event("target", text, place, number, cause=ability(game), details=details)


# Changes to a creature


@event
def position_chosen(cast: Cast, game: Public, defending: bool) -> Event:
    place, index, position = game.board.on_turn, game.board.positioned, POSITION_NAMES[defending]
    creature = game.players[place].creatures[index]
    name = cast.label(creature.card)
    deed = f"keeps {name} in" if creature.defending == defending else f"turns {name} to"
    text, details = (
        f"{cast.names[place]} {deed} {position}.",
        {"index": index, "position": position},
    )
    return Event("position", text, place, creature.card, details=details)


@event
def switched(cast: Cast, game: Public, place: int, index: int) -> Event:
    creature = game.players[place].creatures[index]
    position = POSITION_NAMES[creature.defending]
    text = f"{cast.label(game.board.current.card)} turns {cast.owned(creature.card)} to {position}."
    details = {"index": index, "position": position}
    return Event("position", text, place, creature.card, cause=ability(game), details=details)


@event
def buffed(cast: Cast, game: Public, creature: Creature, step: Step) -> Event:
    by, until = cast.label(game.board.current.card), " this turn" * step.this_turn
    text = f"{by} makes {cast.owned(creature.card)} {_numbers(creature)}{until}."
    return _stats(game, creature, text, ability(game))


@event
def buff_ended(cast: Cast, game: Public, creature: Creature) -> Event | None:
    if not (creature.attack_this_turn or creature.defense_this_turn):
        return None
    text = f"{cast.owned(creature.card)} is {_numbers(creature)} again."
    return _stats(game, creature, text, Cause("end-turn"))


@event
def stats_lent(cast: Cast, game: Public, creature: Creature, source: int, sign: int) -> Event:
    """By a Weapon or an `always` ability, as it arrives (sign 1) or leaves (-1)."""
    opening = f"{'With' if sign > 0 else 'Without'} {cast.label(source)}"
    text = f"{opening}, {cast.owned(creature.card)} is {_numbers(creature)}."
    # What a creature gives itself has been told with its text.
    return _stats(game, creature, text, Cause("always", source), minor=source == creature.card)


def _stats(game: Public, creature: Creature, text: str, cause: Cause, minor: bool = False) -> Event:
    # One that is in no list yet is arriving, and about to be the last of its owner's.
    place, index = game.board.to_move, game.players[game.board.to_move].creatures.count
    for side in range(2):
        for slot, other in enumerate(game.players[side].creatures):
            if other.serial == creature.serial:
                place, index = side, slot
    details = {"index": index, **shown_stats(creature)}
    return Event("stats", text, place, creature.card, cause=cause, details=details, minor=minor)


def _numbers(creature: Creature) -> str:
    attack, defense, keywords = shown_stats(creature).values()
    return f"{attack}/{defense}" + f" with {' and '.join(keywords)}" * bool(keywords)


def _fighter(cast: Cast, creature: Creature) -> str:
    stat = POSITION_NAMES[creature.defending]
    return f"{cast.label(creature.card)} ({stat.title()} {shown_stats(creature)[stat]})"


def _text_of(cast: Cast, number: int) -> str:
    effect = str(card_types.effect_of(cast.cards[number]))
    return f" ({effect})" * bool(effect)


def _label_of(cast: Cast, cause: Cause | None) -> str:
    return cast.label(cause.card) if cause and cause.card is not None else ""
