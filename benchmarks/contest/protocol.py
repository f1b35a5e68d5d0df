"""The text that the contest's referee and its bots send each other."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from benchmarks.contest.cards import KINDS, ListedCard

SUMMON, ATTACK, USE, PASS = "SUMMON", "ATTACK", "USE", "PASS"
NOBODY = -1
"""As a target, the opponent. It is also a card's lane off the board, and its number in a draft."""
IN_HAND, OWN_SIDE, ENEMY_SIDE = 0, 1, -1

# A bot may say anything after a move.
_MOVE = re.compile(rf"({SUMMON}|{ATTACK}|{USE}) +(-?\d+) +(-?\d+)(?: .*)?")


class UnreadableAnswerError(Exception):
    """The referee gives up on such a bot, which loses."""


class Move(NamedTuple):
    """Each copy of a card has its own number in a game. A summon's `target` is a lane."""

    verb: str
    copy: int
    target: int

    def __str__(self) -> str:
        return line(*self)


def line(*words: object) -> str:
    return " ".join(map(str, words))


def card_line(card: ListedCard, copy: int, place: int = IN_HAND, lane: int = NOBODY) -> str:
    stats = KINDS.index(card.kind), card.cost, card.attack, card.defense, card.letters
    return line(card.id, copy, place, *stats, card.own_life, card.enemy_life, card.draws, lane)


def draft_screen(seat: int, picked: int, offer: Sequence[ListedCard]) -> list[str]:
    """The second player chooses after the first, whose deck is then a card ahead."""
    players = [line(30, 0, cards, 25, 0) for cards in (picked, picked + seat)]
    return [*players, line(0, 0), line(len(offer)), *(card_line(card, NOBODY) for card in offer)]


def read_pick(answer: str, offer: Sequence[ListedCard]) -> ListedCard:
    picks = {("PICK", str(place)): card for place, card in enumerate(offer)}
    picks |= {("CHOOSE", card.id): card for card in offer}
    # Coac now and then likes none of the three. It is given the first, as if it had passed.
    picks["PICK", "-1"] = offer[0]
    verb, which, *_ = [*answer.split(), "", ""]
    if verb != PASS and (verb, which) not in picks:
        raise UnreadableAnswerError(f"{answer!r} is not a pick.")
    return picks.get((verb, which), offer[0])


def read_moves(answer: str) -> list[Move]:
    parts = (part.strip() for part in answer.split(";"))
    return [_read_move(part) for part in parts if part and part.split()[0] != PASS]


def _read_move(text: str) -> Move:
    if not (move := _MOVE.fullmatch(text)):
        raise UnreadableAnswerError(f"{text!r} is not a move.")
    return Move(move[1], int(move[2]), int(move[3]))
