"""Compiles checked cards and rules into the integer tables of the game's record."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from typing import Any, cast

import numpy as np

from decklab.engine.records import fill
from decklab.games.living_hell import card_types as types
from decklab.games.living_hell.compiled import state
from decklab.games.living_hell.effects.language import (
    EVENTS,
    GROUPS,
    Requirement,
    Step,
    Target,
    Trigger,
)
from decklab.games.living_hell.valuation import judge
from decklab.model.card import Card
from decklab.model.schema import Rules

_TYPES = {
    types.CREATURE: state.CREATURE,
    types.ELITE: state.CREATURE,
    types.TRAP: state.TRAP,
    types.WEAPON: state.WEAPON,
    types.BOOST: state.BOOST,
}
_USUAL_LIFE_IN_ATTACKS = 6


def lay_out(game: state.Game, rules: Rules, kinds: Sequence[Sequence[Card]]) -> None:
    numbers = {name: rules[name] for name in state.Rules.dtype.names or () if name in rules}
    fill(game.rules, **numbers, empty_deck_loses=rules["out_of_cards"] == "deck")
    for place, cards in enumerate(kinds):
        _lay_out_deck(game.players[place], cards, game.rules.life / _USUAL_LIFE_IN_ATTACKS)
    game.unit = (game.players[0].typical_attack + game.players[1].typical_attack) / 2


def _lay_out_deck(player: state.Player, cards: Sequence[Card], usual_attack: float) -> None:
    attacks = [card.stat("attack") for card in cards if card.type == types.CREATURE]
    unit = max(1.0, sum(attacks) / len(attacks) if attacks else usual_attack)
    player.typical_attack, player.top_attack = unit, max([unit, *attacks])
    requirements = map(types.requirement_of, cards)
    player.has_ambitions = any(needs.graveyard or needs.life for needs in requirements)
    table: Any = player.cards
    # As bytes, because numpy copies a record one field at a time.
    compiled = b"".join(_compiled(card, unit) for card in cards)
    table.view(np.uint8)[: len(compiled)] = np.frombuffer(compiled, np.uint8)
    player.has_backing = table["backing"].any()


@lru_cache(maxsize=4096)
def _compiled(card: Card, unit: float) -> bytes:
    effect, needs = types.effect_of(card), types.requirement_of(card)
    by_trigger = [effect.steps(trigger) for trigger in Trigger]
    instant = card.type == types.SPELL and not effect.lasts
    type_ = _TYPES.get(card.type, state.INSTANT if instant else state.LASTING_SPELL)
    choices = [step for step in effect.steps() if step.is_choice and instant]
    compiled = state.Card.blank()
    fill(
        compiled,
        type=type_,
        needs=_needs(type_, needs.tribute, {step.target for step in choices}),
        conditional=bool(choices) or needs != Requirement(),
        events=sum(1 << event for event in EVENTS if by_trigger[event]),
        has_aura=any(step.target in GROUPS for step in by_trigger[Trigger.ALWAYS]),
        needs_candidates=bool(choices),
        attack=card.stat("attack"),
        defense=card.stat("defense"),
        tribute=needs.tribute,
        graveyard_needed=needs.graveyard,
        most_life=state.NO_BOUND if needs.life is None else needs.life,
        starts=[0, *accumulate(map(len, by_trigger))],
        **judge(card, unit),
    )
    for index, step in enumerate(step for steps in by_trigger for step in steps):
        _compile_step(compiled.steps[index], step)
    return bytes(cast(Any, compiled).tobytes())


def _needs(type_: int, tribute: int, chosen: set[Target]) -> int:
    return (
        state.A_SUMMON * (type_ == state.CREATURE)
        | state.A_CREATURE_SLOT * (type_ == state.CREATURE and not tribute)
        | state.A_SUPPORT_SLOT * (type_ >= state.LASTING_SPELL)
        | state.AN_ALLY * (type_ == state.WEAPON or tribute > 0 or Target.ALLY in chosen)
        | state.AN_ENEMY * (Target.ENEMY in chosen)
    )


def _compile_step(compiled: state.Step, step: Step) -> None:
    fill(compiled, verb=step.verb, target=step.target, this_turn=step.this_turn)
    fill(compiled, amount=step.amount, defense=step.defense, high=state.NO_BOUND)
    if step.filter:
        end = "high" if step.filter.comparison == "<=" else "low"
        fill(compiled, by_defense=step.filter.stat == "defense", **{end: step.filter.bound})
