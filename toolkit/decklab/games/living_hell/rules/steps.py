"""What each step does. Those that act on cards are in `table_steps` and `pile_steps`."""

from decklab.engine.dice import roll
from decklab.engine.zones import draw, take_top
from decklab.games.living_hell.effects.language import Verb, Zone
from decklab.games.living_hell.rules import effect_events, events, wording
from decklab.games.living_hell.rules.arrivals import go_on_paying
from decklab.games.living_hell.rules.cards import Step
from decklab.games.living_hell.rules.field import change_life
from decklab.games.living_hell.rules.payments import discard
from decklab.games.living_hell.rules.pieces import find_slot, piece_at
from decklab.games.living_hell.rules.pile_steps import create, move_mentioned, take_pile_step
from decklab.games.living_hell.rules.piles import choice_of, send
from decklab.games.living_hell.rules.state import MAX_AMOUNT, NOBODY, Discarding, Game
from decklab.games.living_hell.rules.table_steps import take_table_step
from decklab.games.living_hell.rules.tasks import interrupted
from decklab.jit.kernels import inline, kernel


@inline
def take_life_step(game: Game, step: Step, owner: int) -> None:
    side = 1 - owner if step.verb == Verb.DAMAGE else owner
    change = step.amount if step.verb == Verb.HEAL else -step.amount
    events.life_changes(game, side, change, wording.ability(game))
    change_life(game, side, change)


@inline
def _draw(game: Game, step: Step, owner: int) -> None:
    for _ in range(min(step.amount, game.players[owner].library_size)):
        events.drawn_by_ability(game, owner)
        draw(game.players[owner], game.libraries[owner], game.hands[owner])
        game.board.eventful = True


@kernel
def _mill(game: Game, step: Step, side: int) -> None:
    player = game.players[side]
    for _ in range(min(step.amount, player.library_size)):
        number = take_top(player, game.libraries[side])
        events.milled(game, side, number)
        player.unseen[number] -= 1
        send(game, Zone.DISCARD, number, NOBODY)
        game.board.eventful = True


@kernel
def _discard(game: Game, step: Step, side: int) -> None:
    player, hand = game.players[side], game.hands[side]
    count, game.board.discarding = min(step.amount, player.hand_size), Discarding.BY_STEP
    if not step.at_random:
        game.board.discards_left = count
        go_on_paying(game, side)
        return
    for _ in range(count):
        number, left = -1, roll(game.chance, player.hand_size)
        while left >= 0:
            number += 1
            left -= hand.copies[number]
        discard(game, side, choice_of(hand, number))


@inline
def _grant_summons(game: Game, step: Step, owner: int) -> None:
    game.board.summons_left += step.amount * (owner == game.board.on_turn)
    events.summons_counted(game, wording.ability(game))


@kernel
def add_counters(game: Game, change: int) -> None:
    """To the card whose ability is at work, if it is in play."""
    for side in range(2):
        slot = find_slot(game.players[side], game.board.current.source)
        if slot != NOBODY:
            piece = piece_at(game.players[side], slot)
            counters = max(0, min(piece.counters + change, MAX_AMOUNT))
            game.board.eventful |= counters != piece.counters
            effect_events.counters_change(game, side, slot, counters)
            piece.counters = counters


@kernel
def _cancel(game: Game) -> None:
    waiting = interrupted(game.board)
    events.cancels(game, waiting)
    waiting.cancelled, waiting.cancelled_by = True, game.board.current.card


@inline
def _take_counted_step(game: Game, step: Step, owner: int) -> None:
    if step.verb <= Verb.LOSE:
        take_life_step(game, step, owner)
    elif step.verb == Verb.DRAW:
        _draw(game, step, owner)
    elif step.verb == Verb.DISCARD:
        _discard(game, step, 1 - owner)
    elif step.verb == Verb.MILL:
        _mill(game, step, 1 - owner)
    elif step.verb == Verb.SUMMONS:
        _grant_summons(game, step, owner)
    else:
        add_counters(game, step.amount)


@inline
def take_step(game: Game, step: Step) -> None:
    if step.verb <= Verb.COUNTERS:
        _take_counted_step(game, step, game.board.current.owner)
    elif step.verb == Verb.CANCEL:
        _cancel(game)
    elif step.verb == Verb.CREATE:
        create(game, step)
    elif step.zone >= Zone.DECK:
        take_pile_step(game, step)
    else:
        if step.away:
            move_mentioned(game, step)
        if step.verb < Verb.TAKE:
            take_table_step(game, step)
