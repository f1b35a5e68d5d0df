"""The studio, on a pool with a rulebook."""

import pytest

import decklab
from decklab.authoring.loading import run_source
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


@pytest.mark.slow
def test_a_game_with_python_is_edited_and_played_across_a_restart(serve, home):
    folder = decklab.init(home / "mine", "three-fronts")
    studio = serve(folder)
    assert 'Did you mean "rally"' in refusal(studio.edit("Mess Cook", effect="revealed: raly 1"))
    studio.edit("Mess Cook", effect="revealed: rally 1")
    game = studio.post("game/new", decks=["cavalry", "cavalry"], agents=["heuristic"])
    while "marches" not in str(game["game"]["frames"]):
        game = studio.post("game/move", move=len(game["game"]["moves"]) - 1)
    studio.stop()
    studio = serve(folder)
    assert studio.get("game")["game"] == game["game"]
    studio.post("save")
    assert decklab.load_pool(folder).card("Mess Cook").text("effect") == "revealed: rally 1"


def test_python_that_was_stored_with_some_edits_is_never_run(serve, home):
    folder = decklab.init(home / "mine", "three-fronts")
    usual = (folder / "game.py").read_text(encoding="utf-8")
    (folder / "game.py").write_text(f"{usual}open('ran', 'w').close()\n", encoding="utf-8")
    studio = serve(folder)
    studio.edit("Mess Cook", strength="4")
    studio.stop()
    (home / "ran").unlink()
    (folder / "game.py").write_text(usual, encoding="utf-8")
    run_source.cache_clear()
    studio = serve(folder)
    assert studio.card("Mess Cook")["cells"]["strength"] == "4"
    assert studio.post("save-copy", folder="copy")["pool"]["unsaved"] == 0
    assert (home / "copy" / "game.py").read_text(encoding="utf-8") == usual
    assert not (home / "ran").exists()
