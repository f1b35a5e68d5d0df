"""What life, creatures and other cards are worth to the player to move, in points of life."""

from decklab.engine.compiling import inline, kernel
from decklab.games.living_hell.compiled.field import attack_of, defense_of
from decklab.games.living_hell.compiled.state import (
    CREATURE,
    TRAP,
    Card,
    Creature,
    Game,
    Player,
    Style,
)

WINNING = 1e9
# A drain that would kill within this many turns is not worth what comes with it.
_DRAIN_TURNS = 3


@inline
def unit(game: Game) -> float:
    """A typical creature's Attack, by which the weights scale to a pool's numbers."""
    return (game.players[0].typical_attack + game.players[1].typical_attack) / 2


@inline
def board_attack(player: Player) -> int:
    total = 0
    for index in range(player.creature_count):
        total += attack_of(player.creatures[index])
    return total


@inline
def damage_worth(style: Style, victim: Player, amount: int) -> float:
    if amount >= victim.life:
        return WINNING
    return amount * (
        style.damage + style.damage_when_low * (amount + victim.typical_attack) / victim.life
    )


@inline
def life_worth(game: Game, style: Style, owner: int, amount: float) -> float:
    life = game.players[owner].life
    pressure = (board_attack(game.players[1 - owner]) + unit(game)) / max(1, life)
    return amount * (style.life + style.life_when_pressed * min(2.0, pressure))


@inline
def loss_of_life(game: Game, style: Style, owner: int, amount: int) -> float:
    # Twice a win, so that nothing is bought with the last point of life.
    return (
        2 * WINNING
        if amount >= game.players[owner].life
        else life_worth(game, style, owner, amount)
    )


@inline
def stats_worth(style: Style, attack: int, defense: int) -> float:
    return style.attack * attack + style.defense * defense


@inline
def lasting_worth(style: Style, owner: Player, card: Card) -> float:
    deadly = card.drain * _DRAIN_TURNS >= owner.life
    return style.ability * card.lasting_worth - deadly * _DRAIN_TURNS * card.drain * _DRAIN_TURNS


@inline
def creature_worth(game: Game, style: Style, owner: Player, creature: Creature) -> float:
    keywords = (creature.guard > 0) + (creature.pierce > 0) + (creature.direct > 0)
    body = (style.body + style.keyword * keywords) * unit(game)
    stats = stats_worth(style, attack_of(creature), defense_of(creature))
    return body + stats + lasting_worth(style, owner, owner.cards[creature.kind])


@kernel
def cost_of_losing(game: Game, style: Style, side: int, index: int) -> float:
    """What a creature's destruction costs its owner, less what they get from it."""
    owner = game.players[side]
    creature = owner.creatures[index]
    consolation = style.ability * owner.cards[creature.kind].parting_worth
    if side == game.to_move:
        consolation += game.mind.graveyard_bonus
    return creature_worth(game, style, owner, creature) - consolation


@inline
def printed_worth(game: Game, style: Style, owner: Player, card: Card) -> float:
    """What a card adds once it is in play, its `play` ability aside."""
    body = style.body * unit(game) * (card.type == CREATURE)
    abilities = lasting_worth(style, owner, card) + style.ability * card.parting_worth / 2
    return body + stats_worth(style, card.attack, card.defense) + abilities


@kernel
def support_worth(game: Game, style: Style, owner: Player, index: int) -> float:
    """All that shows of a Trap is that it is one."""
    card = owner.cards[owner.supports[index].kind]
    return (
        style.face_down * unit(game)
        if card.type == TRAP
        else printed_worth(game, style, owner, card)
    )


@kernel
def note_ambitions(game: Game, style: Style) -> None:
    """Creatures are cheaper to lose while a card in hand is waiting for a fuller graveyard."""
    player = game.players[game.to_move]
    waiting = False
    for choice in range(player.hand.choices * player.wants_graveyard):
        card = player.cards[player.hand.kinds[choice]]
        waiting |= card.graveyard_needed > player.graveyard_creatures
    game.mind.graveyard_bonus = waiting * style.graveyard * unit(game)
