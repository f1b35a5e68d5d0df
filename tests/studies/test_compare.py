from pathlib import Path

import pytest

import decklab
from decklab.studies.efforts import Effort

SMALL = Effort("small", 0.04, 0)


def compare(old, new, **options):
    return decklab.compare(old, new, effort=SMALL, **options).to_dict()


def assert_no_change(data):
    assert not any(data["differences"].values())
    for row in [*data["matchups"], data["first_player"]]:
        assert (row["change"], row["low"], row["high"]) == (0, 0, 0)
        assert row["before"] == row["after"]


def reverse_lines(path, keep=0):
    lines = path.read_text(encoding="utf-8").splitlines()
    path.write_text("\n".join(lines[:keep] + lines[keep:][::-1]), encoding="utf-8")


def test_a_pool_against_itself_shows_exactly_no_change(bundled):
    assert_no_change(compare(bundled, bundled))


def test_reordering_rows_and_deck_lines_changes_nothing(bundled, tmp_path):
    folder = decklab.init(tmp_path / "copy", bundled.name)
    reverse_lines(folder / "cards.csv", keep=1)
    for deck in Path(folder, "decks").iterdir():
        reverse_lines(deck)
    assert_no_change(compare(bundled, decklab.load_pool(folder)))


def test_a_nerf_moves_only_the_matchups_that_hold_the_card(hallowed):
    data = compare(hallowed, hallowed.with_changes({"Warlock.attack": 2}), agent="heuristic")
    rows = {(row["deck"], row["opponent"]): row for row in data["matchups"]}
    assert [row["text"] for row in data["differences"]["cards"]] == ["Warlock: Attack 4 to 2"]
    assert rows["dread", "holy"]["high"] < 0 < rows["holy", "dread"]["low"]
    assert rows["dread", "holy"]["change"] == pytest.approx(
        rows["dread", "holy"]["after"] - rows["dread", "holy"]["before"]
    )
    assert rows["holy", "bloody"]["change"] == 0


def test_a_rule_change_moves_the_seat(hallowed):
    data = compare(hallowed, hallowed.with_rules({"first_player_draws": False}))
    assert data["differences"]["rules"][0]["option"] == "first_player_draws"
    assert data["first_player"]["high"] < 0


def test_a_new_deck_has_no_before(hallowed, tmp_path):
    folder = decklab.init(tmp_path / "copy")
    (folder / "decks" / "dusk.txt").rename(folder / "decks" / "dawn.txt")
    data = compare(hallowed, decklab.load_pool(folder))
    assert [row["text"] for row in data["differences"]["decks"]] == ["dawn: added", "dusk: removed"]
    assert all((row["before"] is None) == ("dawn" in row.values()) for row in data["matchups"])


def test_two_decks_are_compared_against_the_field(hallowed):
    holy = hallowed.deck("holy")
    better = decklab.Deck("better", hallowed, {**holy.counts, "26": 0, "24": 16})
    data = compare(holy, better)
    assert [row["opponent"] for row in data["matchups"]] == list(hallowed.deck_names)
    assert data["against_field"]["low"] > 0


def test_the_check_passes_only_inside_the_band(hallowed):
    assert not compare(hallowed, hallowed)["passed"]
    assert compare(hallowed, hallowed, band=(0.02, 0.98))["passed"]


def test_a_file_named_like_a_deck_is_not_taken_for_its_baseline(hallowed, tmp_path, monkeypatch):
    decks = [hallowed.deck("holy"), hallowed.deck("dread")]
    (tmp_path / "holy").write_bytes(hallowed.deck("bloody").path.read_bytes())
    monkeypatch.chdir(tmp_path)
    assert_no_change(compare(hallowed, hallowed, decks=decks))
