"""Brings a card that stands out back among its peers, by the smallest edit to one number.

Each edit is measured as a new card beside the old one. If it took the old one's place, the
opponents' copies would change too, and a card can be made far stronger without seeming so.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from decklab.optimize.patches.space import Patch, PatchSpace, extended
from decklab.studies import efforts
from decklab.studies.balance.experiments import measure
from decklab.studies.balance.impact import hosts_for, impact_experiment
from decklab.studies.balance.standouts import Standout

_SIZES = (1, 2, 3, 4, 5, 6, 8, 10, 13)  # In steps.
_FIRST_TRY = 0.5  # Of the number.


class _Ladder(NamedTuple):
    """The edits to one number in one direction, from small to large, and the one to try first."""

    edits: list[Patch]
    first: Patch


def levelled(space: PatchSpace, patch: Patch, found: Standout) -> Patch:
    """The patch with one more edit, which takes the card inside its fence.

    If no edit does, it has the one that goes furthest. If none helps at all, it is unchanged.
    """
    if not (ladders := list(_ladders(space, patch, found.card.id))):
        return patch
    tried = _excesses(space, patch, found, [ladder.first for ladder in ladders])
    edits = [patch, *ladders[tried.index(min(tried))].edits]
    excesses = _excesses(space, patch, found, edits)
    enough = (edit for edit, excess in zip(edits[1:], excesses[1:], strict=True) if excess <= 0)
    return next(enough, None) or edits[excesses.index(min(excesses))]


def _ladders(space: PatchSpace, patch: Patch, card_id: str) -> Iterator[_Ladder]:
    for index in space.indices_of(card_id):
        target = space.parameters[index]
        first_try = abs(target.parameter.value) * _FIRST_TRY
        for step in (target.step, -target.step):
            edits = {size * target.step: extended(patch, {index: size * step}) for size in _SIZES}
            if edits := {size: edit for size, edit in edits.items() if space.allows(edit)}:
                nearest = min(edits, key=lambda size: abs(size - first_try))
                yield _Ladder(list(edits.values()), edits[nearest])


def _excesses(
    space: PatchSpace, patch: Patch, found: Standout, edits: Sequence[Patch]
) -> list[float]:
    """How far beyond its fence the card's impact lies, with each of some patches."""
    card_id, pool = found.card.id, space.patched_pool(patch)
    versions = [
        replace(space.patched_pool(edit).by_id[card_id], id=f"{card_id} (edit {number})")
        for number, edit in enumerate(edits)
    ]
    study = space.study.screening.with_pool(replace(pool, cards=(*pool.cards, *versions)))
    hosts = hosts_for(study, [pool.by_id[card_id]])[card_id]
    experiments = [impact_experiment(study, version, hosts) for version in versions]
    blocks = [study.blocks(efforts.LEVELLING)] * len(versions)
    impacts = measure(study, "Sizing edits", experiments, blocks)
    return [found.side * (impact.value - found.fence) if impact else 1.0 for impact in impacts]
