"""An edit earns its place only if the patch is surely worse without it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from decklab.optimize.patches.aims import Aims, Figures
from decklab.optimize.patches.space import Patch, PatchSpace, extended
from decklab.studies.efforts import Budget

_STAGE = "Weighing each edit"
# In standard errors. An idle edit passes once in a hundred tries, and a search makes several.
_SURE = 2.33


class Pruned(NamedTuple):
    """For each edit that was weighed, `gains` has how much evener it leaves each score."""

    patch: Patch
    gains: Mapping[int, np.ndarray]


def without(space: PatchSpace, patch: Patch, index: int) -> Patch:
    return space.settled(extended(patch, {index: -patch[index]}))


def pruned(
    space: PatchSpace, aims: Aims, patch: Patch, edits: Sequence[int], budget: Budget
) -> Pruned:
    """Only some `edits` are weighed, each given as its parameter's index."""
    if not edits:
        return Pruned(patch, {})
    pools = map(space.patched_pool, [patch, *(without(space, patch, at) for at in edits)])
    blocks = space.study.blocks(budget, parts=len(aims.tables))
    scores, changes = aims.changes(space.study, pools, blocks, _STAGE)
    setbacks = dict(zip(edits, changes, strict=True))
    while setbacks:
        sureness = {index: _sureness(aims, scores, at, blocks) for index, at in setbacks.items()}
        if sureness[least := min(sureness, key=sureness.__getitem__)] > _SURE:
            break
        # One at a time: it may have been doing another's work, which then counts.
        scores = scores._replace(values=scores.values + setbacks.pop(least).values)
        patch = without(space, patch, least)
    return Pruned(patch, {index: _gains(aims, scores, at) for index, at in setbacks.items()})


def _gains(aims: Aims, scores: Figures, setback: Figures) -> np.ndarray:
    """In the square of each score's lead over even."""
    return np.asarray(
        aims.leads(scores.values + setback.values) ** 2 - aims.leads(scores.values) ** 2
    )


def _sureness(aims: Aims, scores: Figures, setback: Figures, blocks: int) -> float:
    """The whole gain, in standard errors.

    A gain is twice the setback times the lead half-way through it, whose errors are independent.
    """
    # One imagined block that flips outright keeps a few real ones from passing for certainty.
    of_setback = setback.variances + (setback.variances > 0) / blocks**2
    of_half_way = np.maximum(scores.variances - setback.variances / 4, scores.variances / 2)
    near, far = aims.leads(scores.values), aims.leads(scores.values + setback.values)
    half_way = (near + far) / 2
    error = 2 * np.sqrt((half_way**2 * of_setback + (far - near) ** 2 * of_half_way).sum())
    return float(_gains(aims, scores, setback).sum() / error) if error else 0.0
