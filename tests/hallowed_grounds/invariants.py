"""What must hold at every step of a game of Hallowed Grounds, for `check_games`."""

from collections import Counter


def hold_invariants(step):
    for place, deck in enumerate(step.decks):
        player = step.after["players"][place]
        if step.before is None:
            assert not player["alive"] or _cards(player) == Counter(deck.counts)
        else:
            _check_change(step, place)
        if player["alive"]:
            assert player["life"] > 0
            _check_sites(deck.pool, player)
            _check_capacity(deck.pool, player)
        else:
            assert player["sites"] == player["braves"] == []


def _cards(player):
    board = [thing["id"] for thing in player["sites"] + player["braves"] if thing["id"]]
    return Counter(player["hand"] + player["library"] + board)


def _check_change(step, place):
    """No card is ever made, and the only card lost is the target of an attack."""
    was, now = step.before["players"][place], step.after["players"][place]
    assert not _cards(now) - _cards(was)
    assert was["alive"] or not now["alive"]
    if not now["alive"]:
        return
    lost = list((_cards(was) - _cards(now)).elements())
    if step.action.get("opponent") != place:
        assert (lost, now["life"]) == ([], was["life"])
        return
    zone = "brave" if "target_brave" in step.action else "site"
    target = was[f"{zone}s"][step.action[f"target_{zone}"]]
    if target.get("type") == "castle":
        assert not lost and now["life"] <= was["life"]
    else:
        assert lost in ([], [target["id"]]) and now["life"] == was["life"]


def _check_sites(pool, player):
    assert [site["type"] for site in player["sites"]].count("castle") == 1
    assert all(brave["site"] < len(player["sites"]) for brave in player["braves"])
    for index, site in enumerate(player["sites"]):
        cards = [pool.by_id[brave["id"]] for brave in player["braves"] if brave["site"] == index]
        colours = {card.text("colour") for card in cards}
        if site["type"] == "stranded":
            assert len(colours) == 1
            continue
        land = pool.by_id[site["id"]]
        if site["type"] == "ground":
            assert colours <= {land.text("colour")}
        else:
            cards += _grounds(pool, player)
        assert 0 <= site["free_area"] == land.stat("area") - sum(c.stat("cost") for c in cards)


def _check_capacity(pool, player):
    grounds = _grounds(pool, player)
    for card, copies in Counter(grounds).items():
        assert copies <= card.stat("capacity")
    if pool.rules["capacity_scope"] == "all":
        # The newest of them counted all the others.
        assert len(grounds) <= max((card.stat("capacity") for card in grounds), default=0)


def _grounds(pool, player):
    return [pool.by_id[site["id"]] for site in player["sites"] if site["type"] == "ground"]
