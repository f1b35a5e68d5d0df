"""Living Hell: its `game.toml`, and what its card files have beyond any rulebook's."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from decklab.effects.tree import Requirement
from decklab.effects.words import TAG
from decklab.errors import Problem
from decklab.games.rulebook_game import RulebookGame, game_with
from decklab.model.card import TAGS, Card
from decklab.model.schema import CardType
from decklab.rulebook.card_text import KEYWORDS, REQUIRES, has_label, requirement_of
from decklab.rulebook.schema import BuiltInSchema, RulebookSchema

_ALIASES = {
    "Creature": ("criatura",),
    "Spell": ("hechizo", "conjuro", "feitiço", "magia"),
    "Trap": ("trampa", "armadilha"),
    "Weapon": ("arma",),
    "Boost": ("mejora", "potenciador", "impulso", "reforço"),
    "Token": ("ficha",),
}


class LivingHellSchema(BuiltInSchema):
    def adapted(self) -> RulebookSchema:
        """Keywords stand in `effect`. A column of them may hold anything, and is not read."""
        return replace(
            self,
            columns=tuple(column for column in self.columns if column.name != KEYWORDS),
            types=tuple(map(_card_type, self.types)),
            check_card=self._with_warnings,
        )

    def _with_warnings(self, card: Card) -> Iterator[Problem]:
        yield from (problems := list(self.check_card(card)))
        if any(problem.severity == "error" for problem in problems):
            return
        if card.type == "Elite" and requirement_of(card, self.book) == Requirement():
            message = "This Elite requires nothing, so it plays as any creature does."
            yield Problem("no-requires", message, "warning", column=REQUIRES)
        if not self.is_token(card) and has_label(card, TAG, "Token"):
            message = "This is in decks and packs, despite its tag. "
            message += "For a token, write the type Token."
            yield Problem("not-a-token", message, "warning", column=TAGS)


def _card_type(kind: CardType) -> CardType:
    unread = KEYWORDS, *[REQUIRES] * kind.is_token
    columns = tuple(column for column in kind.may_have if column not in unread)
    return replace(kind, may_have=columns, aliases=_ALIASES.get(kind.name, ()))


class LivingHell(RulebookGame):
    reads = LivingHellSchema
    rules_version = 3
    usual_deck_size = 40


GAME = game_with(LivingHellSchema.beside(Path(__file__)))
