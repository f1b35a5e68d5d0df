"""The hint, and the review of a finished game."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from decklab.engine.records.actions import Move as Kind
from decklab.engine.records.actions import move_of, option_of, subject_of, target_of
from decklab.engine.records.position import Question
from decklab.engine.story.naming import Naming
from decklab.formats import Json
from decklab.render.board import key_of
from decklab.run.adviser import Adviser
from decklab.run.match import Match
from decklab.stats.paired import mean_difference, pooled
from decklab.web.playing.moves import Move, to_be_swapped
from decklab.web.playing.sandbox import Sandbox

# A move is called costly only if it surely lost this much of the chance to win.
_LEAST_COST = 0.01


@dataclass(frozen=True)
class Choice:
    """One of the person's decisions, after so many of all the actions and at a frame.

    `keys` are those of that frame's cards. One that `follows` was made together with the last.
    """

    actions: int
    frame: int
    keys: dict[int, str]
    position: bytes
    taken: int
    follows: bool


class Coach:
    """Not to be shared between threads."""

    def __init__(self, match: Match) -> None:
        self._adviser, self._sandbox = Adviser(match), Sandbox(match)

    def hint(self, position: bytes, moves: Sequence[Move], keys: dict[int, str]) -> Json:
        """Where positions are set or cards are swapped, it names those to switch."""
        adviser, sandbox = self._adviser, self._sandbox
        best = adviser.best_action(position)
        chance = float(adviser.chances_after(position, best).mean())
        sandbox.imagine(position, 0)
        place = sandbox.game.board.to_move
        if self._is_switching(place):
            switched = [keys[piece] for piece in self._switches(place, best)]
            return {"move": 0, "chance": chance, "switched": switched}
        own = [index for index, move in enumerate(moves) if move.action == best]
        if len(own) > 1:
            sandbox.take(best)
            while sandbox.asks(place, Question.TARGET):  # Its costs come first.
                sandbox.take(adviser.best_action(sandbox.position()))
            if sandbox.asks(place, Question.ARRIVAL):
                then = adviser.best_action(sandbox.position())
                own = [index for index in own if moves[index].then == then] or own
        return {"move": own[0], "chance": chance, "switched": []}

    def _is_switching(self, place: int) -> bool:
        sandbox = self._sandbox
        is_swapping = sandbox.asks(place, Question.TARGET) and to_be_swapped(sandbox.narrator)
        return bool(is_swapping) or sandbox.asks(place, Question.POSITION)

    def _switches(self, place: int, best: int) -> Iterator[int]:
        """The engine asks card by card. `best` is the first answer."""
        sandbox = self._sandbox
        while True:
            piece = sandbox.game.pieces[subject_of(best)]
            if move_of(best) == Kind.CHOOSE:
                yield target_of(best)
            elif move_of(best) == Kind.SWITCH and piece.defending != bool(option_of(best)):
                yield piece.id
            sandbox.take(best)
            if not self._is_switching(place):
                return
            best = self._adviser.best_action(sandbox.position())

    def review(self, choices: Sequence[Choice], tell: Callable[[float], None]) -> Iterator[Json]:
        """Each move's chance of winning, and what it cost if a surely better one was there."""
        adviser, moves = self._adviser, []
        for done, choice in enumerate(choices):
            tell(done / len(choices))
            chances = adviser.chances_after(choice.position, choice.taken)
            move = {
                "frame": choice.frame,
                "taken": self._shown(choice, choice.taken),
                "chance": float(chances.mean()),
            }
            if (best := adviser.best_action(choice.position)) != choice.taken:
                gains = adviser.chances_after(choice.position, best) - chances
                cost = pooled([mean_difference(gains)])
                if cost.low > _LEAST_COST:
                    move |= {"cost": cost.value, "better": self._shown(choice, best)}
            moves.append(move)
        yield {"moves": moves}

    def _shown(self, choice: Choice, action: int) -> Json:
        sandbox, game = self._sandbox, self._sandbox.game
        sandbox.restore(choice.position)
        ((text, sources, target, _, brief),) = sandbox.narrator.offers([action])
        if game.board.question in (Question.POSITION, Question.ARRIVAL):
            piece = game.pieces[subject_of(action)]
            name = Naming(game, sandbox.narrator.cast, piece.side).name(piece)
            text, sources = f"{text} for {name}", [piece.id]
        source = key_of(sources[0], choice.keys) if sources else None
        return {"text": brief or text, "source": source, "target": key_of(target, choice.keys)}
