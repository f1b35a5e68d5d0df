"""Three small games, and ways to vary them."""

import pytest

import decklab
from decklab.errors import InputError
from decklab.model.pool import Deck

DUEL = """name = "Ember Duel"

[deck]
size = 8
copies = 2
faction = "guild"

[cards]
labels = ["guild"]

[player]
life = 30
hand = { start = [3, 4], limit = 10 }

[resources.mana]
grows = 1
max = 10

[zones]
throne = { limit = 1 }
field = { limit = 7 }

[types.Hero]
starts_in = "throne"

[types.Minion]
stats = ["cost", "attack", "health"]
goes_to = "field"

[types.Spell]
stats = ["cost"]

[types.Charm]
stats = ["cost", "attack", "health"]
goes_to = "field"
attaches_to = "ally"

[types.Token]
like = "Minion"
token = true

[combat]
style = "targets"

[keywords]
taunt = "always: guard"
armour = "would take damage: prevent N"
"""
DUEL_CARDS = """name,type,guild,cost,attack,health,keywords,effect,requires,tags
Smith,Hero,Forge,,,,,activate (pay 2 mana): damage 1,,
Druid,Hero,Grove,,,,,activate (pay 2 mana): heal 2,,
Imp,Minion,,1,1,1,,,,
Ogre,Minion,neutral,4,4,5,Taunt,,,
Golem,Minion,Forge,3,2,3,armour 1,,,
Boar,Minion,Grove,3,3,2,,,,Beast
Tamer,Minion,Grove,2,1,2,,always: buff allies with tag Beast +1/+0,,
Bolt,Spell,Forge,1,,,,play: damage 3 to anything,,
Howl,Spell,,5,,,,"play: create 2 ""Wolf\""",,
Omen,Spell,,12,,,,play: draw 3,,
Torc,Charm,,2,2,-1,,,,
Wolf,Token,,,2,2,,,,
"""
FORGE = {"Smith": 1, "Imp": 2, "Ogre": 2, "Golem": 2, "Bolt": 2}

LANDS = """name = "Lands"
deck = { size = [20, 40] }
cards = { labels = ["colour"] }
player = { life = 20, hand = { start = 7 } }
turn = { first_draw = false }
zones = { realm = {}, field = {} }
combat = { style = "blockers" }

[resources]
mana = { from = "cards in realm" }
fire = { from = "cards in realm with colour Fire" }
sea = { from = "cards in realm with colour Sea" }
wood = { from = "cards in realm with colour Wood" }

[types]
Land = { goes_to = "realm" }
Beast = { stats = ["cost", "fire", "sea", "wood", "attack", "health"], goes_to = "field" }
"""
COLOURS = "fire", "sea", "wood"
LANDS_CARDS = "name,type,colour,cost,fire,sea,wood,attack,health\n" + "".join(
    f"{colour} land,Land,{colour}\n"
    + "".join(f"{colour} {n},Beast,,{n},{',' * at}1{',' * (2 - at)},{n},{n}\n" for n in range(1, 8))
    for at, colour in enumerate(COLOURS)
)

RACE = """name = "Race"
players = [2, 4]
deck = { size = 4 }
player = { numbers = { points = 0, shame = 0 } }
zones = { trail = {} }
end = { win = "points >= 5", lose = "shame >= 3" }
keywords = { explore = "activate (exhaust self): points +(fame of self)" }
types.Walker = { stats = ["fame", "age"], goes_to = "trail", keywords = "explore" }
"""
RACE_CARDS = "name,type,fame,age,effect\nAnn,Walker,1,30,\nBob,Walker,2,40,\n"


def edited(text, old, new):
    assert old in text
    return text.replace(old, new, 1)


def write(folder, book=DUEL, cards=DUEL_CARDS, rules=None, **decks):
    (folder / "decks").mkdir(parents=True, exist_ok=True)
    files = {"game.toml": book, "cards.csv": cards} | ({"rules.toml": rules} if rules else {})
    for name, counts in decks.items():
        files[f"decks/{name}.txt"] = "".join(f"{n} {card}\n" for card, n in counts.items())
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def load(folder, *files, **more):
    return decklab.load_pool(write(folder, *files, **more))


def deck_of(pool, counts):
    return Deck("deck", pool, counts)


def problems_of(function, *arguments, **keywords):
    with pytest.raises(InputError) as raised:
        function(*arguments, **keywords)
    return [problem for problem in raised.value.problems if problem.severity == "error"]


def line_of(text, words):
    return text[: text.index(words)].count("\n") + 1
