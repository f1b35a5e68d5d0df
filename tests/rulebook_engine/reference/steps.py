"""Walks an ability's steps, and the blocks that hold them."""

from dataclasses import replace

from decklab.effects import tree
from decklab.effects.words import (
    DECK,
    GRAVEYARD,
    Cause,
    Pick,
    Verb,
)
from tests.rulebook_engine.reference.choosing import SUMMONING
from tests.rulebook_engine.reference.things import Use
from tests.rulebook_engine.reference.verbs import Verbs


def _before_naming(steps):
    """The steps, conditions and selectors that can be reached while `it` is still what it was."""
    for part in steps:
        if isinstance(part, tree.Step):
            yield part
            if part.acts_on or part.verb is Verb.CREATE:
                return
        elif isinstance(part, tree.Does):
            yield part.players
        else:
            yield getattr(part, "condition", None)
            blocks = [getattr(part, name, ()) for name in ("steps", "then", "otherwise")]
            for block in (*blocks, *getattr(part, "options", ())):
                yield from _before_naming(block)


class Steps(Verbs):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.waiting = []

    def run(self, steps, use):
        for part in steps:
            yield from self.take(part, use)

    def take(self, part, use):
        match part:
            case tree.May():
                if (yield from self.agrees(use.you)):
                    yield from self.run(part.steps, use)
            case tree.Branch():
                holds = self.holds(part.condition, use)
                yield from self.run(part.then if holds else part.otherwise, use)
            case tree.While():
                yield from self._repeat(part, use)
            case tree.Choose(at_random=True):
                yield from self.run(*self.at_random(part.options, 1), use)
            case tree.Choose():
                options = [({"type": "choice", "option": n}, o) for n, o in enumerate(part.options)]
                yield from self.run((yield from self.ask("choice", use.you, options)), use)
            case tree.Does():
                yield from self._each_does(part, use)
            case tree.Later():
                self._put_off(part, use)
            case _:
                yield from self.step(part, use)

    def _repeat(self, part, use):
        while self.holds(part.condition, use):
            yield from self.run(part.steps, use)
            if not self.may_go_on():
                break

    def _each_does(self, part, use):
        players = yield from self.select(part.players, replace(use))
        for player in players:
            yield from self.run(part.steps, replace(use, you=player, it=[], rest=[]))

    def _put_off(self, part, use):
        use = replace(use, rest=[], hit=None, reaches_piles=True)
        if not any(Pick.IT in tree.every(Pick, early) for early in _before_naming(part.steps)):
            self.waiting.append((part, replace(use, it=[]), None))
            return
        for thing in use.it:
            self.waiting.append((part, replace(use, it=[thing]), thing.visit))

    def take_waiting_steps(self, next_turn):
        def is_due(part, use, _):
            return part.next_turn == next_turn and (use.you is self.on_turn or not next_turn)

        due = [entry for entry in self.waiting if is_due(*entry)]
        self.waiting = [entry for entry in self.waiting if not is_due(*entry)]
        for part, use, visit in due:
            if use.you.alive and (visit is None or use.it[0].visit == visit):
                yield from self.run(part.steps, use)

    def step(self, step, use):
        amounts, selector = self.amounts_of(step, use), step.acts_on
        bearers = self.mentioned(step.other.pick, use) if step.verb is Verb.ATTACH else []
        has_rest = selector and selector.top is not None
        top = self.searched(selector, use) if has_rest else []
        things = (yield from self.select(selector, use, step.verb)) if selector else None
        given = {Verb.BUFF: amounts, Verb.ATTACH: bearers}.get(step.verb, amounts[0])
        yield from self.perform(step, use, things, given)
        if has_rest:
            use.rest = [card for card in top if card.zone and card not in use.it]
        if not use.hit:
            yield from self.resolve()

    def perform(self, step, use, things, amount):
        name = "summon" if step.verb in SUMMONING else step.verb.name.lower()
        yield from getattr(self, f"do_{name}")(step, use, things, amount) or ()

    def run_out(self, player):
        """For a card that they cannot draw."""
        rule, use = self.book.empty_deck, Use(player, player, cause=Cause.BY_RULE)
        use.ending = "deck-out"
        if rule == "nothing" or not self.may_go_on():
            return
        if rule == "lose":
            player.has_lost = player.has_lost or use.ending
        elif rule == "reshuffle":
            graveyard = list(player.zones[GRAVEYARD])
            self.do_shuffle(tree.Step(Verb.SHUFFLE, zone=DECK), use, graveyard, 0)
            yield from self.resolve()
            if player.zones[DECK]:
                self.draw(player, player, use.cause)
            yield from self.resolve()
        else:
            yield from self.run(rule, use)
