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
    pressure = (board_attack(game.players[1 - owner]) + game.unit) / max(1, life)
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
def typical_creature(game: Game, style: Style) -> float:
    return (style.body + style.attack + style.defense) * game.unit


@inline
def lasting_worth(game: Game, style: Style, owner: Player, card: Card) -> float:
    worth = style.ability * card.lasting_worth
    if card.drain:
        worth -= style.drain * card.drain * game.rules.life / max(1, owner.life - card.drain)
    return worth


@inline
def creature_worth(game: Game, style: Style, owner: Player, creature: Creature) -> float:
    keywords = (creature.guard > 0) + (creature.pierce > 0) + (creature.direct > 0)
    body = (style.body + style.keyword * keywords) * game.unit
    stats = stats_worth(style, attack_of(creature), defense_of(creature))
    return body + stats + lasting_worth(game, style, owner, owner.cards[creature.kind])


@kernel
def cost_of_losing(game: Game, style: Style, side: int, index: int) -> float:
    """What a creature's destruction costs its owner, less what they get from it."""
    owner = game.players[side]
    creature = owner.creatures[index]
    consolation = style.parting * owner.cards[creature.kind].parting_worth
    if side == game.to_move:
        consolation += game.mind.graveyard_bonus
    return creature_worth(game, style, owner, creature) - consolation


@inline
def printed_worth(game: Game, style: Style, owner: Player, card: Card) -> float:
    """What a card adds once it is in play, its `play` ability aside."""
    body = style.body * game.unit * (card.type == CREATURE)
    abilities = lasting_worth(game, style, owner, card) + style.parting * card.parting_worth / 2
    return body + stats_worth(style, card.attack, card.defense) + abilities


@kernel
def support_worth(game: Game, style: Style, owner: Player, index: int) -> float:
    """All that shows of a Trap is that it is one."""
    card = owner.cards[owner.supports[index].kind]
    return (
        style.face_down * game.unit
        if card.type == TRAP
        else printed_worth(game, style, owner, card)
    )


@kernel
def note_ambitions(game: Game, style: Style) -> None:
    """Creatures and life are cheaper to lose while a card in hand is waiting for that."""
    player, mind = game.players[game.to_move], game.mind
    mind.graveyard_bonus = mind.life_bonus = 0.0
    for choice in range(player.hand.choices * player.has_ambitions):
        card = player.cards[player.hand.kinds[choice]]
        missing = card.graveyard_needed - player.graveyard_creatures
        if (missing > 0) | (player.life > card.most_life):
            prize = style.ambition * (printed_worth(game, style, player, card) + card.play_worth)
            if missing > 0:
                mind.graveyard_bonus = max(mind.graveyard_bonus, prize / missing)
            elif prize > mind.life_bonus:
                mind.life_bonus, mind.life_wanted = prize, card.most_life
                if card.burn >= game.players[1 - game.to_move].life:
                    mind.life_bonus = WINNING / 4
