"""What the scripted player attacks: whatever gives the most worth for the Attack it takes."""

from decklab.engine.actions import NO_ACTION, make_action
from decklab.games.hallowed_grounds.heuristic.forces import (
    OUT_OF_REACH,
    castle_damage,
    field_attack,
    needed_against,
    price,
    ready_attack,
)
from decklab.games.hallowed_grounds.heuristic.memory import Memory, Style
from decklab.games.hallowed_grounds.rules.board import can_act
from decklab.games.hallowed_grounds.rules.legal import can_target
from decklab.games.hallowed_grounds.rules.state import (
    CASTLE_SITE,
    Brave,
    Move,
    Player,
    Site,
    Type,
    View,
)
from decklab.jit.kernels import inline, kernel
from decklab.jit.native import if_else

_FULL_HAND = 4
# So that spare attackers always take what they can, whatever the style thinks of it.
_LEAST_WORTH = 1e-3


@inline
def _life_worth(view: View, memory: Memory, owner: Player, feared: float) -> float:
    player, style = view.players[view.board.to_move], memory.style
    ours, theirs = field_attack(view, player), field_attack(view, owner)
    winning = min(1.0, ours / (owner.life + owner.sites[CASTLE_SITE].guard))
    losing = min(1.0, max(0.0, feared / player.life))
    ahead = ours / (ours + theirs + memory.units.point)
    return (
        style.life
        + style.life_when_winning * winning * winning
        + style.life_when_losing * losing
        + style.life_when_ahead * ahead
    )


@inline
def _brave_worth(view: View, style: Style, brave: Brave, site: Site, fullness: float) -> float:
    worth = brave.attack + style.field_defense * brave.defense
    if site.type == Type.STRANDED:
        return worth * style.stranded
    as_guard = style.castle_defense * brave.defense * (site.type != Type.GROUND)
    return as_guard + worth * can_act(view, site) * (1 - style.replaceable * fullness)


@inline
def _ground_worth(view: View, memory: Memory, side: int, site: Site, fullness: float) -> float:
    style = memory.style
    could_hold = view.cards[site.card].area * memory.decks[side].attack_per_area
    stranding = (site.attack + style.field_defense * site.guard) * (1 - style.stranded)
    return stranding + could_hold * (style.ground + style.ground_when_wanted * fullness)


@inline
def _best_kill(
    view: View, memory: Memory, side: int, dying: bool, totals: int
) -> tuple[int, float]:
    """The Brave or Ground most worth discarding, and its worth for each point of Attack spent."""
    owner = view.players[side]
    fullness = min(1.0, owner.hand_size / _FULL_HAND)
    aim, best = NO_ACTION, 0.0
    for index, brave in enumerate(owner.braves):
        site = owner.sites[brave.site]
        cost = price(view, needed_against(view, owner, Move.ATTACK_BRAVE, index), totals)
        worth = _brave_worth(view, memory.style, brave, site, fullness)
        worth = brave.attack * can_act(view, site) if dying else worth
        rate = max(worth, _LEAST_WORTH * memory.units.point) / cost
        rate *= (cost != OUT_OF_REACH) & can_target(view, owner, index)
        aim = if_else(rate > best, make_action(Move.ATTACK_BRAVE, 0, index, side), aim)
        best = max(best, rate)
    for index in range(1, owner.sites.count):
        site = owner.sites[index]
        cost = price(view, needed_against(view, owner, Move.ATTACK_SITE, index), totals)
        worth = site.attack if dying else _ground_worth(view, memory, side, site, fullness)
        rate = max(worth, _LEAST_WORTH * memory.units.point) / cost
        rate *= (cost != OUT_OF_REACH) & (site.type == Type.GROUND)
        aim = if_else(rate > best, make_action(Move.ATTACK_SITE, 0, index, side), aim)
        best = max(best, rate)
    return aim, best


@kernel
def _best_against(
    view: View, memory: Memory, side: int, feared: float, dying: bool, totals: int
) -> tuple[int, float]:
    owner = view.players[side]
    aim, rate = _best_kill(view, memory, side, dying, totals)
    damage = castle_damage(view, owner)
    if damage > 0:
        worth = 0.0 if dying else _life_worth(view, memory, owner, feared)
        castle_rate = max(_LEAST_WORTH, worth) * damage / ready_attack(view)
        if castle_rate > rate:
            return make_action(Move.ATTACK_SITE, 0, CASTLE_SITE, side), castle_rate
    return aim, rate


@inline
def best_target(
    view: View, memory: Memory, first: int, second: int, feared: float, dying: bool, totals: int
) -> int:
    """An attack with its target filled in but not its attacker.

    A player who is `dying` faces a lethal attack, and cares only for taking Attack off the board.
    """
    aim, rate = _best_against(view, memory, first, feared, dying, totals)
    if second == first:
        return aim
    other_aim, other_rate = _best_against(view, memory, second, feared, dying, totals)
    attack = field_attack(view, view.players[first])
    other_attack = field_attack(view, view.players[second])
    lead = (
        memory.style.leader * (attack - other_attack) / (attack + other_attack + memory.units.point)
    )
    better = other_aim != NO_ACTION and other_rate * (1 - lead) > rate * (1 + lead)
    return other_aim if better or aim == NO_ACTION else aim


@kernel
def cuttable_attack(view: View, owner: Player, totals: int) -> int:
    """About how much of an enemy's Attack the ready Braves could take off the board."""
    best, power = 0, ready_attack(view)
    for index in range(owner.braves.count * view.board.may_attack):
        brave = owner.braves[index]
        if can_target(view, owner, index) and can_act(view, owner.sites[brave.site]):
            cost = price(view, needed_against(view, owner, Move.ATTACK_BRAVE, index), totals)
            if cost <= power and brave.attack * power > best * cost:
                kills = _copies_in_reach(view, owner, brave, int(power / cost))
                best = max(best, brave.attack * kills)
    for index in range(1, owner.sites.count * view.board.may_attack):
        cost = price(view, needed_against(view, owner, Move.ATTACK_SITE, index), totals)
        if cost <= power and owner.sites[index].type == Type.GROUND:
            best = max(best, owner.sites[index].attack)
    return best


@kernel
def _copies_in_reach(view: View, owner: Player, brave: Brave, kills: int) -> int:
    """How many such kills are to be had, among Braves at least as fierce and as frail."""
    like = 0
    for other in owner.braves:
        alike = other.attack >= brave.attack and other.defense <= brave.defense
        like += alike and can_act(view, owner.sites[other.site])
    return min(like, kills)
