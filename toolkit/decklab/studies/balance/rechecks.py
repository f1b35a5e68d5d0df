"""Tests each finding again under other players, on fresh games."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from decklab.stats.intervals import Estimate
from decklab.studies import efforts
from decklab.studies.balance.card_rates import hosted_facts, play_rates
from decklab.studies.balance.experiments import measure
from decklab.studies.balance.findings import Finding, Recheck
from decklab.studies.balance.habits import passing_share
from decklab.studies.balance.health import stall_share
from decklab.studies.balance.impact import hosts_among_all, impact_experiment
from decklab.studies.balance.oversized import play_duels
from decklab.studies.balance.rulings import Ruling, flip_rulings
from decklab.studies.field import Field, play_pairs
from decklab.studies.study import Study

_SEARCHED_KINDS = ("lopsided-matchup", "seat-advantage")

Figures = Sequence[Estimate | None]
Measure = Callable[[Study, str, Sequence[Finding]], Figures]


def rechecked(study: Study, findings: Sequence[Finding]) -> list[Finding]:
    """All are rechecked under the other fast player, and the first few under the search."""
    style = study.other_style
    rechecks = [{style: Recheck(), "search": Recheck()} for _ in findings]

    def check(player: str, kinds: Sequence[str], figures_of: Measure, most: int | None) -> None:
        if chosen := [n for n, finding in enumerate(findings) if finding.kind in kinds][:most]:
            stage, group = f"Recheck under {player}", [findings[n] for n in chosen]
            figures = figures_of(study.played_by(player), stage, group)
            for n, figure in zip(chosen, figures, strict=True):
                if figure:
                    rechecks[n][player] = Recheck(findings[n].claim.judge(figure), figure)

    for kinds, figures_of in _MEASURES.items():
        check(style, kinds, figures_of, None)
    by_search = partial(_of_pairs, blocks=study.effort.blocks(efforts.RECHECK_BY_SEARCH))
    check("search", _SEARCHED_KINDS, by_search, study.search_rechecks)
    return [replace(f, rechecks=found) for f, found in zip(findings, rechecks, strict=True)]


def _of_pairs(study: Study, stage: str, findings: Sequence[Finding], blocks: int = 0) -> Figures:
    pairs = list(dict.fromkeys((min(f.claim.decks), max(f.claim.decks)) for f in findings))
    blocks = blocks or study.blocks(efforts.RECHECK, parts=len(pairs))
    games = play_pairs(study, stage, pairs, [blocks] * len(pairs))
    return [_pair_figure(games, finding.kind, *finding.claim.decks) for finding in findings]


def _pair_figure(games: Field, kind: str, deck: int, opponent: int) -> Estimate:
    if kind == "stall":
        return stall_share(games.tallies[deck, opponent])
    return games.seat_score(deck) if kind == "seat-advantage" else games.score(deck, opponent)


def _of_flags(study: Study, stage: str, findings: Sequence[Finding]) -> Figures:
    duels = [finding.claim.duel for finding in findings if finding.claim.duel]
    scores = iter(play_duels(study, stage, duels, efforts.DUEL))
    impacts = iter(_of_impacts(study, stage, [f for f in findings if not f.claim.duel]))
    return [
        duel.per_copy(study, next(scores)) if (duel := finding.claim.duel) else next(impacts)
        for finding in findings
    ]


def _of_impacts(study: Study, stage: str, findings: Sequence[Finding]) -> Figures:
    cards = [study.pool.by_id[finding.subject] for finding in findings]
    hosts = hosts_among_all(study, cards)
    each = study.blocks(efforts.CARD_IMPACT, parts=len(study.cards))
    experiments = [impact_experiment(study, card, hosts[card.id]) for card in cards]
    return measure(
        study, stage, experiments, [round(each * efforts.CARD_RECHECK_SHARE)] * len(cards)
    )


def _of_play_rates(study: Study, stage: str, findings: Sequence[Finding]) -> Figures:
    cards = [study.pool.by_id[finding.subject] for finding in findings]
    rates = play_rates(hosted_facts(study, stage, cards, hosts_among_all(study, cards)))
    return [rates.get(card.id) for card in cards]


def _of_rulings(study: Study, stage: str, findings: Sequence[Finding]) -> Figures:
    flipped = flip_rulings(study, stage, [f.subject for f in findings], efforts.RULING_RECHECK)
    rulings = {ruling.option: ruling for ruling in flipped}
    return [_ruling_figure(rulings[f.subject], *f.claim.decks) for f in findings]


def _ruling_figure(ruling: Ruling, deck: int | None = None) -> Estimate:
    return ruling.first_player.change if deck is None else ruling.decks[deck].change


_MEASURES: dict[tuple[str, ...], Measure] = {
    (*_SEARCHED_KINDS, "stall"): _of_pairs,
    ("overpowered", "underpowered"): _of_flags,
    ("hardly-played",): _of_play_rates,
    ("ruling",): _of_rulings,
    ("waiting",): lambda study, stage, _: [passing_share(study, stage)],
}
