"""Plays games and writes down each choice that the beam makes, for a quick player to learn."""

from decklab.engine.dice import Dice, roll
from decklab.engine.flow.legal import list_actions
from decklab.engine.flow.running import apply
from decklab.engine.records.position import Actions
from decklab.engine.state import PLAYING
from decklab.jit.kernels import entry, inline
from decklab.players.general.examples import MOST_MOVES, Examples, has_room
from decklab.players.general.quick import write_choice
from decklab.run.self_play import begin_lesson, strays
from decklab.run.session import Session, choose, game_of


@inline
def _keep_some(actions: Actions, chosen: int, dice: Dice) -> None:
    """The chosen one comes first, with as many others as there is room for."""
    for index in range(actions.count):
        if actions[index] == chosen:
            actions[index], actions[0] = actions[0], chosen
    while actions.count > MOST_MOVES:
        actions.count -= 1
        actions[1 + roll(dice, actions.count)] = actions[actions.count]


@entry
def record_choices(session: Session, first: int, count: int, examples: Examples) -> None:
    game, dice, actions = game_of(session), Dice(), session.workspace.actions
    for number in range(first, first + count):
        begin_lesson(session, number, dice)
        while game.board.winner == PLAYING:
            if session.workspace.stopped or not has_room(examples):
                return
            action = choose(session)
            list_actions(game, actions)
            if actions.count > 1:
                _keep_some(actions, action, dice)
                judge = session.agents[game.board.to_move].learner.judge
                write_choice(game, actions, judge, examples)
                examples.listed[examples.listed.count - actions.count].target = 1.0
                action = actions[roll(dice, actions.count)] if strays(dice) else action
            apply(game, action)
