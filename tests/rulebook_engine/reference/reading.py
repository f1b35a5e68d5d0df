"""Selectors, amounts and conditions. Nothing here changes the game."""

from decklab.effects import tree
from decklab.effects.words import (
    NAME,
    TAG,
    Gauge,
    Kind,
    Pick,
    Relation,
    Sides,
    State,
    Trait,
)
from decklab.model.card import tag_names
from decklab.model.spelling import fold
from tests.rulebook_engine.reference.table import Table

MILLION = 1_000_000


class Reading(Table):
    def mentioned(self, pick, use):
        if pick in (Pick.IT, Pick.REST):
            return list(use.it if pick is Pick.IT else use.rest)
        thing = {
            Pick.THIS: use.this,
            Pick.BEARER: use.this.bearer,
            Pick.SELF: use.this.bearer if self.is_borne(use) else use.this,
            Pick.TRIGGER: use.trigger,
        }[pick]
        return [thing] if thing else []

    def is_borne(self, use):
        """Whether the text is that of a card that attaches, whatever that has since become."""
        return bool(use.face and self.book.types[use.face.type].attaches_to and not use.keyword)

    def sides(self, selector, use):
        wanted = {Sides.OWN: [True], Sides.ENEMY: [False], Sides.BOTH: [True, False]}
        order = self.round_from(self.on_turn)
        return [player for player in order if (player is use.you) in wanted[selector.sides]]

    def piles(self, selector, use):
        """The piles that a selector looks into. A shared one comes once."""
        zone = self.book.zone_named(selector.zone)
        if zone in self.shared:
            return [self.shared[zone]]
        return [player.zones[zone] for player in self.sides(selector, use)]

    def searched(self, selector, use):
        """All that a selector looks at."""
        if not selector.zone:
            return [t for p in self.sides(selector, use) for t in (p, *self.cards_of(p))]
        piles = self.piles(selector, use)
        if selector.top is not None:
            depth = max(0, self.amount(selector.top, use))
            piles = [pile[::-1][:depth] for pile in piles]
        return [card for pile in piles for card in pile]

    def fitting(self, selector, use):
        """All that fit, however many of them it then picks."""
        if selector.is_mention:
            found = [thing for thing in self.mentioned(selector.pick, use) if thing.side.alive]
            if selector.owners:
                found = list(dict.fromkeys(thing.side for thing in found))
        else:
            found = [t for t in self.searched(selector, use) if self.is_kind(t, selector.kind)]
            bearer = use.this.bearer
            own = (use.this, bearer and bearer.in_play and bearer) if selector.others else ()
            found = [thing for thing in found if thing not in own]
        tests, is_mention = selector.filters, selector.is_mention
        return [t for t in found if all(self.passes(t, test, use, is_mention) for test in tests)]

    def is_in_piles(self, selector):
        return bool(selector.zone) and selector.zone not in self.areas

    def choosable(self, things, use):
        return [
            thing
            for thing in things
            if thing.side is use.you
            or not (thing.in_play and self.has(thing, Trait.CANNOT_BE_CHOSEN))
        ]

    def found(self, selector, use):
        """What a selector means where nobody chooses."""
        return self.narrowed(self.fitting(selector, use), selector, use)

    def narrowed(self, things, selector, use):
        if selector.pick not in (Pick.STRONGEST, Pick.WEAKEST):
            return things
        things = self.from_own_side(things, use.you) if selector.top is None else things
        by = selector.by or self.book.combat.attack
        if selector.is_players:
            numbers = {player: player.numbers[by] for player in things}
        else:
            known = [
                t for t in things if not selector.by or (self.has_stat(t, by) and not t.face_down)
            ]
            numbers = {thing: self.read(thing, by, use, False) for thing in known}
        best = max if selector.pick is Pick.STRONGEST else min
        return [best(numbers, key=numbers.get)] if numbers else []

    def read(self, thing, name, use, is_mention=True):
        if use.reads_printed and name in self.book.names.stats:
            return 0 if thing.is_player or thing.face_down else max(0, thing.face.stat(name))
        has_left = is_mention and thing.last and not thing.in_play
        return thing.last[name] if has_left else self.number_on(thing, name)

    # Filters

    def passes(self, thing, test, use, is_mention):
        match test:
            case tree.KindFilter():
                return self.is_kind(thing, test.kind) == test.wanted
            case tree.StateFilter():
                return self._is_in_state(thing, test.state, is_mention) == test.wanted
            case tree.RelationFilter():
                return any(self._is_related(thing, test, to) for to in self.mentioned(test.to, use))
            case _ if thing.face_down:
                return False
            case tree.KeywordFilter():
                return self.has(thing, test.keyword) == test.wanted
            case tree.LabelFilter():
                return (fold(test.label) in self._labels(thing, test.column)) == test.wanted
        number, bound = self.read(thing, test.stat, use, is_mention), self.amount(test.bound, use)
        return self.has_stat(thing, test.stat) and tree.COMPARISONS[test.comparison](number, bound)

    def _labels(self, thing, column):
        if thing.is_player:
            return []
        if column == NAME:
            return [fold(thing.face.name)]
        cell = thing.face.text("tags" if column == TAG else column)
        return [fold(label) for label in tag_names(cell)]

    def _is_in_state(self, thing, state, is_mention):
        if thing.is_player:
            return False
        has_position, defending = thing.in_play and self.is_creature(thing), thing.defending
        if is_mention and thing.last and not thing.in_play:
            has_position, defending = thing.last["stance"]
        return {
            State.EXHAUSTED: thing.exhausted,
            State.DAMAGED: thing.damage > 0,
            State.NEW: thing.new,
            State.ATTACKING: self.attack_of(thing) is not None,
            State.BLOCKING: self.blocked_by(thing) is not None,
            State.FACE_DOWN: thing.face_down,
            State.IN_ATTACK_POSITION: has_position and not defending,
            State.IN_DEFENSE_POSITION: has_position and defending,
        }[state]

    @property
    def has_positions(self):
        return self.book.combat is not None and self.book.combat.style == "positions"

    def _is_related(self, thing, test, to):
        if thing.is_player or not thing.in_play:
            return False
        if test.relation is Relation.ATTACHED_TO:
            return thing.bearer is to
        if test.relation is Relation.BESIDE:
            row = [card for card in thing.side.zones[thing.zone] if card.lane == thing.lane]
            return to in row and abs(row.index(to) - row.index(thing)) == 1
        return (thing.lane == to.lane) == (test.relation is Relation.IN_THIS_LANE)

    # Amounts and conditions

    def amount(self, amount, use):
        return max(-MILLION, min(MILLION, self._amount(amount, use)))

    def _amount(self, amount, use):
        match amount:
            case Gauge.N:
                return self.read(use.this, use.keyword, use)
            case Gauge():
                return self._gauges(use)[amount]
            case tree.Count():
                return len(self.found(amount.of, use))
            case tree.StatOf():
                things = self.found(amount.of, use)
                return sum(self.read(t, amount.stat, use, amount.of.is_mention) for t in things)
            case tree.Tally():
                players = [t for t in self.found(amount.of, use) if self.is_kind(t, Kind.PLAYER)]
                tables = [player.supply if amount.is_max else player.numbers for player in players]
                return max((table[amount.name] for table in tables), default=0)
            case tree.Half():
                return self.amount(amount.of, use) // 2
            case tree.Minus():
                return -self.amount(amount.of, use)
            case tree.Sum():
                left, right = self.amount(amount.left, use), self.amount(amount.right, use)
                return {"+": left + right, "-": left - right, "*": left * right}[amount.sign]
        return int(amount)

    def _gauges(self, use):
        return {
            Gauge.AMOUNT: use.hit.amount if use.hit else use.amount,
            Gauge.X: use.x,
            Gauge.TURN_NUMBER: self.turn,
            Gauge.ROUND: use.you.turns,
            Gauge.SEAT: use.you.seat + 1,
        }

    def holds(self, condition, use):
        return not condition or any(all(self.is_so(t, use) for t in way) for way in condition.ways)

    def is_so(self, test, use):
        match test:
            case tree.Comparison():
                left, right = self.amount(test.left, use), self.amount(test.right, use)
                return tree.COMPARISONS[test.comparison](left, right)
            case tree.Presence():
                return bool(self.found(test.of, use)) == test.wanted
            case tree.OnTurn():
                return (self.on_turn is use.you) == test.wanted
        return self.phase == test.phase
