"""Plugs every kind of player into the play loop (see `engine.player_interface`)."""

from decklab.engine.dice import Dice
from decklab.engine.player_interface import Workspace as Workspace
from decklab.engine.rules_interface import View, random_action
from decklab.jit.kernels import inline
from decklab.jit.native import clear
from decklab.jit.records import I64, U8, U64, Record
from decklab.players.learned.player import Learner, learned_action
from decklab.players.script_interface import Memory, scripted_action
from decklab.players.search import improve

RANDOM, SCRIPTED, SEARCH, LEARNED = range(4)


class Agent(Record):
    type: U8
    iterations: I64
    dice: Dice
    memory: Memory
    learner: Learner


@inline
def sit_down(agent: Agent, stream: U64) -> None:
    agent.dice.state = stream
    agent.learner.planned_turn = 0
    clear(agent.memory.notes)


@inline
def choose(view: View, agent: Agent, workspace: Workspace) -> int:
    if agent.type == RANDOM:
        return random_action(view, agent.dice)
    if agent.type == LEARNED:
        learner, memory = agent.learner, agent.memory
        return learned_action(view, learner, memory, agent.iterations, agent.dice, workspace)
    action = scripted_action(view, agent.memory, agent.dice)
    if agent.type == SCRIPTED:
        return action
    return improve(view, action, agent.memory, agent.iterations, agent.dice, workspace)
