"""Writes a match's checked cards and rule options as a `Setup`."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

from decklab.games.living_hell import card_types as types
from decklab.games.living_hell.effects.language import (
    EVENTS,
    GROUPS,
    Requirement,
    Step,
    Target,
    Trigger,
)
from decklab.games.living_hell.rules import state
from decklab.jit.records import fields_of
from decklab.model.card import Card
from decklab.model.pool import Deck

_TYPES = {
    types.CREATURE: state.Type.CREATURE,
    types.ELITE: state.Type.CREATURE,
    types.TRAP: state.Type.TRAP,
    types.WEAPON: state.Type.WEAPON,
    types.BOOST: state.Type.BOOST,
}


def set_up(decks: Sequence[Deck]) -> state.Setup:
    options = decks[0].pool.rules
    same = {name: options[name] for name in fields_of(state.Rules) if name in options}
    by_deck = options["out_of_cards"] == "deck"
    setup = state.Setup(rules=state.Rules(**same, seats=len(decks), empty_deck_loses=by_deck))
    setup.cards.extend([_compile_card(card) for deck in decks for card, _ in deck.entries()])
    for number, card in enumerate(setup.cards):
        card.number = number
    return setup


@lru_cache(maxsize=4096)
def _compile_card(card: Card) -> state.Card:
    effect, needs = types.effect_of(card), types.requirement_of(card)
    by_trigger = [effect.steps(trigger) for trigger in Trigger]
    instant = card.type == types.SPELL and not effect.lasts
    type_ = _TYPES.get(card.type, state.Type.INSTANT if instant else state.Type.LASTING_SPELL)
    choices = [step for step in effect.steps() if step.is_choice and instant]
    return state.Card(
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
        starts=(0, *accumulate(map(len, by_trigger))),
        steps=tuple(_compile_step(step) for steps in by_trigger for step in steps),
    )


def _needs(type_: int, tribute: int, chosen: set[Target]) -> int:
    return (
        state.Need.SUMMON * (type_ == state.Type.CREATURE)
        | state.Need.CREATURE_SLOT * (type_ == state.Type.CREATURE and not tribute)
        | state.Need.SUPPORT_SLOT * (type_ >= state.Type.LASTING_SPELL)
        | state.Need.ALLY * (type_ == state.Type.WEAPON or tribute > 0 or Target.ALLY in chosen)
        | state.Need.ENEMY * (Target.ENEMY in chosen)
    )


def _compile_step(step: Step) -> state.Step:
    bounds = {step.filter.comparison: step.filter.bound} if step.filter else {}
    return state.Step(
        verb=step.verb,
        target=step.target,
        this_turn=step.this_turn,
        by_defense=step.filter is not None and step.filter.stat == "defense",
        amount=step.amount,
        defense=step.defense,
        low=bounds.get(">=", 0),
        high=bounds.get("<=", state.NO_BOUND),
    )
