"""The play loop, written once and compiled for each game (see `verbs`)."""

from __future__ import annotations

from decklab.engine import search, verbs
from decklab.engine.compiling import entry, inline, kernel
from decklab.engine.dice import Dice, substream
from decklab.engine.lineup import RANDOM, SCRIPTED, Lineup, shuffle_slots
from decklab.engine.outcomes import Outcome
from decklab.engine.records import Array
from decklab.engine.tabletop import MAX_KINDS, PLAYING, TIE, UNFINISHED
from decklab.engine.verbs import Game, Style
from decklab.engine.workspace import Workspace

# Each player of each game has two streams, so that their choices never move a shuffle.
_SHUFFLE, _CHOICES, _STREAMS = range(3)
_NEVER = 1 << 30


@kernel
def _deal(game: Game, lineup: Lineup, number: int) -> None:
    seating = number % lineup.seating_count * game.seats
    game.to_move = lineup.seatings[seating]
    for seat in range(game.seats):
        neighbour = lineup.seatings[seating + (seat + 1) % game.seats]
        game.after[lineup.seatings[seating + seat]] = neighbour
    stream = substream(lineup.seed, number)
    for place in range(game.seats):
        entrant, library = lineup.entrants[place], game.players[place].library
        shuffle_slots(entrant, substream(stream, place * _STREAMS + _SHUFFLE), library)
        entrant.dice.state = substream(stream, place * _STREAMS + _CHOICES)


@inline
def _decide(games: Array[Game], lineup: Lineup, styles: Array[Style], workspace: Workspace) -> int:
    game = games[0]
    entrant, style = lineup.entrants[game.to_move], styles[game.to_move]
    if entrant.agent == RANDOM:
        return verbs.random_action(game, entrant.dice)
    action = verbs.scripted_action(game, style, entrant.dice)
    if entrant.agent == SCRIPTED:
        return action
    return search.improve(games, action, style, entrant, workspace)


@kernel
def _note_opening_hands(game: Game, workspace: Workspace) -> None:
    for place in range(game.seats):
        player, notes = game.players[place], workspace.notes[place]
        notes.deficit = 0
        for kind in range(MAX_KINDS):
            notes.opening[kind] = 0
        for depth in range(game.opening_hand):
            notes.opening[player.library.cards[player.library.count - 1 - depth]] += 1


@kernel
def _note_deficits(game: Game, workspace: Workspace) -> None:
    for place in range(game.seats):
        notes = workspace.notes[place]
        for other in range(game.seats):
            behind = game.players[other].life - game.players[place].life
            notes.deficit = max(notes.deficit, behind)


@kernel
def _note_cards(game: Game, lineup: Lineup, workspace: Workspace) -> None:
    for place in range(game.seats):
        points = 1 if game.winner == TIE else 2 * (game.winner == place)
        usage, entrant = game.players[place].usage, lineup.entrants[place]
        for kind in range(entrant.distinct):
            card = workspace.facts[place * MAX_KINDS + kind]
            opening = workspace.notes[place].opening[kind]
            later = usage.drawn[kind] - opening
            unseen = entrant.copies[kind] - opening - later
            card.opening += opening
            card.opening_points += opening * points
            card.later += later
            card.later_points += later * points
            card.unseen += unseen
            card.unseen_points += unseen * points
            card.played += usage.played[kind]


@inline
def _play_out(
    games: Array[Game], lineup: Lineup, styles: Array[Style], workspace: Workspace
) -> int:
    game = games[0]
    decisions = 0
    next_round = game.seats + 1 if workspace.detailed else _NEVER
    while game.winner == PLAYING:
        if game.turn >= next_round:
            _note_deficits(game, workspace)
            next_round += game.seats
        verbs.apply(game, _decide(games, lineup, styles, workspace))
        decisions += 1
    return decisions


@entry
def play_games(
    games: Array[Game],
    lineup: Lineup,
    styles: Array[Style],
    workspace: Workspace,
    first: int,
    count: int,
    outcomes: Array[Outcome],
) -> None:
    """Play `count` games, numbered from `first`.

    If anyone searches, `games` holds the match three times: once real and twice imagined.
    """
    game = games[0]
    for index in range(count):
        if workspace.stopped:
            return
        _deal(game, lineup, first + index)
        if workspace.detailed:
            _note_opening_hands(game, workspace)
        verbs.begin(game)
        outcome = outcomes[index]
        outcome.decisions = _play_out(games, lineup, styles, workspace)
        outcome.winner, outcome.ending, outcome.turns = game.winner, game.ending, game.turn
        if workspace.detailed and game.winner != UNFINISHED:
            _note_cards(game, lineup, workspace)
            if game.winner != TIE:
                outcome.deficit = workspace.notes[game.winner].deficit


# The same game, one step at a time.


@entry
def deal(game: Game, lineup: Lineup, number: int) -> None:
    _deal(game, lineup, number)


@entry
def begin(game: Game) -> None:
    verbs.begin(game)


@entry
def list_actions(game: Game, workspace: Workspace) -> None:
    workspace.actions.count = 0
    verbs.list_actions(game, workspace.actions)


@entry
def decide(games: Array[Game], lineup: Lineup, styles: Array[Style], workspace: Workspace) -> int:
    return _decide(games, lineup, styles, workspace)


@entry
def apply(game: Game, action: int) -> None:
    verbs.apply(game, action)


@entry
def resample(game: Game, dice: Dice) -> None:
    verbs.resample(game, dice)
