"""Each of `check-game`'s checks passes a sound game, and fails one that is broken its way."""

import pytest

import decklab
from decklab.engine.records.position import EVERYONE
from decklab.engine.records.reading import cards_in
from decklab.engine.records.setup import DECK, FIRST_DECLARED, HAND
from decklab.engine.story.states import States
from decklab.engine.table.links import link_into_play, unlink
from decklab.run import audit
from decklab.run.audit import Audit, Fault, Usage
from tests.engine.small_pool import small_pool
from tests.support.checker import seat_decks


def checked(pool, games=96):
    return decklab.check_game(pool, games=games).to_dict()


def kinds(pool, games=96):
    return [fault["kind"] for fault in checked(pool, games)["faults"]]


def test_an_example_has_no_fault_and_uses_all_that_it_has(example):
    result = decklab.check_game(example, games=2_000)
    assert (result.figures.faults, result.figures.never_used) == ([], [])


def test_a_game_with_no_rulebook_is_checked_too(hallowed):
    result = checked(hallowed, 240)
    assert (result["games"], result["faults"], result["never_used"]) == (240, [], [])


@pytest.mark.parametrize("name", ["living-hell", "living-hell-legions"])
def test_so_is_one_whose_rulebook_is_built_in(name):
    result = checked(pool := decklab.load_pool(name), 240)
    assert (result["games"], result["faults"]) == (240, [])
    texts = " ".join(card.text("effect") for card in pool.cards)
    assert all(at["kind"] == "keyword" and at["name"] not in texts for at in result["never_used"])


def lose_a_card(game):
    unlink(game, next(iter(cards_in(game, 0, DECK))))


def double_a_card(game):
    first, second, *_ = cards_in(game, 0, DECK)
    first.after, second.after = first.id, first.id


def misfile_a_card(game):
    next(iter(cards_in(game, 0, DECK))).zone = HAND


def overfill_the_field(game):
    for piece in list(cards_in(game, 0, DECK))[:3]:
        unlink(game, piece)
        link_into_play(game, piece, 0, FIRST_DECLARED, 0)
        piece.seen_by = EVERYONE


def close_a_lane(game):
    piece = next(iter(cards_in(game, 0, DECK)))
    unlink(game, piece)
    link_into_play(game, piece, 0, FIRST_DECLARED, 0)
    piece.seen_by, game.players[0].open_lanes[FIRST_DECLARED] = EVERYONE, 0


def show_a_hand(game):
    next(iter(cards_in(game, 0, HAND))).seen_by = EVERYONE


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        (lambda game: None, Fault.NONE),
        (lose_a_card, Fault.LOST_OR_DOUBLED),
        (double_a_card, Fault.LOST_OR_DOUBLED),
        (misfile_a_card, Fault.MISPLACED),
        (overfill_the_field, Fault.OVER_A_LIMIT),
        (close_a_lane, Fault.MISPLACED),
        (show_a_hand, Fault.WRONGLY_SEEN),
    ],
)
def test_a_damaged_position_is_caught(tmp_path, damage, fault):
    simulator, _ = seat_decks(small_pool(tmp_path).decks() * 2)
    simulator.deal(0)
    simulator.begin()
    damage(simulator.game)
    audit.check(simulator.game, found := Audit(), Usage())
    assert found.fault == fault


def test_a_view_that_shows_a_hidden_card_is_caught(tmp_path, monkeypatch):
    pool = small_pool(tmp_path)
    assert kinds(pool) == []
    monkeypatch.setattr(States, "_id", lambda self, piece, _: self._cast.id(piece.card))
    assert kinds(pool) == ["hidden-card-shows"]


def test_a_game_that_nothing_ends_is_a_fault_that_can_be_replayed(tmp_path):
    rules = {"player.empty_deck": "nothing", "player.life": 9_000}
    pool = small_pool(tmp_path, **rules)
    (fault,) = checked(pool)["faults"]
    assert (fault["kind"], fault["games"]) == ("turn-limit", 96)
    decks = [decklab.Deck(deck["name"], pool, deck["cards"]) for deck in fault["decks"]]
    replay = decklab.replay(decks, seed=fault["seed"], index=fault["index"], agent="random")
    assert replay.to_dicts()[-1]["ending"] == "unfinished"


def test_a_loop_is_a_fault_unless_it_wins(tmp_path):
    rule = '[rules]\necho = "gains life: heal 1"\nspark = "turn: heal 1"\ndrain = ""\n'
    pool = small_pool(tmp_path, rule)
    (fault,) = checked(pool, 24)["faults"]
    assert (fault["kind"], 'through the rule "echo"' in fault["text"]) == ("loop", True)
    assert kinds(pool.with_rules({"rules.echo": "gains life: damage 1, heal 1"}), 24) == []


def test_what_never_comes_into_play_is_named(tmp_path):
    rulebook = (
        '[keywords]\nrare = "always: guard"\nidle = "kills if life > 99: draw 1"\n'
        '[rules]\nlate = "turn if turn number > 150: draw 1"\nearly = "start: heal 1"\n'
    )
    cards = (
        "Titan,Minion,9,9,rare,,life > 99\n"
        "Sloth,Minion,1,1,idle,,\n"
        "Monk,Minion,1,1,,play: heal 1; destroyed if life > 99: heal 1,\n"
    )
    result = checked(small_pool(tmp_path, rulebook, cards), 480)
    assert [(at["kind"], at["name"]) for at in result["never_used"]] == [
        ("rule", "late"),
        ("keyword", "rare"),
        ("keyword", "idle"),
        ("card", "Titan"),
        ("ability", "Monk"),
    ]
    assert result["faults"] == []


def test_few_views_of_a_huge_table_are_compared(tmp_path, monkeypatch):
    rulebook = (
        'Mite = { stats = ["health"], goes_to = "snares", token = true }\n'
        "[rules]\nswarm = 'start: create 400 \"Mite\"'\n"
    )
    views, state = [], States.state
    monkeypatch.setattr(States, "state", lambda *given: views.append(1) or state(*given))
    pool = small_pool(tmp_path, rulebook, "Mite,Mite,,1,,,\n", **{"player.empty_deck": "nothing"})
    checked(pool, 1)
    assert 0 < len(views) < 40
