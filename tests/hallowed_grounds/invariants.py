"""What must hold at every step of a game of Hallowed Grounds, for `check_games`."""

from collections import Counter

from tests.hallowed_grounds.boards import card_at, sites_of


def hold_invariants(step):
    for place, deck in enumerate(step.decks):
        player = step.after["players"][place]
        lost = player["zones"]["graveyard"] + player["zones"]["exile"]
        assert _cards(player) + Counter(lost) == Counter(deck.counts)
        if step.before:
            _check_change(step, place)
        if player["alive"]:
            assert player["life"] > 0 or step.after["question"] is None
            _check_sites(deck.pool, player)
            _check_capacity(deck.pool, player)
        else:
            assert not sites_of(player)


def _cards(player):
    board = [card["id"] for card in player["zones"]["sites"] + player["zones"]["braves"]]
    return Counter(player["hand"] + player["library"] + board)


def _check_change(step, place):
    """No card ever comes back, and the only card lost is the target of an attack."""
    was, now = step.before["players"][place], step.after["players"][place]
    assert not _cards(now) - _cards(was)
    assert was["alive"] or not now["alive"]
    if not now["alive"]:
        return
    lost, target = list((_cards(was) - _cards(now)).elements()), step.action.get("target", {})
    if target.get("player") != place:
        assert (lost, now["life"]) == ([], was["life"])
    elif "zone" not in target:
        assert not lost and now["life"] <= was["life"]
    else:
        assert lost in ([], [card_at(step.before, target)["id"]]) and now["life"] == was["life"]


def _check_sites(pool, player):
    sites = sites_of(player)
    assert [number for number, site in sites.items() if site.type == "castle"] == [0]
    for site in sites.values():
        cards = [pool.by_id[card] for card in site.group]
        colours = {card.text("colour") for card in cards}
        assert all(brave["stranded"] == (site.card is None) for brave in site.braves)
        if site.type == "stranded":
            assert len(colours) == 1
            continue
        land = pool.by_id[site.id]
        if site.type == "ground":
            assert colours <= {land.text("colour")}
        else:
            cards += _grounds(pool, player)
        assert 0 <= site.card["free_area"] == land.stat("area") - sum(c.stat("cost") for c in cards)


def _check_capacity(pool, player):
    grounds = _grounds(pool, player)
    for card, copies in Counter(grounds).items():
        assert copies <= card.stat("capacity")
    if pool.rules["capacity_scope"] == "all":
        # The newest of them counted all the others.
        assert len(grounds) <= max((card.stat("capacity") for card in grounds), default=0)


def _grounds(pool, player):
    return [pool.by_id[card["id"]] for card in player["zones"]["sites"] if card["type"] == "Ground"]
