from itertools import combinations

import decklab
from decklab.games.registry import game_of
from decklab.optimize.patches import Knob
from decklab.studies.effort import Effort

SMALL = Effort("small", 0.03, 0)
# The two sides are mirror images but for one number.
TWINS = """
    Card Name,notes,type,colour,ATK,defense,cost,area,capacity,status
    Keep,ours,Castle,grey,,20,,6,,
    Red Field,,Ground,red,,4,0,4,3,
    Red Pike,too good?,Brave,red,4,3,2,,,
    Dragon,later,Brave,red,X,X,X,,,draft
    Blue Field,,Ground,blue,,4,0,4,3,
    Blue Pike,,Brave,blue,3,3,2,,,
"""
DECKS = {
    colour: f"# {colour}, 1 Keep, 7 {colour} Field, 13 {colour} Pike" for colour in ("red", "blue")
}


def test_it_finds_the_one_point_that_is_wrong_and_keeps_the_designers_file(make_pool, tmp_path):
    pool = make_pool(TWINS, **DECKS)
    data = decklab.tune(pool, effort=SMALL, lock=["Blue Pike"], out=tmp_path / "tuned").to_dict()
    assert [change["text"] for change in data["changes"]] == ["Red Pike: Attack 4 to 3"]
    assert data["reached"]
    written = (tmp_path / "tuned" / "cards.csv").read_text(encoding="utf-8-sig")
    assert written.splitlines() == pool.path.read_text().replace("red,4,3", "red,3,3").splitlines()
    assert (tmp_path / "tuned" / "decks" / "red.txt").read_text().startswith("# red")
    assert "Red Pike: Attack 4 to 3" in (tmp_path / "tuned" / "patch-notes.txt").read_text()
    again = decklab.matchup(decklab.load_pool(tmp_path / "tuned").decks(), games=4000, seed=5)
    assert again.to_dict()["verdict"] == "balanced"


def test_it_says_so_when_the_band_cannot_be_reached(make_pool):
    pool = make_pool(TWINS, **DECKS)
    everything = [card.name for card in pool.cards]
    data = decklab.tune(pool, effort=SMALL, lock=everything).to_dict()
    assert (data["reached"], data["changes"]) == (False, [])
    assert "was not reached" in data["notes"]


def test_a_balanced_pool_is_left_alone(make_pool):
    pool = make_pool(TWINS.replace("red,4,3", "red,3,3"), **DECKS)
    data = decklab.tune(pool, effort=SMALL).to_dict()
    assert (data["reached"], data["points"]) == (True, 0)


def test_numbers_in_effects_are_tuned_too(make_pool):
    cards = """
        name,type,attack,defense,effect
        Thrall,Creature,3,3,
        Spark,Spell,,,PLAY:  damage 2
        Blaze,Spell,,,PLAY:  damage 4
    """
    pool = make_pool(cards, weak="10 Thrall, 10 Spark", strong="10 Thrall, 10 Blaze")
    result = decklab.tune(pool, effort=SMALL, lock=["Thrall", "Spark"])
    assert result.pool.card("Blaze").text("effect") == "PLAY:  damage 2"
    assert result.to_dict()["points"] == 2


def test_every_dial_turns_its_own_number_and_no_other(bundled):
    rules = game_of(bundled)
    for card in bundled.cards:
        parameters = rules.parameters(card)
        for parameter in parameters:
            turned = rules.parameters(rules.with_parameter(card, parameter, parameter.value + 1))
            assert [new.value - old.value for old, new in zip(parameters, turned, strict=True)] == [
                d is parameter for d in parameters
            ]


def test_no_number_is_wiped_out(make_pool):
    cards = """
        name,type,attack,defense,effect
        Thrall,Creature,3,3,
        Drums,Boost,,,always: buff allies +1/+0
        Banner,Boost,,,always: buff allies +0/+1
    """
    pool = make_pool(cards, weak="14 Thrall, 6 Banner", strong="14 Thrall, 6 Drums")
    drums = pool.card("Drums")
    attack, defense = (Knob(drums, parameter) for parameter in game_of(pool).parameters(drums))
    assert [attack.reaches(turn) for turn in (-2, -1, 1)] == [False, False, True]
    assert [defense.reaches(turn) for turn in (-1, 1)] == [True, True]


def test_the_bundled_living_hell_decks_are_balanced():
    # At 4,000 games, 2.5 points is over three standard errors.
    for pair in combinations(decklab.load_pool("living-hell").decks(), 2):
        score = decklab.matchup(pair, games=4000).to_dict()["decks"][0]["score"]
        assert 0.425 < score < 0.575
