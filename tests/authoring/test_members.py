"""Every member does what the manual says, and the same in machine code."""

import re
from pathlib import Path

import pytest

import decklab
from decklab.authoring.vocabulary import Vocabulary
from decklab.games.registry import game_of
from decklab.jit.program import Build
from tests.authoring.conftest import end_turn, make, play, play_alike, write_pool

# Each is a move on one card of yours in play, which is `card`.
DEEDS = {
    "hurt": "card.hurt(2)",
    "mend": "card.hurt(2); card.heal(1)",
    "destroy": "card.destroy()",
    "tire": "card.exhaust()",
    "wake": "card.exhaust(); card.ready()",
    "hide": "card.conceal()",
    "show": "card.conceal(); card.reveal()",
    "teach": 'card.give("proud"); card.remove("taunt")',
    "stow": 'card.put_into("vault")',
    "shift": "card.move_to(card.lane + 1)",
    "grow": "card.attack += 2; card.counters = 3",
    "grow_unseen": "card.conceal(); card.attack += 2; card.reveal()",
    "arm": "for item in me.gear: item.attach_to(card)",
    "call": "for other in me.hand: other.summon(1)",
    "strike": "me.opponent.hurt(card.attack, card)",
    "study": 'me.draw(2); me.shuffle("deck"); me.gold = me.roll(6)',
}
# Each is a move that leaves a number in the war chest.
FACTS = {
    "card.cost * 100 + card.attack * 10 + card.health": 246,
    "card.damage + card.counters + card.lane + card.exhausted + card.face_down + card.hidden": 0,
    "card.in_play + card.new + (card.player == me) + (card.owner == me)": 4,
    "(card.bearer is None) + len(card.attached)": 1,
    'card.is_in("field") + card.is_a("Minion") + card.has("taunt") + card.has("guard")': 4,
    'card.is_in("hand") + card.is_a("Hero") + card.has("proud")': 0,
    'card.has_label("colour", "blue") + card.has_label("name", "Ox")': 2,
    "sum(one.is_copy_of(other) for one in me.hand for other in me.hand + me.deck + [card])": 5,
    'sum(card.shares("colour", other) for other in me.hand)': 1,
    'sum(other.is_a("Minion") for other in me.cards_in("hand"))': 3,
    'sum(other.cost + other.is_a("Minion") for other in me.opponent.hand + me.deck)': 0,
    "len(me.opponent.hand) * 10 + len(me.opponents)": 41,
    "me.round + me.seat + me.opponent.seat + me.on_turn + me.opponent.on_turn": 5,
    'me.has_room("field") + me.has_room("field", 1) + me.has_room("field", 2)': 2,
    "me.life + me.mana": 31,
}


def name_of(index):
    return f"fact {'abcdefghijklmnopqrstuvwxyz'[index]}"


@pytest.fixture(scope="module")
def pool(tmp_path_factory):
    bodies = DEEDS | {
        name_of(n).replace(" ", "_"): f"me.war_chest = {at}" for n, at in enumerate(FACTS)
    }
    python = "".join(
        f'@game.move("{{me}} acts")\ndef {name}(me, card: Mine("field")):\n    {body}\n'
        for name, body in bodies.items()
    )
    return decklab.load_pool(write_pool(tmp_path_factory.mktemp("keep"), python), trust=True)


@pytest.fixture
def game(pool):
    game = decklab.Game(pool.decks() * 2, libraries=[["Ox", "Flag", "Imp", "Imp", "Knight"], []])
    play(game, "Ox", lane=0)
    play(game, "Flag")
    return game


@pytest.mark.parametrize("index, fact", list(enumerate(FACTS)))
def test_a_fact(game, index, fact):
    make(game, name_of(index))
    assert game.state()["players"][0]["numbers"]["war chest"] == FACTS[fact]


@pytest.mark.parametrize(
    "name, changes",
    [
        ("hurt", {"damage": 2}),
        ("mend", {"damage": 1}),
        ("tire", {"exhausted": True}),
        ("wake", {}),
        ("hide", {"face_down": True, "keywords": []}),
        ("show", {}),
        ("teach", {"keywords": ["proud"]}),
        ("shift", {"lane": 1}),
        ("grow", {"counters": 3, "stats": {"cost": 2, "attack": 6, "health": 6}}),
        ("grow unseen", {"stats": {"cost": 2, "attack": 6, "health": 6}}),
    ],
)
def test_a_change_to_a_card(game, name, changes):
    (before,) = game.state()["players"][0]["zones"]["field"]
    make(game, name)
    assert game.state()["players"][0]["zones"]["field"] == [before | changes]


def test_cards_move_only_where_there_is_room(game):
    make(game, "shift")
    make(game, "shift")
    make(game, "arm")
    make(game, "call")
    me = game.state()["players"][0]
    assert [(card["id"], card["lane"]) for card in me["zones"]["field"]] == [("Ox", 1), ("Imp", 1)]
    assert me["zones"]["gear"][0]["bearer"] == {"player": 0, "zone": "field", "index": 0}
    assert me["hand"] == ["Imp", "Knight"]


@pytest.mark.parametrize("name, pile", [("destroy", "graveyard"), ("stow", "vault")])
def test_a_card_leaves_play(game, name, pile):
    make(game, name)
    assert game.state()["players"][0]["zones"][pile] == ["Ox"]


def test_what_is_done_to_players(game):
    make(game, "strike")
    make(game, "study")
    me, foe = game.state()["players"]
    assert (foe["life"], len(me["hand"])) == (26, 5)
    rolls = set()
    for _ in range(80):
        make(game, "study")
        rolls.add(game.state()["players"][0]["numbers"]["gold"])
    end_turn(game)
    assert rolls == set(range(1, 7))


@pytest.mark.parametrize("players", [2, 3])
def test_every_build_agrees(pool, players):
    simulator = play_alike(pool.decks() * players, 3, list(Build))
    assert all(simulator.session.room.own.made[: len(DEEDS) + len(FACTS)])


def test_the_manual_and_these_tests_have_every_member(pool):
    page = (Path(__file__).parents[2] / "docs/python-rules.md").read_text(encoding="utf-8")
    members = Vocabulary(game_of(pool).book).members.values()
    names = {name for of in members for name, at in of.items() if not at.given} - {"announce"}
    assert names - set(re.findall(r"`(\w+)", page)) == set()
    assert names - set(re.findall(r"\.(\w+)", " ".join([*DEEDS.values(), *FACTS]))) == set()
