"""The start of a game, and of each turn and phase, and their ends."""

from decklab.effects.words import Cause, Event, Trait
from decklab.engine.flow.answers import THE_END, await_answers
from decklab.engine.flow.endings import (
    check_endings,
    check_stalemate,
    check_ties,
    stop_at_the_limit,
)
from decklab.engine.flow.expiry import end_changes, take_up_plans
from decklab.engine.machine.bringing import free_the_vanished
from decklab.engine.machine.settling import settle
from decklab.engine.outcomes import UNDECIDED
from decklab.engine.records.position import (
    FIRST_PLAYER,
    NOBODY,
    Effect,
    Game,
    Job,
    Player,
    Question,
    Task,
)
from decklab.engine.records.program import NONE, THIS_TURN, UNTIL_YOUR_TURN
from decklab.engine.records.reading import (
    card_of,
    cards_in_play,
    has,
    in_play,
    opponents_of,
)
from decklab.engine.records.setup import DECK, HAND, STAYS
from decklab.engine.story.turns import damage_heals, phase_begins, refills, turn_begins
from decklab.engine.table.links import watch_with
from decklab.engine.table.moves import await_position, draw
from decklab.engine.table.tallies import set_quietly
from decklab.engine.table.tasks import is_clear, push
from decklab.engine.table.triggers import happen_to_player
from decklab.jit.kernels import inline, seldom
from decklab.jit.native import lowest_bit


@seldom
def start_game(game: Game, task: Task) -> None:
    """One player at a time: first the mulligans, which set nothing off, and then the starts."""
    is_mulligan = task.stage < game.rules.seats
    game.board.heard = game.setup.heard & 1 << Event.MULLIGAN if is_mulligan else game.setup.heard
    happen_to_player(game, Event.MULLIGAN if is_mulligan else Event.START, task.side, NONE, 0)
    task.side, task.stage = game.players[task.side].after, task.stage + 1
    if task.stage == 2 * game.rules.seats:
        task.job, task.stage = Job.BEGIN_TURN, 0


@inline
def pass_time(game: Game, task: Task) -> None:
    """Each of these jobs turns into the next, and goes straight on if nothing comes between."""
    waiting = game.tasks.count
    if task.job == Job.END_PHASE:
        _end_phase(game, task)
    if task.job == Job.END_TURN and is_clear(game, waiting):
        _end_turn(game, task)
    if task.job == Job.BEGIN_TURN and is_clear(game, waiting) and game.board.winner == UNDECIDED:
        _begin_turn(game, task)


@inline
def _reaches(game: Game, task: Task, stage: int, waiting: int) -> bool:
    """Whether a stage of a turn is due, with nothing to come first. It then counts as done."""
    if task.stage != stage or not is_clear(game, waiting):
        return False
    task.stage = stage + 1
    return True


@inline
def _begin_turn(game: Game, task: Task) -> None:
    board, waiting, player = game.board, game.tasks.count, game.players[task.side]
    if _reaches(game, task, 0, waiting):
        _open_turn(game, player)
        settle(game)
        if game.rules.ties.count:
            check_ties(game)
            if board.winner != UNDECIDED:
                return
    if _reaches(game, task, 1, waiting):
        _refill(game, player)
        if game.rules.draws and (board.turn > 1 or game.rules.draws_first):
            draw(game, player.side, DECK, game.rules.draws, Cause.BY_RULE, NOBODY)
        settle(game)
    if _reaches(game, task, 2, waiting):
        happen_to_player(game, Event.TURN, player.side, NONE, 0)
        if not (game.setup.has_plans or board.heard >> Event.START_OF & 1):
            task.job = Job.DONE  # No later stage has anything to do.
            return
    if _reaches(game, task, 3, waiting) and board.later.count:
        take_up_plans(game, UNTIL_YOUR_TURN)
    if _reaches(game, task, 4, waiting):
        happen_to_player(game, Event.START_OF, player.side, 0, 0)
        task.job = Job.DONE


