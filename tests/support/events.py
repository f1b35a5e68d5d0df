"""Holds that a game's events account for every change to its state, in any game."""

from collections import Counter
from copy import deepcopy

from decklab.run.playthrough import Playthrough
from tests.support.checker import match_of

MOST_DECISIONS = 400


def follow_events(decks, apply_event, agents="random", seed=0):
    """Play one game, rebuilding each state from the one before. Counts the types of event."""
    game = Playthrough(match_of(decks, agents, seed), seed)
    state, seen = game.state(), Counter()
    for _ in range(MOST_DECISIONS):
        if game.over:
            break
        events = game.apply(game.decide())
        assert not events[0]["minor"], "a decision has no sentence"
        rebuilt = deepcopy(state)
        for event in events:
            assert event["text"].endswith(".") and "None" not in event["text"], event
            if "card" in event.get("cause", {}) and not event["minor"]:
                _check_cause_is_named(decks, event, events)
            apply_event(rebuilt, event)
        state = game.state()
        assert _in_any_order(rebuilt) == _in_any_order(state), f"seed {seed}: {events}"
        seen.update(event["type"] for event in events)
    return seen


def _check_cause_is_named(decks, event, events):
    pool = decks[event["cause"]["player"]].pool
    name = pool.label(pool.by_id[event["cause"]["card"]])
    # An attack's result follows the sentence that names the attacker.
    told = events[0] if event["cause"]["type"] == "attack" else event
    assert name in told["text"], event


def _in_any_order(state):
    """A state lists these zones in order of id, which is no fact about the game."""
    heaps = "hand", "graveyard", "discards", "exiled"
    players = [
        {zone: sorted(cards) if zone in heaps else cards for zone, cards in player.items()}
        for player in state["players"]
    ]
    return {**state, "players": players}
