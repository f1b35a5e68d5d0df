"""The reference's cards coming and going. Each choice is a `yield`, so the stack is Python's own.

Something that is set off now and resolves later is a generator that has not been started.
"""

from dataclasses import dataclass

from decklab.engine.dice import roll
from tests.living_hell.reference_board import Piece, Player, is_instant
from tests.living_hell.reference_cards import effect_of, requirement_of
from tests.living_hell.reference_reading import Reading
from tests.living_hell.reference_tree import Price
from tests.living_hell.reference_words import CREATURES, Trigger

POSITIONS = ("attack", "defense")
LONG_TURN = 100


class GameOverError(Exception):
    """Unwinds the game. Its arguments are the winner's place, or None, and the ending."""


class LongTurnError(Exception):
    """The reference knows nothing of loops, so it gives up after a turn's 100th step."""


@dataclass
class Question:
    """`answers` pairs each action, in the first release's JSON, with what it means here."""

    name: str
    player: Player
    answers: list


@dataclass
class Event:
    piece: Piece | None
    cancelled: bool = False


def ask(name, player, answers):
    return (yield Question(name, player, [({"type": name, **a}, value) for a, value in answers]))


def in_turn(*happenings):
    for happening in happenings:
        yield from happening


def naming(copy, player):
    return {"card": copy.card.id} | ({} if copy.owner is player else {"owner": copy.owner.place})


def topmost(copies):
    """Of each card, the copy that came last."""
    return list({copy: copy for copy in copies}.values())


def take_out(pile, copy):
    del pile[next(index for index, at in enumerate(pile) if at is copy)]


def ask_for_card(name, player, copies):
    return ask(name, player, [(naming(copy, player), copy) for copy in topmost(copies)])


def ask_for_creature(name, player, pieces):
    return ask(name, player, [({"creature": player.creatures.index(p)}, p) for p in pieces])


