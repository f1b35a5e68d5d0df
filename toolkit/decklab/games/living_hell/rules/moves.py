"""What each action and each answer does."""

from decklab.engine.actions import subject_of, target_of, verb_of
from decklab.engine.events import Cause, turn_ends
from decklab.engine.zones import add_to_heap, play_from_hand, take_from_hand, take_from_heap
from decklab.games.living_hell.rules import events
from decklab.games.living_hell.rules.arrivals import bring_in, equip, pay_tribute, summon
from decklab.games.living_hell.rules.combat import declare_attack
from decklab.games.living_hell.rules.field import bury, remove_support
from decklab.games.living_hell.rules.state import (
    NOBODY,
    Game,
    Move,
    Phase,
    Player,
    Question,
    TaskType,
    Type,
    player_to_move,
)
from decklab.games.living_hell.rules.steps import act_on_choice
from decklab.games.living_hell.rules.targets import returnable
from decklab.games.living_hell.rules.tasks import ask, push, push_ability
from decklab.games.living_hell.rules.turns import ask_on_turn, play_on
from decklab.jit.kernels import inline, kernel


@inline
def _act(game: Game, player: Player, action: int) -> None:
    board = game.board
    if verb_of(action) == Move.ATTACK:
        declare_attack(game, subject_of(action), target_of(action))
    elif verb_of(action) == Move.PLAY:
        number = play_from_hand(player, game.hands[player.place], subject_of(action))
        events.card_played(player.place, number)
        is_creature = game.cards[number].type == Type.CREATURE
        board.summons_left -= is_creature
        events.summons_counted(game, Cause("summon", number), is_creature)
        bring_in(game, board.on_turn, number)
    else:
        turn_ends(player.place)
        board.phase = Phase.CLEAN_UP
        board.choices_left = max(0, player.hand_size - game.rules.hand_limit)
        board.question = Question.DISCARD if board.choices_left else Question.NOTHING


@inline
def _set_position(game: Game, player: Player, defending: bool) -> None:
    creature = player.creatures[game.board.positioned]
    events.position_chosen(game, defending)
    creature.defending, creature.spent = defending, False
    game.board.positioned += 1
    ask_on_turn(game)


@kernel
def _spring(game: Game, owner: int, index: int) -> None:
    board = game.board
    events.support_leaves(game, "spring", owner, index, None)
    number = remove_support(game, owner, index)
    bury(game, owner, number)
    board.trap_resolving = True
    push(game, TaskType.TRAP_ENDS, owner, NOBODY, board.event_serial).card = number
    push_ability(game, owner, number, board.event, NOBODY).other = board.event_serial


@inline
def _discard(game: Game, player: Player, choice: int) -> None:
    number = take_from_hand(player, game.hands[player.place], choice)
    events.discarded(game, player.place, number)
    add_to_heap(player.discards, number)
    game.board.eventful = True
    game.board.choices_left -= 1
    if game.board.choices_left:
        ask(game, game.board.to_move, Question.DISCARD)


@kernel
def _answer(game: Game, player: Player, question: int, index: int) -> None:
    if question == Question.TARGET:
        act_on_choice(game, index)
    elif question == Question.SPRING:
        if index < player.supports.count:
            _spring(game, game.board.to_move, index)
        else:
            events.traps_held(player.place)
    elif question == Question.DISCARD:
        _discard(game, player, index)
    elif question == Question.BEARER:
        equip(game, game.board.to_move, index)
    elif question == Question.TRIBUTE:
        pay_tribute(game, game.board.to_move, index)
    else:
        reviving = question == Question.REVIVE
        player.graveyard_creatures -= reviving
        number = take_from_heap(returnable(player, reviving), index)
        events.card_returned(game, number, reviving)
        bring_in(game, game.board.to_move, number)


@inline
def apply(game: Game, action: int) -> None:
    player, question = player_to_move(game), game.board.question
    if question == Question.POSITION:
        _set_position(game, player, subject_of(action) == 1)
        events.asked(game)
        return
    game.board.question = Question.NOTHING
    if question == Question.ACTION:
        _act(game, player, action)
    elif question == Question.ARRIVAL:
        summon(game, game.board.to_move, subject_of(action) == 1)
    else:
        _answer(game, player, question, subject_of(action))
    play_on(game)
    events.asked(game)
