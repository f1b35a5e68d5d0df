"""Sentences about cards that not every player may hear named."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

from decklab.engine.events import Event, Secret


def numbered(name: str, copy: int) -> str:
    """A card that is alone of its name is copy 0."""
    return f"{name} no. {copy}" if copy else name


@dataclass(frozen=True)
class Mention:
    """A card in a sentence. `{0}` says whose it is too, and `{0:bare}` only names it.

    Its `note` follows in brackets, for those who can see it.
    """

    piece: int
    name: str
    whose: str
    seen_by: int
    if_unseen: str = "card"
    note: str = ""
    article: str = ""
    copy: int = 0

    def __format__(self, how: str) -> str:
        name = numbered(self.name, self.copy) + f" ({self.note})" * bool(self.note)
        return f"{self.article}{name}" if how == "bare" else f"{self.whose} {name}"

    def known_to_all(self, players: int) -> Self:
        is_seen = all(self.seen_by >> player & 1 for player in range(players))
        return (
            self if is_seen else replace(self, name=self.if_unseen, note="", article="a ", copy=0)
        )


@dataclass(frozen=True)
class _Several:
    parts: tuple[object, ...]

    def __format__(self, how: str) -> str:
        counts = Counter(format(part, how) for part in self.parts)
        *first, last = (_counted(name, count) for name, count in counts.items())
        return f"{', '.join(first)} and {last}" if first else last


def _counted(name: str, count: int) -> str:
    if count == 1:
        return name
    return f"{count} cards" if name == "a card" else f"{name} ×{count}"


@dataclass(frozen=True)
class Sentence:
    """`form` is a format with no full stop, so users' text goes in the `words`.

    Sentences that differ only in the word at `many` can be told as one.
    """

    form: str
    words: tuple[object, ...]
    players: int
    many: int | None = None

    @property
    def text(self) -> str:
        return f"{self.form}.".format(*self.words)

    @property
    def secret(self) -> Secret | None:
        seen = [mention.seen_by for mention in _mentions(self.words)]
        known_to = [
            player for player in range(self.players) if all(by >> player & 1 for by in seen)
        ]
        if len(known_to) == self.players:
            return None
        return Secret(known_to, self.with_mentions(lambda at: at.known_to_all(self.players)).text)

    def with_mentions(self, change: Callable[[Mention], Mention]) -> Self:
        def changed(word: object) -> object:
            if isinstance(word, _Several):
                return _Several(tuple(map(changed, word.parts)))
            return change(word) if isinstance(word, Mention) else word

        return replace(self, words=tuple(map(changed, self.words)))

    def joined_to(self, later: Self) -> Self | None:
        if (at := later.many) is None or self._with(at, None) != later._with(at, None):
            return None
        word = self.words[at]
        return self._with(
            at, _Several((*(word.parts if isinstance(word, _Several) else [word]), later.words[at]))
        )

    def _with(self, at: int, word: object) -> Self:
        return replace(self, words=(*self.words[:at], word, *self.words[at + 1 :]))


def _mentions(words: Iterable[object]) -> list[Mention]:
    parts = [
        part for word in words for part in (word.parts if isinstance(word, _Several) else [word])
    ]
    return [part for part in parts if isinstance(part, Mention)]


@dataclass(frozen=True)
class Told(Event):
    """`pieces` are the players and cards that it is about, in the order of its words."""

    sentence: Sentence | None = None
    pieces: tuple[int, ...] = ()

    def shows_card_to(self, place: int | None) -> bool:
        """Whether a player hears the name of the first card that it mentions."""
        mentions = _mentions(self.sentence.words if self.sentence else ())
        return bool(mentions) and (place is None or bool(mentions[0].seen_by >> place & 1))

    def with_note(self, note: str) -> Self:
        """On the first card that it mentions."""
        assert self.sentence
        words = self.sentence.words
        at, card = next((n, word) for n, word in enumerate(words) if isinstance(word, Mention))
        return self._saying(self.sentence._with(at, replace(card, note=note)))

    def with_copies(self, copies: Mapping[tuple[int, str], int]) -> Self:
        """With the numbers that tell cards of one name apart, by piece and name."""

        def with_copy(card: Mention) -> Mention:
            return replace(card, copy=copies.get((card.piece, card.name), 0))

        if not self.sentence:
            return self
        told = self._saying(self.sentence.with_mentions(with_copy))
        is_private = self.secret and not self.secret.others_hear
        return replace(told, secret=self.secret) if is_private else told

    def _saying(self, sentence: Sentence) -> Self:
        return replace(self, text=sentence.text, secret=sentence.secret, sentence=sentence)


def shortened(events: Sequence[Event]) -> list[Event]:
    """Of a run of like events, the last tells them all, and the others become minor."""
    told, last = list(events), None
    for index, event in enumerate(events):
        if event.minor or not isinstance(event, Told) or not event.sentence:
            continue
        sentence = event.sentence
        if last and (joined := last[1].joined_to(sentence)):
            told[last[0]] = replace(events[last[0]], minor=True)
            told[index], sentence = event._saying(joined), joined
        last = index, sentence
    if told and all(event.minor for event in told):  # A decision is never left untold.
        told[0] = replace(told[0], minor=False)
    return told
