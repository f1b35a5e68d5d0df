from dataclasses import replace

import pytest

from decklab.studies.balance.dominance import dominated_cards
from tests.support.pools import pool_like


def test_witcher_is_a_dearer_stone_witcher(hallowed):
    rows = {row.label: row for row in dominated_cards(hallowed)}
    assert rows["Witcher"].by_label == "Stone Witcher"
    assert rows["Witcher"].difference == "Cost 3 against 2"
    assert "Warlock" not in rows


@pytest.mark.parametrize(
    ("changes", "dominated"),
    [
        ({}, []),
        ({"attack": 3}, ["other"]),
        ({"cost": 1}, ["13"]),
        ({"attack": 5, "cost": 3}, []),
        ({"attack": 3, "colour": "red"}, []),
    ],
    ids=str,
)
def test_only_a_card_that_is_worse_and_otherwise_alike_is_dominated(hallowed, changes, dominated):
    warlock = hallowed.card("Warlock")
    other = replace(warlock, id="other", name="Other", values={**warlock.values, **changes})
    rows = dominated_cards(pool_like(hallowed, [warlock, other]))
    assert [row.id for row in rows] == dominated
