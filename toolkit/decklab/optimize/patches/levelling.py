"""Brings a card that stands out back among its peers, by the smallest edit to one number.

Each edit is measured as a new card beside the old one. If it took the old one's place, the
opponents' copies would change too, and a card can be made far stronger without seeming so.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import hypot
from typing import NamedTuple

from decklab.model.design import Parameter
from decklab.optimize.patches.space import Patch, PatchSpace, extended
from decklab.stats.intervals import Estimate, Z
from decklab.studies import efforts
from decklab.studies.balance.experiments import measure
from decklab.studies.balance.impact import MATTERS, hosts_for, impact_experiment
from decklab.studies.balance.oversized import play_duels
from decklab.studies.balance.standouts import Standout

_SIZES = (1, 2, 3, 4, 5, 6, 7, 8, 10, 13)  # In steps.
_FIRST_TRY = 0.5  # Of the number.
# A search leaves a levelled card alone, so its list must not stay lopsided by that card's doing.
_EVEN_DUEL = 0.55
_UNKNOWN = Estimate.normal(1, 1)


class _Ladder(NamedTuple):
    """The edits to one number in one direction, from small to large, and the one to try first."""

    edits: list[Patch]
    first: Patch


def levelled(space: PatchSpace, patch: Patch, found: Standout) -> Patch:
    """The patch with one more edit, which takes the card inside its fence.

    If no edit does, it has one that goes as far as any. If none surely helps, it is unchanged.
    """
    space.levelled.add(found.card.id)
    patch = _sized(space, patch, found)
    space.levelled &= space.edited(patch).keys()
    return patch


def _sized(space: PatchSpace, patch: Patch, found: Standout) -> Patch:
    if not (ladders := list(_ladders(space, patch, found))):
        return patch
    excesses_of = _excesses_in_duel if found.duel else _excesses
    tried = [at.value for at in excesses_of(space, patch, found, [at.first for at in ladders])]
    edits = ladders[tried.index(min(tried))].edits
    before, *excesses = excesses_of(space, patch, found, [patch, *edits])
    # On these deals the card may seem to be inside already. The number must still be seen to help.
    # Any of its edits may show that: the smallest that is sure can be one that ruins the card.
    if not any(before.value - at.value > Z * hypot(before.error, at.error) for at in excesses):
        return patch
    helpful = {
        edit: after
        for edit, after in zip(edits, excesses, strict=True)
        if before.value - after.value > MATTERS
    }
    best = min(helpful, key=lambda edit: max(0, helpful[edit].value), default=patch)
    if best == patch or found.card.id not in space.halved(best):
        return best
    # So deep a cut is made only as far as more than luck calls for it.
    aim = max(0, helpful[best].value)
    return next(edit for edit, after in helpful.items() if after.value <= aim + after.error)


def _ladders(space: PatchSpace, patch: Patch, found: Standout) -> Iterator[_Ladder]:
    for index in space.indices_of(found.card.id):
        target = space.parameters[index]
        for first_try in _first_tries(target.parameter, found):
            changes = [size * target.step * (1 if first_try > 0 else -1) for size in _SIZES]
            edits = {change: extended(patch, {index: change}) for change in changes}
            if edits := {change: edit for change, edit in edits.items() if space.allows(edit)}:
                nearest = min(edits, key=lambda change: abs(change - first_try))
                yield _Ladder(list(edits.values()), edits[nearest])


def _first_tries(parameter: Parameter, found: Standout) -> list[float]:
    """A duel has shown where to go: to the ordinary card's stats.

    Otherwise a number moves against the card's fault, or either way if its own is not plain.
    """
    if not found.duel:
        size = max(1, abs(parameter.value) * _FIRST_TRY)
        return [-size * parameter.way * found.side] if parameter.way else [size, -size]
    column, card, ordinary = parameter.column, found.card, found.duel.ordinary
    change = ordinary.stat(column) - card.stat(column)
    return [change] if change * parameter.way < 0 else []


def _excesses(
    space: PatchSpace, patch: Patch, found: Standout, edits: Sequence[Patch]
) -> list[Estimate]:
    """How far beyond its fence the card's impact lies, with each of some patches."""
    card_id, pool = found.card.id, space.patched_pool(patch)
    versions = [
        replace(space.patched_pool(edit).by_id[card_id], id=f"{card_id} (edit {number})")
        for number, edit in enumerate(edits)
    ]
    study = space.study.screening.with_pool(replace(pool, cards=(*pool.cards, *versions)))
    hosts = hosts_for(study, [found.card])[card_id]
    experiments = [impact_experiment(study, version, hosts, found.card) for version in versions]
    blocks = [study.blocks(efforts.LEVELLING)] * len(versions)
    impacts = measure(study, "Sizing edits", experiments, blocks)
    return [_excess(found, impact) if impact else _UNKNOWN for impact in impacts]


def _excesses_in_duel(
    space: PatchSpace, patch: Patch, found: Standout, edits: Sequence[Patch]
) -> list[Estimate]:
    """The same for a card that a duel found. Duels are few enough for the judge to play."""
    assert found.duel
    study, card_id = space.patched_study(patch), found.card.id
    duels = [replace(found.duel, card=space.patched_pool(edit).by_id[card_id]) for edit in edits]
    scores = play_duels(study, "Sizing edits", duels, efforts.LEVELLING_BY_DUEL)
    return [_excess(replace(found, fence=_EVEN_DUEL), score) for score in scores]


def _excess(found: Standout, figure: Estimate) -> Estimate:
    return Estimate.normal(found.side * (figure.value - found.fence), figure.error)
