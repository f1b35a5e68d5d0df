"""A game in which a person has the first deck. All that leaves here is what that seat may see."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from decklab.engine.narration import HAND, Spot
from decklab.errors import InputError
from decklab.formats import Json
from decklab.render.board import Board
from decklab.render.colours import deck_colours
from decklab.run.adviser import Adviser
from decklab.run.match import Match
from decklab.run.playthrough import Playthrough
from decklab.stats.paired import mean_difference, pooled

SEAT = 0
# A move is called costly only if it surely lost this much of the chance to win.
_LEAST_COST = 0.01


@dataclass(frozen=True)
class _Choice:
    """One of the person's decisions, after so many of all the actions and at a frame."""

    actions: int
    frame: int
    position: bytes
    taken: int
    texts: dict[int, str]


@dataclass(frozen=True)
class _Step:
    """A decision that is to become a frame."""

    actor: int
    turn: int
    before: Json
    action: Json
    story: list[str]


class Seat:
    """A frame is the table after a decision. The others play on until the person must decide."""

    def __init__(self, match: Match, actions: Sequence[Json] = (), resigned: bool = False) -> None:
        self.match, self.resigned = match, resigned
        self.actions: list[Json] = []
        self._game = game = Playthrough(match, match.seed % match.block)
        self._board, self._view = Board(game.narrator), game.view(SEAT)
        self._choices: list[_Choice] = []
        self._frames: list[Json] = []
        first = game.first_player
        story = [f"{game.cast.names[first]} goes first."]
        self._unshown: _Step | None = _Step(first, 1, self._view, {"type": "start"}, story)
        for action in actions:
            if game.over:  # A loop that wins once went on for longer.
                break
            if self._view["to_move"] != SEAT:
                game.decide()  # So that its dice and its plans are as they were.
            self._take(action)
        self._let_others_play()

    @property
    def over(self) -> bool:
        return self.resigned or self._game.over

    @property
    def moves(self) -> list[int]:
        """The person's own, from which all else follows."""
        return [choice.taken for choice in self._choices]

    def move(self, index: int) -> None:
        legal = [] if self.over else self._game.legal_actions()
        if not 0 <= index < len(legal):
            raise InputError("That move cannot be made now.")
        self._take(legal[index])
        self._let_others_play()

    def taken_back(self) -> "Seat":
        if self.resigned:
            return Seat(self.match, self.actions)
        if not self._choices:
            raise InputError("You have made no move yet.")
        return Seat(self.match, self.actions[: self._choices[-1].actions])

    def to_json(self) -> Json:
        names, sides = self._game.cast.names, self._sides()
        winner = self._game.result()["winner"]
        return {
            "names": names,
            "colours": list(deck_colours(names).values()),
            "agents": [agent.name for agent in self.match.agents],
            "score": self._game.narrator.score_name or None,
            "frames": self._frames,
            "sides": sides,
            "turn": self._view["turn"],
            "made": len(self.moves),
            "prompt": None if self.over else self._game.narrator.prompt(self._view),
            "moves": []
            if self.over
            else [self._offer(at, sides) for at in self._game.legal_actions()],
            "verdict": "You resigned."
            if self.resigned
            else self._game.verdict()
            if self.over
            else None,
            "won": self._game.over and winner == SEAT,
            "areas": self._board.areas.items,
            "faces": self._board.faces.items,
        }

    def hint(self) -> Json:
        if self.over:
            raise InputError("The game is over.")
        adviser, position = Adviser(self.match), self._game.position()
        best = adviser.best_action(position)
        codes = list(map(self._game.code_of, self._game.legal_actions()))
        chance = float(adviser.chances_after(position, best).mean())
        return {"move": codes.index(best), "chance": chance}

    def review(self, tell: Callable[[float], None]) -> Iterator[Json]:
        """Each move's chance of winning, and what it cost if a surely better one was there."""
        adviser, moves = Adviser(self.match), []
        for done, choice in enumerate(self._choices):
            tell(done / len(self._choices))
            chances = adviser.chances_after(choice.position, choice.taken)
            move = {
                "frame": choice.frame,
                "text": choice.texts[choice.taken],
                "chance": float(chances.mean()),
            }
            if (best := adviser.best_action(choice.position)) != choice.taken:
                gains = adviser.chances_after(choice.position, best) - chances
                cost = pooled([mean_difference(gains)])
                if cost.low > _LEAST_COST:
                    move |= {"cost": cost.value, "better": choice.texts[best]}
            moves.append(move)
        yield {"moves": moves}

    def _let_others_play(self) -> None:
        while not self.over and self._view["to_move"] != SEAT:
            self._take(self._game.decide())
        self._show()

    def _take(self, action: Json) -> None:
        game, before = self._game, self._view
        if before["to_move"] == SEAT:
            self._show()
            self._choices.append(self._choice(action))
        events = game.events_of(action)
        self.actions.append(action)
        story = list(filter(None, (event.told_to(SEAT) for event in events)))
        secret = events[0].secret
        if self._unshown and secret and SEAT not in secret.known_to and not secret.others_hear:
            # A frame, or a face kept for one, would show that there was something to decide.
            self._unshown.story.extend(story)
        else:
            self._show()
            self._unshown = _Step(before["to_move"], before["turn"], before, action, story)
        self._view = game.view(SEAT)

    def _show(self) -> None:
        if step := self._unshown:
            told = {"turn": step.turn, "actor": step.actor, "story": step.story}
            self._frames.append(told | self._board.after(step.before, step.action, self._view))
        self._unshown = None

    def _choice(self, action: Json) -> _Choice:
        game = self._game
        texts = {
            game.code_of(at): game.narrator.offer(self._view, at).text
            for at in game.legal_actions()
        }
        place = len(self.actions), len(self._frames) - 1
        return _Choice(*place, game.position(), game.code_of(action), texts)

    def _sides(self) -> list[Json]:
        return self._board.sides(self._view)

    def _offer(self, action: Json, sides: list[Json]) -> Json:
        def placed(spot: Spot) -> Spot:
            last = len(sides[spot.place]["areas"]) - 1
            return spot._replace(area=last) if spot.area == HAND else spot

        offer = self._game.narrator.offer(self._view, action)
        return {
            "text": offer.text,
            "sources": list(map(placed, offer.sources)),
            "target": offer.target,
            "face": offer.face and vars(offer.face),
            "ends_turn": action["type"] in ("end-turn", "end-phase"),
        }
