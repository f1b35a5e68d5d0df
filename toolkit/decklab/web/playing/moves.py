"""A person's moves. One may be several of the engine's actions, and some actions need no asking."""

from collections.abc import Sequence
from typing import NamedTuple

from decklab.engine.records.actions import DEFENDING, action_of, move_of, subject_of, target_of
from decklab.engine.records.actions import Move as Kind
from decklab.engine.records.position import NOBODY, Game, Job, Piece, Question
from decklab.engine.records.reading import card_of
from decklab.engine.records.setup import POSITIONS
from decklab.engine.story.narrator import Narrator
from decklab.engine.story.scene import Offer


class Move(NamedTuple):
    """An `action`, and the one that `then` gives its creature a position as it arrives."""

    offer: Offer
    action: int
    then: int | None = None


def moves_of(narrator: Narrator, legal: Sequence[int]) -> list[Move]:
    """A turn's positions are one move, and so is a mulligan. Each names the cards to switch."""
    game, moves = narrator.game, []
    if game.board.question == Question.POSITION:
        return [Move(Offer("Confirm the positions"), legal[0])]
    if narrator.prompts().is_swapping:
        return [Move(Offer("Keep this hand"), legal[0])]
    for action, offer in zip(legal, narrator.offers(legal), strict=True):
        piece = game.pieces[subject_of(action)]
        if move_of(action) != Kind.PLAY or not is_played_with_position(game, piece):
            moves.append(Move(offer, action))
            continue
        for name in ("attack", "defense"):
            both = offer._replace(text=f"{offer.text} in {name} position")
            moves.append(Move(both, action, standing(piece.id, name == "defense")))
    return moves


def standing(piece: int, is_defending: bool) -> int:
    """The action that answers the question of a position."""
    return action_of(Kind.SWITCH, piece, NOBODY, DEFENDING * is_defending)


def is_played_with_position(game: Game, piece: Piece) -> bool:
    """Where the engine asks for it afterwards, once any costs are paid."""
    is_asked = game.rules.combat.style == POSITIONS and game.rules.asks_one_by_one
    return is_asked and card_of(game, piece).is_creature


def to_be_positioned(game: Game) -> list[Piece]:
    """The creatures whose positions are being set."""
    if game.board.question != Question.POSITION:
        return []
    tasks = (at for at in game.tasks if at.job == Job.STAND and at.option == Question.POSITION)
    return [game.pieces[task.holder] for task in tasks if game.pieces[task.holder].in_play]


def to_be_swapped(narrator: Narrator) -> list[Piece]:
    """The cards that a mulligan may still put back."""
    game = narrator.game
    left = list(game.picked)[game.board.options_at :] if narrator.prompts().is_swapping else []
    return [game.pieces[at] for at in left]


def swap_of(game: Game, legal: Sequence[int], piece: Piece) -> int:
    """One action stands for all the copies of a card."""
    choices = (at for at in legal if move_of(at) == Kind.CHOOSE)
    return next(at for at in choices if game.pieces[target_of(at)].card == piece.card)


def is_forced(game: Game, legal: Sequence[int]) -> bool:
    """Whether there is nothing to choose. A turn is never ended for its player."""
    board = game.board
    if board.question == Question.ACTION:
        return len(legal) == 1 and board.phase + 1 < game.rules.phases
    if board.question == Question.TARGET and not board.may_stop:
        options = list(game.picked)[board.options_at :]
        if len(options) <= board.wanted and all(game.pieces[at].in_play for at in options):
            return True
    return len(legal) == 1
