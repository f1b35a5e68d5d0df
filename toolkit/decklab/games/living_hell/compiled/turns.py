"""The course of a turn, and playing on from one question to the next."""

from decklab.engine.compiling import inline, kernel
from decklab.engine.tabletop import MAX_KINDS, PLAYING, UNFINISHED, Hand, clear_hand, draw
from decklab.games.living_hell.compiled.combat import resume_attack
from decklab.games.living_hell.compiled.endings import (
    is_last_turn,
    last_creatures_tie,
    someone_has_lost,
)
from decklab.games.living_hell.compiled.field import (
    bury,
    find_creature,
    find_support,
    has_ability,
    remove_support,
)
from decklab.games.living_hell.compiled.state import (
    ABILITY,
    ACTION,
    ACTIONS,
    CLEAN_UP,
    COMBAT,
    MAX_STEPS_IN_TURN,
    MAX_TASKS,
    NOBODY,
    NOT_FINISHED,
    NOTHING,
    POSITION,
    POSITIONS,
    TRAP_ENDS,
    TURN_ABILITY,
    Game,
    Player,
    Task,
)
from decklab.games.living_hell.compiled.steps import take_step
from decklab.games.living_hell.compiled.tasks import ask, end_game, push_ability
from decklab.games.living_hell.effects.language import Trigger


@inline
def _queue_turn_ability(game: Game, kind: int, source: int, me: int) -> None:
    if has_ability(game.players[game.on_turn].cards[kind], Trigger.TURN):
        task = push_ability(game, game.on_turn, kind, Trigger.TURN, me)
        task.type, task.source = TURN_ABILITY, source


@kernel
def _queue_turn_abilities(game: Game, player: Player) -> None:
    """Stacked backwards, so that creatures go first, then support, then the Boost."""
    if player.boost_count:
        _queue_turn_ability(game, player.boost.kind, player.boost.serial, NOBODY)
    for index in range(player.support_count - 1, -1, -1):
        support = player.supports[index]
        _queue_turn_ability(game, support.kind, support.serial, support.bearer)
    for index in range(player.creature_count - 1, -1, -1):
        creature = player.creatures[index]
        _queue_turn_ability(game, creature.kind, creature.serial, creature.serial)


@inline
def _start_turn(game: Game, on_turn: int) -> None:
    player = game.players[on_turn]
    game.turn += 1
    game.on_turn, game.phase, game.positioned = on_turn, POSITIONS, 0
    game.summons_left, game.steps_taken, game.eventful = game.rules.summons_per_turn, 0, False
    if last_creatures_tie(game):
        return
    if game.turn > 1 or game.rules.first_player_draws:
        player.failed_to_draw = player.library.count == 0
        if player.library.count:
            draw(player.library, player.hand, player.usage)
            game.eventful = True
    if player.turn_abilities:
        _queue_turn_abilities(game, player)


@kernel
def _end_buffs(game: Game) -> None:
    game.buffed_this_turn = False
    for side in range(2):
        for index in range(game.players[side].creature_count):
            creature = game.players[side].creatures[index]
            creature.attack -= creature.attack_this_turn
            creature.defense -= creature.defense_this_turn
            creature.attack_this_turn = creature.defense_this_turn = 0


@inline
def _pass_turn(game: Game) -> None:
    if game.buffed_this_turn:
        _end_buffs(game)
    if not is_last_turn(game):
        _start_turn(game, 1 - game.on_turn)


@inline
def ask_on_turn(game: Game) -> None:
    """The next position to choose, or else an action."""
    setting = (game.phase == POSITIONS) & (
        game.positioned < game.players[game.on_turn].creature_count
    )
    game.phase = POSITIONS if setting else ACTIONS
    ask(game, game.on_turn, POSITION if setting else ACTION)


@kernel
def _is_in_play(player: Player, serial: int) -> bool:
    is_boost = player.boost_count > 0 and player.boost.serial == serial
    return is_boost or max(find_creature(player, serial), find_support(player, serial)) != NOBODY


@kernel
def _end_trap(game: Game, trap: Task) -> None:
    game.trap_resolving = False
    if game.cancelled:
        game.cancelled = False
        game.depth -= 1  # The attack, or the Spell's ability.
        caster = 1 - trap.owner
        lasting_spell = find_support(game.players[caster], trap.other)
        if lasting_spell != NOBODY:
            bury(game.players[caster], remove_support(game, caster, lasting_spell))


@inline
def _take_next_step(game: Game, task: Task) -> None:
    game.current = task
    task.type, task.step = ABILITY, task.step + 1
    game.depth += task.step < task.end
    game.steps_taken += 1
    if game.steps_taken > MAX_STEPS_IN_TURN or game.depth > MAX_TASKS:
        end_game(game, UNFINISHED, NOT_FINISHED)
    else:
        take_step(game)


@kernel
def _do_next_task(game: Game) -> None:
    game.depth -= 1
    task = game.tasks[game.depth]
    if task.type == COMBAT:
        resume_attack(game, task)
    elif task.type == TRAP_ENDS:
        _end_trap(game, task)
    elif task.type == TURN_ABILITY and not _is_in_play(game.players[task.owner], task.source):
        return
    elif task.step < task.end:
        _take_next_step(game, task)


@inline
def play_on(game: Game) -> None:
    """Do all that needs no decision."""
    while game.question == NOTHING:
        if game.depth:
            _do_next_task(game)
        elif game.phase == CLEAN_UP:
            _pass_turn(game)
        elif not someone_has_lost(game):
            ask_on_turn(game)


@inline
def _empty(zone: Hand) -> None:
    zone.count = zone.choices = 0
    for kind in range(MAX_KINDS):
        zone.copies[kind] = 0


@kernel
def _set_up(game: Game, player: Player) -> None:
    player.life, player.failed_to_draw = game.rules.life, False
    player.creature_count = player.support_count = player.boost_count = player.trap_events = 0
    player.graveyard_creatures = player.turn_abilities = player.lasting_summons = 0
    _empty(player.graveyard)
    _empty(player.discards)
    clear_hand(player.hand, player.usage)
    for _ in range(game.opening_hand):
        draw(player.library, player.hand, player.usage)


@kernel
def begin(game: Game) -> None:
    game.winner, game.question = PLAYING, NOTHING
    game.turn = game.depth = game.auras = game.quiet_turns = game.last_serial = 0
    game.trap_resolving = game.cancelled = game.buffed_this_turn = False
    for side in range(2):
        _set_up(game, game.players[side])
    _start_turn(game, game.to_move)
    play_on(game)
