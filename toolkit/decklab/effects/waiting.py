"""Whether steps that wait for later are about the cards that are `it` now."""

from decklab.effects import tree
from decklab.effects.words import Pick, Verb

_NAMING = (Verb.CREATE, Verb.REVIVE, Verb.RECOVER)


def _mentions_it(part: object) -> bool:
    return Pick.IT in tree.every(Pick, part)


def needs_it(steps: tree.Steps) -> bool:
    """Whether they may mention `it` before one of them has named something."""
    for part in steps:
        if _part_needs_it(part):
            return True
        if isinstance(part, tree.Step) and (part.target or part.verb in _NAMING):
            return False
    return False


def _part_needs_it(part: tree.Part) -> bool:
    match part:
        case tree.Step():
            return _mentions_it(part)
        case tree.Does():  # Its block has an `it` of its own.
            return _mentions_it(part.players)
        case tree.Branch():
            return _mentions_it(part.condition) or needs_it(part.then) or needs_it(part.otherwise)
        case tree.While():
            return _mentions_it(part.condition) or needs_it(part.steps)
        case tree.Choose():
            return any(map(needs_it, part.options))
    return needs_it(part.steps)
