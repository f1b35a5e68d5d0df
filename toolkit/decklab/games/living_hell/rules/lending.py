"""What `always` abilities and Weapons lend to creatures, for as long as their card is in play.

Most lend the same all along, so it is added as cards come and taken back as they go. The rest are
in `varying`.
"""

from decklab.engine.events import Cause
from decklab.games.living_hell.effects.language import Pick, Trigger, Verb
from decklab.games.living_hell.effects.program import VARYING
from decklab.games.living_hell.rules import events
from decklab.games.living_hell.rules.cards import Card, Step, fits_as_printed, has_ability
from decklab.games.living_hell.rules.pieces import add_keyword, find_creature
from decklab.games.living_hell.rules.selectors import names_side
from decklab.games.living_hell.rules.state import (
    NOBODY,
    Board,
    Creature,
    Game,
    Player,
    Public,
    step_at,
)
from decklab.jit.kernels import inline, kernel

# The `sign` of a loan.
GAIN, LOSE = 1, -1


@inline
def _lend_step(game: Public, source: Card, step: Step, creature: Creature, sign: int) -> None:
    if fits_as_printed(step, game.cards[creature.card]):
        creature.attack += sign * step.amount
        creature.defense += sign * step.defense
        if step.verb == Verb.GIVE:
            add_keyword(creature, step.keyword, sign)
        events.step_lent(game, creature, source.number, step, sign)


@inline
def _list_aura(board: Board, aura: int, sign: int) -> None:
    auras = board.auras
    if sign == GAIN:
        auras[auras.count] = aura
    else:
        index = 0
        while auras[index] != aura:
            index += 1
        auras[index] = auras[auras.count - 1]
    auras.count += sign


@inline
def _lend_to_group(game: Game, side: int, card: Card, step: Step, me: int, sign: int) -> None:
    for reached in range(2):
        if names_side(step, reached == side):
            for creature in game.players[reached].creatures:
                if not (step.others & (creature.serial == me)):
                    _lend_step(game, card, step, creature, sign)


@kernel
def _lend_always(game: Game, side: int, card: Card, me: int, sign: int) -> None:
    player = game.players[side]
    if card.has_aura:
        _list_aura(game.board, 2 * card.number + side, sign)
    for index in range(card.starts[Trigger.ALWAYS], card.starts[Trigger.ALWAYS + 1]):
        step = step_at(game, card, index)
        if step.pick == Pick.EACH:
            _lend_to_group(game, side, card, step, me, sign)
        elif step.verb == Verb.SUMMONS:
            player.lasting_summons += sign * step.amount
            events.summons_counted(game, Cause("always", card.number))
        elif find_creature(player, me) != NOBODY:
            _lend_step(game, card, step, player.creatures[find_creature(player, me)], sign)


@inline
def lend(game: Game, side: int, text: int, me: int, sign: int) -> None:
    """Give, or take back, what a card's text does while it is in play."""
    card = game.cards[text]
    game.board.varying |= has_ability(card, VARYING)
    if has_ability(card, Trigger.ALWAYS):
        _lend_always(game, side, card, me, sign)


@inline
def feel_auras(game: Public, side: int, creature: Creature, sign: int) -> None:
    """What the other cards in play do to a creature that is joining a side, or leaving it."""
    for aura in game.board.auras:
        source = game.cards[aura >> 1]
        for index in range(source.starts[Trigger.ALWAYS], source.starts[Trigger.ALWAYS + 1]):
            step = step_at(game, source, index)
            if names_side(step, aura & 1 == side):
                _lend_step(game, source, step, creature, sign)


@inline
def arm(game: Game, player: Player, weapon: Card, bearer: int, sign: int) -> None:
    index = NOBODY if bearer == NOBODY else find_creature(player, bearer)
    if index != NOBODY:
        player.creatures[index].attack += sign * weapon.attack
        player.creatures[index].defense += sign * weapon.defense
        events.stats_lent(game, player.creatures[index], weapon.number, sign)
