"""Random rulebooks over every key of docs/rulebook.md, but for those that hold long texts."""

import json

COLOURS = ("Red", "Blue", "Green")
TOKENS = {"Imp": "Spawn", "Ogre": "Spawn", "Coin": "Trinket"}
_KEYWORDS = {
    "haste": "always: can attack at once",
    "shield": "would take damage: prevent all, remove self shield",
    "first strike": "always: strikes first",
    "stealth": "always: cannot be attacked, cannot be chosen; attacks: remove self stealth",
    "armour": "would take damage: prevent N",
    "flying": "always: cannot be attacked by enemies without flying and without reach",
    "reach": "",
    "trample": "always: pierce",
    "lifesteal": "deals damage: heal amount",
    "deadly": "deals damage: destroy trigger",
}


def keywords_for(style):
    """Those of docs/rulebook.md."""
    flying = _KEYWORDS["flying"].replace(
        "attacked", "blocked" if style == "blockers" else "attacked"
    )
    deadly = "destroys what it fights" if style == "positions" else _KEYWORDS["deadly"]
    return _KEYWORDS | {"flying": flying, "deadly": deadly}


def as_toml(design):
    """One line for each table, which TOML reads as it does the longer forms."""
    return "".join(f"{json.dumps(key)} = {_value(value)}\n" for key, value in design.items())


def _value(value):
    if not isinstance(value, dict):
        return json.dumps(value)
    return "{ " + ", ".join(f"{json.dumps(k)} = {_value(v)}" for k, v in value.items()) + " }"


