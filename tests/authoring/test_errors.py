"""A fault in a `game.py` is told with its line, and with what to write instead."""

import pytest

import decklab
from decklab.jit.program import Build
from decklab.run.match import checked_match
from decklab.run.simulator import Simulator
from tests.authoring.conftest import write_pool

MOVE = '@game.move("{me} acts")\ndef act(me, card: Mine("field")):\n'


def fault_in(pool_with, python, **files):
    with pytest.raises(decklab.InputError) as raised:
        pool_with(python, **files)
    (problem,) = raised.value.problems
    return problem


@pytest.mark.parametrize(
    "line, message",
    [
        ("card.atack += 1", 'A card has no "atack". Did you mean "attack"?'),
        ("me.draw(cout)", 'Nothing is called "cout".'),
        ("me.gold = me.gold / 2", "Numbers are whole. Write // to divide and round down."),
        ("me.gold = 1.5", "A rule has whole numbers, cards, players, and lists of those."),
        ("me.gold = {1: 2}[1]", "A rule has whole numbers, cards, players, and lists of those."),
        ("me.gold = card", '"card" is a card, and a number is needed here.'),
        ("card = 3", "card holds a card, and this is a number. Use another name."),
        ("me.gold = card == me", "This mixes a card with a player."),
        ("me.gold = me.gold is 3", 'Write == or !=, since "is" is only for None.'),
        ("me.hand.append(card)", "Make a new list, with + or a comprehension."),
        ("cards = me.hand[:2]", "Write a comprehension over a range instead."),
        ("cards = (at for at in me.hand)", "Put it in [square brackets], or straight into sum"),
        ("cards = [me.hand]", "A list holds only numbers, cards or players."),
        ("cards = sorted(me.hand)", "A rule may call the functions of this file, and len, sum"),
        ("best = max(me.hand)", "Say what to go by, as in key=lambda card: card.cost."),
        ("card.lane = 1", "Only stats, counters and a player's numbers can be assigned to."),
        ("card.exhaust", "exhaust must be called, with brackets."),
        ("if card.ready: pass", 'To ask, write "not card.exhausted".'),
        ("card.lane()", "lane is not called. Leave out the brackets."),
        ("card.hurt()", '"card.hurt" takes amount, by: missing a required argument'),
        ("card.health == 0", "does nothing. Assign it, or take it out."),
        ("me.gold = card.destroy()", "gives nothing. Put it on a line of its own."),
        ('card.put_into("valt")', '"valt" is not a pile of the rulebook. Did you mean "vault"?'),
        ('card.put_into("field")', '"field" is not a pile of the rulebook. There are: deck'),
        ("card.give(3)", "Name the keyword in quotes."),
        ("rolls = [me.roll(6) for _ in range(2)]", "changes the game. Only a move, a step or"),
        ("for a, b in me.hand: pass", "A loop takes one name"),
        ("global total", "Use a player's number, or counters."),
        ("import random", "A rule has assignments, calls, if, for, while, assert and return."),
        ("act(me, card)", "act calls itself, which cannot be compiled. Write a loop."),
        ("me.gold = = 1", "This is not Python: invalid syntax."),
    ],
)
@pytest.mark.filterwarnings("ignore::SyntaxWarning")
def test_a_line_that_cannot_be_compiled(pool_with, line, message):
    problem = fault_in(pool_with, f"{MOVE}    me.draw()\n    {line}\n")
    assert (problem.file.endswith("game.py"), problem.line, problem.code) == (True, 5, "bad-python")
    assert message in problem.message


@pytest.mark.parametrize(
    "python, line, message",
    [
        (f"{MOVE}    if me.gold:\n        n = 1\n    me.draw(n)", 6, "n may have no value here."),
        (f"{MOVE}    for n in range(2): pass\n    me.draw(n)", 5, "n may have no value here."),
        ('@game.amount("x")\ndef wealth(me):\n    if me.gold: return 1', 3, "with no return."),
        (
            '@game.amount("x")\ndef wealth(me): return me',
            2,
            "An amount is a number, and this gives",
        ),
        ('@game.win("x")\ndef rich(me):\n    me.gold += 1', 4, '"me.gold" changes the game.'),
        ('@game.move("x", when=lambda me: me.draw() or 1)\ndef act(me): pass', 2, "changes the"),
        ('@game.move("x", when=lambda you: 1)\ndef act(me): pass', 2, "among its own: me."),
        ('@game.move("x")\ndef act(me, card): pass', 2, "Say what card can be, as in card: Mine("),
        ('@game.move("x")\ndef act(): pass', 2, "Its first parameter must be the player"),
        ('@game.move("x")\ndef act(me, n: range(500)): pass', 2, "within 0 to 100."),
        ('@game.move("x")\ndef act(me, n: range(2), m: range(2)): pass', 2, "one lane or number."),
        ('@game.move("{who}")\ndef act(me): pass', 2, "cannot be filled in. They may have {me}."),
        ('@game.move("{me.__class__}")\ndef act(me): pass', 2, "cannot be filled in."),
        ('@game.move("x", phase="mane")\ndef act(me): pass', 2, 'rulebook. Did you mean "main"?'),
        ('@game.move("x")\ndef act(me, at: Mine("feild")): pass', 2, 'Did you mean "field"?'),
        ('@game.move("x")\ndef act(me, at: Theirs("hand")): pass', 2, "cannot see into that hand"),
        ('@game.move("x")\ndef act(me, at: Chosen("enemies")): pass', 2, "must be one thing that"),
        ('@game.move("x")\ndef act(me, at: Chosen("anything")): pass', 2, "a move for each."),
        ("@game.move\ndef act(me): pass", 2, '@game.move needs its words, as in @game.move("...")'),
        ('@game.step("x")\ndef rob(me, victim): pass', 2, "may be: this, target, amount."),
        ('@game.step("x")\ndef draw(me): pass', 2, "the effect language has it already."),
        ('@game.amount("x")\ndef gold(me): return 1', 2, "the rulebook or the effect language"),
        ('@game.on("dusk", "x")\ndef nap(me): pass', 2, 'but found "dusk".'),
        ('@game.on("end", "x")\ndef nap(me, amount): pass', 2, "there is none here"),
        ("\nlimit = 1 // 0", 2, "ZeroDivisionError: integer division or modulo by zero"),
        ("import sys\nsys.exit()", 3, "SystemExit"),
    ],
)
def test_a_declaration_at_fault(pool_with, python, line, message):
    problem = fault_in(pool_with, python)
    assert (problem.file.endswith("game.py"), problem.line) == (True, line)
    assert message in problem.message


