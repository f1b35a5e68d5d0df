"""What the play loop writes down."""

import numpy as np

from decklab.jit.records import I8, I16, I32, I64, U8, Record

# Values of `winner` that are not a player.
UNDECIDED, TIE, UNFINISHED = -1, -2, -3


class Outcome(Record):
    """One game. `winner` is a deck's place, TIE or UNFINISHED.

    The last three are measured only in a detailed run. `deficit` is the most life by which the
    winner trailed at the end of a round. Below its `depth`, the first deck still lies as it was
    dealt. `unseen` has a bit for each of its cards that had no part, from the top as dealt.
    """

    winner: I8
    ending: U8
    turns: I16
    decisions: I32
    deficit: I64
    unseen: I64
    depth: U8


class CardFacts(Record):
    """Copies of one card in finished games, and the half-points their deck scored, by when seen."""

    opening: I64
    opening_points: I64
    later: I64
    later_points: I64
    unseen: I64
    unseen_points: I64
    played: I64


# The same, as the rows of numpy arrays.
OUTCOME, CARD_FACTS = np.dtype(Outcome), np.dtype(CardFacts)
