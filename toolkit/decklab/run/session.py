"""Plays whole games of any rulebook, or one decision at a time."""

from enum import IntEnum
from typing import Annotated

from decklab.engine.dice import Dice, roll, substream, top_bits
from decklab.engine.flow.dealing import begin, clear_the_table, seat, stack_deck
from decklab.engine.flow.imagining import deal_unseen as deal_unseen_by
from decklab.engine.flow.legal import list_actions
from decklab.engine.flow.running import apply
from decklab.engine.lineup import (
    MAX_DECK_CARDS,
    ChangedSlots,
    Library,
    Lineup,
    shuffle_slots,
)
from decklab.engine.outcomes import TIE, UNDECIDED, UNFINISHED, CardFacts, Outcome
from decklab.engine.records.position import (
    FIRST_CARD,
    IN_OPENING_HAND,
    UNSEEN,
    Game,
    Position,
)
from decklab.engine.records.program import NONE
from decklab.engine.records.reading import cards_in
from decklab.engine.records.setup import DECK, Setup
from decklab.errors import InputError
from decklab.jit.kernels import entry, inline, kernel
from decklab.jit.records import I64, U8, Array, Record
from decklab.players.at_random import Pairings, can_be_paired, paired_action
from decklab.players.beam import USUAL_WIDTH, Beam, Plan
from decklab.players.candidates import list_candidates
from decklab.players.challengers import Candidates
from decklab.players.deeper import Deeper, deeper_action
from decklab.players.judging import Judge, look_around
from decklab.players.network import ONE, chance_of
from decklab.players.plans import planned_action
from decklab.players.playouts import searched_action
from decklab.players.quick import quick_action
from decklab.players.scores import score_of
from decklab.players.standoffs import bolder_action, is_standoff
from decklab.rulebook.limits import MAX_SEATS
from decklab.run.reach import comes_up, note_reach

# Each player of each game has two streams, so that their choices never move a shuffle.
_SHUFFLE, _CHOICES, _STREAMS = range(3)
_CHANCE = 3 * _STREAMS  # Before the fourth player's, where stored games expect it.
_DITHER = 1 << 20
_NEVER = 1 << 30
CERTAIN = 1_000_000


class Method(IntEnum):
    """How a player decides."""

    AT_RANDOM, BY_GLANCE, BY_PLAYOUTS, BY_PLAN = range(4)


class Learner(Record):
    """With no `width`, its beam has the usual one."""

    judge: Judge
    width: U8
    plan: Plan


class Agent(Record):
    method: U8
    iterations: I64
    dice: Dice
    learner: Learner


class Room(Deeper):
    library: Library
    beam: Beam
    challengers: Candidates
    pairings: Pairings


class Session(Record):
    """All that one thread needs to play a match. `number` is that of the game being played."""

    lineup: Lineup
    agents: Annotated[Array[Agent], MAX_SEATS]
    number: I64
    position: Position
    setup: Setup
    room: Room


class _Deficits(Record):
    most: Annotated[Array[I64], MAX_SEATS]


@inline
def game_in(session: Session) -> Game:
    return Game(session.setup, session.position, session.room)


@kernel
def deal_game(session: Session, number: int) -> None:
    game, lineup, seats = game_in(session), session.lineup, session.setup.rules.seats
    seating, stream = number % lineup.seating_count * seats, substream(lineup.seed, number)
    clear_the_table(game)
    session.room.pairings.taken = -1
    session.number, game.board.chance.state = number, substream(stream, _CHANCE)
    for at in range(seats):
        seat(game, lineup.seatings[seating + at], at, lineup.seatings[seating + (at + 1) % seats])
    for side in range(seats):
        first = side * _STREAMS + (side * _STREAMS >= _CHANCE)
        deck, library = lineup.decks[side], session.room.library
        shuffle_slots(deck, substream(stream, first + _SHUFFLE), library)
        stack_deck(game, side, library, deck.size)
        session.agents[side].learner.plan.count, session.agents[side].learner.judge.side = 0, side
        session.agents[side].dice.state = substream(stream, first + _CHOICES)
        session.agents[side].learner.judge.traits.dither = top_bits(substream(stream, _DITHER), 8)


@inline
def choose(session: Session) -> int:
    game, actions, agent = (
        game_in(session),
        session.room.actions,
        session.agents[session.position.to_move],
    )
    if agent.method != Method.AT_RANDOM:
        return _considered_action(session, agent)
    if can_be_paired(game):
        return paired_action(game, session.room.pairings, agent.dice)
    list_actions(game, actions)
    return actions[roll(agent.dice, actions.count)]


@kernel
def _considered_action(session: Session, agent: Agent) -> int:
    game, actions = game_in(session), session.room.actions
    list_candidates(game, actions)
    action = _think(session, agent)
    if is_standoff(game):
        list_candidates(game, actions)
        return bolder_action(game, actions, agent.learner.judge.traits, action)
    return action


