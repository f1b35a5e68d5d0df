"""The course of a turn, and playing on from one question to the next."""

from decklab.engine.events import Cause, card_drawn, turn_begins
from decklab.engine.state import UNFINISHED
from decklab.engine.zones import draw
from decklab.games.living_hell.effects.language import Trigger
from decklab.games.living_hell.rules import events
from decklab.games.living_hell.rules.combat import resume_attack
from decklab.games.living_hell.rules.endings import (
    is_last_turn,
    last_creatures_tie,
    someone_has_lost,
)
from decklab.games.living_hell.rules.field import (
    bury,
    find_creature,
    find_support,
    has_ability,
    remove_support,
)
from decklab.games.living_hell.rules.state import (
    MAX_STEPS_IN_TURN,
    MAX_TASKS,
    NOBODY,
    Ending,
    Game,
    Phase,
    Player,
    Question,
    Task,
    TaskType,
    player_on_turn,
)
from decklab.games.living_hell.rules.steps import take_step
from decklab.games.living_hell.rules.tasks import ask, end_game, push_ability
from decklab.jit.kernels import inline, kernel


@inline
def _queue_turn_ability(game: Game, number: int, source: int, me: int) -> None:
    if has_ability(game.cards[number], Trigger.TURN):
        task = push_ability(game, game.board.on_turn, number, Trigger.TURN, me)
        task.type, task.source = TaskType.TURN_ABILITY, source


@kernel
def _queue_turn_abilities(game: Game, player: Player) -> None:
    """Stacked backwards, so that creatures go first, then support, then the Boost."""
    if player.boost_count:
        _queue_turn_ability(game, player.boost.card, player.boost.serial, NOBODY)
    for index in range(player.supports.count - 1, -1, -1):
        support = player.supports[index]
        _queue_turn_ability(game, support.card, support.serial, support.bearer)
    for index in range(player.creatures.count - 1, -1, -1):
        creature = player.creatures[index]
        _queue_turn_ability(game, creature.card, creature.serial, creature.serial)


@inline
def _start_turn(game: Game, on_turn: int) -> None:
    board, player = game.board, game.players[on_turn]
    board.turn += 1
    board.on_turn, board.phase, board.positioned = on_turn, Phase.POSITIONS, 0
    board.summons_left, board.steps_taken, board.eventful = game.rules.summons_per_turn, 0, False
    turn_begins(on_turn, board.turn)
    events.summons_counted(game, Cause("turn"))
    if last_creatures_tie(game):
        return
    if board.turn > 1 or game.rules.first_player_draws:
        player.failed_to_draw = player.library_size == 0
        if player.library_size:
            card_drawn(player, game.libraries[on_turn], Cause("turn"))
            draw(player, game.libraries[on_turn], game.hands[on_turn])
            board.eventful = True
    if player.turn_abilities:
        _queue_turn_abilities(game, player)


@kernel
def _end_buffs(game: Game) -> None:
    game.board.buffed_this_turn = False
    for side in range(2):
        for creature in game.players[side].creatures:
            creature.attack -= creature.attack_this_turn
            creature.defense -= creature.defense_this_turn
            events.buff_ended(game, creature)
            creature.attack_this_turn = creature.defense_this_turn = 0


@inline
def _pass_turn(game: Game) -> None:
    if game.board.buffed_this_turn:
        _end_buffs(game)
    if not is_last_turn(game):
        _start_turn(game, 1 - game.board.on_turn)


@inline
def ask_on_turn(game: Game) -> None:
    """The next position to choose, or else an action."""
    board, creatures = game.board, player_on_turn(game).creatures
    setting = (board.phase == Phase.POSITIONS) & (board.positioned < creatures.count)
    board.phase = Phase.POSITIONS if setting else Phase.ACTIONS
    ask(game, board.on_turn, Question.POSITION if setting else Question.ACTION)


@kernel
def _source_is_in_play(game: Game, task: Task) -> bool:
    player, serial = game.players[task.owner], task.source
    is_boost = player.boost_count > 0 and player.boost.serial == serial
    return is_boost or max(find_creature(player, serial), find_support(player, serial)) != NOBODY


@kernel
def _end_trap(game: Game, trap: Task) -> None:
    game.board.trap_resolving = False
    if game.board.cancelled:
        game.board.cancelled = False
        game.board.tasks.count -= 1  # The attack, or the Spell's ability.
        caster = 1 - trap.owner
        lasting_spell = find_support(game.players[caster], trap.other)
        if lasting_spell != NOBODY:
            events.support_leaves(game, "bury", caster, lasting_spell, Cause("cancel", trap.card))
            bury(game, caster, remove_support(game, caster, lasting_spell))


@inline
def _take_next_step(game: Game, task: Task) -> None:
    board = game.board
    board.current = task
    task.type, task.step = TaskType.ABILITY, task.step + 1
    board.tasks.count += task.step < task.end
    board.steps_taken += 1
    if board.steps_taken > MAX_STEPS_IN_TURN or board.tasks.count > MAX_TASKS:
        end_game(game, UNFINISHED, Ending.UNFINISHED)
    else:
        take_step(game)


@kernel
def _do_next_task(game: Game) -> None:
    game.board.tasks.count -= 1
    task = game.board.tasks[game.board.tasks.count]
    if task.type == TaskType.COMBAT:
        resume_attack(game, task)
    elif task.type == TaskType.TRAP_ENDS:
        _end_trap(game, task)
    elif task.type == TaskType.TURN_ABILITY and not _source_is_in_play(game, task):
        return
    elif task.step < task.end:
        _take_next_step(game, task)


@inline
def play_on(game: Game) -> None:
    """Do all that needs no decision."""
    while game.board.question == Question.NOTHING:
        if game.board.tasks.count:
            _do_next_task(game)
        elif game.board.phase == Phase.CLEAN_UP:
            _pass_turn(game)
        elif not someone_has_lost(game):
            ask_on_turn(game)


@kernel
def begin(game: Game) -> None:
    for side in range(2):
        game.players[side].life = game.rules.life
        for _ in range(game.rules.opening_hand):
            draw(game.players[side], game.libraries[side], game.hands[side])
    _start_turn(game, game.board.to_move)
    play_on(game)
