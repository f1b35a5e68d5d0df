from textwrap import dedent

import pytest

import decklab
from decklab.jit.program import Build
from decklab.run.match import checked_match
from decklab.run.simulator import Simulator

RULEBOOK = """\
name = "Keep"
players = [2, 3]
deck.size = [8, 20]
cards.labels = ["colour"]
player.numbers = { gold = 3, "war chest" = 0 }
player.life = 30
player.hand.start = 4
player.empty_deck = "nothing"
resources.mana = { each_turn = 3 }
zones = { field = { limit = 2, lanes = 2 }, gear = {}, vault = { seen_by = "owner" } }
combat.waits = false
turn.phases = { main = ["play", "attack"], rest = [] }
keywords = { taunt = "always: guard", proud = "" }
end = { turn_limit = 12, tie_break = "life" }

[types]
Minion = { stats = ["cost", "attack", "health"], goes_to = "field", face_down = "may" }
Hero = { like = "Minion" }
Item = { stats = ["cost"], goes_to = "gear" }
Spell = { stats = ["cost"] }
"""
CARDS = """\
name,type,colour,cost,attack,health,keywords,effect
Imp,Minion,Red,1,2,3,,
Ox,Minion,Blue,2,4,6,taunt,
Knight,Hero,"Red, Blue",2,3,4,,
Flag,Item,Green,0,,,,turn: gold +1
"""
IMPORTS = "from decklab.authoring import Card, Chosen, Lane, Mine, Player, Theirs, game\n"


def write_pool(folder, python, cards="", rules=""):
    """The first line of `python` is line 2 of the file."""
    (folder / "decks").mkdir(parents=True, exist_ok=True)
    names = [row.partition(",")[0] for row in (CARDS + cards).splitlines()[1:]]
    files = {
        "game.toml": RULEBOOK + rules,
        "game.py": IMPORTS + dedent(python).lstrip("\n"),
        "cards.csv": CARDS + cards,
        "decks/all.txt": "".join(f"2 {name}\n" for name in names),
    }
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder


@pytest.fixture
def pool_with(tmp_path):
    def pool_with(python, cards="", rules=""):
        return decklab.load_pool(write_pool(tmp_path / "keep", python, cards, rules), trust=True)

    return pool_with


def play_alike(decks, games, builds=(Build.CHECKED, Build.PYTHON)):
    """Random games, in which every build must offer the same moves and reach the same position."""
    match = checked_match(decks, "random", 1).pack()
    first, *others = simulators = [Simulator(match, build) for build in builds]
    for number in range(games):
        for simulator in simulators:
            simulator.deal(number)
            simulator.begin()
        while not first.over:
            legal, action = first.legal_actions(), first.decide()
            first.take(action)
            for other in others:
                assert other.legal_actions() == legal
                other.take(action)
                assert other.position() == first.position()
    return first


def make(game, name, **parts):
    """The one legal move of that name that has these parts. Gives the story of it."""
    (action,) = moves(game, name, **parts)
    return [event["text"] for event in game.apply(action) if not event["minor"]]


def moves(game, name, **parts):
    wanted = {"name": name, **parts}
    return [at for at in game.legal_actions() if wanted.items() <= at.items()]


def play(game, card, **parts):
    wanted = {"type": "play", "card": card, **parts}
    game.apply(next(at for at in game.legal_actions() if wanted.items() <= at.items()))


def end_turn(game):
    game.apply({"type": "end-phase"})
    game.apply({"type": "end-turn"})
