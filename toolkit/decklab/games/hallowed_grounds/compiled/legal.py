"""Which actions are legal: the whole list, and a uniform draw that never makes the list.

Both look at the same grid of pairs. Each card in hand is paired with each of its owner's sites,
and each ready Brave with each own site, then each opposing site and Brave. Every legal action is
exactly one pair, so drawing pairs until one is legal is a uniform draw.
"""

from decklab.engine.actions import NO_ACTION, Actions, make_action, offer, offer_if_legal
from decklab.engine.compiling import inline, kernel
from decklab.engine.dice import Dice, roll
from decklab.games.hallowed_grounds.compiled.state import (
    ATTACK_BRAVE,
    ATTACK_SITE,
    BRAVE,
    CASTLE,
    CASTLE_SITE,
    END_TURN,
    GROUND,
    MOVE,
    PLAY_BRAVE,
    PLAY_GROUND,
    RESCUE,
    STRANDED,
    Card,
    Game,
    Player,
    Site,
)

# The tests below use & and | in place of `and` and `or`: a mispredicted branch costs more than
# all of their comparisons together.


@inline
def can_lay(game: Game, player: Player, kind: int) -> bool:
    """Whether Capacity and the Castle's Area allow one more of a Ground."""
    card = player.cards[kind]
    counted = player.ground_count if game.rules.capacity_counts_all else player.in_play[kind]
    return (counted < card.capacity) & (card.cost <= player.sites[CASTLE_SITE].room)


@inline
def can_rescue(ground: Card, site: Site) -> bool:
    return (site.type == STRANDED) & (site.colour == ground.colour) & (site.room + ground.area >= 0)


@inline
def fits_ground(brave: Card, site: Site) -> bool:
    return (site.type == GROUND) & (site.colour == brave.colour) & (brave.cost <= site.room)


@inline
def fits_castle(brave: Card, site: Site) -> bool:
    return (site.type == CASTLE) & (brave.cost <= site.room)


@inline
def can_target(game: Game, owner: Player, brave: int) -> bool:
    stranded = owner.sites[owner.braves[brave].site].type == STRANDED
    return game.rules.target_sheltered_braves | stranded


@inline
def card_action(game: Game, player: Player, choice: int, index: int) -> int:
    """A card in hand paired with a site. A Ground paired with the Castle opens a new site."""
    kind = player.hand.kinds[choice]
    card, site = player.cards[kind], player.sites[index]
    if card.type == BRAVE:
        legal = fits_ground(card, site) | (fits_castle(card, site) & game.rules.deploy_to_castle)
        verb = PLAY_BRAVE
    else:
        legal = can_lay(game, player, kind) & ((index == CASTLE_SITE) | can_rescue(card, site))
        verb = PLAY_GROUND if index == CASTLE_SITE else RESCUE
    return make_action(verb, choice, index, 0) if legal else NO_ACTION


@inline
def move_action(game: Game, player: Player, ready: int, index: int) -> int:
    brave = player.braves[game.ready[ready]]
    card, site = player.cards[brave.kind], player.sites[index]
    leaves = (brave.site != CASTLE_SITE) & (brave.site != index)
    legal = leaves & (fits_ground(card, site) | fits_castle(card, site))
    return make_action(MOVE, ready, index, 0) if legal else NO_ACTION


@inline
def _target_count(player: Player) -> int:
    return player.site_count + player.brave_count


@inline
def _attack_action(game: Game, ready: int, target: int) -> int:
    side = game.after[game.to_move]
    if target >= _target_count(game.players[side]):
        target -= _target_count(game.players[side])
        side = game.after[side]
    owner = game.players[side]
    if target < owner.site_count:
        legal = owner.sites[target].type != STRANDED
        return make_action(ATTACK_SITE, ready, target, side) if legal else NO_ACTION
    target -= owner.site_count
    legal = can_target(game, owner, target)
    return make_action(ATTACK_BRAVE, ready, target, side) if legal else NO_ACTION


@inline
def _targets(game: Game) -> int:
    side = game.after[game.to_move]
    targets = _target_count(game.players[side])
    if game.survivors > 2:
        targets += _target_count(game.players[game.after[side]])
    return targets * game.may_attack


@inline
def _brave_action(game: Game, player: Player, ready: int, index: int) -> int:
    if index < player.site_count:
        return move_action(game, player, ready, index)
    return _attack_action(game, ready, index - player.site_count)


@kernel
def list_actions(game: Game, actions: Actions) -> None:
    player = game.players[game.to_move]
    offer(actions, END_TURN)
    for choice in range(player.hand.choices):
        for index in range(player.site_count):
            offer_if_legal(actions, card_action(game, player, choice, index))
    for ready in range(game.ready_count):
        for index in range(player.site_count + _targets(game)):
            offer_if_legal(actions, _brave_action(game, player, ready, index))


@inline
def random_action(game: Game, dice: Dice) -> int:
    player = game.players[game.to_move]
    sites = player.site_count
    width = sites + _targets(game)
    brave_pairs, card_pairs = game.ready_count * width, player.hand.choices * sites
    action = NO_ACTION
    while action == NO_ACTION:
        pair = roll(dice, brave_pairs + card_pairs + 1)
        if pair < brave_pairs:
            action = _brave_action(game, player, roll(dice, game.ready_count), roll(dice, width))
        elif pair < brave_pairs + card_pairs:
            action = card_action(game, player, roll(dice, player.hand.choices), roll(dice, sites))
        else:
            action = END_TURN
    return action
