"""Finds a way to bring down a Castle this turn: by attacks, by cards first, or by making room."""

from decklab.engine.actions import NO_ACTION, make_action
from decklab.engine.compiling import inline, kernel
from decklab.engine.native import lowest_bit
from decklab.games.hallowed_grounds.compiled.deploy import best_ground, best_rescue
from decklab.games.hallowed_grounds.compiled.forces import castle_damage, ready_brave, strongest
from decklab.games.hallowed_grounds.compiled.legal import move_action
from decklab.games.hallowed_grounds.compiled.state import (
    ATTACK_BRAVE,
    ATTACK_SITE,
    BRAVE,
    CASTLE_SITE,
    GROUND,
    PLAY_BRAVE,
    STRANDED,
    Game,
    Player,
)

# Both searches are exhaustive on ordinary boards, and give up on huge ones.
_PACKING_STEPS = 2_000
_GUARDS_CONSIDERED = 8
_UNTRIED = -1


@inline
def _bite(game: Game, attack: int, guard: int) -> int:
    """What one more attacker adds to the damage."""
    return attack if game.rules.attacks_combine else max(0, attack - guard)


@inline
def _reserves(game: Game, player: Player) -> int:
    """The most Attack that the cards in hand could possibly add this turn."""
    arriving, grounds = 0, False
    for choice in range(player.hand.choices):
        kind = player.hand.kinds[choice]
        arriving += player.cards[kind].attack * player.hand.copies[kind]
        grounds |= player.cards[kind].type == GROUND
    total = arriving * game.rules.ready_on_arrival
    if grounds:
        for index in range(player.site_count):
            total += player.sites[index].attack * (player.sites[index].type == STRANDED)
    return total


@kernel
def _list_hand(game: Game, player: Player, guard: int) -> None:
    packing = game.packing
    packing.count = 0
    for choice in range(player.hand.choices):
        kind = player.hand.kinds[choice]
        if player.cards[kind].type == BRAVE and _bite(game, player.cards[kind].attack, guard):
            for _ in range(player.hand.copies[kind]):
                packing.choices[packing.count] = choice
                packing.count += 1
    packing.attack_left[packing.count] = 0
    for item in range(packing.count - 1, -1, -1):
        attack = player.cards[player.hand.kinds[packing.choices[item]]].attack
        packing.attack_left[item] = packing.attack_left[item + 1] + _bite(game, attack, guard)


@kernel
def _measure_rooms(game: Game, player: Player) -> None:
    for index in range(player.site_count):
        game.packing.rooms[index] = player.sites[index].room
    if not (game.rules.castle_braves_attack and game.rules.deploy_to_castle):
        game.packing.rooms[CASTLE_SITE] = -1


@kernel
def _next_site(game: Game, player: Player, item: int) -> int:
    """The next site to try for a Brave in hand. One past the last site leaves it in hand."""
    card = player.cards[player.hand.kinds[game.packing.choices[item]]]
    index = game.packing.sites[item] + 1
    while index < player.site_count:
        site = player.sites[index]
        welcome = index == CASTLE_SITE or (site.type == GROUND and site.colour == card.colour)
        if welcome and card.cost <= game.packing.rooms[index]:
            break
        index += 1
    return index


@kernel
def _place(game: Game, player: Player, item: int, sign: int) -> int:
    """Put a Brave on its trial site (sign 1) or lift it off (-1), and return the Attack gained."""
    packing = game.packing
    if not 0 <= packing.sites[item] < player.site_count:
        return 0
    cost = player.cards[player.hand.kinds[packing.choices[item]]].cost
    packing.rooms[packing.sites[item]] -= sign * cost
    return sign * (packing.attack_left[item] - packing.attack_left[item + 1])


@kernel
def _pack(game: Game, player: Player, needed: int) -> int:
    """Backtrack through the ways to play the hand, for one that adds the needed Attack."""
    packing = game.packing
    item = 0
    packing.sites[item] = _UNTRIED
    for _ in range(_PACKING_STEPS):
        needed -= _place(game, player, item, -1)
        packing.sites[item] = _next_site(game, player, item)
        if packing.sites[item] > player.site_count or packing.attack_left[item] < needed:
            item -= 1
            if item < 0:
                break
            continue
        needed -= _place(game, player, item, 1)
        if needed <= 0:
            return make_action(PLAY_BRAVE, packing.choices[item], packing.sites[item], 0)
        if item + 1 < packing.count:
            item += 1
            packing.sites[item] = _UNTRIED
    return NO_ACTION


