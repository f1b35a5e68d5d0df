"""The mix of decks that informed players would bring: no deck beats it."""

import numpy as np

_SLACK = 1e-9
# A lead of fewer standard errors may be chance, since a field has many matchups.
_SURE = 3


def nash_mix(scores: np.ndarray, errors: np.ndarray | None = None) -> list[float]:
    """Of the mixes that no deck scores over a half against, the one with the most entropy.

    `scores[i, j]` is deck i's score against deck j. The entropy shares a place evenly among decks
    that are interchangeable (Balduzzi and others, "Re-evaluating Evaluation", 2018). Given the
    scores' standard `errors`, only a sure lead counts: decks that may be equal share a place too.
    """
    edge = (scores - scores.T) / 2
    mix, used = _widest_equilibrium(edge)
    if errors is not None:
        used |= (edge + _SURE * errors) @ mix > _SLACK
        edge = edge - _SURE * errors
    if used.sum() > 1:
        mix[used] = _most_even(edge[:, used], mix[used])
    mix = np.maximum(mix, 0) * used
    return list((mix / mix.sum()).round(6).tolist())


def _most_even(edge: np.ndarray, start: np.ndarray) -> np.ndarray:
    """Of the mixes of the columns against which no row has an edge. `start` is one of them."""
    from scipy.optimize import minimize
    from scipy.special import entr

    best = minimize(
        lambda shares: -entr(np.maximum(shares, 0)).sum(),
        start,
        jac=lambda shares: np.log(np.maximum(shares, _SLACK)) + 1,
        method="SLSQP",
        bounds=[(0, 1)] * len(start),
        constraints=[
            {"type": "eq", "fun": lambda shares: shares.sum() - 1, "jac": np.ones_like},
            {"type": "ineq", "fun": lambda shares: _SLACK - edge @ shares, "jac": lambda _: -edge},
        ],
    )
    return np.asarray(best.x if best.success else start)


def _widest_equilibrium(edge: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """An equilibrium with every deck that any equilibrium uses, and which decks those are.

    Some equilibrium has each deck either in use or strictly losing, so the least of the two
    together can be pushed above zero.
    """
    from scipy.optimize import linprog  # It loads slowly, and few commands need it.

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
