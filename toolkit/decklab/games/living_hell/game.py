"""Living Hell: its `game.toml`, and the words and warnings that a rulebook cannot give."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from decklab.effects.english import sentences
from decklab.effects.tree import Ability, Requirement, Step, every
from decklab.effects.words import DISCARD, TAG, Event, Pick, Verb, Who
from decklab.errors import Problem
from decklab.games.definition import GameDefinition, game_with
from decklab.model.card import TAGS, Card
from decklab.model.design import Odds
from decklab.model.pool import Deck
from decklab.model.schema import CardType
from decklab.rulebook.card_text import (
    EFFECT,
    KEYWORDS,
    REQUIRES,
    effect_of,
    has_label,
    requirement_of,
)
from decklab.rulebook.english import setting_on
from decklab.rulebook.schema import BuiltInSchema, RulebookSchema
from decklab.rulebook.text_checks.triggers import spelled

_ALIASES = {
    "Creature": ("criatura",),
    "Spell": ("hechizo", "conjuro", "feitiço", "magia"),
    "Trap": ("trampa", "armadilha"),
    "Weapon": ("arma",),
    "Boost": ("mejora", "potenciador", "impulso", "reforço"),
    "Token": ("ficha",),
}
_MEANINGS = {
    "guard": "it must be attacked before other creatures",
    "pierce": "when it beats a Defense, the opponent loses the difference in life",
    "direct": "it may attack the opponent past any creatures",
    "ward": "the opponent's effects cannot choose it",
    "tough": "combat does not destroy it",
    "deadly": "it destroys any creature that it fights",
    "drain": "its owner gains the life that its attacks take",
    "twice": "it may attack twice a turn",
    "harmless": "it cannot attack",
}
_CHECKS = {
    "Summons": ("cannot-summon",),
    "Weapons": ("cannot-equip",),
    "Searches": ("cannot-find", "too-many-tokens"),
}


class LivingHellSchema(BuiltInSchema):
    def adapted(self) -> RulebookSchema:
        """Keywords stand in `effect`. A column of them may hold anything, and is not read."""
        return replace(
            self,
            columns=tuple(column for column in self.columns if column.name != KEYWORDS),
            types=tuple(map(_card_type, self.types)),
            check_card=self._problems_of,
        )

    def _problems_of(self, card: Card) -> Iterator[Problem]:
        yield from (problems := list(self.check_card(card)))
        if any(problem.severity == "error" for problem in problems):
            return
        for ability in effect_of(card, self.book).abilities:
            if why := _why_idle(ability, self.is_token(card)):
                message = f'Under "{spelled(ability.trigger)}": {why}.'
                yield Problem("bad-effect", message, column=EFFECT)
        if card.type == "Boost" and not effect_of(card, self.book).abilities:
            yield Problem("no-effect", "This Boost does nothing.", "warning", column=EFFECT)
        if card.type == "Elite" and requirement_of(card, self.book) == Requirement():
            message = "This Elite requires nothing, so it plays as any creature does."
            yield Problem("no-requires", message, "warning", column=REQUIRES)
        if not self.is_token(card) and has_label(card, TAG, "Token"):
            message = "This is in decks and packs, despite its tag. "
            message += "For a token, write the type Token."
            yield Problem("not-a-token", message, "warning", column=TAGS)


def _why_idle(ability: Ability, is_token: bool) -> str:
    """What could do nothing in this game, though it might in another."""
    event, who, steps = ability.event, ability.trigger.who, list(every(Step, ability))
    fetched = (step.target for step in steps if step.verb in (Verb.TAKE, Verb.SUMMON))
    is_fetched = any(cards and cards.pick is Pick.SELF for cards in fetched)
    if is_token and (is_fetched or (event, who) == (Event.DISCARDED, Who.SELF)):
        return "a Token ceases to exist when it leaves play"
    if not any((step.verb, step.name) == (Verb.ADD, "summons") for step in steps):
        return ""
    if (event, who) == (Event.END, Who.SELF):
        return "the turn is over, so its owner cannot summon"
    is_theirs = who is Who.ENEMY and event in (Event.ATTACKS, Event.SUMMONED, Event.PLAYED)
    if is_theirs or (event, who) == (Event.ATTACKED, Who.SELF):
        return "it fires in the opponent's turn, when its owner cannot summon"
    return ""


def _card_type(kind: CardType) -> CardType:
    unread = KEYWORDS, *[REQUIRES] * kind.is_token
    columns = tuple(column for column in kind.may_have if column not in unread)
    return replace(kind, may_have=columns, aliases=_ALIASES.get(kind.name, ()))


class LivingHell(GameDefinition):
    reads = LivingHellSchema
    rules_version = 4
    usual_deck_size = 40

    def __init__(self, schema: RulebookSchema) -> None:
        super().__init__(schema)
        self.checks = _CHECKS

    def check_demands(self, deck: Deck) -> list[Problem]:
        return [
            replace(problem, code="cannot-summon") if problem.code == "cannot-play" else problem
            for problem in super().check_demands(deck)
        ]

    def opening_odds(self, deck: Deck) -> list[Odds]:
        return [odds for odds in super().opening_odds(deck) if odds.key != "turn_1"]

    def rules_text(self, card: Card) -> str:
        """With what its keywords mean, since the game has no rules page."""
        effect = effect_of(card, self.book)
        setting = replace(
            setting_on(card, self.book),
            zone_words={DISCARD: "discard area"},
            card_words={"supports": "support card"},
        )
        used = dict.fromkeys(str(step.keyword) for step in every(Step, effect))
        meanings = (f"{at.title()} means that {_MEANINGS[at]}." for at in used if at in _MEANINGS)
        told = sentences(effect, setting, requirement_of(card, self.book))
        return " ".join([told, *meanings]).strip()


GAME = game_with(LivingHellSchema.beside(Path(__file__)))
