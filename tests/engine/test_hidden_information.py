"""No player's decision may depend on what they cannot see."""

from collections import Counter

import pytest

from decklab.run.playthrough import Playthrough
from tests.support.checker import match_of, seat_decks


def positions(decks, games, stride):
    """Simulators stopped at positions from real games, with their narrators."""
    simulator, narrator = seat_decks(decks, "heuristic")
    for number in range(games):
        simulator.deal(number)
        simulator.begin()
        decisions = number
        while not simulator.over:
            if (decisions := decisions + 1) % stride == 0:
                yield simulator, narrator
            simulator.apply(simulator.decide())


def twin(simulator, decks, agent):
    """A simulator at the same position, with fresh dice."""
    other, narrator = seat_decks(decks, agent)
    other.resume(simulator.position(), 0)
    return other, narrator


def lineups(pool):
    decks = pool.decks()
    return [decks[:2], decks[2:4]] + [decks[:3]] * (pool.schema.game == "hallowed-grounds")


def traps_of(player):
    return [card for card in player.get("zones", {}).get("supports", []) if card["type"] == "Trap"]


@pytest.mark.parametrize(
    "agent", ["random", "heuristic", "aggressive", "search:24", "learned", "learned:30"]
)
def test_changing_everything_unseen_changes_no_decision(any_bundled, agent):
    changed = Counter()
    for decks in lineups(any_bundled):
        for seed, (simulator, narrator) in enumerate(positions(decks, games=5, stride=5)):
            (same, _), (other, other_narrator) = (
                twin(simulator, decks, agent),
                twin(simulator, decks, agent),
            )
            other.deal_unseen(seed)
            assert same.decide() == other.decide()
            for was, now in zip(
                narrator.state()["players"], other_narrator.state()["players"], strict=True
            ):
                changed.update(zone for zone in was if was[zone] != now[zone])
    # Only in this pool has a deck more than one kind of Trap.
    hidden = {"hand", "library"} | ({"zones"} if any_bundled.name == "living-hell" else set())
    assert set(changed) == hidden


def test_a_new_deal_keeps_all_that_can_be_seen(any_bundled):
    def seen(state):
        for place, player in enumerate(state["players"]):
            unseen = player.pop("library")
            if place != state["to_move"]:
                unseen, player["hand"] = unseen + player["hand"], len(player["hand"])
                unseen += [trap.pop("id") for trap in traps_of(player)]
            player["unseen"] = sorted(unseen)
        return state

    for decks in lineups(any_bundled):
        for seed, (simulator, narrator) in enumerate(positions(decks, games=4, stride=3)):
            other, other_narrator = twin(simulator, decks, "random")
            other.deal_unseen(seed)
            assert seen(other_narrator.state()) == seen(narrator.state())


def chooses_from_deck(action):
    return action["type"] == "choose" and action["target"].get("zone") == "deck"


def test_a_view_is_the_state_with_a_null_for_each_hidden_card(any_bundled):
    hidden_traps = 0
    for decks in lineups(any_bundled):
        game = Playthrough(match_of(decks, "heuristic"), 1)
        while not game.over:
            # Whoever searches their deck sees it, until it is shuffled.
            is_searching = any(map(chooses_from_deck, game.legal_actions()))
            for seat in range(len(decks)):
                expected = game.state()
                for place, player in enumerate(expected["players"]):
                    if not (is_searching and place == seat == game.to_move):
                        player["library"] = [None] * len(player["library"])
                    if place == seat:
                        continue
                    player["hand"] = [None] * len(player["hand"])
                    for trap in traps_of(player):
                        trap.update(id=None, stats=None)
                        hidden_traps += 1
                assert game.view(seat) == expected
            game.apply(game.decide())
    assert hidden_traps or any_bundled.schema.game != "living-hell"
