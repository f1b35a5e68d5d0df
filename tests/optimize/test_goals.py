"""What `tune` aims for, and what it may change."""

import pytest

import decklab
from decklab.optimize.patches.free_cards import free_cards
from decklab.studies.efforts import Effort

SCRIPT = {"agent": "heuristic", "effort": Effort("small", 0.05, 0)}
# Brute's tag keeps it from becoming a duplicate of Thrall.
SETS = """
    name,type,attack,defense,effect,Set,tags
    Thrall,Creature,3,3,,old,
    Hound,Creature,4,1,,old,
    Warden,Creature,2,5,,old,
    Imp,Creature,3,2,,old,
    Brute,Creature,7,3,,New,Giant
    Meteor,Spell,,,play: damage 12,new,
"""
OLD = "5 Thrall, 5 Hound, 5 Warden, 5 Imp"
PIKES = """
    name,type,colour,attack,defense,cost,area,capacity
    Keep,Castle,grey,,20,,6,
"""


def changed(data):
    return {change["name"]: change["after"] - change["before"] for change in data["changes"]}


def test_only_names_cards_or_any_column_of_the_file(make_pool):
    pool = make_pool(SETS)
    assert free_cards(pool, [], [], ["set=new"]) == {"Brute", "Meteor"}
    assert free_cards(pool, ["Brute"], [], ["ATK = 7", "imp", "type=spell"]) == {"Imp", "Meteor"}


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"only": ["sett=new"]}, 'no column "sett". Did you mean "Set"'),
        ({"only": ["set=neww"]}, 'No card has "neww"'),
        ({"goals": ["card"]}, 'no goal "card"'),
        ({"players": 3}, "not played by 3"),
        ({"max_change": 0}, "at least 1"),
    ],
)
def test_bad_options_are_explained(make_pool, options, words):
    with pytest.raises(decklab.InputError, match=words):
        decklab.tune(make_pool(SETS, one=OLD, other=OLD), **options)


@pytest.mark.slow
def test_a_new_set_is_tuned_against_a_fixed_old_one_within_a_limit(make_pool):
    pool = make_pool(SETS, old=OLD, twin=OLD, new="5 Brute, 5 Hound, 5 Warden, 5 Imp")
    free = decklab.tune(pool, only=["set=new"], **SCRIPT).to_dict()
    assert free["reached"] and list(changed(free)) == ["Brute"] and free["points"] > 1
    (untouched,) = (r for r in free["matchups"] if (r["deck"], r["opponent"]) == ("old", "twin"))
    assert untouched["before"] == untouched["score"]
    assert "old against twin: unchanged at" in free["notes"]

    limited = decklab.tune(pool, only=["set=new"], max_change=1, **SCRIPT).to_dict()
    assert not limited["reached"] and limited["points"] <= 1


@pytest.mark.slow
def test_the_cards_goal_levels_a_card_that_no_matchup_shows(make_pool):
    cards = SETS.replace("Brute,Creature,7", "Brute,Creature,3")
    pool = make_pool(cards, one=OLD + ", 2 Meteor", other=OLD + ", 2 Meteor")
    assert decklab.tune(pool, **SCRIPT).to_dict()["changes"] == []
    assert changed(decklab.tune(pool, goals=["cards"], **SCRIPT).to_dict())["Meteor"] < 0


@pytest.mark.slow
def test_the_seats_goal_takes_the_edge_off_going_first(make_pool):
    cards = "name,type,attack,defense,effect\nThrall,Creature,3,3,\nBat,Creature,5,1,always: direct"
    pool = make_pool(cards, only="8 Thrall, 12 Bat")
    (seat,) = decklab.tune(pool, goals=["seats"], band=(0.4, 0.6), **SCRIPT).to_dict()["seats"]
    assert abs(seat["score"] - 0.5) < abs(seat["before"] - 0.5) - 0.05


@pytest.mark.slow
def test_three_players_are_levelled_around_a_third(make_pool):
    attacks = {"red": 5, "blue": 3, "green": 3}
    cards = PIKES + "".join(
        f"{colour} Field,Ground,{colour},,4,0,4,3\n{colour} Pike,Brave,{colour},{attack},3,2,,\n"
        for colour, attack in attacks.items()
    )
    pool = make_pool(cards, **{c: f"1 Keep, 7 {c} Field, 13 {c} Pike" for c in attacks})
    data = decklab.tune(pool, players=3, only=["red Pike"], **SCRIPT).to_dict()
    (red,) = (row for row in data["groups"] if row["deck"] == "red")
    assert data["reached"] and red["low"] < 1 / 3 + 0.05 < red["before"]
