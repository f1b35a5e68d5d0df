"""The three styles of combat."""

from dataclasses import replace
from functools import partial

from decklab.effects.words import Cause, Event, Sides, Trait
from tests.rulebook_engine.reference.playing import Playing
from tests.rulebook_engine.reference.sites import HOME
from tests.rulebook_engine.reference.things import Attack, Use

ATTACK, DEFENDER = Cause.BY_ATTACK, Cause.BY_DEFENDER


class Combat(Playing):
    has_declared = False

    def creatures_of(self, player):
        return [card for card in self.cards_of(player) if self.is_creature(card)]

    def attacks_left(self, card):
        return (2 if self.has(card, Trait.CAN_ATTACK_TWICE) else 1) - card.attacks

    def can_attack(self, card):
        is_held = card.exhausted or card.defending or self.is_waiting(card) or self.attack_of(card)
        is_able = self.has_stat(card, self.book.combat.attack) and self.attacks_left(card) > 0
        is_able = is_able and self.can_fight_from_its_site(card)
        return is_able and not is_held and not self.has(card, Trait.CANNOT_ATTACK)

    def is_barred(self, thing, trait, other):
        """Whether it has "cannot be attacked" or "cannot be blocked", by all or by this card."""
        givers = [t for t in self.things_in_play() if (t.bearer or t) is thing]
        return self.has(thing, trait) or any(
            step.keyword is trait
            and step.other
            # Its enemies are meant, whoever has the card that says so.
            and other in self.fitting(replace(step.other, sides=Sides.BOTH), use)
            for giver in givers
            for step, use in self.lasting_steps(giver)
        )

    def targets_of(self, attacker):
        combat = self.book.combat
        named = combat.targets and self.fitting(combat.targets, Use(attacker, attacker.side))
        for player in self.opponents(attacker.side):
            things = [player] * (self.book.life is not None)
            if combat.style != "blockers":
                exposed = filter(self.is_exposed, self.cards_of(player))
                things += [card for card in exposed if card.lane == attacker.lane]
            things = [thing for thing in things if not combat.targets or thing in named]
            things = [
                t for t in things if not self.is_barred(t, Trait.CANNOT_BE_ATTACKED, attacker)
            ]
            creatures = [thing for thing in things if not thing.is_player]
            guards = [card for card in creatures if self.has(card, Trait.GUARD)]
            yield from guards or creatures
            is_covered = guards or (creatures and combat.creatures_first)
            if player in things and (not is_covered or self.has(attacker, Trait.DIRECT)):
                yield player

    def possible_attacks(self):
        combat, player = self.book.combat, self.on_turn
        if not combat or self.turn < combat.from_turn or not self.can_afford(player, combat.pays):
            return
        for card in filter(self.can_attack, self.creatures_of(player)):
            for target in self.targets_of(card):
                action = {
                    "type": "attack",
                    "creature": self.spot(card),
                    "target": self.spot(target),
                }
                yield action, Attack(card, target)

    def attack_actions(self):
        if not self.has_declared:
            for action, attack in self.possible_attacks():
                yield action, partial(self.battle, attack)

    def _declare(self, attack):
        for name, cost in self.book.combat.pays.items():
            self.change_number(self.on_turn, name, -cost)
        attack.attacker.attacks += 1
        self.attacks.append(attack)
        yield from self.resolve()

    def _charge(self, attack):
        card = attack.attacker
        self.turn_up(card)
        self.turn_up(attack.target)
        is_spent = self.book.combat.exhausts and self.attacks_left(card) <= 0
        if is_spent and not self.has(card, Trait.STAYS_READY):
            self.exhaust(card)
        is_unnamed = self.has_positions and attack.target.is_player
        self.note_together(
            self.happening(Event.ATTACKS, card, None if is_unnamed else attack.target),
            self.happening(Event.ATTACKED, attack.target, card),
        )

    def battle(self, attack):
        self.has_declared = has_blockers = self.book.combat.style == "blockers"
        while attack:
            yield from self._declare(attack)
            options = [({"type": "done"}, None), *self.possible_attacks()]
            attack = has_blockers and (yield from self.ask("attackers", self.on_turn, options))
        self.attacks = self._attacks_in_order()
        for attack in self.attacks:
            self._charge(attack)
        yield from self.resolve()
        yield from self._answers()
        if has_blockers:
            for player in self.opponents(self.on_turn):
                yield from self._declare_blockers(player)
            for card in filter(self.blocked_by, self.cards_in_play()):
                self.turn_up(card)
                self.note(Event.BLOCKS, card, self.blocked_by(card).attacker)
                self.note(Event.BLOCKED, self.blocked_by(card).attacker, card)
            yield from self.resolve()
            yield from self._answers()
        early = [card for card in self.cards_in_play() if self.has(card, Trait.STRIKES_FIRST)]
        for is_first in (True, False):
            for attack in self.attacks:
                self._strike(attack, early, is_first)
            yield from self.resolve()
        self.attacks = []
        yield from self.resolve()

    def _answers(self):
        yield from self.answers(
            self.on_turn, lambda: self.attacks[0].attacker, lambda: self.attacks, actor_too=True
        )

    def can_block(self, card, attack):
        if card.exhausted or self.blocked_by(card) or self.has(card, Trait.CANNOT_BLOCK):
            return False
        is_barred = self.is_barred(attack.attacker, Trait.CANNOT_BE_BLOCKED, card)
        return not is_barred and card.lane == attack.attacker.lane

    def _declare_blockers(self, player):
        while options := [
            (
                {"type": "block", "creature": self.spot(card), "target": self.spot(a.attacker)},
                (card, a),
            )
            for card in self.creatures_of(player)
            for a in self.attacks
            if a.target.side is player and a.target is not card and self.can_block(card, a)
        ]:
            options.append(({"type": "done"}, None))
            if not (block := (yield from self.ask("blockers", player, options))):
                break
            card, attack = block
            attack.blockers.append(card)
            attack.is_blocked = True
            self.settle()

    def _foes(self, attack):
        if attack.is_blocked:
            return [card for card in self.cards_in_play() if card in attack.blockers]
        return [] if attack.target.is_player else [attack.target]

    def _attacks_in_order(self):
        return [attack for card in self.cards_in_play() if (attack := self.attack_of(card))]

    def _strike(self, attack, early, is_first):
        """One of the two rounds of damage. `early` are the creatures that strike first."""
        combat, card, foes = self.book.combat, attack.attacker, self._foes(attack)

        def power(creature):
            return self.stat(creature, combat.attack) * ((creature in early) == is_first)

        if self.book.sites and not self.is_creature(attack.target):
            if (card in early) == is_first:
                self._besiege(card, attack.target, power(card))
            return
        if self.has_positions and foes:
            if not is_first:
                self._compare(card, *foes)
            return
        left, pierces = power(card), self.has(card, Trait.PIERCE)
        for foe in foes:
            share = left if foe is foes[-1] else min(left, self.health_of(foe))
            left, back = left - share, power(foe) * combat.strikes_back
            self.hit(card, foe, share, ATTACK, pierces)
            self.hit(foe, card, back, DEFENDER)
            if (card in early or foe in early) == is_first:
                self._have_fought(card, foe)
        if not foes and (pierces or not attack.is_blocked):
            lost = self.hit(card, attack.target.side, left, ATTACK)
            if lost and self.has_positions:
                self.note(Event.HITS, card, None, lost, cause=ATTACK)

    def _besiege(self, card, target, amount):
        combat = self.book.combat
        if not target.is_player:
            self.hit(card, target, amount, ATTACK)
            beyond = target.damage - self.stat(target, combat.health) - self.guard_of(target)
            if beyond > 0 or (beyond == 0 and combat.falls == "at 0"):
                target.is_razed, target.felled_by = True, (card, ATTACK)
            return
        if home := self.sites_of(target).get(HOME):
            home.damage += amount
            self.has_changed |= amount > 0
            amount = max(0, home.damage - self.guard_of(home) - target.past_guard)
            target.past_guard += amount
        self.hit(card, target, amount, ATTACK)

    def moves_between_sites(self, player):
        for card in self.creatures_of(player) if self.book.sites else []:
            is_ready = self.attacks_left(card) > 0 and not (card.exhausted or self.is_waiting(card))
            if is_ready and card.site != HOME and not self.is_stranded(card):
                for number in set(self.sites_that_take(card, player)) - {card.site}:
                    action = {"type": "move", "creature": self.spot(card), "site": number}
                    yield action, partial(self._move, card, number)

    def _move(self, card, number):
        card.site, card.attacks = number, card.attacks + 1
        yield from self.resolve()

    def _have_fought(self, card, foe):
        self.note(Event.FIGHTS, card, foe)
        self.note(Event.FIGHTS, foe, card)

    def _compare(self, card, foe):
        combat = self.book.combat
        self.turn_up(foe)
        opposed = self.stat(foe, combat.defense if foe.defending else combat.attack)
        gap = self.stat(card, combat.attack) - opposed
        strikes_back = combat.strikes_back and not foe.defending
        beaten = {
            foe: (gap > 0 or (gap == 0 and not foe.defending), card, ATTACK),
            card: (gap <= 0 and strikes_back, foe, DEFENDER),
        }
        dead = {
            each: beaten[each][1:]
            for each in self.cards_in_play()
            if each in beaten and self._falls(each, *beaten[each][:2])
        }
        pierces = not foe.defending or self.has(card, Trait.PIERCE)
        lost = self.hit(card, foe.side, gap * pierces, ATTACK)
        if strikes_back or (foe.defending and combat.rebound):
            self.hit(foe, card.side, -gap, DEFENDER)
        for victim, (killer, cause) in dead.items():
            self.destroy(victim, killer, cause)
        if lost and card.in_play:
            self.note(Event.HITS, card, foe, lost, cause=ATTACK)
        for victim, (killer, cause) in dead.items():
            if killer not in dead:
                self.note(Event.KILLS, killer, victim, cause=cause)
        self._have_fought(card, foe)

    def _falls(self, card, is_beaten, foe):
        if self.has(card, Trait.SURVIVES_COMBAT) or self.has(card, Trait.CANNOT_BE_DESTROYED):
            return False
        return is_beaten or self.has(foe, Trait.DESTROYS_WHAT_IT_FIGHTS)
