"""A small game with a rulebook, to which a test adds what it is about."""

import decklab

RULEBOOK = """
name = "Small"
players = [2, 3]
deck = { size = [4, 20] }
player = { life = 8, hand = { start = 2 } }
zones = { field = { limit = 2 }, snares = {} }
combat = { style = "targets" }

[types]
Minion = { stats = ["attack", "health"], goes_to = "field" }
Spell = {}
Trap = { goes_to = "snares", face_down = "always" }
"""
HEADER = "name,type,attack,health,keywords,effect,requires\n"
CARDS = """Imp,Minion,1,1,,,
Ogre,Minion,3,3,,,
Pit,Trap,,,,enemy attack: cancel,
Spike,Trap,,,,enemy summon: damage 1,
"""


def small_pool(folder, rulebook="", cards="", deck="3 Imp\n3 Ogre\n2 Pit\n2 Spike\n", **rules):
    (folder / "decks").mkdir()
    (folder / "game.toml").write_text(RULEBOOK + rulebook, encoding="utf-8")
    (folder / "cards.csv").write_text(HEADER + CARDS + cards, encoding="utf-8")
    (folder / "decks" / "plain.txt").write_text(deck, encoding="utf-8")
    return decklab.load_pool(folder, rules=rules)
