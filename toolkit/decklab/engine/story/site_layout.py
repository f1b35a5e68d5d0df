"""One side's sites, as a state shows them."""

from dataclasses import dataclass, field

from decklab.formats import Json
from decklab.rulebook.book import Rulebook


@dataclass
class Site:
    """With no `card`, its creatures are stranded."""

    number: int
    card: Json | None = None
    creatures: list[Json] = field(default_factory=list)


def sites_in(book: Rulebook, state: Json, place: int) -> list[Site]:
    """Those in use, by number."""
    sites: dict[int, Site] = {}
    for zone, cards in state["players"][place]["zones"].items():
        for card in cards if book.sites and book.zones[zone].in_play else ():
            if "site" not in card:
                continue
            site = sites.setdefault(card["site"], Site(card["site"]))
            if book.types[card["type"]].is_creature:
                site.creatures.append(card)
            else:
                site.card = card
    return [sites[number] for number in sorted(sites)]


def is_drawn_as_sites(book: Rulebook, zone: str) -> bool:
    """Whether all that comes to a zone is a site, or stands on one."""
    if not book.sites:
        return False
    coming = (at for at in book.types.values() if zone in (at.goes_to, at.lasts_in, at.starts_in))
    return all(at.is_creature or at.goes_to == book.sites.zone for at in coming)
