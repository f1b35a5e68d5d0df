"""The course of a turn, and playing on from one question to the next."""

from decklab.engine.events import Cause, card_drawn, turn_begins, turn_ends
from decklab.engine.zones import draw
from decklab.games.living_hell.effects.language import Trigger, Zone
from decklab.games.living_hell.rules import events
from decklab.games.living_hell.rules.endings import (
    is_last_turn,
    last_creatures_tie,
    someone_has_lost,
)
from decklab.games.living_hell.rules.field import change_sides, remove_creature
from decklab.games.living_hell.rules.machine import do_next_task
from decklab.games.living_hell.rules.state import (
    NOBODY,
    Discarding,
    Game,
    Phase,
    Question,
    player_on_turn,
)
from decklab.games.living_hell.rules.table_steps import take_back
from decklab.games.living_hell.rules.tasks import ask
from decklab.games.living_hell.rules.triggers import announce, is_watched, queue_abilities
from decklab.games.living_hell.rules.varying import refresh
from decklab.jit.kernels import inline, kernel
from decklab.jit.native import clear


@inline
def _start_turn(game: Game, on_turn: int) -> None:
    board, player = game.board, game.players[on_turn]
    board.turn += 1
    board.on_turn, board.phase, board.positioned = on_turn, Phase.POSITIONS, 0
    board.summons_left, board.steps_taken, board.eventful = game.rules.summons_per_turn, 0, False
    board.marks.count = board.absent.count = board.looping.count = 0
    for side in range(2):
        clear(game.players[side].lows)
        game.players[side].lows.lowest = game.players[side].life
    turn_begins(on_turn, board.turn)
    events.summons_counted(game, Cause("turn"))
    if last_creatures_tie(game):
        return
    if board.turn > 1 or game.rules.first_player_draws:
        player.failed_to_draw = player.library_size == 0
        if player.library_size:
            card_drawn(player, game.libraries[on_turn], Cause("turn"))
            draw(player, game.libraries[on_turn], game.hands[on_turn])
            board.eventful = True
    if is_watched(game, Trigger.TURN):
        queue_abilities(game, on_turn, Trigger.TURN, NOBODY, NOBODY)


@inline
def end_turn(game: Game) -> None:
    turn_ends(game.board.on_turn)
    game.board.phase = Phase.CLEAN_UP
    announce(game, game.board.on_turn, Trigger.END, NOBODY)


@kernel
def _give_back_creatures(game: Game, side: int) -> None:
    ranks, index = game.players[side].creatures, 0
    while index < ranks.count:
        is_borrowed = ranks[index].goes_back_to == 1 - side
        ranks[index].goes_back_to = NOBODY
        if not is_borrowed:
            index += 1
        elif game.players[1 - side].creatures.count < game.rules.creature_slots:
            change_sides(game, side, index, NOBODY)
        else:
            events.leaves(game, "bury", side, index, Cause("no-slot"))
            remove_creature(game, side, index, Zone.GRAVEYARD)


@kernel
def _end_brief_changes(game: Game) -> None:
    game.board.has_brief_changes = False
    for side in range(2):
        for creature in game.players[side].creatures:
            creature.attack -= creature.attack_this_turn
            creature.defense -= creature.defense_this_turn
            if creature.given_this_turn:
                take_back(creature, creature.given_this_turn)
            events.buff_ended(game, creature)
            creature.attack_this_turn = creature.defense_this_turn = creature.given_this_turn = 0
    _give_back_creatures(game, game.board.on_turn)
    _give_back_creatures(game, 1 - game.board.on_turn)
    if game.board.varying:
        refresh(game)


@inline
def _clean_up(game: Game) -> None:
    board = game.board
    if player_on_turn(game).hand_size > game.rules.hand_limit:
        board.discards_left, board.discarding = 1, Discarding.TO_HAND_LIMIT
        ask(game, board.on_turn, Question.DISCARD)
        return
    if board.has_brief_changes:
        _end_brief_changes(game)
    if not is_last_turn(game):
        _start_turn(game, 1 - board.on_turn)


@inline
def ask_on_turn(game: Game) -> None:
    """The next position to choose, or else an action."""
    board, creatures = game.board, player_on_turn(game).creatures
    setting = (board.phase == Phase.POSITIONS) & (board.positioned < creatures.count)
    board.phase = Phase.POSITIONS if setting else Phase.ACTIONS
    ask(game, board.on_turn, Question.POSITION if setting else Question.ACTION)


@inline
def play_on(game: Game) -> None:
    """Do all that needs no decision."""
    board = game.board
    while True:
        if board.varying:
            refresh(game)
        if board.question != Question.NOTHING:
            return
        if board.tasks.count:
            do_next_task(game)
        elif someone_has_lost(game):
            return
        elif board.phase == Phase.CLEAN_UP:
            _clean_up(game)
        else:
            ask_on_turn(game)
            return


@kernel
def begin(game: Game) -> None:
    game.board.arriving = NOBODY
    for side in range(2):
        game.players[side].life = game.rules.life
        for _ in range(game.rules.opening_hand):
            draw(game.players[side], game.libraries[side], game.hands[side])
    _start_turn(game, game.board.to_move)
    play_on(game)
