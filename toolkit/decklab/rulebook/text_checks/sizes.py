"""The largest text that decklab plays."""

from dataclasses import is_dataclass

from decklab.effects.tree import Ability, Step, every
from decklab.effects.words import MAX_STEPS
from decklab.rulebook.limits import MAX_ABILITIES, MAX_PARTS
from decklab.rulebook.text_checks.reading import refuse


def check_size(text: object) -> None:
    for noun, kind, most in ("abilities", Ability, MAX_ABILITIES), ("steps", Step, MAX_STEPS):
        count = sum(1 for _ in every(kind, text))
        refuse(count > most, f"A text may have {most} {noun}, and this has {count:,}")
    parts = sum(map(is_dataclass, every(object, text)))
    refuse(parts > MAX_PARTS, "The text has too many parts. Make it simpler")
