"""The largest decks, numbers and boards that the readers let through."""

import pytest

from decklab.decks.legality import require_legal
from decklab.model.limits import MAX_DECK_SIZE, MAX_STAT
from tests.hallowed_grounds.cards import brave, castle, decks_of, ground
from tests.hallowed_grounds.invariants import hold_invariants
from tests.hallowed_grounds.lockstep import compare_game
from tests.hallowed_grounds.scene import Scene, Side, attack
from tests.support.checker import check_games, seat_decks

KEEP = castle(MAX_STAT, MAX_STAT)
PLAIN = ground(MAX_STAT, MAX_STAT, MAX_STAT)
TITAN = brave(MAX_STAT, MAX_STAT, 0)
CROWD = MAX_DECK_SIZE - 1

DECKS = {
    "free titans": [PLAIN] * 10 + [TITAN] * 90,
    "dearest of everything": [ground(MAX_STAT, MAX_STAT, MAX_STAT, MAX_STAT)] * 30
    + [brave(MAX_STAT, MAX_STAT, MAX_STAT)] * 70,
    "crowds that cannot die": [PLAIN] * 4 + [brave(1, MAX_STAT, 0), brave(0, MAX_STAT, 1)] * 48,
    "only Grounds": [PLAIN] * MAX_DECK_SIZE,
    "every card different": [ground(n, MAX_STAT, MAX_STAT) for n in range(20)]
    + [brave(n, MAX_STAT - n, n % 2) for n in range(80)],
    "every Ground another colour": [ground(0, MAX_STAT, colour=f"hue {n}") for n in range(90)]
    + [brave(MAX_STAT, 0, 1, f"hue {n}") for n in range(10)],
}
AGENTS = ["random", "heuristic"]


def largest_decks(name, players, **rules):
    cards = [KEEP, *DECKS[name]]
    decks = decks_of(*[cards] * players, max_deck_size=MAX_DECK_SIZE, opening_hand=20, **rules)
    require_legal(decks)
    assert len(cards) == MAX_DECK_SIZE + 1
    return decks


@pytest.mark.parametrize("agents", AGENTS)
@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize("name", DECKS)
def test_games_end_within_the_records(name, players, agents):
    for rules in ({}, {"castle_braves_attack": True, "attacks_combine": False}):
        outcomes = seat_decks(largest_decks(name, players, **rules), agents)[0].play(0, 2).outcomes
        assert set(outcomes["winner"]) <= set(range(players))
        assert max(outcomes["turns"]) <= players * (MAX_DECK_SIZE - 20 + 1)


@pytest.mark.parametrize("agents", AGENTS)
@pytest.mark.parametrize("name", ["free titans", "dearest of everything", "only Grounds"])
def test_the_invariants_hold(name, agents):
    decks = largest_decks(name, 3)
    (result,) = check_games(decks, hold_invariants, agents=agents, games=1, stride=41)
    assert result.winner >= 0


@pytest.mark.parametrize("agents", AGENTS)
@pytest.mark.parametrize("name", DECKS)
def test_the_reference_agrees(name, agents):
    assert compare_game(largest_decks(name, 3), agents, most_decisions=50).total() > 2


def full_board(card):
    return Side(grounds=[(PLAIN, *[card] * CROWD)], castle=KEEP, library=())


def test_three_full_boards_list_every_action():
    scene = Scene(*[full_board(brave(1, 1, 1))] * 3)
    targets = 2 * (CROWD + 2)
    actions = scene.simulator.legal_actions()
    assert len(set(actions)) == len(actions) == 1 + CROWD * (1 + targets)
    assert scene.simulator.decide() in actions


def test_totals_of_a_million_are_exact():
    scene = Scene(full_board(TITAN), Side(guards=[TITAN] * (CROWD - 1), castle=KEEP, library=()))
    storm = attack(TITAN, KEEP)
    scene.do(*[storm] * (CROWD - 1))
    assert scene.life(1) == MAX_STAT
    scene.do(storm)
    assert (scene.life(1), scene.result) == (0, (0, "castle"))
