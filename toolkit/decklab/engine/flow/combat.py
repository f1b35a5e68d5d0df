"""An attack, from its declaring to its damage."""

from decklab.effects.words import Cause, Event, Trait
from decklab.engine.flow.answers import AN_ATTACK, await_answers, first_attacker
from decklab.engine.flow.fights import other_in_attack, strike, strike_at_once
from decklab.engine.flow.targets import attacks_left, offer_blocks
from decklab.engine.machine.settling import settle
from decklab.engine.records.position import NOBODY, Game, Job, Piece, Question, Task
from decklab.engine.records.reading import cards_in_play, everyone, has, opponents_of
from decklab.engine.records.setup import BLOCKERS
from decklab.engine.story.actions import attacks, blocks
from decklab.engine.table.changes import exhaust, turn_face_up
from decklab.engine.table.tallies import pay
from decklab.engine.table.tasks import ask, is_clear, push
from decklab.engine.table.triggers import be_noticed, happen, happen_unnoticed
from decklab.jit.kernels import inline, kernel, seldom

_DECLARE, _CHARGE, _ANSWER, _BLOCK, _MEET, _ANSWER_BLOCKS, _FIRST_STRIKE, _STRIKE, _OVER = range(9)


@inline
def needs_no_stages(game: Game) -> bool:
    return not (game.setup.interrupts_attacks | game.board.has_face_down | game.board.unsettled)


@inline
def attack_at_once(game: Game, attacker: Piece, target: Piece) -> None:
    attacks(attacker, target)
    attacker.attacks += 1
    strike_at_once(game, attacker, target)


@inline
def attack(game: Game, attacker: Piece, target: Piece, is_first: bool) -> None:
    attacks(attacker, target)
    attacker.attacks += 1
    attacker.foe, attacker.is_attacking = target.id, True
    listed = game.board.attackers
    listed[listed.count], listed.count = attacker.id, listed.count + 1
    pay(game, attacker, game.rules.combat.prices)
    if is_first:
        has_blockers = game.rules.combat.style == BLOCKERS
        game.board.has_attacked = has_blockers
        push(game, Job.COMBAT, attacker.side).stage = _DECLARE if has_blockers else _CHARGE


@inline
def block(game: Game, blocker: Piece, attacker: Piece) -> None:
    blocks(blocker, attacker)
    blocker.foe, attacker.is_blocked = attacker.id, True


@inline
def stop_declaring(game: Game, task: Task) -> None:
    if task.stage == _DECLARE:
        task.stage = _CHARGE
        _put_attackers_in_order(game)
    else:
        task.side = game.players[task.side].after


@inline
def _put_attackers_in_order(game: Game) -> None:
    """The order in which they were declared then makes no difference."""
    listed = game.board.attackers
    listed.count = 0
    for piece in cards_in_play(game, game.players[game.board.on_turn]):
        listed[listed.count] = piece.id
        listed.count += piece.is_attacking


@inline
def go_on_fighting(game: Game, task: Task) -> None:
    """Goes on from stage to stage for as long as nothing comes between."""
    waiting = game.tasks.count
    if task.stage == _CHARGE:
        _charge(game)
        settle(game)
        task.stage = _ANSWER
    if task.stage == _ANSWER and is_clear(game, waiting):
        await_answers(game, task.side, AN_ATTACK, NOBODY)
        task.stage = _BLOCK if game.rules.combat.style == BLOCKERS else _FIRST_STRIKE
        task.side = game.players[task.side].after
    if task.stage < _FIRST_STRIKE and is_clear(game, waiting):
        _declare(game, task)
    if task.stage == _FIRST_STRIKE and is_clear(game, waiting):
        task.stage = _STRIKE
        if game.setup.has_first_strike:
            _strike_first(game)
    if task.stage == _STRIKE and is_clear(game, waiting):
        task.stage = _OVER
        strike(game, False)
        settle(game)
    if task.stage == _OVER and is_clear(game, waiting):
        task.job = Job.DONE
        _stand_down(game)


@inline
def _charge(game: Game) -> None:
    for index in game.board.attackers:
        attacker = game.pieces[index]
        target = game.pieces[attacker.foe]
        if not attacker.is_attacking:
            continue
        if attacker.face_down:
            turn_face_up(game, attacker)
        if target.face_down:
            turn_face_up(game, target)
        is_spent = game.rules.combat.exhausts and attacks_left(game, attacker) <= 0
        if is_spent and not has(game, attacker, Trait.STAYS_READY):
            exhaust(game, attacker)
        other = other_in_attack(game, target)
        happen_unnoticed(game, Event.ATTACKS, attacker, other, Cause.BY_RULE)
        happen_unnoticed(game, Event.ATTACKED, target, attacker.id, Cause.BY_RULE)
        be_noticed(game, Event.ATTACKS, attacker, other, Cause.BY_RULE)
        be_noticed(game, Event.ATTACKED, target, attacker.id, Cause.BY_RULE)


@seldom
def _declare(game: Game, task: Task) -> None:
    """The stages that only a game of blockers has."""
    on_turn, waiting = game.board.on_turn, game.tasks.count
    if task.stage == _DECLARE:
        ask(game, on_turn, Question.ATTACKERS)
    while task.stage == _BLOCK:
        game.scratch.actions.count = 0
        if task.side == on_turn:
            task.stage = _MEET
            break
        offer_blocks(game, game.players[task.side], game.scratch.actions)
        if game.scratch.actions.count:
            ask(game, task.side, Question.BLOCKERS)
            return
        task.side = game.players[task.side].after
    if task.stage == _MEET:
        _meet(game)
        settle(game)
        task.stage = _ANSWER_BLOCKS
    if task.stage == _ANSWER_BLOCKS and is_clear(game, waiting):
        task.stage = _FIRST_STRIKE
        if first_attacker(game):
            await_answers(game, on_turn, AN_ATTACK, NOBODY)


@inline
def _meet(game: Game) -> None:
    for player in opponents_of(game, game.board.on_turn):
        for blocker in cards_in_play(game, player):
            if blocker.foe:
                if blocker.face_down:
                    turn_face_up(game, blocker)
                happen(game, Event.BLOCKS, blocker, blocker.foe)
                happen(game, Event.BLOCKED, game.pieces[blocker.foe], blocker.id)


@seldom
def _strike_first(game: Game) -> None:
    """They are marked once, or one that lost the trait by the first round would strike in both."""
    for player in everyone(game):
        for piece in cards_in_play(game, player):
            piece.strikes_first = has(game, piece, Trait.STRIKES_FIRST)
    strike(game, True)
    settle(game)


@kernel
def _stand_down(game: Game) -> None:
    for index in game.board.attackers:
        attacker = game.pieces[index]
        attacker.foe, attacker.is_attacking, attacker.is_blocked = NOBODY, False, False
    game.board.attackers.count = 0
    if game.rules.combat.style == BLOCKERS:
        for player in everyone(game):
            for piece in cards_in_play(game, player):
                piece.foe = NOBODY
