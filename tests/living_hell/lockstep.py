"""Plays the engine and the reference side by side.

The reference names its actions as stored games of the first release do, so this checks that those
are read aright too.
"""

from collections import Counter
from contextlib import suppress

from decklab.engine.dice import Dice
from decklab.web.earlier_games import todays_action
from tests.living_hell.reference import Reference
from tests.living_hell.reference_play import LONG_TURN, LongTurnError
from tests.living_hell.scene import result_of
from tests.support.checker import seat_decks

# In the midst of a step or of paying, the two move cards at other moments.
_BETWEEN_STEPS = ("action", "position", "spring", "may", "choice")


def compare_game(decks, agents="random", seed=0, number=0, most_decisions=None):
    """Assert agreement at every move. Returns a count of the types of action and the ending."""
    simulator, narrator = seat_decks(decks, agents, seed)
    simulator.deal(number)
    pool, board, seen = decks[0].pool, simulator.game.board, Counter()
    libraries = [[pool.by_id[at] for at in side["library"]] for side in narrator.state()["players"]]
    with suppress(LongTurnError):
        reference = Reference(pool, libraries, board.to_move, Dice(state=board.chance.state))
        simulator.begin()
        while board.abilities_resolved <= LONG_TURN:
            where = f"seed {seed}, game {number}, after {seen.total()} decisions"
            result = result_of(simulator)
            assert result == reference.result, f"{where}: {result}, not {reference.result}"
            if simulator.over or seen.total() == most_decisions:
                return seen + Counter(result[1:] if result else ())
            meanings = _compare(simulator, narrator, reference, where)
            simulator.take(choice := simulator.decide())
            seen[meanings[choice]["type"]] += 1
            reference.apply(meanings[choice])
    return seen + Counter(["loop"])


def _compare(simulator, narrator, reference, where):
    """Returns the reference's action for each of the engine's."""
    state = narrator.state()
    engine, plain = _engine_view(state), _reference_view(reference)
    differences = {key: (engine[key], plain[key]) for key in plain if engine[key] != plain[key]}
    assert not differences, f"{where}, engine and reference differ in {differences}"
    codes, expected = simulator.legal_actions(), reference.legal_actions()
    listed = list(map(narrator.action, codes))
    assert len(listed) == len(expected), f"{where}:\n{listed}\n{expected}"
    meanings = {codes[listed.index(todays_action(at, state, listed))]: at for at in expected}
    assert len(meanings) == len(codes), f"{where}:\n{listed}\n{expected}"
    return meanings


def _engine_view(state):
    view = {key: state[key] for key in ("turn", "on_turn", "to_move", "question")}
    view["summons"] = max(0, state["players"][state["on_turn"]]["numbers"]["summons"])
    for place, player in enumerate(state["players"]):
        view |= {(place, key): player[key] for key in ("life", "library")}
        for zone, cards in {"hand": player["hand"], **player["zones"]}.items():
            is_area = zone in ("creatures", "supports", "boost")
            view[place, zone] = list(map(_in_play, cards)) if is_area else sorted(cards)
    return view


def _in_play(card):
    told = {key: card[key] for key in ("id", "counters", "silenced")}
    told["bearer"] = card["bearer"] and card["bearer"]["index"]
    if card["position"]:
        told |= {
            **card["stats"],
            "position": card["position"],
            "keywords": sorted(card["keywords"]),
        }
    return told


def _reference_view(reference):
    name, player = reference.question.name, reference.question.player
    view = {"turn": reference.turn, "on_turn": reference.on_turn.place, "to_move": player.place}
    view["question"] = name if name in (*_BETWEEN_STEPS, "arrival") else "target"
    for side in reference.players if name in _BETWEEN_STEPS else ():
        view |= {(side.place, zone): cards for zone, cards in side.describe().items()}
    return view | ({"summons": reference.summons_left} if name == "action" else {})
