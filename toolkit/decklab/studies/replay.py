"""One game of a match, played again a decision at a time and put into words."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict

import numpy as np

from decklab.engine.narration import Area, Narrator
from decklab.run.match import Match
from decklab.run.simulator import Simulator
from decklab.studies.results import Json


class Recording:
    """Game `index` of a match. A game depends only on its own number, so no other is played."""

    def __init__(self, match: Match, index: int) -> None:
        self.match, self.index = match, index
        self.names = _player_names(match)
        table = Simulator(match.packed)
        table.deal(index)
        self.first_player = int(table.game["to_move"])
        table.begin()
        self._narrator: Narrator = match.game.narrator(table.game, match.decks, self.names)
        self.opening = self._narrator.state()
        self.decisions = list(self._play(table))
        winner = int(table.game["winner"])
        self.result: Json = {
            "winner": winner if winner >= 0 else None,
            "winner_name": self.names[winner] if winner >= 0 else None,
            "ending": match.game.endings[table.game["ending"]],
            "turns": int(table.game["turn"]),
        }

    def _play(self, table: Simulator) -> Iterator[Json]:
        before = self.opening
        while not table.over:
            chosen = table.decide_interruptibly()
            action = self._narrator.action(chosen)
            table.apply(chosen)
            after = self._narrator.state()
            yield {
                "turn": before["turn"],
                "player": before["to_move"],
                "action": action,
                "text": self._narrator.sentence(action, before, after),
                "state": after,
            }
            before = after

    def verdict(self) -> str:
        ending, turns, name = (self.result[key] for key in ("ending", "turns", "winner_name"))
        if name is not None:
            return f"{name} wins in turn {turns} ({ending})."
        return f"No winner after {turns} turns ({ending})."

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
        yield self.verdict()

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


def _player_names(match: Match) -> list[str]:
    """Deck names, numbered where a deck meets itself."""
    names = [deck.name for deck in match.decks]
    return [
        f"{name} {place + 1}" if names.count(name) > 1 else name for place, name in enumerate(names)
    ]
