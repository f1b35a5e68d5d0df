"""Random steps and abilities. Some make no sense, and the product's own checks throw those out."""

from tests.rulebook_engine.generator import sites
from tests.rulebook_engine.generator.motifs import MOTIFS
from tests.rulebook_engine.generator.phrases import Phrases

_MOVES = ("played", "summoned", "leaves", "destroyed", "drawn", "discarded")
_STATES = ("revealed", "exhausted")
_COMBAT = ("attacks", "attacked", "fights", "kills", "hits")
_DAMAGE = ("damaged", "deals damage", "would take damage", "would deal damage")
_CAUSES = ("in combat", "by attack", "by defender", "by effect", "by cost", "by rule")


class Texts(Phrases):
    def _or_mention(self, selector):
        return self.mention() if self.chance.odds(30) else selector

    def _card(self):
        return self._or_mention(self.in_play())

    def _creature(self):
        return self._or_mention(self.creatures())

    def _anywhere(self):
        return self._or_mention(self.chance.one(self.in_play(), self.in_pile()))

    def _until(self):
        return self.chance.maybe(45, self.chance.one(" this turn", " until your next turn"))

    def _each(self):
        return self.chance.maybe(10, f" for each {self.in_play(chooses=False)}")

    def _change(self):
        return self.chance.one("+", "+", "-") + self.amount()

    def _buff(self, chooses=True):
        c = self.chance
        if c.odds(20):
            return f"buff {c.one(self.in_pile(chooses), 'cards in hand')} cost {c.one('-1', '+1')}"
        whom = self._or_mention(self.creatures(chooses))
        pair = f"{self._change()}/{self._change()}" * bool(self.names.pair)
        one = f"{c.choice(self.names.stats)} {self._change()}"
        return f"buff {whom} {c.one(pair, pair, one)}{self._each()}"

    def number_step(self):
        c, amount, life = self.chance, self.amount(), bool(self.book.life)
        return c.one(
            f"{c.one('damage', 'heal', 'lose')} {amount}{self._each()}" * life,
            *[f"damage {amount} to {self._or_mention(self.targets())}"] * 3,
            f"heal {amount} to {self._or_mention(self.targets())}",
            f"{self.tally()} {self._change()}{c.maybe(30, ' this turn')}",
            f"points +{amount}" * ("points" in self.names.numbers),
            c.maybe(50, f"max mana {self._change()}"),
            c.maybe(50, f"set {self.tally()}{c.maybe(50, ' of ' + self.players())} to {amount}"),
            f"counters {self._change()}{c.maybe(50, ' on ' + self._card())}",
            c.maybe(12, f"{c.one('win', 'lose')} the game"),
        )

    def changing_step(self):
        c = self.chance
        whom = c.one(*[self._creature()] * 5, self.players(), self.in_pile())
        return c.one(
            *[self._buff() + self._until()] * 3,
            f"set {self.stat()} of {self._creature()} to {self.amount()}{self._until()}",
            *[f"give {whom} {self.numbered_keyword()}{self._until()}"] * 2,
            f"remove {self._creature()} {self.keyword()}{self._until()}",
            *(f"{verb} {self._card()}" for verb in ("silence", "exhaust", "ready", "conceal")),
            *[f"switch {self._creature()}"] * 2 * (self.style == "positions"),
            *[f"move {self._creature()} to another lane"] * 2 * self.has_lanes,
            f"{c.one('reveal', 'look at', 'pick')} {self._anywhere()}",
            f"transform {self._creature()} into {self.token('Spawn')}",
            f"control {self._card()}{self._until()}",
            c.maybe(50, f"attach this to {self.mention()}"),
            f"attach any Weapon to {self.mention()}" * ("Weapon" in self.book.types),
        )

    def moving_step(self):
        c, pile, few = self.chance, self.pile(), self.chance.one(self.small(), self.amount())
        into = c.maybe(30, f" into {pile}")
        place = c.one(
            f"into {pile}", f"into your {pile}", "on top", "on bottom", f"on bottom of {pile}"
        )
        return c.one(
            *[f"draw {few}{c.maybe(30, f' from {pile}')}"] * 2,
            f"draw {few} from reserve" * ("reserve" in self.book.zones),
            f"mill {few}",
            f"discard {few}{c.maybe(50, ' at random')}",
            f"discard {c.one('card from hand', '2 cards from hand', self.in_pile())}",
            *(f"{verb} {self._card()}" for verb in ("destroy", "bounce")),
            *(f"{verb} {self._anywhere()}" for verb in ("bury", "exile", "take")),
            f"put {self._anywhere()} {place}",
            f"shuffle {c.maybe(65, self._anywhere() + ' into ')}{c.one('deck', 'your deck', pile)}",
            f"summon {self._or_mention(self.in_pile())}",
            c.one("revive", "recover"),
            *[f"create {self.small()} {self.token(*['Spawn'] * (not into))}{into}"] * 2,
            f"copy {self._anywhere()}{into}",
            c.maybe(20, f"cancel {self.creatures()}") * bool(self.style),
        )

    def simple(self):
        step = self.chance.one(self.number_step, self.changing_step, self.moving_step)()
        if any(word in step for word in ("all", "enem", "any", " from ", "create")):
            self.known += ["it"] * 2
        self.known += ["rest"] * 4 * ("from top" in step)
        return step

    def block(self):
        return f"({', '.join(self.simple() for _ in range(self.chance.one(1, 1, 2)))})"

    def step(self):
        c = self.chance
        if c.odds(72):
            return self.simple()
        return c.one(
            lambda: f"may {self.block()}",
            lambda: f"choose {c.maybe(40, 'at random ')}{self.block()} or {self.block()}",
            lambda: f"if {self.condition()} then {self.block()}",
            lambda: f"if {self.condition()} then {self.block()} else {self.block()}",
            lambda: f"while mana >= {self.small()} do (mana -1, {self.simple()})",
            lambda: f"{c.one(self.players(), c.maybe(30, 'trigger'))} does {self.block()}",
            lambda: f"at end of turn {self.block()}",
            lambda: f"at your next turn {self.block()}",
        )()

    def steps(self):
        return ", ".join(self.step() for _ in range(self.chance.one(1, 1, 2, 2, 3)))

    def _lasting_step(self):
        c = self.chance
        trait = c.one("cannot be attacked", "cannot be blocked")
        whom = c.one(*[self.creatures(chooses=False)] * 4, "you", "Spells in hand")
        return c.one(
            *[self._buff(chooses=False)] * 3,
            *[f"give {whom} {self.numbered_keyword()}"] * 2,
            self.numbered_keyword(),
            f"{c.choice(list(self.book.resources))} +{self.small()}",
            f"{trait} by enemies {self.printed_filter()}",
        )

    def _step_at_once(self):
        c = self.chance
        change = c.one(f"prevent {self.amount()}", "prevent all", f"increase {self.amount()}")
        also = c.one("counters +1", f"{self.tally()} +1", f"buff {self.mention()} +1/+1")
        return change + c.maybe(30, f", {also}")

    # Abilities

    def player_event(self):
        c, phase = self.chance, self.chance.choice(list(self.book.phases))
        number = f"{c.one('gains', 'loses')} {self.tally()}"
        empty = "deck empty" + c.maybe(40, " by rule")
        event = c.one("turn", "end", f"start of {phase}", f"end of {phase}", number, empty)
        self.gauges += ["amount"] * (event == number)
        return c.maybe(35, c.one("enemy ", "opponent ", "any ")) + event

    def card_event(self, is_own):
        c = self.chance
        event = c.one(
            *_MOVES,
            *_STATES,
            *[f"enters {c.choice(list(self.book.zones))}"] * 2,
            *_COMBAT * bool(self.style),
            *("blocks", "blocked") * 2 * (self.style == "blockers"),
            *_DAMAGE,
        )
        self.known += ["trigger"] * 3
        self.gauges += ["amount"] * (event in (*_DAMAGE, "hits"))
        has_cause = event in (*_MOVES[2:], *_DAMAGE) or event.startswith("enters")
        event += c.maybe(25 * has_cause, f" {c.choice(_CAUSES)}")
        if is_own:
            return event
        if event.startswith(("attacked", "damaged", "would take")) and c.odds(40):
            return f"{c.one('you', 'opponent')} {event}"
        kind = c.maybe(35, c.one("card ", "card ", f"{c.choice(self.names.types)} "))
        return f"{c.one('ally', 'enemy', 'any')} {kind}{event}"

    def trigger(self, role):
        """`role` is "rule", "spell", "trap", "creature" or "other"."""
        c = self.chance
        used = c.one("activate", "activate", "answer")
        from_pile = f"{used} from {c.one('hand', 'graveyard', self.pile())}"
        own, theirs, players = (
            lambda: self.card_event(is_own=True),
            lambda: self.card_event(is_own=False),
            self.player_event,
        )
        answering = c.one("enemy attack", "enemy played", "enemy Spell")
        triggers = {
            "rule": [used, "always", "start", theirs, theirs, players],
            "spell": ["play"] * 7 + [from_pile, own],
            "trap": [theirs, theirs, answering, answering, players, used],
            "creature": ["play", c.one("play", "play from hand"), from_pile, used, "always"]
            + [own] * 5
            + [theirs, theirs, players],
            "other": ["play", used, used, "always", "always", own, theirs, theirs, players],
        }
        trigger = c.choice(triggers[role])
        return trigger() if callable(trigger) else trigger

    def ability(self, role, gauges=(), known=(), trigger=None, quick=False):
        c = self.chance
        self.known, self.gauges = ["self", "self", "this", *known], list(gauges)
        head = trigger = trigger or self.trigger(role)
        if trigger == "always":
            return f"always{c.maybe(25, ' if ' + self.condition())}: {self._lasting_step()}"
        is_used, is_at_once = trigger.startswith(("activate", "answer")), "would" in trigger
        head += self.filters(self.filter, 15 * ("trigger" in self.known))
        if not is_at_once and c.odds(75 if is_used else 10):
            own = "exhaust self", "exhaust self", "tribute self", "exile self", "pay 1 counter"
            own = ("discard self", "exile self") * 2 if " from " in trigger else own
            head += f" ({self.costs(*own * (role != 'rule'))})"
            head += c.maybe(25 * is_used, " any number of times")
        head += c.maybe(30 * (not is_used), " once per turn")
        head += c.maybe(15, f" if {self.condition()}")
        if is_at_once:
            return f"{head}: {self._step_at_once()}"
        answers = trigger.startswith(("answer", "enemy attack", "enemy played", "enemy Spell"))
        cancels = c.odds(45 if answers or quick else 15 * ("attacks" in trigger))
        return f"{head}: {'cancel, ' * cancels}{self.steps()}"

    def motif(self):
        self.known, self.gauges = ["self"], []
        motifs = sites.MOTIFS if self.book.sites and self.chance.odds(85) else MOTIFS
        return self.chance.choice(motifs).format(self.steps())

    def requirement(self, attaches):
        c = self.chance
        self.known, self.gauges = ["self"], []
        bearer = f"attach to {c.one('ally', 'enemy', 'any')}{self.filters(self.filter, 60)}"
        if c.odds(4):
            return "never"
        return c.one(self.costs, self.costs, self.condition, attaches and (lambda: bearer))()
