import pytest

from decklab.errors import InputError
from decklab.web.earlier_games import todays_action


def spot(player, zone, index):
    return {"player": player, "zone": zone, "index": index}


def choose(player, zone, at, **more):
    named = {"index": at} if isinstance(at, int) else {"card": at}
    return {"type": "choose", "target": {"player": player, "zone": zone, **named, **more}}


MINE, THEIRS, TRAP = spot(1, "creatures", 1), spot(0, "creatures", 0), spot(1, "supports", 2)
PAIRS = [
    ({"type": "end-turn"}, {"type": "end-turn"}),
    ({"type": "play", "card": "a", "owner": 0}, {"type": "play", "card": "a", "owner": 0}),
    ({"type": "play", "card": "a"}, {"type": "play", "card": "a", "face_down": True}),
    (
        {"type": "activate", "area": "supports", "index": 2, "ability": 1},
        {"type": "activate", "source": TRAP, "ability": 1},
    ),
    (
        {"type": "attack", "creature": 1, "target": 0},
        {"type": "attack", "creature": MINE, "target": THEIRS},
    ),
    (
        {"type": "attack", "creature": 1, "target": None},
        {"type": "attack", "creature": MINE, "target": {"player": 0}},
    ),
    (
        {"type": "position", "creature": 1, "position": "attack"},
        {"type": "position", "creature": MINE, "position": "attack"},
    ),
    (
        {"type": "arrival", "position": "defense"},
        {"type": "position", "creature": MINE, "position": "defense"},
    ),
    ({"type": "bearer", "creature": 0}, choose(1, "creatures", 0)),
    ({"type": "tribute", "creature": 1}, choose(1, "creatures", 1)),
    ({"type": "target", "player": 0, "area": "boost", "index": 0}, choose(0, "boost", 0)),
    ({"type": "spring", "support": 2}, {"type": "spring", "source": TRAP}),
    ({"type": "spring", "support": None}, {"type": "pass"}),
    ({"type": "discard", "card": "b", "owner": 0}, choose(1, "hand", "b", owner=0)),
    ({"type": "discard", "card": "b"}, choose(1, "hand", "b")),
    ({"type": "card", "card": "a", "owner": 0}, choose(0, "graveyard", "a")),
    ({"type": "revive", "card": "a"}, choose(1, "graveyard", "a")),
    ({"type": "may", "accept": False}, {"type": "may", "accept": False}),
    ({"type": "choice", "option": 1}, {"type": "choice", "option": 1}),
]


@pytest.mark.parametrize(("old", "new"), PAIRS)
def test_an_earlier_action_is_told_from_all_the_others(old, new):
    legal = [action for _, action in PAIRS]
    assert todays_action(old, {"to_move": 1, "chosen": []}, legal) == new
    with pytest.raises(InputError, match="not legal"):
        todays_action(
            old, {"to_move": 1, "chosen": []}, [action for action in legal if action != new]
        )


def test_an_earlier_tribute_counted_only_those_that_were_left():
    state, legal = {"to_move": 1, "chosen": [MINE]}, [choose(1, "creatures", at) for at in (0, 2)]
    assert [
        todays_action({"type": "tribute", "creature": n}, state, legal) for n in (0, 1)
    ] == legal
