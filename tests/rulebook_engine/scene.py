"""Scripted games through `decklab.Game`, in which cards are called by their ids."""

from collections import Counter

import decklab
from decklab.model.pool import Deck
from tests.rulebook_engine.files import pool_of
from tests.rulebook_engine.generator.rulebooks import as_toml, keywords_for

ME, YOU = {"player": 0}, {"player": 1}
_FIGHTER = {"stats": ["cost", "attack", "health"], "goes_to": "field"}
_SUPPORT = {"stats": ["cost"], "goes_to": "supports"}
_TYPES = {
    "Minion": _FIGHTER,
    "Lurker": _FIGHTER | {"face_down": "may"},
    "Spawn": _FIGHTER | {"token": True},
    "Spell": {"stats": ["cost"]},
    "Relic": _SUPPORT,
    "Trap": _SUPPORT | {"face_down": "always"},
    "Weapon": _SUPPORT | {"stats": ["cost", "attack"], "attaches_to": "ally"},
}


def card(kind, name, effect="", **cells):
    return {"id": name, "name": name, "type": kind, "cost": 0, "effect": effect, **cells}


def minion(name, attack, health, effect="", kind="Minion", **cells):
    return card(kind, name, effect, attack=attack, health=health, **cells)


def spell(name, effect, **cells):
    return card("Spell", name, effect, **cells)


class Scene:
    """Each player starts with their cards in hand, 20 life and 3 mana a turn, and draws none.

    `deck` is the first player's, from the top. Creatures need not wait, unless `combat` says so.
    `tables` has more keys for the rulebook.
    """

    def __init__(self, mine, yours=(), deck=(), tokens=(), lanes=1, tables=(), **combat):
        yours = yours or [minion("bystander", 1, 1)]
        design = {
            "name": "Scene",
            "deck": {"size": [1, 30]},
            "player": {"life": 20, "hand": {"start": [len(mine), len(yours)]}},
            "turn": {"draw": 0},
            "resources": {"mana": {"each_turn": 3}},
            "zones": {"field": {"lanes": lanes}, "supports": {}},
            "types": _TYPES,
            "combat": {"waits": False, **combat},
            "keywords": keywords_for(combat.get("style")),
        }
        design |= {name: design.get(name, {}) | keys for name, keys in dict(tables).items()}
        rows = {row["id"]: row for row in (*mine, *deck, *yours, *tokens)}
        pool = pool_of(as_toml(design), [minion("filler", 1, 1), *rows.values()])
        libraries = [[row["id"] for row in cards] for cards in ([*mine, *deck], yours)]
        decks = [Deck(f"deck {n}", pool, Counter(ids)) for n, ids in enumerate(libraries)]
        self.game = decklab.Game(decks, libraries=None if "deck" in design["zones"] else libraries)

    def player(self, place):
        return self.game.state()["players"][place]

    def lives(self):
        return self.player(0)["life"], self.player(1)["life"]

    def zone(self, place, name):
        cards = self.player(place)["zones"][name]
        return [card["id"] if isinstance(card, dict) else card for card in cards]

    def spot(self, name):
        """Of the first card in play with that id."""
        return next(
            {"player": place, "zone": zone, "index": self.zone(place, zone).index(name)}
            for place in (0, 1)
            for zone in ("field", "supports")
            if name in self.zone(place, zone)
        )

    def __getitem__(self, name):
        place, zone, index = self.spot(name).values()
        return self.player(place)["zones"][zone][index]

    def body(self, name):
        """Its attack, and the health that it has left."""
        stats = self[name]["stats"]
        return stats["attack"], stats["health"] - self[name]["damage"]

    def options(self, kind, **keys):
        for key in {"creature", "target", "source"} & set(keys):
            keys[key] = self.spot(keys[key]) if isinstance(keys[key], str) else keys[key]
        wanted = {"type": kind, **keys}.items()
        return [action for action in self.game.legal_actions() if wanted <= action.items()]

    def do(self, kind, **keys):
        """Take the one legal action that fits."""
        options = self.options(kind, **keys)
        assert len(options) == 1, (kind, keys, self.game.legal_actions())
        self.game.apply(options[0])
        return self

    def play(self, *names, **keys):
        for name in names:
            self.do("play", card=name, **keys)
        return self

    def attack(self, name, target=YOU):
        return self.do("attack", creature=name, target=target)

    def end(self):
        return self.do("end-turn")

    def set_out(self, mine, yours):
        """Each plays these in a turn, and it is the first player's turn again."""
        return self.play(*mine.split()).end().play(*yours.split()).end()
