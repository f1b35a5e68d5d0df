"""One game of a match, played again a decision at a time and put into words."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict

import numpy as np

from decklab.engine.narration import Area
from decklab.run.match import Match
from decklab.run.playthrough import Playthrough
from decklab.studies.results import Json


class Recording:
    """Game `index` of a match, played to its end by the match's agents."""

    def __init__(self, match: Match, index: int) -> None:
        self.match, self.index = match, index
        game = Playthrough(match, index)
        self.names, self.first_player = game.cast.names, game.first_player
        self._narrator, self.opening = game.narrator, game.state()
        self.decisions = list(self._play(game))
        self.result, self.verdict = game.result(), game.verdict()

    def _play(self, game: Playthrough) -> Iterator[Json]:
        state = self.opening
        while not game.over:
            turn, player, action = state["turn"], state["to_move"], game.decide()
            events, state = game.apply(action), game.state()
            yield {
                "turn": turn,
                "player": player,
                "action": action,
                "text": " ".join(event["text"] for event in events if not event["minor"]),
                "events": events,
                "state": state,
            }

    def text_lines(self) -> Iterator[str]:
        for place, player in enumerate(self.opening["players"]):
            yield f"{self.names[place]} holds {self._listed(place, player['hand'])}."
        turn, state = None, self.opening
        for decision in self.decisions:
            if decision["turn"] != turn:
                turn = decision["turn"]
                lives = [player["life"] for player in state["players"]]
                standing = ", ".join(map("{} {}".format, self.names, lives))
                yield ""
                yield f"Turn {turn}  (life: {standing})"
            yield f"  {decision['text']}"
            state = decision["state"]
        yield ""
        yield self.verdict

    def _listed(self, place: int, cards: list[str]) -> str:
        counts = Counter(self._narrator.label(place, card) for card in cards)
        return ", ".join(name + f" ×{count}" * (count > 1) for name, count in counts.items())

    def frames(self) -> Iterator[Json]:
        """What the replay page draws: the opening, then the table after each decision."""
        opening = f"{self.names[self.first_player]} goes first."
        yield self._frame(self.opening, self.opening["turn"], self.first_player, opening)
        for decision in self.decisions:
            yield self._frame(*(decision[key] for key in ("state", "turn", "player", "text")))

    def _frame(self, state: Json, turn: int, actor: int, text: str) -> Json:
        sides = []
        for place, player in enumerate(state["players"]):
            hand = [self._narrator.face(place, card) for card in player["hand"]]
            areas = [*self._narrator.areas(state, place), Area("Hand", "", hand)]
            deck = len(player["library"])
            sides.append({"life": player["life"], "deck": deck, "areas": list(map(asdict, areas))})
        return {"turn": turn, "actor": actor, "text": text, "sides": sides}


def typical_game(outcomes: np.ndarray) -> int:
    """The first game with the commonest result that is of that result's median length."""
    results, counts = np.unique(outcomes["winner"], return_counts=True)
    games = np.flatnonzero(outcomes["winner"] == results[counts.argmax()])
    turns = outcomes["turns"][games]
    return int(games[np.abs(turns - np.median(turns)).argmin()])
