"""`decklab.Game`, in games with and without a rulebook."""

import pytest

import decklab
from decklab.games.bundled import bundled_pools
from decklab.games.registry import game_of
from decklab.run.machine import machine_for
from tests.engine.small_pool import small_pool
from tests.support.checker import seat_decks


@pytest.fixture(params=bundled_pools())
def decks(request):
    return decklab.load_pool(request.param).decks()[:2]


def test_it_plays_the_game_of_a_replay(decks):
    *decisions, result = decklab.replay(decks, seed=3, index=1, agent="random").to_dicts()
    game = decklab.Game(decks, seed=3, first=1)
    for decision in decisions:
        assert (game.over, game.result(), game.to_move) == (False, None, decision["player"])
        assert decision["action"] in game.legal_actions()
        assert game.apply(decision["action"]) == decision["events"]
        assert game.state() == decision["state"]
    assert (game.over, game.result(), game.legal_actions()) == (True, result, [])


def test_a_library_lies_on_top_as_given(decks):
    shuffled = game_of(decks[0].pool).is_shuffled
    top = [card.id for card, count in decks[1].entries() if shuffled(card) for _ in range(count)]
    player = decklab.Game(decks, libraries=[[], top]).state()["players"][1]
    assert sorted(player["hand"]) == top[: len(player["hand"])]
    assert player["library"] == top[len(player["hand"]) :]


def test_an_illegal_action_changes_nothing(decks):
    game = decklab.Game(decks)
    before = game.state()
    with pytest.raises(decklab.InputError, match="not legal now"):
        game.apply({"type": "play", "card": "no such card"})
    assert game.state() == before


def test_a_view_hides_the_other_hand_and_both_libraries(decks):
    own, other = decklab.Game(decks).view(0)["players"]
    assert all(own["hand"])
    assert set(other["hand"] + other["library"] + own["library"]) == {None}


def test_suggestions_play_a_whole_game(decks):
    game, kinds = decklab.Game(decks), set()
    while not game.over:
        game.apply(action := game.suggest())
        kinds.add(action["type"])
    assert len(kinds) > 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"first": 2}, "first must be from 0 to 1"),
        ({"libraries": [[]]}, "1 libraries were given for 2 decks"),
        ({"libraries": [["Imp"] * 4, []]}, "too few of Imp"),
        ({"libraries": [["Imps"], []]}, "Imp"),
    ],
)
def test_bad_arguments_are_refused(tmp_path, arguments, message):
    with pytest.raises(decklab.InputError, match=message):
        decklab.Game(small_pool(tmp_path).decks() * 2, **arguments)


def test_a_shared_deck_cannot_be_stacked(tmp_path):
    pool = small_pool(tmp_path, **{"zones.deck.shared": True})
    with pytest.raises(decklab.InputError, match="shuffled together"):
        decklab.Game(pool.decks() * 2, libraries=[["Imp"], []])


def test_every_rulebook_runs_on_one_build(tmp_path, example):
    assert machine_for(game_of(small_pool(tmp_path))) is machine_for(game_of(example))


def test_a_new_deal_changes_only_what_cannot_be_seen_and_forgets_where_it_lay(tmp_path):
    simulator, narrator = seat_decks(small_pool(tmp_path).decks() * 3)
    traps = set()
    for number in range(10):
        simulator.deal(number)
        simulator.begin()
        while not simulator.over:
            position, seat = simulator.position(), simulator.game.board.to_move
            truth, view = narrator.state(), narrator.state(seat)
            simulator.deal_unseen(1)
            dealt = narrator.state()
            assert narrator.state(seat) == view
            assert list(map(cards_of, dealt["players"])) == list(map(cards_of, truth["players"]))
            simulator.deal_unseen(2)
            simulator.deal_unseen(1)
            assert narrator.state() == dealt
            for was, now in zip(truth["players"], dealt["players"], strict=True):
                pairs = zip(was["zones"]["snares"], now["zones"]["snares"], strict=True)
                traps |= {(old["id"], new["id"]) for old, new in pairs}
            simulator.restore(position)
            simulator.take(simulator.decide())
    assert traps == {(old, new) for old in ("Pit", "Spike") for new in ("Pit", "Spike")}


def cards_of(player):
    in_play = [card["id"] for zone in ("field", "snares") for card in player["zones"][zone]]
    return sorted(player["hand"] + player["library"] + in_play)


def test_like_events_are_told_as_one_and_kept_from_others(tmp_path):
    pool = small_pool(
        tmp_path, cards="Study,Spell,,,,play: draw 3,\n", deck="1 Study\n6 Imp\n3 Ogre"
    )
    top = ["Study", "Imp", "Imp", "Ogre", "Imp", "Ogre"]
    game = decklab.Game(pool.decks() * 2, libraries=[top, []])._game
    events = game.events_of({"type": "play", "card": "Study"})
    assert [event.type for event in events].count("draw") == 3
    heard = [[text for event in events if (text := event.told_to(seat))] for seat in (0, 1)]
    played = "plain 1 plays Study (You draw 3 cards)."
    assert heard[0] == [played, "plain 1 draws Ogre ×2 and Imp."]
    assert heard[1] == [played, "plain 1 draws 3 cards."]
