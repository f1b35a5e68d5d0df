"""What one player calls the players and the cards, so that two of a name can be told apart."""

from collections import defaultdict
from functools import cached_property

from decklab.engine.records.position import STRANDED, Game, Piece
from decklab.engine.records.reading import card_of, cards_in_play, is_player
from decklab.engine.story.cast import BookCast
from decklab.engine.story.phrases import numbered


class Naming:
    """For the present position. With no `viewer`, every card is seen."""

    def __init__(self, game: Game, cast: BookCast, viewer: int | None) -> None:
        self._game, self._cast, self._viewer = game, cast, viewer

    def sees(self, piece: Piece) -> bool:
        return self._viewer is None or bool(piece.seen_by >> self._viewer & 1)

    def copy(self, piece: Piece) -> int:
        """Which it is, from the left, of those on its side that have its name. Alone it is 0."""
        return self._copies.get(piece.id, 0)

    def bare(self, piece: Piece) -> str:
        return numbered(self._label(piece), self.copy(piece))

    def name(self, piece: Piece, oneself: str = "you") -> str:
        """With whose it is, unless it is the viewer's own or nobody's."""
        is_own = piece.side == self._viewer
        if is_player(piece):
            return oneself if is_own else self._cast.names[piece.side]
        is_plain = is_own or self._game.rules.zones[piece.zone].shared
        return f"{self._cast.possessive(piece.side)} " * (not is_plain) + self.bare(piece)

    def site(self, side: int, number: int) -> str:
        holder = self._game.sites[side][number % STRANDED].holder
        return self.bare(self._game.pieces[holder]) if holder else "the stranded group"

    def _label(self, piece: Piece) -> str:
        if self.sees(piece):
            return self._cast.label(piece.card)
        return f"face-down {self._cast.type(piece)}" if piece.in_play else "hidden card"

    @cached_property
    def _copies(self) -> dict[int, int]:
        game, groups = self._game, defaultdict[object, list[Piece]](list)
        for player in game.players:
            for piece in cards_in_play(game, player):
                groups[piece.side, self._label(piece)].append(piece)
        return {
            piece.id: number
            for group in groups.values()
            for number, piece in enumerate(sorted(group, key=self._place), 1)
            if len(group) > 1
        }

    def _place(self, piece: Piece) -> int:
        return piece.site if card_of(self._game, piece).needs_site else piece.lane
