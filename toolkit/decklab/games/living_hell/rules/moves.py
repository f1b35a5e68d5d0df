"""What each action and each answer does."""

from decklab.engine.actions import subject_of, target_of, verb_of
from decklab.engine.events import Cause
from decklab.engine.zones import play_from_hand
from decklab.games.living_hell.rules import events
from decklab.games.living_hell.rules.arrivals import (
    bring_in,
    equip,
    go_on_paying,
    note_tributes,
    summon,
)
from decklab.games.living_hell.rules.cards import Type
from decklab.games.living_hell.rules.combat import declare_attack
from decklab.games.living_hell.rules.machine import activate, answer_choice, answer_may
from decklab.games.living_hell.rules.payments import discard, give_tribute
from decklab.games.living_hell.rules.pile_steps import take_offered
from decklab.games.living_hell.rules.state import Game, Move, Player, Question, player_to_move
from decklab.games.living_hell.rules.table_steps import act_on_target
from decklab.games.living_hell.rules.triggers import spring
from decklab.games.living_hell.rules.turns import ask_on_turn, end_turn, play_on
from decklab.games.living_hell.rules.varying import refresh
from decklab.jit.kernels import inline, kernel


@inline
def _play(game: Game, player: Player, choice: int) -> None:
    board, hand = game.board, game.hands[player.place]
    note_tributes(game, player.place, hand.choices[choice])
    number = play_from_hand(player, hand, choice)
    events.card_played(player.place, number)
    is_creature = game.cards[number].type == Type.CREATURE
    board.summons_left -= is_creature
    board.current.acted = 0  # No step brings this card in.
    events.summons_counted(game, Cause("summon", number), is_creature)
    bring_in(game, player.place, number)


@inline
def _act(game: Game, player: Player, action: int) -> None:
    if verb_of(action) == Move.ATTACK:
        declare_attack(game, subject_of(action), target_of(action))
    elif verb_of(action) == Move.PLAY:
        _play(game, player, subject_of(action))
    elif verb_of(action) == Move.END_TURN:
        end_turn(game)
    else:
        activate(game, player.place, subject_of(action), target_of(action))


@inline
def _set_position(game: Game, player: Player, defending: bool) -> None:
    creature = player.creatures[game.board.positioned]
    events.position_chosen(game, defending)
    creature.defending, creature.attacks = defending, 0
    game.board.positioned += 1
    if game.board.varying:
        refresh(game)
    ask_on_turn(game)


@kernel
def _give_up(game: Game, side: int, question: int, index: int) -> None:
    if question == Question.TRIBUTE:
        give_tribute(game, side, index)
        game.board.tributes_left -= 1
    else:
        discard(game, side, index)
        game.board.discards_left -= 1
    go_on_paying(game, side)


@kernel
def _answer(game: Game, player: Player, question: int, index: int) -> None:
    if question == Question.TARGET:
        act_on_target(game, index)
    elif question == Question.SPRING and index < player.supports.count:
        spring(game, player.place, index)
    elif question == Question.SPRING:
        events.traps_held(player.place)
    elif question == Question.BEARER:
        equip(game, player.place, index)
    elif question == Question.MAY:
        answer_may(game, index == 1)
    elif question == Question.CHOICE:
        answer_choice(game, index)
    elif question >= Question.RECOVER:
        take_offered(game, index)
    else:
        _give_up(game, player.place, question, index)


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
