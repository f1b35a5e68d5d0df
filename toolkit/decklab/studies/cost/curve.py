"""A card's score at each value of one number. Cheap games find where to look; the judge decides."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Literal

from decklab.decks.copies import filled_with, has_kin
from decklab.errors import InputError
from decklab.model.card import Card
from decklab.model.design import Parameter
from decklab.model.escaping import shortened
from decklab.stats.intervals import Estimate
from decklab.stats.verdicts import Band
from decklab.studies.cost import fairness
from decklab.studies.cost.fairness import Outcome, Scores
from decklab.studies.cost.numbers import values_of
from decklab.studies.cost.trials import Trials, trials_of
from decklab.studies.efforts import COST_CURVE, COST_SCREEN, Budget
from decklab.studies.results import Inline, Internal
from decklab.studies.study import Players, Study

USUAL_VALUES = 7
# Narrower than the band for a whole deck, since a deck is made of many cards.
_FAIR_CARD = Band(0.49, 0.51)
_NEAR = 2  # The steps either way by which a card's numbers are compared.
_KEENEST_HOSTS = 2


@dataclass(frozen=True)
class ValueRow:
    value: int
    score: Estimate


@dataclass(frozen=True)
class HostRow:
    """`copies` are played in place of the `listed` ones. A token has neither."""

    name: str
    copies: int
    listed: int
    generated: bool


@dataclass(frozen=True)
class CostCurve:
    """`stat` is a column, and `number` says which of the numbers in it.

    `matters` is None if the games were too few to tell. `swing` is from the lowest score to the
    highest. The card is measured `against` the others of its "type", or all its decks' "cards". If
    they cannot be played without it, a score is their own against the other "decks".
    """

    id: str
    name: str
    type: str
    label: Internal[str]
    stat: str
    number: str
    chosen_by_play: Internal[bool]
    current: int
    fair: int | None
    outcome: Outcome
    matters: bool | None
    swing: Internal[Estimate]
    way: Internal[int]
    fair_cell: Internal[str]
    values: list[ValueRow]
    decks: list[HostRow]
    against: Literal["type", "cards", "decks"]
    games: int
    players: Inline[Players]
    seed: int

    @property
    def scores(self) -> Scores:
        return {row.value: row.score for row in self.values}


@dataclass(frozen=True)
class _Dial:
    """One number of a card, and the card at each value that its decks can play."""

    number: Parameter
    versions: dict[int, Card]

    @property
    def values(self) -> list[int]:
        return list(self.versions)

    def scores(
        self, study: Study, trials: Trials, stage: str, values: set[int], budget: Budget
    ) -> dict[int, Estimate]:
        ordered = sorted(values)
        versions = [self.versions[value] for value in ordered]
        return dict(zip(ordered, trials.scores(study, stage, versions, budget), strict=True))

    def worth_playing(self, scores: Scores, reach: int) -> set[int]:
        now, way = self.number.value, self.number.way
        return {now} | fairness.worth_playing(self.values, scores, now, way, reach)


def study_cost(study: Study, card: Card, numbers: Sequence[Parameter]) -> CostCurve:
    """Of the one among some of the card's `numbers` that matters most."""
    trials, played = trials_of(study, card), sum(study.runner.games_by_stage.values())
    dials = [at for number in numbers if len((at := _dial(study, trials, number)).versions) > 1]
    if not dials:
        name = shortened(study.pool.label(card))
        raise InputError(f"At any other {numbers[0].label}, the decks cannot play {name}.")
    dial = _weightiest(study.screening, trials, dials)
    trials, rough = _screened(study.screening, trials, dial)
    scores, wanted = dict[int, Estimate](), dial.worth_playing(rough, USUAL_VALUES // 2)
    # The judge may put the even point elsewhere. Then the curve is followed until it is found.
    while wanted := wanted - scores.keys():
        scores |= dial.scores(study, trials, "Playing each value", wanted, COST_CURVE)
        wanted = dial.worth_playing(scores, reach=1)
    number, band = dial.number, _FAIR_CARD if trials.can_drop else Band()
    fair, outcome = fairness.fair_value(scores, number.value, number.way, band)
    is_among_kin = all(has_kin(host.deck, card) for host in trials.hosts)
    return CostCurve(
        id=card.id,
        name=card.name,
        type=card.type,
        label=study.pool.label(card),
        stat=number.column,
        number=number.label,
        chosen_by_play=len(dials) > 1,
        current=number.value,
        fair=fair,
        outcome=outcome,
        matters=fairness.matters(scores),
        swing=fairness.swing(scores),
        way=number.way,
        fair_cell="" if fair is None else dial.versions[fair].text(number.column),
        values=[ValueRow(value, scores[value]) for value in sorted(scores)],
        decks=_host_rows(study, trials),
        against="decks" if not trials.can_drop else "type" if is_among_kin else "cards",
        games=sum(study.runner.games_by_stage.values()) - played,
        players=study.players,
        seed=study.seed,
    )


def _dial(study: Study, trials: Trials, number: Parameter) -> _Dial:
    card, edit = trials.card, study.game.with_parameter
    versions = {at: edit(card, number, at) for at in values_of(study.pool, card, number)}
    sound = {
        value: version
        for value, version in versions.items()
        if value == number.value or (_is_sound(study, version) and trials.allow(study, version))
    }
    return _Dial(number, sound)


def _is_sound(study: Study, card: Card) -> bool:
    return all(problem.severity != "error" for problem in study.pool.schema.check_card(card))


def _weightiest(study: Study, trials: Trials, dials: Sequence[_Dial]) -> _Dial:
    def swing(dial: _Dial) -> float:
        now = dial.values.index(dial.number.value)
        near = dial.values[max(0, now - _NEAR) : now + _NEAR + 1]
        scores = dial.scores(study, trials, "Choosing a number", {near[0], near[-1]}, COST_SCREEN)
        return fairness.swing(scores).value

    return max(dials, key=swing) if len(dials) > 1 else dials[0]


def _screened(study: Study, trials: Trials, dial: _Dial) -> tuple[Trials, Scores]:
    """A card in no list goes to the few that it does most for. With them, a rough curve."""

    def rough(some: Trials) -> Scores:
        values = fairness.spread_over(dial.values)
        return dial.scores(study, some, "Finding the range", values, COST_SCREEN)

    hosts = trials.hosts
    if trials.can_drop and len(hosts) > _KEENEST_HOSTS and not _listed(trials):
        curves = {host: rough(replace(trials, hosts=[host])) for host in hosts}
        keenest = sorted(hosts, key=lambda host: -fmean(at.value for at in curves[host].values()))
        trials = replace(trials, hosts=[at for at in hosts if at in keenest[:_KEENEST_HOSTS]])
    return trials, rough(trials)


def _listed(trials: Trials) -> bool:
    return any(trials.card.id in host.deck.counts for host in trials.hosts)


def _host_rows(study: Study, trials: Trials) -> list[HostRow]:
    card, lists = trials.card, {deck.name: deck for deck in study.decks}
    return [
        HostRow(
            name=deck.name,
            copies=filled_with(deck, card).counts.get(card.id, 0),
            listed=lists[deck.name].counts.get(card.id, 0) if deck.name in lists else 0,
            generated=deck.name not in lists,
        )
        for deck in (host.deck for host in trials.hosts)
    ]
