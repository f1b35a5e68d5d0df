import pickle
from dataclasses import dataclass

import pytest

import decklab
from decklab.stats.intervals import Estimate
from decklab.stats.verdicts import Band
from decklab.studies.results import Inline, Internal, OmittedIfNone, to_json
from tests.render.efforts import TINY


@dataclass(frozen=True)
class Row:
    name: str
    gain: Estimate | None


@dataclass(frozen=True)
class Figures:
    band: Band
    secret: Internal[int]
    best: Inline[Row]
    extra: OmittedIfNone[Row | None]
    rows: tuple[Row, ...]


def test_fields_become_keys_in_order():
    known, unknown = Row("a", Estimate(0.2, 0.1, 0.3, 0.05)), Row("b", None)
    assert list(to_json(Figures(Band(), 7, known, None, (unknown,))).items()) == [
        ("band", [0.45, 0.55]),
        ("name", "a"),
        ("gain", 0.2),
        ("low", 0.1),
        ("high", 0.3),
        ("rows", [{"name": "b", "gain": None, "low": None, "high": None}]),
    ]
    assert to_json(Figures(Band(), 7, known, unknown, ()))["extra"]["name"] == "b"


def test_editing_the_json_leaves_the_result_as_it_was(hallowed):
    result = decklab.validate(hallowed)
    result.to_dict()["cards"][0].clear()
    assert result.to_dict() == decklab.validate(hallowed).to_dict()


@pytest.mark.slow
def test_results_can_be_pickled(hallowed):
    results = [
        decklab.matchup(hallowed.decks()[:2], games=10),
        decklab.compare(hallowed, hallowed.with_changes({"Rogue.attack": 9}), effort=TINY),
        decklab.balance_report(hallowed, decks=hallowed.decks()[:1], effort=TINY),
    ]
    for result in results:
        assert pickle.loads(pickle.dumps(result)).to_dict() == result.to_dict()
