"""The events of a decision turn the state before it into the state after it."""

from collections import Counter

import pytest

from tests.hallowed_grounds.generator import generate_decks
from tests.support.events import follow_events

TYPES = {
    *("turn", "end-turn", "draw", "play", "move", "attack", "withstand", "discard", "life"),
    *("eliminate", "ready", "area", "close-site", "end"),
}


def apply_event(state, event):
    """Knows no rule and no card: only what the event says."""
    player = state["players"][event["player"]]
    match event:
        case {"type": "turn", "turn": turn}:
            state.update(turn=turn, to_move=event["player"])
            for side in state["players"]:
                _refresh(side)
        case {"type": "life", "amount": amount}:
            player["life"] += amount
        case {"type": "eliminate"}:
            player.update(alive=False, sites=[], braves=[])
        case {"type": "area", "site": site, "free_area": free}:
            player["sites"][site]["free_area"] = free
        case {"type": "close-site", "site": site}:
            _remove(player["sites"], site)
            for brave in player["braves"]:
                brave["site"] = site if brave["site"] == len(player["sites"]) else brave["site"]
        case {"from": _}:
            _move_card(player, event)
        case {"brave": index}:
            _act(state, player["braves"][index], event)


def _refresh(player):
    for site in player["sites"]:
        site["attacked_for"] = 0
    for brave in player["braves"]:
        brave.update(attacked_for=0, ready=False)


def _move_card(player, event):
    card = event["card"]
    match event:
        case {"from": "library", "to": "hand"}:
            assert player["library"].pop(0) == card
            player["hand"].append(card)
        case {"from": "hand", "to": "braves", "site": site}:
            player["hand"].remove(card)
            player["braves"].append({"id": card, "site": site, "ready": False, "attacked_for": 0})
        case {"from": "hand", "to": "sites", "site": site, "free_area": free}:
            player["hand"].remove(card)
            ground = {"type": "ground", "id": card, "free_area": free, "attacked_for": 0}
            player["sites"][site : site + 1] = [ground]
        case {"from": "braves", "brave": index}:
            assert _remove(player["braves"], index)["id"] == card
        case {"from": "sites", "site": site}:
            assert player["sites"][site]["id"] == card
            player["sites"][site].update(type="stranded", id=None, free_area=0, attacked_for=0)


def _act(state, brave, event):
    assert brave["id"] == event["card"]
    brave["ready"] = event["type"] == "ready"
    if event["type"] == "move":
        brave["site"] = event["site"]
    if event["type"] == "attack":
        zone = "brave" if "target_brave" in event else "site"
        target = state["players"][event["opponent"]][f"{zone}s"][event[f"target_{zone}"]]
        target["attacked_for"] = event["attacked_for"]


def _remove(items, index):
    items[index], items[-1] = items[-1], items[index]
    return items.pop()


@pytest.mark.parametrize("pools", [12, pytest.param(80, marks=pytest.mark.slow)])
def test_events_give_the_next_state(pools):
    seen = Counter()
    for seed in range(pools):
        decks = generate_decks(seed, players=2 + seed % 2)
        for agents in ("random", "heuristic"):
            seen += follow_events(decks, apply_event, agents, seed)
    assert set(seen) == TYPES
