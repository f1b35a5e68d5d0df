"""The edits after each deed, for undo and redo."""

from dataclasses import dataclass, replace

from decklab.formats import Json
from decklab.web.card_changes import NEW
from decklab.web.edits import Edits

_MOST_STEPS = 200


@dataclass(frozen=True)
class Step:
    """The edits as one deed left them. Further typing with the same `key` is the same deed."""

    edits: Edits
    deed: str = ""
    key: str | None = None


@dataclass(frozen=True)
class History:
    steps: tuple[Step, ...] = (Step(Edits()),)
    at: int = 0
    base: str | None = None
    """The digest of the files that the edits were made on, if it is known."""

    def __post_init__(self) -> None:
        if not 0 <= self.at < len(self.steps):
            raise ValueError("There is no such step.")

    @property
    def edits(self) -> Edits:
        return self.steps[self.at].edits

    @property
    def to_undo(self) -> str | None:
        return self.steps[self.at].deed if self.at else None

    @property
    def to_redo(self) -> str | None:
        return self.steps[self.at + 1].deed if self.at + 1 < len(self.steps) else None

    def before(self, key: str | None) -> Edits:
        """The edits from before the typing with this key began."""
        goes_on = key and self.at and key == self.steps[self.at].key
        return self.steps[self.at - bool(goes_on)].edits

    def moved(self, by: int) -> "History":
        return replace(self, at=min(max(0, self.at + by), len(self.steps) - 1))

    def followed_by(self, step: Step) -> "History":
        goes_on = step.key and step.key == self.steps[self.at].key
        steps = (*self.steps[: self.at + (not goes_on)], step)[-_MOST_STEPS:]
        return replace(self, steps=steps, at=len(steps) - 1)


def from_format_1(stored: Json) -> Json:
    """There a new card went by its id, and was the only kind to have a name among its edits."""
    for step in stored["steps"]:
        cards, decks = step["edits"]["cards"], step["edits"]["decks"]
        keys = {card_id: NEW + card_id for card_id, cells in cards.items() if "name" in cells}
        step["edits"] = {
            "cards": {keys.get(card_id, card_id): cells for card_id, cells in cards.items()},
            "decks": {
                name: {keys.get(card_id, card_id): copies for card_id, copies in counts.items()}
                for name, counts in decks.items()
            },
        }
    return stored
