"""The tags, names, labels and tokens that a text asks for, and that its pool lacks."""

from collections.abc import Iterable, Mapping, Sequence

from decklab.effects.tree import LabelFilter, Step, every
from decklab.effects.words import NAME, TAG
from decklab.model.card import TAGS
from decklab.model.escaping import quoted
from decklab.model.spelling import did_you_mean, fold, nearest

TOKEN = ""
"""In place of a column, for the names of a pool's tokens."""


class Known:
    """What a pool's cards answer to, by column."""

    def __init__(self, labels: Mapping[str, Iterable[str]], token_types: Sequence[str]) -> None:
        self._labels = {column: {fold(at): at for at in found} for column, found in labels.items()}
        self._token_types = token_types

    def has(self, column: str, label: str) -> bool:
        return fold(label) in self._labels[column]

    def lacked_by(self, text: object) -> list[str]:
        """A message for each."""
        asked = [(TOKEN, step.token) for step in every(Step, text) if step.token]
        asked += [(at.column, at.label) for at in every(LabelFilter, text)]
        return [self._lack(*at) for at in dict.fromkeys(asked) if not self.has(*at)]

    def _lack(self, column: str, label: str) -> str:
        hint = did_you_mean(nearest(label, self._labels[column].values()))
        if column != TOKEN:
            header = TAGS if column == TAG else column
            remedy = f' Give it to some card, in a column headed "{header}".'
            return f"No card has the {column} {quoted(label)}.{hint or remedy * (column != NAME)}"
        types = " or ".join(self._token_types)
        remedy = f"the type {types}" if types else "a type that has token = true in the rulebook"
        return f"No token is named {quoted(label)}.{hint or f' Add a row for it, with {remedy}.'}"
