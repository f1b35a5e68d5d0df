"""Which actions are legal: the whole list, and a uniform draw that never makes the list.

Both look at the same grid of pairs. Each card in hand is paired with each of its owner's sites,
and each ready Brave with each own site, then each opposing site and Brave. Every legal action is
exactly one pair, so drawing pairs until one is legal is a uniform draw.
"""

from decklab.engine.actions import NO_ACTION, Actions, make_action, offer, offer_if_legal
from decklab.engine.dice import Dice, roll
from decklab.games.hallowed_grounds.rules.state import (
    CASTLE_SITE,
    Card,
    Move,
    Player,
    Public,
    Site,
    Type,
    View,
)
from decklab.jit.kernels import inline, kernel
from decklab.jit.native import if_else

# The tests below use & and | in place of `and` and `or`: a mispredicted branch costs more than
# all of their comparisons together.


@inline
def can_lay(game: Public, player: Player, number: int) -> bool:
    """Whether Capacity and the Castle's Area allow one more of a Ground."""
    card = game.cards[number]
    counted = player.ground_count if game.rules.capacity_counts_all else player.grounds[number]
    return (counted < card.capacity) & (card.cost <= player.sites[CASTLE_SITE].room)


@inline
def can_rescue(ground: Card, site: Site) -> bool:
    fits = (site.colour == ground.colour) & (site.room + ground.area >= 0)
    return (site.type == Type.STRANDED) & fits


@inline
def fits_ground(brave: Card, site: Site) -> bool:
    return (site.type == Type.GROUND) & (site.colour == brave.colour) & (brave.cost <= site.room)


@inline
def fits_castle(brave: Card, site: Site) -> bool:
    return (site.type == Type.CASTLE) & (brave.cost <= site.room)


@inline
def can_target(game: Public, owner: Player, brave: int) -> bool:
    if game.rules.target_sheltered_braves:
        return True
    return owner.sites[owner.braves[brave].site].type == Type.STRANDED


@inline
def card_action(view: View, player: Player, choice: int, index: int) -> int:
    """A card in hand paired with a site. A Ground paired with the Castle opens a new site."""
    number = view.hand.choices[choice]
    card, site = view.cards[number], player.sites[index]
    stands = fits_ground(card, site) | (fits_castle(card, site) & view.rules.deploy_to_castle)
    lays = can_lay(view, player, number) & ((index == CASTLE_SITE) | can_rescue(card, site))
    laid = Move.PLAY_GROUND if index == CASTLE_SITE else Move.RESCUE
    verb = if_else(card.type == Type.BRAVE, stands * Move.PLAY_BRAVE, lays * laid)
    return make_action(verb, choice, index, 0) if verb else NO_ACTION


@inline
def move_action(game: Public, player: Player, ready: int, index: int) -> int:
    brave = player.braves[game.board.ready[ready]]
    card, site = game.cards[brave.card], player.sites[index]
    if brave.cost > site.room:
        return NO_ACTION
    leaves = (brave.site != CASTLE_SITE) & (brave.site != index)
    legal = leaves & (fits_ground(card, site) | fits_castle(card, site))
    return make_action(Move.MOVE, ready, index, 0) if legal else NO_ACTION


@inline
def _target_count(player: Player) -> int:
    return player.sites.count + player.braves.count


@inline
def _attack_action(game: Public, ready: int, target: int) -> int:
    side = game.board.after[game.board.to_move]
    if target >= _target_count(game.players[side]):
        target -= _target_count(game.players[side])
        side = game.board.after[side]
    owner = game.players[side]
    if target < owner.sites.count:
        legal = owner.sites[target].type != Type.STRANDED
        return make_action(Move.ATTACK_SITE, ready, target, side) if legal else NO_ACTION
    target -= owner.sites.count
    legal = can_target(game, owner, target)
    return make_action(Move.ATTACK_BRAVE, ready, target, side) if legal else NO_ACTION


@inline
def _opposing_targets(game: Public) -> int:
    side = game.board.after[game.board.to_move]
    targets = _target_count(game.players[side])
    if game.board.survivors > 2:
        targets += _target_count(game.players[game.board.after[side]])
    return targets * game.board.may_attack


@inline
def _brave_action(game: Public, player: Player, ready: int, index: int) -> int:
    if index < player.sites.count:
        return move_action(game, player, ready, index)
    return _attack_action(game, ready, index - player.sites.count)


@kernel
def list_actions(view: View, actions: Actions) -> None:
    player = view.players[view.board.to_move]
    offer(actions, Move.END_TURN)
    for choice in range(view.hand.choices.count):
        for index in range(player.sites.count):
            offer_if_legal(actions, card_action(view, player, choice, index))
    for ready in range(view.board.ready.count):
        for index in range(player.sites.count + _opposing_targets(view)):
            offer_if_legal(actions, _brave_action(view, player, ready, index))


@inline
def _may_play_a_card(view: View, player: Player) -> bool:
    """False if it is plain that no card in hand has a place, as is usual late in a turn."""
    room = 0
    for site in player.sites:
        room = max(room, site.room)
    for number in view.hand.choices:
        card = view.cards[number]
        if card.cost <= room if card.type == Type.BRAVE else can_lay(view, player, number):
            return True
    return False


@inline
def random_action(view: View, dice: Dice) -> int:
    player = view.players[view.board.to_move]
    braves, cards, sites = view.board.ready.count, view.hand.choices.count, player.sites.count
    if not braves and not _may_play_a_card(view, player):
        return Move.END_TURN
    width, action = sites + _opposing_targets(view), NO_ACTION
    while action == NO_ACTION:
        pair = roll(dice, braves * width + cards * sites + 1)
        if pair < braves * width:
            action = _brave_action(view, player, roll(dice, braves), roll(dice, width))
        elif pair < braves * width + cards * sites:
            action = card_action(view, player, roll(dice, cards), roll(dice, sites))
        else:
            action = Move.END_TURN
    return action
