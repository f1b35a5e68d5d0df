"""The steps of a turn, and the ways a game ends."""

import pytest

from tests.living_hell.cards import boost, creature, spell, weapon
from tests.living_hell.scene import ATTACK, BLANK, DEFENSE, END, Scene, Side, attack, play
from tests.support.scene import ids

KNIGHT, SQUIRE = creature(4, 3), creature(1, 1)
STUCK = Side(hand=[BLANK], library=())


@pytest.mark.parametrize("draws", [True, False])
def test_the_opening(draws):
    sides = [Side(library=[BLANK] * 9)] * 2
    scene = Scene(*sides, at="opening", first_player_draws=draws, opening_hand=3, life=7)
    assert (len(scene.hand(0)), len(scene.hand(1)), scene.lives) == (3 + draws, 3, (7, 7))
    assert len(scene.do(END).hand(1)) == 4


def test_the_draw_then_turn_abilities_then_positions():
    seer = creature(1, 1, "turn: switch ally")
    scene = Scene(Side([seer, KNIGHT], library=[SQUIRE, BLANK]), at="draw")
    assert (scene.hand(0), scene.question) == (ids(SQUIRE), "target")
    scene.do(KNIGHT, DEFENSE, ATTACK)
    assert set(scene.choices()) == {END, play(SQUIRE), attack(KNIGHT)}


def test_turn_abilities_go_creatures_then_support_then_boost():
    first, second = creature(1, 1, _asking(1)), creature(1, 1, _asking(2))
    supports = [spell(_asking(3)), spell(_asking(4))]
    scene = Scene(Side([first, second], supports=supports, boost=boost(_asking(5))), at="draw")
    lives = []
    while scene.question == "target":
        lives.append(scene.life(0))
        scene.do(first)
    assert lives == [19, 17, 14, 10, 5]


def _asking(loss):
    """The question stops the game, which shows how far it has come."""
    return f"turn: lose {loss}, buff ally +0/+0"


def test_turn_abilities_fire_only_in_their_owners_turn():
    scene = Scene(Side(), Side(supports=[spell("turn: damage 1")]), at="draw")
    assert [scene.life(0), scene.pass_turns().life(0), scene.pass_turns().life(0)] == [20, 19, 19]


def test_a_turn_ability_is_dropped_only_if_its_card_left_before_its_go():
    bomb, healer = creature(1, 1, "turn: destroy all, damage 1"), creature(1, 1, "turn: heal 5")
    assert Scene(Side([bomb, healer]), at="draw").lives == (20, 19)


def test_a_card_that_arrives_among_the_turn_abilities_waits_a_turn():
    healer = creature(1, 1, "turn: heal 5")
    scene = Scene(Side(boost=boost("turn: revive"), graveyard=[healer]), at="draw")
    assert scene.do(healer, ATTACK).life(0) == 20


@pytest.mark.parametrize("limit", [7, 2])
def test_discarding_down_to_the_hand_limit(limit):
    scene = Scene(Side(hand=[KNIGHT] * limit + [SQUIRE] * 2), hand_limit=limit).do(END)
    assert scene.options() == ids(KNIGHT, SQUIRE)
    scene.do(KNIGHT, SQUIRE)
    assert (scene.turn, scene.discards(0), scene.graveyard(0)) == (4, ids(KNIGHT, SQUIRE), [])


def test_a_buff_for_this_turn_outlasts_the_discards_and_no_more():
    rage = spell("play: buff all +2/+1 this turn")
    scene = Scene(Side([KNIGHT], [rage, BLANK, BLANK]), Side([SQUIRE]), hand_limit=1)
    assert scene.do(play(rage), END).stats(KNIGHT) == (6, 4)
    scene.do(BLANK)
    assert (scene.stats(KNIGHT), scene.stats(SQUIRE)) == ((4, 3), (1, 1))


@pytest.mark.parametrize(
    ("steps", "result"),
    [
        ("damage 19", None),
        ("damage 20", (0, "life")),
        ("lose 25", (1, "life")),
        ("damage 20, lose 21", (None, "life")),
        ("lose 25, heal 6", None),
    ],
)
def test_life_is_checked_when_an_action_has_resolved(steps, result):
    card = spell(f"play: {steps}")
    assert Scene(Side(hand=[card])).do(play(card)).result == result


def test_life_is_checked_after_all_turn_abilities():
    drain = spell("turn: lose 20")
    assert Scene(Side(supports=[drain]), at="draw").result == (1, "life")
    assert Scene(Side(supports=[drain], boost=boost("turn: heal 1")), at="draw").result is None


