"""Every deck check: its code, its severity, its line, and its advice."""

from dataclasses import replace

import pytest

from decklab.decks.legality import check_deck, is_legal, require_legal
from decklab.errors import IllegalDeckError
from tests.hallowed_grounds.cards import PUBLISHED
from tests.support.problems import assert_one_problem

SOUND = ("1 Dread Castle", "3 Dread Spot (11)", "4 Warlock")


@pytest.fixture
def read(tmp_path):
    def read_lines(*lines, pool=PUBLISHED, changes=None, **rules):
        path = tmp_path / "deck.txt"
        path.write_text("\n".join(lines), encoding="utf-8")
        return pool.with_rules(rules).with_changes(changes or {}).deck(path)

    return read_lines


def test_the_bundled_decks_are_legal():
    assert [is_legal(deck) for deck in PUBLISHED.decks()] == [True] * 4


@pytest.mark.parametrize(
    "lines",
    [
        SOUND,
        (*SOUND, "43 Witcher"),
        (*SOUND, "1 Bloody Gorge (31)", "1 Rogue"),
        ("1 Holy Fortress", *SOUND[1:]),
        (*SOUND, "1 Chilling Warlock"),
    ],
    ids=["7 cards", "50 cards", "mixed colours", "Castle of another colour", "Cost equals Area"],
)
def test_nothing_to_say(read, lines):
    assert check_deck(read(*lines)) == []


def test_unknown_card(read):
    assert_one_problem(read(*SOUND, "1 Warlok"), "unknown-card", 4, "Warlok", "Did you mean")


def test_ambiguous_card(read):
    deck = read(*SOUND, "1 Holy Ground")
    assert_one_problem(deck, "ambiguous-card", 4, "Write", "Holy Ground (21)", "Holy Ground (22)")


def test_no_castle(read):
    assert_one_problem(read(*SOUND[1:]), "castle-count", None, "no Castle", '"1 Dread Castle"')


def test_two_castles(read):
    assert_one_problem(read(*SOUND, "1 Holy Fortress"), "castle-count", 4, "2 Castles", "Keep one")
    assert_one_problem(read("2 Dread Castle", *SOUND[1:]), "castle-count", 1, "Keep one")


def test_too_many_cards(read):
    assert_one_problem(read(*SOUND, "44 Witcher"), "too-many-cards", None, "51", "Take out 1.")
    deck = read(*SOUND, "5 Witcher", max_deck_size=10)
    assert_one_problem(deck, "too-many-cards", None, "limit is 10", "Take out 2.")


def test_too_few_cards(read):
    assert_one_problem(read(*SOUND[:2], "3 Warlock"), "too-few-cards", None, "6 cards", "Add 1.")
    assert_one_problem(read(*SOUND, opening_hand=10), "too-few-cards", None, "Add 3.")


def test_too_many_copies(read):
    deck = read(*SOUND, max_copies=3)
    assert_one_problem(deck, "too-many-copies", 3, "Warlock", "max_copies", "Take out 1.")


def test_a_cards_limit_comes_before_max_copies(read):
    def limited(limit):
        return PUBLISHED.with_cards([replace(PUBLISHED.card("Warlock"), limit=limit)])

    assert check_deck(read(*SOUND, pool=limited(4), max_copies=3)) == []
    deck = read(*SOUND, pool=limited(0), max_copies=9)
    assert_one_problem(deck, "too-many-copies", 3, "its limit", "Take out 4.")


def test_colour_unmatched(read):
    deck = read(*SOUND, "1 Rogue")
    assert_one_problem(deck, "colour-unmatched", 4, "Rogue", "no red Ground", "Add one")


def test_a_brave_too_costly_for_every_ground_of_its_colour(read):
    changes = {"Warlock.cost": 5}
    deck = read(*SOUND, "1 Holy Ground (21)", changes=changes)
    assert_one_problem(deck, "area-exceeded", 3, "costs 5", "Area 4", "Add a wider one")
    assert check_deck(read(*SOUND, "1 Dread Spot (12)", changes=changes)) == []


def test_a_ground_too_costly_for_the_castle(read):
    deck = read(*SOUND, changes={"11.cost": 13})
    assert_one_problem(deck, "area-exceeded", 2, "costs 13", "Area 12", "take the Ground out")
    assert check_deck(read(*SOUND, changes={"11.cost": 12})) == []


def test_spare_grounds_are_a_note(read):
    deck = read(*SOUND, "5 Dread Spot (12)")
    assert_one_problem(deck, "over-capacity", 4, "Only 2 of the 5", "in play", severity="note")


def test_spare_grounds_are_an_error_if_capacity_limits_copies(read):
    deck = read(*SOUND, "5 Dread Spot (12)", capacity_limits_copies=True)
    assert_one_problem(deck, "over-capacity", 4, "Capacity allows 2", "Take out 3.")


def test_capacity_0_is_an_error(read):
    deck = read(*SOUND, changes={"11.capacity": 0})
    assert_one_problem(deck, "over-capacity", 2, "Capacity 0", "Take it out")


def test_cannot_attack(read):
    deck = read(*SOUND, changes={"Warlock.attack": 0})
    assert_one_problem(deck, "cannot-attack", None, "Add one", severity="warning")


def test_every_problem_comes_at_once_in_the_order_of_the_lines(read):
    lines = "1 Warlok", "45 Rogue", "1 Holy Ground", "9 Dread Spot (11)", "1 Warlock"
    changes = {"Warlock.cost": 5, "Warlock.attack": 0, "Rogue.attack": 0}
    deck = read(*lines, changes=changes, max_copies=10)
    problems = check_deck(deck)
    assert [problem.line or 0 for problem in problems] == [0, 0, 0, 1, 2, 2, 3, 4, 5]
    assert {(problem.code, problem.line) for problem in problems} == {
        ("too-many-cards", None),
        ("castle-count", None),
        ("cannot-attack", None),
        ("unknown-card", 1),
        ("too-many-copies", 2),
        ("colour-unmatched", 2),
        ("ambiguous-card", 3),
        ("over-capacity", 4),
        ("area-exceeded", 5),
    }
    with pytest.raises(IllegalDeckError) as refusal:
        require_legal([deck])
    assert list(refusal.value.problems) == [p for p in problems if p.severity == "error"]
