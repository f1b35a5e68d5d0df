"""Putting Braves and sites on the board and taking them off, with the running totals kept true."""

from decklab.games.hallowed_grounds.rules import events
from decklab.games.hallowed_grounds.rules.state import (
    CASTLE_SITE,
    Brave,
    Player,
    Public,
    Site,
    Type,
    Wounds,
)
from decklab.jit.kernels import inline, kernel


@inline
def wounds_now(game: Public, wounds: Wounds) -> int:
    return wounds.total if wounds.turn == game.board.turn else 0


@inline
def can_act(game: Public, site: Site) -> bool:
    """Whether the Braves on a site get an action in their owner's turn."""
    return site.type == Type.GROUND or (
        site.type == Type.CASTLE and game.rules.castle_braves_attack
    )


@inline
def make_ready(game: Public, index: int, able: bool) -> None:
    board = game.board
    board.ready[board.ready.count] = index
    board.ready.count += able
    events.made_ready(game, index, able)


@inline
def spend(game: Public, ready: int) -> Brave:
    board = game.board
    brave = game.players[board.to_move].braves[board.ready[ready]]
    board.ready.count -= 1
    board.ready[ready] = board.ready[board.ready.count]
    return brave


@inline
def enter(player: Player, brave: Brave, index: int) -> None:
    site = player.sites[index]
    brave.site = index
    site.braves += 1
    site.room -= brave.cost
    site.guard += brave.defense
    site.attack += brave.attack
    player.ground_attack += brave.attack * (site.type == Type.GROUND)
    events.area_changed(player, index)


@inline
def leave(player: Player, brave: Brave) -> None:
    site = player.sites[brave.site]
    site.braves -= 1
    site.room += brave.cost
    site.guard -= brave.defense
    site.attack -= brave.attack
    player.ground_attack -= brave.attack * (site.type == Type.GROUND)
    events.area_changed(player, brave.site)


@inline
def open_site(player: Player) -> Site:
    site = player.sites[player.sites.count]
    player.sites.count += 1
    site.braves = site.room = site.guard = site.attack = site.wounds.turn = 0
    return site


@inline
def lay_card(game: Public, site: Site, number: int) -> None:
    """Put a Castle or a Ground under a site."""
    card = game.cards[number]
    site.type, site.card, site.colour = card.type, number, card.colour
    site.room += card.area


@inline
def lay_ground(game: Public, player: Player, site: Site, number: int) -> None:
    lay_card(game, site, number)
    player.sites[CASTLE_SITE].room -= game.cards[number].cost
    player.grounds[number] += 1
    player.ground_count += 1
    player.ground_attack += site.attack
    events.area_changed(player, CASTLE_SITE)


@kernel
def _close_site(player: Player, index: int) -> None:
    events.site_closed(player, index)
    player.sites.count -= 1
    player.sites[index] = player.sites[player.sites.count]
    for brave in player.braves:
        brave.site = index if brave.site == player.sites.count else brave.site


@inline
def discard_ground(game: Public, player: Player, index: int) -> None:
    site = player.sites[index]
    card = game.cards[site.card]
    site.type = Type.STRANDED
    site.room -= card.area
    player.sites[CASTLE_SITE].room += card.cost
    player.grounds[site.card] -= 1
    player.ground_count -= 1
    player.ground_attack -= site.attack
    events.area_changed(player, CASTLE_SITE)
    if site.braves == 0:
        _close_site(player, index)


@inline
def discard_brave(player: Player, index: int) -> None:
    stood_on = player.braves[index].site
    leave(player, player.braves[index])
    player.braves.count -= 1
    player.braves[index] = player.braves[player.braves.count]
    if (player.sites[stood_on].type == Type.STRANDED) & (player.sites[stood_on].braves == 0):
        _close_site(player, stood_on)
