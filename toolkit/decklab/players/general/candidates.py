"""The moves that are worth weighing. Among sites there are many, and most of them are alike."""

from decklab.effects.words import Event
from decklab.engine.flow.legal import is_time_to_attack, list_actions, offer_cards
from decklab.engine.flow.offers import list_affordable
from decklab.engine.flow.own_moves import offer_own_moves
from decklab.engine.flow.targets import is_exposed
from decklab.engine.records.actions import (
    NO_ACTION,
    Move,
    move_of,
    offer_if,
    site_of,
    subject_of,
    target_of,
)
from decklab.engine.records.position import HOME, NOBODY, Actions, Game, Piece, Player, Question
from decklab.engine.records.reading import (
    card_of,
    cards_in_play,
    hand_of,
    number_of,
    opponents_of,
    piece_of,
)
from decklab.engine.records.sites import size_of, takes
from decklab.jit.kernels import inline, kernel
from decklab.players.general.sieges import (
    Force,
    attack_on,
    forced_attack,
    muster,
    needed_for,
    standing_of,
)


@kernel
def list_candidates(game: Game, actions: Actions) -> None:
    """In a game with no sites, every legal action."""
    if not game.rules.sites.zone or game.board.question != Question.ACTION:
        list_actions(game, actions)
        return
    player, force = game.players[game.board.to_move], Force()
    muster(game, player.side, force)
    actions[0] = forced_attack(game, force, actions)
    actions.count = actions[0] != NO_ACTION
    if actions.count:
        return
    offer_cards(game, player, list_affordable(game, player), actions)
    _narrow_plays(game, actions)
    if game.rules.activates >> game.board.phase & 1:
        _offer_retreats(game, player, force, actions)
    if force.attackers.count and is_time_to_attack(game):
        _offer_sieges(game, player, force, actions)
    if game.rules.has_moves >> game.board.phase & 1:
        offer_own_moves(game, actions)


@inline
def is_forced_attack(candidates: Actions) -> bool:
    return move_of(candidates[0]) == Move.ATTACK


@inline
def _is_wanted(game: Game, site: Piece) -> bool:
    """A site that nothing would stand on is safer in hand."""
    area, is_wanted = number_of(game, site, game.rules.sites.area), game.setup.interrupts_plays
    for piece in hand_of(game, game.players[site.side]):
        card = card_of(game, piece)
        is_kin = card.is_creature & (card.colour == card_of(game, site).colour)
        is_wanted |= is_kin & (size_of(game, piece) <= area)
    return is_wanted


@inline
def goes_to_field(action: int) -> bool:
    return (move_of(action) == Move.PLAY) & (site_of(action) != HOME)


@inline
def _narrow_plays(game: Game, actions: Actions) -> None:
    """A creature goes home, or to the site that it fills best."""
    kept, sites = 1, game.sites[game.board.to_move]
    for index in range(1, actions.count):
        action, last = actions[index], actions[kept - 1]
        piece, site, actions[kept] = game.pieces[subject_of(action)], site_of(action), action
        if goes_to_field(action) & (not card_of(game, piece).is_creature):
            kept += (site < sites.count and sites[site].creatures > 0) or _is_wanted(game, piece)
        elif not (goes_to_field(action) & goes_to_field(last) & (subject_of(last) == piece.id)):
            kept += 1
        elif sites[site].room < sites[site_of(last)].room:
            actions[kept - 1] = action
    actions.count = kept


@inline
def _are_alike(game: Game, one: Piece, other: Piece) -> bool:
    is_same = (one.card == other.card) & (one.damage == other.damage) & (one.side == other.side)
    is_plain = card_of(game, one).is_creature & (not (one.is_changed | other.is_changed))
    return is_same & is_plain & (standing_of(one) == standing_of(other))


@inline
def _offer_retreats(game: Game, player: Player, force: Force, actions: Actions) -> None:
    """A creature is only ever moved home, and in place of its attack."""
    sites, last = game.sites[player.side], game.pieces[NOBODY]
    for attacker in force.attackers:
        piece = game.pieces[attacker.piece]
        fits = (piece.site != HOME) & takes(sites, HOME, 0, size_of(game, piece))
        is_new = not _are_alike(game, piece, last)
        offer_if(fits & is_new, actions, Move.SWITCH, piece.id, NOBODY, HOME)
        last = piece


@inline
def _offer_siege(game: Game, force: Force, target: Piece, least: int, actions: Actions) -> None:
    attack = attack_on(game, force, target, least, actions)
    offer_if(attack != NO_ACTION, actions, Move.ATTACK, subject_of(attack), target.id, 0)


@inline
def _offer_sieges(game: Game, player: Player, force: Force, actions: Actions) -> None:
    """One for each sort of target. A text may make it worth attacking a player in vain."""
    first, is_noticed = actions.count, game.board.heard >> Event.ATTACKS & 1
    for opponent in opponents_of(game, player.side):
        for target in cards_in_play(game, opponent):
            needed = needed_for(game, target)
            if is_exposed(game, target) & (needed <= force.total):
                is_repeat = False
                for at in range(first, actions.count):
                    is_repeat |= _are_alike(game, target, game.pieces[target_of(actions[at])])
                if not is_repeat:
                    _offer_siege(game, force, target, needed, actions)
        face = piece_of(game, opponent.side)
        _offer_siege(game, force, face, 0 if is_noticed else needed_for(game, face), actions)
