"""A game set up to order, and played in words: give, play, assert."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from decklab.engine.flow.dealing import _set_out_the_rest
from decklab.engine.machine.settling import settle
from decklab.engine.records.actions import NO_ACTION
from decklab.engine.records.position import EVERYONE, HOME, STRANDED
from decklab.engine.records.reading import card_of, cards_in, viewers_of
from decklab.engine.records.setup import DECK, HAND
from decklab.engine.table.links import link_into_play, link_to_pile, unlink
from decklab.games.hallowed_grounds.game import GAME
from decklab.model.card import Card
from tests.hallowed_grounds.boards import card_at, kind_of, sites_of
from tests.hallowed_grounds.cards import castle, decks_of, ground
from tests.support.checker import seat_decks
from tests.support.scene import BaseScene, ids

CASTLE = castle()
BLANK = ground(capacity=0, name="blank")  # Never playable, so drawing it adds no choice.


@dataclass(frozen=True)
class Side:
    """One player's cards.

    Each of `grounds` is a Ground followed by the Braves on it, each of `stranded` is a group of
    Braves, and `guards` stand in the Castle. The library is listed from the top down.
    """

    hand: Sequence[Card] = ()
    grounds: Sequence[Sequence[Card]] = ()
    guards: Sequence[Card] = ()
    stranded: Sequence[Sequence[Card]] = ()
    life: int | None = None
    library: Sequence[Card] = (BLANK,) * 5
    castle: Card = CASTLE

    @property
    def cards(self):
        board = [card for row in (*self.grounds, *self.stranded, self.guards) for card in row]
        return [self.castle, *board, *self.hand, *self.library]


class Move(NamedTuple):
    """An action in card ids. Copies of a card on the board read alike: name them apart."""

    type: str
    card: str | None = None
    target: str | tuple[str, ...] | None = None
    opponent: int | None = None


END = Move("end-turn")


def play(card, on=None):
    return Move("play-brave", card.id, on.id) if on else Move("play-ground", card.id)


def rescue(card, *group):
    return Move("rescue", card.id, tuple(ids(*group)))


def move(card, to):
    return Move("move", card.id, to.id)


def attack(card, target, of=1):
    return Move("attack", card.id, target.id, of)


class Scene(BaseScene):
    """Player 0's second turn, after the draw, with each side as given. Keywords are rule options.

    With `opening`, it is the game's first turn instead, and a side has only its Castle and
    library. Players move in the order of their sides.
    """

    def __init__(self, *sides, agents="heuristic", seed=0, opening=False, **rules):
        self.decks = decks_of(*(side.cards for side in sides), **rules)
        self.simulator, self.narrator = seat_decks(self.decks, agents, seed)
        self.simulator.deal(0)
        for place, side in enumerate(sides):
            self._set_out(place, side)
        if opening:
            self.simulator.begin()
        else:
            self._begin_second_round(sides)

    def tell(self, move):
        events = self.simulator.apply_and_tell(self._find(move), self.narrator.cast)
        return " ".join(event.text for event in self.narrator.retold(events) if not event.minor)

    # Looking. Cards are sorted ids, as `ids` gives them.

    @property
    def result(self):
        """The winner and the ending, or None while the game goes on."""
        end = self.simulator.game.board
        return (end.winner, GAME.endings[end.ending]) if self.simulator.over else None

    def sites(self, place):
        return list(sites_of(self.player(place)).values())

    def braves(self, place, on=None):
        sites = (site for site in self.sites(place) if on is None or site.id == on.id)
        return sorted(card for site in sites for card in site.group)

    def grounds(self, place):
        return sorted(site.id for site in self.sites(place) if site.type == "ground")

    def stranded(self, place):
        """The stranded groups."""
        return sorted(site.group for site in self.sites(place) if site.type == "stranded")

    def _read(self, action, state):
        told = self.narrator.action(action)
        card = card_at(state, told["creature"])["id"] if "creature" in told else told.get("card")
        if (kind := kind_of(told, state)) == "attack":
            return Move(kind, card, card_at(state, told["target"])["id"], told["target"]["player"])
        site = sites_of(state["players"][state["to_move"]]).get(told.get("site"))
        return Move(kind, card, tuple(site.group) if kind == "rescue" else site and site.id)

    # Setting up. Each card is moved from the deck to its place, and nothing fires.

    def _set_out(self, place, side):
        game, cast = self.simulator.game, self.narrator.cast
        dealt = list(cards_in(game, place, DECK))

        def take(card):
            index = [cast.id(piece.card) for piece in dealt].index(card.id)
            unlink(game, dealt[index])
            return dealt.pop(index)

        rows = [*enumerate(side.grounds, 1), (HOME, side.guards)]
        rows += enumerate(side.stranded, 1 + len(side.grounds) + STRANDED)
        for site, cards in rows:
            for piece in map(take, cards):
                piece.site, piece.seen_by = site, EVERYONE
                link_into_play(game, piece, place, card_of(game, piece).goes_to, 0)
        for zone, cards in (HAND, side.hand), (DECK, side.library[::-1]):
            for piece in map(take, cards):
                link_to_pile(game, piece, place, zone, False)
                piece.seen_by = viewers_of(game, place, zone)

    def _begin_second_round(self, sides):
        game, board = self.simulator.game, self.simulator.game.board
        _set_out_the_rest(game)
        for player, side in zip(game.players, sides, strict=True):
            life = side.castle.stat("defense") if side.life is None else side.life
            player.tallies[game.rules.life], player.rounds = life, 1 + (player.side == 0)
        board.dealt, board.turn, board.heard = game.pieces.count, len(sides) + 1, game.setup.heard
        board.unsettled = board.has_changed = True
        settle(game)
        self.simulator.take(NO_ACTION)