class Designer:
    """Makes `design`, which is game.toml as a dict. Games are small, so that they end soon."""

    def __init__(self, chance, style=None):
        self.chance = c = chance
        self.style = style or c.one(*["targets", "blockers", "positions"] * 4, "none")
        self.has_life = self.style in ("positions", "blockers") or c.odds(88)
        self.has_points = not self.has_life or c.odds(40)
        self.stats = {"attack": "attack", "health": "health", "defense": "defense"}
        self.renamed = c.some(attack=(20, "power"), health=(20, "toughness"), defense=(20, "wall"))
        del self.stats["health" if self.style == "positions" else "defense"]
        self.renamed = {key: name for key, name in self.renamed.items() if key in self.stats}
        self.stats |= self.renamed
        self.resources = self._resources()
        self.zones = self._zones()
        self.types = self._types()
        self.design = {
            **c.some(format=(50, 1)),
            "name": "Generated",
            **c.some(players=(40, c.one([2, 4], [2, 3], 3, 4))),
            "deck": self._deck(),
            "cards": {"labels": ["colour"], **c.some(always_reads=(30, "printed"))},
            "player": self._player(),
            "turn": self._turn(),
            "resources": self.resources,
            "zones": self.zones,
            "types": self.types,
            **({"combat": self._combat()} if self.style != "none" else {}),
            "end": self._end(),
        }

    def _resources(self):
        c = self.chance
        mana = c.one(
            {"grows": c.randint(1, 2), "each_turn": c.randint(0, 2), "max": c.randint(3, 6)},
            {"grows": 1, "each_turn": 1},
            {"each_turn": c.randint(3, 5)},
            {"each_turn": 3, "carries_over": True, **c.some(max=(60, 5))},
            {"from": "cards in lands", **c.some(max=(30, 2))},
        )
        mana |= c.some(start=(35, c.by_seat(1, 3)))
        fire = {"from": "cards in lands with colour Red"}
        gold = {"each_turn": 1, "carries_over": True, "start": c.by_seat(0, 2), "pays": "price"}
        return {"mana": mana} | c.some(
            fire=(70 * ("from" in mana), fire),
            gold=(20, gold),
            actions=(30, {"each_turn": c.randint(2, 4)}),
        )

    def _area(self, least, most):
        c = self.chance
        zone = c.some(limit=(70, c.randint(least, most)))
        return zone | c.some(when_full=(30 * bool(zone), c.one("replace", "replace", "refuse")))

    def _zones(self):
        c = self.chance
        lanes = c.some(lanes=(30, c.randint(2, 3)))
        zones = {"field": (self._area(1, 3) if lanes else self._area(2, 5)) | lanes}
        zones["supports"] = self._area(2, 4)
        second = c.one(
            {"pile": True},
            {"seen_by": "owner"},
            {"seen_by": "nobody"},
            {"shared": True, "seen_by": c.one("all", "nobody")},
        )
        zones |= c.some(
            lands=(100 * ("from" in self.resources["mana"]), {}),
            throne=(30, {}),
            discard=(35, {}),
            reserve=(35, second),
            deck=(10, {"shared": True}),
            graveyard=(10, {"shared": True}),
        )
        return dict(c.sample(list(zones.items()), len(zones)))

    def _types(self):
        c, zones, resources = self.chance, self.zones, self.resources
        prices = ["cost", *["fire"] * ("fire" in resources), *["price"] * ("gold" in resources)]
        fights = [*prices, *self.stats.values()]
        quota = {"pays": {"actions": 1}} if "actions" in resources else {}
        minion = {"stats": fights + ["speed"] * c.odds(25), "goes_to": "field", **quota}
        minion |= c.some(face_down=(25, c.one("may", "may", "always", "never")))
        minion |= {"creature": True} if self.style == "none" else {}
        trap = {"stats": prices, "goes_to": "supports", "face_down": c.one("always", "may")}
        weapon = {"stats": fights, "goes_to": "supports", "attaches_to": c.one("ally", "any")}
        hero = {"stats": fights if c.odds(40) else [], "starts_in": "throne"}
        scheme = {"stats": prices, "starts_in": "reserve", "per_deck": [2, 3]}
        return {
            "Minion": minion,
            "Spell": {"stats": prices, **(quota if c.odds(50) else {})}
            | c.some(lasts_in=(30, "supports")),
            "Spawn": {"like": "Minion", "token": True},
            "Trinket": {"token": True},
        } | c.some(
            Champion=(35, {"like": "Minion", "requires": c.one("tribute 1", "round >= 2")}),
            Instant=(50, {"like": "Spell", "keywords": "quick"}),
            Trap=(50, trap | c.some(springs=(70, c.one("must", "must", "one", "one", "may")))),
            Relic=(40, {"stats": prices, "goes_to": c.one("supports", "supports", "field")}),
            Statue=(15, {"stats": fights, "goes_to": "field", "creature": False}),
            Weapon=(45, weapon),
            Land=(100 * ("lands" in zones), {"goes_to": "lands", **quota}),
            Hero=(100 * ("throne" in zones), hero),
            Scheme=(100 * ("reserve" in zones), scheme),
        )

    def _deck(self):
        c = self.chance
        size = c.randint(10, 18)
        deck = {"size": c.one(size, [size, size + 4]), **c.some(copies=(50, c.randint(3, 4)))}
        if c.odds(20):
            deck |= {"faction": "colour"} | c.some(factions=(50, 2), neutral=(50, ["Green"]))
        return deck

    def _player(self):
        c = self.chance
        hand = c.some(
            start=(85, c.by_seat(3, 6)),
            limit=(55, c.randint(3, 6)),
            mulligan=(45, c.one("any", "any", "all", "all", "none")),
        )
        hand |= c.some(when_full=(75 * ("limit" in hand), c.one("discard", "burn", "skip")))
        fatigue = "counters +1, lose counters" if self.has_life else "points -1"
        player = {"hand": hand} | c.some(
            empty_deck=(80, c.one("lose", "nothing", "reshuffle", "reshuffle", fatigue)),
            numbers=(100 * self.has_points, {"points": c.by_seat(0, 2)}),
        )
        if self.has_life:
            player |= {"life": c.by_seat(12, 18), **c.some(max_life=(35, 18))}
        return player

    def _turn(self):
        c = self.chance
        fight = ["attack"] * (self.style != "none")
        phases = c.one(
            {"main": ["play", "activate"], "battle": fight, "second main": ["Spell"]},
            {"muster": ["Minion", "activate"], "main": ["play", *fight]},
            {"dawn": [], "main": ["play", "activate", *fight]},
        )
        return c.some(
            draw=(45, c.one(2, 2, 3)),
            first_draw=(35, False),
            choices=(35, "one by one"),
            arrival=(35, "at once"),
            phases=(35, phases),
        )

    def _combat(self):
        c = self.chance
        targets = c.one("enemy that is exhausted", "enemy target that is not new", "opponent")
        picks = self.style != "blockers"
        return {"style": self.style, **self.renamed} | c.some(
            damage=(50 * ("health" in self.stats), c.one("heals", "heals", "stays")),
            targets=(20 * picks * (self.has_life or targets != "opponent"), targets),
            creatures_first=(30 * picks, True),
            waits=(45, False),
            exhausts=(50, True),
            strikes_back=(20 * ("health" in self.stats), False),
            positions=(45 * ("defense" in self.stats), "set each turn"),
            rebound=(45 * ("defense" in self.stats), True),
            from_turn=(20, c.randint(2, 5)),
            pays=(25, {c.one(*self.resources): 1}),
        )

    def _end(self):
        c, goal = self.chance, f"points >= {self.chance.randint(4, 9)}"
        numbers = ["life"] * self.has_life + ["points"] * self.has_points
        overrun = {"overrun": "count enemies >= 5 and no ally"}
        overrun |= {"slain": "life <= 0"} if self.has_life else {}
        # All meet this one at once.
        dusk = {"dusk": f"turn number >= {c.randint(7, 12)}"}
        win = c.one(*[goal] * self.has_points * 2, {"swarm": "count allies >= 4"}, dusk)
        spent = c.one("no cards in deck and no ally", "no creatures in hand and round >= 5")
        return {"turn_limit": c.randint(8, 20)} | c.some(
            lose=(20, c.one(overrun, "life <= 3" * self.has_life)),
            win=(70 if self.has_points else 40, win),
            tie=(25, c.one(spent, {"spent": spent})),
            stalemate=(50, True),
            at_once=(80, c.one("turn player wins", "tie")),
            tie_break=(60, c.one(*numbers, "count allies")),
            score=(25, c.one(*numbers, "mana")),
        )
