"""A game set up to order, and played in words: give, play, assert.

A move is `END`, a `play`, an `attack` or an `activate`. A question is answered with a card, a
position, `PASS`, `YES`, `NO` or an `option`.
Copies of a card on the board read alike: name them apart.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from decklab.engine import zones
from decklab.games.living_hell.card_types import effect_of
from decklab.games.living_hell.effects.language import Trigger, Verb, Zone
from decklab.games.living_hell.effects.tree import Ability, Effect, Step
from decklab.games.living_hell.game import GAME
from decklab.games.living_hell.rules import piles, varying
from decklab.games.living_hell.schema import MAX_SLOTS
from decklab.model.card import Card
from tests.living_hell.cards import decks_of, spell
from tests.support.checker import seat_decks
from tests.support.scene import BaseScene

BLANK = spell("play: heal 0", "life <= 0")  # Never playable, so drawing it adds no choice.
END, PASS, ATTACK, DEFENSE = "end-turn", "pass", "attack", "defense"
YES, NO = "yes", "no"

_SET_UP_RULES = {"summons_per_turn": MAX_SLOTS, "turn_limit": 3}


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


def result_of(game):
    """The winner's place, or None, and the ending."""
    return game.board.winner if game.board.winner >= 0 else None, GAME.endings[game.board.ending]


class Scene(BaseScene):
    """Turn 3, with player 0 about to act and each side as given. Keywords are rule options.

    With `at="draw"` the sides are as that turn begins, so the draw and `turn` abilities follow.
    With `at="opening"` it is the game's first turn, and only the libraries count.
    """

    def __init__(
        self, own, other=NOBODY, *, at="action", agents="heuristic", seed=0, tokens=(), **rules
    ):
        self.sides = own, other
        lists = [[BLANK, *side.cards] for side in self.sides]
        self.decks = decks_of(*lists, tokens, **rules)[:2]
        self.simulator, self.narrator = seat_decks(self.decks, agents, seed)
        self.simulator.deal(0)
        if at == "opening":
            for place, side in enumerate(self.sides):
                self._stacker(place).stack_library(side.library)
            self.simulator.begin()
        else:
            self._set_up(at)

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
        return result_of(self.simulator.game) if self.simulator.over else None

    @property
    def lives(self):
        return self.life(0), self.life(1)

    def options(self):
        """The answers to a question about cards."""
        return sorted(self.choices())

    def creatures(self, place):
        return sorted(card["id"] for card in self.player(place)["creatures"])

    def supports(self, place):
        return sorted(card["id"] for card in self.player(place)["supports"])

    def graveyard(self, place):
        return sorted(self.player(place)["graveyard"])

    def discards(self, place):
        return sorted(self.player(place)["discards"])

    def exiled(self, place):
        return sorted(self.player(place)["exiled"])

    def creature(self, card):
        everyone = self.player(0)["creatures"] + self.player(1)["creatures"]
        (found,) = (creature for creature in everyone if creature["id"] == card.id)
        return found

    def stats(self, card):
        return self.creature(card)["attack"], self.creature(card)["defense"]

    def _read(self, action, state):
        players, place = state["players"], state["to_move"]
        own, other = players[place], players[1 - place]
        match self.narrator.action(action):
            case {"type": "play", "card": card}:
                return "play", card
            case {"type": "attack", "creature": index, "target": target}:
                aim = None if target is None else other["creatures"][target]["id"]
                return "attack", own["creatures"][index]["id"], aim
            case {"type": "activate", "area": area, "index": index, "ability": ability}:
                return "activate", own[area] if area == "boost" else own[area][index]["id"], ability
            case {"accept": accepts}:
                return YES if accepts else NO
            case {"option": number}:
                return option(number)
            case {"position": answer} | {"card": answer}:
                return answer
            case {"creature": index}:
                return own["creatures"][index]["id"]
            case {"support": index}:
                return PASS if index is None else own["supports"][index]["id"]
            case {"player": side, "area": area, "index": index}:
                return players[side][area] if area == "boost" else players[side][area][index]["id"]
        return END

    # Setting up. Boards are laid by real play, so the engine keeps its own running totals.

    def _set_up(self, at):
        pool = self.decks[0].pool
        muted = pool.with_cards(map(_muted, pool.cards))
        self._play_by(muted.with_rules(_SET_UP_RULES))
        for place in range(len(self.decks)):
            self._stacker(place).stack_library([BLANK] * (pool.rules["opening_hand"] + 3))
        self.simulator.begin()
        self._lay_board(0)
        self.do(END)
        self._lay_board(1)
        if at == "action":
            # The turn's summons are counted out as it begins.
            self._play_by(muted)
            self.pass_turns()
        self._play_by(pool)
        for place in range(2):
            self._fill_zones(place)
        varying.refresh(self.simulator.game)
        if at == "draw":
            self.do(END)

    def _lay_board(self, place):
        self._stacker(place).empty_hand()
        for index, placed in enumerate(self.sides[place].placed):
            self._lay(place, placed.card, {"type": "arrival", "position": placed.position})
            for card in placed.weapons:
                self._lay(place, card, {"type": "bearer", "creature": index})
        for card in self.sides[place].others:
            self._lay(place, card)

    def _lay(self, place, card, *answers):
        self._stacker(place).add_to_hand([card])
        for action in ({"type": "play", "card": card.id}, *answers):
            self._apply(action)
        if self.question == "spring":
            self.do(PASS)

    def _fill_zones(self, place):
        stacker, side = self._stacker(place), self.sides[place]
        stacker.empty_hand()
        stacker.add_to_hand(side.hand)
        stacker.stack_library(side.library)
        for number in stacker.numbers(side.graveyard):
            piles.put(self.simulator.game, place, Zone.GRAVEYARD, number, -1)
        for number in stacker.numbers(side.discards):
            zones.add_to_heap(stacker.player.discards, number)
        if side.life is not None:
            stacker.player.life = stacker.player.lows.lowest = side.life

    def _keep_positions(self):
        while self.question == "position":
            index = self.narrator.action(self.simulator.legal_actions()[0])["creature"]
            self.do(self.player(self.to_move)["creatures"][index]["position"])


def _muted(card):
    """The card with no `requires`, and with abilities that do nothing, but for `always`."""
    abilities = tuple(
        a if a.trigger == Trigger.ALWAYS else Ability(a.trigger, steps=(Step(Verb.HEAL),))
        for a in effect_of(card).abilities
    )
    return card.with_value("effect", str(Effect(abilities))).with_value("requires", "")
