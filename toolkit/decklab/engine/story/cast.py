"""The names of a match, and what its story has to remember from one event to the next."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from decklab.engine.assembly.linking import Linker
from decklab.engine.events import Cast, Cause, Event
from decklab.engine.records.actions import nth_number_of, own_move_of, subject_of, target_of
from decklab.engine.records.position import EVERYONE, FIRST_CARD, Game, Piece
from decklab.engine.records.reading import is_player, stat_of
from decklab.engine.story.phrases import Mention, Sentence, Told
from decklab.model.pool import Deck
from decklab.rulebook.book import Move


class Shown(NamedTuple):
    """A piece that some players see in an event, who may not see it otherwise."""

    piece: Piece
    to: int = EVERYONE
    note: str = ""


@dataclass(frozen=True)
class Reason:
    """The ability at work: its `holder`, and the keyword or rule that it is written under."""

    holder: Piece
    name: str
    type: str


class BookCast(Cast):
    """The present action is `actor`'s, `acting_by` a keyword or rule.

    `hint` says what the next event is. `blow` is an attacker, a target and an amount that have been
    told, and `going_out` a side whose cards are being cleared away.
    """

    def __init__(self, decks: Sequence[Deck], linker: Linker, game: Game) -> None:
        super().__init__(decks)
        self.game = game
        self.book, self.numbering, self.origins = (
            linker.book,
            linker.numbering,
            linker.origins(self),
        )
        self.reason: Reason | None = None
        self.is_shuffling_in = False
        self.actor, self.acting_by, self.hint = 0, "", ""
        self.blow = 0, 0, 0
        self.going_out: int | None = None

    def parts_of_move(self, action: int) -> tuple[Move, dict[str, int], int]:
        """Of one of the game's Python: the pieces by their parameters, and the number."""
        move = list(self.book.moves.values())[own_move_of(action)]
        chosen = zip(move.choices, (subject_of(action), target_of(action)), strict=False)
        pieces = {name: piece for (name, _), piece in chosen}
        return move, pieces, move.numbers[nth_number_of(action)]

    def with_numbers(self, piece: Piece, only_if_changed: bool = False) -> Shown:
        """A card in play with its present stats of combat, as in "Imp (3/2)"."""
        pair, health = self.book.names.pair, self.book.combat and self.book.combat.health
        if is_player(piece) or not set(pair) <= set(self.book.types[self.type(piece)].stats):
            return Shown(piece, 0)
        now = [
            stat_of(self.game, piece, self.numbering.stat(name)) - piece.damage * (name == health)
            for name in pair
        ]
        is_known = only_if_changed and now == list(map(self.cards[piece.card].stat, pair))
        return Shown(piece, 0, "" if is_known else "/".join(map(str, now)))

    def type(self, piece: Piece) -> str:
        return self.cards[piece.card].type

    def take_hint(self) -> str:
        hint, self.hint = self.hint, ""
        return hint

    def say(
        self,
        type_: str,
        side: int,
        form: str,
        *parts: object,
        many: int | None = None,
        **fields: Any,
    ) -> Event:
        """As in `Sentence`. Where the first part is the player's name, their cards are "their"."""
        shown = [Shown(part, 0) if isinstance(part, Piece) else part for part in parts]
        pieces = [part.piece for part in shown if isinstance(part, Shown)]
        own = side if parts and parts[0] == self.names[side] else None
        words = [self._mention(part, own) if isinstance(part, Shown) else part for part in shown]
        cause = Cause("rule")
        if reason := self.reason:
            cause = Cause(
                reason.type, reason.holder.card if reason.holder.id >= FIRST_CARD else None
            )
            because = self._because(reason, [piece.id for piece in pieces], words)
            places = (
                f"{{{len(words) + n}{':bare' * isinstance(at, Mention)}}}"
                for n, at in enumerate(because)
            )
            form += f" ({', '.join(places)})" * bool(because)
            words += because
        sentence = Sentence(form, tuple(words), len(self.names), many)
        card = next((piece.card for piece in pieces if piece.id >= FIRST_CARD), None)
        fields |= {"cause": cause, "secret": sentence.secret, "sentence": sentence}
        return Told(
            type_, sentence.text, side, card, pieces=tuple(at.id for at in pieces), **fields
        )

    def _mention(self, shown: Shown, own: int | None) -> Mention | str:
        piece = shown.piece
        if piece.id < FIRST_CARD:
            return "themselves" if piece.side == own else self.names[piece.side]
        whose = "their" if piece.side == own else self.possessive(piece.side)
        if (zone := self.book.zones.get(name := self.numbering.zones[piece.zone])) and zone.shared:
            whose = f"the {name}'s"
        if_unseen = f"face-down {self.type(piece)}" if piece.face_down and piece.in_play else "card"
        seen_by = piece.seen_by | shown.to
        return Mention(piece.id, self.label(piece.card), whose, seen_by, if_unseen, shown.note)

    def _because(
        self, reason: Reason, named: list[int], words: list[object]
    ) -> list[Mention | str]:
        """The card at work, unless that is plain already, and its keyword or rule."""
        holder = reason.holder
        is_plain = holder.id < FIRST_CARD or holder.id in (self.actor, *named)
        card = [] if is_plain else [self._mention(Shown(holder, 0), None)]
        is_said = reason.name in ("", self.acting_by) or f'"{reason.name}"' in words
        return card if is_said else [*card, reason.name]
