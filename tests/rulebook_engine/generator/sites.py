"""Turns a random rulebook of targets into one with sites, and texts that work on those."""

SITE_TOKEN = "Camp"
MOTIFS = (
    "turn: control enemy Ground",
    "turn: control random enemy Ground until your next turn",
    "turn: control enemy",
    "end: control enemy card this turn",
    "turn: control enemy this turn",
    "turn: bounce any Ground",
    "turn: destroy random any Ground, {}",
    "turn: destroy any card",
    "turn: bounce random ally card",
    "turn: summon Ground from graveyard",
    "turn: summon card from hand",
    "turn: summon Grounds in hand",
    'turn: create 1 "Camp"',
    'any Ground leaves once per turn: create 1 "Camp", create 1 "Imp"',
    'turn: transform any Ground into "Camp"',
    'turn: transform any card into "Imp"',
    'turn: transform any card into "Camp"',
    "turn: copy any card",
    "turn: copy ally Keep into hand",
    "turn: conceal all cards",
    "turn: pick any, attach ally card to it",
    "always: buff ally Grounds area +2",
    "always: buff all cards area -1",
    "always: buff enemies size +1",
    "always: buff cards in hand size -1",
    "always: buff Grounds in hand capacity +1",
    "turn: buff any card size +2 this turn",
    "turn: buff any Ground area -2",
    "turn: set area of any Ground to 9 until your next turn",
    "always: give ally Grounds guard",
    "always: give ally Grounds cannot be destroyed",
    "turn: give ally Ground cannot be attacked until your next turn",
    "always: give allies can attack twice",
    "always: give allies strikes first, give allies pierce",
    "ally Ground would take damage: prevent 1",
    "ally Ground attacked: {}",
    "any Ground damaged: heal 1 to all cards",
    "any Ground destroyed: {}",
    "any kills: {}",
    "enemy card played: destroy random enemy Ground",
    "any card played: buff all cards area -1 this turn",
    "any Ground played: buff all size +1 this turn",
    "always: buff all that are damaged +0/+2; any turn: buff all that are damaged +0/-1",
)


def with_other_falls(design, c):
    if "combat" in design and design["combat"]["style"] != "positions":
        design["combat"] |= c.some(falls=(60, "below 0"), damage=(45, "heals at once"))


def with_sites(design, c):
    zones, types = design["zones"], design["types"]
    health = design["combat"].get("health", "health")
    zones["field"].pop("lanes", None)
    zones["field"] |= c.some(limit=(100 * ("limit" in zones["field"]), c.randint(3, 7)))
    zones["grounds"] = c.some(limit=(15, c.randint(3, 4)))
    # With fewer other cards, and none to pay for, the sites fill up.
    for name in "Champion", "Instant", "Trap", "Relic", "Statue", "Scheme":
        if c.odds(60):
            types.pop(name, None)
    if c.odds(75):
        design["resources"]["mana"] = {"each_turn": 9}
        design["turn"]["draw"], design["deck"]["size"] = 2, 24
    types["Minion"].pop("face_down", None)
    types["Minion"]["stats"] = [*types["Minion"]["stats"], "size"]
    if "Hero" in types:
        types["Hero"]["creature"] = False
    has_capacity, has_home = c.odds(70), c.odds(80)
    stats = ["cost", health, "area", *["size"] * c.odds(60), *["capacity"] * has_capacity]
    types["Ground"] = {"stats": stats, "goes_to": "grounds"}
    types["Outpost"] = {"like": "Ground", "token": True}
    if has_home:
        types["Keep"] = {"stats": c.one(["area"], stats[1:]), "starts_in": "grounds"}
    design["sites"] = {"zone": "grounds", "area": "area", "size": "size"} | c.some(
        match=(70, "colour"),
        capacity=(100 * has_capacity, "capacity"),
        capacity_counts=(30 * has_capacity, "all"),
        home_from_hand=(30, False),
        home_attacks=(35, True),
        shelter=(25, True),
    )
    design["combat"] |= c.some(waits=(50, False), targets=(8, c.one("enemy card", "enemy Ground")))
