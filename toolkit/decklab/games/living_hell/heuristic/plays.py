"""Choosing a card to play, a bearer, a tribute or a discard."""

from decklab.engine.actions import NO_ACTION, make_action
from decklab.games.living_hell.effects.language import Keyword, Trigger, Verb
from decklab.games.living_hell.effects.program import NO_BOUND
from decklab.games.living_hell.heuristic.abilities import ability_worth, summons_worth
from decklab.games.living_hell.heuristic.assault import (
    NEWCOMER,
    Assault,
    as_attacker,
    is_lethal,
    picture_assault,
)
from decklab.games.living_hell.heuristic.entries import entry_worth
from decklab.games.living_hell.heuristic.memory import Memory, is_held_back
from decklab.games.living_hell.heuristic.targeting import creatures_worth, strike_worth
from decklab.games.living_hell.heuristic.valuation import Valuation
from decklab.games.living_hell.heuristic.worth import (
    WINNING,
    creature_worth,
    play_ability_worth,
    printed_worth,
    stats_worth,
    typical_creature,
    valued,
)
from decklab.games.living_hell.rules.cards import Card, Step, Type, has_ability
from decklab.games.living_hell.rules.combat import attacks_allowed, is_ready
from decklab.games.living_hell.rules.legal import (
    has_candidates,
    lacking,
    meets_requirements,
)
from decklab.games.living_hell.rules.lending import GAIN, feel_auras
from decklab.games.living_hell.rules.pieces import add_keyword, attack_of
from decklab.games.living_hell.rules.state import (
    NOBODY,
    Creature,
    Move,
    Player,
    View,
    player_off_turn,
)
from decklab.jit.kernels import inline, kernel
from decklab.jit.native import if_else, power

# The share of its worth that a card in hand keeps for each condition it is short of.
_WAITING = 0.85
# Among equals, a Weapon goes to the creature likeliest to keep it.
_FOR_THE_STRONG = 0.1
_KEYWORDS = len(Keyword)


@kernel
def picture_arrival(view: View, memory: Memory, number: int, creature: Creature) -> None:
    """Fill a blank creature with what a card would be on arrival."""
    card, own = view.cards[number], memory.valuations[number]
    creature.serial, creature.card, creature.text = NOBODY, number, number
    creature.attack, creature.defense = card.attack + own.own_attack, card.defense + own.own_defense
    creature.most_attacks = 1
    for keyword in range(_KEYWORDS * (own.own_keywords > 0)):
        add_keyword(creature, keyword, own.own_keywords >> keyword & 1)
    feel_auras(view, view.board.to_move, creature, GAIN)


@inline
def _gives(valuation: Valuation, keyword: int) -> bool:
    return bool(valuation.own_keywords >> keyword & 1)


@kernel
def bearer_worth(view: View, memory: Memory, weapon: Card, index: int) -> float:
    us, extras = view.board.to_move, valued(memory, weapon)
    creature = view.players[us].creatures[index]
    buff = Step()
    buff.verb = Verb.BUFF
    buff.amount = weapon.attack + extras.own_attack
    buff.defense = weapon.defense + extras.own_defense
    worth = creatures_worth(view, memory, buff, us, 1 << index, 0)
    attack = max(0, creature.attack + buff.amount)
    pierce, direct = _gives(extras, Keyword.PIERCE), _gives(extras, Keyword.DIRECT)
    if (pierce or direct) and us == view.board.on_turn:
        strikes = attacks_allowed(view) & is_ready(creature)
        worth += strikes * memory.style.damage * attack * (1 if direct else _FOR_THE_STRONG)
        if strikes and memory.notes.ready_attack + buff.amount >= player_off_turn(view).life:
            assault = Assault()
            picture_assault(view, assault)
            armed = assault.attackers[index]
            armed.power = attack
            armed.pierce |= pierce
            armed.direct |= direct
            worth += is_lethal(view, assault, 0) * WINNING / 2
    return worth + _FOR_THE_STRONG * memory.style.attack * attack_of(creature)


