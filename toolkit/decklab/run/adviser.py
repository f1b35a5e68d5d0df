"""Judges a decision for the player who faces it, from no more than they can see."""

from dataclasses import replace

import numpy as np

from decklab.players.agents import LEARNED, parse_agent
from decklab.run.match import Match, derive_seed
from decklab.run.practice import Practice
from decklab.run.simulator import Simulator

DEEPER = f"{LEARNED}:100"
_DEALS = 200


class Adviser:
    """A position is as `Simulator.position` gives it. Not to be shared between threads."""

    def __init__(self, match: Match) -> None:
        def played_by(name: str) -> Simulator:
            agents = [practice.given_to(parse_agent(name))] * len(match.decks)
            return Simulator(replace(match, agents=agents).pack())

        practice = Practice(match.decks[0].pool)
        self._thinker, self._player = played_by(DEEPER), played_by(LEARNED)
        self._seats, self._seed = len(match.decks), match.seed

    def best_action(self, position: bytes) -> int:
        self._thinker.resume(position, 0)
        return self._thinker.decide()

    def chances_after(self, position: bytes, action: int) -> np.ndarray:
        """The chance of winning in each of some deals, which are the same for every action."""
        return np.array([self._chance(position, action, deal) for deal in range(_DEALS)])

    def _chance(self, position: bytes, action: int, deal: int) -> float:
        """Everyone plays a turn, and then the network judges."""
        game = self._player
        game.resume(position, deal)
        game.deal_unseen(derive_seed(self._seed, "advice", deal))
        board = game.game.board
        seat, last_turn = board.to_move, board.turn + self._seats
        game.take(action)
        while not game.over and board.turn < last_turn:
            game.take(game.decide())
        if not game.over:
            return game.chance_to_win(seat)
        return float(board.winner == seat) if board.winner >= 0 else 1 / self._seats
