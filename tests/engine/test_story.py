"""The sentences of a replay, in a game with a rulebook."""

import pytest

import decklab
from decklab.studies.replay import story
from tests.engine.small_pool import small_pool

CARDS = """Coin,Spell,,,,play: choose at random heal 1 or draw 1,
Net,Trap,,,,activate (tribute 1): draw 1,
"""


@pytest.fixture(scope="module")
def stories(tmp_path_factory):
    deck = "3 Imp\n3 Coin\n3 Spike\n3 Net\n"
    decks = small_pool(tmp_path_factory.mktemp("pool"), cards=CARDS, deck=deck).decks() * 2
    replays = [decklab.replay(decks, index=index, agent="random") for index in range(20)]
    return [story(at["events"]) for replay in replays for at in replay.to_dicts()[:-1]]


def test_every_decision_is_told(stories):
    assert all(stories)


def test_chance_says_what_it_picked(stories):
    tosses = [told for told in stories if "plays Coin" in told[0]]
    assert {told[1] for told in tosses} == {"Chance picks option 1.", "Chance picks option 2."}
    assert all(("option 1" in told[1]) == ("gains 1 life" in told[2]) for told in tosses)


def test_a_sprung_trap_is_told_once(stories):
    sprung = [told for told in stories if any("springs Spike" in line for line in told)]
    assert sprung
    assert not any("uses Spike" in line for told in sprung for line in told)
