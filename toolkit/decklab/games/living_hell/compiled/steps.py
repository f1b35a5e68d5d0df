"""The interpreter of the effect language: what each step does."""

from decklab.engine.compiling import inline, kernel
from decklab.engine.tabletop import add_to_hand, draw, take_top
from decklab.games.living_hell.compiled.field import (
    bury,
    change_life,
    remove_boost,
    remove_creature,
    remove_support,
)
from decklab.games.living_hell.compiled.state import (
    DISCARD,
    RECOVER,
    REVIVE,
    TARGET,
    Creature,
    Game,
    Step,
)
from decklab.games.living_hell.compiled.targets import (
    any_can_return,
    candidates,
    creatures_named,
    side_chosen_from,
)
from decklab.games.living_hell.compiled.tasks import ask, destroy
from decklab.games.living_hell.effects.language import Target, Verb


@inline
def current_step(game: Game) -> Step:
    return game.players[game.current.owner].cards[game.current.kind].steps[game.current.step]


@inline
def _buff(game: Game, step: Step, creature: Creature) -> None:
    creature.attack += step.amount
    creature.defense += step.defense
    creature.attack_this_turn += step.amount * step.this_turn
    creature.defense_this_turn += step.defense * step.this_turn
    game.buffed_this_turn |= step.this_turn
    game.eventful |= not step.this_turn


@kernel
def _act_on_creatures(game: Game, step: Step, side: int, named: int) -> None:
    player = game.players[side]
    # From the last, so that indices hold and the earliest `destroyed` ability ends up on top.
    for index in range(player.creature_count - 1, -1, -1):
        if not named >> index & 1:
            continue
        if step.verb == Verb.BUFF:
            _buff(game, step, player.creatures[index])
        elif step.verb == Verb.DESTROY:
            destroy(game, side, index)
        elif step.verb == Verb.BOUNCE:
            add_to_hand(player.hand, remove_creature(game, side, index))
        else:
            player.creatures[index].defending = not player.creatures[index].defending


@kernel
def act_on_choice(game: Game, index: int) -> None:
    step = current_step(game)
    side = side_chosen_from(step, game.current.owner)
    if step.target < Target.ENEMY_SUPPORT:
        _act_on_creatures(game, step, side, 1 << index)
        return
    is_boost = step.target == Target.ENEMY_BOOST
    kind = remove_boost(game, side) if is_boost else remove_support(game, side, index)
    if step.verb == Verb.DESTROY:
        bury(game.players[side], kind)
    else:
        add_to_hand(game.players[side].hand, kind)


@inline
def _take_targeted_step(game: Game, step: Step, owner: int) -> None:
    if step.target >= Target.ALLY:
        if candidates(game, step, owner):
            ask(game, owner, TARGET)
        return
    # Both sides are named before anything leaves, since an aura that leaves changes stats.
    first, second = game.on_turn, 1 - game.on_turn
    ours = creatures_named(game, step, owner, first, game.current.me, game.current.other)
    theirs = creatures_named(game, step, owner, second, game.current.me, game.current.other)
    if theirs:
        _act_on_creatures(game, step, second, theirs)
    if ours:
        _act_on_creatures(game, step, first, ours)


@inline
def _take_card_step(game: Game, step: Step, owner: int) -> None:
    player, enemy = game.players[owner], game.players[1 - owner]
    if step.verb == Verb.DRAW:
        for _ in range(min(step.amount, player.library.count)):
            draw(player.library, player.hand, player.usage)
            game.eventful = True
    elif step.verb == Verb.MILL:
        for _ in range(min(step.amount, enemy.library.count)):
            add_to_hand(enemy.discards, take_top(enemy.library))
            game.eventful = True
    else:
        game.choices_left = min(step.amount, enemy.hand.count)
        if game.choices_left:
            ask(game, 1 - owner, DISCARD)


@inline
def take_step(game: Game) -> None:
    step, owner = current_step(game), game.current.owner
    if step.verb == Verb.DAMAGE:
        change_life(game, 1 - owner, -step.amount)
    elif step.verb <= Verb.LOSE:
        change_life(game, owner, step.amount if step.verb == Verb.HEAL else -step.amount)
    elif step.verb <= Verb.MILL:
        _take_card_step(game, step, owner)
    elif step.verb == Verb.SUMMONS:
        game.summons_left += step.amount * (owner == game.on_turn)
    elif step.verb <= Verb.BUFF:
        _take_targeted_step(game, step, owner)
    elif step.verb == Verb.CANCEL:
        game.cancelled = True
    elif any_can_return(game, game.players[owner], step.verb == Verb.REVIVE):
        ask(game, owner, REVIVE if step.verb == Verb.REVIVE else RECOVER)
