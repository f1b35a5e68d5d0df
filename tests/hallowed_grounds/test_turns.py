"""Set-up, drawing, passing the turn, and the ways to lose."""

from collections import Counter

import pytest

from tests.hallowed_grounds.cards import PUBLISHED, brave, castle, ground
from tests.hallowed_grounds.scene import BLANK, CASTLE, END, Scene, Side, attack, ids, move, play
from tests.support.checker import seat_decks

FIELD, SOLDIER, KNIGHT = ground(), brave(2, 2), brave(5, 5)
NUMBERED = [brave(name=f"no. {n:02}") for n in range(25)]
ARMY = Side(library=[FIELD, SOLDIER] + [BLANK] * 10)


def test_a_game_opens_with_the_castle_seven_cards_and_a_draw():
    keep = castle(defense=17)
    scene = Scene(Side(library=NUMBERED), Side(library=NUMBERED, castle=keep), opening=True)
    assert (scene.turn, scene.to_move) == (1, 0)
    assert (scene.hand(0), scene.hand(1)) == (ids(*NUMBERED[:8]), ids(*NUMBERED[:7]))
    assert (scene.life(0), scene.life(1)) == (30, 17)
    assert [site.id for site in scene.sites(1)] == [keep.id]


@pytest.mark.parametrize("size", [1, 20])
def test_option_opening_hand(size):
    scene = Scene(*[Side(library=NUMBERED)] * 2, opening=True, opening_hand=size)
    assert (len(scene.hand(0)), len(scene.hand(1))) == (size + 1, size)


def test_option_first_player_draws_skips_only_the_first_draw():
    scene = Scene(ARMY, ARMY, opening=True, first_player_draws=False)
    assert len(scene.hand(0)) == 7
    scene.do(END, END)
    assert (len(scene.hand(0)), len(scene.hand(1))) == (8, 8)


@pytest.mark.parametrize("players", [2, 3])
def test_who_starts_rotates_and_every_deal_is_shuffled(players):
    simulator, narrator = seat_decks(PUBLISHED.decks()[:players])
    starters, libraries = Counter(), set()
    for number in range(6):
        simulator.deal(number)
        simulator.begin()
        state = narrator.state()
        starters[state["to_move"]] += 1
        libraries.add(tuple(state["players"][0]["library"]))
    assert starters == dict.fromkeys(range(players), 6 // players)
    assert len(libraries) == 6


def test_a_turn_begins_with_one_card_from_the_top():
    scene = Scene(Side(), Side(library=[KNIGHT, SOLDIER]))
    scene.do(END)
    assert (scene.to_move, scene.hand(1)) == (1, ids(KNIGHT))
    assert scene.player(1)["library"] == [SOLDIER.id]


def test_actions_come_in_any_number_and_order():
    scene = Scene(Side(hand=[FIELD, KNIGHT], grounds=[(FIELD, SOLDIER)]), Side())
    scene.do(attack(SOLDIER, CASTLE), play(KNIGHT, FIELD), play(FIELD), attack(KNIGHT, CASTLE))
    assert (scene.to_move, scene.life(1)) == (0, 23)


def test_there_is_no_hand_limit():
    scene = Scene(Side(hand=NUMBERED), Side())
    scene.do(END, END)
    assert scene.hand(0) == ids(*NUMBERED, BLANK)


def test_drawing_from_an_empty_deck_loses_and_that_turn_counts():
    scene = Scene(Side(), Side(library=[BLANK]))
    start = scene.turn
    scene.do(END, END)
    assert (scene.result, scene.player(1)["library"]) == (None, [])
    scene.do(END)
    assert (scene.result, scene.turn) == ((0, "deck-out"), start + 3)


def test_a_deck_no_larger_than_the_hand_loses_on_its_first_draw():
    bare = Side(library=[BLANK] * 7)
    assert Scene(bare, bare, opening=True).result == (1, "deck-out")
    scene = Scene(bare, bare, opening=True, first_player_draws=False)
    scene.do(END)
    assert scene.result == (0, "deck-out")


@pytest.mark.parametrize(("life", "result"), [(6, None), (5, (0, "castle")), (4, (0, "castle"))])
def test_a_player_at_no_life_or_less_loses(life, result):
    scene = Scene(Side(grounds=[(FIELD, KNIGHT)]), Side(life=life))
    scene.do(attack(KNIGHT, CASTLE))
    assert scene.result == result


def test_three_players_move_in_a_circle():
    scene = Scene(Side(), Side(), Side())
    order = []
    for _ in range(4):
        scene.do(END)
        order.append(scene.to_move)
    assert order == [1, 2, 0, 1]


@pytest.mark.parametrize(("loser", "survivor"), [(1, 2), (2, 1)])
def test_a_loser_leaves_the_board_and_their_turns_do_not_count(loser, survivor):
    sides = [Side(grounds=[(FIELD, KNIGHT, SOLDIER)]), Side(), Side()]
    sides[loser] = Side(life=1, grounds=[(FIELD, SOLDIER)], stranded=[(KNIGHT,)])
    scene = Scene(*sides)
    start = scene.turn
    scene.do(attack(KNIGHT, CASTLE, of=loser))
    assert scene.result is None
    assert scene.sites(loser) == scene.braves(loser) == []
    assert {choice.opponent for choice in scene.choices()} == {None, survivor}
    scene.do(END)
    assert (scene.to_move, scene.turn) == (survivor, start + 1)
    scene.do(END)
    assert (scene.to_move, scene.turn) == (0, start + 2)


def test_one_of_three_decks_out_and_the_next_player_goes_on():
    scene = Scene(Side(), Side(library=(), grounds=[(FIELD, KNIGHT)]), Side())
    start = scene.turn
    scene.do(END)
    assert (scene.result, scene.to_move, scene.turn) == (None, 2, start + 2)
    assert (scene.braves(1), scene.hand(2)) == ([], ids(BLANK))


def test_the_last_player_left_wins_even_with_an_empty_deck():
    scene = Scene(*[Side(library=())] * 3)
    scene.do(END)
    assert scene.result == (0, "deck-out")


def test_the_last_loss_names_the_ending():
    scene = Scene(Side(grounds=[(FIELD, KNIGHT)]), Side(life=1), Side(library=()))
    scene.do(attack(KNIGHT, CASTLE), END)
    assert scene.result == (0, "deck-out")


@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize("allowed", [True, False])
def test_option_first_round_attacks(players, allowed):
    scene = Scene(*[ARMY] * players, opening=True, first_round_attacks=allowed)
    for place in range(players):
        scene.do(play(FIELD), play(SOLDIER, FIELD))
        assert scene.can(attack(SOLDIER, CASTLE, of=(place + 1) % players)) == allowed
        assert scene.can(move(SOLDIER, CASTLE))
        scene.do(END)
    assert scene.can(attack(SOLDIER, CASTLE))


def test_an_agent_plays_out_one_turn():
    scene = Scene(Side(hand=[FIELD, KNIGHT]), Side(life=5))
    assert scene.decide() == play(FIELD)
    assert scene.play_turn() == [play(FIELD), play(KNIGHT, FIELD), attack(KNIGHT, CASTLE)]
    assert scene.result == (0, "castle")
    assert Scene(Side(), Side(), agents="random").play_turn() == [END]
