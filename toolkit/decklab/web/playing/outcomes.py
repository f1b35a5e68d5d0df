"""What a move would do, as far as its player can know, if nobody answers it."""

from collections.abc import Iterator
from typing import NamedTuple

from decklab.effects.english.phrases import counted, listed
from decklab.engine.records.actions import Move as Kind
from decklab.engine.records.actions import move_of, subject_of
from decklab.engine.records.position import FIRST_CARD, FIRST_PLAYER, NOBODY, Question
from decklab.engine.records.setup import GONE, HAND, SPARE
from decklab.engine.story.naming import Naming
from decklab.engine.story.scene import Face, Scene
from decklab.web.playing.moves import Move, is_forced
from decklab.web.playing.sandbox import Sandbox

# Of a move that chance or a hidden card has a part in, only what happens in all of these is told.
_TRIES = 8
_DECLINED = Question.ANSWER, Question.SPRING, Question.ATTACKERS, Question.BLOCKERS
_FATES = ("falls", "leaves play"), ("to hand", "goes back to hand")


class Effect(NamedTuple):
    """On one piece: a `label` to put on it, and the same as a sentence."""

    piece: int
    label: str
    text: str
    is_loss: bool


class Outcome(NamedTuple):
    effects: list[Effect]
    is_sure: bool


class Outcomes:
    """Of the moves in one position."""

    def __init__(self, sandbox: Sandbox, position: bytes) -> None:
        self._sandbox, self._position, self._game = sandbox, position, sandbox.game
        sandbox.restore(position)
        self._place = self._game.board.to_move
        self._before = sandbox.narrator.scene(self._place)
        self._faces = self._before.faces(only_in_play=True)
        naming = Naming(self._game, sandbox.narrator.cast, self._place)
        pieces = (self._game.pieces[at] for at in self._faces)
        self._names = {at.id: "Your " * (at.side == self._place) + naming.name(at) for at in pieces}

    def of(self, move: Move) -> Outcome:
        effects, is_sure = self._try(move, 0)
        for number in range(1, 1 if is_sure else _TRIES):
            again = self._try(move, number).effects
            effects = [effect for effect in effects if effect in again]
        return Outcome(effects, is_sure)

    def _try(self, move: Move, number: int) -> Outcome:
        sandbox, game = self._sandbox, self._game
        sandbox.imagine(self._position, number)
        dice, turn = game.board.chance.state, game.board.turn
        cards = (at for at in game.pieces if at.id >= FIRST_CARD and at.zone not in (GONE, SPARE))
        unseen = [at for at in cards if not at.seen_by >> self._place & 1]
        sandbox.take(move.action)
        while not sandbox.over and game.board.turn == turn and (reply := self._reply(move)):
            sandbox.take(reply)
        is_revealed = any(at.seen_by >> self._place & 1 and at.zone != HAND for at in unseen)
        after = sandbox.narrator.scene(self._place)
        effects = [*self._on_cards(after, move), *self._on_players(after, move)]
        return Outcome(effects, not is_revealed and game.board.chance.state == dice)

    def _reply(self, move: Move) -> int | None:
        """To a question on the way, unless the outcome hangs on it."""
        board, legal = self._game.board, self._sandbox.legal_actions()
        if move.then in legal:
            return move.then
        if board.question in _DECLINED:
            return legal[0]
        return (
            legal[0] if board.question != Question.ACTION and is_forced(self._game, legal) else None
        )

    def _on_cards(self, after: Scene, move: Move) -> Iterator[Effect]:
        faces = after.faces(only_in_play=True)
        attacked = move.offer.target if move_of(move.action) == Kind.ATTACK else None
        lives = [[side.life for side in scene.sides] for scene in (self._before, after)]
        for number, old in self._faces.items():
            piece, name = self._game.pieces[number], self._names[number]
            is_unhurt = lives[0][piece.side] == lives[1][piece.side]
            if number not in faces:
                label, fate = _FATES[piece.zone == HAND]
                yield Effect(number, label, f"{name} {fate}", True)
            elif changes := _changed_stats(old, faces[number]):
                label = " ".join(f"{was}→{now}" for _, was, now in changes)
                told = listed(f"{stat} {was} to {now}" for stat, was, now in changes)
                is_loss = sum(now - was for _, was, now in changes) < 0
                if number == attacked and changes[-1][2] == 0 and is_unhurt:
                    label, told = "holds at 0", f"{told}, and holds"
                yield Effect(number, label, f"{name} goes from {told}", is_loss)
            elif lost := [at for at in old.labels if at not in faces[number].labels]:
                yield Effect(number, f"−{lost[0]}", f"{name} loses {listed(map(repr, lost))}", True)
            elif number == attacked and is_unhurt:
                yield Effect(number, "holds", f"{name} holds", False)

    def _on_players(self, after: Scene, move: Move) -> Iterator[Effect]:
        cast, score = self._sandbox.narrator.cast, self._sandbox.narrator.score_name
        for place, (old, new) in enumerate(zip(self._before.sides, after.sides, strict=True)):
            who = "You go" if place == self._place else f"{cast.names[place]} goes"
            if new.life != old.life:
                text = f"{who} from {old.life} to {new.life} {score}"
                label = f"{old.life}→{new.life} {score}"
                yield Effect(FIRST_PLAYER + place, label, text, new.life < old.life)
        old_hand, hand = (at.sides[self._place].areas[-1] for at in (self._before, after))
        held = {card.piece for card in old_hand.cards} | {subject_of(move.action)}
        if gained := sum(card.piece not in held for card in hand.cards):
            yield Effect(NOBODY, "", f"You get {counted(gained, 'card')}", False)
        if self._sandbox.over and (winner := self._game.board.winner) >= 0:
            is_won = winner == self._place
            told = "you win" if is_won else "you lose"
            yield Effect(FIRST_PLAYER + self._place, told, told.capitalize(), not is_won)


def _changed_stats(old: Face, new: Face) -> list[tuple[str, int, int]]:
    now = {stat.name: stat.value for stat in new.stats}
    return [
        (at.name, at.value, now[at.name])
        for at in old.stats
        if now.get(at.name, at.value) != at.value
    ]
