"""Whether a card wins by being opened: yes, no, or the games were too few."""

import pytest

from decklab.stats.intervals import Estimate
from decklab.studies.limited.cards import CardRow
from decklab.studies.limited.opening import wins_by_opening
from decklab.studies.results import Change


def card(name, rating, error, opening=0.02, flag=None, opened=1):
    rated = None if rating is None else Estimate.normal(rating, error)
    gain = Change(Estimate.normal(opening, error))
    return CardRow({"id": name}, name, rated, None, None, opened, gain, flag, {})


PLAIN = card("Plain", 0.01, 0.005)


@pytest.mark.parametrize(
    ("other", "answer", "text"),
    [
        (card("Big", 0.08, 0.005, flag="bomb"), "yes", "Yes: Big."),
        (card("Rough", 0.01, 0.02), "too-few-games", "do not rule out Rough."),
        (card("Unseen", None, 0.02, opened=0), "too-few-games", "do not rule out Unseen."),
        (card("Unwanted", None, 0.02), "no", "No."),
        (card("No help", 0.03, 0.005, opening=-0.02), "no", "No."),
    ],
)
def test_no_is_said_only_if_every_card_is_ruled_out(other, answer, text):
    found = wins_by_opening([other, PLAIN])
    assert found.answer == answer
    assert text in found.text
    assert "Plain" not in found.cards + found.in_doubt
