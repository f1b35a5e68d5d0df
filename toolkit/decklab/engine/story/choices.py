"""The choices that a rulebook's combat gives. A report says which are hardly ever taken."""

from functools import lru_cache
from typing import NamedTuple

from decklab.effects.english.phrases import a
from decklab.effects.names import plural
from decklab.effects.words import Kind
from decklab.engine.narration import Choice
from decklab.engine.story.nouns import nouns_of
from decklab.rulebook.book import Rulebook

AT_PLAYER = Choice("attacks", "were aimed at the player")
AT_CREATURE = Choice("attacks", "were aimed at a creature")
# By whether it is defense position.
AT_POSITION = [
    Choice("attacks", f"were aimed at a creature in {name} position")
    for name in ("attack", "defense")
]
POSITION = [Choice("positions chosen", f"were {name}") for name in ("attack", "defense")]
# By whether it was blocked.
BLOCKING = [Choice("attacks on a player with a blocker", at) for at in ("got by", "were blocked")]


class AmongSites(NamedTuple):
    at_home: Choice
    at_site: Choice
    at_creature: Choice
    attack: Choice
    move: Choice
    to_site: Choice
    to_home: Choice
    new_site: Choice
    rescue: Choice


@lru_cache
def among_sites(book: Rulebook) -> AmongSites:
    home, site, creature = nouns_of(book)
    sites, creatures = plural(site), plural(creature)
    return AmongSites(
        at_home=Choice("attacks", f"were aimed at {a(home)}"),
        at_site=Choice("attacks", f"were aimed at {a(site)}"),
        at_creature=Choice("attacks", f"were aimed at {a(creature)}"),
        attack=Choice(f"actions by {creatures}", "were attacks"),
        move=Choice(f"actions by {creatures}", "were moves to another site"),
        to_site=Choice(f"{creatures} played", f"went to {a(site)}"),
        to_home=Choice(f"{creatures} played", f"went to guard the {home}"),
        new_site=Choice(f"{sites} played", "opened a new site"),
        rescue=Choice(f"{sites} played", f"rescued stranded {creatures}"),
    )


def choices_of(book: Rulebook) -> list[Choice]:
    if not (combat := book.combat):
        return []
    if book.sites:
        made = among_sites(book)
        barred = () if book.sites.home_from_hand else (made.to_site, made.to_home)
        return [choice for choice in made if choice not in barred]
    if combat.style == "blockers":
        return BLOCKING
    kind, has_positions = combat.targets and combat.targets.kind, combat.style == "positions"
    aims = [AT_PLAYER] * (book.life is not None and kind in (None, Kind.PLAYER, Kind.TARGET))
    aims += (AT_POSITION if has_positions else [AT_CREATURE]) * (kind is not Kind.PLAYER)
    return aims * (len(aims) > 1) + POSITION * has_positions
