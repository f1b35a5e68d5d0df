"""What the seat does for a person: steps that it spares them, outcomes, reasons and frames."""

import copy
import json
from random import Random

import pytest

import decklab
from decklab.players.agents import parse_agents
from decklab.run.match import Match, checked_match
from decklab.web.seat import Seat
from tests.rulebook_engine.generator.games import generate
from tests.studio.test_seat import check_moves_name_their_spots, names_on, play_on, taught_match

CARDS = """name,type,attack,defense,effect,requires
Imp,Creature,1,1,,
Ogre,Creature,3,2,,
Baal,Elite,5,5,,tribute 1
Bolt,Spell,,,play: destroy enemy,
Dice,Spell,,,play: destroy random enemy,
Doom,Spell,,,play: damage 30,
Gust,Spell,,,play: bounce enemy support,
Pit,Trap,,,enemy attack: cancel,
"""


class Sitting:
    """A game of Living Hell in which all of a deck is in hand, and moves are made by their words.

    The other side makes `theirs` in its first turn, which comes after the person's first.
    """

    def __init__(self, home, mine, yours=("Imp",), theirs=()):
        (home / "cards.csv").write_text(CARDS)
        pool = decklab.load_pool(home).with_rules({"summons_per_turn": 2})
        hands = [[*hand, *["Imp"] * 5][:5] for hand in (mine, yours)]
        decks = [
            decklab.Deck(name, pool, {card: hand.count(card) for card in hand})
            for name, hand in zip(("Ann", "Bob"), hands, strict=True)
        ]
        self.seat, script = Seat(checked_match(decks, "random", 0)), list(theirs)
        game = self.seat._game

        def decide():
            texts = [offer.text for offer in game.narrator.offers(game.legal_codes())]
            return game.legal_actions()[texts.index(script.pop(0)) if script else 0]

        game.decide = decide

    @property
    def sent(self):
        return self.seat.to_json()

    def index(self, text):
        return [move["text"] for move in self.sent["moves"]].index(text)

    def do(self, *texts):
        for text in texts:
            self.seat.move(self.index(text))
        return self

    def outcome(self, text):
        (outcome,) = self.seat.outcomes([self.index(text)])
        return [effect["text"] for effect in outcome["effects"]], outcome["sure"]

    def by_name(self, told):
        return {names_on(self.sent)[key]: value for key, value in told.items()}


def against(home, mine, *creatures):
    plays = [text for name in creatures for text in (f"Play {name}", "Attack position")]
    return Sitting(home, mine, creatures, plays)


def test_a_play_has_its_position_and_is_taken_back_with_it(home):
    table = Sitting(home, ["Ogre"])
    before = json.dumps(table.sent)
    sent = table.do("Play Ogre in defense position").sent
    assert (sent["question"], sent["made"], len(sent["frames"])) == ("action", 1, 2)
    assert sent["frames"][1]["story"][-1] == "Ann puts Ogre in defense position."
    assert json.dumps(table.seat.taken_back().to_json()) == before


def test_all_of_a_turns_positions_are_one_move(home):
    table = Sitting(home, ["Ogre"])
    table.do("Play Ogre in attack position", "Play Imp in attack position", "End the turn")
    asked = table.sent
    assert [move["text"] for move in asked["moves"]] == ["Confirm the positions"]
    keys = {names_on(asked)[key]: key for key in asked["positioned"]}
    table.seat.move(0, [keys["Imp"]])
    assert table.sent["frames"][-1]["story"] == [
        "Ann keeps Ogre in attack position.",
        "Ann puts Imp in defense position.",
    ]
    assert table.sent["made"] == asked["made"] + 1
    assert table.seat.taken_back().to_json()["positioned"] == asked["positioned"]


def test_a_choice_with_one_option_is_not_asked_but_its_price_is_foretold(home):
    table = Sitting(home, ["Ogre", "Baal"]).do("Play Ogre in attack position")
    play = "Play Baal in defense position"
    assert table.outcome(play) == (["Your Ogre leaves play"], True)
    sent = table.do(play).sent
    assert (sent["question"], sent["made"]) == ("action", 2)
    assert sent["frames"][-1]["story"][-1] == "Ann puts Baal in defense position."


