"""Steps through games of any game, holding what must be true of all of them and of that one."""

from collections.abc import Sequence
from dataclasses import dataclass

from decklab.engine.events import Cast
from decklab.engine.outcomes import TIE, UNFINISHED
from decklab.formats import Json
from decklab.games.registry import game_of
from decklab.model.pool import Deck
from decklab.players.agents import parse_agents
from decklab.run.match import Match
from decklab.run.practice import Practice
from decklab.run.simulator import Simulator

MOST_DECISIONS = 100_000


@dataclass(frozen=True)
class Step:
    """One decision, in the narrator's JSON. The step that starts a game has only `after`."""

    decks: Sequence[Deck]
    before: Json | None
    action: Json | None
    after: Json


@dataclass(frozen=True)
class Result:
    """`winner` is a place, TIE or UNFINISHED. A game without a winner has no `ending`."""

    winner: int
    ending: str | None
    turns: int
    decisions: int


def match_of(decks, agents="random", seed=0):
    pool = decks[0].pool
    match = Match(decks, parse_agents(agents, len(decks)), seed)
    return Practice(pool).given_to_all(match)


def seat_decks(decks, agents="random", seed=0, build=None):
    """A simulator for these decks, and its narrator."""
    match = match_of(decks, agents, seed)
    simulator = Simulator(match.pack(), build)
    return simulator, match.game.narrator(simulator.game, Cast(decks))


def check_games(decks, invariant, *, agents="random", games=6, seed=0, stride=1):
    """Step through games and return their results.

    `invariant` is given a `Step` and asserts on it. Narrating is slow, so it sees one step in
    `stride`, staggered from game to game. The general invariants are held at every step.
    """
    simulator, narrator = seat_decks(decks, agents, seed)
    # A simulator of its own, so that what one game leaves in a record cannot hide in both.
    bulk = seat_decks(decks, agents, seed)[0].play(0, games).outcomes
    results = []
    for number in reversed(range(games)):
        try:
            decisions = _step_through(simulator, narrator, number, invariant, stride)
            board, played = simulator.game.board, bulk[number]
            result = _result(decks, board.winner, board.ending, board.turn, decisions)
            fields = (played[name] for name in ("winner", "ending", "turns", "decisions"))
            in_bulk = _result(decks, *fields)
            assert result == in_bulk, f"stepped {result}, but in bulk {in_bulk}"
        except Exception as error:
            error.add_note(f"In game {number} of seed {seed}, played by {agents}.")
            raise
        results.append(result)
    return results[::-1]


def _step_through(simulator, narrator, number, invariant, stride):
    simulator.deal(number)
    simulator.begin()
    decisions = 0
    if number % stride == 0:
        invariant(Step(narrator.cast.decks, None, None, narrator.state()))
    while not simulator.over:
        decisions += 1
        assert decisions <= MOST_DECISIONS, "the game does not end"
        actions, choice = simulator.legal_actions(), simulator.decide()
        assert actions, "there is no legal action"
        assert len(set(actions)) == len(actions), "an action is listed twice"
        assert choice in actions, f"the agent chose the illegal action {choice:#x}"
        if (number + decisions) % stride:
            simulator.apply(choice)
            continue
        before, action = narrator.state(), narrator.action(choice)
        simulator.apply(choice)
        invariant(Step(narrator.cast.decks, before, action, narrator.state()))
    return decisions


def _result(decks, winner, ending, turns, decisions):
    assert winner in (*range(len(decks)), TIE, UNFINISHED), f"{winner} is no result"
    name = game_of(decks[0].pool).endings[ending] if winner >= 0 else None
    return Result(int(winner), name, int(turns), int(decisions))
