"""What must hold at every step of a game of Living Hell, for `check_games`."""

from collections import Counter

from tests.living_hell.reference_board import is_instant
from tests.living_hell.reference_words import CREATURES

_PILES = ("graveyard", "discard", "exile")


def hold_invariants(step):
    state, pool = step.after, step.decks[0].pool
    found = list(state["playing"])
    for player, deck in zip(state["players"], step.decks, strict=True):
        zones = player["zones"]
        piles = [*player["library"], *(card for name in _PILES for card in zones[name])]
        assert Counter(piles) <= Counter(deck.counts), "a card lies in another player's pile"
        found += piles + player["hand"]
        found += [card["id"] for name in zones if name not in _PILES for card in zones[name]]
        _check_areas(pool, zones)
        if state["question"] in ("action", "position"):
            assert player["life"] > 0 and state["to_move"] == state["on_turn"]
    real = Counter(card for card in found if pool.by_id[card].type != "Token")
    dealt = sum((Counter(deck.counts) for deck in step.decks), Counter())
    assert real == dealt or state["question"] is None, "a card was made or lost"
    assert state["turn"] <= pool.rules["turn_limit"]
    if step.before:
        _check_change(step, pool)


def _check_areas(pool, zones):
    assert len(zones["creatures"]) <= pool.rules["creature_slots"]
    assert len(zones["supports"]) <= pool.rules["support_slots"]
    assert all(creature["type"] in CREATURES for creature in zones["creatures"])
    assert [card["type"] for card in zones["boost"]] in ([], ["Boost"])
    for support in zones["supports"]:
        assert support["type"] in ("Trap", "Weapon", "Spell")
        assert not is_instant(pool.by_id[support["id"]])
        assert (support["bearer"] is not None) == (support["type"] == "Weapon")


def _check_change(step, pool):
    before, after = step.before, step.after
    assert after["turn"] - before["turn"] in (0, 1)
    for was, now in zip(before["players"], after["players"], strict=True):
        assert Counter(now["library"]) <= Counter(was["library"])
        if not any("deck" in card.text("effect") for card in pool.cards):
            assert now["library"] == was["library"][len(was["library"]) - len(now["library"]) :]
    if step.action["type"] == "attack":
        creatures = before["players"][before["on_turn"]]["zones"]["creatures"]
        attacker = creatures[step.action["creature"]["index"]]
        assert attacker["position"] == "attack" and "harmless" not in attacker["keywords"]
        assert before["turn"] > pool.rules["no_attack_turns"]
