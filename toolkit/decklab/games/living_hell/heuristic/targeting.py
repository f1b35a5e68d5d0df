"""What it is worth that a step acts on some cards in play."""

from decklab.games.living_hell.effects.language import Keyword, Verb
from decklab.games.living_hell.heuristic.assault import (
    Assault,
    as_attacker,
    can_strike,
    is_lethal,
    picture_assault,
)
from decklab.games.living_hell.heuristic.memory import Memory
from decklab.games.living_hell.heuristic.worth import (
    WINNING,
    cost_of_losing,
    creature_worth,
    damage_worth,
    lasting_worth,
    piece_worth,
    stats_worth,
)
from decklab.games.living_hell.rules.cards import Step
from decklab.games.living_hell.rules.combat import attacks_allowed, wall_of
from decklab.games.living_hell.rules.pieces import (
    CREATURE_SLOTS,
    attack_of,
    defense_of,
    has,
    is_spent,
    with_bit,
)
from decklab.games.living_hell.rules.selectors import ENEMY_SPOTS, OWN_SPOTS, side_at, slot_at
from decklab.games.living_hell.rules.state import Creature, Task, View, player_on_turn
from decklab.jit.kernels import inline, kernel
from decklab.jit.native import if_else, lowest_bit

_CREATURE_SPOTS = CREATURE_SLOTS | CREATURE_SLOTS << ENEMY_SPOTS


@kernel
def strike_worth(view: View, memory: Memory, attack: int) -> float:
    """The best that an attacker of this strength could get from the enemy this turn."""
    them = 1 - view.board.on_turn
    enemy = view.players[them]
    best = damage_worth(memory, enemy, attack) * (enemy.creatures.count == 0)
    for index, blocker in enumerate(enemy.creatures):
        if attack > wall_of(blocker):
            through = (attack - wall_of(blocker)) * (not blocker.defending)
            kill = cost_of_losing(view, memory, them, index)
            best = max(best, kill + damage_worth(memory, enemy, through))
    return min(best, float(enemy.life) * 4)


@kernel
def _exposure(view: View, memory: Memory, index: int, wall: int, exposed: bool) -> float:
    """The best that the player on turn could get from an enemy creature behind this wall."""
    strongest = 0
    for creature in player_on_turn(view).creatures:
        strongest = max(strongest, attack_of(creature) * can_strike(view, creature))
    if strongest <= wall or not attacks_allowed(view):
        return 0.0
    kill = cost_of_losing(view, memory, 1 - view.board.on_turn, index)
    return kill + memory.style.damage * (strongest - wall) * exposed


@kernel
def tempo_change(view: View, memory: Memory, side: int, index: int, step: Step) -> float:
    """What a buff or a switch gains for a creature's owner in this turn's combat."""
    creature = view.players[side].creatures[index]
    defending = creature.defending ^ (step.verb == Verb.SWITCH)
    attack = max(0, creature.attack + step.amount)
    if side != view.board.on_turn:
        wall = max(0, creature.defense + step.defense) if defending else attack
        before = _exposure(view, memory, index, wall_of(creature), not creature.defending)
        return before - _exposure(view, memory, index, wall, not defending)
    could = attacks_allowed(view) & can_strike(view, creature)
    ready = attacks_allowed(view) & (not (defending | is_spent(creature)))
    can = could if step.verb == Verb.BUFF else ready
    after = can * strike_worth(view, memory, attack)
    return after - could * strike_worth(view, memory, attack_of(creature))


@inline
def _lasting_change(memory: Memory, creature: Creature, step: Step) -> float:
    attack = max(0, creature.attack + step.amount) - attack_of(creature)
    defense = max(0, creature.defense + step.defense) - defense_of(creature)
    return stats_worth(memory, attack, defense)


@kernel
def _keyword_gain(view: View, memory: Memory, step: Step, side: int, creature: Creature) -> float:
    if has(creature, step.keyword):
        return 0.0
    lasting = memory.style.ability * memory.keyword_worths[step.keyword] * memory.unit
    fights = side == view.board.on_turn and attacks_allowed(view) and not creature.defending
    if step.keyword == Keyword.TWICE:
        now = fights * memory.style.tempo * strike_worth(view, memory, attack_of(creature))
    else:
        now = (fights and can_strike(view, creature)) * lasting
    return now + lasting * (not step.this_turn)


@kernel
def _other_gain(view: View, memory: Memory, step: Step, side: int, creature: Creature) -> float:
    owner, valuation = view.players[side], memory.valuations[creature.text]
    if step.verb == Verb.GIVE:
        return _keyword_gain(view, memory, step, side, creature)
    if step.verb == Verb.SILENCE:
        parting = memory.style.parting * valuation.parting_worth
        return -lasting_worth(view, memory, owner, valuation) - parting
    worth = creature_worth(view, memory, owner, creature)
    if step.verb != Verb.CONTROL:
        return -worth
    strikes = side != view.board.on_turn and attacks_allowed(view)
    return -strikes * memory.style.damage * attack_of(creature) * 2 - 2 * worth * (
        not step.this_turn
    )


