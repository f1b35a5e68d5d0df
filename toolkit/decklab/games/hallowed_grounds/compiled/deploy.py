"""Which cards the scripted player puts on the board, and where."""

from decklab.engine.actions import NO_ACTION, make_action
from decklab.engine.compiling import inline, kernel
from decklab.games.hallowed_grounds.compiled.forces import OUT_OF_REACH
from decklab.games.hallowed_grounds.compiled.legal import can_lay, can_rescue, fits_ground
from decklab.games.hallowed_grounds.compiled.state import (
    BRAVE,
    CASTLE_SITE,
    GROUND,
    PLAY_BRAVE,
    PLAY_GROUND,
    RESCUE,
    STRANDED,
    Card,
    Game,
    Player,
    Style,
)

_INDEX_BITS = 8
_INDEX_MASK = (1 << _INDEX_BITS) - 1


@inline
def _quality(ground: Card) -> int:
    return 2 * ground.area + ground.defense


@kernel
def best_rescue(game: Game, player: Player) -> int:
    """A Ground for the stranded group with the most Attack."""
    action, best = NO_ACTION, -1
    for index in range(1, player.site_count):
        site = player.sites[index]
        if site.type != STRANDED or site.attack <= best:
            continue
        snuggest = OUT_OF_REACH
        for choice in range(player.hand.choices):
            kind = player.hand.kinds[choice]
            card = player.cards[kind]
            fits = card.type == GROUND and can_rescue(card, site) and can_lay(game, player, kind)
            if fits and card.area < snuggest:
                action, best, snuggest = (
                    make_action(RESCUE, choice, index, 0),
                    site.attack,
                    card.area,
                )
    return action


@inline
def best_ground(game: Game, player: Player, brave: Card) -> int:
    """The best Ground in hand that would take a Brave."""
    best = -1
    for choice in range(player.hand.choices):
        kind = player.hand.kinds[choice]
        card = player.cards[kind]
        takes = (card.type == GROUND) & (card.colour == brave.colour) & (brave.cost <= card.area)
        usable = takes & can_lay(game, player, kind)
        best = max(best, _quality(card) << _INDEX_BITS | choice if usable else -1)
    return make_action(PLAY_GROUND, best & _INDEX_MASK, CASTLE_SITE, 0) if best >= 0 else NO_ACTION


@inline
def _snuggest_site(player: Player, choice: int, brave: Card) -> int:
    """The Ground with the least room that still fits, which keeps big gaps for big Braves."""
    best = OUT_OF_REACH
    for index in range(1, player.site_count):
        site = player.sites[index]
        fit = site.room << _INDEX_BITS | index
        best = min(best, fit if fits_ground(brave, site) else OUT_OF_REACH)
    if best == OUT_OF_REACH:
        return NO_ACTION
    return make_action(PLAY_BRAVE, choice, best & _INDEX_MASK, 0)


@inline
def _most_room(game: Game, player: Player) -> int:
    """No Brave that costs more than this can be fielded, which spares looking for its place."""
    room = player.sites[CASTLE_SITE].room if game.rules.castle_braves_attack else -1
    for index in range(1, player.site_count):
        room = max(room, player.sites[index].room)
    for choice in range(player.hand.choices):
        kind = player.hand.kinds[choice]
        usable = (player.cards[kind].type == GROUND) & can_lay(game, player, kind)
        room = max(room, player.cards[kind].area if usable else -1)
    return room


@inline
def develop(game: Game, player: Player, style: Style) -> int:
    """Field the best Brave that can be fielded. A Ground is safe in hand until one needs it."""
    if player.site_count > player.ground_count + 1:
        rescue = best_rescue(game, player)
        if rescue != NO_ACTION:
            return rescue
    action, best = NO_ACTION, 0.0
    roomiest = _most_room(game, player)
    for choice in range(player.hand.choices):
        card = player.cards[player.hand.kinds[choice]]
        merit = (card.attack + style.own_defense * card.defense) / (1 + style.thrift * card.cost)
        if (card.type == BRAVE) & (card.cost <= roomiest) & (merit > best):
            way = _way_in(game, player, choice, card)
            if way != NO_ACTION:
                action, best = way, merit
    return action


@inline
def _way_in(game: Game, player: Player, choice: int, brave: Card) -> int:
    action = _snuggest_site(player, choice, brave)
    if action == NO_ACTION:
        action = best_ground(game, player, brave)
    castle_fights = game.rules.castle_braves_attack & game.rules.deploy_to_castle
    if action == NO_ACTION and castle_fights and brave.cost <= player.sites[CASTLE_SITE].room:
        action = make_action(PLAY_BRAVE, choice, CASTLE_SITE, 0)
    return action


@inline
def post_guard(game: Game, player: Player, reserve: float) -> int:
    """Send the sturdiest Brave in hand to the Castle, if more than `reserve` are waiting."""
    action, best, waiting = NO_ACTION, 0.0, 0
    for choice in range(player.hand.choices):
        kind = player.hand.kinds[choice]
        card = player.cards[kind]
        if card.type == BRAVE:
            waiting += player.hand.copies[kind]
            merit = card.defense / (1 + card.attack)
            if merit > best and card.cost <= player.sites[CASTLE_SITE].room:
                action, best = make_action(PLAY_BRAVE, choice, CASTLE_SITE, 0), merit
    return action if game.rules.deploy_to_castle and waiting > reserve else NO_ACTION
