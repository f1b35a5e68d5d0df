"""Plays one match under the engine's checks, and says in words what went wrong."""

from collections.abc import Iterator

from decklab.engine.events import Cast
from decklab.engine.outcomes import UNFINISHED
from decklab.engine.story.cast import BookCast
from decklab.jit.program import Build, chosen_build
from decklab.run.audit import Audit, Fault, Usage
from decklab.run.match import Match
from decklab.run.simulator import Simulator

# A game's views are compared for so many decisions, or letters: a table can hold 1,000 cards.
_MOST_DECISIONS, _MOST_LETTERS = 500, 3_000_000
_BUG = " That is a fault of decklab's own. Please report it, with this pool."
_WORDS = {
    Fault.LOST_OR_DOUBLED: "A card was lost or doubled in turn {turn}." + _BUG,
    Fault.MISPLACED: "{card} was not where the game had it, in the {zone}, in turn {turn}." + _BUG,
    Fault.OVER_A_LIMIT: "The {zone} held more cards than its limit in turn {turn}.",
    Fault.WRONGLY_SEEN: "The wrong players could see {card}, in the {zone}, in turn {turn}." + _BUG,
    Fault.MISCOUNTED: "What stood on the {zone} was counted wrongly in turn {turn}." + _BUG,
    Fault.NEVER_ENDS: "Turn {turn} never ended.",
}
_TURN_LIMIT = (
    "A game was still going at the limit of {turn:,} turns. Something must bring every game to an "
    "end, such as an empty deck that loses, or a tie-break."
)
_LOOP = "Turn {turn} looped without end, through {holder}, and nobody won by it."
_SHOWS = "What {name} sees or may do in turn {turn} depends on cards that are hidden from them."


class Trial:
    """`faults` has a kind, a text and a game's index for each. `played` are ids of cards."""

    def __init__(self, match: Match) -> None:
        build = Build.PYTHON if chosen_build() is Build.PYTHON else Build.CHECKED
        self._match, self._simulator = match, Simulator(match.pack(), build)
        self._narrator = match.game.narrator(self._simulator.game, Cast(match.decks))
        self.cast, self.usage = self._narrator.cast, Usage()
        self.faults: list[tuple[str, str, int]] = []
        self.decisions, self.played = 0, set[str]()

    @property
    def fired(self) -> list[bool]:
        """For each ability."""
        return self._simulator.session.room.fired[:]

    @property
    def made(self) -> list[bool]:
        """For each move of its Python."""
        return self._simulator.session.room.own.made[:]

    def play(self, games: int, with_views: bool) -> None:
        for index in range(games):
            try:
                found = [
                    *self._play(index),
                    *(self._compare_views(index) if with_views and not index else ()),
                ]
            except IndexError:
                found = [("bounds", "The engine broke one of its own bounds." + _BUG)]
            self.faults += [(kind, text, index) for kind, text in found]
        cards = zip(self.cast.cards, self.usage.cards[:], strict=False)
        self.played |= {card.id for card, is_used in cards if is_used}

    def _play(self, index: int) -> Iterator[tuple[str, str]]:
        audit, cast = Audit(), self.cast
        self._simulator.call("audit_game", index, audit, self.usage)
        self.decisions += audit.decisions
        if audit.fault:
            fault, zone = Fault(audit.fault), cast.numbering.zones[audit.zone]
            text = _WORDS[fault].format(turn=audit.turn, zone=zone, card=cast.label(audit.card))
            yield fault.name.lower().replace("_", "-"), text
        elif audit.winner == UNFINISHED:
            yield self._why_unfinished(cast, audit.turn)

    def _why_unfinished(self, cast: BookCast, turn: int) -> tuple[str, str]:
        if turn == cast.book.end.turn_limit:
            return "turn-limit", _TURN_LIMIT.format(turn=turn)
        origin = cast.origins[self._simulator.session.room.last_fired]
        holder = (
            f'the keyword "{origin.keyword}"' if origin.keyword else f'the rule "{origin.rule}"'
        )
        return "loop", _LOOP.format(
            turn=turn, holder=holder if origin.card is None else cast.label(origin.card)
        )

    def _compare_views(self, index: int) -> Iterator[tuple[str, str]]:
        """Nothing that the player to move is told may change when what they cannot see does."""
        game, board = self._simulator, self._simulator.game.board
        game.deal(index)
        game.begin()
        letters = 0
        for deal in range(_MOST_DECISIONS):
            if game.over or letters > _MOST_LETTERS:
                return
            position, told = game.position(), self._told()
            letters += len(str(told))
            game.deal_unseen(deal)
            if self._told() != told:
                yield (
                    "hidden-card-shows",
                    _SHOWS.format(name=self.cast.names[board.to_move], turn=board.turn),
                )
                return
            game.restore(position)
            game.take(game.decide())

    def _told(self) -> object:
        actions = map(self._narrator.action, self._simulator.legal_actions())
        return self._narrator.state(self._simulator.game.board.to_move), sorted(map(str, actions))