@inline
def _weapon_worth(view: View, memory: Memory, player: Player, card: Card) -> float:
    best = -WINNING
    for index in range(player.creatures.count):
        best = max(best, bearer_worth(view, memory, card, index))
    # Its stats are already counted in the card's own worth.
    own = valued(memory, card)
    return best - stats_worth(memory, card.attack + own.own_attack, card.defense + own.own_defense)


@kernel
def _arrives_lethal(view: View, memory: Memory, number: int) -> bool:
    creature = Creature()
    picture_arrival(view, memory, number, creature)
    assault = Assault()
    picture_assault(view, assault)
    as_attacker(assault, NEWCOMER, creature, True)
    return is_lethal(view, assault, memory.valuations[number].burn)


@inline
def _summon_worth(view: View, memory: Memory, card: Card) -> float:
    """Beyond its lasting worth: what a creature can do on arrival."""
    if not attacks_allowed(view):
        return 0.0
    valuation = valued(memory, card)
    attack = card.attack + valuation.own_attack
    in_reach = memory.notes.ready_attack + attack + valuation.burn >= player_off_turn(view).life
    if in_reach and _arrives_lethal(view, memory, card.number):
        return WINNING / 2
    return memory.style.tempo * strike_worth(view, memory, attack)


@kernel
def _play_worth(view: View, memory: Memory, player: Player, card: Card) -> float:
    us, valuation = view.board.on_turn, valued(memory, card)
    worth = entry_worth(view, memory, us, card)
    if card.type == Type.TRAP:
        return worth + play_ability_worth(memory, card)
    if has_ability(card, Trigger.PLAY):
        worth += ability_worth(view, memory, us, card, Trigger.PLAY, NOBODY)
    if valuation.gives_summon:
        worth += summons_worth(view, memory, us, 1, card.type == Type.CREATURE)
    if card.type == Type.CREATURE:
        return worth + _summon_worth(view, memory, card)
    if card.type == Type.WEAPON:
        return worth + _weapon_worth(view, memory, player, card)
    can_wait = (player.hand_size <= view.rules.hand_limit) & (player.library_size > 0)
    worth_holding = valuation.answers & can_wait & (card.type == Type.INSTANT)
    return worth - memory.style.hold_answer * typical_creature(memory) * worth_holding


@inline
def best_play(view: View, memory: Memory, player: Player) -> tuple[int, bool]:
    """The card most worth playing, and whether its tributes should get to attack first."""
    chosen, best, lacks = NOBODY, 0.0, lacking(view, player)
    for choice, number in enumerate(view.hand.choices):
        card = view.cards[number]
        if card.needs & lacks or is_held_back(memory, number):
            continue
        if meets_requirements(view, player, card):
            worth = _play_worth(view, memory, player, card)
            better = worth > best
            # Most Spells are not worth casting yet, and their candidates need not be looked for.
            if card.needs_candidates and better:
                better = has_candidates(view, player, card)
            chosen, best = if_else(better, choice, chosen), max(best, worth * better)
    if chosen == NOBODY:
        return NO_ACTION, False
    return make_action(Move.PLAY, chosen, 0, 0), view.cards[view.hand.choices[chosen]].tribute > 0


@kernel
def tribute_worth(view: View, memory: Memory, player: Player, index: int) -> float:
    creature = player.creatures[index]
    unused_attack = attack_of(creature) * is_ready(creature) * memory.style.damage
    is_own = creature.goes_back_to == NOBODY
    return (-1 if is_own else 1) * creature_worth(view, memory, player, creature) - unused_attack


@kernel
def discard_worth(view: View, memory: Memory, player: Player, choice: int) -> float:
    """The least useful card goes: the weakest, the furthest from playable, or a spare copy."""
    number = view.hand.choices[choice]
    card = view.cards[number]
    short = max(0, card.graveyard_needed - player.graveyard_creatures)
    short += max(0, card.tribute - player.creatures.count)
    short += 2 * (card.most_life != NO_BOUND and player.life > card.most_life)
    worth = printed_worth(view, memory, player, card) + play_ability_worth(memory, card)
    kept = worth * power(_WAITING, short + view.hand.copies[number])
    return memory.style.ability * valued(memory, card).discard_worth - kept
