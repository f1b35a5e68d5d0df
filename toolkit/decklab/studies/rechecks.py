"""Tests each finding again under other players, on fresh games."""

from collections.abc import Callable, Sequence
from typing import Any

from decklab.stats.intervals import Estimate
from decklab.studies import efforts
from decklab.studies.card_rates import play_guests, play_rates
from decklab.studies.experiments import measure
from decklab.studies.field import Field, play_pairs
from decklab.studies.findings import Finding
from decklab.studies.health import stall_share
from decklab.studies.impact import blocks_for_each, hosts_for, impact_experiment
from decklab.studies.rulings import flip_rulings
from decklab.studies.study import Study

NOT_CHECKED = "not checked"

_BLOCKS_EACH = 5_000
_BLOCKS_IN_ALL = 100_000
_CARD_SHARE = 0.6
_SEARCHED_KINDS = ("lopsided-matchup", "seat-advantage")

Figures = Sequence[Estimate | None]


def recheck(study: Study, findings: Sequence[Finding]) -> None:
    """Fill in `rechecks`: all under the other fast style, and the top few under the search."""
    style = study.other_style
    for finding in findings:
        finding.rechecks.update({player: {"verdict": NOT_CHECKED} for player in (style, "search")})
    other = study.played_by(style)
    for kinds, figures_of in _MEASURES:
        if group := [finding for finding in findings if finding.kind in kinds]:
            _record(group, style, figures_of(other, f"Recheck under {style}", group))
    top = [f for f in findings if f.kind in _SEARCHED_KINDS][: study.effort.search_rechecks]
    if top:
        blocks = study.effort.blocks(efforts.RECHECK_BY_SEARCH)
        _record(
            top, "search", _of_pairs(study.played_by("search"), "Recheck under search", top, blocks)
        )


def _record(findings: Sequence[Finding], player: str, figures: Figures) -> None:
    for finding, figure in zip(findings, figures, strict=True):
        if figure:
            finding.rechecks[player] = {"verdict": finding.judge(figure), **figure.to_dict("value")}


def _of_pairs(study: Study, stage: str, findings: Sequence[Finding], blocks: int = 0) -> Figures:
    pairs: list[Any] = list(dict.fromkeys(tuple(sorted(finding.about)) for finding in findings))
    blocks = blocks or max(50, study.blocks(min(_BLOCKS_EACH, _BLOCKS_IN_ALL / len(pairs))))
    games = play_pairs(study, stage, pairs, [blocks] * len(pairs))
    return [_pair_figure(games, finding.kind, *finding.about) for finding in findings]


def _pair_figure(games: Field, kind: str, deck: int, opponent: int) -> Estimate:
    if kind == "stall":
        return stall_share(games.tallies[deck, opponent])
    return games.seat_score(deck) if kind == "seat-advantage" else games.score(deck, opponent)


def _hosts(study: Study) -> dict[str, Any]:
    # For all cards, so that any generated hosts are those of the first measurement.
    return hosts_for(study, study.cards)


def _of_impacts(study: Study, stage: str, findings: Sequence[Finding]) -> Figures:
    hosts, cards = _hosts(study), [study.pool.by_id[finding.subject] for finding in findings]
    blocks = round(blocks_for_each(study, len(study.cards)) * _CARD_SHARE)
    experiments = [impact_experiment(study, card, hosts[card.id]) for card in cards]
    return measure(study, stage, experiments, [blocks] * len(cards))


def _of_play_rates(study: Study, stage: str, findings: Sequence[Finding]) -> Figures:
    cards = [study.pool.by_id[finding.subject] for finding in findings]
    rates = play_rates(play_guests(study, stage, cards, _hosts(study)))
    return [rates.get(card.id) for card in cards]


def _of_rulings(study: Study, stage: str, findings: Sequence[Finding]) -> Figures:
    rulings = {r.option.name: r for r in flip_rulings(study, stage, [f.subject for f in findings])}
    asked = [(rulings[finding.subject], finding.about[1]) for finding in findings]
    return [ruling.first_player if deck is None else ruling.decks[deck] for ruling, deck in asked]


_MEASURES: list[tuple[tuple[str, ...], Callable[[Study, str, Sequence[Finding]], Figures]]] = [
    ((*_SEARCHED_KINDS, "stall"), _of_pairs),
    (("overpowered", "underpowered"), _of_impacts),
    (("hardly-played",), _of_play_rates),
    (("ruling",), _of_rulings),
]
