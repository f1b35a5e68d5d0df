"""The play loop, written once and specialised for each game (see `rules_interface`)."""

from typing import Annotated

from decklab.engine.dice import Dice, substream
from decklab.engine.lineup import Lineup, shuffle_slots
from decklab.engine.outcomes import CardFacts, Outcome
from decklab.engine.player_interface import Agent, Workspace, choose, sit_down
from decklab.engine.rules_interface import (
    Board,
    Game,
    Position,
    Setup,
    View,
    apply,
    begin,
    imagine,
    list_actions,
)
from decklab.engine.state import MAX_DECK_CARDS, MAX_PLAYERS, PLAYING, TIE, UNFINISHED, Copies
from decklab.jit.kernels import entry, inline, kernel
from decklab.jit.native import clear
from decklab.jit.records import I64, Array, Record

# Each player of each game has two streams, so that their choices never move a shuffle.
_SHUFFLE, _CHOICES, _STREAMS = range(3)
_CHANCE = MAX_PLAYERS * _STREAMS
_NEVER = 1 << 30


class Session(Record):
    """All that one thread needs to play a match. `number` is that of the game being played."""

    lineup: Lineup
    agents: Annotated[Array[Agent], MAX_PLAYERS]
    number: I64
    position: Position
    setup: Setup
    workspace: Workspace


class _Details(Record):
    """What a detailed run remembers about a game until its result is known."""

    deficits: Annotated[Array[I64], MAX_PLAYERS]
    opening_hands: Copies


@inline
def game_of(session: Session) -> Game:
    return Game(session.setup, session.position.board, session.position)


@inline
def view_of(session: Session) -> View:
    board = session.position.board
    return View(session.setup, board, session.position.hands[board.to_move])


@kernel
def _deal(session: Session, number: int) -> None:
    lineup, board, seats = session.lineup, session.position.board, session.setup.rules.seats
    clear(session.position)
    session.number, board.winner = number, PLAYING
    seating = number % lineup.seating_count * seats
    board.to_move = lineup.seatings[seating]
    for seat in range(seats):
        board.after[lineup.seatings[seating + seat]] = lineup.seatings[seating + (seat + 1) % seats]
    stream = substream(lineup.seed, number)
    session.position.chance.state = substream(stream, _CHANCE)
    for place in range(seats):
        deck, player = lineup.decks[place], board.players[place]
        player.place, player.library_size = place, deck.size
        for index in range(deck.distinct):
            player.unseen[deck.first + index] = deck.copies[index]
        library = session.position.libraries[place]
        shuffle_slots(deck, substream(stream, place * _STREAMS + _SHUFFLE), library)
        sit_down(session.agents[place], substream(stream, place * _STREAMS + _CHOICES))


@inline
def _decide(session: Session) -> int:
    return choose(
        view_of(session), session.agents[session.position.board.to_move], session.workspace
    )


@kernel
def _note_opening_hands(session: Session, details: _Details) -> None:
    for place in range(session.setup.rules.seats):
        library, size = session.position.libraries[place], session.lineup.decks[place].size
        for index in range(size - session.setup.rules.opening_hand, size):
            details.opening_hands[library[index]] += 1


@kernel
def _note_deficits(board: Board, seats: int, details: _Details) -> None:
    for place in range(seats):
        for other in range(seats):
            behind = board.players[other].life - board.players[place].life
            details.deficits[place] = max(details.deficits[place], behind)


@kernel
def _note_cards(session: Session, details: _Details, facts: Array[CardFacts]) -> None:
    winner = session.position.board.winner
    for place in range(session.setup.rules.seats):
        points = 1 if winner == TIE else 2 * (winner == place)
        hand, deck = session.position.hands[place], session.lineup.decks[place]
        for index in range(deck.distinct):
            card, number = facts[place * MAX_DECK_CARDS + index], deck.first + index
            opening = details.opening_hands[number]
            later = hand.drawn[number] - opening
            unseen = deck.copies[index] - opening - later
            card.opening += opening
            card.opening_points += opening * points
            card.later += later
            card.later_points += later * points
            card.unseen += unseen
            card.unseen_points += unseen * points
            card.played += hand.played[number]


@inline
def _play_out(session: Session, detailed: bool, details: _Details) -> int:
    game, seats = game_of(session), session.setup.rules.seats
    decisions = 0
    next_round = seats + 1 if detailed else _NEVER
    begin(game)
    while game.board.winner == PLAYING:
        if game.board.turn >= next_round:
            _note_deficits(game.board, seats, details)
            next_round += seats
        apply(game, _decide(session))
        decisions += 1
    return decisions


@entry
def play_games(
    session: Session,
    first: int,
    count: int,
    outcomes: Array[Outcome],
    detailed: bool,
    facts: Array[CardFacts],
) -> None:
    """Play `count` games, numbered from `first`. A detailed run adds to each card's facts."""
    board = session.position.board
    for index in range(count):
        if session.workspace.stopped:
            return
        _deal(session, first + index)
        details, outcome = _Details(), outcomes[index]
        if detailed:
            _note_opening_hands(session, details)
        outcome.decisions = _play_out(session, detailed, details)
        outcome.winner, outcome.ending, outcome.turns = board.winner, board.ending, board.turn
        if detailed and board.winner != UNFINISHED:
            _note_cards(session, details, facts)
            if board.winner != TIE:
                outcome.deficit = details.deficits[board.winner]


# The same game, one step at a time.


@entry
def deal(session: Session, number: int) -> None:
    _deal(session, number)


def library_of(session: Session, place: int) -> list[int]:
    """As it has been dealt, from the top."""
    library = session.position.libraries[place]
    return [library[index] for index in reversed(range(session.lineup.decks[place].size))]


def set_library(session: Session, place: int, cards: list[int]) -> None:
    session.position.libraries[place][: len(cards)] = cards[::-1]


@entry
def start(session: Session) -> None:
    begin(game_of(session))


@entry
def find_actions(session: Session) -> None:
    session.workspace.actions.count = 0
    list_actions(view_of(session), session.workspace.actions)


@entry
def decide(session: Session) -> int:
    return _decide(session)


@entry
def take_action(session: Session, action: int) -> None:
    apply(game_of(session), action)


@entry
def deal_unseen(session: Session, dice: Dice) -> None:
    imagined = Position()
    imagine(view_of(session), imagined, dice)
    session.position = imagined
