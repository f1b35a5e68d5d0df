"""Playing cards, using abilities and answering."""

from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import product

from decklab.effects import tree
from decklab.effects.tree import Price
from decklab.effects.words import (
    DECK,
    GRAVEYARD,
    HAND,
    MENTIONS,
    Cause,
    Event,
    Gauge,
    Pick,
    Trait,
    Verb,
)
from decklab.rulebook.book import PLAY
from decklab.rulebook.card_text import bearer_of, requirement_of
from tests.rulebook_engine.reference.noticing import use_of
from tests.rulebook_engine.reference.steps import Steps
from tests.rulebook_engine.reference.things import PLAYING, Arrival, Use


def _is_flat(cost):
    return cost.price is Price.TALLY and cost.amount is not Gauge.X


def _choice_of(part):
    """The selector by which a step must choose, if it does."""
    target = isinstance(part, tree.Step) and part.acts_on
    return target if target and target.pick is Pick.CHOSEN and not target.up_to else None


def _is_plain(ability):
    return not (ability.filters or ability.costs or ability.condition)


class Playing(Steps):
    def allows(self, what):
        return what in self.book.phases[self.phase]

    def price_of(self, card):
        price = Counter(self.type_of(card).pays)
        for name, resource in self.book.resources.items():
            price[name] += self.stat(card, resource.stat) * self.has_stat(card, resource.stat)
        return {name: price[name] + due for name, due in self.dues_of(card).items()}

    def dues_of(self, card):
        """The numbers that its `requires` has a player pay."""
        costs = [cost for need in self.needs_of(card) for cost in need.costs if _is_flat(cost)]
        return {name: sum(c.amount for c in costs if c.name == name) for name in self.book.tallies}

    def costs_of(self, card):
        """Beside its price."""
        return [cost for need in self.needs_of(card) for cost in need.costs if not _is_flat(cost)]

    def can_afford(self, player, price):
        return all(self.spendable(player, name) >= cost for name, cost in price.items() if cost)

    def needs_of(self, card):
        return self.type_of(card).requires, requirement_of(card.face, self.book)

    def _targets(self, ability, costs, use):
        """What the action may name: [None] if nothing, and [] if it cannot be taken."""
        first, selector = ability.steps[0], _choice_of(ability.steps[0])
        if isinstance(first, tree.Step) and first.verb is Verb.CANCEL and not first.target:
            return [None] if use.trigger else []
        if self.is_one_by_one or not selector or any(cost.amount is Gauge.X for cost in costs):
            return [None]
        if not self._can_see_into(selector):
            return [None]
        candidates = self.candidates(selector, use, first.verb)
        if self.is_in_piles(selector):
            others = [c for c in candidates if c is not use.this or ability.event is not Event.PLAY]
            return [None] * bool(others)
        return candidates if selector.count == 1 else [None] * bool(candidates)

    def _can_see_into(self, selector):
        zone = self.book.zones.get(self.book.zone_named(selector.zone))
        is_own = selector.sides is tree.Sides.OWN
        return not zone or zone.seen_by == "all" or (zone.seen_by == "owner" and is_own)

    def _lacks_candidate(self, step, use):
        """For a choice that is sure to be made, one by one."""
        selector = _choice_of(step)
        if not selector or selector.zone in (DECK, HAND) or not self._can_see_into(selector):
            return False
        has_mention = any(pick in MENTIONS for pick in tree.every(Pick, selector))
        is_open = has_mention or Gauge.X in tree.every(Gauge, selector)
        return not is_open and not self.candidates(selector, use, step.verb)

    # Cards

    def plays(self, player, answered=None, is_answer=False):
        for card in player.zones[HAND]:
            kinds = card.face.type, self.type_of(card).like
            is_allowed = not is_answer and any(map(self.allows, (PLAY, *kinds)))
            use = Use(card, player, answered)
            if (is_allowed or self.has(card, Trait.QUICK)) and self._meets(
                card, use, self.price_of(card)
            ):
                for way in self._ways(card, use):
                    action = {**self.spot(card), **way, "type": "play"}
                    del action["player"], action["zone"]
                    if target := way.get("target"):
                        action["target"] = self.spot(target)
                    yield action, partial(self.play, card, use, **way)

    def _meets(self, card, use, price):
        is_met = all(self.holds(need.condition, use) for need in self.needs_of(card))
        return is_met and self.can_afford(use.you, price) and self.can_pay(self.costs_of(card), use)

    def _ways(self, card, use):
        kind, costs = self.type_of(card), self.costs_of(card)
        if not kind.goes_to:
            own = self.print.effects[card.face.id].under(Event.PLAY)
            sure = [
                step for each in own if _is_plain(each) and not each.once for step in each.steps
            ]
            if self.is_one_by_one and any(self._lacks_candidate(step, use) for step in sure):
                return []
            targets = self._targets(own[0], costs, use) if own and _is_plain(own[0]) else [None]
            return [{"target": target} if target else {} for target in targets]
        if not self.has_place(card, use.you, costs):
            return []
        has_lanes = self.book.zones[kind.goes_to].lanes > 1
        choices = [[{"lane": n} if has_lanes else {} for n in self._lanes(card, use.you, costs)]]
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

    def has_place(self, card, player, costs):
        kind = self.type_of(card)
        if kind.attaches_to:
            bearers = self.bearers(card, player)
            taken = self._tributes_among(bearers, costs, Use(card, player))
            is_own = bearer_of(card.face, self.book).sides is tree.Sides.OWN
            if len(bearers) <= taken * (is_own and self.is_one_by_one):
                return False
        return not kind.goes_to or bool(self._lanes(card, player, costs))

    def can_come(self, card, player):
        if not (card.zone and self.is_in_pile(card)):
            return False
        is_met = self._meets(card, Use(card, player), self.dues_of(card))
        return is_met and self.has_place(card, player, self.costs_of(card))

    def play(self, card, use, target=None, lane=0, position=None, face_down=False):
        self._take_up(card, use.you, self.price_of(card), face_down)
        yield from self._see_through(Arrival(card, use, lane, target, position == "defense"))

    def bring(self, card, by):
        """By a step. A card that is in no zone has just been made."""
        is_made, is_hidden = not card.zone, self.type_of(card).face_down == "always"
        price, card.owner = self.dues_of(card), by.you if card.zone in self.shared else card.owner
        if is_hidden and card.zone == HAND:
            self.forget_hand(card.side)
        self.lift(card)
        self._take_up(card, by.you, {} if is_made else price, is_hidden)
        yield from self._see_through(Arrival(card, Use(card, by.you), by.this.lane, by=by), is_made)

    def _take_up(self, card, player, price, face_down):
        for name, cost in price.items():
            self.change_number(player, name, -cost)
        if face_down and card.zone == HAND:
            self.forget_hand(player)
        self.take_out(card)
        card.side, card.zone, card.face_down, card.known_to = player, PLAYING, face_down, set()
        card.visit, self.has_changed = card.visit + 1, True
        self.playing.append(card)

    def _see_through(self, arrival, is_free=False):
        card, is_at_once = arrival.card, self.book.arrival == "at once"
        stays = bool(self.type_of(card).goes_to)
        self.settle()
        yield from self.pay([] if is_free else self.costs_of(card), arrival.use, waits=True)
        waiting, self.happenings = self.happenings, []
        if self.attaches(card) and (self.is_one_by_one or arrival.by):
            bearers = self.bearers(card, card.side)
            bearers = bearers if self.is_one_by_one else bearers[:1]
            arrival.target = next(iter((yield from self.choose(card.side, bearers, 1))), None)
        is_answered, is_cancelled = not (stays and arrival.by), False
        if is_answered and not is_at_once:
            is_cancelled = yield from self._be_answered(card, arrival.use.you)
        own = None
        if card in self.playing and stays:
            own = yield from self._arrive(arrival)
        elif card in self.playing:
            own = self._own_play(arrival)
            if is_at_once:
                self._put_away(card)
        visit = card.visit
        if is_answered and is_at_once:
            is_cancelled = yield from self._be_answered(card, arrival.use.you)
        yield from self.resolve()
        if own and not is_cancelled:
            yield from self.fire(own)
        if card in self.playing or (is_cancelled and card.in_play and card.visit == visit):
            self._put_away(card)
        self.happenings += waiting
        yield from self.resolve()

    def _put_away(self, card):
        self.send(card, GRAVEYARD, None, Cause.BY_RULE)

    def _be_answered(self, card, player):
        """Says whether it has been cancelled."""
        self.answerable.append(card)
        self.note(Event.PLAYED, card)
        yield from self.resolve()
        yield from self.answers(player, lambda: card, lambda: self._is_open(card))
        if card not in self.answerable:
            return True
        self.answerable.remove(card)
        return False

    def _is_open(self, card):
        return card in self.answerable and (card in self.playing or self.book.arrival == "at once")

    def _arrive(self, arrival):
        """Gives its `play`, if that is to fire."""
        card, player, by, lane = arrival.card, arrival.use.you, arrival.by, arrival.lane
        kind = self.type_of(card)
        lane = self.lane_with_room(player, kind.goes_to, lane) if by else lane
        is_borne = not kind.attaches_to or arrival.target in self.bearers(card, player)
        if lane is None or not is_borne or not self.has_room(player, kind.goes_to, lane):
            return self._put_away(card)
        self.place(card, player, lane, arrival.target, arrival.defending)
        if self.is_one_by_one and self.has_positions and kind.is_creature:
            yield from self.set_position(card, "arrival")
        self.announce(card, by and by.this, by.cause if by else Cause.BY_RULE)
        return None if card.face_down else self._own_play(arrival)

    def set_position(self, card, question):
        action = {"type": "position", "creature": self.spot(card)}
        options = [(action | {"position": name}, name) for name in ("attack", "defense")]
        card.defending = (yield from self.ask(question, card.side, options)) == "defense"

    def _own_play(self, arrival):
        card, paid = arrival.card, arrival.use
        cause = Cause.BY_EFFECT if arrival.by else Cause.BY_RULE
        own = self.happening(Event.PLAY, card, paid.trigger, cause=cause)
        target = None if card.in_play else arrival.target
        for _, _, use in own.own:
            use.you, use.x, use.target, target = paid.you, paid.x, target, None
            use.is_spent = not card.in_play
        return own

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
