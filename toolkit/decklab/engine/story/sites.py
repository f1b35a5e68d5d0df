"""The events of sites, and of the creatures that stand on them."""

from decklab.engine.events import Event, event
from decklab.engine.records.position import STRANDED, Game, Piece
from decklab.engine.records.reading import health_of, is_player, stat_of
from decklab.engine.records.setup import HEALS_AT_ONCE
from decklab.engine.records.sites import is_home
from decklab.engine.story.cast import BookCast


def holder_of(game: Game, side: int, site: int) -> Piece:
    return game.pieces[game.sites[side][site].holder]


@event
def moves_to(cast: BookCast, game: Game, piece: Piece, site: int) -> Event:
    left, reached = (holder_of(game, piece.side, at) for at in (piece.site, site))
    is_alike = cast.label(left.card) == cast.label(reached.card)
    sentence = "{0} moves {1:bare} from {2:bare} to " + "another " * is_alike + "{3:bare}"
    parts = cast.names[piece.side], piece, left, reached
    details = {"from_site": piece.site, "site": site}
    return cast.say("move", piece.side, sentence, *parts, details=details)


@event
def changes_footing(cast: BookCast, piece: Piece) -> Event:
    """It follows the sentence in which the site goes or comes."""
    type_ = "strand" if piece.site >= STRANDED else "rescue"
    details, is_leaving = {"site": piece.site % STRANDED}, cast.going_out == piece.side
    sentence = f"That {type_}s {{0:bare}}"
    return cast.say(type_, piece.side, sentence, piece, many=0, details=details, minor=is_leaving)


def attack_among_sites(cast: BookCast, attacker: Piece, target: Piece) -> Event:
    """It gives the amount, so its damage is not told again unless a text changes that."""
    game, combat = cast.game, cast.game.rules.combat
    amount, home = stat_of(game, attacker, combat.attack), holder_of(game, target.side, 0)
    cast.blow = attacker.id, target.id, amount
    target = home if is_player(target) and home.id else target
    total = target.damage + amount
    details = {"amount": amount, "attacked_for": total * (combat.damage != HEALS_AT_ONCE)}
    sentence = "{0} attacks {1} for {2}" + " ({3} in all)" * bool(target.damage)
    parts = attacker, target, amount, total
    return cast.say("attack", attacker.side, sentence, *parts, details=details)


@event
def withstands(cast: BookCast, piece: Piece, bar: int) -> Event | None:
    """`bar` is the total that must be passed."""
    game = cast.game
    if not cast.book.sites:
        return None
    if not is_home(game, piece):
        return _holds(cast, piece, bar)
    is_guarded = bar and not game.players[piece.side].past_guard
    sentence = "The guard of {0:bare} holds, with {1} {2}" if is_guarded else "{0:bare} is unharmed"
    return cast.say("withstand", piece.side, sentence, piece, bar, _health(cast))


@event
def is_struck(cast: BookCast, game: Game, creature: Piece, is_due: bool) -> Event | None:
    if not (is_due and cast.book.sites and health_of(game, creature) > 0):
        return None
    return _holds(cast, creature, stat_of(game, creature, game.rules.combat.health))


def _holds(cast: BookCast, piece: Piece, bar: int) -> Event:
    sentence = "{0:bare} holds, with {1} {2}"
    return cast.say("withstand", piece.side, sentence, piece, bar, _health(cast))


def _health(cast: BookCast) -> str:
    return cast.numbering.stats[cast.game.rules.combat.health]
