"""A card on its way into play, from any zone: first its costs, then its place, then its events."""

from decklab.engine.events import Cause
from decklab.games.living_hell.effects.language import Trigger, Zone
from decklab.games.living_hell.rules import events
from decklab.games.living_hell.rules.cards import Type, has_ability
from decklab.games.living_hell.rules.field import add_creature, add_support, change_life, set_boost
from decklab.games.living_hell.rules.mentions import note_acted_on, serial_out_of_play
from decklab.games.living_hell.rules.payments import possible_tributes
from decklab.games.living_hell.rules.piles import send
from decklab.games.living_hell.rules.state import (
    NOBODY,
    Discarding,
    Game,
    Question,
    TaskType,
    view_of,
)
from decklab.games.living_hell.rules.tasks import ask, fire, push_ability
from decklab.games.living_hell.rules.triggers import announce_to_both, is_noticed
from decklab.jit.kernels import inline, kernel


@inline
def _arrived(game: Game, serial: int) -> None:
    note_acted_on(game.board, serial)
    game.board.arriving = NOBODY


@inline
def _cast(game: Game, side: int, number: int, serial: int) -> None:
    if is_noticed(game, 1 - side, Trigger.ENEMY_SPELL) | is_noticed(game, side, Trigger.ALLY_SPELL):
        push_ability(game, side, number, Trigger.PLAY, serial).type = TaskType.SPELL
        announce_to_both(game, side, Trigger.ALLY_SPELL, Trigger.ENEMY_SPELL, serial)
    else:
        fire(game, side, number, Trigger.PLAY, serial)


@kernel
def _place_unasked(game: Game, side: int, number: int, type_: int) -> None:
    if type_ == Type.INSTANT:
        events.card_placed(side, number, "graveyard")
        serial = serial_out_of_play(game, number)
        send(game, Zone.GRAVEYARD, number, serial)
    elif type_ == Type.BOOST:
        serial = set_boost(game, side, number)
        fire(game, side, number, Trigger.PLAY, serial)
    else:
        events.card_placed(side, number, "supports")
        serial = add_support(game, side, number, NOBODY)
    _arrived(game, serial)
    if type_ == Type.INSTANT or type_ == Type.LASTING_SPELL:
        _cast(game, side, number, serial)


@inline
def go_on_paying(game: Game, side: int) -> None:
    """Ask for what is still owed. With all of it paid, put any arriving card in its place."""
    board = game.board
    if board.tributes_left | board.discards_left:
        ask(game, side, Question.TRIBUTE if board.tributes_left else Question.DISCARD)
    elif board.arriving != NOBODY:
        type_ = game.cards[board.arriving].type
        if type_ == Type.CREATURE:
            ask(game, side, Question.ARRIVAL)
        elif type_ == Type.WEAPON:
            ask(game, side, Question.BEARER)
        else:
            _place_unasked(game, side, board.arriving, type_)


@inline
def note_tributes(game: Game, side: int, number: int) -> None:
    """Before the card leaves its zone, so that they are judged as its `requires` was."""
    if game.cards[number].tribute:
        game.board.eligible = possible_tributes(view_of(game, side), side, game.cards[number])


@inline
def bring_in(game: Game, side: int, number: int) -> None:
    board, card = game.board, game.cards[number]
    board.arriving, board.eventful = number, True
    board.tributes_left, board.discards_left = card.tribute, card.card_cost
    board.discarding = Discarding.AS_COST
    events.life_changes(game, side, -card.life_cost, Cause("cost", number))
    change_life(game, side, -card.life_cost)
    go_on_paying(game, side)


@inline
def summon(game: Game, side: int, defending: bool) -> None:
    number = game.board.arriving
    events.summoned(game, side, defending)
    serial = add_creature(game, side, number, defending)
    _arrived(game, serial)
    fire(game, side, number, Trigger.PLAY, serial)
    announce_to_both(game, side, Trigger.ALLY_SUMMON, Trigger.ENEMY_SUMMON, serial)


@kernel
def equip(game: Game, side: int, index: int) -> None:
    number, bearer = game.board.arriving, game.players[side].creatures[index].serial
    events.equipped(game, side, index)
    serial = add_support(game, side, number, bearer)
    _arrived(game, serial)
    if has_ability(game.cards[number], Trigger.PLAY):
        push_ability(game, side, number, Trigger.PLAY, serial).me = bearer
