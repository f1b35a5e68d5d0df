"""Whether a card can come into play, and giving up creatures and cards to pay for something."""

from decklab.engine.events import Cause
from decklab.engine.zones import take_from_hand
from decklab.games.living_hell.effects.language import Trigger, Zone
from decklab.games.living_hell.effects.program import REQUIRES
from decklab.games.living_hell.rules import events, wording
from decklab.games.living_hell.rules.amounts import is_open, worked_out
from decklab.games.living_hell.rules.cards import Card, Step, Type, has_ability
from decklab.games.living_hell.rules.field import remove_creature
from decklab.games.living_hell.rules.mentions import serial_out_of_play
from decklab.games.living_hell.rules.pieces import CREATURE_SLOTS
from decklab.games.living_hell.rules.piles import send
from decklab.games.living_hell.rules.selectors import spots_named
from decklab.games.living_hell.rules.state import NOBODY, Game, Player, Task, View, step_at
from decklab.games.living_hell.rules.tasks import push_ability
from decklab.jit.kernels import inline, kernel


@kernel
def _meets_demands(view: View, player: Player, card: Card, is_held: bool) -> bool:
    if player.hand_size - is_held < card.card_cost or 0 < card.life_cost >= player.life:
        return False
    task = Task()
    task.owner, task.card = player.place, card.number
    if not has_ability(card, REQUIRES):
        return True
    return is_open(view, step_at(view, card, card.starts[REQUIRES]), task)


@inline
def can_enter(view: View, player: Player, card: Card, is_held: bool) -> bool:
    """Whether a card's `requires` holds and it has a place. Tributes free creature slots."""
    left = player.creatures.count - card.tribute
    enough_buried = player.graveyard_creatures >= card.graveyard_needed
    allowed = enough_buried & (player.life <= card.most_life)
    creature_slot = (card.type != Type.CREATURE) | (left < view.rules.creature_slots)
    support_is_free = player.supports.count < view.rules.support_slots
    support_slot = (card.type < Type.LASTING_SPELL) | support_is_free
    fits = allowed & creature_slot & support_slot & (left >= (card.type == Type.WEAPON))
    return fits and (not card.demanding or _meets_demands(view, player, card, is_held))


@kernel
def possible_tributes(view: View, side: int, card: Card) -> int:
    """A bit for each creature that could be given for a card."""
    if not has_ability(card, REQUIRES):
        return CREATURE_SLOTS
    task = Task()
    task.owner, task.card = side, card.number
    tribute = step_at(view, card, card.starts[REQUIRES] + 1)
    return spots_named(view, worked_out(view, tribute, task, Step()), task)


@kernel
def give_tribute(game: Game, side: int, index: int) -> None:
    """A tribute is not destroyed, so it fires nothing."""
    board = game.board
    events.leaves(game, "tribute", side, index, Cause("tribute", wording.paid_for(game)))
    remove_creature(game, side, index, Zone.GRAVEYARD)
    earlier = (1 << index) - 1
    board.eligible = board.eligible & earlier | board.eligible >> 1 & ~earlier


@kernel
def discard(game: Game, side: int, choice: int) -> None:
    number = take_from_hand(game.players[side], game.hands[side], choice)
    card, serial = game.cards[number], NOBODY
    events.discarded(game, side, number)
    if has_ability(card, Trigger.DISCARDED):
        serial = serial_out_of_play(game, number)
        push_ability(game, card.owner, number, Trigger.DISCARDED, serial)
    send(game, Zone.DISCARD, number, serial)
    game.board.eventful = True
