"""The rules of docs/playing.md, written as plainly as can be and with no eye to speed."""

from contextlib import suppress
from functools import partial

from decklab.effects.words import (
    DECK,
    DISCARD,
    EXILE,
    GRAVEYARD,
    HAND,
    LIFE,
    Cause,
    Event,
    Trait,
    Until,
)
from decklab.rulebook.book import ACTIVATE, ATTACK, STALEMATE, for_seat
from tests.rulebook_engine.reference.combat import Combat
from tests.rulebook_engine.reference.reading import MILLION
from tests.rulebook_engine.reference.things import GameOver, Use

RULE = Cause.BY_RULE


class Reference(Combat):
    """`libraries` are each deck's shuffled cards, from the top.

    `seating` has the decks' places in the order of play, and `dice` are the game's chance.
    """

    def __init__(self, book, decks, libraries, seating, dice):
        super().__init__(book, decks, seating, dice)
        self.result, self.idle_turns = None, 0
        self._set_out(decks, libraries)
        self._course = self._play_out()
        self._go_on(None)

    def legal_actions(self):
        return [action for action, _ in self.question.options] if self.question else []

    def apply(self, action):
        self._go_on(next(meaning for each, meaning in self.question.options if each == action))

    def _go_on(self, answer):
        self.question = None
        with suppress(GameOver):
            self.question = self._course.send(answer)

    # The start

    def _set_out(self, decks, libraries):
        for player, deck, library in zip(self.players, decks, libraries, strict=True):
            others = [card for card, count in deck.entries() for _ in range(count)]
            for printed in library[::-1] + [card for card in others if card not in library]:
                card = self.new_card(printed, player.place, player)
                kind = self.type_of(card)
                card.zone, card.in_play = kind.starts_in, kind.starts_in in self.areas
                if card.in_play:
                    card.lane = self.lane_with_room(player, card.zone, 0)
                player.zones[card.zone].append(card)
        for player in self.players:
            for name, zone in self.book.zones.items():
                is_dealt = (player.place > 0 and zone.shared) or (name == DECK and not zone.shared)
                if zone.seen_by != "all" and not is_dealt:
                    self.shuffle(player.zones[name])

    def _play_out(self):
        self.is_quiet = True
        for player in self.round_from(self.on_turn):
            self._draw(player, for_seat(self.book.hand.start, player.seat))
        self.settle()
        for player in self.round_from(self.on_turn):
            yield from self._mulligan(player)
            self.settle()
        self.is_quiet = False
        for player in self.round_from(self.on_turn):
            self.note(Event.START, player)
            yield from self.resolve()
        while True:
            yield from self._take_turn(self.on_turn)
            if self.turn == self.book.end.turn_limit:
                self._break_tie()
            self.on_turn = self.round_after(self.on_turn)[0]

    def _draw(self, player, count):
        for _ in range(count):
            self.draw(player, None, RULE)

    def _mulligan(self, player):
        style, hand = self.book.hand.mulligan, list(player.zones[HAND])
        if style == "any":
            hand = yield from self.choose(player, hand, len(hand), up_to=True)
        elif style == "none" or not (yield from self.agrees(player)):
            return
        for card in hand:
            self.send(card, DECK, None, RULE, player, on_bottom=style == "any")
        if style == "all" and hand:
            self.shuffle(player.zones[DECK])
        self._draw(player, len(hand))
        if style == "any":
            self.shuffle(player.zones[DECK])

    # A turn

    def _happen(self, event, name=""):
        self.note(event, self.on_turn, name=name)
        yield from self.resolve()

    def _take_turn(self, player):
        phases = list(self.book.phases)
        self.turn, self.begun, self.has_declared = self.turn + 1, 0, False
        self.has_changed = False
        self.phase, player.turns = phases[0], player.turns + 1
        yield from self._begin_turn(player)
        for phase in phases:
            if player.alive:
                self.phase = phase
                yield from self.resolve()
                yield from self._happen(Event.START_OF, phase)
                yield from self._close_action()
            if phase == phases[0] and self._positions_are("set each turn"):
                for card in self.creatures_of(player):
                    yield from self.set_position(card, "position")
                    yield from self.resolve()
                yield from self._close_action()
            while player.alive and (act := (yield from self._ask_for_action(phase == phases[-1]))):
                yield from act()
                yield from self._close_action()
            if player.alive:
                yield from self._happen(Event.END_OF, phase)
        yield from self._end_turn(player)
        self._check_endings()
        yield from self.resolve()
        self._check_stalemate()

    def _positions_are(self, way):
        return self.has_positions and self.book.combat.positions == way

    def _close_action(self):
        while True:
            # A token that has vanished may still have steps waiting.
            for thing in (*self.all_things(), *(use.this for _, use, _ in self.waiting)):
                thing.last = None
            has_healed = self._heal("heals at once")
            if not (has_healed or self._check_endings()):
                return
            yield from self.resolve()

    def _heal(self, *ways):
        """Says whether there was any damage."""
        if not (self.book.combat and self.book.combat.damage in ways):
            return False
        damaged = [card for card in self.cards_in_play() if card.damage]
        for card in damaged:
            card.damage = 0
        for player in self.players:
            player.past_guard = 0
        return bool(damaged)

    def _begin_turn(self, player):
        for thing in self.all_things():
            thing.used, thing.last = set(), None
        for card in self.cards_in_play():
            card.attacks, card.switched = 0, False
        self._expire_before(player)
        self.settle()
        for card in self.cards_of(player):
            card.exhausted &= self.has(card, Trait.CANNOT_READY)
            card.new = False
        self.settle()
        self._check_ties()
        yield from self.resolve()
        for name, resource in self.book.resources.items():
            self.grow(player, name, resource.grows)
            left = max(0, player.numbers[name] - self.lent_to(player, name))
            total = player.supply[name] + left * resource.carries_over
            player.numbers[name] = total if resource.max is None else min(total, resource.max)
            player.numbers[name] += self.lent_to(player, name)
        self._draw(player, self.book.draw if self.book.first_draw or self.turn > 1 else 0)
        yield from self.resolve()
        yield from self._happen(Event.TURN)
        yield from self.take_waiting_steps(next_turn=True)

    def _end_turn(self, player):
        hand = self.book.hand
        if player.alive:
            yield from self._happen(Event.END)
            yield from self.take_waiting_steps(next_turn=False)
            yield from self.answers(player, lambda: None, lambda: True)
            self._check_endings()
        cards, limit = player.zones[HAND], MILLION if hand.limit is None else hand.limit
        while player.alive and len(cards) > limit and self.may_go_on():
            self.settle()
            (card,) = yield from self.choose(player, list(cards), 1)
            self.send(card, DISCARD, player, RULE)
            yield from self.resolve()
            self._check_endings()
        self._expire(lambda change: change.until is Until.THIS_TURN)
        self._heal("heals", "heals at once")
        yield from self.resolve()

    def _expire_before(self, player):
        self._expire(lambda c: c.until is Until.UNTIL_YOUR_NEXT_TURN and c.by is player)

    def _expire(self, is_over):
        """The latest first."""
        due = [(change, t) for t in self.all_things() for change in t.changes if is_over(change)]
        for change, thing in sorted(due, key=lambda pair: -pair[0].age):
            if change not in thing.changes:
                continue
            thing.changes.remove(change)
            if change.what == "number":
                least = -MILLION if change.name == LIFE else 0
                most = (change.name == LIFE and self.book.max_life) or MILLION
                left = thing.numbers[change.name] - change.amount
                thing.numbers[change.name] = max(least, min(left, most))
            elif change.what == "control" and thing.side is not change.name:
                self._give_back(thing, change.name)

    def _give_back(self, card, player):
        if not (player.alive and self.shift(card, player, card.lane)):
            self.send(card, GRAVEYARD, None, RULE)

    def _ask_for_action(self, is_last_phase):
        player = self.on_turn
        options = [({"type": "end-turn" if is_last_phase else "end-phase"}, None)]
        options += self.plays(player)
        if self.allows(ACTIVATE):
            options += self.activations(player, [Event.ACTIVATE, Event.ANSWER])
            options += self.moves_between_sites(player)
        if self.allows(ATTACK):
            options += self.attack_actions()
        for card in self.creatures_of(player) if self.allows(ACTIVATE) else []:
            creature = {"creature": self.spot(card)}
            if self._positions_are("switched") and not (card.new or card.attacks or card.switched):
                options.append(({"type": "switch", **creature}, partial(self._switch, card)))
            if card.face_down and not card.new:
                options.append(({"type": "reveal", **creature}, partial(self._reveal, card)))
        return (yield from self.ask("action", player, options))

    def _switch(self, card):
        card.defending, card.switched = not card.defending, True
        yield from self.resolve()

    def _reveal(self, card):
        self.turn_up(card)
        yield from self.resolve()

    # The end

    def _ending(self, player, marked, conditions):
        held = (name for name, test in conditions.items() if self.holds(test, Use(player, player)))
        return marked or next(held, "")

    def fate_of(self, player):
        end = self.book.end
        return self._ending(player, player.has_lost, end.lose) or self._ending(
            player, player.has_won, end.win
        )

    def _check_endings(self):
        """Says whether some player has gone out."""
        end, alive = self.book.end, self.round_from(self.on_turn)
        losers = {p: name for p in alive if (name := self._ending(p, p.has_lost, end.lose))}
        left = [player for player in alive if player not in losers]
        winners = {p: name for p in left if (name := self._ending(p, p.has_won, end.win))}
        if winners:
            self._finish(list(winners), next(iter(winners.values())))
        if len(left) <= 1:
            self._finish(left or alive, next(iter(losers.values())))
        self.is_quiet = True
        for player in losers:
            for card in self.cards_of(player):
                self.send(card, EXILE, None, RULE)
            player.alive = False
        for player in losers:
            self._expire_before(player)
        self.is_quiet = False
        return bool(losers)

    def _check_ties(self):
        for name, test in self.book.end.tie.items():
            if all(self.holds(test, Use(p, p)) for p in self.round_from(self.on_turn)):
                self._finish([], name)

    def _check_stalemate(self):
        alive = self.round_from(self.on_turn)
        is_idle = not self.has_changed and not any(player.zones[DECK] for player in alive)
        self.idle_turns = self.idle_turns + 1 if is_idle else 0
        if self.book.end.stalemate and self.idle_turns >= len(alive):
            self._finish([], STALEMATE)

    def _finish(self, winners, ending):
        if len(winners) > 1:
            is_tie = self.book.end.at_once == "tie" or ending == "tie-break"
            winners = [] if is_tie else [player for player in winners if player is self.on_turn]
        winner = winners[0].place if winners else None
        self.result = {"winner": winner, "ending": ending, "turns": self.turn}
        raise GameOver

    def _break_tie(self):
        if self.book.end.tie_break is None:
            self._finish([], "unfinished")
        alive = self.round_from(self.on_turn)
        scores = {p: self.amount(self.book.end.tie_break, Use(p, p)) for p in alive}
        self._finish([p for p in alive if scores[p] == max(scores.values())], "tie-break")
