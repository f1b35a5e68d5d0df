"""A million games on generated pools, under bounds checks: `python -m tests.living_hell.soak`."""

import sys
from pathlib import Path

from decklab.games.living_hell.game import GAME
from decklab.jit import program
from decklab.run.machine import sources_of
from tests.living_hell.generator import generate_decks
from tests.living_hell.soak import checks
from tests.support.checker import seat_decks

POOLS = 1_000
GAMES = {("random", "random"): 600, ("heuristic", "random"): 250, ("heuristic",) * 2: 150}

sources = [*sources_of(GAME), Path(checks.__file__)]
first_fault = program.load("The soak", checks.entries, sources, program.Build.CHECKED)[
    "first_fault"
]
for seed in range(POOLS):
    decks = generate_decks(seed)
    for agents, games in GAMES.items():
        session = seat_decks(decks, agents, seed)[0].session
        where = f"pool {seed}, played by {' and '.join(agents)}"
        try:
            fault = checks.Fault(first_fault(session, games)).name
        except IndexError as error:
            fault = str(error)
        if fault != "NONE":
            sys.exit(f"{fault}: game {session.number} of {where}.")
print(f"No fault in {POOLS * sum(GAMES.values()):,} games on {POOLS:,} pools.")
