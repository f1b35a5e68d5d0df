"""The names of a match, and what its story has to remember from one event to the next."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from decklab.engine.assembly.cards import Assembly
from decklab.engine.events import Cast, Cause, Event, Secret
from decklab.engine.records.position import EVERYONE, FIRST_CARD, Piece
from decklab.model.pool import Deck
from decklab.rulebook.book import Rulebook


@dataclass(frozen=True)
class Mention:
    """A piece in a sentence. `{0}` names its side too, and `{0:bare}` only the card."""

    cast: Cast
    piece: Piece
    seen_by: int
    is_withheld: bool = False

    def __format__(self, how: str) -> str:
        cast, piece = self.cast, self.piece
        if piece.id < FIRST_CARD:
            return cast.names[piece.side]
        unseen = "face-down card" if piece.face_down else "card"
        name = unseen if self.is_withheld else cast.label(piece.card)
        if how == "bare":
            return f"a {name}" if self.is_withheld else name
        return f"{cast.possessive(piece.side)} {name}"


@dataclass(frozen=True)
class Reason:
    """The ability at work: its `holder`, and the keyword or rule that it is written under."""

    holder: Piece
    name: str
    type: str


class BookCast(Cast):
    """`actor` is the piece that took the present action. `hint` says what the next event is."""

    def __init__(self, decks: Sequence[Deck], book: Rulebook) -> None:
        super().__init__(decks)
        assembly = Assembly(book, self)
        self.book, self.numbering, self.origins = book, assembly.numbering, assembly.origins
        self.reason: Reason | None = None
        self.actor, self.hint = 0, ""

    def mention(self, piece: Piece, also_seen_by: int = 0) -> Mention:
        return Mention(self, piece, piece.seen_by | also_seen_by)

    def take_hint(self) -> str:
        hint, self.hint = self.hint, ""
        return hint

    def say(self, type_: str, side: int, sentence: str, *parts: object, **fields: Any) -> Event:
        """`sentence` is a format, with no full stop. Users' text goes in the parts."""
        words = [self.mention(part) if isinstance(part, Piece) else part for part in parts]
        named = [word for word in words if isinstance(word, Mention)]
        card = next((at.piece.card for at in named if at.piece.id >= FIRST_CARD), None)
        cause = Cause("rule")
        if reason := self.reason:
            is_card = reason.holder.id >= FIRST_CARD
            cause = Cause(reason.type, reason.holder.card if is_card else None)
            sentence += self._because(reason, words, named)
        mentions = [word for word in words if isinstance(word, Mention)]
        known_to = [
            p for p in range(len(self.names)) if all(at.seen_by >> p & 1 for at in mentions)
        ]
        secret = None
        if len(known_to) < len(self.names):
            secret = Secret(known_to, f"{sentence}.".format(*map(self._withheld, words)))
        text = f"{sentence}.".format(*words)
        return Event(type_, text, side, card, cause=cause, secret=secret, **fields)

    def _because(self, reason: Reason, words: list[object], named: list[Mention]) -> str:
        """Adds its own parts to the words."""
        holder = reason.holder
        is_plain = holder.id < FIRST_CARD or holder.id in (
            self.actor,
            *(at.piece.id for at in named),
        )
        parts = [*[self.mention(holder)] * (not is_plain), *[reason.name] * bool(reason.name)]
        places = [
            f"{{{len(words) + n}{':bare' * isinstance(at, Mention)}}}" for n, at in enumerate(parts)
        ]
        words += parts
        return f" ({', '.join(places)})" * bool(parts)

    def _withheld(self, word: object) -> object:
        if not isinstance(word, Mention):
            return word
        everyone = EVERYONE & (1 << len(self.names)) - 1
        return Mention(self, word.piece, word.seen_by, word.seen_by & everyone != everyone)
