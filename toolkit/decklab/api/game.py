"""`Game`: one game, played from Python a decision at a time."""

from collections.abc import Sequence
from dataclasses import replace

from decklab.engine.lineup import seatings
from decklab.errors import InputError
from decklab.formats import Json
from decklab.model.pool import Deck
from decklab.players.agents import LEARNED, parse_agent
from decklab.run.match import checked_match
from decklab.run.playthrough import Playthrough
from decklab.run.practice import Practice
from decklab.run.simulator import Simulator


class Game:
    """A game between some decks. Its states, actions and events are those of `replay --json`.

    Players are numbered from 0 in the order of the decks, and player `first` starts. `libraries`
    has, for each deck, the ids or names of the cards that lie on top. The rest are shuffled below.
    """

    def __init__(
        self,
        decks: Sequence[Deck],
        seed: int = 0,
        first: int = 0,
        libraries: Sequence[Sequence[str]] | None = None,
    ) -> None:
        self._match = checked_match(decks, "random", seed)
        starters = [seating[0] for seating in seatings(len(decks))]
        if first not in starters:
            raise InputError(f"first must be from 0 to {len(decks) - 1}, not {first!r}.")
        if libraries is not None and len(libraries) != len(decks):
            raise InputError(f"{len(libraries)} libraries were given for {len(decks)} decks.")
        tops = [
            [deck.pool.by_id.get(card) or deck.pool.card(card) for card in library]
            for deck, library in zip(decks, libraries or (), strict=False)
        ]
        self._game = Playthrough(self._match, starters.index(first), tops)
        self._advisers: dict[str, Simulator] = {}

    @property
    def to_move(self) -> int:
        """The player who must decide, who need not be the one on turn."""
        return self._game.to_move

    @property
    def over(self) -> bool:
        return self._game.over

    def result(self) -> Json | None:
        """The last line of `replay --json`, or None while the game goes on."""
        return self._game.result() if self.over else None

    def state(self) -> Json:
        return self._game.state()

    def view(self, player: int) -> Json:
        """The state with None for each card that this player cannot see."""
        if player not in range(len(self._match.decks)):
            raise InputError(f"There is no player {player!r}. They are numbered from 0.")
        return self._game.view(player)

    def legal_actions(self) -> list[Json]:
        return self._game.legal_actions()

    def apply(self, action: Json) -> list[Json]:
        """Take a legal action, and give the events that follow, up to the next decision."""
        return self._game.apply(action)

    def suggest(self, agent: str = LEARNED) -> Json:
        """What one of decklab's players would do now, seeing only what the player to move can."""
        if self.over:
            raise InputError("The game is over.")
        if agent not in self._advisers:
            decks = self._match.decks
            player = Practice(decks[0].pool).given_to(parse_agent(agent))
            self._advisers[agent] = Simulator(
                replace(self._match, agents=[player] * len(decks)).pack()
            )
            self._advisers[agent].deal(0)
        adviser = self._advisers[agent]
        adviser.restore(self._game.position())
        return self._game.narrator.action(adviser.decide_interruptibly())
