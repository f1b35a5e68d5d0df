"""The reference's card play and effects. Each choice is a `yield`, so the stack is Python's own."""

from dataclasses import dataclass

from decklab.games.living_hell.card_types import CREATURES, requirement_of
from decklab.games.living_hell.effects.language import Target, Trigger, Verb
from tests.living_hell.reference_board import Piece, Player, is_instant

POSITIONS = ("attack", "defense")
MOST_STEPS = 1_000
_AREAS = {Target.ENEMY_SUPPORT: "supports", Target.ENEMY_BOOST: "boost"}


class GameOverError(Exception):
    """Unwinds the game. Its arguments are the winner's place, or None, and the ending."""


@dataclass
class Question:
    """`answers` pairs each action, in the narrator's JSON, with what it means here."""

    name: str
    player: Player
    answers: list


@dataclass
class Event:
    piece: Piece
    cancelled: bool = False


def ask(name, player, answers):
    return (yield Question(name, player, [({"type": name, **a}, value) for a, value in answers]))


def _ask_for_creature(name, player):
    return ask(name, player, [({"creature": n}, c) for n, c in enumerate(player.creatures)])


def _ask_for_card(name, player, cards):
    return ask(name, player, [({"card": card.id}, card) for card in dict.fromkeys(cards)])


class Effects:
    def __init__(self, players, first):
        self.players, self.on_turn = players, players[first]
        self.in_trap = False
        self.start_counting()

    def start_counting(self):
        self.steps_taken = self.extra_summons = 0
        self.changed = False

    def move(self, card, source, destination):
        source.remove(card)
        destination.append(card)
        self.changed = True

    def take_top(self, player, count, destination):
        for card in player.library[:count]:
            self.move(card, player.library, destination)

    def add_life(self, player, amount):
        player.life += amount
        self.changed |= amount != 0

    def remove(self, piece, zone="graveyard"):
        for weapon in piece.weapons:
            self.remove(weapon)
        piece.owner.area_for(piece.card).remove(piece)
        getattr(piece.owner, zone).append(piece.card)
        self.changed = True

    def destroy(self, pieces):
        order = [p for p in self.on_turn.field + self.on_turn.opponent.field if p in pieces]
        for piece in order:
            self.remove(piece)
        for piece in order:
            yield from self.fire(piece, Trigger.DESTROYED)

    def discard(self, player):
        card = yield from _ask_for_card("discard", player, player.hand)
        self.move(card, player.hand, player.discards)

    def bring(self, player, card, source):
        self.move(card, source, [])
        piece = Piece(card, player)
        for _ in range(requirement_of(card).tribute):
            self.remove((yield from _ask_for_creature("tribute", player)))
        if card.type in CREATURES:
            piece.position = yield from ask(
                "arrival", player, [({"position": p}, p) for p in POSITIONS]
            )
        elif card.type == "Weapon":
            piece.bearer = yield from _ask_for_creature("bearer", player)
        elif card.type == "Boost" and player.boost:
            self.remove(player.boost[0])
        if is_instant(card):
            player.graveyard.append(card)
        else:
            player.area_for(card).append(piece)
        event = Event(piece)
        if card.type in (*CREATURES, "Spell"):
            trigger = Trigger.ENEMY_SPELL if card.type == "Spell" else Trigger.ENEMY_SUMMON
            yield from self.offer_traps(player.opponent, trigger, event)
        if not event.cancelled:
            yield from self.fire(piece, Trigger.PLAY)
        elif piece.in_play:
            self.remove(piece)

    def offer_traps(self, player, trigger, event):
        traps = [({"support": n}, p) for n, p in enumerate(player.supports) if p.steps(trigger)]
        if self.in_trap or not traps:
            return
        if trap := (yield from ask("spring", player, [*traps, ({"support": None}, None)])):
            self.remove(trap)
            self.in_trap = True
            yield from self.fire(trap, trigger, event)
            self.in_trap = False

    def fire(self, source, trigger, event=None):
        for step in source.steps(trigger):
            self.steps_taken += 1
            if self.steps_taken > MOST_STEPS:
                raise GameOverError(None, "unfinished")
            if step.target:
                yield from self._touch(step, (yield from self._aim(source, step, event)))
            elif step.verb == Verb.CANCEL:
                event.cancelled = True
            elif step.verb in (Verb.RECOVER, Verb.REVIVE):
                yield from self._bring_back(source.owner, step.verb)
            else:
                yield from self._count_out(source.owner, step.verb, step.amount)

    def _aim(self, source, step, event):
        pieces = source.reach(step, trigger=event and event.piece)
        if not (step.is_choice and pieces):
            return pieces
        side, area = pieces[0].owner, _AREAS.get(step.target, "creatures")
        answers = [
            ({"player": side.place, "area": area, "index": getattr(side, area).index(p)}, p)
            for p in pieces
        ]
        return [(yield from ask("target", source.owner, answers))]

    def _touch(self, step, pieces):
        if step.verb == Verb.DESTROY:
            yield from self.destroy(pieces)
        for piece in pieces:
            if step.verb == Verb.BOUNCE:
                self.remove(piece, "hand")
            elif step.verb == Verb.SWITCH:
                piece.position = "defense" if piece.position == "attack" else "attack"
            elif step.verb == Verb.BUFF:
                piece.buffs.append(step)
                self.changed |= not step.this_turn

    def _bring_back(self, player, verb):
        if cards := player.returnable(verb):
            card = yield from _ask_for_card(str(verb), player, cards)
            zone = player.graveyard if verb == Verb.REVIVE else player.discards
            yield from self.bring(player, card, zone)

    def _count_out(self, player, verb, amount):
        opponent = player.opponent
        match verb:
            case Verb.DAMAGE:
                self.add_life(opponent, -amount)
            case Verb.HEAL:
                self.add_life(player, amount)
            case Verb.LOSE:
                self.add_life(player, -amount)
            case Verb.DRAW:
                self.take_top(player, amount, player.hand)
            case Verb.MILL:
                self.take_top(opponent, amount, opponent.discards)
            case Verb.DISCARD:
                for _ in range(min(amount, len(opponent.hand))):
                    yield from self.discard(opponent)
            case Verb.SUMMONS if player is self.on_turn:
                self.extra_summons += amount
