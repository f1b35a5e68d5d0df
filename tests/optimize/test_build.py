from collections import Counter
from itertools import product

import pytest

import decklab
from decklab.studies.efforts import Effort

TINY = Effort("tiny", 0.004, 0)
SMALL = Effort("small", 0.03, 0)
LOADED = """
    name,type,colour,attack,defense,cost,area,capacity
    Keep,Castle,grey,,24,,4,
    Field,Ground,grey,,4,0,4,3
    Brute,Brave,grey,5,2,2,,
    Shield,Brave,grey,2,5,2,,
    Runt,Brave,grey,2,1,1,,
"""


def build(pool, effort=TINY, **limits):
    result = decklab.build(pool, effort=effort, **limits)
    assert decklab.validate(pool, [result.deck]).legal
    return result


@pytest.mark.slow
def test_on_a_pool_small_enough_to_try_every_deck_it_comes_within_a_point_of_the_best(make_pool):
    pool = make_pool(LOADED, "opening_hand = 3", given="1 Keep, 3 Field, 2 Brute, 2 Shield, 2 Runt")
    (given,) = pool.decks()

    def score(deck, games):
        return decklab.matchup([deck, given], games=games, seed=9, agent="heuristic").to_dict()[
            "decks"
        ][0]["score"]

    every = [
        decklab.Deck(
            "any",
            pool,
            {"Keep": 1, "Field": 9 - sum(n), "Brute": n[0], "Shield": n[1], "Runt": n[2]},
        )
        for n in product(range(9), repeat=3)
        if sum(n) < 9
    ]
    rough = sorted(every, key=lambda deck: -score(deck, 600))
    # At 40,000 games the difference of two scores has a standard error of at most 0.35 points.
    best = max(score(deck, 40_000) for deck in rough[:5])
    assert score(build(pool, SMALL).deck, 40_000) > best - 0.01
    assert score(rough[len(rough) // 2], 4_000) < best - 0.1


@pytest.mark.slow
def test_it_beats_the_field_and_the_figure_is_confirmed_on_another_seed(bundled):
    field = bundled.decks()[:1]
    result = build(bundled, against=field)
    claimed = result.to_dict()
    again = decklab.matchup(
        [result.deck, *field], games=4000, seed=77, agent="heuristic"
    ).to_dict()["decks"][0]
    assert again["low"] > 0.5
    # Twice the half-width is about four standard errors.
    assert again["score"] == pytest.approx(claimed["score"], abs=claimed["high"] - claimed["low"])


@pytest.mark.slow
def test_the_same_seed_builds_the_same_deck_on_any_number_of_cores(hallowed):
    assert build(hallowed, jobs=1).to_dict() == build(hallowed, jobs=3).to_dict()


@pytest.mark.slow
def test_colours_size_keep_and_ban_are_honoured(hallowed):
    deck = build(
        hallowed, colours=["Green"], size=30, keep=["Wild Hunter"], ban=["Holy Warrior"]
    ).deck
    names = {card.name for card, _ in deck.entries()}
    assert {card.text("colour") for card, _ in deck.entries()} == {"green"}
    assert sum(deck.counts.values()) == 31
    assert "Wild Hunter" in names
    assert "Holy Warrior" not in names


@pytest.mark.slow
def test_only_owned_cards_are_used(hallowed):
    owned = decklab.Deck(
        "owned", hallowed, {"2": 1, "11": 5, "12": 4, "13": 3, "15": 6, "16": 9, "35": 4}
    )
    deck = build(hallowed, owned=owned, size=20).deck
    assert Counter(deck.counts) <= Counter(owned.counts)


@pytest.mark.slow
@pytest.mark.parametrize(("agent", "effort"), [("heuristic", TINY), (None, SMALL)])
def test_from_a_deck_the_swaps_are_limited_and_explained(hallowed, agent, effort):
    start = hallowed.deck("holy")
    result = build(hallowed, effort, start=start, max_swaps=4, agent=agent)
    data, counts = result.to_dict(), Counter(start.counts)
    for swap in data["swaps"]:
        counts.update({swap["out"]["id"]: -swap["copies"], swap["in"]["id"]: swap["copies"]})
    assert +counts == Counter(result.deck.counts)
    assert 0 < sum(swap["copies"] for swap in data["swaps"]) <= 4
    assert data["gain"]["low"] > 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("suffix", "opening"), [(".txt", "# Scores"), (".csv", "count,id,name"), (".COD", "<?xml")]
)
def test_the_written_deck_has_its_suffixs_format_and_reads_back(
    hallowed, tmp_path, suffix, opening
):
    file = tmp_path / f"best{suffix}"
    result = build(hallowed, out=file, agent="heuristic")
    assert file.read_text("utf-8-sig").startswith(opening)
    assert hallowed.deck(file).counts == result.deck.counts


@pytest.mark.slow
@pytest.mark.parametrize(("copies", "size"), [(3, 50), (2, 36)])
def test_a_collection_that_fills_a_deck_only_with_every_colour(hallowed, copies, size):
    owned = decklab.Deck("owned", hallowed, {card.id: copies for card in hallowed.cards})
    deck = build(hallowed, owned=owned, agent="heuristic").deck
    assert sum(deck.counts.values()) == size + 1
    assert max(deck.counts.values()) <= copies


def test_min_deck_size_is_a_floor_for_lists_and_for_builds(hallowed):
    pool = hallowed.with_rules({"min_deck_size": 60, "max_deck_size": 70})
    (deck,) = decklab.validate(pool, [pool.deck("holy")]).to_dict()["decks"]
    (error,) = (problem for problem in deck["problems"] if problem["severity"] == "error")
    assert error["code"] == "too-few-cards"
    assert error["message"] == "The deck has 50 cards but min_deck_size is 60. Add 10."
    with pytest.raises(decklab.InputError, match="from 40 to 50"):
        decklab.build(hallowed.with_rules({"min_deck_size": 40}), size=30)


@pytest.mark.parametrize(
    ("limits", "words"),
    [
        ({"colours": ["purpel"]}, 'Did you mean "purple"'),
        ({"size": 51}, "from 7 to 50"),
        ({"max_swaps": 2}, "needs a deck to start from"),
        ({"keep": ["Rogue"], "ban": ["Rogue"]}, "rule it out"),
        ({"colours": ["red"], "ban": ["Château Rouge"]}, "No legal deck fits"),
    ],
)
def test_impossible_limits_are_explained(hallowed, limits, words):
    with pytest.raises(decklab.InputError, match=words):
        decklab.build(hallowed, effort="quick", **limits)
