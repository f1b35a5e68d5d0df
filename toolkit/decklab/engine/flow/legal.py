"""The legal actions of the player to move."""

from decklab.effects.words import Event
from decklab.engine.flow.offers import NOT_ANSWERING, list_affordable, offer_abilities, offer_plays
from decklab.engine.flow.own_moves import offer_own_moves
from decklab.engine.flow.sites import offer_moves
from decklab.engine.flow.targets import list_attackers, offer_attacks, offer_blocks
from decklab.engine.flow.traps import offer_traps
from decklab.engine.records.actions import DEFENDING, Move, offer
from decklab.engine.records.position import NOBODY, Actions, Game, Player, Question
from decklab.engine.records.reading import are_copies, card_of, cards_in_play
from decklab.engine.records.setup import POSITIONS
from decklab.jit.kernels import inline, kernel


@kernel
def list_actions(game: Game, actions: Actions) -> None:
    actions.count = 0
    if game.board.question == Question.ACTION:
        _offer_turn(game, game.players[game.board.to_move], actions)
    else:
        _offer_replies(game, game.players[game.board.to_move], actions)


@inline
def _offer_turn(game: Game, player: Player, actions: Actions) -> None:
    # Both lists are made before either is read, so that the processor works on them together.
    affordable = list_affordable(game, player)
    attackers = list_attackers(game, player) if is_time_to_attack(game) else 0
    offer_cards(game, player, affordable, actions)
    if game.rules.sites.zone and game.rules.activates >> game.board.phase & 1:
        offer_moves(game, player, actions)
    offer_attacks(game, player, attackers, actions)
    if game.rules.has_moves >> game.board.phase & 1:
        offer_own_moves(game, actions)


@inline
def is_time_to_attack(game: Game) -> bool:
    board, rules = game.board, game.rules
    is_open = rules.attacks >> board.phase & 1 != 0 and board.turn >= rules.combat.from_turn
    return is_open and not board.has_attacked


@inline
def offer_cards(game: Game, player: Player, affordable: int, actions: Actions) -> None:
    """To stop, and every way to play or to use a card."""
    offer(actions, Move.DONE, NOBODY, NOBODY, 0)
    offer_plays(game, player, affordable, NOT_ANSWERING, actions)
    if game.rules.activates >> game.board.phase & 1:
        if game.board.heard >> Event.ACTIVATE & 1:
            offer_abilities(game, player, NOT_ANSWERING, actions)
        if _can_switch(game) or game.board.has_face_down:
            _offer_turnings(game, player, actions)


@inline
def _can_switch(game: Game) -> bool:
    return game.rules.combat.style == POSITIONS and not game.rules.combat.sets_positions


@kernel
def _offer_turnings(game: Game, player: Player, actions: Actions) -> None:
    for piece in cards_in_play(game, player):
        if card_of(game, piece).is_creature and not piece.is_new:
            if _can_switch(game) and not (piece.attacks > 0 or piece.switched):
                offer(actions, Move.SWITCH, piece.id, NOBODY, DEFENDING * (not piece.defending))
            if piece.face_down:
                offer(actions, Move.REVEAL, piece.id, NOBODY, 0)


@kernel
def offer_answers(game: Game, player: Player, answered: int, actions: Actions) -> None:
    offer_plays(game, player, list_affordable(game, player), answered, actions)
    if game.board.heard >> Event.ACTIVATE & 1:
        offer_abilities(game, player, answered, actions)


@kernel
def _offer_replies(game: Game, player: Player, actions: Actions) -> None:
    board = game.board
    if board.question in (Question.POSITION, Question.ARRIVAL):
        piece = game.pieces[game.tasks[game.tasks.count - 1].holder]
        offer(actions, Move.SWITCH, piece.id, NOBODY, DEFENDING * piece.defending)
        offer(actions, Move.SWITCH, piece.id, NOBODY, DEFENDING * (not piece.defending))
        return
    if Question.MAY <= board.question <= Question.AMOUNT:
        for reply in range(2 if board.question == Question.MAY else board.wanted):
            offer(actions, Move.REPLY, NOBODY, NOBODY, reply)
        return
    if board.question != Question.TARGET or board.may_stop:
        offer(actions, Move.DONE, NOBODY, NOBODY, 0)
    match board.question:
        case Question.ANSWER:
            offer_answers(game, player, game.tasks[game.tasks.count - 1].trigger, actions)
        case Question.ATTACKERS:
            offer_attacks(game, player, list_attackers(game, player), actions)
        case Question.BLOCKERS:
            offer_blocks(game, player, actions)
        case Question.SPRING:
            offer_traps(game, actions)
        case _:
            _offer_options(game, actions)


@inline
def _offer_options(game: Game, actions: Actions) -> None:
    """Of copies, the last that was found."""
    picked = game.picked
    for at in range(game.board.options_at, picked.count):
        piece, is_repeat = game.pieces[picked[at]], False
        for later in range(picked.count if piece.in_play else at + 1, picked.count):
            is_repeat |= are_copies(game, piece, game.pieces[picked[later]])
        if not is_repeat:
            offer(actions, Move.CHOOSE, NOBODY, piece.id, 0)
