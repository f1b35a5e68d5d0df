"""Follows a plan for as long as things go as it foresaw, and then makes another."""

from decklab.engine.dice import Dice
from decklab.engine.records.actions import NO_ACTION
from decklab.engine.records.position import Actions, Game
from decklab.jit.kernels import inline, kernel
from decklab.players.beam import Beam, Plan, trace_plan
from decklab.players.beam_search import make_plan
from decklab.players.candidates import is_forced_attack
from decklab.players.judging import Judge, judge_position, key_of_choice, look_around
from decklab.players.scores import is_pending
from decklab.players.variations import key_of_table, vary_turn


@kernel
def next_of_plan(game: Game, legal: Actions, judge: Judge, plan: Plan) -> int:
    """NO_ACTION if a new plan is needed. The judge has then looked at the position."""
    if legal.count == 1:
        plan.count = max(0, plan.count - (not is_forced_attack(legal)))
        return legal[0]
    look_around(game, judge)
    if game.rules.sites.zone:
        judge.hash = key_of_table(game, judge)
    elif is_pending(game.board):
        judge.hash = key_of_choice(game)
    else:
        judge_position(game, judge)
    if plan.count and plan[plan.count - 1].hash == judge.hash:
        for action in legal:
            if action == plan[plan.count - 1].action:
                plan.count -= 1
                return action
    return NO_ACTION


@inline
def plan_turn(game: Game, beam: Beam, judge: Judge, width: int, dice: Dice) -> None:
    if game.rules.sites.zone:
        vary_turn(game, beam, judge, width, dice)
    else:
        make_plan(game, beam, judge, width, dice)


@kernel
def planned_action(
    game: Game, legal: Actions, judge: Judge, plan: Plan, beam: Beam, width: int, dice: Dice
) -> int:
    action = next_of_plan(game, legal, judge, plan)
    if action:
        return action
    plan_turn(game, beam, judge, width, dice)
    trace_plan(beam, 0, plan)
    plan.count -= 1
    return plan[plan.count].action
