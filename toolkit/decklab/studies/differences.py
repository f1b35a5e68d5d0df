"""The cards, rules and deck lists that differ between two versions of a pool."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from decklab.formats.folders import PYTHON_FILE
from decklab.games.opening import script_of
from decklab.model.pool import Deck, Pool
from decklab.model.rules import rule_text


@dataclass(frozen=True)
class CardDifference:
    """One cell of a card. Without a `stat`, the card was added or removed."""

    id: str
    name: str
    stat: str | None
    before: object
    after: object
    text: str


@dataclass(frozen=True)
class RuleDifference:
    option: str
    before: object
    after: object
    text: str


@dataclass(frozen=True)
class CopiesDifference:
    id: str
    name: str
    before: int
    after: int


@dataclass(frozen=True)
class DeckDifference:
    """Without `cards`, the deck was added or removed."""

    name: str
    cards: list[CopiesDifference]
    text: str


@dataclass(frozen=True)
class Differences:
    cards: list[CardDifference]
    rules: list[RuleDifference]
    decks: list[DeckDifference]

    @property
    def texts(self) -> list[str]:
        return [row.text for rows in (self.cards, self.rules, self.decks) for row in rows]


def differences(
    old: Pool, new: Pool, decks: Sequence[tuple[Deck | None, Deck | None]]
) -> Differences:
    lists = [row for pair in decks for row in _deck(*pair)]
    return Differences(list(_cards(old, new)), list(_rules(old, new)), lists)


def _rules(old: Pool, new: Pool) -> Iterator[RuleDifference]:
    """Of what only one rulebook declares, the keys that it writes."""
    was, now = ({**pool.schema.written, **pool.rules} for pool in (old, new))
    for name in {**was, **now}:
        before, after = was.get(name), now.get(name)
        is_written = name in old.schema.written or name in new.schema.written
        if before != after and (is_written or (name in was and name in now)):
            text = f"{name}: {rule_text(before)} to {rule_text(after)}"
            yield RuleDifference(name, before, after, text)
    before, after = (script.digest if script else None for script in map(script_of, (old, new)))
    if before != after:
        yield RuleDifference(PYTHON_FILE, before, after, f"{PYTHON_FILE}: its code differs")


def _shown(value: object) -> str:
    return f'"{value}"' if isinstance(value, str) else str(value).lower()


def _cards(old: Pool, new: Pool) -> Iterator[CardDifference]:
    for card_id in sorted(old.by_id.keys() | new.by_id.keys()):
        was, now = old.by_id.get(card_id), new.by_id.get(card_id)
        pool = new if now else old
        name = pool.label(pool.by_id[card_id])
        if not (was and now):
            text = f"{name}: {'added' if now else 'removed'}"
            yield CardDifference(card_id, name, None, None, None, text)
            continue
        for column in was.to_dict() | now.to_dict():
            if (before := was.to_dict().get(column)) != (after := now.to_dict().get(column)):
                text = f"{name}: {column.title()} {_shown(before)} to {_shown(after)}"
                yield CardDifference(card_id, name, column, before, after, text)


def _deck(old: Deck | None, new: Deck | None) -> Iterator[DeckDifference]:
    if old and new:
        if cards := list(_copies(old, new)):
            listed = ", ".join(f"{card.after - card.before:+} {card.name}" for card in cards)
            yield DeckDifference(new.name, cards, f"{new.name}: {listed}")
    elif deck := old or new:
        yield DeckDifference(deck.name, [], f"{deck.name}: {'added' if new else 'removed'}")


def _copies(old: Deck, new: Deck) -> Iterator[CopiesDifference]:
    for card_id in sorted(old.counts.keys() | new.counts.keys()):
        before, after = old.counts.get(card_id, 0), new.counts.get(card_id, 0)
        if before != after:
            pool = new.pool if after else old.pool
            yield CopiesDifference(card_id, pool.label(pool.by_id[card_id]), before, after)
