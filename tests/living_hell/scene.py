"""A game set up to order, and played in words: give, play, assert.

A move is `END`, a `play`, an `attack` or an `activate`. A question is answered with a card, a
position, `PASS`, `YES`, `NO` or an `option`.
Copies of a card on the board read alike: name them apart.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from decklab.engine.machine.settling import settle
from decklab.engine.records.actions import NO_ACTION
from decklab.engine.records.position import EVERYONE, Job
from decklab.engine.records.reading import card_of, cards_in, viewers_of
from decklab.engine.records.setup import DECK
from decklab.engine.table.changes import look_for_auras
from decklab.engine.table.links import link_into_play, link_to_pile, unlink
from decklab.engine.table.tasks import push
from decklab.games.living_hell.game import GAME
from decklab.model.card import Card
from tests.living_hell.cards import decks_of, spell
from tests.support.checker import seat_decks
from tests.support.scene import BaseScene

BLANK = spell("play: heal 0", "life <= 0")  # Never playable, so drawing it adds no choice.
END, PASS, ATTACK, DEFENSE = "end-turn", "pass", "attack", "defense"
YES, NO = "yes", "no"


@dataclass(frozen=True)
class Placed:
    card: Card
    position: str = ATTACK
    weapons: Sequence[Card] = ()


@dataclass(frozen=True)
class Side:
    """One player's cards, in the order played. The library is listed from the top down.

    Each of `creatures` is a card in attack position, or comes from `defending` or `armed`.
    """

    creatures: Sequence[Card | Placed] = ()
    hand: Sequence[Card] = ()
    supports: Sequence[Card] = ()
    boost: Card | None = None
    graveyard: Sequence[Card] = ()
    discards: Sequence[Card] = ()
    life: int | None = None
    library: Sequence[Card] = (BLANK,) * 5

    @property
    def placed(self):
        return [c if isinstance(c, Placed) else Placed(c) for c in self.creatures]

    @property
    def others(self):
        return [*self.supports, *filter(None, [self.boost])]

    @property
    def cards(self):
        board = [card for placed in self.placed for card in (placed.card, *placed.weapons)]
        return [*board, *self.others, *self.hand, *self.graveyard, *self.discards, *self.library]


NOBODY = Side()


def defending(card):
    return Placed(card, DEFENSE)


def armed(card, *weapons):
    return Placed(card, weapons=weapons)


def play(card):
    return "play", card.id


def activate(card, ability=0):
    return "activate", card.id, ability


def option(number):
    return "option", number


def attack(card, target=None):
    return "attack", card.id, target and target.id


def result_of(simulator):
    """The winner's place, or None, and the ending."""
    board = simulator.game.board
    winner = board.winner if board.winner >= 0 else None
    return (winner, GAME.endings[board.ending]) if simulator.over else None