def test_a_position_is_remembered_while_a_tribute_is_chosen_and_taken_back(home):
    table = Sitting(home, ["Ogre", "Baal"])
    table.do("Play Ogre in attack position", "Play Imp in attack position", "End the turn")
    table.do("Confirm the positions", "Play Baal in defense position")
    assert table.sent["asker"]["face"]["name"] == "Baal"
    for name in ("Ogre", "Imp"):
        assert table.do(f"Give up {name}").sent["frames"][-1]["story"] == [
            f"Ann gives {name} in tribute for Baal.",
            "Ann puts Baal in defense position.",
        ]
        table.seat = table.seat.taken_back()


def test_the_story_numbers_cards_of_one_name_as_the_table_does(home):
    table = against(home, ["Ogre"], "Imp", "Imp")
    table.do("End the turn", "Play Ogre in attack position", "Attack Bob's Imp no. 1 with Ogre")
    sent = table.sent
    frame = sent["frames"][-1]
    assert frame["story"][0] == "Ann's Ogre (3/2) attacks Bob's Imp no. 1 (1/1)."
    assert "Bob's Imp no. 1 is destroyed." in frame["story"]
    left, now = (sent["areas"][frame[at][1]["areas"][0]]["faces"] for at in ("aftermath", "sides"))
    assert [sent["faces"][at]["copy"] for at in (*left, *now)] == [1, 2, 0]


@pytest.mark.parametrize("count", [0, 2, 3])
def test_a_mulligan_is_one_move(count):
    seat = Seat(checked_match(decklab.load_pool("mana-duel").decks()[:2], "random", 0))
    before = copy.deepcopy(seat.to_json())
    assert [move["text"] for move in before["moves"]] == ["Keep this hand"]
    hand = before["swappable"]
    seat.move(0, hand[:count])
    sent, names = seat.to_json(), names_on(before)
    assert (len(hand), sent["question"], sent["made"]) == (3, "action", 1)
    told = sent["frames"][len(before["frames"])]["story"][0]
    assert all(names[key] in told for key in hand[:count]) and ("keeps" in told) == (not count)
    assert set(hand[count:]) <= names_on(sent).keys()
    assert seat.taken_back().to_json() == before
    assert Seat(seat.match, seat.actions).to_json() == sent


def test_a_lane_shows_the_total_that_the_games_python_gives():
    seat = Seat(checked_match(decklab.load_pool("three-fronts").decks()[:2], "random", 0))

    def totals(sent):
        lanes = ([sent["areas"][at] for at in side["areas"][:3]] for side in sent["sides"])
        return [[int(lane["note"].removeprefix("strength ")) for lane in own] for own in lanes]

    first, *_, last = play_on(seat, Random(0))
    assert totals(first) == [[1, 1, 1], [0, 0, 0]]
    leads = [ours - theirs for ours, theirs in zip(*totals(last), strict=True)]
    held = [sum(lead > 0 for lead in leads), sum(lead < 0 for lead in leads)]
    assert seat.over and held == [side["life"] for side in last["sides"]]


def test_a_turn_with_nothing_to_do_is_still_the_persons_to_end(home):
    sent = Sitting(home, ["Baal"] * 5).sent
    assert (sent["turn"], [move["text"] for move in sent["moves"]]) == (1, ["End the turn"])


def test_an_outcome_is_what_then_happens_and_the_frame_shows_it(home):
    table = against(home, ["Ogre", "Doom"], "Imp")
    table.do("End the turn", "Play Ogre in attack position")
    attack = "Attack Bob's Imp with Ogre"
    assert table.outcome(attack) == (["Bob's Imp leaves play", "Bob goes from 20 to 18 life"], True)
    assert table.outcome("Play Doom") == (["Bob goes from 20 to -10 life", "You win"], True)
    move = table.sent["moves"][table.index(attack)]
    sent = table.do(attack).sent
    frame = sent["frames"][-1]
    assert frame["arrows"] == [[move["sources"][0], move["target"], "attack"]]
    assert frame["changes"] == [["player 1", "−2", "bad"]]
    left, now = (sent["areas"][frame[at][1]["areas"][0]] for at in ("aftermath", "sides"))
    assert (left["keys"], now["keys"]) == ([move["target"]], [])
    assert "fallen" in sent["faces"][left["faces"][0]]["tags"]
    ending = table.do("Play Doom").sent
    assert ending["verdict"] == "You win in turn 3."
    assert (ending["won"], ending["reason"]) == (True, "A player loses if their life is at most 0.")


