"""Putting Braves and sites on the board and taking them off, with the running totals kept true."""

from decklab.engine.compiling import inline, kernel
from decklab.games.hallowed_grounds.compiled.state import (
    CASTLE_SITE,
    GROUND,
    STRANDED,
    Brave,
    Game,
    Player,
    Site,
    Wounds,
)


@inline
def wounds_now(game: Game, wounds: Wounds) -> int:
    return wounds.total if wounds.turn == game.turn else 0


@inline
def can_act(game: Game, site: Site) -> bool:
    """Whether the Braves on a site get an action in their owner's turn."""
    return (site.type == GROUND) | ((site.type != STRANDED) & game.rules.castle_braves_attack)


@inline
def make_ready(game: Game, index: int, able: bool) -> None:
    game.ready[game.ready_count] = index
    game.ready_count += able


@inline
def spend(game: Game, ready: int) -> Brave:
    brave = game.players[game.to_move].braves[game.ready[ready]]
    game.ready_count -= 1
    game.ready[ready] = game.ready[game.ready_count]
    return brave


@inline
def enter(player: Player, brave: Brave, index: int) -> None:
    site = player.sites[index]
    brave.site = index
    site.braves += 1
    site.room -= brave.cost
    site.guard += brave.defense
    site.attack += brave.attack
    player.ground_attack += brave.attack * (site.type == GROUND)


@inline
def leave(player: Player, brave: Brave) -> None:
    site = player.sites[brave.site]
    site.braves -= 1
    site.room += brave.cost
    site.guard -= brave.defense
    site.attack -= brave.attack
    player.ground_attack -= brave.attack * (site.type == GROUND)


@inline
def open_site(player: Player) -> Site:
    site = player.sites[player.site_count]
    player.site_count += 1
    site.braves = site.room = site.guard = site.attack = site.wounds.turn = 0
    return site


@inline
def lay_card(player: Player, site: Site, kind: int) -> None:
    """Put a Castle or a Ground under a site."""
    card = player.cards[kind]
    site.type, site.kind, site.colour = card.type, kind, card.colour
    site.room += card.area


@inline
def lay_ground(player: Player, site: Site, kind: int) -> None:
    lay_card(player, site, kind)
    player.sites[CASTLE_SITE].room -= player.cards[kind].cost
    player.in_play[kind] += 1
    player.ground_count += 1
    player.ground_attack += site.attack


@kernel
def _close_site(player: Player, index: int) -> None:
    player.site_count -= 1
    player.sites[index] = player.sites[player.site_count]
    for other in range(player.brave_count):
        brave = player.braves[other]
        brave.site = index if brave.site == player.site_count else brave.site


@inline
def discard_ground(player: Player, index: int) -> None:
    site = player.sites[index]
    card = player.cards[site.kind]
    site.type = STRANDED
    site.room -= card.area
    player.sites[CASTLE_SITE].room += card.cost
    player.in_play[site.kind] -= 1
    player.ground_count -= 1
    player.ground_attack -= site.attack
    if site.braves == 0:
        _close_site(player, index)


@inline
def discard_brave(player: Player, index: int) -> None:
    stood_on = player.braves[index].site
    leave(player, player.braves[index])
    player.brave_count -= 1
    player.braves[index] = player.braves[player.brave_count]
    if (player.sites[stood_on].type == STRANDED) & (player.sites[stood_on].braves == 0):
        _close_site(player, stood_on)
