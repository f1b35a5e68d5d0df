"""One game, a decision at a time, with its states, actions and events as JSON."""

from collections.abc import Sequence

from decklab.engine.events import Cast, Event
from decklab.errors import InputError
from decklab.formats import Json
from decklab.model.card import Card
from decklab.run.match import Match
from decklab.run.simulator import Simulator


class Playthrough:
    """Game `number` of a match. A game depends only on its own number, so no other is played.

    Anyone can take a seat: show them `view` and `legal_actions`, and `apply` what they choose.
    """

    def __init__(self, match: Match, number: int, tops: Sequence[Sequence[Card]] = ()) -> None:
        """`tops` are cards that each deck is to begin with, from the top."""
        self._endings, self._simulator = match.game.endings, Simulator(match.pack())
        self.narrator = match.game.narrator(self._simulator.game, Cast(match.decks))
        self.cast = self.narrator.cast
        self._simulator.deal(number)
        for place, top in enumerate(tops):
            if top:
                self._put_on_top(place, top)
        self.first_player: int = self._simulator.game.board.to_move
        self._simulator.begin()

    def _put_on_top(self, place: int, top: Sequence[Card]) -> None:
        rest, stacked = self._simulator.library(place), []
        for card in top:
            number = next((number for number in rest if self.cast.id(number) == card.id), None)
            if number is None:
                label = self.cast.decks[place].pool.label(card)
                raise InputError(f"The library of {self.cast.names[place]} has too few of {label}.")
            rest.remove(number)
            stacked.append(number)
        self._simulator.set_library(place, stacked + rest)

    @property
    def over(self) -> bool:
        return self._simulator.over

    @property
    def to_move(self) -> int:
        return int(self._simulator.game.board.to_move)

    def state(self) -> Json:
        return self.narrator.state()

    def view(self, place: int) -> Json:
        """The state with a null for each card that this player may not see."""
        return self.narrator.state(seen_by=place)

    def legal_actions(self) -> list[Json]:
        return list(map(self.narrator.action, self.legal_codes()))

    def legal_codes(self) -> list[int]:
        """The same actions, as the engine writes them."""
        return self._simulator.legal_actions()

    def decide(self) -> Json:
        """What the match's agent for the player to move would do."""
        return self.narrator.action(self._simulator.decide_interruptibly())

    def position(self) -> bytes:
        """For an `Adviser`. It holds every card, the hidden ones too."""
        return self._simulator.position()

    def code_of(self, action: Json) -> int:
        legal = self._simulator.legal_actions()
        chosen = next((code for code in legal if self.narrator.action(code) == action), None)
        if chosen is None:
            raise InputError("The game is over." if self.over else f"{action} is not legal now.")
        return chosen

    def apply(self, action: Json) -> list[Json]:
        """Take an action, and give the events that follow, up to the next decision."""
        return [event.to_dict(self.cast) for event in self.events_of(action)]

    def events_of(self, action: Json) -> list[Event]:
        """The same, with events that know who may hear them."""
        events = self.narrator.retold(
            self._simulator.apply_and_tell(self.code_of(action), self.cast)
        )
        if self.over:
            result = self.result()
            ending = {"ending": result["ending"]}
            events.append(
                Event("end", self.verdict(), result["winner"], details=ending, minor=True)
            )
        return events

    def result(self) -> Json:
        board = self._simulator.game.board
        return {
            "winner": board.winner if board.winner >= 0 else None,
            "winner_name": self.cast.names[board.winner] if board.winner >= 0 else None,
            "ending": self._endings[board.ending],
            "turns": board.turn,
        }

    def verdict(self) -> str:
        _, name, ending, turns = self.result().values()
        if name is not None:
            return f"{name} wins in turn {turns} ({ending})."
        return f"No winner after {turns} turns ({ending})."
