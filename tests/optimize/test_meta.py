import decklab
from decklab.studies.effort import Effort

SMALL = Effort("small", 0.03, 0)
FILLER = "".join(f"Thrall {letter},Creature,3,3,,\n" for letter in "ABCDEFGHIJKL")
HEADER = "name,type,attack,defense,effect,requires\n"
GIVEN = ", ".join(f"3 Thrall {letter}" for letter in "ABCDEFGH")


def test_it_finds_a_planted_combination_that_no_given_deck_holds(make_pool, tmp_path):
    # Alone, one is near suicide and the other can almost never be played.
    pool = make_pool(
        HEADER
        + FILLER
        + "Pact,Spell,,,play: lose 19,\nLast Rite,Spell,,,play: damage 99,life <= 1",
        "max_copies = 3",
        given=GIVEN,
    )
    data = decklab.meta(pool, size=24, effort=SMALL, out=tmp_path / "meta").to_dict()
    assert {"Pact", "Last Rite"} <= {card["id"] for card in data["in_every_strong_deck"]}
    assert data["decks"][0]["share"] == 0
    written = decklab.load_pool(tmp_path / "meta")
    assert list(written.deck_names) == sorted(deck["name"] for deck in data["decks"])
    assert decklab.validate(written).legal


def test_it_warns_of_a_one_card_deck_and_names_the_option(make_pool):
    pool = make_pool(HEADER + FILLER + "Bolt,Spell,,,play: damage 4,", given=GIVEN)
    data = decklab.meta(pool, size=24, effort=Effort("tiny", 0.005, 0)).to_dict()
    assert ("one-card-deck", "max_copies") in {(w["kind"], w["option"]) for w in data["warnings"]}


def test_it_warns_of_a_tiny_deck(make_pool):
    bolts = "".join(f"Bolt {letter},Spell,,,play: damage 4,\n" for letter in "AB")
    pool = make_pool(HEADER + FILLER + bolts, "max_copies = 3", given=GIVEN)
    data = decklab.meta(pool, effort=Effort("tiny", 0.01, 0)).to_dict()
    tiny = [warning for warning in data["warnings"] if warning["kind"] == "tiny-deck"]
    assert tiny
    assert all(warning["option"] in warning["text"] for warning in tiny)
