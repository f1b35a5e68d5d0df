"""Every edit that is advised or tuned does something, and spoils nothing."""

import re

import pytest

import decklab
from decklab.studies.efforts import Effort
from tests.optimize.conftest import make_pool as make_pool

pytestmark = pytest.mark.slow

QUICK = {"agent": "heuristic", "effort": Effort("small", 0.05, 0)}
PLAIN = """
    name,type,attack,defense,effect
    Thrall,Creature,3,3,
    Hound,Creature,4,1,
    Warden,Creature,2,5,
    Imp,Creature,3,2,play: damage 1
"""
# Nobody passes that Warden, so most games between such decks are ties.
NO_WALLS = PLAIN.replace("Warden,Creature,2,5", "Warden,Creature,2,3")
LIST = "4 Thrall, 4 Hound, 4 Warden, 4 Imp"


def tuned(pool, *only, **options):
    return decklab.tune(pool, only=only, **QUICK | options)


def score(pool, games=4000, agent="heuristic"):
    result = decklab.matchup(pool.decks(), games=games, agent=agent, seed=11)
    return result.to_dict()["decks"][0]["score"]


def cards_of(pool):
    return decklab.balance_report(pool, agent="heuristic", effort=Effort("tiny", 0.01, 0)).cards


@pytest.mark.parametrize(
    ("ours", "theirs", "evening"),
    [
        ("Spell,,,play: damage 2", "Spell,,,play: damage 5", {"effect": "play: damage 5"}),
        ("Creature,3,1,always: direct", "Creature,5,1,always: direct", {"attack": 5}),
    ],
    ids=["text", "stat"],
)
def test_no_duplicate_is_made_even_where_one_would_balance_the_decks(
    make_pool, ours, theirs, evening
):
    cards = f"name,type,attack,defense,effect\nBat,Creature,2,2,always: direct\nOurs,{ours}"
    pool = make_pool(f"{cards}\nTheirs,{theirs}", a="8 Bat, 12 Ours", b="8 Bat, 12 Theirs")
    result = tuned(pool, "Ours")
    assert score(pool) < 0.4
    assert result.pool.card("Ours").values != pool.card("Theirs").values
    # At 4,000 games, 3 points is nearly four standard errors.
    twin = pool.with_changes({f"Ours.{column}": value for column, value in evening.items()})
    assert score(twin) == pytest.approx(0.5, abs=0.03)


def test_it_says_so_when_only_a_spoiled_card_would_even_the_decks(make_pool):
    cards = PLAIN + "Spark,Spell,,,play: damage 1\nBlaze,Spell,,,play: damage 2"
    pool = make_pool(cards, a="6 Thrall, 14 Spark", b="6 Thrall, 14 Blaze")
    data = tuned(pool, "Spark").to_dict()
    assert (data["changes"], data["reached"]) == ([], False)
    assert "without spoiling a card" in data["notes"]


def test_no_card_comes_to_outclass_one_that_lacks_its_text(make_pool):
    cards = """
        name,type,attack,defense,effect
        Bat,Creature,4,1,always: direct
        Moth,Creature,3,1,always: direct; play: mill 1
    """
    pool = make_pool(cards, a="30 Moth", b="30 Bat")
    even = pool.with_changes({"Moth.attack": 4})
    assert score(pool, 1000, "learned") < 0.4 < score(even, 1000, "learned") < 0.6
    assert tuned(pool, "Moth", agent="learned").pool.card("Moth").stat("attack") < 4


def test_a_card_that_is_too_strong_is_not_strengthened_to_help_its_deck(make_pool):
    cards = NO_WALLS + "Meteor,Spell,,,play: damage 9\nWisp,Creature,2,2,"
    pool = make_pool(cards, a=f"{LIST}, 1 Meteor, 3 Wisp", b=f"{LIST}, 3 Hound, 1 Thrall")
    assert cards_of(pool).filter(name="Meteor")["flag"].item() == "overpowered"
    assert score(pool) < min(0.4, score(pool.with_changes({"Meteor.effect": "play: damage 15"})))
    assert tuned(pool, "Meteor").to_dict()["changes"] == []


def test_no_card_is_weakened_until_nobody_plays_it(make_pool):
    """The other deck is full of idle Spells, so the worse Pact is, the more even they are."""
    cards = PLAIN + 'Pact,Spell,,,"play: destroy enemy, lose 1"\nDud,Spell,,,play: mill 1'
    pool = make_pool(cards, a=LIST + ", 6 Pact", b=LIST + ", 14 Dud")
    dead = pool.with_changes({"Pact.effect": "play: destroy enemy, lose 15"})
    assert abs(score(dead) - 0.5) < abs(score(pool) - 0.5) - 0.05
    result = tuned(pool, "Pact")

    was, now = (cards_of(at).filter(name="Pact") for at in (pool, result.pool))
    assert now["played_when_drawn"].item() > was["played_when_drawn"].item() / 2


