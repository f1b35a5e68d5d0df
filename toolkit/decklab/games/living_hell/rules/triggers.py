"""Events, and the face-up cards and Traps that notice them."""

from decklab.games.living_hell.effects.language import Trigger, Zone
from decklab.games.living_hell.rules import events
from decklab.games.living_hell.rules.amounts import is_open
from decklab.games.living_hell.rules.cards import FACE_DOWN, has_ability
from decklab.games.living_hell.rules.field import remove_creature, remove_support
from decklab.games.living_hell.rules.pieces import (
    FIRST_SUPPORT,
    find_slot,
    piece_at,
    taken_slots,
)
from decklab.games.living_hell.rules.state import (
    NOBODY,
    Game,
    Question,
    Task,
    TaskType,
    View,
    step_at,
    view_of,
)
from decklab.games.living_hell.rules.tasks import ask, begin, fire, push, push_ability
from decklab.jit.kernels import inline, kernel
from decklab.jit.native import highest_bit


@inline
def is_watched(game: Game, trigger: int) -> bool:
    return bool(game.setup.watched >> trigger & 1)


@inline
def _may_be_trapped(game: Game, side: int, event: int) -> bool:
    awaited = game.hands[side].trap_events
    if game.players[side].trap_count:
        awaited |= game.setup.feigned_events
    return bool(awaited >> event & 1) & (not game.board.trap_resolving)


@inline
def is_noticed(game: Game, side: int, event: int) -> bool:
    if not game.setup.noticed >> event & 1:
        return False
    return is_watched(game, event) | _may_be_trapped(game, side, event)


@kernel
def queue_abilities(game: Game, side: int, trigger: int, body: int, other: int) -> None:
    """Of all a side's cards but `other`, or only of the creature `body` and its Weapons.

    Stacked backwards, so that creatures go first, then support, then the Boost.
    """
    player = game.players[side]
    slots = taken_slots(player)
    while slots:
        slot = highest_bit(slots)
        piece, slots = piece_at(player, slot), slots ^ 1 << slot
        is_meant = piece.serial != other if body == NOBODY else piece.me == body
        if is_meant and has_ability(game.cards[piece.text], trigger):
            task = push(game, TaskType.NOTICE, side, piece.me, other)
            begin(game, task, piece.text, trigger, piece.serial)


@inline
def queue_for_creature(game: Game, side: int, trigger: int, body: int, other: int) -> None:
    if is_watched(game, trigger):
        queue_abilities(game, side, trigger, body, other)


@kernel
def _announce(game: Game, side: int, event: int, other: int) -> None:
    if is_watched(game, event):
        queue_abilities(game, side, event, NOBODY, other)
    if _may_be_trapped(game, side, event):
        offer = push(game, TaskType.OFFER, side, NOBODY, other)
        offer.step, offer.source = event, game.board.last_serial


@inline
def announce(game: Game, side: int, event: int, other: int) -> None:
    """To one side: first its Traps, and then its face-up cards."""
    if is_noticed(game, side, event):
        _announce(game, side, event, other)


@inline
def announce_to_both(game: Game, side: int, ally_event: int, enemy_event: int, other: int) -> None:
    """The opponent of the side where it happened goes first."""
    announce(game, side, ally_event, other)
    announce(game, 1 - side, enemy_event, other)


@inline
def can_begin(game: Game, task: Task) -> bool:
    """False for a NOTICE whose card has since left play, or been silenced."""
    if task.type != TaskType.NOTICE:
        return True
    player = game.players[task.owner]
    slot = find_slot(player, task.source)
    return slot != NOBODY and piece_at(player, slot).text != FACE_DOWN


@inline
def destroy(game: Game, side: int, index: int) -> None:
    creature = game.players[side].creatures[index]
    text, serial = creature.text, creature.serial
    remove_creature(game, side, index, Zone.GRAVEYARD)
    fire(game, side, text, Trigger.DESTROYED, serial)
    announce_to_both(game, side, Trigger.ALLY_DESTROYED, Trigger.ENEMY_DESTROYED, serial)


@kernel
def has_open_ability(view: View, task: Task) -> bool:
    """Whether some ability in a task's section would do anything now."""
    while task.step < task.end:
        gate = step_at(view, view.cards[task.card], task.step)
        if not gate.is_gate or is_open(view, gate, task):
            return True
        task.step = gate.jump
    return False


@kernel
def offer_traps(game: Game, offer: Task) -> None:
    side, trap = offer.owner, Task()
    hand, trap.owner, trap.other = game.hands[side], side, offer.other
    hand.springable = 0
    for index, support in enumerate(game.players[side].supports):
        begin(game, trap, hand.traps[index], offer.step, support.serial)
        trap.me = support.serial
        if trap.step < trap.end and support.serial <= offer.source:
            hand.springable |= has_open_ability(view_of(game, side), trap) << index
    if hand.springable:
        game.board.event, game.board.event_serial = offer.step, offer.other
        ask(game, side, Question.SPRING)


@kernel
def spring(game: Game, side: int, index: int) -> None:
    board = game.board
    number, serial = game.hands[side].traps[index], game.players[side].supports[index].serial
    events.leaves(game, "spring", side, FIRST_SUPPORT + index, None)
    remove_support(game, side, index, Zone.GRAVEYARD)
    board.trap_resolving = True
    push(game, TaskType.TRAP_ENDS, side, NOBODY, NOBODY)
    push_ability(game, side, number, board.event, serial).other = board.event_serial
