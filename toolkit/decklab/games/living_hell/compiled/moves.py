"""What each action and each answer does."""

from decklab.engine.actions import subject_of, target_of, verb_of
from decklab.engine.compiling import inline, kernel
from decklab.engine.tabletop import add_to_hand, play_from_hand, take_from_hand
from decklab.games.living_hell.compiled.arrivals import bring_in, equip, pay_tribute, summon
from decklab.games.living_hell.compiled.combat import declare_attack
from decklab.games.living_hell.compiled.field import bury, remove_support
from decklab.games.living_hell.compiled.state import (
    ACTION,
    ARRIVAL,
    ATTACK,
    BEARER,
    CLEAN_UP,
    CREATURE,
    DISCARD,
    NOBODY,
    NOTHING,
    PLAY,
    POSITION,
    RECOVER,
    SPRING,
    TARGET,
    TRAP_ENDS,
    TRIBUTE,
    Game,
    Player,
)
from decklab.games.living_hell.compiled.steps import act_on_choice
from decklab.games.living_hell.compiled.tasks import ask, push, push_ability
from decklab.games.living_hell.compiled.turns import ask_on_turn, play_on


@inline
def _act(game: Game, player: Player, action: int) -> None:
    if verb_of(action) == ATTACK:
        declare_attack(game, subject_of(action), target_of(action))
    elif verb_of(action) == PLAY:
        kind = play_from_hand(player.hand, player.usage, subject_of(action))
        game.summons_left -= player.cards[kind].type == CREATURE
        bring_in(game, game.on_turn, kind)
    else:
        game.phase = CLEAN_UP
        game.choices_left = max(0, player.hand.count - game.rules.hand_limit)
        game.question = DISCARD if game.choices_left else NOTHING


@inline
def _set_position(game: Game, player: Player, defending: bool) -> None:
    creature = player.creatures[game.positioned]
    creature.defending, creature.spent = defending, False
    game.positioned += 1
    ask_on_turn(game)


@kernel
def _spring(game: Game, owner: int, index: int) -> None:
    kind = remove_support(game, owner, index)
    bury(game.players[owner], kind)
    game.trap_resolving = True
    push(game, TRAP_ENDS, owner, NOBODY, game.event_serial)
    push_ability(game, owner, kind, game.event, NOBODY).other = game.event_serial


@inline
def _discard(game: Game, player: Player, choice: int) -> None:
    add_to_hand(player.discards, take_from_hand(player.hand, choice))
    game.eventful = True
    game.choices_left -= 1
    if game.choices_left:
        ask(game, game.to_move, DISCARD)


@kernel
def _answer(game: Game, player: Player, question: int, index: int) -> None:
    if question == TARGET:
        act_on_choice(game, index)
    elif question == SPRING:
        if index < player.support_count:
            _spring(game, game.to_move, index)
    elif question == DISCARD:
        _discard(game, player, index)
    elif question == BEARER:
        equip(game, game.to_move, index)
    elif question == TRIBUTE:
        pay_tribute(game, game.to_move, index)
    else:
        player.graveyard_creatures -= question != RECOVER
        kind = take_from_hand(player.discards if question == RECOVER else player.graveyard, index)
        bring_in(game, game.to_move, kind)


@inline
def apply(game: Game, action: int) -> None:
    player, question = game.players[game.to_move], game.question
    if question == POSITION:
        _set_position(game, player, subject_of(action) == 1)
        return
    game.question = NOTHING
    if question == ACTION:
        _act(game, player, action)
    elif question == ARRIVAL:
        summon(game, game.to_move, subject_of(action) == 1)
    else:
        _answer(game, player, question, subject_of(action))
    play_on(game)
