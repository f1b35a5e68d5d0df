"""How many games each level of effort plays. Never seconds: a result must not depend on a clock."""

from dataclasses import dataclass

from decklab.errors import InputError
from decklab.model.text import nearest, quoted

DEFAULT_EFFORT = "standard"


@dataclass(frozen=True)
class Effort:
    """Each study states its games at `standard`, and multiplies them by `scale`."""

    name: str
    scale: float
    search_rechecks: int

    def blocks(self, at_standard: float) -> int:
        return max(1, round(at_standard * self.scale))


EFFORTS = {
    effort.name: effort
    for effort in (Effort("quick", 0.2, 0), Effort("standard", 1, 3), Effort("deep", 5, 8))
}


def parse_effort(effort: str | Effort) -> Effort:
    if isinstance(effort, Effort):
        return effort
    if effort not in EFFORTS:
        guess = nearest(effort, EFFORTS)
        hint = f"Did you mean {guess}?" if guess else f"Choose from: {', '.join(EFFORTS)}."
        raise InputError(f"There is no effort {quoted(effort)}. {hint}")
    return EFFORTS[effort]
