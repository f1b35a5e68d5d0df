"""Plays the engine and the reference side by side, comparing them in the narrator's JSON."""

from collections import Counter

from decklab.engine.dice import Dice
from decklab.games.living_hell.rules.long_turns import is_overflowing
from tests.living_hell.reference import Reference
from tests.living_hell.scene import result_of
from tests.support.checker import seat_decks


def compare_game(decks, agents="random", seed=0, number=0, most_decisions=None):
    """Assert agreement at every move. Returns a count of the types of action and the ending."""
    simulator, narrator = seat_decks(decks, agents, seed)
    simulator.deal(number)
    pool, dice = decks[0].pool, Dice(state=simulator.game.chance.state)
    libraries = [[pool.by_id[card] for card in narrator.seat(n)["library"]] for n in range(2)]
    reference = Reference(pool, libraries, simulator.game.board.to_move, dice)
    simulator.begin()
    seen = Counter()
    while seen.total() != most_decisions:
        where = f"seed {seed}, game {number}, after {seen.total()} decisions"
        if simulator.over and is_overflowing(simulator.game.board):
            # The reference has no limit on what may be waiting, and would go on a little longer.
            return seen + Counter(["overflow"])
        assert reference.result == (result_of(simulator.game) if simulator.over else None), where
        engine, plain = _engine_view(narrator, simulator.over), _reference_view(reference)
        differences = {key: (engine[key], plain[key]) for key in plain if engine[key] != plain[key]}
        assert not differences, f"{where}, engine and reference differ in {differences}"
        if simulator.over:
            return seen + Counter([reference.result[1]])
        listed = [narrator.action(action) for action in simulator.legal_actions()]
        expected = reference.legal_actions()
        assert _unordered(listed) == _unordered(expected), f"{where}:\n{listed}\n{expected}"
        choice = simulator.decide()
        action = narrator.action(choice)
        reference.apply(action)
        simulator.apply(choice)
        seen[action["type"]] += 1
    return seen


def _unordered(actions):
    return Counter(frozenset(action.items()) for action in actions)


def _engine_view(narrator, over):
    state = narrator.state()
    for player in state["players"]:
        for zone in ("hand", "graveyard", "discards", "exiled"):
            player[zone].sort()
    return {**state, **_by_zone(state["players"], over)}


def _reference_view(reference):
    question = reference.question
    players = [player.describe() for player in reference.players]
    view = {"turn": reference.turn, **_by_zone(players, over=question is None)}
    if question:
        view |= {"question": question.name, "to_move": question.player.place}
        view |= {"on_turn": reference.on_turn.place, "summons_left": reference.summons_left}
    return view


def _by_zone(players, over):
    if over:
        # Who has attacked means nothing once the game has ended.
        for creature in players[0]["creatures"] + players[1]["creatures"]:
            del creature["attacked"]
    return {(n, zone): cards for n, player in enumerate(players) for zone, cards in player.items()}
