"""A game set up to order, and played in words: give, play, assert."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from decklab.games.hallowed_grounds.rules import board

from decklab.games.hallowed_grounds.game import GAME
from decklab.model.card import Card
from tests.hallowed_grounds.cards import castle, decks_of, ground
from tests.support.checker import seat_decks
from tests.support.scene import BaseScene, ids

CASTLE = castle()
BLANK = ground(capacity=0, name="blank")  # Never playable, so drawing it adds no choice.

# Under these rules any board can be laid straight from hand.
_SET_UP_RULES = {"deploy_to_castle": True, "capacity_scope": "card"}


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

    With `opening`, it is the game's first turn instead, and only a side's Castle and library
    count. Players move in the order of their sides.
    """

    def __init__(self, *sides, agents="heuristic", seed=0, opening=False, **rules):
        self.decks = decks_of(*map(_cards_of, sides), **rules)
        self.simulator, self.narrator = seat_decks(self.decks, agents, seed)
        self.simulator.deal(0)
        if opening:
            for place, side in enumerate(sides):
                self._stacker(place).stack_library(side.library)
            self.simulator.begin()
        else:
            self._set_up(sides)

    # Looking. Cards are sorted ids, as `ids` gives them.

    @property
    def result(self):
        """The winner and the ending, or None while the game goes on."""
        end = self.simulator.game.board
        return (end.winner, GAME.endings[end.ending]) if self.simulator.over else None

    def braves(self, place, on=None):
        player = self.player(place)
        return sorted(
            brave["id"]
            for brave in player["braves"]
            if on is None or player["sites"][brave["site"]]["id"] == on.id
        )

    def grounds(self, place):
        sites = self.player(place)["sites"]
        return sorted(site["id"] for site in sites if site["type"] == "ground")

    def stranded(self, place):
        """The stranded groups."""
        player = self.player(place)
        sites = enumerate(player["sites"])
        return sorted(_group(player, index) for index, site in sites if site["id"] is None)

    def _read(self, action, state):
        told, player = self.narrator.action(action), state["players"][state["to_move"]]
        card = player["braves"][told["brave"]]["id"] if "brave" in told else told.get("card")
        if told["type"] == "rescue":
            return Move("rescue", card, tuple(_group(player, told["site"])))
        if told["type"] == "attack":
            zone = "brave" if "target_brave" in told else "site"
            target = state["players"][told["opponent"]][f"{zone}s"][told[f"target_{zone}"]]
            return Move("attack", card, target["id"], told["opponent"])
        site = player["sites"][told["site"]]["id"] if "site" in told else None
        return Move(told["type"], card, site)

    # Setting up. Boards are laid by real play, so the engine keeps its own running totals.

    def _set_up(self, sides):
        pool = self.decks[0].pool
        self._play_by(pool.with_rules(_SET_UP_RULES))
        for place in range(len(self.decks)):
            self._stacker(place).stack_library([BLANK] * (pool.rules["opening_hand"] + 2))
        self.simulator.begin()
        for place, side in enumerate(sides):
            self._lay_board(place, side)
            if place == len(sides) - 1:
                self._play_by(pool)
            self._apply({"type": "end-turn"})
        for place, side in enumerate(sides):
            stacker = self._stacker(place)
            stacker.empty_hand()
            stacker.add_to_hand(side.hand)
            stacker.stack_library(side.library)
            if side.life is not None:
                stacker.player.life = side.life

    def _lay_board(self, place, side):
        for group in side.stranded:
            site = self._lay_ground(place, _scaffold(group), group)
            board.discard_ground(self.simulator.game, self._stacker(place).player, site)
        for card, *braves in side.grounds:
            self._lay_ground(place, card, braves)
        for card in side.guards:
            self._lay(place, card, type="play-brave", site=0)

    def _lay_ground(self, place, land, braves):
        site = len(self.player(place)["sites"])
        self._lay(place, land, type="play-ground")
        for card in braves:
            self._lay(place, card, type="play-brave", site=site)
        return site

    def _lay(self, place, card, **action):
        self._stacker(place).add_to_hand([card])
        self._apply({**action, "card": card.id})


def _group(player, site):
    return sorted(brave["id"] for brave in player["braves"] if brave["site"] == site)


def _scaffold(group):
    """The Ground that a stranded group has lost."""
    return ground(area=9_999, colour=group[0].text("colour"), name="lost")


def _cards_of(side):
    rows = [*side.grounds, *side.stranded, map(_scaffold, side.stranded), side.guards]
    blank = [] if BLANK in side.library else [BLANK]
    return [side.castle, *blank, *side.hand, *side.library, *(card for r in rows for card in r)]