class Scene(BaseScene):
    """Turn 3, with player 0 about to act and each side as given. Keywords are rule options.

    With `at="draw"` the sides are as that turn begins, so the draw and `turn` abilities follow.
    With `at="opening"` it is the game's first turn, and only the libraries count.
    """

    def __init__(
        self, own, other=NOBODY, *, at="action", agents="random", seed=0, tokens=(), **rules
    ):
        self.decks = decks_of(own.cards, other.cards, tokens, **rules)[:2]
        self.simulator, self.narrator = seat_decks(self.decks, agents, seed)
        self.simulator.deal(0)
        for place, side in enumerate((own, other)):
            self._set_out(place, side)
        if at == "opening":
            self.simulator.begin()
        else:
            self._begin_third_turn(at)

    def do(self, *moves):
        super().do(*(move.id if isinstance(move, Card) else move for move in moves))
        return self

    def pass_turns(self, count=1):
        """End turns, and leave the next player's creatures in the positions they have."""
        for _ in range(count):
            self.do(END)
            self._keep_positions()
        return self

    # Looking. Cards are sorted ids, as `ids` gives them.

    @property
    def question(self):
        return self.state["question"]

    @property
    def result(self):
        return result_of(self.simulator)

    @property
    def lives(self):
        return self.life(0), self.life(1)

    @property
    def summons_left(self):
        return self.player(self.state["on_turn"])["numbers"]["summons"]

    def options(self):
        """The answers to a question about cards."""
        return sorted(self.choices())

    def zone(self, place, name):
        cards = self.player(place)["zones"][name]
        return sorted(card["id"] if isinstance(card, dict) else card for card in cards)

    def creatures(self, place):
        return self.zone(place, "creatures")

    def supports(self, place):
        return self.zone(place, "supports")

    def graveyard(self, place):
        return self.zone(place, "graveyard")

    def discards(self, place):
        return self.zone(place, "discard")

    def exiled(self, place):
        return self.zone(place, "exile")

    def creature(self, card):
        everyone = (at for side in self.state["players"] for at in side["zones"]["creatures"])
        (found,) = (creature for creature in everyone if creature["id"] == card.id)
        return found

    def stats(self, card):
        return tuple(self.creature(card)["stats"].values())

    def _read(self, action, state):
        match self.narrator.action(action):
            case {"type": "play", "card": card}:
                return "play", card
            case {"type": "attack", "creature": creature, "target": target}:
                return "attack", _id_at(state, creature), _id_at(state, target)
            case {"type": "activate", "source": source, "ability": ability}:
                return "activate", _id_at(state, source), ability
            case {"accept": accepts}:
                return YES if accepts else NO
            case {"option": number}:
                return option(number)
            case {"target": spot} | {"source": spot}:
                return _id_at(state, spot)
            case {"position": answer} | {"type": answer}:
                return answer

    def _keep_positions(self):
        while self.question == "position":
            spot = self.narrator.action(self.simulator.legal_actions()[0])["creature"]
            self.do(_card_at(self.state, spot)["position"])

    # Setting up. Each card is moved from the deck to its place, and nothing fires.

    def _set_out(self, place, side):
        game, cast = self.simulator.game, self.narrator.cast
        dealt = list(cards_in(game, place, DECK))

        def take(card):
            index = [cast.id(piece.card) for piece in dealt].index(card.id)
            unlink(game, dealt[index])
            return dealt.pop(index)

        def put_in_play(card, bearer=0):
            piece = take(card)
            link_into_play(game, piece, place, card_of(game, piece).goes_to, 0)
            piece.bearer, piece.face_down = bearer, card.type == "Trap"
            piece.seen_by = 1 << place if piece.face_down else EVERYONE
            game.board.has_face_down |= piece.face_down
            look_for_auras(game, piece)
            return piece

        for placed in side.placed:
            piece = put_in_play(placed.card)
            piece.defending, piece.has_borne = placed.position == DEFENSE, bool(placed.weapons)
            for card in placed.weapons:
                put_in_play(card, piece.id)
        for card in side.others:
            put_in_play(card)
        piles = {"hand": side.hand, "graveyard": side.graveyard, "discard": side.discards}
        for name, cards in {**piles, "deck": side.library[::-1]}.items():
            zone = cast.numbering.zone(name)
            for piece in map(take, cards):
                link_to_pile(game, piece, place, zone, False)
                piece.seen_by = viewers_of(game, place, zone)
        if side.life is not None:
            game.players[place].tallies[game.rules.life] = side.life

    def _begin_third_turn(self, at):
        game, board = self.simulator.game, self.simulator.game.board
        board.dealt, board.turn, board.unsettled = game.pieces.count, 2, True
        board.heard, game.players[0].rounds, game.players[1].rounds = game.setup.heard, 1, 1
        if at == "draw":
            push(game, Job.BEGIN_TURN, 0)
        else:
            board.turn, board.has_changed, game.players[0].rounds = 3, True, 2
            game.players[0].tallies[0] = game.players[0].supply[0]
        settle(game)
        self.simulator.take(NO_ACTION)


def _card_at(state, spot):
    return state["players"][spot["player"]]["zones"][spot["zone"]][spot["index"]]


def _id_at(state, spot):
    """None for a player."""
    return spot.get("card") or (_card_at(state, spot)["id"] if "zone" in spot else None)