@pytest.mark.parametrize(
    ("spare", "result"),
    [
        ({}, (0, "out-of-cards")),
        ({"graveyard": [KNIGHT], "discards": [KNIGHT]}, (0, "out-of-cards")),
        ({"hand": [BLANK]}, None),
        ({"library": [BLANK]}, None),
        ({"supports": [spell("turn: heal 1")]}, None),
        ({"boost": boost("play: heal 1")}, None),
    ],
)
def test_out_of_cards_everywhere(spare, result):
    scene = Scene(Side([KNIGHT]), Side([SQUIRE], **{"library": (), **spare}))
    assert scene.do(attack(KNIGHT, SQUIRE)).result == result


def test_both_out_of_cards_is_a_tie():
    scene = Scene(*[Side([KNIGHT], library=())] * 2).do(attack(KNIGHT, KNIGHT))
    assert scene.result == (None, "out-of-cards")


def test_life_comes_before_out_of_cards():
    last = spell("play: damage 20")
    assert Scene(Side(hand=[last], library=())).do(play(last)).result == (0, "life")


@pytest.mark.parametrize(("rule", "result"), [("everywhere", None), ("deck", (1, "out-of-cards"))])
def test_the_turns_draw_from_an_empty_deck(rule, result):
    assert Scene(STUCK, at="draw", out_of_cards=rule).result == result


def test_under_the_deck_reading_a_draw_step_does_not_lose():
    greed = spell("play: draw 3")
    scene = Scene(Side(hand=[greed], library=()), out_of_cards="deck").do(play(greed))
    assert scene.result is None


def test_under_the_deck_reading_turn_abilities_may_still_win():
    own = Side(boost=boost("turn: damage 20"), library=())
    assert Scene(own, at="draw", out_of_cards="deck").result == (0, "life")


@pytest.mark.parametrize(
    ("other", "tied"),
    [
        ({"creatures": [creature(4, 8)]}, True),
        ({"hand": [creature(4, 0, "always: buff self +1/+0")]}, True),
        ({"creatures": [creature(3, 0, "always: buff self +1/+0")]}, True),
        ({"creatures": [creature(4, 0, "always: buff self +1/+0")]}, False),
        ({"hand": [weapon(4, 3)]}, False),
        ({"creatures": [KNIGHT], "hand": [BLANK]}, False),
        ({"creatures": [KNIGHT], "library": [BLANK]}, False),
    ],
)
def test_the_last_creature_tie(other, tied):
    scene = Scene(Side([KNIGHT], library=()), Side(**{"library": (), **other}))
    assert scene.result is None
    assert scene.do(END).result == ((None, "last-creature") if tied else None)
    assert scene.turn == 4


@pytest.mark.parametrize(
    ("steps", "ending", "turn"),
    [
        ("damage 0, heal 0, draw 1, mill 1", "stalemate", 5),
        ("switch self, summons +1, buff self +1/+1 this turn", "stalemate", 5),
        ("heal 1", "unfinished", 9),
        ("heal 1, lose 1", "unfinished", 9),
        ("buff self +0/+1", "unfinished", 9),
        ("buff self +1/+0 for each enemy boost", "stalemate", 5),
        ("buff enemies +1/+1", "stalemate", 5),
    ],
)
def test_what_keeps_off_a_stalemate(steps, ending, turn):
    # Turn 3 began with a draw, so turns 4 and 5 are the first that can stand still.
    scene = Scene(Side([creature(1, 1, f"turn: {steps}")], library=()), STUCK, turn_limit=9)
    scene.pass_turns(turn - 2)
    assert (scene.result, scene.turn) == ((None, ending), turn)


def test_a_draw_or_a_card_played_starts_the_count_again():
    scene = Scene(Side(hand=[KNIGHT], library=()), Side(library=[BLANK])).pass_turns(2)
    scene.do(play(KNIGHT), ATTACK).pass_turns(2)
    assert scene.result is None
    assert scene.do(END).result == (None, "stalemate")


def test_the_turn_limit_lets_its_last_turn_be_played():
    scene = Scene(Side(), turn_limit=4).pass_turns()
    assert scene.result is None
    assert (scene.do(END).result, scene.turn) == ((None, "unfinished"), 4)


@pytest.mark.parametrize(
    "text",
    [
        "play: heal 1, destroy self; destroyed: revive",
        "play: destroy self; destroyed: revive, heal 1",
    ],
)
def test_an_endless_loop_stops_at_the_thousand_and_first_ability(text):
    phoenix = creature(1, 1, text)
    scene = Scene(Side(hand=[phoenix])).do(play(phoenix))
    scene.play_turn()
    assert (scene.result, scene.life(0)) == ((None, "unfinished"), 20 + 500)
