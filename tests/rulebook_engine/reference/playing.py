"""Playing cards, using abilities and answering."""

from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import product

from decklab.effects import tree
from decklab.effects.tree import Price
from decklab.effects.words import GRAVEYARD, HAND, MENTIONS, Cause, Event, Gauge, Pick, Trait, Verb
from decklab.rulebook.book import PLAY
from decklab.rulebook.card_text import bearer_of, requirement_of
from tests.rulebook_engine.reference.noticing import use_of
from tests.rulebook_engine.reference.steps import Steps
from tests.rulebook_engine.reference.things import PLAYING, Arrival, Use


def _is_flat(cost):
    return cost.price is Price.TALLY and cost.amount is not Gauge.X


def _is_plain(ability):
    return not (ability.filters or ability.costs or ability.condition)


class Playing(Steps):
    def allows(self, what):
        return what in self.book.phases[self.phase]

    def price_of(self, card):
        price = Counter(self.type_of(card).pays)
        for name, resource in self.book.resources.items():
            price[name] += self.stat(card, resource.stat) * self.has_stat(card, resource.stat)
        for cost in filter(_is_flat, self.costs_of(card)):
            price[cost.name] += cost.amount
        return {name: price[name] for name in self.book.tallies}

    def costs_of(self, card):
        return [cost for need in self.needs_of(card) for cost in need.costs]

    def costs_beside_price(self, card):
        return [cost for cost in self.costs_of(card) if not _is_flat(cost)]

    def can_afford(self, player, price):
        return all(self.spendable(player, name) >= cost for name, cost in price.items() if cost)

    def needs_of(self, card):
        return self.type_of(card).requires, requirement_of(card.face, self.book)

    def _targets(self, ability, costs, use):
        """What the action may name: [None] if nothing, and [] if it cannot be taken."""
        first, selector = ability.steps[0], self._sure_choice(ability.steps[0], costs)
        if isinstance(first, tree.Step) and first.verb is Verb.CANCEL and not first.target:
            return [None] if use.trigger else []
        if self.is_one_by_one or not selector:
            return [None]
        candidates = self.candidates(selector, use, first.verb)
        if self.is_in_piles(selector):
            others = [c for c in candidates if c is not use.this or ability.event is not Event.PLAY]
            return [None] * bool(others)
        return candidates if selector.count == 1 else [None] * bool(candidates)

    def _sure_choice(self, part, costs):
        """The selector by which a step must choose, among things that can be seen beforehand."""
        target = isinstance(part, tree.Step) and part.acts_on
        is_sure = target and target.pick is Pick.CHOSEN and not target.up_to
        has_x = any(cost.amount is Gauge.X for cost in costs)
        return target if is_sure and not has_x and self._can_see_into(target) else None

    def _can_see_into(self, selector):
        zone = self.book.zones.get(self.book.zone_named(selector.zone))
        is_own = selector.sides is tree.Sides.OWN
        return not zone or zone.seen_by == "all" or (zone.seen_by == "owner" and is_own)

    def _lacks_candidate(self, step, costs, use):
        """For a choice that is made one by one."""
        selector = self._sure_choice(step, costs)
        if not selector or selector.zone == HAND:
            return False
        has_mention = any(pick in MENTIONS for pick in tree.every(Pick, selector))
        return not has_mention and not self.candidates(selector, use, step.verb)

    # Cards

    def plays(self, player, answered=None, is_answer=False):
        for card in player.zones[HAND]:
            kinds = card.face.type, self.type_of(card).like
            is_allowed = not is_answer and any(map(self.allows, (PLAY, *kinds)))
            use = Use(card, player, answered)
            if not (is_allowed or self.has(card, Trait.QUICK)):
                continue
            if self._meets(card, use, self.price_of(card), self.costs_beside_price(card)):
                for way in self._ways(card, use):
                    action = {**self.spot(card), **way, "type": "play"}
                    del action["player"], action["zone"]
                    if target := way.get("target"):
                        action["target"] = self.spot(target)
                    yield action, partial(self.play, card, use, **way)

    def _meets(self, card, use, price, costs):
        is_met = all(self.holds(need.condition, use) for need in self.needs_of(card))
        return is_met and self.can_afford(use.you, price) and self.can_pay(costs, use)

    def _ways(self, card, use):
        kind, costs = self.type_of(card), self.costs_of(card)
        if not kind.goes_to:
            own = self.print.effects[card.face.id].under(Event.PLAY)
            sure = [
                step for each in own if _is_plain(each) and not each.once for step in each.steps
            ]
            if self.is_one_by_one and any(self._lacks_candidate(step, costs, use) for step in sure):
                return []
            targets = self._targets(own[0], costs, use) if own and _is_plain(own[0]) else [None]
            return [{"target": target} if target else {} for target in targets]
        if self.is_one_by_one and not self._keeps_a_bearer(card, use.you, costs):
            return []
        has_lanes = self.book.zones[kind.goes_to].lanes > 1
        choices = [[{"lane": n} if has_lanes else {} for n in self._lanes(card, use.you, costs)]]
        if self.needs_site(card):
            choices.append([{"site": number} for number in self.places_for(card, use.you)])
        if self.has_positions and kind.is_creature and not self.is_one_by_one:
            choices.append([{"position": "attack"}, {"position": "defense"}])
        if kind.face_down != "never":
            choices.append([{"face_down": True}, *[{}] * (kind.face_down == "may")])
        if kind.attaches_to and not self.is_one_by_one:
            choices.append([{"target": bearer} for bearer in self.bearers(card, use.you)])
        return [{k: v for part in parts for k, v in part.items()} for parts in product(*choices)]

    def _tributes_among(self, cards, costs, use):
        """The most of these that the costs can take."""
        return sum(
            min(cost.amount, len([c for c in self.fitting(cost.among, use) if c in cards]))
            for cost in costs
            if cost.among
        )

    def _lanes(self, card, player, costs):
        """Those that have room for it, or can after its tributes."""
        zone, use = self.type_of(card).goes_to, Use(card, player)
        return [
            lane
            for lane in range(self.book.zones[zone].lanes)
            for leaving in [self._tributes_among(self.in_lane(player, zone, lane), costs, use)]
            if self.has_room(player, zone, lane, leaving)
        ]

    def _keeps_a_bearer(self, card, player, costs):
        """Once its tributes are taken."""
        bearer = bearer_of(card.face, self.book)
        if not bearer:
            return True
        taken = sum(cost.amount for cost in costs if cost.among and cost.among.kind == bearer.kind)
        return len(self.bearers(card, player)) > taken * (bearer.sides is tree.Sides.OWN)

    def has_place(self, card, player, costs):
        has_room = not self.type_of(card).goes_to or self._lanes(card, player, costs)
        if self.needs_site(card) and not self.places_for(card, player):
            return False
        return bool(has_room) and self._keeps_a_bearer(card, player, costs)

    def can_come(self, card, player):
        if not self.is_in_pile(card):
            return False
        costs, use = self.costs_of(card), Use(card, player)
        return self._meets(card, use, {}, costs) and self.has_place(card, player, costs)

    def play(self, card, use, target=None, lane=0, position=None, face_down=False, site=None):
        for name, cost in self.price_of(card).items():
            self.change_number(use.you, name, -cost)
        arrival = Arrival(card, use, lane, face_down, target, position == "defense", site=site)
        yield from self._see_through(arrival, self.costs_beside_price(card))

    def bring(self, card, by):
        """By a step. A card that is in no zone has just been made."""
        costs = self.costs_of(card) if card.zone else []
        face_down = self.type_of(card).face_down == "always"
        if card.zone in self.shared:
            card.owner = by.you
        if face_down and card.zone == HAND:
            self.forget_hand(card.side)
        self.lift(card)
        yield from self._see_through(
            Arrival(card, Use(card, by.you), by.this.lane, face_down, by=by), costs
        )

    def _take_up(self, card, player, face_down):
        if face_down and card.zone == HAND:
            self.forget_hand(player)
        self.take_out(card)
        card.side, card.zone, card.face_down, card.known_to = player, PLAYING, face_down, set()
        card.visit, self.has_changed = card.visit + 1, True
        self.playing.append(card)

    def _see_through(self, arrival, costs):
        card, player = arrival.card, arrival.use.you
        self._take_up(card, player, arrival.face_down)
        yield from self.resolve()
        waiting = yield from self.pay(costs, arrival.use, waits=True)
        if self.attaches(card) and self.is_one_by_one:
            chosen = yield from self.choose(player, self.bearers(card, player), 1)
            arrival.target = next(iter(chosen), None)
        course = self._at_once if self.book.arrival == "at once" else self._after_answers
        if card in self.playing and (yield from course(arrival)) and not arrival.face_down:
            yield from self._resolve_play(arrival)
        self._put_away(card)
        self.settle()
        self.happenings += waiting
        yield from self.resolve()

    def _after_answers(self, arrival):
        """Says, as `_at_once` does, whether its `play` is to fire."""
        self._open(arrival)
        yield from self._be_answered(arrival, lambda: arrival.card in self.playing)
        has_arrived = arrival.card in self.playing and self._arrive(arrival)
        self.settle()
        yield from self._take_position(arrival.card, has_arrived)
        yield from self.resolve()
        return has_arrived

    def _at_once(self, arrival):
        card, has_arrived = arrival.card, self._arrive(arrival)
        self._put_away(card)
        self.settle()
        self._open(arrival)
        yield from self._take_position(card, has_arrived)
        stands = yield from self._be_answered(arrival, lambda: True)
        if has_arrived and card.in_play and not stands:
            self.send(card, GRAVEYARD, None, Cause.BY_RULE)
        return has_arrived and stands

    def _put_away(self, card):
        if card in self.playing:
            self.send(card, GRAVEYARD, None, Cause.BY_RULE)

    def _is_announced(self, arrival):
        return not (arrival.by and self.book.types[arrival.use.face.type].goes_to)

    def _open(self, arrival):
        self.answerable.append(arrival)
        if self._is_announced(arrival):
            card = arrival.card  # It may lie in its owner's graveyard by now.
            side, card.side = card.side, arrival.use.you
            self.note(Event.PLAYED, card)
            card.side = side

    def _be_answered(self, arrival, is_there):
        """Says whether it stands."""
        yield from self.resolve()
        if self._is_announced(arrival):
            yield from self.answers(
                arrival.use.you,
                lambda: arrival.card,
                lambda: is_there() and self.open_arrival(arrival.card),
            )
        stands = arrival in self.answerable
        self.answerable = [each for each in self.answerable if each is not arrival]
        return stands

    def _arrive(self, arrival):
        """Says whether it has. Nothing stops a card that does not stay in play."""
        card, player, by, lane = arrival.card, arrival.use.you, arrival.by, arrival.lane
        zone, bearers = self.type_of(card).goes_to, [None]
        if not zone:
            return True
        if self.attaches(card):
            bearers = [
                each for each in self.bearers(card, player) if arrival.target in (each, None)
            ]
        lane = self.lane_with_room(player, zone, lane) if by else lane
        if lane is None or not bearers or not self.has_room(player, zone, lane):
            return False
        site = self.place_on_arrival(card, player, arrival.site) if self.needs_site(card) else 0
        if site is None:
            return False
        self.place(card, player, lane, bearers[0], arrival.defending)
        card.site = site
        self.announce(card, by and by.this, by.cause if by else Cause.BY_RULE)
        return True

    def _take_position(self, card, has_arrived):
        if has_arrived and self.is_one_by_one and self.has_positions and self.is_creature(card):
            yield from self.set_position(card, "arrival")

    def set_position(self, card, question):
        if card.in_play:
            action = {"type": "position", "creature": self.spot(card)}
            options = [(action | {"position": name}, name) for name in ("attack", "defense")]
            card.defending = (yield from self.ask(question, card.side, options)) == "defense"

    def _resolve_play(self, arrival):
        card, paid = arrival.card, arrival.use
        cause = Cause.BY_EFFECT if arrival.by else Cause.BY_RULE
        played = self.happening(Event.PLAY, card, paid.trigger, cause=cause)
        for _, _, use in played.own:
            use.you, use.x = paid.you, paid.x
        own = self.print.effects[card.face.id].under(Event.PLAY)
        if own and _is_plain(own[0]) and not (self.is_one_by_one or self.type_of(card).goes_to):
            choice = self._sure_choice(own[0].steps[0], self.costs_of(card))
            for _, _, use in [entry for entry in played.own if entry[0] is own[0]]:
                use.target, use.first_choice = arrival.target, choice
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
            use = use_of(thing, player, key, answered, reaches_piles=bool(where))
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
