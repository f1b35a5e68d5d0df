from math import sqrt

import polars as pl
import pytest

import decklab
from decklab.run.slots import slots_of


def play(decks, agent="heuristic", **options):
    data = decklab.matchup(decks, agent=agent, **options).to_dict()
    assert data.pop("timing")["seconds"] > 0
    return data


@pytest.mark.slow
@pytest.mark.parametrize("agent", ["random", "heuristic"])
def test_the_number_of_workers_changes_nothing(bundled, agent):
    decks = bundled.decks()[:2]
    one, two, five = (play(decks, games=3000, agent=agent, jobs=jobs) for jobs in (1, 2, 5))
    assert one == two == five
    assert one["decisions"] != play(decks, games=3000, agent=agent, seed=1)["decisions"]


def test_games_are_rounded_up_to_whole_blocks(hallowed):
    decks = hallowed.decks()
    assert play(decks[:2], games=7)["games"] == 8
    assert play(decks[:3], games=7)["games"] == 12


def test_every_game_is_accounted_for(bundled):
    data = play(bundled.decks()[:2], games=1000, agent="random")
    wins = sum(deck["wins"] for deck in data["decks"])
    assert wins + data["ties"] + data["unfinished"] == sum(data["endings"].values()) == 1000
    assert sum(deck["score"] for deck in data["decks"]) == pytest.approx(1)


def test_a_three_player_mirror_is_even(hallowed):
    games = 6000
    for deck in play([hallowed.deck("dread")] * 3, games=games)["decks"]:
        assert deck["score"] == pytest.approx(1 / 3, abs=4 * sqrt(2 / 9 / games))


def test_heuristic_beats_random(bundled):
    needed = {"hallowed-grounds": 0.98, "living-hell": 0.90}[bundled.schema.game]
    for deck in bundled.decks():
        data = play([deck, deck], games=2000, agent=["heuristic", "random"])
        assert data["decks"][0]["low"] >= needed


def test_margin_is_met_without_many_more_games_than_needed(hallowed):
    data = play(hallowed.decks()[:2], margin=1.5)
    deck = data["decks"][0]
    assert 0.011 < (deck["high"] - deck["low"]) / 2 <= 0.015


def test_out_holds_a_row_for_each_game(bundled, tmp_path):
    data = play(bundled.decks()[:2], games=600, out=tmp_path)
    rows = pl.read_parquet(tmp_path / "games")
    assert rows["game"].to_list() == list(range(600))
    assert rows["first_player"].to_list() == [0, 1] * 300
    assert (rows["winner"] == 0).sum() == data["decks"][0]["wins"]
    assert rows["turns"].mean() == pytest.approx(data["mean_turns"])


@pytest.mark.slow
def test_result_tables_convert_to_pandas(hallowed):
    frame = decklab.matchup(hallowed.decks()[:2], games=10).decks
    assert isinstance(frame, pl.DataFrame)
    assert list(frame.to_pandas()["name"]) == ["bloody", "dread"]


def test_a_newcomer_takes_the_vacated_slot(hallowed):
    deck = hallowed.deck("dread")
    swapped = decklab.Deck("swapped", hallowed, {**deck.counts, "11": 7, "16": 9})
    before, after = slots_of(deck), slots_of(swapped, deck)
    assert [(before[slot], after[slot]) for slot in before if before[slot] != after[slot]] == [
        ("11", "16")
    ]