@kernel
def _make_room(game: Game, player: Player, needed: int, guard: int) -> int:
    """A move that gives up one Brave's attack to let stronger ones in."""
    for ready in range(game.ready_count):
        brave = ready_brave(game, ready)
        with_loss = needed + _bite(game, brave.attack, guard)
        if with_loss > game.packing.attack_left[0]:
            continue
        for index in range(player.site_count):
            move = move_action(game, player, ready, index)
            if move != NO_ACTION:
                _measure_rooms(game, player)
                game.packing.rooms[brave.site] += brave.cost
                game.packing.rooms[index] -= brave.cost
                if _pack(game, player, with_loss) != NO_ACTION:
                    return move
    return NO_ACTION


@kernel
def _reinforce(game: Game, player: Player, needed: int, guard: int) -> int:
    action = best_rescue(game, player)
    if action != NO_ACTION or not game.rules.ready_on_arrival:
        return action
    _list_hand(game, player, guard)
    if game.packing.attack_left[0] < needed:
        return NO_ACTION
    _measure_rooms(game, player)
    action = _pack(game, player, needed)
    for item in range(game.packing.count):
        if action == NO_ACTION:
            kind = player.hand.kinds[game.packing.choices[item]]
            action = best_ground(game, player, player.cards[kind])
    return _make_room(game, player, needed, guard) if action == NO_ACTION else action


@kernel
def _try_guards(game: Game, side: int, chosen: int) -> int:
    """The first blow against a chosen set of guards, if the Castle then falls to the others."""
    owner, attacks = game.players[side], game.packing.rooms
    for ready in range(game.ready_count):
        attacks[ready] = ready_brave(game, ready).attack
    guard, action = owner.sites[CASTLE_SITE].guard, NO_ACTION
    while chosen:
        index = game.packing.choices[lowest_bit(chosen)]
        chosen &= chosen - 1
        killer = -1
        for ready in range(game.ready_count):
            able = attacks[ready] > owner.braves[index].defense
            if able and (killer < 0 or attacks[ready] < attacks[killer]):
                killer = ready
        if killer < 0:
            return NO_ACTION
        attacks[killer] = 0
        guard -= owner.braves[index].defense
        action = make_action(ATTACK_BRAVE, killer, index, side)
    damage = 0
    for ready in range(game.ready_count):
        damage += max(0, attacks[ready] - guard)
    return action if damage >= owner.life else NO_ACTION


@kernel
def _clear_guards(game: Game, side: int) -> int:
    """When attacks stand alone, each guard killed makes every later attack bite deeper."""
    owner = game.players[side]
    best_attack = ready_brave(game, strongest(game)).attack
    guards = 0
    for index in range(owner.brave_count):
        brave = owner.braves[index]
        if brave.site == CASTLE_SITE and brave.defense < best_attack:
            game.packing.choices[guards] = index
            guards += 1
    for chosen in range(1, 1 << min(guards, _GUARDS_CONSIDERED)):
        action = _try_guards(game, side, chosen)
        if action != NO_ACTION:
            return action
    return NO_ACTION


@inline
def lethal_action(game: Game, side: int, power: int) -> int:
    """The next step towards bringing down an opponent's Castle this turn, if that is in reach."""
    player, owner = game.players[game.to_move], game.players[side]
    needed = owner.life - castle_damage(game, owner, power)
    if needed <= 0 and game.ready_count:
        return make_action(ATTACK_SITE, strongest(game), CASTLE_SITE, side)
    action = NO_ACTION
    if needed <= _reserves(game, player):
        action = _reinforce(game, player, max(1, needed), owner.sites[CASTLE_SITE].guard)
    guards_matter = game.rules.target_sheltered_braves and not game.rules.attacks_combine
    if action == NO_ACTION and guards_matter and power >= owner.life:
        action = _clear_guards(game, side)
    return action
