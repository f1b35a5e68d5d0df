"""The studio, on a pool with a rulebook."""

import pytest

import decklab
from decklab.studies import efforts
from decklab.studies.efforts import Budget
from tests.rulebook.samples import FORGE, write
from tests.studio.conftest import refusal, replace_in


@pytest.fixture
def ember(home):
    return write(home / "ember", forge=FORGE)


def test_cards_are_edited_checked_renamed_and_saved(serve, ember):
    studio = serve(ember)
    assert 'Did you mean "taunt"' in refusal(studio.edit("Imp", keywords="tuant"))
    studio.edit("Wolf", name="Hound")
    studio.post("save")
    assert decklab.load_pool(ember).card("Howl").text("effect") == 'play: create 2 "Hound"'


def test_edits_outlast_a_change_to_the_rulebook_and_a_restart(serve, ember):
    studio = serve(ember)
    studio.edit("Imp", attack="2")
    studio.stop()
    replace_in(ember / "game.toml", '["cost"]', '["cost", "heat"]')
    studio = serve(ember)
    assert studio.pool["conflict"]["disk"] == ['types.Spell.stats: ["cost"] to ["cost", "heat"]']
    studio.take_disk()
    studio.post("save")
    assert decklab.load_pool(ember).card("Imp").stat("attack") == 2


@pytest.mark.slow
def test_an_edit_moves_the_matchups_of_a_player_that_taught_itself(serve, home, monkeypatch):
    monkeypatch.setattr(efforts, "SHIFTS", Budget(40, learned=1))
    studio = serve(decklab.init(home / "mine", "lanes"))
    studio.edit("Towpath Urchin", attack="9", health="9", cost="0")
    shifts = [row["shift"] for row in studio.answer("matchups")["matchups"] if "shift" in row]
    assert any(shift["change"] for shift in shifts)


@pytest.mark.slow
def test_a_game_keeps_its_rules_and_its_player(serve, ember, short_lessons):
    studio = serve(ember)
    studio.post("game/new", decks=["forge", "forge"], agents=["learned"])
    game = studio.post("game/move", move=0)
    assert 0 <= studio.post("game/hint")["chance"] <= 1
    studio.stop()
    replace_in(ember / "game.toml", "life = 30", "life = 3")
    taught = set(short_lessons.iterdir())
    assert serve(ember).get("game")["game"] == game["game"]
    assert set(short_lessons.iterdir()) == taught
