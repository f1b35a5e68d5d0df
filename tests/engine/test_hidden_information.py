"""No player's decision may depend on what they cannot see."""

from collections import Counter

import pytest

from tests.support.checker import set_table


def positions(decks, games, stride):
    """PackedMatch stopped at positions from real games, with their narrators."""
    table, narrator = set_table(decks, "heuristic")
    for number in range(games):
        table.deal(number)
        table.begin()
        decisions = number
        while not table.over:
            if (decisions := decisions + 1) % stride == 0:
                yield table, narrator
            table.apply(table.decide())


def twin(table, decks, agent):
    """A table at the same position, with fresh dice."""
    other, narrator = set_table(decks, agent)
    other.deal(0)
    other._games[0] = table._games[0]
    return other, narrator


def lineups(pool):
    decks = pool.decks()
    return [decks[:2], decks[2:4]] + [decks[:3]] * (pool.schema.game == "hallowed-grounds")


@pytest.mark.parametrize("agent", ["random", "heuristic", "aggressive", "search:24"])
def test_changing_everything_unseen_changes_no_decision(bundled, agent):
    changed = Counter()
    for decks in lineups(bundled):
        for seed, (table, narrator) in enumerate(positions(decks, games=5, stride=5)):
            (same, _), (other, other_narrator) = (
                twin(table, decks, agent),
                twin(table, decks, agent),
            )
            other.resample(seed)
            assert same.decide() == other.decide()
            for was, now in zip(
                narrator.state()["players"], other_narrator.state()["players"], strict=True
            ):
                changed.update(zone for zone in was if was[zone] != now[zone])
    hidden = {"hand", "library"} | ({"supports"} if bundled.schema.game == "living-hell" else set())
    assert set(changed) == hidden


def test_a_new_deal_keeps_all_that_can_be_seen(bundled):
    def seen(state):
        for place, player in enumerate(state["players"]):
            unseen = player.pop("library")
            if place != state["to_move"]:
                unseen, player["hand"] = unseen + player["hand"], len(player["hand"])
                for support in player.get("supports", []):
                    if bundled.by_id[support["id"]].type == "Trap":
                        unseen.append(support.pop("id"))
            player["unseen"] = sorted(unseen)
        return state

    for decks in lineups(bundled):
        for seed, (table, narrator) in enumerate(positions(decks, games=4, stride=3)):
            other, other_narrator = twin(table, decks, "random")
            other.resample(seed)
            assert seen(other_narrator.state()) == seen(narrator.state())