@inline
def _open_turn(game: Game, player: Player) -> None:
    board = game.board
    board.on_turn, board.turn, player.rounds = player.side, board.turn + 1, player.rounds + 1
    board.phase = board.abilities_resolved = board.used.count = board.departed.count = 0
    board.has_attacked = board.has_changed = False
    board.positions_due = game.rules.combat.sets_positions
    turn_begins(game)
    if board.dealt < game.pieces.count:
        free_the_vanished(game)
    if board.brief.count:
        end_changes(game, player.side)
        settle(game)
    if game.setup.watched:
        player.watched = 0
        for piece in in_play(game, player):
            watch_with(game, piece)
    for piece in cards_in_play(game, player):
        piece.is_new, piece.switched, piece.attacks = False, False, 0
        if piece.exhausted:
            piece.exhausted = has(game, piece, Trait.CANNOT_READY)
    if game.setup.has_control:  # Their cards may change sides in this turn.
        for other in opponents_of(game, player.side):
            for piece in cards_in_play(game, other):
                piece.switched, piece.attacks = False, 0


@inline
def _refill(game: Game, player: Player) -> None:
    for index in range(game.rules.resources):
        tally = game.rules.tallies[index]
        if not tally.source:
            player.supply[index] = min(player.supply[index] + tally.grows, tally.most_supply)
        lent = _lent_to(game, player, index)
        left = max(0, player.tallies[index] - lent) if tally.carries_over else 0
        set_quietly(game, player, index, min(left + player.supply[index], tally.most_supply))
        player.tallies[index] += lent
    refills(game, player.side)


@inline
def _lent_to(game: Game, player: Player, tally: int) -> int:
    """By `always` abilities."""
    lent = 0
    for change in game.board.lent:
        is_meant = change.piece == FIRST_PLAYER + player.side and change.index == tally
        lent += change.amount * (is_meant and change.effect == Effect.TALLY)
    return lent


@inline
def await_positions(game: Game) -> None:
    side, game.board.positions_due = game.board.on_turn, False
    for piece in cards_in_play(game, game.players[side]):
        if card_of(game, piece).is_creature:
            await_position(game, piece, side, Question.POSITION)


@inline
def _end_phase(game: Game, task: Task) -> None:
    board, waiting = game.board, game.tasks.count
    if _reaches(game, task, 0, waiting):
        happen_to_player(game, Event.END_OF, task.side, board.phase, 0)
    if not _reaches(game, task, 1, waiting):
        return
    if board.phase + 1 == game.rules.phases:
        task.job, task.stage = Job.END_TURN, 0
    else:
        task.job, board.phase = Job.DONE, board.phase + 1
        phase_begins(game)
        settle(game)
        happen_to_player(game, Event.START_OF, task.side, board.phase, 0)


@inline
def _end_turn(game: Game, task: Task) -> None:
    board, waiting, player = game.board, game.tasks.count, game.players[task.side]
    if _reaches(game, task, 0, waiting):
        happen_to_player(game, Event.END, player.side, NONE, 0)
    if _reaches(game, task, 1, waiting) and board.later.count:
        take_up_plans(game, THIS_TURN)
    if _reaches(game, task, 2, waiting):
        await_answers(game, player.side, THE_END, NOBODY)
    if _reaches(game, task, 3, waiting):
        check_endings(game)
        if board.winner != UNDECIDED:
            return
        if player.piles[HAND].count > game.rules.hand_limit and not player.is_out:
            task.stage = 3
            happen_to_player(game, Event.HAND_TOO_LARGE, player.side, NONE, 0)
    if _reaches(game, task, 4, waiting):
        _close_turn(game)
    if _reaches(game, task, 5, waiting):
        check_endings(game)
        settle(game)
    if _reaches(game, task, 6, waiting):
        _pass_the_turn(game, task)


@inline
def _close_turn(game: Game) -> None:
    if game.board.brief.count:
        end_changes(game, NONE)
    if game.board.damaged and game.rules.combat.damage != STAYS:
        heal_all(game)
    settle(game)


@inline
def heal_all(game: Game) -> None:
    while game.board.damaged:
        player = game.players[lowest_bit(game.board.damaged)]
        game.board.damaged &= game.board.damaged - 1
        player.past_guard = 0
        for piece in cards_in_play(game, player):
            damage_heals(piece)
            piece.damage = 0


@inline
def _pass_the_turn(game: Game, task: Task) -> None:
    if game.board.winner == UNDECIDED and game.rules.stalemate:
        check_stalemate(game)
    if game.board.winner == UNDECIDED and game.board.turn >= game.rules.turn_limit:
        stop_at_the_limit(game)
    task.job, task.stage, task.side = Job.BEGIN_TURN, 0, game.players[task.side].after


@inline
def cut_turn_short(game: Game) -> None:
    """Its player is out."""
    push(game, Job.END_TURN, game.board.on_turn).stage = 4
