"""The one rule by which games are scored."""

import numpy as np

from decklab.engine.lineup import seatings
from decklab.engine.outcomes import TIE, UNFINISHED

FIRST_PLAYER = -1
"""Stands for a place, to score whichever deck went first."""


def block_points(winners: np.ndarray, seats: int, place: int) -> tuple[np.ndarray, np.ndarray]:
    """For each block, the points that the deck in a place scored, and the points at stake.

    A finished game is worth one point for each seat: the winner takes them all, and a tie shares
    them out. Nothing is at stake in an unfinished game.
    """
    orders = seatings(seats)
    points = np.zeros(len(winners) // len(orders), np.int64)
    stakes = np.zeros_like(points)
    for seating, order in enumerate(orders):
        games = winners[seating :: len(orders)]
        points += seats * (games == (order[0] if place == FIRST_PLAYER else place)) + (games == TIE)
        stakes += seats * (games != UNFINISHED)
    return points, stakes
