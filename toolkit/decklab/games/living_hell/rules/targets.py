"""What a step can act on. A set of creatures is a bit for each index."""

from decklab.engine.zones import Heap
from decklab.games.living_hell.effects.language import Target, Trigger, Verb
from decklab.games.living_hell.rules.arrivals import can_enter
from decklab.games.living_hell.rules.field import attack_of, defense_of, names_side, passes_filter
from decklab.games.living_hell.rules.state import Card, Player, Public, Step, Type
from decklab.jit.kernels import inline, kernel


@inline
def side_chosen_from(step: Step, owner: int) -> int:
    return owner if step.target == Target.ALLY else 1 - owner


@kernel
def creatures_named(game: Public, step: Step, owner: int, side: int, me: int, other: int) -> int:
    """The creatures on one side that a step acts on, or that its owner may choose among."""
    player, own = game.players[side], side == owner
    any_of_them = names_side(step, own) | (step.target == (Target.ALLY if own else Target.ENEMY))
    serial = me if step.target == Target.SELF else other if step.target == Target.TRIGGER else 0
    named = 0
    for index, creature in enumerate(player.creatures):
        fits = passes_filter(step, attack_of(creature), defense_of(creature))
        named |= (fits & (any_of_them | (creature.serial == serial))) << index
    return named


@inline
def candidates(game: Public, step: Step, owner: int) -> int:
    """The cards that a chosen target may be."""
    enemy = game.players[1 - owner]
    if step.target == Target.ENEMY_SUPPORT:
        return (1 << enemy.supports.count) - 1
    if step.target == Target.ENEMY_BOOST:
        return enemy.boost_count
    return creatures_named(game, step, owner, side_chosen_from(step, owner), 0, 0)


@inline
def returnable(player: Player, reviving: bool) -> Heap:
    """Where `revive` takes a card from, or else `recover`."""
    return player.graveyard if reviving else player.discards


@inline
def can_return(game: Public, player: Player, reviving: bool, choice: int) -> bool:
    """Whether a choice in the graveyard can be revived, or one in the discard area recovered."""
    card = game.cards[returnable(player, reviving).choices[choice]]
    return can_enter(game, player, card) & ((card.type == Type.CREATURE) | (not reviving))


@kernel
def any_can_return(game: Public, player: Player, reviving: bool) -> bool:
    for choice in range(returnable(player, reviving).choices.count):
        if can_return(game, player, reviving, choice):
            return True
    return False


@kernel
def has_candidates(game: Public, owner: int, card: Card) -> bool:
    """Whether each choice in an instant Spell has something to choose, as the table stands."""
    for index in range(card.starts[Trigger.PLAY], card.starts[Trigger.PLAY + 1]):
        step = card.steps[index]
        if step.target >= Target.ALLY and not candidates(game, step, owner):
            return False
        returns = step.verb == Verb.RECOVER or step.verb == Verb.REVIVE
        if returns and not any_can_return(game, game.players[owner], step.verb == Verb.REVIVE):
            return False
    return True