def test_a_hopeless_matchup_is_not_evened_by_ruining_a_card_or_swelling_one(make_pool):
    """The first deck wins every game, and it takes an absurd Pact or Salve to even them."""
    cards = PLAIN + 'Pact,Spell,,,"play: damage 6, lose 1"\nSalve,Spell,,,play: heal 1'
    pool = make_pool(cards, a=f"{LIST}, 8 Pact", b="2 Thrall, 2 Warden, 2 Imp, 18 Salve")
    result = tuned(pool, "Pact", "Salve", goals=["matchups", "cards"])
    texts = " ".join(result.pool.card(name).text("effect") for name in ("Pact", "Salve"))
    damage, loss, heal = map(int, re.findall(r"\d+", texts))
    assert 1 <= damage / loss <= 6
    assert heal <= 3
    assert "not reached" in result.to_dict()["notes"]


def test_a_card_that_is_too_strong_is_cut_no_further_than_play_shows_it_must_be(make_pool):
    """From 4 down, each point makes too little difference for these games to tell."""
    rows = 'Pact,Spell,,,"play: damage 4, lose 2"\nDud,Spell,,,play: heal 1\n'
    cards = f"{PLAIN}{rows}Meteor,Spell,,,play: damage 9; play: mill 1"
    pool = make_pool(cards, a=f"{LIST}, 8 Pact, 2 Meteor", b=f"{LIST}, 1 Meteor, 20 Dud")
    (edit,) = tuned(pool, "Meteor", goals=["cards"]).to_dict()["changes"]
    assert 1 < edit["after"] < 6


def test_the_patch_is_worse_without_any_one_of_its_edits(make_pool):
    """With few games, a search meets many edits that only seem to help."""
    idlers = [f"Idler {n},Creature,{n % 3 + 2},1,play: heal {n},Tribe{n}" for n in range(1, 9)]
    held = ", ".join(f"1 Idler {n}" for n in range(1, 9))
    rows = ["Spark,Spell,,,play: damage 4,", *idlers]
    cards = NO_WALLS.replace("effect", "effect,tags") + "\n".join(rows)
    pool = make_pool(cards, a=f"{LIST}, 8 Spark", b=f"{LIST}, {held}")
    only, few = [f"Idler {n}" for n in range(1, 9)], Effort("few", 0.02, 0)
    result = decklab.tune(pool, only=only, max_change=1, agent="heuristic", effort=few)
    edited = [card for card in result.pool.cards if card != pool.card(card.id)]
    assert edited
    lead = abs(score(result.pool, 20_000) - 0.5)
    for card in edited:
        for column, was in pool.card(card.id).values.items():
            if card.values[column] != was:
                without = result.pool.with_changes({f"{card.id}.{column}": was})
                assert abs(score(without, 20_000) - 0.5) > lead + 0.003


def test_a_flagged_card_has_one_figure(make_pool):
    pool = make_pool(PLAIN + "Titan,Creature,12,3,", a=LIST + ", 2 Titan", b=LIST)
    data = decklab.balance_report(pool, effort=Effort("small", 0.05, 0)).to_dict()
    (titan,) = (card for card in data["cards"] if card["name"] == "Titan")
    (finding,) = (found for found in data["findings"] if found["kind"] == "overpowered")
    assert titan["impact"] == titan["confirmed"]["change"] == finding["value"]


def test_tune_gives_the_scores_of_the_decks_that_build_finds(make_pool):
    pool = make_pool(PLAIN + "Brute,Creature,7,2,", a=LIST + ", 6 Brute", b=LIST + ", 6 Hound")
    result = tuned(pool)
    rebuilt = result.to_dict()["rebuilt_deck"]
    before, after = (decklab.build(at, **QUICK).to_dict()["score"] for at in (pool, result.pool))
    assert result.to_dict()["changes"]
    assert (rebuilt["before"], rebuilt["score"]) == (before, after)


def test_no_ground_is_made_too_narrow_for_every_brave(make_pool):
    cards = """
        name,type,colour,attack,defense,cost,area,capacity
        Keep,Castle,grey,,20,,6,
        Yard,Ground,red,,5,0,3,3
        Field,Ground,red,,2,0,4,3
        Pike,Brave,red,6,3,3,,
        Meadow,Ground,blue,,4,0,4,3
        Club,Brave,blue,2,3,3,,
    """
    pool = make_pool(
        cards, red="1 Keep, 6 Yard, 2 Field, 12 Pike", blue="1 Keep, 8 Meadow, 12 Club"
    )
    assert score(pool.with_changes({"Yard.area": 2})) > score(pool) + 0.05
    yard = tuned(pool, "Yard").pool.card("Yard")
    assert yard.stat("area") >= pool.card("Pike").stat("cost")


def test_a_broken_card_that_no_number_can_mend_is_named(make_pool):
    """With any less Attack, Titan would be a worse Giant."""
    cards = PLAIN + "Titan,Creature,12,3,\nGiant,Creature,11,9,"
    pool = make_pool(cards, a=LIST + ", 4 Titan", b=LIST + ", 4 Titan")
    advice = decklab.balance_report(pool, **QUICK).to_dict()["advice"]
    assert "Titan" not in [change["name"] for change in advice["changes"]]
    assert "Titan is far too strong, and no number on it mends that" in advice["text"]
