"""Finds the cards that a patch spoils: it leaves them too strong, too weak, or hardly played."""

from collections.abc import Collection, Mapping, Sequence

from decklab.model.card import Card
from decklab.optimize.patches.space import Patch, PatchSpace
from decklab.studies import efforts
from decklab.studies.balance.card_rates import relative_play_rates
from decklab.studies.balance.impact import card_impacts, hosts_among_all
from decklab.studies.balance.oversized import oversized_cards
from decklab.studies.balance.standouts import Standing, screen_cards
from decklab.studies.study import Study

_STAGE = "Checking the edited cards"
# A card is dead once its drawn copies are played half as often as they were. This leaves a margin.
_FEWEST_PLAYS = 0.6
# Up to this share of a pool, it is worth measuring the edited cards before all the others.
_FEW = 0.15

Faults = dict[str, int]
"""Cards by id, with 1 for too strong and -1 for too weak."""


class Spoiling:
    def __init__(self, space: PatchSpace, before: Standing) -> None:
        self._space, self._were_out, self._latest = space, before.suspects(), before

    def standing(self, patch: Patch) -> Standing:
        """Of every card. The last one is kept, as the peers of cards that are measured alone."""
        study = self._space.patched_study(patch)
        if study.cards != self._latest.study.cards:
            self._latest = screen_cards(study, efforts.TUNE_IMPACT, _STAGE)
        return self._latest

    def spoiled(self, patch: Patch) -> Faults:
        edited = self._space.edited(patch)
        is_few = len(edited) <= _FEW * len(self._space.study.cards)
        if is_few and not self.still_spoiled(patch, edited):
            return {}
        # Evener matchups widen every impact, so the peers are measured before a card is blamed.
        return self._faults(patch, self.standing(patch), edited)

    def still_spoiled(self, patch: Patch, suspects: Collection[str]) -> Faults:
        """Measures only these."""
        study, edited = self._space.patched_study(patch), self._space.edited(patch)
        if not (cards := [at for at in study.cards if at.id in suspects and at.id in edited]):
            return {}
        quick, hosts = study.screening, hosts_among_all(study.screening, cards)
        impacts = card_impacts(quick, cards, hosts, efforts.EDITED_IMPACT, _STAGE)
        return self._faults(patch, Standing(study, {**self._latest.impacts, **impacts}), suspects)

    def _faults(self, patch: Patch, standing: Standing, among: Collection[str]) -> Faults:
        study, pushed = standing.study, dict[str, set[int]]()
        for target, change in self._space.changed(patch):
            if target.card.id in among:
                way = target.parameter.way * (1 if change > 0 else -1)
                pushed.setdefault(target.card.id, set()).add(way)
        faults = {
            at: side
            for at, side in standing.suspects().items()
            if at in pushed
            and (side in pushed[at] or (0 in pushed[at] and self._were_out.get(at) != side))
        }
        strengthened = {at for at in pushed if 1 in pushed[at]}
        faults |= {duel.card.id: 1 for duel, _ in oversized_cards(study, _STAGE, strengthened)}
        # A card that is only brought down to ordinary stats is played as ordinary cards are.
        at_risk = self._space.diminished(patch) | {at for at in pushed if 0 in pushed[at]}
        weakened = [card for card in study.cards if card.id in pushed.keys() & at_risk]
        return faults | _dead(self._space.study, study, weakened)


def _dead(before: Study, after: Study, cards: Sequence[Card]) -> Faults:
    """A rate of 1 is that of the whole deck. A favourite may come down to it for nothing."""
    was, now = _play_rates(before, cards), _play_rates(after, cards)
    return {at: -1 for at in was.keys() & now if now[at] < min(1, was[at]) * _FEWEST_PLAYS}


def _play_rates(study: Study, cards: Sequence[Card]) -> Mapping[str, float]:
    own = [study.pool.by_id[card.id] for card in cards]
    return relative_play_rates(study, _STAGE, own, hosts_among_all(study, own))
