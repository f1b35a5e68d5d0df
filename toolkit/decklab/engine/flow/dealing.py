"""Sets out a game: the players, their decks and their opening hands."""

from decklab.effects.words import Cause
from decklab.engine.flow.running import apply
from decklab.engine.lineup import Library
from decklab.engine.machine.settling import settle
from decklab.engine.outcomes import UNDECIDED
from decklab.engine.records.actions import NO_ACTION
from decklab.engine.records.position import EVERYONE, FIRST_CARD, NOBODY, Game, Job
from decklab.engine.records.reading import everyone, viewers_of
from decklab.engine.records.setup import BY_ALL, DECK, FIRST_DECLARED, SEAT, Card
from decklab.engine.table.changes import look_for_auras
from decklab.engine.table.links import link_into_play, link_to_pile, new_piece, new_pile, shuffle
from decklab.engine.table.moves import draw, lane_with_room
from decklab.engine.table.tasks import push, put_in_order
from decklab.jit.kernels import inline, kernel
from decklab.jit.native import clear
from decklab.rulebook.limits import MAX_SEATS


@kernel
def clear_the_table(game: Game) -> None:
    board, rules_card = game.board, game.cards.count - 1
    clear(board)
    board.winner, board.may_end = UNDECIDED, True
    board.players_left = game.players.count = game.rules.seats
    board.laid.count = game.cards.count * MAX_SEATS * (game.rules.sites.zone != 0)
    for index in range(board.laid.count):
        board.laid[index] = 0
    for index in range(FIRST_CARD):
        new_piece(game, rules_card, max(0, index - 1))


@kernel
def seat(game: Game, side: int, number: int, after: int) -> None:
    """`number` counts from the player who starts."""
    player, piece = game.players[side], game.pieces[1 + side]
    clear(player)
    player.side, player.seat, player.after = side, number, after
    for index in range(game.rules.tallies.count):
        tally = game.rules.tallies[index]
        player.tallies[index], player.supply[index] = tally.start[number], tally.each_turn
    for zone in range(FIRST_DECLARED, game.rules.zones.count):
        player.open_lanes[zone] = (1 << game.rules.zones[zone].lanes) - 1
    link_into_play(game, piece, side, SEAT, 0)
    piece.seen_by = viewers_of(game, side, SEAT)
    look_for_auras(game, piece)
    if number == 0:
        game.board.on_turn = game.board.to_move = side


@kernel
def stack_deck(game: Game, side: int, library: Library, size: int) -> None:
    new_pile(game, side, DECK, library, size)


@inline
def _set_out(game: Game, card: Card, number: int) -> None:
    piece, zone = new_piece(game, number, card.place), card.starts_in
    piece.seen_by = viewers_of(game, card.place, zone)
    if game.rules.zones[zone].in_play:
        link_into_play(
            game, piece, card.place, zone, max(0, lane_with_room(game, card.place, zone, 0))
        )
        look_for_auras(game, piece)
    else:
        link_to_pile(game, piece, card.place, zone, False)


@kernel
def _set_out_the_rest(game: Game) -> None:
    """The cards that start outside the deck. Then each hidden pile is shuffled, unless it was."""
    for number in range(game.cards.count):
        for _ in range(game.cards[number].set_out):
            _set_out(game, game.cards[number], number)
    for side in range(game.rules.seats):
        for index in range(game.rules.zones.count):
            zone = game.rules.zones[index]
            is_due = side == 0 if zone.shared else index != DECK
            if is_due and zone.seen_by != BY_ALL:
                shuffle(game, side, index)


@kernel
def begin(game: Game) -> None:
    """Once the decks are stacked. Plays on to the first decision."""
    if game.setup.sets_out:
        _set_out_the_rest(game)
    game.board.dealt = game.pieces.count
    for player in everyone(game):
        draw(game, player.side, DECK, game.rules.opening_hand[player.seat], Cause.BY_RULE, NOBODY)
    push(game, Job.START, game.board.on_turn)
    game.board.unsettled, game.board.to_recount = True, EVERYONE * game.rules.has_sources
    settle(game)
    put_in_order(game, 0)
    apply(game, NO_ACTION)
