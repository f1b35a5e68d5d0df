"""What an ability would be worth to its owner on the present board, step by step."""

from decklab.engine.compiling import inline, kernel
from decklab.games.living_hell.compiled.player.entries import best_return_worth
from decklab.games.living_hell.compiled.player.targeting import best_target_worth, creatures_worth
from decklab.games.living_hell.compiled.player.worth import (
    WINNING,
    damage_worth,
    life_worth,
    loss_of_life,
    typical_creature,
)
from decklab.games.living_hell.compiled.state import (
    CREATURE,
    NOBODY,
    Card,
    Game,
    Player,
    Step,
    Style,
)
from decklab.games.living_hell.compiled.targets import candidates, creatures_named
from decklab.games.living_hell.effects.language import Target, Verb

# A milled card is one the opponent had not seen, so milling matters only as their deck runs out.
_MILLED_SHARE = 0.1
# A draw is worth a card into a half-full hand, and least into a full one.
_SURPLUS_SHARE = 0.15


@kernel
def summons_worth(game: Game, style: Style, owner: int, extra: int, spent: int) -> float:
    """Extra summons count only as far as there are creatures in hand and slots to put them in."""
    player = game.players[owner]
    if owner != game.to_move or owner != game.on_turn:
        return 0.0
    waiting = 0
    for choice in range(player.hand.choices):
        card = player.cards[player.hand.kinds[choice]]
        free = (card.type == CREATURE) & (card.graveyard_needed <= player.graveyard_creatures)
        waiting += free * player.hand.copies[player.hand.kinds[choice]]
    wanted = min(waiting, game.rules.creature_slots - player.creature_count)
    usable = min(extra, max(0, wanted - max(spent, game.summons_left + player.lasting_summons)))
    return usable * style.summon * typical_creature(game, style)


@inline
def _mill_worth(game: Game, enemy: Player, amount: int) -> float:
    milled = min(amount, enemy.library.count)
    if game.rules.empty_deck_loses and 0 < milled == enemy.library.count:
        return WINNING / 4
    return milled * (_MILLED_SHARE + milled / (enemy.library.count + 1))


@inline
def _counted_worth(game: Game, style: Style, step: Step, owner: int) -> float:
    player, enemy = game.players[owner], game.players[1 - owner]
    card = style.card * game.unit
    if step.verb == Verb.DAMAGE:
        return damage_worth(style, enemy, step.amount)
    if step.verb == Verb.HEAL:
        return life_worth(game, style, owner, step.amount)
    if step.verb == Verb.LOSE:
        enables = player.life - step.amount <= game.mind.life_wanted and owner == game.to_move
        return enables * game.mind.life_bonus - loss_of_life(game, style, owner, step.amount)
    if step.verb == Verb.DRAW:
        drawn = min(step.amount, player.library.count)
        decking = game.rules.empty_deck_loses & (player.library.count - drawn <= 1)
        room = max(_SURPLUS_SHARE, 1 - player.hand.count / (game.rules.hand_limit + 1))
        return drawn * (-card if decking else 2 * room * card)
    if step.verb == Verb.DISCARD:
        return min(step.amount, enemy.hand.count) * card * style.discard
    return _mill_worth(game, enemy, step.amount) * card


@inline
def _targeted_worth(game: Game, style: Style, step: Step, owner: int, other: int) -> float:
    if step.target >= Target.ALLY:
        return best_target_worth(game, style, step, owner, candidates(game, step, owner))
    ours = creatures_named(game, step, owner, owner, NOBODY, other)
    theirs = creatures_named(game, step, owner, 1 - owner, NOBODY, other)
    return creatures_worth(game, style, step, owner, ours, theirs)


@kernel
def ability_worth(
    game: Game, style: Style, owner: int, card: Card, trigger: int, other: int
) -> float:
    """Each step is judged on the board as it stands. `self` and `cancel` are left to the caller."""
    worth = 0.0
    for index in range(card.starts[trigger], card.starts[trigger + 1]):
        step = card.steps[index]
        if step.verb <= Verb.MILL:
            worth += _counted_worth(game, style, step, owner)
        elif step.verb == Verb.SUMMONS:
            worth += summons_worth(game, style, owner, step.amount, card.type == CREATURE)
        elif step.verb <= Verb.BUFF:
            worth += _targeted_worth(game, style, step, owner, other)
        elif step.verb <= Verb.REVIVE:
            worth += best_return_worth(game, style, owner, step.verb == Verb.REVIVE)
    return worth
