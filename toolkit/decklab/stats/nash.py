"""The mix of decks that informed players would bring: no deck beats it."""

import numpy as np
from scipy.optimize import linprog, minimize
from scipy.special import entr

_SLACK = 1e-9


def nash_mix(scores: np.ndarray) -> list[float]:
    """Of the mixes that no deck scores over a half against, the one with the most entropy.

    `scores[i, j]` is deck i's score against deck j. The entropy shares a place evenly among decks
    that are interchangeable (Balduzzi and others, "Re-evaluating Evaluation", 2018).
    """
    edge = (scores - scores.T) / 2
    mix, used = _widest_equilibrium(edge)
    if used.sum() > 1:
        best = minimize(
            lambda shares: -entr(np.maximum(shares, 0)).sum(),
            mix[used],
            jac=lambda shares: np.log(np.maximum(shares, _SLACK)) + 1,
            method="SLSQP",
            bounds=[(0, 1)] * used.sum(),
            constraints=[
                {"type": "eq", "fun": lambda shares: shares.sum() - 1},
                {"type": "ineq", "fun": lambda shares: _SLACK - edge[:, used] @ shares},
            ],
        )
        mix[used] = best.x if best.success else mix[used]
    mix = np.maximum(mix, 0) * used
    return list((mix / mix.sum()).round(6).tolist())


def _widest_equilibrium(edge: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """An equilibrium with every deck that any equilibrium uses, and which decks those are.

    Some equilibrium has each deck either in use or strictly losing, so the least of the two
    together can be pushed above zero.
    """
    decks = len(edge)
    no_deck_gains = np.hstack([edge, np.zeros((decks, 1))])
    used_or_losing = np.hstack([edge - np.eye(decks), np.ones((decks, 1))])
    solved = linprog(
        c=[0] * decks + [-1],
        A_ub=np.vstack([no_deck_gains, used_or_losing]),
        b_ub=np.zeros(2 * decks),
        A_eq=[[1] * decks + [0]],
        b_eq=[1],
    )
    mix = solved.x[:decks]
    return mix, mix > -edge @ mix
