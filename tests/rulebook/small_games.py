"""Rulebooks that between them have and lack each mechanic, for the tests of texts."""

from functools import cache

from decklab.model.card import Card
from decklab.rulebook.reader import read_rulebook

DUEL = """
name = "Duel"
deck = { size = 30 }
cards = { labels = ["colour"] }
player = { life = 20, numbers = { points = 0 } }
combat = { style = "targets" }

[resources]
mana = { grows = 1, max = 10 }
fire = { from = "cards in lands with colour Fire" }

[zones]
field = { lanes = 2, limit = 3 }
lands = {}
gear = {}
throne = {}
market = { shared = true }
vault = { seen_by = "nobody" }

[types]
Minion = { stats = ["cost", "attack", "health"], goes_to = "field" }
Spell = { stats = ["cost"] }
Trick = { like = "Spell", keywords = "quick" }
Land = { goes_to = "lands" }
Weapon = { stats = ["cost", "attack"], goes_to = "gear", attaches_to = "ally" }
Trap = { stats = ["cost"], goes_to = "gear", face_down = "always" }
Hero = { starts_in = "throne" }
Token = { like = "Minion", token = true }

[keywords]
taunt = "always: guard"
flash = "quick"
reach = ""
armour = "would take damage: prevent N"
leech = "deals damage: heal amount"
rally = "always: buff other allies +1/+0"
spare = ""

[rules]
spare = ""
"""
_SMALL = """
name = "Small"
deck = { size = 30 }
zones = { field = {} }
types.Spell = { stats = ["cost"] }
types.Minion = { stats = ["cost", "attack", "%s"], goes_to = "field" }
"""
GAMES = {
    "duel": DUEL,
    "blockers": _SMALL % "health" + 'player.life = 20\ncombat.style = "blockers"',
    "positions": _SMALL % "defense" + 'player.life = 20\ncombat.style = "positions"',
    "lasting": _SMALL.replace('["cost"] }', '["cost"], lasts_in = "field" }') % "health"
    + "player.life = 20",
    "peace": _SMALL % "health"
    + 'players = [2, 4]\nplayer.numbers.points = 0\nend.win = "points >= 9"',
}


@cache
def book_of(game="duel"):
    return read_rulebook(GAMES[game])


def card_of(card_type, effect="", keywords="", requires=""):
    return Card("c", "C", card_type, {"effect": effect, "keywords": keywords, "requires": requires})
