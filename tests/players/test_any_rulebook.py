"""The players of a game with a rulebook."""

from dataclasses import replace
from math import sqrt

import pytest

import decklab
from decklab.games.registry import game_of
from decklab.jit.program import Build
from decklab.players import kept
from decklab.run import lessons
from decklab.run.match import Match
from decklab.run.simulator import Simulator
from tests.engine.small_pool import small_pool
from tests.players.taught import CARDS, DECK, margin, score, small_game, taught


@pytest.fixture
def small(tmp_path, short_lessons):
    return small_game(tmp_path)


PLAYERS = "learned", "learned:8", "heuristic", "aggressive", "search:8"


def test_a_bundled_pool_needs_no_teaching_and_beats_random(self_taught, short_lessons):
    assert taught(self_taught)[1] == set()
    for deck in self_taught.decks():
        for name in "learned", "heuristic", "aggressive":
            assert score([deck, deck], [name, "random"], 200) > 0.9


def test_a_bundled_pool_is_played_by_its_own_weights(self_taught):
    stored = (lessons.SHIPPED / f"{self_taught.name}.xz").read_bytes()
    assert taught(self_taught)[0].weights == kept.decode(stored, game_of(self_taught).book)[0]


def test_planning_beats_the_quick_player(self_taught):
    deck = self_taught.decks()[0]
    assert score([deck, deck], ["learned", "heuristic"], 600) > 0.5 + margin(600)


def test_playing_games_out_beats_the_quick_player():
    deck = decklab.load_pool("mana-duel").decks()[0]
    assert score([deck, deck], ["search:60", "heuristic"], 200) > 0.5 + margin(200)


def test_the_aggressive_player_has_shorter_games(combat_example):
    decks = combat_example.decks()[:2]
    usual, hasty = (
        Simulator(Match(decks, [taught(combat_example, name)[0]] * 2, 0).pack())
        .play(0, 500)
        .outcomes["turns"]
        for name in ("heuristic", "aggressive")
    )
    assert usual.mean() - hasty.mean() > 3 * sqrt((usual.var() + hasty.var()) / 500)


@pytest.mark.parametrize("name", PLAYERS)
def test_four_can_play(name):
    decks = decklab.load_pool("race").decks()[:1] * 4
    assert score(decks, [name, *["random"] * 3], 24) > 0.75


def test_thinking_longer_plays_better():
    deck = decklab.load_pool("lanes").decks()[0]
    assert score([deck, deck], ["learned:30", "learned"], 400) > 0.5 + margin(400)


def test_it_finds_a_win_that_takes_several_moves(small):
    pool = small.with_rules({"player.life": 4})
    tops = [["Bolt", "Curse", "Bolt"], []]
    game = decklab.Game(pool.decks() * 2, libraries=tops)
    while not game.over and game.to_move == 0:
        game.apply(game.suggest())
    assert game.result()["winner"] == 0


def emptying(pile):
    wins = f"if count cards in enemy {pile} = 0 then win the game"
    return f"activate any number of times: exile top 1 of enemy {pile}, {wins}"


@pytest.mark.parametrize(
    ("name", "deck", "card", "effect"),
    [
        ("mana-duel", "forge", "Slag Terrier", "activate any number of times: damage 1"),
        ("mana-duel", "forge", "Slag Terrier", emptying("deck")),
        ("mana-duel", "forge", "Slag Terrier", f"play: mill 21; {emptying('graveyard')}"),
        ("hallowed-grounds-relics", "raiders", "Warlock", emptying("deck")),
    ],
)
def test_it_repeats_an_ability_for_as_long_as_a_win_takes(name, deck, card, effect):
    pool = decklab.load_pool(name).with_changes({f"{card}.effect": effect})
    game = decklab.Game([pool.deck(deck)] * 2, libraries=[[card], []])
    card = pool.card(card).id
    while not (plays := [at for at in game.legal_actions() if at.get("card") == card]):
        game.apply(game.suggest())
    game.apply(plays[0])
    while not game.over and game.to_move == 0:
        game.apply(game.suggest())
    assert game.over and game.result()["winner"] == 0


def test_it_chooses_among_the_cards_that_it_really_finds(tmp_path, short_lessons):
    pool = small_pool(
        tmp_path,
        cards=CARDS + "Seek,Spell,,,,play: take card from top 4,\n",
        deck=DECK + "1 Seek\n",
        **{"player.life": 4, "turn.first_draw": False},
    )
    for place in range(4):
        found = ["Curse"] * 3
        found.insert(place, "Bolt")
        game = decklab.Game(pool.decks() * 2, seed=place, libraries=[["Bolt", "Seek", *found], []])
        game.suggest()  # A plan that can only guess at what is found.
        game.apply(
            next(at for at in game.legal_actions() if at.get("card") == pool.card("Seek").id)
        )
        while not game.over and game.to_move == 0:
            game.apply(game.suggest())
        assert game.result()["winner"] == 0


