"""Living Hell is played from a rulebook, and its pools show nothing of that."""

import pickle

import pytest

from decklab.formats.pool_reader import read_pool
from decklab.formats.writing import pool_files
from decklab.games.living_hell.game import GAME
from decklab.games.registry import game_of
from tests.living_hell.cards import card_of

CARDS = """name,type,attack,defense,effect,keywords
Imp,Criatura,1,1,always: guard,Small and spiteful
Ember,Creature - Token,1,1,,
Axe,Weapon,-1,,,
"""


@pytest.fixture
def pool(tmp_path):
    (tmp_path / "cards.csv").write_text(CARDS, encoding="utf-8")
    (tmp_path / "rules.toml").write_text("no_attack_turns = 2\nlife = 9", encoding="utf-8")
    return read_pool(tmp_path, [GAME.schema])


def test_its_options_reach_its_game(pool):
    game = pickle.loads(pickle.dumps(game_of(pool)))
    assert (type(game), game.name) == (type(GAME), "living-hell")
    assert (game.book.combat.from_turn, game.book.life) == (3, (9,))


def test_a_table_is_read_with_its_aliases_and_without_its_keywords(pool):
    assert [card.type for card in pool.cards] == ["Creature", "Token", "Weapon"]
    assert [problem.column for problem in pool.unplayed] == ["keywords"]


def test_no_rulebook_is_written(pool):
    assert set(pool_files(pool, [])) == {"cards.csv", "rules.toml"}


def test_its_endings():
    assert GAME.usual_endings == (
        "life",
        "out-of-cards",
        "last-creature",
        "stalemate",
        "unfinished",
    )


def test_a_card_is_told_with_what_its_keywords_mean():
    told = GAME.rules_text(card_of("Creature", 1, 1, "always: harmless; turn: recover"))
    assert "discard area" in told and told.endswith("Harmless means that it cannot attack.")


@pytest.mark.parametrize(
    ("card_type", "effect"),
    [
        ("Creature", "end: destroy self, destroy it"),
        ("Creature", "play: summon self"),
        ("Boost", "ally spell: heal attack of self"),
        ("Spell", "play: bury self in attack position"),
        ("Trap", "enemy summon: may bury self"),
        ("Boost", ""),
    ],
)
def test_an_idle_mention_is_only_a_warning(card_type, effect):
    problems = GAME.schema.check_card(card_of(card_type, effect=effect))
    assert [(at.code, at.severity) for at in problems] == [("no-effect", "warning")]


@pytest.mark.parametrize(
    ("card_type", "effect", "phrase"),
    [
        ("Spell", "play: scry 2", "has no such word, so decklab cannot play this."),
        ("Trap", "play: heal 1", '"play" never fires on a card of type Trap.'),
        ("Creature", "play: guard", 'write "always: guard"'),
        ("Boost", "always: heal 1", 'For once a turn, use "turn"'),
        ("Boost", "always: buff ally +1/+0", '"always" cannot ask for a choice.'),
        ("Trap", "enemy summon: cancel", '"attacked" and "enemy spell" can be cancelled'),
        ("Spell", "play: heal attack of it", "an earlier step acted on, and there is none"),
        ("Spell", "play: switch enemy support", "only creatures have positions and stats"),
        ("Spell", "play: destroy enemy, destroy it, heal attack of trigger", '"trigger" is'),
        ("Trap", "enemy attack: summons +1", "cannot summon"),
        ("Boost", "end: summons +1", "the turn is over"),
        ("Boost", "always: drain", "a Boost is not a creature"),
        ("Token", "destroyed: summon self", "gone for good"),
        ("Token", "end: take self", "ceases to exist"),
        ("Token", "discarded: draw 1", "ceases to exist"),
    ],
)
def test_the_documented_errors(card_type, effect, phrase):
    (problem,) = GAME.schema.check_card(card_of(card_type, effect=effect))
    assert (problem.code, problem.severity) == ("bad-effect", "error")
    assert phrase in problem.message
