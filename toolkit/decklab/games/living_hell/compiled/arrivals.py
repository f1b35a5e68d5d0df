"""Playing a card, from hand, graveyard or discard area: first its tributes, then its place."""

from decklab.engine.compiling import inline, kernel
from decklab.games.living_hell.compiled.field import (
    add_creature,
    add_support,
    bury,
    remove_creature,
    set_boost,
)
from decklab.games.living_hell.compiled.state import (
    ARRIVAL,
    BEARER,
    BOOST,
    CREATURE,
    INSTANT,
    LASTING_SPELL,
    NOBODY,
    TRAP,
    TRIBUTE,
    WEAPON,
    Card,
    Game,
    Player,
)
from decklab.games.living_hell.compiled.tasks import (
    ask,
    fire,
    is_trapped,
    offer_traps,
    push_ability,
)
from decklab.games.living_hell.effects.language import Trigger


@inline
def can_enter(game: Game, player: Player, card: Card) -> bool:
    """Whether a card's `requires` holds and it has a place. Tributes free creature slots."""
    left = player.creature_count - card.tribute
    allowed = (player.graveyard_creatures >= card.graveyard_needed) & (
        player.life <= card.most_life
    )
    creature_slot = (card.type != CREATURE) | (left < game.rules.creature_slots)
    support_slot = (card.type < LASTING_SPELL) | (player.support_count < game.rules.support_slots)
    return allowed & creature_slot & support_slot & (left >= (card.type == WEAPON))


@inline
def _cast(game: Game, owner: int, kind: int, serial: int) -> None:
    if is_trapped(game, owner, Trigger.ENEMY_SPELL):
        # Pushed even with no steps: `cancel` removes the task beneath the Trap.
        push_ability(game, owner, kind, Trigger.PLAY, NOBODY)
        offer_traps(game, owner, Trigger.ENEMY_SPELL, serial)
    else:
        fire(game, owner, kind, Trigger.PLAY, NOBODY)


@kernel
def _place_unasked(game: Game, owner: int, kind: int, type_: int) -> None:
    if type_ == INSTANT:
        bury(game.players[owner], kind)
        _cast(game, owner, kind, NOBODY)
    elif type_ == BOOST:
        set_boost(game, owner, kind)
        fire(game, owner, kind, Trigger.PLAY, NOBODY)
    else:
        serial = add_support(game, owner, kind, NOBODY)
        if type_ != TRAP:
            _cast(game, owner, kind, serial)


@inline
def _place(game: Game, owner: int) -> None:
    type_ = game.players[owner].cards[game.arriving].type
    if type_ == CREATURE:
        ask(game, owner, ARRIVAL)
    elif type_ == WEAPON:
        ask(game, owner, BEARER)
    else:
        _place_unasked(game, owner, game.arriving, type_)


@inline
def bring_in(game: Game, owner: int, kind: int) -> None:
    game.arriving, game.eventful = kind, True
    game.choices_left = game.players[owner].cards[kind].tribute
    if game.choices_left:
        ask(game, owner, TRIBUTE)
    else:
        _place(game, owner)


@kernel
def pay_tribute(game: Game, owner: int, index: int) -> None:
    """A tribute is not destroyed, so it fires nothing."""
    bury(game.players[owner], remove_creature(game, owner, index))
    game.choices_left -= 1
    if game.choices_left:
        ask(game, owner, TRIBUTE)
    else:
        _place(game, owner)


@inline
def summon(game: Game, owner: int, defending: bool) -> None:
    serial = add_creature(game, owner, game.arriving, defending)
    fire(game, owner, game.arriving, Trigger.PLAY, serial)
    if is_trapped(game, owner, Trigger.ENEMY_SUMMON):
        offer_traps(game, owner, Trigger.ENEMY_SUMMON, serial)


@kernel
def equip(game: Game, owner: int, index: int) -> None:
    bearer = game.players[owner].creatures[index].serial
    add_support(game, owner, game.arriving, bearer)
    fire(game, owner, game.arriving, Trigger.PLAY, bearer)
