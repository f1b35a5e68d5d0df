"""A game in which a person has the first deck. All that leaves here is what that seat may see."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from decklab.engine.events import Event
from decklab.engine.records.actions import Move as Kind
from decklab.engine.records.actions import move_of, subject_of
from decklab.engine.records.position import Piece, Question
from decklab.engine.records.setup import BLOCKERS
from decklab.engine.story.naming import Naming
from decklab.engine.story.scene import Scene
from decklab.engine.story.teaching import ending_in_english
from decklab.errors import InputError
from decklab.formats import Json
from decklab.render.board import Board, face_to_json, key_of, story_of
from decklab.run.match import Match
from decklab.run.playthrough import Playthrough
from decklab.web.playing.coach import Choice, Coach
from decklab.web.playing.hindrances import Hindrances
from decklab.web.playing.moves import (
    Move,
    is_forced,
    is_played_with_position,
    moves_of,
    standing,
    swap_of,
    to_be_positioned,
    to_be_swapped,
)
from decklab.web.playing.outcomes import Outcomes
from decklab.web.playing.sandbox import Sandbox

SEAT = 0
_COLOURS = "#2f6fb5", "#b3402e", "#2e8b6b", "#b8860b"


@dataclass(frozen=True)
class _Step:
    """One or more decisions that are to become a frame."""

    actor: int
    turn: int
    story: list[str]
    events: list[Event]


class Seat:
    """A frame is the table after a decision. The others play on until the person has a choice."""

    def __init__(self, match: Match, actions: Sequence[Json] = (), resigned: bool = False) -> None:
        self.match, self.resigned = match, resigned
        self.actions: list[Json] = []
        self._game = game = Playthrough(match, match.seed % match.block)
        self._narrator, self._board = game.narrator, Board(game.narrator, SEAT)
        self._choices: list[Choice] = []
        self._frames: list[Json] = []
        # The question that each player last answered, and the action that they are carrying out.
        self._asked: dict[int, int] = {}
        self._doing: dict[int, int] = {}
        # The person's answers to questions that their move has yet to bring.
        self._meant: set[int] = set()
        first = game.first_player
        story = [f"{game.cast.names[first]} goes first."]
        self._unshown: _Step | None = _Step(first, game.narrator.game.board.turn, story, [])
        self._scene: Scene = game.narrator.scene(SEAT)
        for action in actions:
            if game.over:  # A loop that wins once went on for longer.
                break
            if game.to_move != SEAT:
                game.decide()  # So that its dice and its plans are as they were.
            self._take(game.code_of(action))
        self._play_on()

    @property
    def over(self) -> bool:
        return self.resigned or self._game.over

    @property
    def moves(self) -> list[int]:
        """The person's own, from which all else follows."""
        return [choice.taken for choice in self._choices]

    def move(self, index: int, switched: Collection[str] = ()) -> None:
        """`switched` has the keys of the cards that change position, or that a mulligan swaps."""
        move, game = self._move(index), self._narrator.game
        if hand := to_be_swapped(self._narrator):
            return self._swap([at for at in hand if self._board.keys[at.id] in switched], move)
        positions = {
            standing(piece.id, piece.defending != (self._board.keys[piece.id] in switched))
            for piece in to_be_positioned(game)
        }
        if not positions:
            self._take(move.action)
        self._meant |= positions | ({move.then} if move.then else set())
        return self._play_on()

    def _swap(self, cards: Sequence[Piece], keeping: Move) -> None:
        for piece in cards:
            self._take(swap_of(self._narrator.game, self._game.legal_codes(), piece))
        if self._game.to_move == SEAT and to_be_swapped(self._narrator):
            self._take(keeping.action)
        self._play_on()

    def taken_back(self) -> "Seat":
        if self.resigned:
            return Seat(self.match, self.actions)
        made = [choice for choice in self._choices if not choice.follows]
        if not made:
            raise InputError("You have made no move yet.")
        seat = Seat(self.match, self.actions[: made[-1].actions])
        if seat._narrator.game.board.question == Question.TARGET:  # Such as a creature's tribute.
            later = (at.taken for at in self._choices if at.actions > made[-1].actions)
            seat._meant = {*self._meant, *later}
        return seat

    def to_json(self) -> Json:
        asked = {"prompt": None, "moves": []} if self.over else self._question()
        return {
            **asked,
            **self._ending(),
            **self._board.to_json(),
            "colours": _COLOURS[: len(self.match.decks)],
            "agents": [agent.name for agent in self.match.agents],
            "frames": self._frames,
            "sides": self._frames[-1]["sides"],
            "turn": self._narrator.game.board.turn,
            "made": sum(not choice.follows for choice in self._choices),
        }

    def outcomes(self, indices: Sequence[int]) -> list[Json]:
        """What each of some moves would do."""
        moves, outcomes = self._moves(), Outcomes(self._sandbox, self._game.position())
        return [
            {
                "sure": outcome.is_sure,
                "effects": [
                    {
                        "key": self._key(at.piece),
                        "label": at.label,
                        "text": at.text,
                        "loss": at.is_loss,
                    }
                    for at in outcome.effects
                ],
            }
            for outcome in (outcomes.of(self._move(index, moves)) for index in indices)
        ]

    def hint(self) -> Json:
        if self.over:
            raise InputError("The game is over.")
        return Coach(self.match).hint(self._game.position(), self._moves(), self._board.keys)

    def review(self, tell: Callable[[float], None]) -> Iterator[Json]:
        yield from Coach(self.match).review(list(self._choices), tell)

    @cached_property
    def _sandbox(self) -> Sandbox:
        return Sandbox(self.match)

    def _moves(self) -> list[Move]:
        return [] if self.over else moves_of(self._narrator, self._game.legal_codes())

    def _move(self, index: int, moves: Sequence[Move] | None = None) -> Move:
        moves = self._moves() if moves is None else moves
        if not 0 <= index < len(moves):
            raise InputError("That move cannot be made now.")
        return moves[index]

    def _play_on(self) -> None:
        game = self._game
        while not self.over:
            if game.to_move != SEAT:
                self._take(game.code_of(game.decide()))
                continue
            legal, question = game.legal_codes(), self._narrator.game.board.question
            if question == Question.ACTION:
                self._meant.clear()
            if known := self._meant.intersection(legal):
                self._meant -= known
                self._take(known.pop())
            elif is_forced(self._narrator.game, legal):
                self._take(legal[0])
            else:
                break
        self._show()

    def _take(self, code: int) -> None:
        game, actor, board = self._game, self._game.to_move, self._narrator.game.board
        follows, turn = self._follows(actor, code), board.turn
        is_swapping = self._narrator.prompts().is_swapping
        if actor == SEAT and not is_forced(self._narrator.game, game.legal_codes()):
            if not follows:
                self._show()
            place = len(self.actions), len(self._frames) - 1, self._board.keys
            self._choices.append(Choice(*place, game.position(), code, follows))
        self._asked[actor] = board.question
        if board.question in (Question.ACTION, Question.ANSWER):
            self._doing[actor] = code
        self.actions.append(self._narrator.action(code))
        events = game.events_of(self.actions[-1])
        # A mulligan is told once, by what it does.
        story = story_of(events[is_swapping:], self._scene, SEAT)
        if is_swapping and not follows and move_of(code) == Kind.DONE:
            story.insert(0, f"{game.cast.names[actor]} keeps their hand.")
        secret, step = events[0].secret, self._unshown
        # A frame, or a face kept for one, would show that there was something to decide.
        is_secret = secret and SEAT not in secret.known_to and not secret.others_hear
        if step and (is_secret or (follows and step.actor == actor)):
            step.story.extend(story)
            step.events.extend(events)
        else:
            self._show()
            self._unshown = _Step(actor, turn, story, events)
        self._scene = self._narrator.scene(SEAT)

    def _follows(self, actor: int, code: int) -> bool:
        """Whether a position, or a part of a mulligan, is one step with the last action."""
        game, last = self._narrator.game, self._doing.get(actor, 0)
        if game.board.question == Question.ARRIVAL:
            is_its_play = (move_of(last), subject_of(last)) == (Kind.PLAY, subject_of(code))
            return is_its_play and is_played_with_position(game, game.pieces[subject_of(code)])
        is_in_parts = game.board.question == Question.POSITION or to_be_swapped(self._narrator)
        return bool(is_in_parts) and game.board.question == self._asked.get(actor)

    def _show(self) -> None:
        if step := self._unshown:
            told = {"turn": step.turn, "actor": step.actor, "story": step.story}
            self._frames.append(told | self._board.frame(self._scene, step.events))
        self._unshown = None

    def _key(self, spot: int | str | None) -> str | None:
        return key_of(spot, self._board.keys)

    def _question(self) -> Json:
        game, prompts = self._narrator.game, self._narrator.prompts()
        positioned = [self._key(piece.id) for piece in to_be_positioned(game)]
        hindrances = Hindrances(self._narrator).of(self._game.legal_codes())
        return {
            "question": Question(game.board.question).name.lower(),
            "prompt": "Set this turn's positions." if positioned else prompts.prompt(),
            "asker": None if positioned else self._card(prompts.asker()),
            "answered": self._card(prompts.answered()),
            "positioned": positioned,
            "swappable": [self._key(piece.id) for piece in to_be_swapped(self._narrator)],
            "has_blockers": game.rules.combat.style == BLOCKERS,
            "moves": list(map(self._offer, self._moves())),
            "hindrances": {self._key(piece): why for piece, why in hindrances.items()},
        }

    def _card(self, number: int) -> Json | None:
        """With its face, since it may lie in a pile."""
        game = self._narrator.game
        piece, naming = game.pieces[number], Naming(game, self._narrator.cast, SEAT)
        if not number or not (piece.in_play or naming.sees(piece)):
            return None
        return {
            "key": self._key(number),
            "face": face_to_json(self._narrator.faces.of(piece, naming)),
        }

    def _offer(self, move: Move) -> Json:
        offer = move.offer
        return {
            "text": offer.text,
            "brief": offer.brief or offer.text,
            "sources": list(map(self._key, offer.sources)),
            "target": self._key(offer.target),
            "face": offer.face and face_to_json(offer.face),
            "kind": Kind(move_of(move.action)).name.lower(),
        }

    def _ending(self) -> Json:
        if self.resigned or not self.over:
            verdict = "You resigned." if self.resigned else None
            return {
                "verdict": verdict,
                "won": False,
                "winner": None,
                "reason": "",
                "resigned": self.resigned,
            }
        result = self._game.result()
        name, turns = result["winner_name"], result["turns"]
        who = "You win" if result["winner"] == SEAT else f"{name or 'Nobody'} wins"
        return {
            "verdict": f"{who} in turn {turns}.",
            "won": result["winner"] == SEAT,
            "winner": result["winner"],
            "reason": ending_in_english(self.match.game.book, result["ending"]),
        }
