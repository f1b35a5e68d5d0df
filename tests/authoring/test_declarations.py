"""What each sort of declaration adds to a game."""

import pytest

import decklab
from decklab.games.registry import game_of
from decklab.players.kept import Subject
from decklab.players.points import points_of
from decklab.run.match import checked_match
from decklab.run.playthrough import Playthrough
from tests.authoring.conftest import end_turn, make, moves, play, write_pool
from tests.limited.conftest import FEW

PYTHON = '''
raids = game.trigger("raids")

@game.move("{me} raids {target} with {raider}", phase="main")
def raid(me, raider: Mine("field", ready=True), target: Theirs("field")):
    raider.exhaust()
    target.health -= raider.attack
    raids(raider, target, 2)

@game.move("{me} banks {coins} {{gold}}", phase="rest", when=lambda me, coins: coins <= me.gold)
def bank(me, coins: range(1, 6)):
    """Put gold by."""
    me.gold -= coins
    me.war_chest += coins

@game.move("{me} hides {card} in lane {lane}")
def hide(me, card: Mine("hand", "Minion"), lane: Lane("field")):
    card.summon(lane, face_down=True)

@game.move("{me} sets {one} on {other}")
def duel(me, one: Chosen("ally"), other: Chosen("enemy in this lane")):
    other.hurt(one.attack, by=one)

@game.step("take {amount} gold from {target}", helps=False)
def rob(me, target: Player, amount):
    taken = min(amount, target.gold)
    target.gold -= taken
    me.gold += taken

@game.condition("you are the richest")
def richest(me):
    return all(me.gold > other.gold for other in me.opponents)

@game.amount("the number of proud cards in this card's lane")
def proud_neighbours(me, this):
    return sum(card.has("proud") for card in me.field if card.lane == this.lane)

@game.on("enemy destroyed", "collect the cost of {trigger}")
def bounty(me, trigger):
    me.gold += trigger.cost

@game.win("your war chest holds 4")
def fortune(me):
    return me.war_chest >= 4

@game.deck_check("a deck has a Hero")
def has_hero(deck):
    return any(card.type == "Hero" for card, _ in deck.entries())
'''
CARDS = """\
Thief,Minion,Red,0,1,9,,"raids: rob amount to opponent, buff trigger +1/+0"
Duke,Minion,Red,0,1,1,proud,always if richest: buff self +(proud neighbours)/+0
"""


@pytest.fixture
def pool(pool_with):
    return pool_with(PYTHON, CARDS)


def game_from(pool, ours, theirs=()):
    return decklab.Game(pool.decks() * 2, libraries=[ours, theirs])


def field_of(game, player):
    return game.state()["players"][player]["zones"]["field"]


def gold(game):
    return [player["numbers"]["gold"] for player in game.state()["players"]]


def test_a_move_has_its_choices_its_story_and_its_trigger(pool):
    game = game_from(pool, ["Thief"], ["Ox"])
    play(game, "Thief", lane=0)
    assert moves(game, "raid") == []
    end_turn(game)
    play(game, "Ox", lane=1)
    end_turn(game)
    spots = [{"player": player, "zone": "field", "index": 0} for player in range(2)]
    assert moves(game, "raid") == [
        {"type": "move", "name": "raid", "raider": spots[0], "target": spots[1]}
    ]
    assert make(game, "raid")[:2] == [
        "all 1 raids all 2's Ox with their Thief.",
        "all 2's Ox gets -1 health.",
    ]
    assert field_of(game, 1)[0]["stats"] == {"cost": 2, "attack": 5, "health": 5}
    assert gold(game) == [5, 1]
    assert moves(game, "raid") == []
    assert moves(game, "duel") == []  # They are in different lanes.


def test_a_move_keeps_to_its_phase_and_its_when_and_an_ending_follows(pool):
    game = game_from(pool, ["Flag"])
    play(game, "Flag")
    assert moves(game, "bank") == []
    game.apply({"type": "end-phase"})
    assert [at["coins"] for at in moves(game, "bank")] == [1, 2, 3]
    assert make(game, "bank", coins=3)[0] == "all 1 banks 3 {gold}."
    game.apply({"type": "end-turn"})
    end_turn(game)
    game.apply({"type": "end-phase"})
    assert not game.over
    make(game, "bank")
    assert (game.result()["winner"], game.result()["ending"]) == (0, "fortune")


