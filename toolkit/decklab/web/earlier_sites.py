"""Reads the moves of a stored game with sites that was played before it had a rulebook.

They name a site or a Brave by its index in a list, where the last took the place of one removed.
"""

from decklab.errors import InputError
from decklab.formats import Json


class EarlierLists:
    """Each player's lists as they then were. They hold today's site numbers and Braves' indexes."""

    def __init__(self, players: int) -> None:
        self._sites: list[list[int]] = [[] for _ in range(players)]
        self._braves: list[list[int]] = [[] for _ in range(players)]
        self._attacked: int | None = None

    def todays_action(self, old: Json, state: Json, legal: list[Json]) -> Json:
        """The legal action that makes the same decision. It must be given every move in turn."""
        for place, player in enumerate(state["players"]):
            if player["alive"]:
                self._follow(place, player["zones"])
        self._attacked = old.get("target_brave")
        wanted = self._in_todays_words(old, state)
        for action in legal:
            is_rescue = action.get("site") in self._sites[state["to_move"]]
            if wanted.items() <= action.items() and not (is_rescue and "site" not in wanted):
                return action
        raise InputError(f"{old} is not legal now.")

    def _follow(self, place: int, zones: Json) -> None:
        """One move adds or removes at most one of each."""
        sites, braves = self._sites[place], self._braves[place]
        numbers = {card["site"] for card in zones["sites"] + zones["braves"]}
        for number in set(sites) - numbers:
            _remove(sites, sites.index(number))
        sites += numbers - set(sites)
        if len(zones["braves"]) < len(braves) and self._attacked is not None:
            fallen = _remove(braves, self._attacked)
            braves[:] = [index - (index > fallen) for index in braves]
        braves += range(len(braves), len(zones["braves"]))

    def _in_todays_words(self, old: Json, state: Json) -> Json:
        me = state["to_move"]
        today: Json = (
            {"type": "play", "card": old["card"]} if "card" in old else {"type": old["type"]}
        )
        if "site" in old:
            today["site"] = self._sites[me][old["site"]]
        if "brave" in old:
            today["creature"] = self._brave(me, old["brave"])
        if "target_brave" in old:
            today["target"] = self._brave(old["opponent"], old["target_brave"])
        if "target_site" in old:
            today["target"] = self._site(state, old["opponent"], old["target_site"])
        return today

    def _brave(self, place: int, index: int) -> Json:
        return {"player": place, "zone": "braves", "index": self._braves[place][index]}

    def _site(self, state: Json, place: int, index: int) -> Json:
        """An attack on the first is one on its player."""
        numbers = [card["site"] for card in state["players"][place]["zones"]["sites"]]
        spot = {"zone": "sites", "index": numbers.index(self._sites[place][index])}
        return {"player": place, **(spot if index else {})}


def _remove(items: list[int], index: int) -> int:
    items[index], items[-1] = items[-1], items[index]
    return items.pop()
