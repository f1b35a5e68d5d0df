"""Plays the engine and the reference side by side, comparing them in the narrator's JSON."""

import json
import random
from collections.abc import Sequence
from dataclasses import dataclass, field

from decklab.engine.dice import Dice
from decklab.engine.lineup import seatings
from decklab.games.registry import game_of
from tests.rulebook_engine.reference.things import Runaway
from tests.rulebook_engine.witness import Witness
from tests.support.checker import seat_decks

MOST_DECISIONS = 400
_SUMMARIES = ("free_area", "attacked_for", "ready", "stranded")
_IDLE = ("end-turn", "end-phase", "done", "pass")


@dataclass
class Record:
    """A game, as much as is needed to play it again. `result` is None if it was cut short."""

    decks: Sequence
    libraries: list
    seating: tuple
    chance: int
    actions: list = field(default_factory=list)
    sights: list = field(default_factory=list)
    traits: set = field(default_factory=set)
    result: dict | None = None

    def start(self, kind, book, **more):
        dice = Dice(state=self.chance)
        return kind(book, self.decks, self.libraries, self.seating, dice, **more)


def compare_game(decks, number=0, seen=None, tell=False):
    """Assert agreement at every decision. With `tell`, the engine tells its events too."""
    simulator, narrator = seat_decks(decks)
    simulator.deal(number)
    cast, game = narrator.cast, simulator.game
    # A shared deck holds them all.
    libraries = [
        [cast.cards[n] for n in simulator.library(place) if cast.owners[n] == place]
        for place in range(len(decks))
    ]
    orders = seatings(len(decks))
    record = Record(decks, libraries, orders[number % len(orders)], game.board.chance.state)
    simulator.begin()
    chance = random.Random(number)
    try:
        reference = record.start(
            Witness, decks[0].pool.schema.book, seen=set() if seen is None else seen
        )
        record.traits = reference.traits_met
        while len(record.actions) < MOST_DECISIONS:
            codes = simulator.legal_actions()
            actions = [narrator.action(code) for code in codes]
            record.sights.append(sight_of(reference))
            engine = _sight(narrator.state, len(decks), actions, _result(simulator, decks))
            differences = list(_differences(engine, record.sights[-1]))
            assert not differences, "\n".join(["The engine, and the reference:", *differences[:12]])
            if simulator.over:
                record.result = reference.result
                break
            assert simulator.decide() in codes, "The random player's own way to an action is wrong."
            action = _pick(actions, chance)
            record.actions.append(action)
            reference.watch(tell)
            reference.apply(action)
            if tell:
                events = simulator.apply_and_tell(codes[actions.index(action)], cast)
                _check_secrets(events, cast, reference.glimpsed)
            else:
                simulator.apply(codes[actions.index(action)])
    except Runaway:
        record.actions = record.actions[: len(record.sights) - 1]
    except Exception as error:
        error.add_note(
            f"In game {number}, at decision {len(record.actions)}: {record.actions[-1:]}"
        )
        raise
    return record


def sight_of(reference):
    count = len(reference.players)
    return _sight(reference.state, count, reference.legal_actions(), reference.result)


def _sight(state, count, actions, result):
    """All that the two must agree on."""
    sight = {"result": result, "actions": sorted(json.dumps(a, sort_keys=True) for a in actions)}
    states = [_without_summaries(state(place)) for place in (None, *range(count))]
    # Nobody is to move once the game is over.
    states = [each | {"to_move": None} if result else each for each in states]
    return sight | {"state": states[0], "views": states[1:]}


def _without_summaries(state):
    """In a game of sites, a card in play has some more keys, which follow from the others."""
    for player in state["players"]:
        for card in (at for zone in player["zones"].values() for at in zone if type(at) is dict):
            for key in _SUMMARIES:
                card.pop(key, None)
    return state


def _result(simulator, decks):
    if not simulator.over:
        return None
    board = simulator.game.board
    ending = game_of(decks[0].pool).endings[board.ending]
    return {
        "winner": board.winner if board.winner >= 0 else None,
        "ending": ending,
        "turns": board.turn,
    }


def _differences(engine, plain, path=""):
    if engine == plain:
        return
    if path == ".actions":
        yield f"{path}: {sorted(set(engine) - set(plain))}, {sorted(set(plain) - set(engine))}"
        yield f"{path}, counted: {len(engine)}, {len(plain)}"
    elif isinstance(engine, dict) and isinstance(plain, dict):
        for key in {**engine, **plain}:
            yield from _differences(engine.get(key, ...), plain.get(key, ...), f"{path}.{key}")
    elif isinstance(engine, list) and isinstance(plain, list) and len(engine) == len(plain):
        for index, pair in enumerate(zip(engine, plain, strict=True)):
            yield from _differences(*pair, f"{path}[{index}]")
    else:
        yield f"{path}: {engine}, {plain}"


def _pick(actions, chance):
    """At random, but seldom doing nothing. The engine's order of actions does not matter."""
    actions = sorted(actions, key=lambda action: json.dumps(action, sort_keys=True))
    return chance.choices(actions, [0.3 if action["type"] in _IDLE else 1 for action in actions])[0]


def _check_secrets(events, cast, glimpsed):
    for event in events:
        assert event.to_dict(cast)["text"]
        for place, names in enumerate(glimpsed):
            heard = event.told_to(place)
            leaked = {card.name for card in cast.cards if card.name in heard} - names
            assert not leaked, f"Player {place} cannot see {leaked}, but hears: {heard}"