@pytest.mark.parametrize("name", PLAYERS)
def test_changing_everything_unseen_changes_no_decision(self_taught, name):
    decks = self_taught.decks()[: game_of(self_taught).max_players]
    match = Match(decks, [taught(self_taught, name)[0]] * len(decks), 5).pack()
    game, same, other = (Simulator(match) for _ in range(3))
    game.deal(0)
    game.begin()
    changed = 0
    for deal in range(60):
        for twin in same, other:
            twin.resume(game.position(), deal)
        other.deal_unseen(deal)
        other.game.board.chance.state += 1
        changed += other.library(0) != same.library(0)
        action = same.decide()
        assert other.decide() == action
        game.apply(action)
        if game.over:
            break
    assert changed > 20


@pytest.mark.parametrize("names", [("learned", "heuristic"), ("search:4", "aggressive")])
def test_every_build_plays_the_same_games(self_taught, names):
    match = Match(
        self_taught.decks()[:2], [taught(self_taught, name)[0] for name in names], 0
    ).pack()
    fast, checked = (
        Simulator(match, build).play(0, 20).outcomes for build in (Build.FAST, Build.CHECKED)
    )
    assert fast.tolist() == checked.tolist()
    alone = [Simulator(match, Build.FAST).play(number, 1).outcomes[0] for number in range(20)]
    assert fast.tolist() == [outcome.tolist() for outcome in alone]


def test_plain_python_decides_as_machine_code_does():
    pool = decklab.load_pool("mana-duel")
    agents = [taught(pool, name)[0] for name in ("learned", "heuristic")]
    match = Match(pool.decks()[:2], agents, 0).pack()
    games = [Simulator(match, build) for build in (Build.FAST, Build.PYTHON)]
    for game in games:
        game.deal(0)
        game.begin()
    for _ in range(25):
        (action,) = {game.decide() for game in games}
        for game in games:
            game.take(action)


def games_of(decks, name, simulator=None):
    match = Match(decks, [taught(decks[0].pool, name)[0]] * len(decks), 0).pack()
    return (
        (simulator.turned_to(match) if simulator else Simulator(match))
        .play(0, 12)
        .outcomes.tolist()
    )


def test_a_player_brings_nothing_from_one_match_to_the_next(self_taught):
    first, second, third = self_taught.decks()[:3]
    used = Simulator(Match([first, second], [taught(self_taught)[0]] * 2, 0).pack())
    used.play(0, 12)
    for name in "aggressive", "learned":
        assert games_of([third, first], name, used) == games_of([third, first], name)


@pytest.mark.parametrize("name", ["learned", "heuristic"])
def test_names_and_the_order_of_the_rows_change_no_game(self_taught, name):
    cards = [
        card if self_taught.schema.is_token(card) else replace(card, name=card.name[::-1])
        for card in self_taught.cards
    ]
    other = replace(self_taught, cards=tuple(cards[::-1]))
    assert taught(other)[1] == set()
    usual = self_taught.decks()[:2]
    assert games_of([replace(deck, pool=other) for deck in usual], name) == games_of(usual, name)


@pytest.mark.parametrize("name", ["learned", "heuristic"])
def test_the_numbers_on_a_card_that_can_never_be_played_change_no_game(example, name):
    deck = example.decks()[0]
    stats = game_of(example).book.names.pair or ["strength"]
    card = next(card for card, copies in deck.entries() if card.stat(stats[0]) and copies > 1)

    def with_size(size):
        statue = replace(card, values={**card.values, "cost": 99, **dict.fromkeys(stats, size)})
        return games_of([replace(deck, pool=example.with_cards([statue]))] * 2, name)

    assert with_size(1) == with_size(30)


@pytest.mark.parametrize("name", ["learned", "heuristic"])
def test_a_creature_larger_than_any_it_has_met_is_played_and_wins(combat_example, name):
    deck = combat_example.decks()[0]
    card = min(
        (card for card, copies in deck.entries() if card.stat("attack") and copies > 1),
        key=lambda card: card.stat("cost"),
    )
    giant = card.with_value("attack", 15).with_value("health", 15)
    giant = giant.with_value("fame", 5) if card.stat("fame") else giant
    decks = [replace(deck, pool=combat_example.with_cards([giant])), deck]
    assert score(decks, name, 600) > 0.5 + margin(600)
