"""The invariants as compiled code, so that they can be held at every move of very many games."""

from enum import IntEnum
from typing import Annotated

from decklab.engine import play
from decklab.engine.state import MAX_CARDS, PLAYING
from decklab.games.living_hell.game import GAME
from decklab.games.living_hell.rules.cards import FACE_DOWN
from decklab.games.living_hell.rules.state import NOBODY, Game, support_card
from decklab.jit.kernels import entry, kernel
from decklab.jit.records import I32, Array, Record
from decklab.run.machine import modules_of

_play = modules_of(GAME)[play]
Session, game_of = _play.Session, _play.game_of
deal, start, decide, take_action = _play.deal, _play.start, _play.decide, _play.take_action

_MOST_DECISIONS_IN_TURN = 10_000


class Fault(IntEnum):
    NONE, CARD_LOST_OR_DOUBLED, SLOT_OVERFILLED, ENDLESS_TURN, UNSEEN_MISCOUNTED = range(5)


class _Counts(Record):
    of: Annotated[Array[I32], MAX_CARDS]


@kernel
def _count_side(game: Game, side: int, counts: _Counts) -> int:
    player, hand, unseen = game.players[side], game.hands[side], _Counts()
    for index in range(player.library_size):
        unseen.of[game.libraries[side][index]] += 1
    for index, support in enumerate(player.supports):
        unseen.of[support_card(game, side, index)] += support.card == FACE_DOWN
        counts.of[support.card] += 1
    for creature in player.creatures:
        counts.of[creature.card] += 1
    counts.of[player.boost.card] += player.boost_count
    for number in range(game.cards.count):
        if unseen.of[number] + hand.copies[number] != player.unseen[number]:
            return Fault.UNSEEN_MISCOUNTED
        piles = player.graveyard.copies[number] + player.discards.copies[number]
        counts.of[number] += player.unseen[number] + piles
    too_many_supports = player.supports.count > game.rules.support_slots
    is_overfilled = player.creatures.count > game.rules.creature_slots or too_many_supports
    return Fault.SLOT_OVERFILLED if is_overfilled else Fault.NONE


@kernel
def _fault_in(session: Session) -> int:
    game, counts = game_of(session), _Counts()
    fault = max(_count_side(game, 0, counts), _count_side(game, 1, counts))
    for card in game.cards:
        found = counts.of[card.number] + game.board.exiled[card.number]
        found += game.board.arriving != NOBODY and game.board.arriving == card.number
        deck = session.lineup.decks[card.owner]
        if not card.is_token and found != deck.copies[card.number - deck.first]:
            return max(fault, Fault.CARD_LOST_OR_DOUBLED)
    return fault


@entry
def first_fault(session: Session, games: int) -> int:
    """`session.number` is then the game that has it."""
    board = session.position.board
    for number in range(games):
        deal(session, number)
        start(session)
        turn = decisions = 0
        while board.winner == PLAYING:
            turn, decisions = board.turn, decisions * (board.turn == turn) + 1
            take_action(session, decide(session))
            fault = (
                Fault.ENDLESS_TURN if decisions > _MOST_DECISIONS_IN_TURN else _fault_in(session)
            )
            if fault:
                return fault
    return Fault.NONE


def entries():
    return {"first_fault": first_fault}
