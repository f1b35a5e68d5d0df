"""Finding a pool's cards by what people call them."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

from decklab.errors import InputError, Problem
from decklab.model.card import Card, Draft
from decklab.model.escaping import quoted, shortened
from decklab.model.spelling import did_you_mean, fold, fold_case, nearest, one_line

_MOST_LISTED = 8
# Comparing spellings is slow, so a large pool offers only the names that begin or end alike.
_MOST_COMPARED = 300
_NEIGHBOURS = 20


def tagged(card: Card | Draft) -> str:
    return f"{card.name} ({card.id})"


def _grouped(cards: Iterable[Card], key: Callable[[Card], str]) -> dict[str, list[Card]]:
    groups: dict[str, list[Card]] = {}
    for card in cards:
        groups.setdefault(key(card), []).append(card)
    return groups


def _id_key(text: str) -> str:
    """A column of ids that has passed through a data frame may hold 11 as "11.0"."""
    return fold(text).removesuffix(".0")


def _tag_key(text: str) -> str:
    """The same key for "Imp (7)", "imp(7)" and "Imp [ 7 ]"."""
    key = fold(text).replace("[", "(").replace("]", ")")
    return key.replace(" (", "(").replace("( ", "(").replace(" )", ")").replace(".0)", ")")


class CardNames:
    """An index of cards by name, by id and by "Name (id)"."""

    def __init__(self, cards: Sequence[Card], drafts: Sequence[Draft]) -> None:
        self.cards, self._draft_list = cards, drafts
        self._exact_tags = _grouped(cards, tagged)
        self.longest = max(map(len, self._exact_tags), default=0)
        self._exact_ids = _grouped(cards, lambda card: card.id)
        self._accented_names = _grouped(cards, lambda card: fold_case(card.name))

    # A search makes thousands of pools, and only asks each for a label. That needs none of these.

    @cached_property
    def _tags(self) -> dict[str, list[Card]]:
        return _grouped(self.cards, lambda card: _tag_key(tagged(card)))

    @cached_property
    def _ids(self) -> dict[str, list[Card]]:
        return _grouped(self.cards, lambda card: _id_key(card.id))

    @cached_property
    def _names(self) -> dict[str, list[Card]]:
        return _grouped(self.cards, lambda card: fold(card.name))

    @cached_property
    def _drafts(self) -> dict[str, Draft]:
        return {fold(text): at for at in self._draft_list for text in (at.id, at.name, tagged(at))}

    @cached_property
    def letters(self) -> str:
        """Each character of the names, once."""
        return "".join(sorted({letter for card in self.cards for letter in card.name}))

    @cached_property
    def families(self) -> set[str]:
        """The folded "imp" of each name such as "Imp - Elder"."""
        return {name.partition(" - ")[0] for name in self._names if " - " in name}

    def named(self, text: str) -> Sequence[Card]:
        """The cards of that name. Accents are free unless they tell two names apart."""
        return self._accented_names.get(fold_case(text)) or self._names.get(fold(text), ())

    def with_id(self, text: str) -> Sequence[Card]:
        return self._exact_ids.get(text) or self._ids.get(_id_key(text), ())

    def find(self, text: str) -> Sequence[Card]:
        """Every card that `text` may mean: none, one, or several."""
        return (
            self._exact_tags.get(text)
            or self.named(text)
            or self._tags.get(_tag_key(text))
            or self.with_id(text)
        )

    def card(self, text: str) -> Card:
        """The one card that `text` means. An id wins over a name."""
        text = one_line(text)
        cards = self._exact_ids.get(text) or self.find(text)
        if len(cards) != 1:
            raise InputError(ambiguous(text, cards) if cards else self.unknown(text))
        return cards[0]

    def draft(self, text: str) -> Draft | None:
        return self._drafts.get(fold(text)) if text else None

    def knows(self, text: str) -> bool:
        """Whether a card or a draft has that name."""
        return bool(self.named(text) or self.draft(text))

    def label(self, card: Card) -> str:
        """The shortest text that means this card and no other."""
        rivals = (self.find(card.name), self._exact_ids.get(card.name, [card]))
        is_clear = all(len(cards) == 1 and cards[0].id == card.id for cards in rivals)
        return card.name if is_clear else tagged(card)

    def suggestion(self, text: str) -> str | None:
        """The name that `text` is most likely a misspelling of."""
        key = fold(text)
        keys: Iterable[str] = self._names
        if len(self._names) > _MOST_COMPARED:
            forwards, backwards = self._sorted_names
            keys = [*_around(key, forwards), *(k[::-1] for k in _around(key[::-1], backwards))]
        found = nearest(key, keys)
        return self._names[found][0].name if found else None

    @cached_property
    def _sorted_names(self) -> tuple[list[str], list[str]]:
        return sorted(self._names), sorted(key[::-1] for key in self._names)

    def unknown(self, text: str, *, suggest: bool = True) -> Problem:
        """The problem with a text that means no card."""
        if draft := self.draft(text):
            message = (
                f"{quoted(text)} is a draft or was cut, so it is not in the pool. To use it, "
                f"clear its mark on line {draft.line} of the card file."
            )
        elif not text:
            message = "No card is named here. Fill in its name, or remove the entry."
        elif self.with_id(text):
            message = f"{quoted(text)} stands alone. Write a count and then the card's name or id."
        else:
            hint = did_you_mean(self.suggestion(text)) if suggest else ""
            message = f"No card is called {quoted(text)}.{hint or ' Check it against the pool.'}"
        return Problem("unknown-card", message)


def _around(key: str, keys: list[str]) -> list[str]:
    middle = bisect_left(keys, key)
    return keys[max(0, middle - _NEIGHBOURS) : middle + _NEIGHBOURS]


def ambiguous(text: str, cards: Sequence[Card], prefix: str = "") -> Problem:
    """The problem with a text that means several cards. `prefix` starts each line to type."""
    choices = [f'"{prefix}{shortened(tagged(c))}" for {_summary(c)}' for c in cards[:_MOST_LISTED]]
    if len(cards) > _MOST_LISTED:
        choices.append(f"one of {len(cards) - _MOST_LISTED:,} more")
    message = f"{quoted(text)} fits {len(cards):,} cards. Write {'; or '.join(choices)}."
    return Problem("ambiguous-card", message)


def _summary(card: Card) -> str:
    values = [f"{k} {shortened(str(v))}" for k, v in card.values.items() if v is not None]
    return f"the {card.type} with {', '.join(values)}" if values else f"the {card.type}"
