"""The player that teaches itself a game with a rulebook."""

from dataclasses import replace
from math import sqrt

import pytest

import decklab
from decklab.games.registry import game_of
from decklab.jit.program import Build
from decklab.players.agents import parse_agent
from decklab.players.general.points import Points
from decklab.run.match import Match
from decklab.run.practice import Practice
from decklab.run.progress import Meter
from decklab.run.simulator import Simulator
from tests.engine.small_pool import small_pool

CARDS = "Curse,Spell,,,,play: lose 3,\nBolt,Spell,,,,play: damage 2 to anything,\n" + "".join(
    f"Guard {n},Minion,{n % 3},{n},guard,,\n" for n in range(1, 7)
)
DECK = "3 Imp\n3 Ogre\n2 Pit\n3 Curse\n3 Bolt\n"


@pytest.fixture
def small(tmp_path, short_lessons):
    return small_pool(tmp_path, cards=CARDS, deck=DECK)


def taught(pool, name="learned", jobs=None):
    """The player, and the stages that it went through first."""
    stages = set()
    practice = Practice([pool], jobs=jobs, meter=Meter(lambda stage, *_: stages.add(stage)))
    return practice.given_to(parse_agent(name, game_of(pool))), stages


def score(decks, agents, games):
    return decklab.matchup(decks, agent=agents, games=games).to_dict()["decks"][0]["score"]


def margin(games):
    """Three standard errors of an even score."""
    return 3 * sqrt(0.25 / games)


def test_an_example_needs_no_teaching_and_beats_random(example):
    assert taught(example)[1] == set()
    for deck in example.decks():
        assert score([deck, deck], ["learned", "random"], 60) > 0.9


def test_thinking_longer_plays_better():
    deck = decklab.load_pool("lanes").decks()[0]
    assert score([deck, deck], ["learned:30", "learned"], 400) > 0.5 + margin(400)


def test_a_new_game_is_learned_from_nothing_once(small):
    first, stages = taught(small)
    assert stages == {"Learning the game"}
    assert taught(small) == (first, set())
    assert score(small.decks() * 2, ["learned", "random"], 400) > 0.75 + margin(400)


def test_the_number_of_cores_changes_no_weight_and_a_damaged_file_is_made_anew(
    small, short_lessons
):
    first, _ = taught(small, jobs=1)
    (file,) = short_lessons.iterdir()
    file.write_bytes(b"damaged")
    assert taught(small, jobs=3) == (first, {"Learning the game"})


def test_an_edit_needs_no_teaching_and_other_rules_are_practised(small):
    first, _ = taught(small)
    assert taught(small.with_changes({"Ogre.attack": 4})) == (first, set())
    slower = small.with_rules({"player.life": 12})
    practised, stages = taught(slower)
    assert (stages, practised.weights != first.weights) == ({"Practising"}, True)
    assert taught(slower) == (practised, set())


def test_the_unit_of_life_and_stats_changes_nothing_that_is_learned(small):
    def times_100(card):
        values = {
            name: 100 * value for name, value in card.values.items() if isinstance(value, int)
        }
        effect = card.text("effect")
        for digit in "123":
            effect = effect.replace(f" {digit}", f" {digit}00")
        return replace(card, values={**card.values, **values, "effect": effect or None})

    large = small.with_cards(map(times_100, small.cards)).with_rules({"player.life": 800})
    usual, other = (taught(pool)[0].weights.content for pool in (small, large))
    points = len(bytes(Points()))
    assert usual[:points] != other[:points]
    assert usual[points:] == other[points:]


def test_it_finds_a_win_that_takes_several_moves(small):
    pool = small.with_rules({"player.life": 4})
    tops = [["Bolt", "Curse", "Bolt"], []]
    game = decklab.Game(pool.decks() * 2, libraries=tops)
    while not game.over and game.to_move == 0:
        game.apply(game.suggest())
    assert game.result()["winner"] == 0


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
        while not game.over and game.to_move == 0:
            game.apply(game.suggest())
        assert game.result()["winner"] == 0


@pytest.mark.parametrize("name", ["learned", "learned:8"])
def test_changing_everything_unseen_changes_no_decision(example, name):
    decks = example.decks()[: game_of(example).max_players]
    match = Match(decks, [taught(example, name)[0]] * len(decks), 5).pack()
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


def test_every_build_plays_the_same_games(example):
    match = Match(example.decks()[:2], [taught(example)[0]] * 2, 0).pack()
    fast, checked = (
        Simulator(match, build).play(0, 20).outcomes for build in (Build.FAST, Build.CHECKED)
    )
    assert fast.tolist() == checked.tolist()
    alone = [Simulator(match, Build.FAST).play(number, 1).outcomes[0] for number in range(20)]
    assert fast.tolist() == [outcome.tolist() for outcome in alone]


def test_plain_python_decides_as_machine_code_does():
    pool = decklab.load_pool("mana-duel")
    match = Match(pool.decks()[:2], [taught(pool)[0]] * 2, 0).pack()
    games = [Simulator(match, build) for build in (Build.FAST, Build.PYTHON)]
    for game in games:
        game.deal(0)
        game.begin()
    for _ in range(25):
        (action,) = {game.decide() for game in games}
        for game in games:
            game.take(action)


def test_a_stored_run_goes_on_with_the_weights_that_it_kept(small, short_lessons, tmp_path):
    decks, stages = small.decks() * 2, set()
    decklab.matchup(decks, games=20, out=tmp_path / "run")
    whole = decklab.matchup(decks, games=40).to_dict()
    for file in short_lessons.iterdir():
        file.unlink()
    more = decklab.matchup(
        decks, games=40, out=tmp_path / "run", progress=lambda stage, *_: stages.add(stage)
    )
    assert (more.to_dict()["decks"], stages) == (whole["decks"], {"Playing"})
