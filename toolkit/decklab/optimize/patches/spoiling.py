"""Finds the cards that a patch spoils: it leaves them too strong, too weak, or hardly played."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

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


def spoiled(space: PatchSpace, patch: Patch, before: Standing) -> dict[str, int]:
    """By id, with 1 for too strong and -1 for too weak."""
    pushed: dict[str, set[int]] = defaultdict(set)
    for target, change in space.changed(patch):
        pushed[target.card.id].add(target.parameter.way * (1 if change > 0 else -1))
    study, were_out = space.patched_study(patch), before.suspects()
    if not (cards := [card for card in study.cards if card.id in pushed]):
        return {}

    def pushed_out(standing: Standing) -> dict[str, int]:
        return {
            at: side
            for at, side in standing.suspects().items()
            if side in pushed[at] or (0 in pushed[at] and were_out.get(at) != side)
        }

    quick, hosts = study.screening, hosts_among_all(study.screening, cards)
    impacts = card_impacts(quick, cards, hosts, efforts.EDITED_IMPACT, _STAGE)
    # Evener matchups widen every impact, so the peers are measured again before a card is blamed.
    if faults := pushed_out(Standing(study, {**before.impacts, **impacts})):
        faults = pushed_out(screen_cards(study, efforts.TUNE_IMPACT, _STAGE))
    if strengthened := {at for at in pushed if 1 in pushed[at]}:
        faults |= {duel.card.id: 1 for duel, _ in oversized_cards(study, _STAGE, strengthened)}
    return faults | _dead(space.study, study, [card for card in cards if pushed[card.id] != {1}])


def _dead(before: Study, after: Study, cards: Sequence[Card]) -> dict[str, int]:
    was, now = _play_rates(before, cards), _play_rates(after, cards)
    return {at: -1 for at in was.keys() & now if now[at] < was[at] * _FEWEST_PLAYS}


def _play_rates(study: Study, cards: Sequence[Card]) -> Mapping[str, float]:
    own = [study.pool.by_id[card.id] for card in cards]
    return relative_play_rates(study, _STAGE, own, hosts_among_all(study, own))
