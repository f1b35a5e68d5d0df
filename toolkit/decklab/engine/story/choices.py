"""The choices that a rulebook's combat gives. A report says which are hardly ever taken."""

from decklab.effects.words import Kind
from decklab.engine.narration import Choice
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


def choices_of(book: Rulebook) -> list[Choice]:
    if not (combat := book.combat):
        return []
    if combat.style == "blockers":
        return BLOCKING
    kind, has_positions = combat.targets and combat.targets.kind, combat.style == "positions"
    aims = [AT_PLAYER] * (book.life is not None and kind in (None, Kind.PLAYER, Kind.TARGET))
    aims += (AT_POSITION if has_positions else [AT_CREATURE]) * (kind is not Kind.PLAYER)
    return aims * (len(aims) > 1) + POSITION * has_positions
