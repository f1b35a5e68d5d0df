"""Playing cards, using abilities and answering."""

from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import product

from decklab.effects import tree
from decklab.effects.tree import Price
from decklab.effects.words import GRAVEYARD, HAND, Cause, Event, Gauge, Trait, Verb
from decklab.rulebook.book import PLAY
from decklab.rulebook.card_text import requirement_of
from tests.rulebook_engine.reference.choosing import first_choice
from tests.rulebook_engine.reference.noticing import use_of
from tests.rulebook_engine.reference.steps import Steps
from tests.rulebook_engine.reference.things import PLAYING, Use


def _is_flat(cost):
    return cost.price is Price.TALLY and cost.amount is not Gauge.X


class Playing(Steps):
    def allows(self, what):
        return what in self.book.phases[self.phase]

    def price_of(self, card):
        price = Counter(self.type_of(card).pays)
        for name, resource in self.book.resources.items():
            price[name] += self.stat(card, resource.stat) * self.has_stat(card, resource.stat)
        for cost in (cost for need in self.needs_of(card) for cost in need.costs):
            price[cost.name] += cost.amount if _is_flat(cost) else 0
        return {name: price[name] for name in self.book.tallies}

    def costs_of(self, card):
        """Beside its price."""
        return [cost for need in self.needs_of(card) for cost in need.costs if not _is_flat(cost)]

    def can_afford(self, player, price):
        return all(self.spendable(player, name) >= cost for name, cost in price.items() if cost)

    def needs_of(self, card):
        return self.type_of(card).requires, requirement_of(card.face, self.book)

    def _targets(self, ability, costs, use):
        """What the action may name: [None] if nothing, and [] if it cannot be taken."""
        first, selector = ability.steps[0], first_choice(ability.steps)
        if isinstance(first, tree.Step) and first.verb is Verb.CANCEL and not first.target:
            return [None] if use.trigger else []
        if not selector or selector.up_to or any(cost.amount is Gauge.X for cost in costs):
            return [None]
        zone = self.book.zones.get(self.book.zone_named(selector.zone))
        if zone and zone.seen_by != "all" and not self._is_own_and_seen(zone, selector):
            return [None]
        candidates = self.choosable(selector, use)
        if zone and not zone.in_play:
            return (
                [None]
                if [c for c in candidates if c is not use.this or ability.event is not Event.PLAY]
                else []
            )
        return candidates if selector.count == 1 else [None] * bool(candidates)

    def _is_own_and_seen(self, zone, selector):
        return zone.seen_by == "owner" and selector.sides is tree.Sides.OWN

    # Cards

    def plays(self, player, answered=None, is_answer=False):
        for card in player.zones[HAND]:
            kinds = card.face.type, self.type_of(card).like
            is_allowed = not is_answer and any(map(self.allows, (PLAY, *kinds)))
            use = Use(card, player, answered)
            if (is_allowed or self.has(card, Trait.QUICK)) and self._can_be_paid_for(card, use):
                for way in self._ways(card, use):
                    action = {**self.spot(card), **way, "type": "play"}
                    del action["player"], action["zone"]
                    if target := way.get("target"):
                        action["target"] = self.spot(target)
                    yield action, partial(self.play, card, use, **way)

    def _can_be_paid_for(self, card, use):
        is_met = all(self.holds(need.condition, use) for need in self.needs_of(card))
        is_met = is_met and self.can_afford(use.you, self.price_of(card))
        return is_met and self.can_pay(self.costs_of(card), use)

    def _ways(self, card, use):
        kind = self.type_of(card)
        if not kind.goes_to:
            own = self.print.effects[card.face.id].under(Event.PLAY)
            is_plain = own and not (own[0].filters or own[0].costs or own[0].condition)
            targets = self._targets(own[0], self.costs_of(card), use) if is_plain else [None]
            return [{"target": target} if target else {} for target in targets]
        count = self.book.zones[kind.goes_to].lanes
        lanes = [lane for lane in range(count) if self._will_have_room(card, use, lane)]
        choices = [[{"lane": lane} if count > 1 else {} for lane in lanes]]
        if self.has_positions and kind.is_creature:
            choices.append([{"position": "attack"}, {"position": "defense"}])
        if kind.face_down != "never":
            choices.append([{"face_down": True}, *[{}] * (kind.face_down == "may")])
        if kind.attaches_to:
            choices.append([{"target": bearer} for bearer in self.bearers(card, use.you)])
        return [{k: v for part in parts for k, v in part.items()} for parts in product(*choices)]

    def _will_have_room(self, card, use, lane):
        zone, leaving = self.type_of(card).goes_to, 0
        for cost in [cost for cost in self.costs_of(card) if cost.among]:
            there = [c for c in self.fitting(cost.among, use) if (c.zone, c.lane) == (zone, lane)]
            leaving += min(cost.amount, len(there))
        return self.has_room(use.you, zone, lane, leaving)

    def play(self, card, use, target=None, lane=0, position=None, face_down=False):
        player, kind = use.you, self.type_of(card)
        for name, cost in self.price_of(card).items():
            self.change_number(player, name, -cost)
        self.take_out(card)
        card.zone, card.face_down, card.known_to, card.visit = (
            PLAYING,
            face_down,
            set(),
            card.visit + 1,
        )
        self.playing.append(card)
        if face_down:
            self.forget_hand(player)
        yield from self.resolve()
        yield from self.pay(self.costs_of(card), use)
        if card in self.playing:
            self.note(Event.PLAYED, card)
            yield from self.resolve()
            yield from self.answers(player, lambda: card, lambda: card in self.playing)
        goes_on = card in self.playing
        if goes_on and kind.goes_to:
            is_borne = not kind.attaches_to or target in self.bearers(card, player)
            goes_on = is_borne and self.has_room(player, kind.goes_to, lane)
        if goes_on and kind.goes_to:
            self.place(card, player, lane, target, face_down, position == "defense")
            self.announce(card, None, Cause.BY_RULE)
            yield from self.resolve()
        if goes_on and not face_down:
            yield from self._resolve_play(card, use, None if kind.goes_to else target)
        if card in self.playing:
            self.send(card, GRAVEYARD, None, Cause.BY_RULE)
            yield from self.resolve()

    def _resolve_play(self, card, paid, target):
        played = self.happening(Event.PLAY, card, paid.trigger)
        for _, _, use in played.set_off:
            use.you, use.x, use.target, target = paid.you, paid.x, target, None
        yield from self.fire(played)

    # Abilities

    def activations(self, player, events, answered=None):
        piles = [pile for name, pile in player.zones.items() if name not in self.areas]
        for thing in (player, *self.cards_of(player), *(card for pile in piles for card in pile)):
            if not (thing.face_down and self.is_creature(thing)):
                yield from self._activations_of(thing, player, events, answered)

    def _activations_of(self, thing, player, events, answered):
        counts = Counter()
        for ability, key in self.abilities(thing):
            if ability.event not in (Event.ACTIVATE, Event.ANSWER):
                continue
            source, name, _ = key
            action = {"type": "activate", "source": self.spot(thing), "ability": counts[key[:2]]}
            action |= {} if source == "text" else {source: name}
            counts[key[:2]] += 1
            where = self.book.zone_named(ability.trigger.name)
            is_there = thing.zone == where if where else thing.in_play
            use = use_of(thing, player, key, answered)
            if ability.event in events and is_there and self.can_fire(ability, key, use):
                for target in self._targets(ability, ability.costs, use):
                    aim = {"target": self.spot(target)} if target else {}
                    yield action | aim, partial(self.activate, ability, key, use, target)

    def activate(self, ability, key, use, target):
        yield from self.use(ability, key, replace(use, target=target), use.this.face_down)

    # Answers

    def answers(self, actor, answered, is_open, actor_too=False):
        for player in self.round_after(actor):
            while (player is not actor or actor_too) and player.alive and is_open():
                options = [
                    *self.plays(player, answered(), is_answer=True),
                    *self.activations(player, [Event.ANSWER], answered()),
                ]
                if not options:
                    break
                answer = yield from self.ask("answer", player, [({"type": "pass"}, None), *options])
                if not answer:
                    break
                yield from answer()
