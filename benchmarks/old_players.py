"""Living Hell's self-taught players against those of its old engine.

    python -m benchmarks.old_players [PRACTISED_POOLS]

Both engines play each game side by side, and each player decides in its own.
"""

import sys
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations_with_replacement
from typing import Any

import decklab
from benchmarks.pools import UNSEEN, varied_decks
from decklab.engine.events import Cast
from decklab.errors import InputError
from decklab.formats import Json
from decklab.games.living_hell.old_game import GAME as OLD
from decklab.games.registry import game_of
from decklab.model.pool import Deck, Pool
from decklab.players.agents import JUDGE, SCRIPT, parse_agent
from decklab.run.match import Match
from decklab.run.practice import Practice
from decklab.run.simulator import Simulator
from decklab.web.earlier_games import todays_action

POOLS = "living-hell", "living-hell-legions"
GAMES, UNSEEN_POOLS = 4_000, 40
OTHER_RULES = {"life": 200, "out_of_cards": "deck"}


class OldMatch(Match):
    game: Any = OLD


class Side:
    def __init__(self, match: Match) -> None:
        self.simulator = Simulator(match.pack())
        self.narrator: Any = match.game.narrator(self.simulator.game, Cast(match.decks))

    def legal(self) -> dict[int, Json]:
        return {code: self.narrator.action(code) for code in self.simulator.legal_actions()}


def _is_same(old: Json, state: Json, new: Json) -> bool:
    try:
        return bool(todays_action(old, state, [new]))
    except InputError:
        return False


def _play(old: Side, new: Side, number: int, seat: int) -> float | None:
    """The new player's score, or None if the two engines parted."""
    board = new.simulator.game.board
    for side in old, new:
        side.simulator.deal(number)
        side.simulator.begin()
    while not (old.simulator.over or new.simulator.over):
        state = {"to_move": board.to_move, "chosen": new.narrator._states._chosen()}
        decider = new if board.to_move == seat else old
        code = decider.simulator.decide()
        chosen = {code: decider.narrator.action(code)}
        olds, news = (old.legal(), chosen) if decider is new else (chosen, new.legal())
        pairs = ((a, b) for a in olds for b in news if _is_same(olds[a], state, news[b]))
        if not (pair := next(pairs, None)) or old.simulator.game.board.to_move != board.to_move:
            return None
        old.simulator.take(pair[0])
        new.simulator.take(pair[1])
    if old.simulator.over != new.simulator.over:
        return None
    return 0.5 if board.winner < 0 else float(board.winner == seat)


def duel(decks: Sequence[Deck], name: str, games: int, taught_on: Pool) -> list[float | None]:
    """Each deal is played twice, with the players changing places."""
    pool = decks[0].pool
    player = Practice([taught_on]).given_to(parse_agent(name, game_of(pool)))
    as_before = [Deck(at.name, replace(pool, schema=OLD.schema), at.counts) for at in decks]
    old = Side(OldMatch(as_before, [parse_agent(name, OLD)] * 2, 11))
    new = Side(Match(decks, [player] * 2, 11))
    return [_play(old, new, number // 2, number % 2) for number in range(games)]


def tell(what: str, name: str, fields: Sequence[Sequence[Deck]], taught_on: Pool | None) -> None:
    each = GAMES // len(fields) // 4 * 4
    results = [at for decks in fields for at in duel(decks, name, each, taught_on or decks[0].pool)]
    scores = [score for score in results if score is not None]
    parted = len(results) - len(scores)
    print(f"{what}, {name}: {sum(scores) / len(scores):.1%} of {len(scores)} ({parted} parted)")


def _pairs(decks: Sequence[Deck]) -> list[Sequence[Deck]]:
    return list(combinations_with_replacement(decks, 2))


def main(practised: int) -> None:
    first = decklab.load_pool(POOLS[0])
    for name in () if practised else (JUDGE, SCRIPT):
        for pool in map(decklab.load_pool, POOLS):
            tell(pool.name, name, _pairs(pool.decks()), pool)
        fields = [varied_decks(POOLS[n % 2], UNSEEN + n) for n in range(UNSEEN_POOLS)]
        tell("generated pools, with no practice", name, [at for at in fields if at[1:]], first)
    for number in range(practised):
        decks = varied_decks(POOLS[number % 2], UNSEEN + number, 4)
        decks = decks if number else first.with_rules(OTHER_RULES).decks()
        for taught_on in first, None:
            what = f"{decks[0].pool.name} {number}, {'with no' if taught_on else 'after'} practice"
            tell(what, JUDGE, _pairs(decks), taught_on)


if __name__ == "__main__":
    main(int((sys.argv[1:] or [0])[0]))