@inline
def _think(session: Session, agent: Agent) -> int:
    game, room, judge = game_in(session), session.room, agent.learner.judge
    actions, plan, times, dice = room.actions, agent.learner.plan, agent.iterations, agent.dice
    if agent.method == Method.BY_GLANCE:
        return quick_action(game, actions, judge)
    if agent.method == Method.BY_PLAYOUTS:
        return searched_action(game, actions, judge, room.challengers, room, times, dice)
    if times > 1:
        return deeper_action(game, actions, judge, plan, room.beam, room, times, dice)
    width = agent.learner.width or USUAL_WIDTH
    return planned_action(game, actions, judge, plan, room.beam, width, dice)


@kernel
def _note_deficits(game: Game, deficits: _Deficits) -> None:
    for player in game.players:
        for other in game.players:
            behind = other.tallies[game.rules.score] - player.tallies[game.rules.score]
            deficits.most[player.side] = max(deficits.most[player.side], behind)


@kernel
def _note_cards(session: Session, facts: Array[CardFacts]) -> None:
    game, winner = game_in(session), session.position.winner
    for index in range(FIRST_CARD, game.board.dealt):
        piece = game.pieces[index]
        place = game.cards[piece.printed].place
        card = facts[place * MAX_DECK_CARDS + piece.printed - session.lineup.decks[place].first]
        points = 1 if winner == TIE else 2 * (winner == place)
        if piece.first_seen == UNSEEN:
            card.unseen, card.unseen_points = card.unseen + 1, card.unseen_points + points
        elif piece.first_seen == IN_OPENING_HAND:
            card.opening, card.opening_points = card.opening + 1, card.opening_points + points
        else:
            card.later, card.later_points = card.later + 1, card.later_points + points
        card.played += piece.was_played


@inline
def _play_out(session: Session, detailed: bool, deficits: _Deficits) -> int:
    game, seats, decisions = game_in(session), session.setup.rules.seats, 0
    next_round = seats + 1 if detailed and game.rules.score != NONE else _NEVER
    begin(game)
    while game.board.winner == UNDECIDED:
        if game.board.turn >= next_round:
            _note_deficits(game, deficits)
            next_round += seats
        apply(game, choose(session))
        decisions += 1
    return decisions


@kernel
def _play_game(session: Session, number: int, outcome: Outcome, detailed: bool) -> None:
    board, deficits = session.position, _Deficits()
    deal_game(session, number)
    outcome.decisions = _play_out(session, detailed, deficits)
    outcome.winner, outcome.ending, outcome.turns = board.winner, board.ending, board.turn
    if detailed:
        note_reach(game_in(session), session.lineup.decks[0].size, outcome)
        outcome.deficit = deficits.most[board.winner] if board.winner >= 0 else 0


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
    for index in range(count):
        if session.room.stopped:
            return
        _play_game(session, first + index, outcomes[index], detailed)
        if detailed and session.position.winner != UNFINISHED:
            _note_cards(session, facts)


@entry
def play_changed_games(
    session: Session, first: int, count: int, outcomes: Array[Outcome], changed: ChangedSlots
) -> None:
    """The `outcomes` are another deck's. Each stands unless a changed card comes up."""
    game, lineup = game_in(session), session.lineup
    for index in range(count):
        if session.room.stopped:
            return
        stream = substream(substream(lineup.seed, first + index), _SHUFFLE)
        if comes_up(game, lineup.decks[0], stream, changed, outcomes[index]):
            _play_game(session, first + index, outcomes[index], False)


# The same game, one step at a time.


@entry
def deal(session: Session, number: int) -> None:
    deal_game(session, number)


def library_of(session: Session, side: int) -> list[int]:
    """As it has been dealt, from the top."""
    return [piece.card for piece in cards_in(game_in(session), side, DECK)][::-1]


def set_library(session: Session, side: int, cards: list[int]) -> None:
    game = game_in(session)
    if game.rules.zones[DECK].shared:
        raise InputError("No library can be given: this game's decks are shuffled together.")
    for piece, card in zip(cards_in(game, side, DECK), cards[::-1], strict=True):
        piece.card = piece.printed = card
        piece.keywords = piece.own_keywords = game.cards[card].keywords


@entry
def start(session: Session) -> None:
    begin(game_in(session))


@entry
def find_actions(session: Session) -> None:
    list_actions(game_in(session), session.room.actions)


@entry
def decide(session: Session) -> int:
    return choose(session)


@entry
def take_action(session: Session, action: int) -> None:
    apply(game_in(session), action)


@entry
def deal_unseen(session: Session, dice: Dice) -> None:
    deal_unseen_by(game_in(session), session.position.to_move, dice)


@entry
def chance_to_win(session: Session, side: int) -> int:
    game, judge = game_in(session), session.agents[side].learner.judge
    look_around(game, judge)
    return int(CERTAIN * chance_of(score_of(game, judge) / (ONE * ONE)))