class Play:
    """A subclass has `fire` and `is_open`, which know the effect language."""

    def __init__(self, players, first, dice):
        self.players, self.on_turn, self.dice = players, players[first], dice
        self.in_trap = self.changed = False

    # Cards out of play

    def take_top(self, player, count, destination):
        for _ in range(min(count, len(player.library))):
            destination.append(player.library.pop(0))
            self.changed = True

    def shuffle(self, player, kept_on_top):
        for copy in kept_on_top:
            take_out(player.library, copy)
        cards = player.library[::-1]
        for index in range(1, len(cards)):
            other = roll(self.dice, index + 1)
            cards[index], cards[other] = cards[other], cards[index]
        player.library[:] = kept_on_top + cards[::-1]

    def at_random(self, copies):
        picked = sorted(copies, key=lambda copy: copy.rank)[roll(self.dice, len(copies))]
        return next(copy for copy in topmost(copies) if copy == picked)

    def lay(self, piece, zone, player=None):
        """In a zone of its owner's, unless a player is given."""
        self.changed = True
        if piece.card.type != "Token":
            getattr(player or piece.copy.owner, zone).append(piece.copy)

    def pile_with(self, copy):
        piles = (pile for player in self.players for pile in player.piles)
        return next((pile for pile in piles if any(at is copy for at in pile)), None)

    def add_life(self, player, amount):
        player.life += amount
        self.changed |= amount != 0

    def discard(self, player, count, at_random=False):
        """Returns what that sets off, the latest first."""
        later = []
        for _ in range(min(count, len(player.hand))):
            if at_random:
                copy = self.at_random(player.hand)
            else:
                copy = yield from ask_for_card("discard", player, player.hand)
            take_out(player.hand, copy)
            self.lay(piece := Piece(copy, copy.owner), "discards")
            later.insert(0, self.fire(Reading(copy.owner, piece, piece), Trigger.DISCARDED))
        return in_turn(*later)

    # Leaving play

    def remember(self, pieces):
        for piece in pieces:
            piece.last = piece.last or {stat: piece.stat(stat) for stat in POSITIONS}

    def remove(self, piece, zone="graveyard", player=None):
        self.remember([piece])
        for weapon in piece.weapons:
            self.remove(weapon)
        piece.side.area_for(piece.card).remove(piece)
        self.lay(piece, zone, player)

    def destroy(self, pieces):
        """Returns what that sets off."""
        self.remember(pieces)
        order = [p for p in self.on_turn.field + self.on_turn.opponent.field if p in pieces]
        later = []
        for piece in order:
            self.remove(piece)
        for piece in (piece for piece in order if piece.is_creature):
            events = Trigger.ALLY_DESTROYED, Trigger.ENEMY_DESTROYED
            later.append(self.announce_to_both(piece.side, *events, Event(piece)))
            if not piece.silenced:
                later.append(self.fire(Reading(piece.side, piece, piece), Trigger.DESTROYED))
        return in_turn(*later)

    def give_tributes(self, player, count, eligible):
        for _ in range(min(count, len(eligible))):
            eligible = [piece for piece in eligible if piece.in_play]
            self.remove((yield from ask_for_creature("tribute", player, eligible)))

    def change_sides(self, piece):
        for weapon in piece.weapons:
            self.remove(weapon)
        piece.side.creatures.remove(piece)
        piece.side, piece.attacks = piece.side.opponent, 0
        piece.side.creatures.append(piece)

    # Coming into play

    def bring(self, player, copy, arrivals):
        card, needs, self.changed = copy.card, requirement_of(copy.card), True
        eligible = Reading(player).tributes(needs.cost(Price.TRIBUTE), ())
        self.add_life(player, -needs.cost(Price.LIFE).amount)
        yield from self.give_tributes(player, needs.tribute, eligible)
        discarded = yield from self.discard(player, needs.cost(Price.CARDS).amount)
        arrivals.append(piece := (yield from self._place(player, copy)))
        event = Event(piece)
        if card.type in CREATURES:
            yield from self.announce_to_both(
                player, Trigger.ALLY_SUMMON, Trigger.ENEMY_SUMMON, event
            )
        elif card.type == "Spell":
            yield from self.announce_to_both(player, Trigger.ALLY_SPELL, Trigger.ENEMY_SPELL, event)
        if not event.cancelled:
            yield from self.fire(Reading(player, piece, piece.body), Trigger.PLAY)
        elif piece.in_play:
            self.remove(piece)
        yield from discarded

    def _place(self, player, copy):
        card, piece = copy.card, Piece(copy, player)
        if card.type in CREATURES:
            answers = [({"position": position}, position) for position in POSITIONS]
            piece.position = yield from ask("arrival", player, answers)
        elif card.type == "Weapon":
            piece.bearer = yield from ask_for_creature("bearer", player, player.creatures)
        elif card.type == "Boost" and player.boost:
            self.remove(player.boost[0])
        if is_instant(card):
            self.lay(piece, "graveyard")
        else:
            player.area_for(card).append(piece)
        return piece

    # Events. Only the cards that are in play when one happens can notice it.

    def announce_to_both(self, player, ally_event, enemy_event, event):
        theirs = self.announce(player.opponent, enemy_event, event)
        return in_turn(theirs, self.announce(player, ally_event, event))

    def announce(self, player, trigger, event):
        traps = (
            []
            if self.in_trap
            else [p for p in player.supports if p.is_face_down and not p.silenced]
        )
        watchers = [piece for piece in player.field if piece is not event.piece]
        offer = self._offer_traps(player, traps, trigger, event)
        return in_turn(offer, self.notice(player, watchers, trigger, event))

    def tell_creature(self, piece, trigger, event):
        return self.notice(piece.side, [piece, *piece.weapons], trigger, event)

    def notice(self, player, pieces, trigger, event):
        for piece in pieces:
            if piece in player.field and piece.abilities(trigger):
                yield from self.fire(
                    Reading(player, piece, piece.body, event.piece), trigger, event
                )

    def _offer_traps(self, player, traps, trigger, event):
        def can_spring(trap):
            reading = Reading(player, trap, trap, event.piece)
            abilities = enumerate(effect_of(trap.card).abilities)
            return any(a.trigger == trigger and self.is_open(reading, n, a) for n, a in abilities)

        traps = [trap for trap in traps if trap.in_play and not trap.silenced and can_spring(trap)]
        answers = [({"support": player.supports.index(trap)}, trap) for trap in traps]
        if traps and (
            trap := (yield from ask("spring", player, [*answers, ({"support": None}, None)]))
        ):
            self.remove(trap)
            self.in_trap = True
            yield from self.fire(Reading(player, trap, trap, event.piece), trigger, event)
            self.in_trap = False