def test_the_faults_of_all_functions_are_told_together_and_once(pool_with):
    python = "def half(n): return n / 2\n" + "".join(
        f'@game.amount("x")\ndef {name}(me): return {value}\n'
        for name, value in (("one", "half(1)"), ("two", "half(2)"), ("three", "me.glod"))
    )
    with pytest.raises(decklab.InputError) as raised:
        pool_with(python)
    assert [problem.line for problem in raised.value.problems] == [2, 8]


@pytest.mark.parametrize(
    "files, message",
    [
        ({"cards": "Rat,Minion,,0,1,1,,play: rob ally\n"}, '"rob" is for a player, and this finds'),
        ({"cards": "Rat,Minion,,0,1,1,,play: rob\n"}, 'Expected a target after "rob"'),
        ({"cards": "Rat,Minion,,0,1,1,,play: robb opponent\n"}, 'Did you mean "rob"?'),
        ({"cards": "Rat,Minion,,0,1,1,,always: rob opponents\n"}, '"rob" does not last.'),
        ({"rules": '[rules]\ntax = "end if big: draw 1"'}, '"big" is about the card that has'),
    ],
)
def test_a_text_that_misuses_a_word(pool_with, files, message):
    python = """
        @game.step("rob {target}")
        def rob(me, target: Player): pass
        @game.condition("it is big")
        def big(me, this): return this.attack > 3
    """
    assert message in fault_in(pool_with, python, **files).message


def test_a_label_that_no_card_has(pool_with):
    problem = fault_in(pool_with, f'{MOVE}    me.gold = card.has_label("colour", "Rde")')
    assert problem.message.startswith("game.py: ") and '"Red"' in problem.message


# Each with what machine code says of it, and what Python does.
IN_PLAY = {
    "me.gold = me.hand[0].bearer.cost": ("This is None", "'NoneType' object has no attribute"),
    "me.hand[9].destroy()": ("The list has no such item", "IndexError"),
    "me.gold = min(card.cost for card in me.field)": ("give min or max a default", "ValueError"),
    "me.gold = 1 % me.war_chest": ("This divides by 0", "ZeroDivisionError"),
    "assert me.gold > 5": ("This assertion failed", "AssertionError"),
    "while me.gold: pass": ("went round 1,000,000 times", None),
    "me.gold = len(range(2000))": ("A list has over 1,024 items", None),
    "me.deck[0].cost = 0": ("can only be changed by += or -=", None),
}


@pytest.fixture(scope="module")
def faulty(tmp_path_factory):
    python = "".join(
        f'@game.move("{{me}} errs")\ndef err{n}(me):\n    {line}\n'
        for n, line in enumerate(IN_PLAY)
    )
    return decklab.load_pool(write_pool(tmp_path_factory.mktemp("keep"), python), trust=True)


@pytest.mark.parametrize("build", Build)
def test_a_fault_in_play_stops_the_game_at_its_line(faulty, build):
    game = Simulator(checked_match(faulty.decks() * 2, "random", 0).pack(), build)
    for index, messages in enumerate(IN_PLAY.values()):
        if message := messages[build is Build.PYTHON]:
            game.deal(0)
            game.begin()
            with pytest.raises(decklab.InputError) as raised:
                game.take(game.legal_actions()[index - len(IN_PLAY)])
            (problem,) = raised.value.problems
            assert (problem.line, message in problem.message) == (4 + 3 * index, True), problem


def test_a_matchup_gives_no_figure_after_a_fault(faulty):
    with pytest.raises(decklab.InputError, match=r"game.py, line \d+: .* In game \d+ of seed 0."):
        decklab.matchup(faulty.decks() * 2, games=200, agent="random")
