"""The contest's card list, as a pool that is played by the `lanes` rulebook."""

import csv
import shutil
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import decklab
from decklab.errors import InputError, Problem
from decklab.games.bundled import bundled_pools

DECK_SIZE = 30
OFFERED = 3
DRAFTED_FROM = 60
KINDS = CREATURE, GREEN, RED, BLUE = ("creature", "itemGreen", "itemRed", "itemBlue")
KEYWORDS = {
    "B": "breakthrough",
    "C": "charge",
    "D": "drain",
    "G": "guard",
    "L": "lethal",
    "W": "ward",
}
_TARGETS = {GREEN: "ally", RED: "enemy", BLUE: "enemy target"}


@dataclass(frozen=True)
class ListedCard:
    """A line of the list. `letters` are its keywords, with a dash for each that it lacks."""

    id: str
    name: str
    kind: str
    cost: int
    attack: int
    defense: int
    letters: str
    own_life: int
    enemy_life: int
    draws: int

    @property
    def keywords(self) -> list[str]:
        return [keyword for letter, keyword in KEYWORDS.items() if letter in self.letters]


@dataclass(frozen=True)
class CardList:
    cards: Mapping[str, ListedCard]
    pool: decklab.Pool

    def deck(self, name: str, ids: Iterable[str]) -> decklab.Deck:
        return decklab.Deck(name, self.pool, Counter(ids))

    def offers(self, dice: Random) -> list[list[ListedCard]]:
        """A draft: the cards to choose between, for each card of a deck."""
        some = dice.sample(list(self.cards.values()), min(DRAFTED_FROM, len(self.cards)))
        return [dice.sample(some, OFFERED) for _ in range(DECK_SIZE)]


def read_card_list(path: Path) -> CardList:
    cards = {}
    for number, line in enumerate(path.read_text(encoding="utf-8-sig").splitlines(), 1):
        if not line.partition("//")[0].strip():
            continue
        try:
            card = _listed_card(line)
        except ValueError as error:
            message = f"This is not a card of the contest: {error}."
            raise InputError(Problem("bad-card", message, file=str(path), line=number)) from None
        cards[card.id] = card
    if len(cards) < OFFERED:
        raise InputError(Problem("few-cards", f"A draft needs {OFFERED} cards.", file=str(path)))
    return CardList(cards, _pool_of(cards.values()))


def _listed_card(line: str) -> ListedCard:
    card_id, name, kind, *cells = (cell.strip() for cell in line.split(";"))
    cost, attack, defense, letters, own_life, enemy_life, draws = cells[:7]
    if kind not in KINDS:
        raise ValueError(f"its type is none of {', '.join(KINDS)}")
    stats = int(cost), int(attack), int(defense)
    changes = int(own_life), int(enemy_life), int(draws)
    return ListedCard(card_id, name, kind, *stats, letters, *changes)


def _pool_of(cards: Iterable[ListedCard]) -> decklab.Pool:
    with TemporaryDirectory() as folder:
        shutil.copy(bundled_pools()["lanes"] / "game.toml", folder)
        with Path(folder, "cards.csv").open("w", encoding="utf-8", newline="") as file:
            table = csv.writer(file)
            table.writerow(["id", "name", "type", "cost", "attack", "health", "keywords", "effect"])
            table.writerows(map(_row, cards))
        return decklab.load_pool(folder)


def _row(card: ListedCard) -> list[object]:
    steps = _steps_on_target(card) + _steps_on_players(card)
    effect = f"play: {', '.join(steps)}" if steps else ""
    if card.kind != CREATURE:
        return [card.id, card.name, "Item", card.cost, "", "", "", effect]
    stats = card.cost, card.attack, card.defense
    return [card.id, card.name, "Creature", *stats, ", ".join(card.keywords), effect]


def _steps_on_target(card: ListedCard) -> list[str]:
    if card.kind == CREATURE:
        return []
    verb = "give" if card.kind == GREEN else "remove"
    steps = [f"{verb} {{}} {keyword}" for keyword in card.keywords]
    if card.attack or card.defense > 0:
        steps.append(f"buff {{}} {card.attack:+}/+{max(card.defense, 0)}")
    if card.attack < 0:
        # Otherwise what was taken below 0 would count against a later buff.
        steps.append("if attack of it = 0 then set attack of it to 0")
    if card.defense < 0:
        steps.append(f"damage {-card.defense} to {{}}")
    if not steps and card.kind != BLUE:
        steps.append("pick {}")
    return [step.format("it" if n else _TARGETS[card.kind]) for n, step in enumerate(steps)]


def _steps_on_players(card: ListedCard) -> list[str]:
    own, enemy = card.own_life, card.enemy_life
    steps = {
        f"heal {own}": own > 0,
        f"lose {-own}": own < 0,
        f"heal {enemy} to opponents": enemy > 0,
        f"damage {-enemy}": enemy < 0,
        f"extra draws +{card.draws}": card.draws > 0,
    }
    return [step for step, applies in steps.items() if applies]
