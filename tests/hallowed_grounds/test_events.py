"""The events of a decision say where every card has gone, and what each attack came to."""

from collections import Counter

import pytest

from decklab.run.playthrough import Playthrough
from tests.hallowed_grounds.boards import card_at
from tests.hallowed_grounds.generator import generate_decks, generate_siege
from tests.support.checker import match_of

TYPES = {
    *("turn", "end-turn", "draw", "no-draw", "play", "summon", "place", "move", "attack", "damage"),
    *("withstand", "life", "heal", "destroy", "strand", "rescue", "eliminate", "exile", "end"),
    "ability",
}
MOST_DECISIONS = 400


def outline(state):
    """A card in play is its id, its site and whether it is stranded."""
    players = [
        {
            **{key: player[key] for key in ("life", "alive", "library", "hand")},
            **{pile: player["zones"][pile] for pile in ("graveyard", "exile")},
            "board": Counter(
                (card["id"], card["site"], card.get("stranded", False))
                for card in player["zones"]["sites"] + player["zones"]["braves"]
            ),
        }
        for player in state["players"]
    ]
    for player in players:
        player["hand"] = Counter(player["hand"])
    return {"turn": state["turn"], "on_turn": state["on_turn"], "players": players}


def apply_event(state, event):
    """Knows no rule and no card: only what the event says."""
    player, card = state["players"][event["player"]], event.get("card")
    board = player["board"]
    match event:
        case {"type": "turn", "turn": turn}:
            state.update(turn=turn, on_turn=event["player"])
        case {"type": "life", "amount": amount}:
            player["life"] += amount
        case {"type": "eliminate"}:
            player["alive"] = False
        case {"type": "move", "from_site": left, "site": site}:
            board.update({(card, left, False): -1, (card, site, False): 1})
        case {"type": "strand" | "rescue" as kind, "site": site}:
            board.update({(card, site, kind == "rescue"): -1, (card, site, kind == "strand"): 1})
        case {"from": "library", "to": "hand"}:
            assert player["library"].pop(0) == card
            player["hand"][card] += 1
        case {"from": "hand", "to": "playing"}:
            player["hand"][card] -= 1
        case {"from": "playing", "site": site}:
            board[card, site, False] += 1
        case {"from": "sites" | "braves", "to": pile, "site": site}:
            board[card, site, board[card, site, True] > 0] -= 1
            player[pile].append(card)


def check_attack(before, action, events, after):
    target, (attack, *rest) = card_at(before, action["target"]), events
    assert attack["amount"] == card_at(before, action["creature"])["stats"]["attack"]
    outcomes = [at["type"] for at in rest if at["type"] in ("withstand", "destroy", "life")]
    assert len(outcomes) == 1, events
    if outcomes == ["withstand"]:
        now = card_at(after, action["target"])
        assert (now["id"], now["attacked_for"]) == (target["id"], attack["attacked_for"])


def follow_events(decks, agents, seed):
    """Play one game, rebuilding each state from the one before. Counts the types of event."""
    game, seen = Playthrough(match_of(decks, agents, seed), seed), Counter()
    for _ in range(MOST_DECISIONS):
        if game.over:
            break
        before, rebuilt, action = game.state(), outline(game.state()), game.decide()
        events, after = game.apply(action), game.state()
        assert not events[0]["minor"], "a decision has no sentence"
        for event in events:
            assert event["text"].endswith(".") and "None" not in event["text"], event
            apply_event(rebuilt, event)
        assert rebuilt == outline(after), f"seed {seed}: {events}"
        if action["type"] == "attack":
            check_attack(before, action, events, after)
        seen.update(event["type"] for event in events)
    return seen


@pytest.mark.parametrize("pools", [12, pytest.param(80, marks=pytest.mark.slow)])
def test_events_give_the_next_state(pools):
    seen = Counter()
    for seed in range(pools):
        decks = generate_decks(seed, players=2 + seed % 2)
        for agents in ("random", "heuristic"):
            seen += follow_events(decks, agents, seed)
        seen += follow_events(generate_siege(seed, players=2 + seed % 2), "random", seed)
    assert set(seen) == TYPES
