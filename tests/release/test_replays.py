"""What Living Hell's replays keep of the JSON that the manual of 868e8b7 shows."""

from collections import defaultdict

import decklab

# Each type of event, and its further keys.
EVENTS = {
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


def test_events_keep_their_types_and_keys():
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
    for types, further in EVENTS.items():
        keys = {"text", "player", "minor", *further.split()}
        for type_ in types.split():
            assert seen[type_] and all(keys <= told for told in seen[type_]), type_
