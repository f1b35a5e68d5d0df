"""The rules, keywords and cards that never came into play."""

from collections.abc import Iterator
from dataclasses import dataclass

from decklab.engine.assembly.abilities import Origin
from decklab.engine.story.cast import BookCast
from decklab.games.definition import GameDefinition
from decklab.games.registry import game_of
from decklab.model.pool import Pool
from decklab.rulebook.card_text import can_be_played
from decklab.studies.checking.faults import Trial


@dataclass(frozen=True)
class Unused:
    """`kind` is "move", "rule", "keyword", "card" or "ability". `name` is a card's id."""

    kind: str
    name: str
    text: str


class Used:
    def __init__(self, pool: Pool) -> None:
        self._pool, self._cards, self._keywords = pool, set[str](), set[str]()
        self._moves: set[str] = set()
        # Whether each ability has fired, by its holder and its place among the holder's.
        self._fired: dict[tuple[str, str], dict[object, bool]] = {}

    def add(self, trial: Trial) -> None:
        self._cards |= trial.played
        cast = trial.cast
        self._moves |= {
            name for name, made in zip(cast.book.moves, trial.made, strict=False) if made
        }
        giving = zip(cast.numbering.keywords, cast.numbering.giving, strict=False)
        self._keywords |= {str(name) for name, bits in giving if trial.usage.keywords & bits}
        for origin, has_fired in zip(cast.origins, trial.fired, strict=False):
            if origin.text:
                abilities = self._fired.setdefault(_holder(cast, origin), {})
                abilities[origin.text] = abilities.get(origin.text, False) or has_fired

    def the_rest(self) -> list[Unused]:
        game = game_of(self._pool)
        return [*self._of_rulebook(game), *self._of_cards(game)]

    def _of_rulebook(self, game: GameDefinition) -> Iterator[Unused]:
        for name in game.book.moves:
            if name not in self._moves:
                yield Unused("move", name, f'The move "{name}" was never made.')
        for name in game.book.rules:
            if missed := self._missed("rule", name):
                yield Unused("rule", name, f'The rule "{name}" {missed}.')
        for name in game.book.keywords:
            has_fired = any(self._fired.get(("keyword", name), {}).values())
            if name not in self._keywords and not has_fired:
                yield Unused("keyword", name, f'No card in play had the keyword "{name}".')
            elif missed := self._missed("keyword", name):
                yield Unused("keyword", name, f'The keyword "{name}" {missed}.')

    def _of_cards(self, game: GameDefinition) -> Iterator[Unused]:
        for card in self._pool.cards:
            has_fired = any(self._fired.get(("card", card.id), {}).values())
            if card.id not in self._cards and not has_fired and can_be_played(card, game.book):
                yield self._never_played(card.id)
            elif missed := self._missed("card", card.id):
                yield Unused("ability", card.id, f"The text of {self._pool.label(card)} {missed}.")

    def _never_played(self, card_id: str) -> Unused:
        return Unused(
            "card", card_id, f"{self._pool.label(self._pool.by_id[card_id])} was never played."
        )

    def _missed(self, kind: str, name: str) -> str:
        fired = list(self._fired.get((kind, name), {}).values())
        if all(fired):
            return ""
        return "has an ability that never did anything" if any(fired) else "never did anything"


def _holder(cast: BookCast, origin: Origin) -> tuple[str, str]:
    if origin.card is not None:
        return "card", cast.id(origin.card)
    return ("keyword", origin.keyword) if origin.keyword else ("rule", origin.rule)
