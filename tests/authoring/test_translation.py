"""Compiled rules give what Python gives."""

from random import Random

import pytest

import decklab
from decklab.jit.program import Build
from decklab.run.match import checked_match
from decklab.run.simulator import Simulator
from tests.authoring.conftest import write_pool

HELPERS = """
PRIMES = (2, 3, 5, 7)
HOME = "hand"

def priced(player, least=1, zone=HOME):
    return [card for card in player.cards_in(zone) if card.cost >= least]

def dearest(cards):
    best = None
    for card in cards:
        if best is None or card.cost > best.cost:
            best = card
    return best

def cost_of(card):
    return card.cost

def steps_to_one(n):
    steps = 0
    while True:
        if n <= 1:
            return steps
        n, steps = n // 2 if n % 2 == 0 else 3 * n + 1, steps + 1

def sieve(n):
    left, before = [at for at in range(2, 30)], []
    for prime in PRIMES:
        if prime > n:
            break
        elif prime == 3:
            continue
        before = left
        left = [at for at in left if at % prime]
    for at in left:
        left = left + [at]
    return len(before) * 100 + len(left)

def adder(more):
    def add(n):
        return n + more
    return add

add_two = adder(2)
"""
WRITTEN = [
    "len(priced(me, least=x % 3))",
    "dearest(priced(me)).health if priced(me) else -1",
    "(dearest([]) or me.hand[x % 4]).cost",
    "max(me.hand, key=lambda card: card.cost * x).health",
    "min((card for card in me.hand), key=cost_of).attack",
    "max(range(x - 3), default=x) + min(priced(me, 9), key=cost_of, default=me.hand[-1]).cost",
    "steps_to_one(x)",
    "sieve(x) + add_two(x)",
    "sum(a * b for a in range(x) if a != 2 for b in range(a, -3, -2))",
    "sum([x for x in range(x)]) + x",
    "(me.hand[0] in priced(me, 2)) + 2 * (x not in PRIMES) + 4 * (me.hand[1] != me.hand[0])",
    "1 if me.field or (me.hand and dearest(me.hand) and x > 2) else 0",
    "any(me.field) + 2 * all(me.hand) + 4 * all([]) + 8 * (1 < x <= 3) + 16 * (HOME == 'hand')",
    " or ".join(f"x == {400 - n}" for n in range(396)),
]
FORMS = [
    *(
        "({} + {})",
        "({} - {})",
        "({} * ({} % 7))",
        "({} // (abs({}) + 1))",
        "({} % -(abs({}) + 2))",
    ),
    *("({} < {})", "({} == {})", "({} and {})", "({} or {})", "(not {})", "(-{})", "bool({})"),
    *("({} if {} else {})", "min({}, {}, {})", "max([{}, {}])", "[{}, {}][{} % 2 - 1]", "int({})"),
    *("sum(x + {} for x in range({} % 5))", "any(x > {} for x in ({}, 3))", "({} in [{}, 1])"),
]


def random_expression(rng, depth=3):
    if not depth:
        return rng.choice(["x", "x", "me.gold", "True", str(rng.randint(0, 9))])
    return rng.choice(FORMS).format(*(random_expression(rng, depth - 1) for _ in range(3)))


@pytest.mark.parametrize("build", [Build.CHECKED, Build.FAST])
def test_expressions_written_and_drawn_at_random(tmp_path, build):
    rng = Random(0)
    expressions = [*WRITTEN, *(random_expression(rng) for _ in range(25))]
    python = HELPERS + "".join(
        f'@game.move("{{me}} thinks")\ndef think{n}(me, x: range(7)):\n'
        f"    me.war_chest = 100_000 + ({expression})\n"
        for n, expression in enumerate(expressions)
    )
    pool = decklab.load_pool(write_pool(tmp_path, python), trust=True)
    match = checked_match(pool.decks() * 2, "random", 0).pack()

    def results(build):
        game = Simulator(match, build)
        game.deal(0)
        game.begin()
        start = game.position()
        for action in game.legal_actions()[-7 * len(expressions) :]:
            game.restore(start)
            game.take(action)
            yield game.game.players[game.game.board.to_move].tallies[3] - 100_000

    expected = list(results(Build.PYTHON))
    assert list(results(build)) == expected
    assert expected[6 * 7 : 7 * 7] == [0, 0, 1, 7, 2, 5, 8]
    assert len(set(expected)) > 30