def test_an_outcome_does_not_tell_how_the_dice_will_fall(home):
    table = against(home, ["Dice"], "Imp", "Ogre").do("End the turn")
    assert table.outcome("Play Dice") == ([], False)


def test_the_other_sides_card_is_shown_unless_it_is_face_down(home):
    theirs = ["Play Pit face down", "Play Ogre", "Attack position"]
    sent = Sitting(home, ["Imp"], ["Pit", "Ogre"], theirs).do("End the turn").sent
    shown = [sent["faces"][at["shown"]["face"]]["name"] for at in sent["frames"] if "shown" in at]
    assert shown == ["Ogre"]


def test_each_card_that_cannot_be_used_says_why(home):
    table = Sitting(home, ["Ogre", "Baal", "Bolt"])
    assert table.by_name(table.sent["hindrances"]) == {
        "Baal": "You cannot meet what it requires. To play this, give up a creature.",
        "Bolt": "It has no target.",
    }
    table.do("Play Ogre in attack position", "Play Imp in defense position")
    reasons = table.sent["hindrances"]
    assert sorted(set(reasons.values())) == [
        "It cannot attack from defense position.",
        "It costs 1 summon, and you have none left.",
        "It has no target.",
        "Nobody attacks before turn 2.",
    ]


def test_a_card_gets_a_new_key_after_it_has_been_out_of_sight(home):
    """Or it could be followed through a hand, and known when it is played face down."""
    table = Sitting(home, ["Gust"], ["Pit"], ["Play Pit face down", "End the turn"] * 2)

    def laid():
        (key,) = table.sent["areas"][table.sent["sides"][1]["areas"][1]]["keys"]
        return key

    table.do("End the turn")
    first = laid()
    table.do("Play Gust", "End the turn")
    assert laid() != first


@pytest.mark.slow
def test_a_hint_is_a_whole_move_with_its_positions():
    pool, switched = decklab.load_pool("living-hell"), 0
    seat = Seat(taught_match(pool.decks()[:2], "heuristic", 2))
    while not seat.over:
        hint, sent = seat.hint(), seat.to_json()
        assert set(hint["switched"]) <= set(sent["positioned"])
        switched += len(hint["switched"])
        seat.move(hint["move"], hint["switched"])
    assert switched


def test_a_hint_names_all_the_cards_of_a_mulligan():
    decks = decklab.load_pool("mana-duel").decks()[:2]
    seats = [Seat(taught_match(decks, "heuristic", seed)) for seed in range(4)]
    hints = [(seat.hint()["switched"], seat.to_json()["swappable"]) for seat in seats]
    assert all(len(set(named) & set(hand)) == len(named) for named, hand in hints)
    assert max(len(named) for named, _ in hints) > 1


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(20))
def test_any_rulebook_can_be_sat_at_and_no_outcome_depends_on_what_is_hidden(seed):
    decks = generate(seed).decks  # They need not be legal.
    seat = Seat(Match(decks, parse_agents("random", len(decks)), seed))
    simulator, sent = seat._game._simulator, None
    for sent in play_on(seat, Random(seed), 25):
        check_moves_name_their_spots(sent)
        assert None not in sent.get("hindrances", {})
        if seat.over:
            break
        some, position = range(min(4, len(sent["moves"]))), simulator.position()
        outcomes = seat.outcomes(some)
        simulator.deal_unseen(seed)
        simulator.game.board.chance.state = seed
        assert seat.outcomes(some) == outcomes
        simulator.restore(position)
    assert Seat(seat.match, seat.actions).to_json() == seat.to_json()
