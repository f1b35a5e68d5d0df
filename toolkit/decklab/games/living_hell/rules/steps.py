"""The interpreter of the effect language: what each step does."""

from decklab.engine.zones import add_to_heap, draw, return_to_hand, take_top
from decklab.games.living_hell.effects.language import Target, Verb
from decklab.games.living_hell.rules import events
from decklab.games.living_hell.rules.field import (
    bury,
    change_life,
    remove_boost,
    remove_creature,
    remove_support,
)
from decklab.games.living_hell.rules.state import Creature, Game, Public, Question, Step
from decklab.games.living_hell.rules.targets import (
    any_can_return,
    candidates,
    creatures_named,
    side_chosen_from,
)
from decklab.games.living_hell.rules.tasks import ask, destroy
from decklab.jit.kernels import inline, kernel


@inline
def current_step(game: Public) -> Step:
    return game.cards[game.board.current.card].steps[game.board.current.step]


@inline
def _buff(game: Game, step: Step, creature: Creature) -> None:
    creature.attack += step.amount
    creature.defense += step.defense
    creature.attack_this_turn += step.amount * step.this_turn
    creature.defense_this_turn += step.defense * step.this_turn
    game.board.buffed_this_turn |= step.this_turn
    game.board.eventful |= not step.this_turn
    events.buffed(game, creature, step)


@kernel
def _act_on_creatures(game: Game, step: Step, side: int, named: int) -> None:
    player = game.players[side]
    # From the last, so that indices hold and the earliest `destroyed` ability ends up on top.
    for index in range(player.creatures.count - 1, -1, -1):
        if not named >> index & 1:
            continue
        if step.verb == Verb.BUFF:
            _buff(game, step, player.creatures[index])
        elif step.verb == Verb.DESTROY:
            events.creature_leaves(game, "destroy", side, index, events.ability(game))
            destroy(game, side, index)
        elif step.verb == Verb.BOUNCE:
            events.creature_leaves(game, "bounce", side, index, events.ability(game))
            return_to_hand(player, game.hands[side], remove_creature(game, side, index))
        else:
            player.creatures[index].defending = not player.creatures[index].defending
            events.switched(game, side, index)


@kernel
def act_on_choice(game: Game, index: int) -> None:
    step = current_step(game)
    side = side_chosen_from(step, game.board.current.owner)
    events.target_chosen(game, step, side, index)
    if step.target < Target.ENEMY_SUPPORT:
        _act_on_creatures(game, step, side, 1 << index)
        return
    if step.target == Target.ENEMY_BOOST:
        events.boost_leaves(game, str(Verb(step.verb)), side, events.ability(game))
        number = remove_boost(game, side)
    else:
        events.support_leaves(game, str(Verb(step.verb)), side, index, events.ability(game))
        number = remove_support(game, side, index)
    if step.verb == Verb.DESTROY:
        bury(game, side, number)
    else:
        return_to_hand(game.players[side], game.hands[side], number)


@inline
def _take_targeted_step(game: Game, step: Step, owner: int) -> None:
    if step.target >= Target.ALLY:
        if candidates(game, step, owner):
            ask(game, owner, Question.TARGET)
        return
    # Both sides are named before anything leaves, since an aura that leaves changes stats.
    task, us, them = game.board.current, game.board.on_turn, 1 - game.board.on_turn
    ours = creatures_named(game, step, owner, us, task.me, task.other)
    theirs = creatures_named(game, step, owner, them, task.me, task.other)
    if theirs:
        _act_on_creatures(game, step, them, theirs)
    if ours:
        _act_on_creatures(game, step, us, ours)


@inline
def _take_card_step(game: Game, step: Step, owner: int) -> None:
    player, enemy = game.players[owner], game.players[1 - owner]
    if step.verb == Verb.DRAW:
        for _ in range(min(step.amount, player.library_size)):
            events.drawn_by_ability(game, owner)
            draw(player, game.libraries[owner], game.hands[owner])
            game.board.eventful = True
    elif step.verb == Verb.MILL:
        for _ in range(min(step.amount, enemy.library_size)):
            number = take_top(enemy, game.libraries[1 - owner])
            events.milled(game, 1 - owner, number)
            add_to_heap(enemy.discards, number)
            enemy.unseen[number] -= 1
            game.board.eventful = True
    else:
        game.board.choices_left = min(step.amount, enemy.hand_size)
        if game.board.choices_left:
            ask(game, 1 - owner, Question.DISCARD)


@inline
def take_step(game: Game) -> None:
    step, owner = current_step(game), game.board.current.owner
    if step.verb <= Verb.LOSE:
        side = 1 - owner if step.verb == Verb.DAMAGE else owner
        change = step.amount if step.verb == Verb.HEAL else -step.amount
        events.life_changes(game, side, change, events.ability(game))
        change_life(game, side, change)
    elif step.verb <= Verb.MILL:
        _take_card_step(game, step, owner)
    elif step.verb == Verb.SUMMONS:
        game.board.summons_left += step.amount * (owner == game.board.on_turn)
        events.summons_counted(game, events.ability(game))
    elif step.verb <= Verb.BUFF:
        _take_targeted_step(game, step, owner)
    elif step.verb == Verb.CANCEL:
        game.board.cancelled = True
        events.cancels(game)
    elif any_can_return(game, game.players[owner], step.verb == Verb.REVIVE):
        ask(game, owner, Question.REVIVE if step.verb == Verb.REVIVE else Question.RECOVER)
