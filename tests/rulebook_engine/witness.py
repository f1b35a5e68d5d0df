"""A reference that notes which parts of the language have made a difference in its game."""

from decklab.effects import tree
from decklab.effects.words import Event, Gauge, Kind, Trait, Verb
from tests.rulebook_engine.reference.game import Reference


class Witness(Reference):
    """`seen` may be shared between games. A filter or a test counts once it has gone both ways."""

    def __init__(self, *arguments, seen):
        self.seen, self.traits_met = seen, set()
        self.glimpsed, self._at_work = [], []
        super().__init__(*arguments)

    def watch(self, is_on):
        """`glimpsed` then has the names of the cards that each player sees, however briefly."""
        self.glimpsed = [set() for _ in self.players if is_on]
        self._look()

    def _look(self):
        for place, names in enumerate(self.glimpsed):
            cards = [thing for thing in self.all_things() if not thing.is_player]
            names.update(card.face.name for card in cards if self.can_see(place, card))
            # All know a token whose steps have outlived it.
            names.update(t.face.name for t in self._at_work if not (t.is_player or t.zone))

    def note(self, *details, **more):
        self._look()
        super().note(*details, **more)

    def send(self, card, *details, **more):
        """A card is seen as it was, if it goes into view. A token vanishes in plain sight."""
        name = card.face.name
        super().send(card, *details, **more)
        for place, names in enumerate(self.glimpsed):
            if not card.zone or self.can_see(place, card):
                names.update((name, card.face.name))

    def refresh(self):
        self._look()
        super().refresh()

    def apply(self, action):
        super().apply(action)
        self._look()

    def _see(self, *parts):
        """With their types, since words of different sorts may be equal as numbers."""
        self.seen.update((type(part), part) for part in parts)

    def _everything(self, use):
        hidden = [
            (t.has_won, t.has_lost) if t.is_player else set(t.known_to) for t in self.all_things()
        ]
        return self.state(), hidden, use.hit and use.hit.amount

    def perform(self, step, use, things, amount):
        is_news = not {(type(part), part) for part in (step.verb, step.until)} <= self.seen
        for names in self.glimpsed:
            names.add(step.token)  # All know the token that a text names.
        before = is_news and self._everything(use)
        yield from super().perform(step, use, things, amount)
        if is_news and (before != self._everything(use) or (step.verb is Verb.PICK and things)):
            self._see(step.verb, step.until)

    def take(self, part, use):
        self._see(type(part), *(flag for flag in STEP_PARTS if getattr(part, flag, False)))
        self._at_work.append(use.this)
        self._look()
        yield from super().take(part, use)
        self._at_work.pop()

    def can_fire(self, ability, key, use):
        fires, trigger = super().can_fire(ability, key, use), ability.trigger
        if fires and trigger.event not in (Event.ACTIVATE, Event.ANSWER):
            self._see(trigger.event, trigger.who, trigger.cause)
        return fires

    def activate(self, ability, key, use, target):
        self._see(ability.event)
        for names in self.glimpsed if key[0] == "text" else []:  # To use a card's text shows it.
            names.add(use.this.face.name)
        return super().activate(ability, key, use, target)

    def lasting_steps(self, thing):
        for step in super().lasting_steps(thing):
            self._see(Event.ALWAYS)
            yield step

    def select(self, selector, use, verb=None):
        things = yield from super().select(selector, use, verb)
        self._look()  # What is chosen has been seen, though the step may shuffle it away.
        if things:
            self._see(
                selector.pick, selector.sides, isinstance(selector.kind, Kind) and selector.kind
            )
            self._see(*(part for part in SELECTOR_PARTS if getattr(selector, part)))
        return things

    def passes(self, thing, test, *arguments):
        passes = super().passes(thing, test, *arguments)
        self._see_both_ways(passes, type(test), getattr(test, "comparison", None))
        # Whether it is in that state, and not merely whether it passes.
        is_so = passes == getattr(test, "wanted", True)
        self._see_both_ways(is_so, getattr(test, "state", None), getattr(test, "relation", None))
        return passes

    def is_so(self, test, use):
        is_so = super().is_so(test, use)
        self._see_both_ways(is_so, type(test))
        return is_so

    def _see_both_ways(self, outcome, *parts):
        self.seen.update((outcome, type(part), part) for part in parts)
        self._see(*(part for part in parts if (not outcome, type(part), part) in self.seen))

    def amount(self, amount, use):
        value = super().amount(amount, use)
        if value:
            self._see(amount if isinstance(amount, Gauge) else type(amount))
            self._see(isinstance(amount, tree.Sum) and amount.sign)
        return value

    def pay_one(self, cost, amount, use):
        self._see(amount and cost.price)
        return super().pay_one(cost, amount, use)

    def has(self, thing, keyword):
        has_it = super().has(thing, keyword)
        if has_it and isinstance(keyword, Trait):
            self.traits_met.add(keyword)
        return has_it


STEP_PARTS = ("at_random", "each", "on_bottom", "to_yours", "otherwise", "next_turn")
SELECTOR_PARTS = ("zone", "top", "up_to", "others", "owners", "by")