@kernel
def _gain_for_its_owner(view: View, memory: Memory, step: Step, side: int, index: int) -> float:
    owner = view.players[side]
    creature = owner.creatures[index]
    if step.verb == Verb.DESTROY:
        return -cost_of_losing(view, memory, side, index)
    if step.verb == Verb.BOUNCE:
        replay = memory.style.ability * memory.valuations[creature.card].play_worth
        share = 1.0 if view.cards[creature.card].is_token else memory.style.bounce
        return replay - share * creature_worth(view, memory, owner, creature)
    if step.verb != Verb.SWITCH and step.verb != Verb.BUFF:
        return _other_gain(view, memory, step, side, creature)
    lasting = _lasting_change(memory, creature, step) * (not step.this_turn)
    return lasting + memory.style.tempo * tempo_change(view, memory, side, index, step)


@kernel
def _picture_step(view: View, assault: Assault, step: Step, side: int, index: int) -> None:
    creature = view.players[side].creatures[index]
    defending = creature.defending ^ (step.verb == Verb.SWITCH)
    attack = max(0, creature.attack + step.amount)
    leaves = step.verb <= Verb.CONTROL
    if side == view.board.on_turn:
        was_able = bool(assault.able >> index & 1)
        is_idle = leaves | defending | is_spent(creature)
        is_able = was_able if step.verb >= Verb.BUFF else not is_idle
        as_attacker(assault, index, creature, is_able).power = attack
    else:
        blocker = assault.blockers[index]
        blocker.power = max(0, creature.defense + step.defense) if defending else attack
        blocker.exposed = not defending
        assault.standing = with_bit(assault.standing, index, not leaves)


@kernel
def _opens_lethal(view: View, step: Step, ours: int, theirs: int) -> bool:
    """Whether the player on turn could win by attacks, once a step has acted on these."""
    assault = Assault()
    picture_assault(view, assault)
    for index in range(view.rules.creature_slots):
        if ours >> index & 1:
            _picture_step(view, assault, step, view.board.on_turn, index)
        if theirs >> index & 1:
            _picture_step(view, assault, step, 1 - view.board.on_turn, index)
    return is_lethal(view, assault, 0)


@kernel
def creatures_worth(
    view: View, memory: Memory, step: Step, owner: int, ours: int, theirs: int
) -> float:
    """What its owner gains when a step acts on these own and enemy creatures."""
    worth, added, left = 0.0, 0, ours
    while left:
        index, left = lowest_bit(left), left & left - 1
        worth += _gain_for_its_owner(view, memory, step, owner, index)
        waking = attack_of(view.players[owner].creatures[index]) * (step.verb == Verb.SWITCH)
        added += max(0, step.amount) + waking
    left = theirs
    while left:
        index, left = lowest_bit(left), left & left - 1
        worth -= _gain_for_its_owner(view, memory, step, 1 - owner, index)
    in_reach = memory.notes.ready_attack + added >= view.players[1 - owner].life
    may_win = in_reach & (owner == view.board.on_turn) & attacks_allowed(view) & (ours | theirs > 0)
    return worth + WINNING / 2 if may_win and _opens_lethal(view, step, ours, theirs) else worth


@kernel
def _supports_worth(view: View, memory: Memory, step: Step, task: Task, spots: int) -> float:
    """The same for support cards and Boosts."""
    worth, share = 0.0, memory.style.bounce / 2 if step.verb == Verb.BOUNCE else 1.0
    while spots:
        spot, spots = lowest_bit(spots), spots & spots - 1
        loss = share * piece_worth(view, memory, view.players[side_at(task, spot)], slot_at(spot))
        worth += loss if spot >= ENEMY_SPOTS else -loss
    return worth


@inline
def spots_worth(view: View, memory: Memory, step: Step, task: Task, spots: int) -> float:
    if spots & ~_CREATURE_SPOTS:
        return _supports_worth(view, memory, step, task, spots)
    return creatures_worth(view, memory, step, task.owner, spots & OWN_SPOTS, spots >> ENEMY_SPOTS)


@inline
def best_spot(view: View, memory: Memory, step: Step, task: Task, spots: int) -> tuple[int, float]:
    chosen, best = lowest_bit(spots), -2 * WINNING
    while spots:
        spot, spots = lowest_bit(spots), spots & spots - 1
        worth = spots_worth(view, memory, step, task, 1 << spot)
        chosen, best = if_else(worth > best, spot, chosen), max(best, worth)
    return chosen, best
