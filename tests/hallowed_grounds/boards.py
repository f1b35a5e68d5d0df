"""Reads one player of a state by sites."""

from collections import defaultdict
from dataclasses import dataclass, field


@dataclass
class Site:
    card: dict | None = None
    braves: list[dict] = field(default_factory=list)

    @property
    def id(self):
        return self.card and self.card["id"]

    @property
    def type(self):
        return self.card["type"].lower() if self.card else "stranded"

    @property
    def group(self):
        return sorted(brave["id"] for brave in self.braves)


def sites_of(player):
    """By number."""
    sites = defaultdict(Site)
    for card in player["zones"]["sites"]:
        assert card["site"] not in sites, "two sites have one number"
        sites[card["site"]].card = card
    for brave in player["zones"]["braves"]:
        sites[brave["site"]].braves.append(brave)
    return dict(sites)


def card_at(state, spot):
    """A player's spot gives their Castle."""
    player = state["players"][spot["player"]]
    return (
        player["zones"][spot["zone"]][spot["index"]] if "zone" in spot else sites_of(player)[0].card
    )


def kind_of(action, state):
    """The rules' name for an action, which tells the three ways to play a card apart."""
    if action["type"] != "play":
        return action["type"]
    site = sites_of(state["players"][state["to_move"]]).get(action["site"])
    return "play-ground" if site is None else "play-brave" if site.card else "rescue"
