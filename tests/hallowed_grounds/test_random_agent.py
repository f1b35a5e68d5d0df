"""The random agent never lists the legal actions, yet must draw uniformly from them."""

from types import SimpleNamespace

import pytest

from decklab.jit.spans import packed, unpack_into
from decklab.players.at_random import can_be_paired
from tests.hallowed_grounds.cards import brave, ground
from tests.hallowed_grounds.scene import CASTLE, Scene, Side, attack, move, play, rescue
from tests.support.uniformity import assert_uniform

RED, GREEN, NARROW = ground(), ground(colour="green"), ground(area=2, capacity=2)
SOLDIER, GIANT, HUNTER = brave(), brave(cost=6), brave(colour="green")
OGRE = brave(attack=9, cost=2)
RICH = Side(
    hand=[RED, RED, RED, GREEN, NARROW, SOLDIER, SOLDIER, GIANT, HUNTER],
    grounds=[(RED, SOLDIER, GIANT), (GREEN, HUNTER), (NARROW,)],
    guards=[SOLDIER],
    stranded=[(GIANT,), (HUNTER, HUNTER)],
)
SPARSE = Side(grounds=[(RED, SOLDIER)], stranded=[(SOLDIER,)])
POSITIONS = {
    "two players": ((RICH, RICH), {}),
    "unequal opponents": ((RICH, SPARSE, RICH), {}),
    "no Brave in play": ((Side(hand=RICH.hand, grounds=[(RED,), (GREEN,)]), RICH), {}),
    "empty hand": ((SPARSE, RICH, Side()), {}),
    "listed, since a rule has a text": ((RICH, RICH), {"first_round_attacks": False}),
    "other readings": (
        (RICH, RICH, SPARSE),
        {"castle_braves_attack": True, "target_sheltered_braves": False, "deploy_to_castle": False},
    ),
}


@pytest.mark.parametrize(("sides", "rules"), POSITIONS.values(), ids=POSITIONS)
def test_the_draw_is_uniform(sides, rules):
    simulator = Scene(*sides, agents="random", seed=11, **rules).simulator
    assert len(simulator.legal_actions()) >= 10
    assert can_be_paired(simulator.game) == ("first_round_attacks" not in rules)
    assert_uniform(simulator)


FRAIL = Side(grounds=[(RED, SOLDIER)], life=1)
SEQUELS = {
    "an attack that is withstood": (attack(HUNTER, CASTLE), {}),
    "a kill": (attack(OGRE, SOLDIER), {}),
    "a stranding": (attack(OGRE, RED), {"target_sheltered_braves": False}),
    "a player's loss": (attack(OGRE, CASTLE, of=2), {}),
    "a move": (move(OGRE, CASTLE), {}),
    "a new Brave": (play(SOLDIER, RED), {}),
    "a new Brave that waits": (play(SOLDIER, RED), {"ready_on_arrival": False}),
    "a new guard": (play(SOLDIER, CASTLE), {}),
    "a new guard that fights": (play(SOLDIER, CASTLE), {"castle_braves_attack": True}),
    "a new Ground": (play(NARROW), {}),
    "a rescue": (rescue(RED, GIANT), {}),
}


@pytest.mark.parametrize(("first", "rules"), SEQUELS.values(), ids=SEQUELS)
def test_so_is_the_next_draw_for_which_it_only_mends_its_lists(first, rules):
    ours = Side(
        hand=[RED, NARROW, SOLDIER, GIANT],
        grounds=[(RED, SOLDIER, OGRE), (GREEN, HUNTER)],
        stranded=[(GIANT,)],
    )
    scene = Scene(ours, SPARSE, FRAIL, agents="random", seed=11, **rules)
    simulator, pairings = scene.simulator, scene.simulator.session.room.pairings
    wanted = scene._find(first)
    simulator.apply(next(at for _ in range(5_000) if (at := simulator.decide()) == wanted))
    assert pairings.taken == simulator.game.board.actions_taken
    kept = packed(pairings)

    def decide():
        unpack_into(pairings, kept)
        return simulator.decide()

    assert_uniform(SimpleNamespace(legal_actions=simulator.legal_actions, decide=decide))
