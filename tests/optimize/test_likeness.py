"""Which way each number is better, and which edits leave two cards too alike."""

import pytest

from decklab.games.registry import game_of
from decklab.optimize.patches.halving import Halving
from decklab.optimize.patches.likeness import Likeness
from decklab.optimize.patches.space import Limits, PatchSpace
from decklab.studies.roster import roster_of
from decklab.studies.study import Options, open_study

HEADER = "name,type,attack,defense,effect,requires\n"


@pytest.mark.parametrize(
    ("card", "ways"),
    [
        ('Spell,,,"play: draw 3, lose 2",', [1, -1]),
        ("Spell,,,play: buff enemy -1/-2,pay 2 life", [-1, -1, -1]),
        ("Spell,,,play: buff all +1/+1,life <= 9", [0, 0, 1]),
        ("Spell,,,play: destroy enemy with defense >= 4,count enemies > 1", [-1, -1]),
        ("Spell,,,play if life < 8: lose 1,", [-1, -1]),
        ("Spell,,,play: if life < 8 then heal 2 else draw 1,", [0, 1, 1]),
        ("Trap,,,enemy attack with attack <= 3: buff trigger -2/+0,", [1, -1, -1]),
        ("Creature,1,1,activate (pay 2 life): buff self +1/+0,", [1, 1, -1, 1, 1]),
    ],
)
def test_each_number_knows_which_way_is_better(make_pool, card, ways):
    pool = make_pool(f"{HEADER}One,{card}")
    assert [number.way for number in game_of(pool).parameters(pool.card("One"))] == ways


@pytest.mark.parametrize(
    ("one", "other", "edit", "is_too_alike"),
    [
        ("2,4,,", "3,3,,", {"attack": 3}, True),
        ("2,4,,", "3,3,,", {"defense": 3}, True),
        ("2,4,,", "3,3,,", {"defense": 6}, False),
        ("5,3,,", "3,3,,", {"attack": 4}, False),
        ("5,3,,", "3,3,,", {"attack": 3}, True),
        ("5,3,,", "3,3,,", {"attack": 2}, True),
        ("3,3,,", "3,3,,", {"attack": 4}, True),
        ("2,3,play: draw 1,", "3,3,,", {"attack": 3}, True),
        ("2,3,play: lose 1,", "3,2,,", {"attack": 3}, False),
        ("4,3,play: lose 1,", "3,3,,", {"attack": 3}, True),
        ("2,3,play: switch enemy,", "3,3,,", {"attack": 3}, False),
        ("2,3,play: draw 1,tribute 1", "3,3,,", {"attack": 3}, False),
        ("2,3,play: draw 2,", "3,3,play: draw 1,", {"effect": "play: draw 1"}, True),
        ("2,3,play: draw 2,", "3,3,play: draw 1,", {"effect": "play: draw 3"}, False),
        ("3,3,play: heal 3,", '3,3,"play: heal 2, draw 1",', {"effect": "play: heal 2"}, True),
    ],
)
def test_an_edit_may_not_put_two_cards_in_a_new_order(make_pool, one, other, edit, is_too_alike):
    pool = make_pool(f"{HEADER}One,Creature,{one}\nOther,Creature,{other}")
    edited = pool.with_changes({f"One.{column}": value for column, value in edit.items()})
    assert bool(Likeness(pool).too_alike([edited.card("One")])) == is_too_alike


def test_an_edit_shrinks_when_the_one_that_made_room_for_it_is_taken_back(make_pool):
    cards = f"{HEADER}Oak,Creature,1,5,,\nPike,Creature,3,3,,"
    pool = make_pool(cards, only="10 Oak, 10 Pike")
    with open_study(pool, roster_of(pool, pool.decks(), "random", 0), Options()) as study:
        space = PatchSpace(study, pool.cards, Limits())
        both = (2, 0, 1, 0)
        assert space.allows(both)
        assert space.stepped_back(both, ["Pike"]) == (1, 0, 0, 0)


@pytest.mark.parametrize(
    ("name", "changes", "is_halved"),
    [
        ("Pact", (-2, 0), False),
        ("Pact", (0, 2), False),
        ("Pact", (-1, 1), False),
        ("Pact", (-2, 1), True),
        ("Pact", (3, 3), True),
        ("Titan", (-10, 0), False),
        ("Titan", (-11, 0), True),
        ("Titan", (-10, -1), True),
    ],
)
def test_a_card_keeps_half_of_its_numbers(make_pool, name, changes, is_halved):
    rows = ["Titan,Creature,12,3,,", "Oak,Creature,2,5,,", "Pike,Creature,3,3,,"]
    pool = make_pool(HEADER + "\n".join([*rows, 'Pact,Spell,,,"play: draw 4, lose 2",']))
    card = pool.card(name)
    edits = zip([card] * 2, game_of(pool).parameters(card), changes, strict=True)
    assert bool(Halving(pool).halved(edits)) == is_halved


@pytest.mark.parametrize(
    ("changes", "is_halved"),
    [((-3, 0), False), ((0, 5), False), ((-1, 1), False), ((-1, 3), True), ((-3, 1), True)],
)
def test_a_levelled_card_does_not_come_to_cost_much_and_do_little(make_pool, changes, is_halved):
    pool = make_pool(HEADER + 'Pact,Spell,,,"play: draw 4, lose 2",')
    card = pool.card("Pact")
    edits = zip([card] * 2, game_of(pool).parameters(card), changes, strict=True)
    assert bool(Halving(pool).halved(edits, levelled={"Pact"})) == is_halved
