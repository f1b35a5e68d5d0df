"""The studio, on a pool with a rulebook."""

import pytest

import decklab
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


def test_what_takes_a_skilled_player_is_refused_in_a_sentence(serve, ember):
    studio = serve(ember)
    assert studio.pool["agents"] == ["random"]
    for kind, body in ("matchups", {}), ("advice", {}), ("swaps", {"deck": "forge"}):
        studio.post(f"jobs/{kind}", **body)
        assert "which Ember Duel does not have" in str(studio.finished(kind))


@pytest.mark.slow
def test_a_game_against_the_random_player_keeps_its_rules(serve, ember):
    studio = serve(ember)
    studio.post("game/new", decks=["forge", "forge"], agents=["random"])
    game = studio.post("game/move", move=0)
    assert "takes the heuristic player" in refusal(studio.post("game/hint"))
    studio.stop()
    replace_in(ember / "game.toml", "life = 30", "life = 3")
    assert serve(ember).get("game")["game"] == game["game"]