def test_copies_in_hand_are_one_choice_and_the_story_keeps_a_hidden_card_hidden(pool):
    game = game_from(pool, ["Imp", "Imp", "Flag", "Flag", "Knight"])
    assert [(at["card"]["card"], at["lane"]) for at in moves(game, "hide")] == [
        (card, lane) for card in ("Imp", "Knight") for lane in range(2)
    ]
    told = game._game.events_of(moves(game, "hide", lane=1)[0])
    assert told[0].text == "all 1 hides their Imp in lane 2."
    assert [event.told_to(1) for event in told if "Imp" in event.told_to(1)] == []
    assert [(card["lane"], card["face_down"]) for card in field_of(game, 0)] == [(1, True)]


def test_a_rule_hears_an_event_and_an_aura_follows_a_condition(pool):
    game = game_from(pool, ["Duke", "Ox"], ["Imp"])
    play(game, "Duke", lane=0)
    play(game, "Ox", lane=0)
    end_turn(game)
    play(game, "Imp", lane=0)
    end_turn(game)
    assert field_of(game, 0)[0]["stats"]["attack"] == 1
    make(game, "duel", one={"player": 0, "zone": "field", "index": 1})
    assert (field_of(game, 1), gold(game)) == ([], [4, 3])
    assert field_of(game, 0)[0]["stats"]["attack"] == 2


def test_a_deck_check_makes_a_deck_illegal(pool):
    deck = decklab.Deck("plain", pool, {"Imp": 8})
    (checked,) = decklab.validate(pool, [deck]).to_dict()["decks"]
    assert [(at["code"], at["message"]) for at in checked["problems"]] == [
        ("own-check", "The deck breaks a rule: a deck has a Hero.")
    ]
    assert decklab.validate(pool).legal


def test_all_of_it_is_told_in_english(pool):
    told = decklab.validate(pool).to_dict()
    lines = {line for section in told["rules"] for line in section["lines"]}
    assert {
        "You win if your war chest holds 4.",
        "A deck has a Hero.",
        "Bank, in the rest phase: Put gold by.",
        "Bounty: When an enemy creature is destroyed, you collect the cost of that creature.",
    } <= lines
    texts = {card["name"]: card["text"] for card in told["cards"]}
    assert texts["Thief"].startswith("When this raids, you take that amount gold from an opponent")
    assert "While you are the richest" in texts["Duke"]
    assert pool.warnings == ()


def test_tune_knows_which_way_a_step_helps(pool):
    card = pool.with_changes({"Imp.effect": "play: rob 2 to opponents"}).card("Imp")
    ways = {at.label: at.way for at in game_of(pool).parameters(card)}
    assert ways["rob"] == 1


def test_check_game_names_a_move_that_is_never_made(pool_with):
    pool = pool_with('@game.move("{me} dreams", when=lambda: False)\ndef dream(me): pass')
    unused = decklab.check_game(pool, games=30).to_dict()["never_used"]
    assert [at["name"] for at in unused if at["kind"] == "move"] == ["dream"]


def test_games_of_other_python_are_never_taken_for_these(tmp_path):
    def games_with(python):
        pool = decklab.load_pool(write_pool(tmp_path / "keep", python), trust=True)
        match = checked_match(pool.decks() * 2, "random", 0)
        return pool, (match.key, Subject.of(pool, points_of(game_of(pool).book, pool.cards)))

    rule = '@game.on("end", "lose life")\ndef decay(me): me.life -= {}'
    (old, first), (new, second), (_, same) = (
        games_with(rule.format(amount)) for amount in ("1", "9", "1  # A remark.")
    )
    assert first == same and not set(first) & set(second)
    compared = decklab.compare(old, new, agent="random", effort=FEW).to_dict()
    assert "game.py: its code differs" in str(compared["differences"])


TOTAL = """
@game.lane_total("might")
def might(me, lane: Lane("{zone}")):
    {line}
    return lane + sum(card.attack for card in me.hand)
"""


def test_a_lane_total_is_shown_tells_no_secret_and_needs_no_practice(pool_with):
    rules = game_of(pool_with("")).book.script.digest
    pool = pool_with(TOTAL.format(zone="field", line="pass"))
    assert game_of(pool).book.script.digest == rules
    game = Playthrough(checked_match(pool.decks() * 2, "random", 0), 0)
    own, other = ([at.note for at in side.areas[:2]] for side in game.narrator.scene(0).sides)
    held = sum(pool.card(card).stat("attack") for card in game.state()["players"][0]["hand"])
    assert held and own == [f"might {held}", f"might {held + 1}"]
    assert other == ["might 0", "might 1"]


@pytest.mark.parametrize(
    ("zone", "line", "said"),
    [("gear", "pass", 'no zone "gear" with lanes'), ("field", "me.gold += 1", "changes the game")],
)
def test_a_lane_total_needs_lanes_and_may_change_nothing(pool_with, zone, line, said):
    with pytest.raises(decklab.InputError, match=said):
        pool_with(TOTAL.format(zone=zone, line=line))
