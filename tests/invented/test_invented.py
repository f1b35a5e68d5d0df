"""Three games unlike the examples: a deck-builder, a party game, and a duel of built-up golems."""

import shutil
from functools import cache
from pathlib import Path

import pytest

import decklab

HOME = Path(__file__).parent
GAMES = ["spice-market", "haunted-house", "golem-sumo"]


@cache
def pool(name):
    return decklab.load_pool(HOME / name)


def deal(name, decks, is_wanted, libraries=None):
    """A game that begins as wanted, since `libraries` cannot stack a shared pile."""
    decks = [pool(name).deck(deck) for deck in decks.split()]
    games = (decklab.Game(decks, seed, libraries=libraries) for seed in range(1000))
    return next(game for game in games if is_wanted(game.state()))


def do(game, kind, **keys):
    wanted = {"type": kind, **keys}.items()
    game.apply(next(action for action in game.legal_actions() if action.items() >= wanted))


def player(game, number):
    return game.state()["players"][number]


@pytest.mark.parametrize("name", GAMES)
def test_it_is_valid_with_no_warning(name):
    found = decklab.validate(pool(name)).figures
    assert found.warnings == []
    assert [(deck.legal, deck.problems) for deck in found.decks] == [(True, [])] * 2


@pytest.mark.parametrize("name", GAMES)
def test_it_has_no_fault_and_nothing_unused(name):
    found = decklab.check_game(pool(name), games=400).figures
    assert (found.faults, found.never_used) == ([], [])


def test_a_stat_is_not_taken_for_the_players_number_of_its_name(tmp_path):
    rulebook = shutil.copytree(HOME / "golem-sumo", tmp_path / "sumo") / "game.toml"
    rulebook.write_text(rulebook.read_text().replace("start = [0, 1]", 'pays = "brace"'))
    (warning,) = decklab.load_pool(rulebook.parent).warnings
    assert warning.message.endswith('no result takes them into account: "clay".')


def test_a_haggler_buys_a_rivals_goods_cheaply_and_keeps_them():
    hand = ["Haggler", "Silver", "Letter of Credit", "Copper", "Copper"]

    def has_sack(state):
        return "Mixed Sack" in state["shared"]["market"]

    game = deal("spice-market", "hagglers rogues", has_sack, [hand, []])
    do(game, "play", card="Haggler")
    do(game, "end-phase")
    for card in hand[1:]:
        do(game, "play", card=card)
    do(game, "activate", rule="buy")
    game.apply(next(at for at in game.legal_actions() if at["target"]["card"] == "Mixed Sack"))
    assert player(game, 0)["numbers"] == {"coins": 7 - 6, "buys": 0, "wealth": 0}
    do(game, "end-turn")
    assert sorted(player(game, 0)["zones"]["discard"]) == sorted([*hand, "Mixed Sack"])
    assert len(player(game, 0)["hand"]) == len(game.state()["shared"]["market"]) == 5


def test_a_smuggler_takes_the_cheapest():
    def prices(cards):
        return [pool("spice-market").card(card).stat("price") for card in cards]

    def is_not_first(state):
        first, *others = prices(state["shared"]["market"])
        return min(others) < first

    game = deal("spice-market", "rogues hagglers", is_not_first, [["Smuggler"], []])
    cheapest = min(prices(game.state()["shared"]["market"]))
    do(game, "play", card="Smuggler")
    assert prices(player(game, 0)["hand"][-1:]) == [cheapest]


def frights(game):
    return [at["numbers"]["fright"] for at in game.state()["players"]]


def test_a_banshee_frightens_all_but_the_guest_whose_candle_it_puts_out():
    def is_next(state):
        return state["shared"]["deck"][0] == "Banshee"

    game = deal("haunted-house", "wicked wicked wicked", is_next)
    hand = player(game, 0)["hand"]
    assert all(action.get("card") != "Candle" for action in game.legal_actions())
    do(game, "end-turn")
    while game.state()["question"] == "answer":
        do(game, "pass")
    assert frights(game) == [0, 1, 1]
    assert player(game, 0)["hand"] == [card for card in hand if card != "Candle"]
    assert "Banshee" in game.state()["shared"]["deck"]


def party(folder, cards, seed):
    """Three guests who all bring these cards, and never flee."""
    (folder / "party.txt").write_text(cards)
    fearless = decklab.load_pool(HOME / "haunted-house", rules={"end.lose.fled": "fright > 99"})
    return decklab.Game([fearless.deck(folder / "party.txt")] * 3, seed)


def test_a_coin_falls_both_ways_and_nobody_is_asked(tmp_path):
    game, rises = party(tmp_path, "12 Coin Toss", 0), set()
    for _ in range(30):  # All alike twice in a billion.
        before = sum(frights(game))
        do(game, "play", card="Coin Toss")
        rises.add(sum(frights(game)) > before)
        do(game, "end-turn")
    assert rises == {True, False}


def test_blame_falls_on_the_most_frightened_or_else_on_the_next(tmp_path):
    game, blamed = party(tmp_path, "6 Blame\n6 Coin Toss", 0), set()
    for _ in range(60):
        me, scores = game.to_move, frights(game)
        others = [(me + 1) % 3, (me + 2) % 3]
        hands = [len(player(game, other)["hand"]) for other in others]
        if "Blame" in player(game, me)["hand"] and min(hands) > 0:
            do(game, "play", card="Blame")
            if game.to_move != me:
                do(game, "choose")
            worst = int(scores[others[1]] > scores[others[0]])
            hands[worst] -= 1
            assert [len(player(game, other)["hand"]) for other in others] == hands
            blamed.add(worst)
        if "Coin Toss" in player(game, me)["hand"]:
            do(game, "play", card="Coin Toss")
        do(game, "end-turn")
    assert blamed == {0, 1}


def test_a_charge_pushes_one_golem_back_and_the_other_forward():
    decks = [pool("golem-sumo").deck(name) for name in ("basalt", "furnace")]
    libraries = [["Dig In", "Dig In", "Quench", "Quench", "Trip"], ["Charge"]]
    game = decklab.Game(decks, libraries=libraries)
    do(game, "may", accept=False)
    do(game, "may", accept=False)
    do(game, "end-turn")
    do(game, "play", card="Charge")
    do(game, "attack")
    # Push 3 and 3 more, against push 2. Neither golem can be destroyed.
    assert [at["life"] for at in game.state()["players"]] == [8 - 4, 8 + 4]
    assert len(player(game, 0)["zones"]["ring"]) == 1
    assert player(game, 1)["numbers"] == {"actions": 1, "clay": 2, "life": 12, "heat": 2 + 1}
    do(game, "end-turn")
    assert player(game, 1)["numbers"]["heat"] == 3 - 1
