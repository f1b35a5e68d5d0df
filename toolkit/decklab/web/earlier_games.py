"""Reads the moves of a stored game without sites that was played before it had a rulebook."""

from decklab.errors import InputError
from decklab.formats import Json


def todays_action(old: Json, state: Json, legal: list[Json]) -> Json:
    """The legal action that makes the same decision."""
    me = state["to_move"]
    if old["type"] == "tribute":  # Each left the table as it was chosen.
        for index in sorted(spot["index"] for spot in state["chosen"]):
            old = old | {"creature": old["creature"] + (index <= old["creature"])}
    wanted = _in_todays_words(old, me)
    for action in legal:
        target = action.get("target", {})
        # A card was named by its id and its owner, wherever it lay.
        card = target if "card" in target else action
        known = {**action, "card": (card.get("card"), card.get("owner", card.get("player", me)))}
        if wanted.items() <= known.items():
            return action
    raise InputError(f"{old} is not legal now.")


def _in_todays_words(old: Json, me: int) -> Json:
    def spot(index: int, zone: str = "creatures", player: int = me) -> Json:
        return {"player": player, "zone": zone, "index": index}

    today = old
    match old:
        case {"type": kind, "card": card}:
            owner = old.get("owner", me)
            today = {"type": "play" if kind == "play" else "choose", "card": (card, owner)}
        case {"type": "activate", "area": zone, "index": index, "ability": ability}:
            today = {"type": "activate", "source": spot(index, zone), "ability": ability}
        case {"type": "attack", "creature": index, "target": at}:
            target = {"player": 1 - me} if at is None else spot(at, player=1 - me)
            today = {"type": "attack", "creature": spot(index), "target": target}
        case {"type": "position" | "arrival", "position": position}:
            today = {"type": "position", "position": position}
            today |= {"creature": spot(old["creature"])} if "creature" in old else {}
        case {"type": "bearer" | "tribute", "creature": index}:
            today = {"type": "choose", "target": spot(index)}
        case {"type": "target", "player": player, "area": zone, "index": index}:
            today = {"type": "choose", "target": spot(index, zone, player)}
        case {"type": "spring", "support": None}:
            today = {"type": "pass"}
        case {"type": "spring", "support": index}:
            today = {"type": "spring", "source": spot(index, "supports")}
    return today
