"""What can be read off the sites that creatures stand on: what each holds, and could take."""

from decklab.engine.records.position import HOME, NO_SITE, STRANDED, Game, Piece, Site, Sites
from decklab.engine.records.reading import card_of, number_of, stat_of
from decklab.engine.records.setup import Card
from decklab.jit.kernels import inline, kernel
from decklab.rulebook.limits import MAX_SEATS


@inline
def is_site(game: Game, piece: Piece) -> bool:
    """Of a card in play."""
    return piece.zone == game.rules.sites.zone


@inline
def is_home(game: Game, piece: Piece) -> bool:
    return is_site(game, piece) & (piece.site == HOME)


@inline
def can_stand_for(new: Card, old: Card) -> bool:
    """Among sites, a site can only become a site, and a creature a creature."""
    is_alike = new.needs_site == old.needs_site and new.is_creature == old.is_creature
    return is_alike or not (new.needs_site or old.needs_site)


@inline
def can_fight_from(game: Game, site: int) -> bool:
    return (game.rules.sites.first_fighting <= site) & (site < STRANDED)


@inline
def size_of(game: Game, piece: Piece) -> int:
    return number_of(game, piece, game.rules.sites.size)


@inline
def toughness_of(game: Game, piece: Piece) -> int:
    """Its health, to which the creatures on a site add their own."""
    guard = game.sites[piece.side][piece.site % STRANDED].guard * is_site(game, piece)
    return stat_of(game, piece, game.rules.combat.health) + guard


@inline
def takes(sites: Sites, number: int, colour: int, size: int) -> bool:
    """Whether a creature could come to a site."""
    site = sites[number]
    return (site.holder != 0) & (size <= site.room) & ((site.colour == colour) | (number == HOME))


@inline
def laid_at(game: Game, side: int, card: Card) -> int:
    """Where the position's `laid` counts the sites that go against a card's capacity."""
    return card.same * (not game.rules.sites.counts_all) * MAX_SEATS + side


@inline
def can_lay(game: Game, side: int, piece: Piece) -> bool:
    """Whether its capacity, and the room at home, allow one more site."""
    card, rules, sites = card_of(game, piece), game.rules.sites, game.sites[side]
    laid = game.board.laid[laid_at(game, side, card)]
    has_room = (size_of(game, piece) <= sites[HOME].room) | (not sites[HOME].holder)
    return has_room & ((not card.has_capacity) | (laid < number_of(game, piece, rules.capacity)))


@inline
def is_stranded(site: Site) -> bool:
    return (site.holder == 0) & (site.creatures > 0)


@inline
def can_rescue(game: Game, piece: Piece, site: Site) -> bool:
    fits = site.room + stat_of(game, piece, game.rules.sites.area) >= 0
    return is_stranded(site) & fits & (site.colour == card_of(game, piece).colour)


@inline
def free_number(sites: Sites) -> int:
    """The lowest that is not in use, or NO_SITE."""
    number = HOME + 1
    while number < sites.count and sites[number].holder | sites[number].creatures:
        number += 1
    return number if number < STRANDED else NO_SITE


@kernel
def site_for(game: Game, piece: Piece, side: int, wanted: int) -> int:
    """Where a card could arrive, or NO_SITE. If none is wanted, the first, with the home last."""
    sites, card = game.sites[side], card_of(game, piece)
    for after in range(1, sites.count + 1):
        number = after % sites.count
        if card.is_creature:
            is_open = number != HOME or game.rules.sites.home_from_hand
            fits = is_open and takes(sites, number, card.colour, size_of(game, piece))
        else:
            fits = can_rescue(game, piece, sites[number]) and can_lay(game, side, piece)
        if fits and wanted in (NO_SITE, number):
            return number
    return NO_SITE if card.is_creature or not can_lay(game, side, piece) else free_number(sites)
