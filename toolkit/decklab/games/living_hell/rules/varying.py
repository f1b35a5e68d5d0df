"""The `always` abilities that depend on how things stand, worked out after every change."""

from typing import Annotated

from decklab.engine.events import Cause
from decklab.games.living_hell.effects.language import Keyword, Verb
from decklab.games.living_hell.effects.program import VARYING, Op
from decklab.games.living_hell.rules import effect_events, events
from decklab.games.living_hell.rules.amounts import is_open, worked_out
from decklab.games.living_hell.rules.cards import Step, has_ability
from decklab.games.living_hell.rules.pieces import add_keyword, piece_at, taken_slots
from decklab.games.living_hell.rules.selectors import side_at, slot_at, spots_named
from decklab.games.living_hell.rules.state import Creature, Game, Task, step_at, view_of
from decklab.games.living_hell.rules.tasks import begin_at
from decklab.games.living_hell.schema import MAX_SLOTS
from decklab.jit.kernels import kernel
from decklab.jit.native import lowest_bit
from decklab.jit.records import I16, I32, Array, Record

_KEYWORDS = len(Keyword)


class _Loan(Record):
    attack: I32
    defense: I32
    keywords: I16
    lender: I16


class _Loans(Record):
    summons: Annotated[Array[I32], 2]
    creatures: Annotated[Array[_Loan], 2 * MAX_SLOTS]


@kernel
def _add_step(game: Game, step: Step, task: Task, loans: _Loans) -> None:
    if step.verb == Verb.SUMMONS:
        loans.summons[task.owner] += step.amount
        return
    spots = spots_named(game, step, task)
    while spots:
        spot, spots = lowest_bit(spots), spots & spots - 1
        loan = loans.creatures[side_at(task, spot) * MAX_SLOTS + slot_at(spot)]
        loan.attack, loan.defense = loan.attack + step.amount, loan.defense + step.defense
        loan.keywords |= (step.verb == Verb.GIVE) << step.keyword
        loan.lender = task.card


@kernel
def _add_card(game: Game, side: int, slot: int, loans: _Loans) -> None:
    task, view, spare = Task(), view_of(game, side), Step()
    begin_at(game, task, side, slot, VARYING)
    while task.step < task.end:
        step = step_at(game, game.cards[task.card], task.step)
        task.step += 1
        if step.verb != Op.UNLESS:
            _add_step(game, worked_out(view, step, task, spare), task, loans)
        elif not is_open(view, step, task):
            task.step = step.jump


@kernel
def _settle(game: Game, creature: Creature, loan: _Loan) -> None:
    attack, defense = loan.attack - creature.varying_attack, loan.defense - creature.varying_defense
    if not (attack or defense or loan.keywords != creature.varying_keywords):
        return
    creature.attack, creature.defense = creature.attack + attack, creature.defense + defense
    for keyword in range(_KEYWORDS):
        had = creature.varying_keywords >> keyword & 1
        add_keyword(creature, keyword, (loan.keywords >> keyword & 1) - had)
    creature.varying_attack, creature.varying_defense = loan.attack, loan.defense
    creature.varying_keywords = loan.keywords
    if loan.attack or loan.defense or loan.keywords:
        creature.varied_by = loan.lender
    effect_events.varied(game, creature)


@kernel
def refresh(game: Game) -> None:
    loans, game.board.varying = _Loans(), False
    for side in range(2):
        slots = taken_slots(game.players[side])
        while slots:
            slot, slots = lowest_bit(slots), slots & slots - 1
            if has_ability(game.cards[piece_at(game.players[side], slot).text], VARYING):
                game.board.varying = True
                _add_card(game, side, slot, loans)
    for side in range(2):
        player = game.players[side]
        change, player.varying_summons = (
            loans.summons[side] - player.varying_summons,
            loans.summons[side],
        )
        player.lasting_summons += change
        events.summons_counted(game, Cause("always"), change != 0)
        for index, creature in enumerate(player.creatures):
            _settle(game, creature, loans.creatures[side * MAX_SLOTS + index])
