"""What replays keep of the JSON that the manual of 868e8b7 shows."""

from collections import defaultdict

import decklab

# Each type of event, and its further keys.
HELL_EVENTS = {
    "turn": "turn",
    "draw mill discard play fetch create take summon equip place": "card from to",
    "destroy bounce tribute bury": "card from to",
    "spring control silence activate target attack withstand stats cancel": "card",
    "counters": "counters",
    "may": "accept",
    "choice": "option",
    "position": "position",
    "life": "amount",
    "shuffle pass end-turn": "",
    "end": "ending",
}
HALLOWED_EVENTS = {
    "turn": "turn",
    "draw": "card from to",
    "play": "card from to site",
    "move": "card site",
    "attack": "card amount attacked_for",
    "withstand": "card",
    "life": "amount",
    "eliminate end-turn": "",
    "end": "ending",
}
HALLOWED_KEYS = {
    "sites": "type id free_area attacked_for",
    "braves": "id site ready attacked_for",
    "play action": "card site",
    "move action": "site",
    "attack action": "type",
    "end-turn action": "type",
}


def test_living_hell_keeps_its_events():
    seen = defaultdict(list)
    for pool in "living-hell", "living-hell-legions":
        decks = decklab.load_pool(pool).decks()
        for index in range(6):
            pair = [decks[at % len(decks)] for at in (index, index + 1)]
            *decisions, last = decklab.replay(pair, index=index, agent="random").to_dicts()
            assert {"winner", "winner_name", "ending", "turns"} <= last.keys()
            for decision in decisions:
                state = decision["state"]
                assert {"turn", "on_turn", "to_move", "question"} <= state.keys()
                assert all({"life", "hand", "library"} <= at.keys() for at in state["players"])
                for event in decision["events"]:
                    seen[event["type"]].append(event.keys())
    assert_events(seen, HELL_EVENTS)


def test_hallowed_grounds_keeps_its_events_and_the_keys_of_its_states_and_actions():
    seen, decks = defaultdict(list), decklab.load_pool("hallowed-grounds").decks()
    for index in range(6):
        *decisions, last = decklab.replay(decks[:3], index=index, agent="random").to_dicts()
        assert last["ending"] in ("castle", "deck-out")
        for decision in decisions:
            assert {"turn", "to_move"} <= decision["state"].keys()
            for player in decision["state"]["players"]:
                assert {"life", "alive", "hand", "library"} <= player.keys()
                for zone in "sites", "braves":
                    seen[zone] += [card.keys() for card in player["zones"][zone]]
            seen[f"{decision['action']['type']} action"].append(decision["action"].keys())
            for event in decision["events"]:
                seen[event["type"]].append(event.keys())
    assert_events(seen, HALLOWED_EVENTS)
    for name, keys in HALLOWED_KEYS.items():
        assert seen[name] and all(set(keys.split()) <= told for told in seen[name]), name


def assert_events(seen, events):
    for types, further in events.items():
        keys = {"text", "player", "minor", *further.split()}
        for type_ in types.split():
            assert seen[type_] and all(keys <= told for told in seen[type_]), type_
