"""The rules of sites in plain English, for the rules page."""

from collections.abc import Iterator

from decklab.effects.english import Nouns
from decklab.effects.english.phrases import a, listed
from decklab.rulebook.book import ACTIVATE, Combat, Rulebook, Sites


def sites_in_english(book: Rulebook, nouns: Nouns) -> Iterator[str]:
    if book.sites and book.combat:
        home = next(filter(book.is_home, book.types), "")
        yield from _standing(book.sites, home, book, nouns)
        yield from _fighting(book.sites, book.combat, home, book, nouns)


def _standing(sites: Sites, home: str, book: Rulebook, nouns: Nouns) -> Iterator[str]:
    area, size = nouns.stat(sites.area), nouns.stat(sites.size)
    names = [name for name, kind in book.types.items() if book.is_site(name)]
    names = [name for name in names if book.types[name].like not in names]
    yield (
        f"Every creature stands on a site of yours: {listed(map(a, names), 'or')}. "
        f"Its {size} fills that much of the site's {area}, and it needs the room to come."
    )
    if sites.match:
        but = f", unless that is your {home}" * bool(home)
        yield f"A creature must have the {sites.match} of its site{but}."
    if home:
        way = "may come straight to it" if sites.home_from_hand else "must move in from a site"
        told = f"Your {home} is your home, and never leaves play. A creature {way}."
        has_size = any(sites.size in book.types[at].stats for at in names if at != home)
        yield told + f" The {size} of your other sites fills its {area} too." * has_size
    if sites.capacity:
        what = "copies of it" if sites.capacity_counts == "copies" else "sites"
        beside = f", beside your {home}" * bool(home and sites.capacity_counts == "all")
        capacity = nouns.stat(sites.capacity)
        yield f"A site can come only while you have fewer {what} than its {capacity}{beside}."
    if any(ACTIVATE in allowed for allowed in book.phases.values()):
        stays = f" None leaves your {home}." * bool(home)
        yield (
            "When you may use abilities, a creature may move to another site that takes it, in "
            f"place of an attack.{stays}"
        )
    kin = f" of their {sites.match}" * bool(sites.match)
    yield (
        "When a site leaves play or changes sides, its creatures are stranded, and cannot attack "
        f"or move. You may play a site{kin} beneath them, if it has room for them all."
    )


def _fighting(
    sites: Sites, combat: Combat, home: str, book: Rulebook, nouns: Nouns
) -> Iterator[str]:
    health, but = nouns.stat(combat.health), f" other than {a(home)}" if home else ""
    if home:
        yield f"Creatures in your {home} {'may' if sites.home_attacks else 'cannot'} attack."
    if sites.shelter:
        yield "A creature can be attacked only while it is stranded."
    yield (
        f"A site{but} can be attacked, and does not strike back. "
        f"It is destroyed if its damage then {verb_of_falling(combat)} its {health} and its "
        "creatures' together."
    )
    if home and book.life:
        yield (
            f"An attack on you is damage to your {home}. You lose life only for what goes beyond "
            f"the {health} of the creatures there, who come to no harm."
        )


def verb_of_falling(combat: Combat) -> str:
    return "reaches" if combat.falls == "at 0" else "exceeds"
