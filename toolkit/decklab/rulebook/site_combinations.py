"""What a rulebook with [sites] needs, and what cannot go together with them."""

from collections.abc import Iterator

from decklab.model.escaping import quoted
from decklab.rulebook.book import Rulebook, Sites
from decklab.rulebook.declaring import Checks


def site_checks(book: Rulebook) -> Iterator[tuple[str, Checks]]:
    """By the table that their keys are in."""
    if sites := book.sites:
        yield "", _of_the_whole(sites, book)
        yield from ((f"types.{name}.", _of_type(name, sites, book)) for name in book.types)


def _of_the_whole(sites: Sites, book: Rulebook) -> Checks:
    kinds, zone = book.types, quoted(sites.zone)
    site_types = list(filter(book.is_site, kinds))
    creatures = [kind for kind in kinds.values() if kind.is_creature]
    stats = {"area": sites.area, "size": sites.size, "capacity": sites.capacity}
    return [
        (not book.combat, "sites", "Sites are for creatures that fight. Add [combat]."),
        (
            book.combat and book.combat.style != "targets",
            "combat.style",
            'Among sites, an attacker picks its target. Write "targets", or take out [sites].',
        ),
        (not site_types, "sites.zone", f"No type of card goes to {zone}, so there are no sites."),
        (
            site_types and all(map(book.is_home, site_types)) and not sites.home_attacks,
            "sites.home_attacks",
            "The home is the only site, so nothing could ever attack. Write true, or add a type "
            f"that goes to {zone}.",
        ),
        (
            creatures and not any(sites.size in kind.stats for kind in creatures),
            "sites.size",
            f"No creature has the stat {quoted(sites.size)}, so none would fill any area.",
        ),
        (
            sites.capacity and not any(sites.capacity in kinds[at].stats for at in site_types),
            "sites.capacity",
            f"No type of site has the stat {quoted(sites.capacity)}.",
        ),
        *(
            (stats[key] == stats[other], f"sites.{key}", f"That stat is sites.{other} already.")
            for key, other in (("size", "area"), ("capacity", "area"), ("capacity", "size"))
        ),
        *(
            (at.lanes > 1, f"zones.{name}.lanes", "A game has sites or lanes, and not both.")
            for name, at in book.zones.items()
            if at.in_play
        ),
        (
            book.zones[sites.zone].when_full == "replace",
            f"zones.{sites.zone}.when_full",
            'A new site cannot replace another. Write "refuse".',
        ),
    ]


def _of_type(name: str, sites: Sites, book: Rulebook) -> Checks:
    kind, zone = book.types[name], quoted(sites.zone)
    is_site, is_home = book.is_site(name), book.is_home(name)
    # One that is like another home counts in that one's per_deck.
    homes = [at for at in filter(book.is_home, book.types) if not _is_like_a_home(at, book)]
    # An attack on the home is one on its player, so it needs no health.
    needed = [sites.area, *book.names.pair[1:] * (not is_home)]
    return [
        (
            is_site and kind.is_creature,
            "creature",
            f"It goes to {zone}, and a site is no creature.",
        ),
        (is_site and kind.attaches_to, "attaches_to", "A site cannot be attached."),
        *(
            (
                is_site and stat not in kind.stats,
                "stats",
                f"A site needs {quoted(stat)} among them.",
            )
            for stat in needed
        ),
        (
            (is_site or kind.is_creature) and kind.face_down != "never",
            "face_down",
            "Sites, and the creatures that stand on them, are always face up.",
        ),
        (
            kind.lasts_in == sites.zone,
            "lasts_in",
            f"Every card in {zone} is a site. Name another zone.",
        ),
        (
            kind.is_creature and not is_site and kind.starts_in in book.names.areas,
            "starts_in",
            "At the start it would stand on no site. Have a rule create it, under start.",
        ),
        (
            name in homes and kind.per_deck and kind.per_deck[1] > 1,
            "per_deck",
            f"A card that starts in {zone} is its player's home, and they have only one.",
        ),
        (
            name in homes[1:],
            "starts_in",
            f"A player has one home, and that is their {''.join(homes[:1])}. For another kind "
            "of it, write like.",
        ),
    ]


def _is_like_a_home(name: str, book: Rulebook) -> bool:
    like = book.types[name].like
    return like in book.types and like != name and book.is_home(like)
