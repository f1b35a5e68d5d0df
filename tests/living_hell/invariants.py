"""What must hold at every step of a game of Living Hell, for `check_games`."""

from collections import Counter

from decklab.games.living_hell.card_types import CREATURES, effect_of


def hold_invariants(step):
    state = step.after
    pool, dealt = step.decks[0].pool, sum((Counter(deck.counts) for deck in step.decks), Counter())
    found = _cards(pool, state["players"][0], state["arriving"]) + _cards(pool, state["players"][1])
    assert found == dealt, "a card was made or lost"
    for player, deck in zip(state["players"], step.decks, strict=True):
        piles = Counter(
            player["graveyard"] + player["discards"] + player["exiled"] + player["library"]
        )
        assert piles <= Counter(deck.counts), "a card lies in another player's pile"
        _check_areas(pool, player)
        if state["question"] in ("action", "position"):
            assert player["life"] > 0 and state["to_move"] == state["on_turn"]
    assert state["turn"] <= step.decks[0].pool.rules["turn_limit"]
    if step.before:
        _check_change(step, step.decks[0].pool.rules)


def _cards(pool, player, arriving=None):
    board = [card["id"] for card in player["creatures"] + player["supports"]]
    heaps = player["hand"] + player["library"] + player["graveyard"] + player["discards"]
    real = [card for card in (*board, arriving) if card and pool.by_id[card].type != "Token"]
    return Counter(filter(None, [*real, *heaps, *player["exiled"], player["boost"]]))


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
        assert Counter(now["library"]) <= Counter(was["library"])
        if not any("deck" in card.text("effect") for card in step.decks[0].pool.cards):
            assert now["library"] == was["library"][len(was["library"]) - len(now["library"]) :]
    if step.action["type"] == "attack":
        attacker = before["players"][before["on_turn"]]["creatures"][step.action["creature"]]
        assert attacker["position"] == "attack" and "harmless" not in attacker["keywords"]
        assert not attacker["attacked"] or "twice" in attacker["keywords"]
        assert before["turn"] > rules["no_attack_turns"]
