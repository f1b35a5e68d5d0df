"""What must hold at every step of a game of Living Hell, for `check_games`."""

from collections import Counter

from decklab.games.living_hell.card_types import CREATURES, effect_of


def hold_invariants(step):
    state = step.after
    for place, deck in enumerate(step.decks):
        player = state["players"][place]
        arriving = state["arriving"] if place == state["to_move"] else None
        assert _cards(player, arriving) == Counter(deck.counts), "a card was made or lost"
        _check_areas(deck.pool, player)
        if state["question"] in ("action", "position"):
            assert player["life"] > 0 and state["to_move"] == state["on_turn"]
    assert state["turn"] <= step.decks[0].pool.rules["turn_limit"]
    if step.before:
        _check_change(step, step.decks[0].pool.rules)


def _cards(player, arriving):
    board = [card["id"] for card in player["creatures"] + player["supports"]]
    heaps = player["hand"] + player["library"] + player["graveyard"] + player["discards"]
    return Counter(filter(None, [*board, *heaps, player["boost"], arriving]))


def _check_areas(pool, player):
    assert len(player["creatures"]) <= pool.rules["creature_slots"]
    assert len(player["supports"]) <= pool.rules["support_slots"]
    assert all(pool.by_id[creature["id"]].type in CREATURES for creature in player["creatures"])
    assert player["boost"] is None or pool.by_id[player["boost"]].type == "Boost"
    for support in player["supports"]:
        card = pool.by_id[support["id"]]
        assert card.type in ("Trap", "Weapon") or (card.type == "Spell" and effect_of(card).lasts)
        assert (support["bearer"] is not None) == (card.type == "Weapon")


def _check_change(step, rules):
    before, after = step.before, step.after
    assert after["turn"] - before["turn"] in (0, 1)
    for was, now in zip(before["players"], after["players"], strict=True):
        assert now["library"] == was["library"][len(was["library"]) - len(now["library"]) :]
    if step.action["type"] == "attack":
        attacker = before["players"][before["on_turn"]]["creatures"][step.action["creature"]]
        assert attacker["position"] == "attack" and not attacker["attacked"]
        assert before["turn"] > rules["no_attack_turns"]
