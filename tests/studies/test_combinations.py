"""A pair that is made to work together is found, and two cards that are only strong are not."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

import decklab
from benchmarks.combinations import planted
from decklab.advice import report
from decklab.decks.legality import is_legal
from decklab.render.report import show_report
from decklab.run.slots import slots_of
from decklab.studies.combinations.combos import find_combinations
from decklab.studies.combinations.decks import models_of
from decklab.studies.combinations.experiment import gain_of, try_pairs
from decklab.studies.efforts import Effort
from decklab.studies.roster import roster_of
from decklab.studies.study import Options, open_study
from tests.render.conftest import browser as browser
from tests.render.conftest import only_charts as only_charts
from tests.render.conftest import visit as visit

FEW = Effort("few", 0.1, 0)


def study_of(pool):
    return open_study(pool, roster_of(pool, [], None, 0), Options(FEW, jobs=1))


@pytest.fixture(scope="module")
def small():
    """A third of a pool, with no lists, and with names that look like markup."""
    pool = decklab.load_pool("lanes")
    cards = [replace(card, name=f"<i>{card.name}") for card in pool.cards[::3]]
    return replace(decklab.load_pool(pool.path), cards=tuple(cards), _source=None)


@pytest.fixture(scope="module")
def found(small):
    pool, pair = planted(small, seed=100)
    with study_of(pool) as study:
        return pool, pair, find_combinations(study)


def test_a_planted_pair_comes_first(found):
    _, pair, combinations = found
    first = combinations.combos[0]
    assert set(first.cards) == pair
    assert 0 < first.gain.low < first.gain.value < first.gain.high
    assert first.together.score.low > max(alone.score.value for alone in first.alone)


def test_two_strong_cards_are_no_combination(small):
    cheap = sorted((c for c in small.cards if c.stat("attack")), key=lambda c: c.stat("cost"))
    pair = tuple(card.with_value("attack", 7).with_value("health", 7) for card in cheap[:2])
    with study_of(small.with_cards(pair)) as study:
        combos = find_combinations(study).combos
        models = models_of(study, study.cards, 4, Random(0))
        (tried,) = try_pairs(study.screening, "Test", [pair], models, 200)
    assert {card.id for card in pair} not in [set(combo.cards) for combo in combos]
    neither, first, second, both = tried.scores
    assert min(first.low, second.low) > neither.high
    assert both.value > max(first.value, second.value)
    assert tried.gain.low < 0


def test_the_four_decks_are_legal_and_differ_only_in_the_pairs_slots(small):
    with study_of(small) as study:
        (model, *_), pair = models_of(study, study.cards, 1, Random(0)), tuple(study.cards[:2])
    decks = model.four_decks(pair, Random(0))
    held = [tuple(card.id in deck.counts for card in pair) for deck in decks]
    assert held == [(False, False), (True, False), (False, True), (True, True)]
    assert all(map(is_legal, decks))
    for neither, first, second, both in zip(
        *(slots_of(deck, decks[-1]).values() for deck in decks), strict=True
    ):
        assert {neither, both} == {first, second}


@pytest.mark.parametrize(
    ("first", "second", "together"), [(-1.2, -1.2, 0), (1.2, 1.2, 0), (1, -1, 0), (-0.5, 0, 1)]
)
def test_the_curve_of_a_score_fakes_no_gain(first, second, together):
    """The cards add so much to the log-odds."""
    odds = np.array([0, first, second, first + second + together])
    chances, stakes = 1 / (1 + np.exp(-odds[:, None])), np.full((4, 30), 60)
    gains = [
        gain_of(np.random.default_rng(seed).binomial(stakes, chances), stakes)
        for seed in range(200)
    ]
    sure = np.mean([gain.low > 0 for gain in gains])
    assert sure > 0.95 if together else sure < 0.05


@pytest.mark.slow
def test_a_report_shows_the_pair_and_opens_its_replay(
    found, monkeypatch, only_charts, visit, tmp_path, capsys
):
    pool, pair, combinations = found
    only_charts("matchups")
    monkeypatch.setattr(report, "find_combinations", lambda _: combinations)
    deck = combinations.combos[0].game.match.decks[0]
    options = {"effort": Effort("tiny", 0.0005, 0), "agent": "heuristic", "jobs": 1}
    result = decklab.balance_report(pool, decks=[deck], out=tmp_path, **options)
    first, text = result.to_dict()["combos"][0], combinations.combos[0].text
    assert set(first["cards"]) == pair
    assert first["low"] < first["gain"] < first["high"]
    show_report(result.figures, tmp_path)
    assert text in capsys.readouterr().out

    page = visit(tmp_path / "index.html", 390)
    assert page.locator("#combos h3").first.text_content() == text
    page.get_by_role("button", name="See them at work").first.click()
    said = page.locator(".said li").first.text_content()
    assert any(f"combo deck plays {label}" in said for label in first["labels"])
    assert page.evaluate("viewer.game.verdict").startswith("combo deck wins")
    assert page.locator("i").count() == 0
