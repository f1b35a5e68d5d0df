"""Playing a card, from hand, graveyard or discard area: first its tributes, then its place."""

from decklab.engine.events import Cause
from decklab.games.living_hell.effects.language import Trigger
from decklab.games.living_hell.rules import events
from decklab.games.living_hell.rules.field import (
    add_creature,
    add_support,
    bury,
    remove_creature,
    set_boost,
)
from decklab.games.living_hell.rules.state import NOBODY, Card, Game, Player, Public, Question, Type
from decklab.games.living_hell.rules.tasks import ask, fire, is_trapped, offer_traps, push_ability
from decklab.jit.kernels import inline, kernel


@inline
def can_enter(game: Public, player: Player, card: Card) -> bool:
    """Whether a card's `requires` holds and it has a place. Tributes free creature slots."""
    left = player.creatures.count - card.tribute
    enough_buried = player.graveyard_creatures >= card.graveyard_needed
    allowed = enough_buried & (player.life <= card.most_life)
    creature_slot = (card.type != Type.CREATURE) | (left < game.rules.creature_slots)
    support_is_free = player.supports.count < game.rules.support_slots
    support_slot = (card.type < Type.LASTING_SPELL) | support_is_free
    return allowed & creature_slot & support_slot & (left >= (card.type == Type.WEAPON))


@inline
def _cast(game: Game, owner: int, number: int, serial: int) -> None:
    if is_trapped(game, owner, Trigger.ENEMY_SPELL):
        # Pushed even with no steps: `cancel` removes the task beneath the Trap.
        push_ability(game, owner, number, Trigger.PLAY, NOBODY)
        offer_traps(game, owner, Trigger.ENEMY_SPELL, serial)
    else:
        fire(game, owner, number, Trigger.PLAY, NOBODY)


@kernel
def _place_unasked(game: Game, owner: int, number: int, type_: int) -> None:
    if type_ == Type.INSTANT:
        events.card_placed(owner, number, "graveyard")
        bury(game, owner, number)
        _cast(game, owner, number, NOBODY)
    elif type_ == Type.BOOST:
        set_boost(game, owner, number)
        fire(game, owner, number, Trigger.PLAY, NOBODY)
    else:
        events.card_placed(owner, number, "supports")
        serial = add_support(game, owner, number, NOBODY)
        if type_ != Type.TRAP:
            _cast(game, owner, number, serial)


@inline
def _pay_or_place(game: Game, owner: int) -> None:
    """Ask for the next tribute, or with all of them paid, put the arriving card in its place."""
    type_ = game.cards[game.board.arriving].type
    if game.board.choices_left:
        ask(game, owner, Question.TRIBUTE)
    elif type_ == Type.CREATURE:
        ask(game, owner, Question.ARRIVAL)
    elif type_ == Type.WEAPON:
        ask(game, owner, Question.BEARER)
    else:
        _place_unasked(game, owner, game.board.arriving, type_)


@inline
def bring_in(game: Game, owner: int, number: int) -> None:
    game.board.arriving, game.board.eventful = number, True
    game.board.choices_left = game.cards[number].tribute
    _pay_or_place(game, owner)


@kernel
def pay_tribute(game: Game, owner: int, index: int) -> None:
    """A tribute is not destroyed, so it fires nothing."""
    events.creature_leaves(game, "tribute", owner, index, Cause("tribute", game.board.arriving))
    bury(game, owner, remove_creature(game, owner, index))
    game.board.choices_left -= 1
    _pay_or_place(game, owner)


@inline
def summon(game: Game, owner: int, defending: bool) -> None:
    events.summoned(game, owner, defending)
    serial = add_creature(game, owner, game.board.arriving, defending)
    fire(game, owner, game.board.arriving, Trigger.PLAY, serial)
    if is_trapped(game, owner, Trigger.ENEMY_SUMMON):
        offer_traps(game, owner, Trigger.ENEMY_SUMMON, serial)


@kernel
def equip(game: Game, owner: int, index: int) -> None:
    events.equipped(game, owner, index)
    bearer = game.players[owner].creatures[index].serial
    add_support(game, owner, game.board.arriving, bearer)
    fire(game, owner, game.board.arriving, Trigger.PLAY, bearer)
