import re

import pytest

import decklab
from decklab.optimize.decks.degenerate import degenerate_warnings
from decklab.studies.efforts import Effort
from decklab.studies.roster import roster_of
from decklab.studies.study import Options, open_study

SMALL = Effort("small", 0.03, 0)
FILLER = "".join(f"Thrall {letter},Creature,3,3,,\n" for letter in "ABCDEFGHIJKL")
HEADER = "name,type,attack,defense,effect,requires\n"
GIVEN = ", ".join(f"3 Thrall {letter}" for letter in "ABCDEFGH")


@pytest.mark.slow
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


@pytest.mark.slow
def test_it_warns_of_a_one_card_deck_and_names_the_option(make_pool):
    pool = make_pool(HEADER + FILLER + "Bolt,Spell,,,play: damage 4,", given=GIVEN)
    data = decklab.meta(pool, size=24, effort=Effort("tiny", 0.005, 0)).to_dict()
    assert ("one-card-deck", "max_copies") in {(w["kind"], w["option"]) for w in data["warnings"]}


@pytest.mark.slow
def test_it_warns_of_the_tiny_decks_in_the_mix_and_of_no_others(make_pool):
    pool = make_pool(
        HEADER + FILLER + "Bolt,Spell,,,play: damage 20,", "max_copies = 3", given=GIVEN
    )
    data = decklab.meta(pool, effort=Effort("tiny", 0.005, 0)).to_dict()
    (winner,) = (deck for deck in data["decks"] if deck["share"] > 0)
    (warning,) = data["warnings"]
    assert (warning["kind"], warning["deck"]) == ("tiny-deck", winner["name"])
    assert f"only {winner['size']} cards" in warning["text"]
    # It wins before its deck runs out, so no other reading of the rules stops it.
    assert warning["option"] == "min_deck_size"
    assert re.search(r"at least (\d+) cards \(min_deck_size=\1\), the best that", warning["text"])


def test_the_reading_named_against_a_tiny_deck_does_stop_it(make_pool):
    pool = make_pool(HEADER + FILLER + "Titan,Creature,5,5,,\nGiant,Creature,5,5,,", given=GIVEN)
    options = Options(Effort("tenth", 0.1, 0))
    roster = roster_of(pool, pool.decks(), options.agent, options.seed)

    def tiny(pool):
        return decklab.Deck("tiny", pool, {"Titan": 3, "Giant": 3})

    def score(pool):
        return decklab.matchup([tiny(pool), *pool.decks()], games=400, agent="heuristic").to_dict()[
            "decks"
        ][0]

    with open_study(pool, roster, options) as study:
        (warning,) = degenerate_warnings(study, [tiny(pool), *roster.decks])
    option, reading = re.search(
        r'\? We played ".+". With ".+" \((\w+)=(\w+)\)', warning.text
    ).groups()
    assert (warning.deck, warning.option) == ("tiny", option)
    assert score(pool.with_rules({option: reading}))["high"] < 0.5 < score(pool)["low"]
