"""An action is one integer: a move, the pieces that it is by and at, and an option."""

from enum import IntEnum, auto

from decklab.engine.records.position import MAX_ACTIONS, Actions
from decklab.jit.kernels import inline

NO_ACTION = 0
_FIELD = 0xFFFF
# How a card is played: a lane, these bits, and above them a site. For SWITCH it is the new
# position or site, and for ACTIVATE the ability.
LANE, DEFENDING, FACE_DOWN = 7, 8, 16
SITE_SHIFT = 5
# A move of the game's Python is an ACTIVATE, whose option is this, its index and its nth number.
_OWN, _NTH = 1 << 14, 15


class Move(IntEnum):
    DONE = auto()  # With a phase, with answering, or with declaring or choosing.
    PLAY = auto()
    ACTIVATE = auto()
    ATTACK = auto()
    BLOCK = auto()
    SWITCH = auto()
    REVEAL = auto()
    CHOOSE = auto()
    REPLY = auto()


@inline
def action_of(move: int, subject: int, target: int, option: int) -> int:
    return move | subject << 8 | target << 24 | option << 40


@inline
def offer_if(
    is_legal: bool, actions: Actions, move: int, subject: int, target: int, option: int
) -> None:
    """With no branch, since the processor could not foresee it."""
    at = actions.count & (MAX_ACTIONS - 1)
    actions[at], actions.count = action_of(move, subject, target, option), at + is_legal


@inline
def offer(actions: Actions, move: int, subject: int, target: int, option: int) -> None:
    offer_if(True, actions, move, subject, target, option)


@inline
def move_of(action: int) -> int:
    return action & 0xFF


@inline
def subject_of(action: int) -> int:
    return action >> 8 & _FIELD


@inline
def target_of(action: int) -> int:
    return action >> 24 & _FIELD


@inline
def option_of(action: int) -> int:
    return action >> 40


@inline
def site_of(action: int) -> int:
    return option_of(action) >> SITE_SHIFT


@inline
def own_option(index: int, nth: int) -> int:
    return _OWN | index | nth << _NTH


@inline
def is_own_move(action: int) -> bool:
    return option_of(action) & _OWN != 0


@inline
def own_move_of(action: int) -> int:
    return option_of(action) & _OWN - 1


@inline
def nth_number_of(action: int) -> int:
    return option_of(action) >> _NTH
