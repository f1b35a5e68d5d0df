"""Answers the question: does any card win by being opened?"""

from collections.abc import Sequence
from dataclasses import dataclass

from decklab.studies.limited.cards import BOMB, BOMB_RATING, CardRow

YES, NO, TOO_FEW_GAMES = "yes", "no", "too-few-games"
_MOST_NAMED = 3


@dataclass(frozen=True)
class WinsByOpening:
    """`cards` has the ids of the bombs, and `in_doubt` of those that may be. The best are first."""

    answer: str
    text: str
    cards: list[str]
    in_doubt: list[str]


def wins_by_opening(cards: Sequence[CardRow]) -> WinsByOpening:
    """`cards` has the best rated first. To have found no bomb is not to know that there is none."""
    bombs = [card for card in cards if card.flag == BOMB]
    in_doubt = [card for card in cards if card.flag != BOMB and _may_be_bomb(card)]
    line = f"{BOMB_RATING * 100:g} points"
    if bombs:
        answer, text = YES, f"Yes: {_names(bombs)}."
        if in_doubt:
            text += f" The games were too few to tell for {_names(in_doubt)}."
    elif in_doubt:
        answer = TOO_FEW_GAMES
        text = (
            "The games were too few to tell. No card was shown to, but they do not rule out "
            f"{_names(in_doubt)}. A higher --effort plays more."
        )
    else:
        answer = NO
        text = f"No. No card both adds over {line} to a deck and helps those who open it."
    return WinsByOpening(answer, text, *([card.id for card in at] for at in (bombs, in_doubt)))


def _may_be_bomb(card: CardRow) -> bool:
    if not card.rating:  # Nobody played it, which tells only if somebody had it.
        return not card.opened
    return card.rating.high > BOMB_RATING and bool(card.opening and card.opening.change.high > 0)


def _names(cards: Sequence[CardRow]) -> str:
    names = [card.label for card in cards]
    if len(names) > _MOST_NAMED + 1:
        names[_MOST_NAMED:] = [f"{len(names) - _MOST_NAMED} other cards"]
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
