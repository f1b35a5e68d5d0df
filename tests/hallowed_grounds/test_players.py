"""Tactics that a sound player never gets wrong."""

import pytest

from tests.hallowed_grounds.cards import brave, ground
from tests.hallowed_grounds.scene import CASTLE, Scene, Side, move, rescue

FIELD = ground(defense=5, area=4, capacity=3, name="field")
KNIGHT = brave(attack=4, defense=4, cost=2, name="knight")
WALL = brave(attack=0, defense=5, cost=2, name="wall")
# Wins next turn whatever is done to it, so that only a lethal now will do.
DOOM = Side(
    grounds=[(ground(defense=99, area=9, name="lair"), brave(attack=99, defense=99, name="doom"))]
)

sound_players = pytest.mark.parametrize(
    "agent", ["heuristic", "aggressive", "search", "learned", "learned:50"]
)

# The quick players look nowhere ahead, so they may miss a win that needs an exact order.
planners = pytest.mark.parametrize("agent", ["search", "learned", "learned:50"])


def wins_at_once(ours, agent, life, guards=(), **rules):
    theirs = Side(grounds=DOOM.grounds, life=life, guards=guards)
    scene = Scene(ours, theirs, agents=agent, **rules)
    scene.play_turn()
    return scene.result == (0, "castle")


@sound_players
def test_a_lethal_that_needs_every_attacker(agent):
    assert wins_at_once(Side(grounds=[(FIELD, KNIGHT, KNIGHT), (FIELD, KNIGHT)]), agent, 7, [WALL])


@sound_players
def test_a_lethal_that_needs_a_ground_and_a_brave_played_first(agent):
    assert wins_at_once(Side(grounds=[(FIELD, KNIGHT, KNIGHT)], hand=[FIELD, KNIGHT]), agent, 12)


@planners
def test_a_lethal_that_needs_the_hand_packed_the_right_way(agent):
    thrifty, heavy = brave(attack=3, defense=9, cost=1), brave(attack=7, defense=1, cost=4)
    assert wins_at_once(Side(grounds=[(FIELD,)], hand=[thrifty, heavy]), agent, 7)


@pytest.mark.parametrize(("life", "wins"), [(9, True), (10, False)])
def test_a_lethal_from_a_big_hand_that_only_just_has_room(life, wins):
    free, heavy = brave(attack=1, cost=0), brave(attack=8, defense=1, cost=4)
    thrifty = [brave(attack=3, defense=9, cost=1, name="thrifty"), *[brave(attack=1, cost=2)] * 6]
    ours = Side(grounds=[(FIELD,)], hand=[free, heavy, *thrifty])
    assert wins_at_once(ours, "learned", life) == wins


@sound_players
def test_a_lethal_that_needs_a_weak_brave_moved_out_of_the_way(agent):
    assert wins_at_once(Side(grounds=[(FIELD, WALL, KNIGHT)], hand=[KNIGHT]), agent, 8)


@sound_players
def test_a_lethal_that_needs_a_rescue(agent):
    assert wins_at_once(Side(stranded=[(KNIGHT, KNIGHT)], hand=[FIELD]), agent, 8)


@planners
def test_a_lethal_that_needs_the_guard_killed_when_attacks_stand_alone(agent):
    ours = Side(grounds=[(FIELD, KNIGHT, KNIGHT), (FIELD, KNIGHT)])
    assert wins_at_once(ours, agent, 8, [brave(defense=3)], attacks_combine=False)


@sound_players
def test_with_three_players_the_castle_in_reach_falls(agent):
    scene = Scene(
        Side(grounds=[(FIELD, KNIGHT, KNIGHT)]),
        Side(),
        Side(life=8, grounds=DOOM.grounds),
        agents=agent,
    )
    scene.play_turn()
    assert not scene.player(2)["alive"]


@pytest.mark.parametrize("agent", ["heuristic", "search", "learned"])
class TestDefence:
    # Too tough to kill, and one turn from losing the race.
    raider = Side(
        grounds=[(ground(defense=99, name="camp"), brave(attack=6, defense=99, name="raider"))],
        life=6,
    )

    def test_a_brave_in_hand_guards_against_a_lethal(self, agent):
        scene = Scene(
            Side(grounds=[(FIELD, KNIGHT, WALL)], hand=[WALL], life=2), self.raider, agents=agent
        )
        scene.play_turn()
        scene.play_turn()
        assert scene.life(0) > 0

    def test_a_brave_falls_back_to_guard_against_a_lethal(self, agent):
        scene = Scene(Side(grounds=[(FIELD, KNIGHT, WALL)], life=2), self.raider, agents=agent)
        assert move(WALL, CASTLE) in scene.play_turn()

    def test_stranded_braves_are_rescued(self, agent):
        ours = Side(stranded=[(KNIGHT, KNIGHT)], hand=[FIELD])
        scene = Scene(ours, Side(grounds=[(FIELD, KNIGHT)]), agents=agent)
        assert rescue(FIELD, KNIGHT, KNIGHT) in scene.play_turn()

    def test_attacks_are_not_thrown_at_a_brave_too_strong_to_fall(self, agent):
        scene = Scene(Side(grounds=[(FIELD, KNIGHT)]), self.raider, agents=agent)
        assert [made.target for made in scene.play_turn() if made.type == "attack"] == [CASTLE.id]
