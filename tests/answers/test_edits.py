"""Every edit that is advised or tuned does something, and spoils nothing."""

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
LIST = "4 Thrall, 4 Hound, 4 Warden, 4 Imp"


def tuned(pool, *only, **options):
    return decklab.tune(pool, only=only, **QUICK, **options)


def score(pool, games=4000):
    result = decklab.matchup(pool.decks(), games=games, agent="heuristic", seed=11)
    return result.to_dict()["decks"][0]["score"]


def cards_of(pool):
    return decklab.balance_report(pool, agent="heuristic", effort=Effort("tiny", 0.01, 0)).cards


@pytest.mark.parametrize(
    ("ours", "theirs", "evening"),
    [
        ("Spell,,,play: damage 2", "Spell,,,play: damage 5", {"effect": "play: damage 5"}),
        ("Creature,2,4,", "Creature,5,4,", {"attack": 5}),
    ],
    ids=["text", "stat"],
)
def test_no_duplicate_is_made_even_where_one_would_balance_the_decks(
    make_pool, ours, theirs, evening
):
    cards = f"name,type,attack,defense,effect\nBat,Creature,2,1,always: direct\nOurs,{ours}"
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
    cards = "name,type,attack,defense,effect\nOgre,Creature,4,3,\nImp,Creature,2,3,play: damage 1"
    pool = make_pool(cards, a="20 Imp", b="20 Ogre")
    imp = tuned(pool, "Imp").pool.card("Imp")
    assert imp != pool.card("Imp")
    assert imp.stat("attack") < 4 or imp.stat("defense") < 3


def test_a_card_that_is_too_strong_is_not_strengthened_to_help_its_deck(make_pool):
    cards = PLAIN + "Meteor,Spell,,,play: damage 9\nWisp,Creature,2,2,"
    pool = make_pool(cards, a=f"{LIST}, 1 Meteor, 3 Wisp", b=f"{LIST}, 3 Hound, 1 Thrall")
    assert cards_of(pool).filter(name="Meteor")["flag"].item() == "overpowered"
    assert score(pool) < min(0.4, score(pool.with_changes({"Meteor.effect": "play: damage 15"})))
    assert tuned(pool, "Meteor").to_dict()["changes"] == []


def test_no_card_is_weakened_until_nobody_plays_it(make_pool):
    cards = PLAIN + 'Pact,Spell,,,"play: damage 4, lose 1"\nDud,Spell,,,play: heal 1'
    pool = make_pool(cards, a=LIST + ", 5 Pact", b=LIST + ", 5 Dud")
    result = tuned(pool, "Pact")
    assert result.to_dict()["changes"]

    was, now = (cards_of(at).filter(name="Pact") for at in (pool, result.pool))
    assert now["played_when_drawn"].item() > was["played_when_drawn"].item() / 2


def test_the_patch_is_worse_without_any_one_of_its_edits(make_pool):
    """With few games, a search meets many edits that only seem to help."""
    idlers = [f"Idler {n},Creature,{n},{7 - n},play: heal {n}" for n in range(1, 7)]
    held = ", ".join(f"1 Idler {n}" for n in range(1, 7))
    cards = PLAIN + "\n".join(["Brute,Creature,7,2,", *idlers])
    pool = make_pool(cards, a=f"{LIST}, 6 Brute", b=f"{LIST}, {held}")
    advice = decklab.balance_report(pool, **QUICK).to_dict()["advice"]
    cells = {
        f"{change['id']}.{change['stat']}": change.get("cell") or change["after"]
        for change in advice["changes"]
    }
    assert cells
    lead = abs(score(pool.with_changes(cells), 20_000) - 0.5)
    for left_out in cells:
        others = pool.with_changes({cell: cells[cell] for cell in cells if cell != left_out})
        assert abs(score(others, 20_000) - 0.5) > lead + 0.005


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
