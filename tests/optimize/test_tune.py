from itertools import combinations

import pytest

import decklab
from decklab.games.registry import game_of
from decklab.model.design import Parameter
from decklab.optimize.patches.pruning import Pruned
from decklab.optimize.patches.review import Review
from decklab.optimize.patches.search import PatchSearch
from decklab.optimize.patches.space import CardParameter
from decklab.studies.efforts import Effort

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


# The learned player plays fewer games at any effort, and so needs a greater one.
each_player = pytest.mark.parametrize(
    "options",
    [{"agent": "heuristic", "effort": SMALL}, {"effort": "quick"}],
    ids=["script", "judge"],
)


@pytest.mark.slow
@each_player
def test_it_finds_the_one_point_that_is_wrong_and_keeps_the_designers_file(
    make_pool, tmp_path, options
):
    pool = make_pool(TWINS, **DECKS)
    data = decklab.tune(pool, **options, lock=["Blue Pike"], out=tmp_path / "tuned").to_dict()
    assert [change["text"] for change in data["changes"]] == ["Red Pike: Attack 4 to 3"]
    assert data["reached"]
    written = (tmp_path / "tuned" / "cards.csv").read_text(encoding="utf-8-sig")
    assert written.splitlines() == pool.path.read_text().replace("red,4,3", "red,3,3").splitlines()
    assert (tmp_path / "tuned" / "decks" / "red.txt").read_text().startswith("# red")
    assert "Red Pike: Attack 4 to 3" in (tmp_path / "tuned" / "patch-notes.txt").read_text()
    again = decklab.matchup(
        decklab.load_pool(tmp_path / "tuned").decks(), games=4000, seed=5, agent="heuristic"
    )
    assert again.to_dict()["verdict"] == "balanced"


@pytest.mark.slow
def test_a_search_whose_best_edit_was_barred_by_bad_luck_is_made_again(make_pool, monkeypatch):
    passed, unlucky = Review.passed, [True]

    def first_bars_all(review, patch, *others, **options):
        if unlucky and unlucky.pop():
            patch = review._space.no_change
            for target in review._space.parameters:
                for side in (1, -1):
                    review._space.bar(target.card.id, side, patch)
            return Pruned(patch, {})
        return passed(review, patch, *others, **options)

    monkeypatch.setattr(Review, "passed", first_bars_all)
    pool = make_pool(TWINS, **DECKS)
    tuned = decklab.tune(pool, agent="heuristic", effort=SMALL, lock=["Blue Pike"]).figures
    assert [change.text for change in tuned.changes] == ["Red Pike: Attack 4 to 3"]
    assert tuned.reached


@pytest.mark.slow
def test_a_mend_that_turns_out_worse_is_not_kept(make_pool, monkeypatch):
    def stronger_pike(search, *_):
        return tuple(
            int((at.card.name, at.parameter.column) == ("Red Pike", "attack"))
            for at in search._space.parameters
        )

    monkeypatch.setattr(PatchSearch, "run", lambda search: search._start)
    monkeypatch.setattr(PatchSearch, "mended", stronger_pike)
    monkeypatch.setattr(Review, "passed", lambda _, patch, *others, **options: Pruned(patch, {}))
    tuned = decklab.tune(make_pool(TWINS, **DECKS), agent="heuristic", effort=SMALL).figures
    assert (tuned.reached, tuned.points) == (False, 0)


@pytest.mark.slow
def test_it_says_so_when_the_band_cannot_be_reached(make_pool):
    pool = make_pool(TWINS, **DECKS)
    everything = [card.name for card in pool.cards]
    data = decklab.tune(pool, effort=SMALL, lock=everything).to_dict()
    assert (data["reached"], data["changes"]) == (False, [])
    assert "was not reached" in data["notes"]


@pytest.mark.slow
def test_a_balanced_pool_is_left_alone(make_pool):
    pool = make_pool(TWINS.replace("red,4,3", "red,3,3"), **DECKS)
    data = decklab.tune(pool, effort=SMALL).to_dict()
    assert (data["reached"], data["points"]) == (True, 0)


@pytest.mark.slow
@each_player
def test_numbers_in_effects_are_tuned_too(make_pool, options):
    cards = """
        name,type,attack,defense,effect,tags
        Thrall,Creature,3,3,,
        Spark,Spell,,,PLAY:  damage 2,Storm
        Blaze,Spell,,,PLAY:  damage 4,Fire
    """
    pool = make_pool(cards, weak="10 Thrall, 10 Spark", strong="10 Thrall, 10 Blaze")
    result = decklab.tune(pool, **options, lock=["Thrall", "Spark"])
    assert result.pool.card("Blaze").text("effect") == "PLAY:  damage 2"
    assert result.to_dict()["points"] == 2


def test_each_parameter_changes_its_own_number_and_no_other(bundled):
    rules = game_of(bundled)
    for card in bundled.cards:
        parameters = rules.parameters(card)
        for parameter in parameters:
            changed = rules.parameters(rules.with_parameter(card, parameter, parameter.value + 1))
            assert [
                new.value - old.value for old, new in zip(parameters, changed, strict=True)
            ] == [other is parameter for other in parameters]


@pytest.mark.slow
def test_no_number_is_wiped_out_even_when_only_that_would_balance_the_decks(make_pool):
    cards = """
        name,type,attack,defense
        Thrall,Creature,3,0
        Wall,Creature,0,0
        Pike,Creature,1,0
    """
    pool = make_pool(cards, weak="2 Thrall, 18 Wall", strong="2 Thrall, 18 Pike")
    wiped = decklab.matchup(
        pool.with_changes({"Pike.attack": 0}).decks(), games=2000, agent="heuristic"
    )
    assert wiped.to_dict()["verdict"] == "balanced"
    for agent in None, "heuristic":
        result = decklab.tune(pool, effort=SMALL, lock=["Thrall", "Wall"], agent=agent)
        assert result.pool.card("Pike").stat("attack") > 0
    # For the player of that matchup, nothing else would have done.
    assert not result.to_dict()["reached"]


@pytest.mark.parametrize(
    ("value", "allowed"), [(1, [1, 2]), (2, [-1, 1, 2]), (0, [-2, -1, 1, 2]), (-1, [-2, -1])]
)
def test_a_number_keeps_its_sign_and_a_zero_may_take_either(hallowed, value, allowed):
    target = CardParameter(hallowed.cards[0], Parameter("effect", "Buff", value, least=-9))
    assert list(filter(target.allows, (-2, -1, 1, 2))) == allowed


@pytest.mark.slow
def test_the_bundled_living_hell_decks_are_balanced():
    # At 4,000 games, 2.5 points is over three standard errors.
    for pair in combinations(decklab.load_pool("living-hell").decks(), 2):
        score = decklab.matchup(pair, games=4000, agent="heuristic").to_dict()["decks"][0]["score"]
        assert 0.425 < score < 0.575
