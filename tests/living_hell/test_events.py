"""The events of a decision turn the state before it into the state after it, and say why."""

from collections import Counter
from dataclasses import replace

import pytest

from tests.living_hell.cards import BUNDLED, card_of, creature, trap
from tests.living_hell.generator import generate_decks
from tests.living_hell.scene import END, PASS, Scene, Side, attack, play
from tests.support.events import follow_events

TYPES = {
    *("turn", "end-turn", "question", "summons", "end", "draw", "discard", "mill", "life"),
    *("play", "revive", "recover", "place", "summon", "equip", "position", "stats", "target"),
    *("attack", "withstand", "lapse", "pass", "spring", "cancel"),
    *("destroy", "bounce", "tribute", "bury", "exile", "take", "fetch", "create", "shuffle"),
    *("control", "silence", "counters", "activate", "may", "choice"),
}


def apply_event(state, event):
    """Knows no rule and no card: only what the event says."""
    player = None if event["player"] is None else state["players"][event["player"]]
    match event:
        case {"from": source, "to": destination, "card": card}:
            assert _take(state, player, source, event) == card
            _put(
                state, state["players"][event.get("to_player", event["player"])], destination, event
            )
        case {"type": "turn", "turn": turn}:
            state.update(turn=turn, on_turn=event["player"])
            for fighter in state["players"][0]["creatures"] + state["players"][1]["creatures"]:
                fighter["attacked"] = False
        case {"type": "question", "question": question}:
            state.update(question=question, to_move=event["player"])
        case {"type": "end"}:
            state["question"] = None
        case {"type": "summons", "left": left}:
            state["summons_left"] = left
        case _:
            _change(state, player, event)


def _change(state, player, event):
    match event:
        case {"type": "shuffle", "library": library}:
            assert sorted(player["library"]) == sorted(library)
            player["library"] = library
        case {"type": "control"}:
            moved = player["creatures"][event["index"]]
            _take(state, player, "creatures", event)
            state["players"][1 - event["player"]]["creatures"].append({**moved, "attacked": False})
        case {"type": "silence" | "counters", "area": area, "index": index}:
            piece = player["boost_state"] if area == "boost" else player[area][index]
            piece.update(
                {"counters": event["counters"]} if "counters" in event else {"silenced": True}
            )
        case {"type": "life", "amount": amount}:
            player["life"] += amount
        case {"type": "attack" | "position" | "stats", "index": index}:
            fighter = player["creatures"][index]
            assert fighter["id"] == event["card"]
            fighter.update({key: event[key] for key in fighter if key in event})
            fighter["attacked"] |= event["type"] == "attack"


def _take(state, player, zone, event):
    match zone:
        case "arriving" | "boost":
            holder = state if zone == "arriving" else player
            card, holder[zone] = holder[zone], None
            player["boost_state"] = None if zone == "boost" else player["boost_state"]
            return card
        case "nowhere":
            return event["card"]
        case "library" if event["type"] in ("draw", "mill"):
            return player[zone].pop(0)
        case "creatures":
            for support in player["supports"]:
                if (bearer := support["bearer"]) is not None:
                    support["bearer"] = bearer - (bearer > event["index"])
            return player[zone].pop(event["index"])["id"]
        case "supports":
            return player[zone].pop(event["index"])["id"]
    return player[zone].pop(player[zone].index(event["card"]))


def _put(state, player, zone, event):
    card, fresh = event["card"], {"owner": event.get("owner"), "counters": 0, "silenced": False}
    match zone:
        case "nowhere":
            pass
        case "arriving" | "boost":
            holder = state if zone == "arriving" else player
            assert holder[zone] is None
            holder[zone] = card
            player["boost_state"] = fresh if zone == "boost" else player["boost_state"]
        case "creatures":
            printed = {key: event[key] for key in ("position", "attack", "defense")}
            player[zone].append({"id": card, **printed, "keywords": [], "attacked": False, **fresh})
        case "supports":
            player[zone].append({"id": card, "bearer": event.get("bearer"), **fresh})
        case _:
            player[zone].append(card)


def events_over(pools):
    seen = Counter()
    for seed in range(pools):
        decks = generate_decks(seed, turn_limit=30)
        for agents in ("random", "heuristic"):
            seen += follow_events(decks, apply_event, agents, seed)
    return seen


def test_events_give_the_next_state():
    assert events_over(12)["destroy"]


@pytest.mark.slow
def test_so_they_do_for_every_type_of_event():
    assert set(events_over(300)) == TYPES


@pytest.mark.slow
def test_so_they_do_with_the_bundled_decks():
    decks = BUNDLED.decks()
    for seed in range(120):
        pair = [decks[seed % 4], decks[seed // 4 % 4]]
        assert follow_events(pair, apply_event, "heuristic", seed)["end"] == 1


def named(name, card):
    return replace(card, name=name)


def test_a_death_after_a_declined_trap_is_told():
    ogre, imp = named("Ogre", creature(5, 1)), named("Imp", creature(2, 1))
    scene = Scene(Side([ogre]), Side([imp], supports=[trap("enemy attack: cancel")]))
    scene.do(attack(ogre, imp))
    assert scene.tell(PASS) == [
        "deck 2 springs no Trap.",
        "deck 2 loses 3 life to Ogre (now 17).",
        "Ogre destroys deck 2's Imp.",
    ]


def test_a_creature_that_acts_on_itself_is_named_once():
    ogre = named("Ogre", creature(5, 1, "turn: buff self +1/+0, bounce self"))
    scene = Scene(Side(), Side([ogre]))
    assert scene.tell(END)[-2:] == ["Ogre makes itself 6/1.", "Ogre sends itself back to hand."]


def test_a_keyword_is_told_only_when_it_is_new():
    ogre = named("Ogre", creature(5, 1))
    lid = named("Lid", card_of("Weapon", defense=3, effect="always: guard"))
    scene = Scene(Side([ogre], hand=[lid, lid]))
    first, second = (scene.do(play(lid)).tell(ogre.id)[1:] for _ in range(2))
    assert first == ["With Lid, deck 1's Ogre is 5/4.", "With Lid, deck 1's Ogre has guard."]
    assert second == ["With Lid, deck 1's Ogre is 5/7 with guard."]


def test_a_creature_that_dies_and_draws_its_twin_has_not_gone_back_to_hand():
    ogre, rat = named("Ogre", creature(5, 1)), named("Rat", creature(4, 1, "destroyed: draw 1"))
    scene = Scene(Side([ogre]), Side([rat], library=[rat, rat]))
    assert scene.tell(attack(ogre, rat))[-2:] == [
        "Ogre destroys deck 2's Rat.",
        "Rat makes deck 2 draw another Rat.",
    ]
