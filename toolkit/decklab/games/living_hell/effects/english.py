"""A card's text in plain English."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TypeGuard

from decklab.games.living_hell.effects import tree
from decklab.games.living_hell.effects.language import Keyword, Pick, Sides, Trigger, Verb, Zone
from decklab.games.living_hell.effects.tree import Amount, Gauge, Price, Selector, Step

# {self} is what `self` means, and the rest are the other card involved.
_OPENINGS = {
    Trigger.PLAY: "when this is played",
    Trigger.TURN: "at the start of your turn",
    Trigger.END: "at the end of your turn",
    Trigger.DESTROYED: "when this is destroyed",
    Trigger.DISCARDED: "when this is discarded",
    Trigger.ACTIVATE: "once in each of your turns",
    Trigger.ENEMY_ATTACK: "when an enemy creature{which} attacks",
    Trigger.ENEMY_SUMMON: "when the opponent summons a creature{which}",
    Trigger.ENEMY_SPELL: "when the opponent plays a Spell{which}",
    Trigger.ENEMY_DESTROYED: "when an enemy creature{which} is destroyed",
    Trigger.ALLY_SUMMON: "when you summon {another} creature{which}",
    Trigger.ALLY_SPELL: "when you play a Spell{which}",
    Trigger.ALLY_DESTROYED: "when {another} creature of yours{which} is destroyed",
    Trigger.ATTACKS: "when {self} attacks{whom}",
    Trigger.ATTACKED: "when {self} is attacked{by_whom}",
    Trigger.KILLS: "when {self} destroys a creature{which} in combat",
    Trigger.HITS: "when an attack by {self}{on_whom} costs the opponent life",
}
_STEPS = {
    Verb.DAMAGE: "the opponent loses {life}",
    Verb.HEAL: "you gain {life}",
    Verb.LOSE: "you lose {life}",
    Verb.DRAW: "you draw {cards}",
    Verb.DISCARD: "the opponent discards {cards}",
    Verb.MILL: "the opponent's deck loses {cards} from the top to their discard area",
    Verb.SUMMONS: "you get {summons} this turn",
    Verb.COUNTERS: "this {counters}",
    Verb.DESTROY: "you destroy {target}",
    Verb.BOUNCE: "you return {target} to its owner's hand",
    Verb.EXILE: "you exile {target}",
    Verb.BURY: "you put {target} into the graveyard",
    Verb.CONTROL: "you take control of {target}",
    Verb.SWITCH: "you turn {target} to its other position",
    Verb.BUFF: "{target} gets {change}",
    Verb.GIVE: "{target} gains the keyword {keyword}",
    Verb.SILENCE: "{target} loses its abilities",
    Verb.TAKE: "you put {target} into your hand",
    Verb.SUMMON: "you put {target} into play on your side",
    Verb.RECOVER: "you put {target} into play",
    Verb.REVIVE: "you put {target} into play",
    Verb.CREATE: "you create {tokens}",
    Verb.CANCEL: "the {cancelled} is cancelled",
}
_LASTING_STEPS = {
    Verb.SUMMONS: "you have {summons} each turn",
    Verb.BUFF: "{target} has {change}",
    Verb.GIVE: "{target} has the keyword {keyword}",
}
_MEANINGS = {
    Keyword.GUARD: "it must be attacked before other creatures",
    Keyword.PIERCE: "when it beats a Defense, the opponent loses the difference in life",
    Keyword.DIRECT: "it may attack the opponent past any creatures",
    Keyword.WARD: "the opponent's effects cannot choose it",
    Keyword.TOUGH: "combat does not destroy it",
    Keyword.DEADLY: "it destroys any creature that it fights",
    Keyword.DRAIN: "its owner gains the life that its attacks take",
    Keyword.TWICE: "it may attack twice a turn",
    Keyword.HARMLESS: "it cannot attack",
}
_GAUGES = {
    Gauge.LIFE: "your life",
    Gauge.ENEMY_LIFE: "the opponent's life",
    Gauge.COUNTERS: "the number of counters on this",
    Gauge.BURIED: "the number of creatures in your graveyard",
}
_BOUNDS = {"<": "less than", "<=": "at most", "=": "exactly", ">=": "at least", ">": "more than"}
_NOUNS = {Zone.CREATURES: "creature", Zone.SUPPORTS: "support card", Zone.BOOST: "Boost"}
_LEADS = {
    Pick.EACH: "each",
    Pick.RANDOM: "a random",
    Pick.STRONGEST: "the strongest",
    Pick.WEAKEST: "the weakest",
}


def sentences(card_type: str, effect: tree.Effect, requirement: tree.Requirement) -> str:
    told = _Teller(card_type, Trigger.PLAY).requirement(requirement)
    for ability in effect.abilities:
        is_all = card_type == "Spell" and not effect.lasts and ability.trigger == Trigger.PLAY
        told.append(_Teller(card_type, ability.trigger).ability(ability, is_all))
    return " ".join(map(_sentence, told))


def steps_in_english(card_type: str, steps: tree.Steps) -> str:
    return _Teller(card_type, Trigger.PLAY).steps(steps)


def keyword_meanings(effect: tree.Effect) -> str:
    used = dict.fromkeys(tree.every(Keyword, effect))
    return " ".join(_sentence(f"{keyword} means that {_MEANINGS[keyword]}") for keyword in used)


def _sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."


def _listed(parts: Iterable[str]) -> str:
    *first, last = parts
    return f"{', '.join(first)} and {last}" if first else last


def _a(noun: str) -> str:
    return f"{'an' if noun[0].lower() in 'aeiou' else 'a'} {noun}"


def _is_wanted_tag(narrowing: tree.Filter) -> TypeGuard[tree.LabelFilter]:
    return (
        isinstance(narrowing, tree.LabelFilter) and narrowing.column == "tag" and narrowing.wanted
    )


@dataclass(frozen=True)
class _Teller:
    card_type: str
    trigger: Trigger

    def requirement(self, requirement: tree.Requirement) -> list[str]:
        told, costs = [], [cost for cost in requirement.costs if cost.amount]
        if requirement.condition:
            told.append(f"play this only if {self.condition(requirement.condition)}")
        return [*told, f"to play this, {self.costs(costs)}"] if costs else told

    def ability(self, ability: tree.Ability, needs_no_opening: bool = False) -> str:
        is_always, is_action = self.trigger == Trigger.ALWAYS, self.trigger == Trigger.ACTIVATE
        clauses = [] if is_always or needs_no_opening else [self._opening(ability.filters)]
        if ability.once and not is_action:
            clauses.insert(0, "once a turn")
        if ability.condition:
            clauses.append(f"{'while' if is_always else 'if'} {self.condition(ability.condition)}")
        steps = self.steps(ability.steps)
        deed = self.costs(ability.costs) if ability.costs else ""
        if self.card_type == "Trap" and self.trigger != Trigger.DISCARDED:
            steps = f"you may {deed + ' to ' if deed else ''}spring this: {steps}"
        elif deed or is_action:
            steps = f"you may {deed or 'use this'}: {steps}"
        return ", ".join([*clauses, steps])

    def _opening(self, filters: tuple[tree.Filter, ...]) -> str:
        which = self._filters(filters)
        whom = f" a creature{which}" * bool(filters)
        return _OPENINGS[self.trigger].format(
            self=self._self,
            which=which,
            whom=whom,
            by_whom=whom and f" by{whom}",
            on_whom=whom and f" on{whom}",
            another="another" if self.card_type in ("Creature", "Elite", "Token") else "a",
        )

    @property
    def _self(self) -> str:
        is_borne = self.card_type == "Weapon" and self.trigger != Trigger.DISCARDED
        return "the bearer" if is_borne else "this"

    # Steps

    def steps(self, parts: tree.Steps) -> str:
        if self.trigger == Trigger.ALWAYS:
            told = list(map(self._part, parts))
            subject = told[0].partition(" has ")[0] + " has "
            return _listed([told[0], *(words.removeprefix(subject) for words in told[1:])])
        return ", then ".join(map(self._part, parts))

    def _block(self, parts: tree.Steps) -> str:
        is_one = len(parts) == 1 and isinstance(parts[0], Step)
        return self.steps(parts) if is_one else f"({self.steps(parts)})"

    def _part(self, part: tree.Part) -> str:
        if isinstance(part, Step):
            return self._step(part)
        if isinstance(part, tree.Choose):
            return f"you choose: either {', or '.join(map(self._block, part.options))}"
        if isinstance(part, tree.Branch):
            otherwise = f"; otherwise {self._block(part.otherwise)}" if part.otherwise else ""
            return f"if {self.condition(part.condition)}, {self._block(part.then)}{otherwise}"
        block = self._block(part.steps)
        return f"you may {block[4:]}" if block.startswith("you ") else f"if you wish, {block}"

    def _step(self, step: Step) -> str:
        amount = step.amount
        is_loss = str(amount).startswith("-")
        size = amount.of if isinstance(amount, tree.Minus) else amount
        size = abs(size) if isinstance(size, int) else size
        wordings = {**_STEPS, **(_LASTING_STEPS if self.trigger == Trigger.ALWAYS else {})}
        told = wordings[step.verb].format(
            target=step.acts_on and self.target(step.acts_on),
            keyword=step.keyword,
            life=f"{size} life" if isinstance(size, int) else f"life equal to {self.amount(size)}",
            cards=self._several(size, "card"),
            summons=self._several(size, "extra summon"),
            tokens=self._several(size, f"{step.token} token"),
            counters=f"{'loses' if is_loss else 'gets'} {self._several(size, 'counter')}",
            change=self._change(step),
            cancelled="Spell" if self.trigger == Trigger.ENEMY_SPELL else "attack",
        )
        told += " at random" * step.at_random
        told += f" for each {self._noun(step.each)}" if step.each else ""
        return told + " until the end of the turn" * step.this_turn

    def _several(self, amount: Amount, noun: str) -> str:
        if isinstance(amount, int):
            return _a(noun) if amount == 1 else f"{amount} {noun}s"
        return f"as many {noun}s as {self.amount(amount)}"

    def _change(self, step: Step) -> str:
        changes = []
        for stat, amount in ("Attack", step.amount), ("Defense", step.defense):
            if isinstance(amount, tree.Minus):
                changes.append(f"its {stat} lowered by {self.amount(amount.of)}")
            elif not isinstance(amount, int):
                changes.append(f"its {stat} raised by {self.amount(amount)}")
            elif amount:
                changes.append(f"{amount:+} {stat}")
        return " and ".join(changes) or "+0 Attack"

    # Selectors

    def target(self, selector: Selector) -> str:
        if selector.is_mention:
            is_spell = self.trigger in (Trigger.ENEMY_SPELL, Trigger.ALLY_SPELL)
            other = "that Spell" if is_spell else "that creature"
            name = {Pick.SELF: self._self, Pick.TRIGGER: other, Pick.IT: "it"}[selector.pick]
            return name + f" (only one{self._filters(selector.filters)})" * bool(selector.filters)
        noun = self._noun(selector, "from")
        if selector.zone == Zone.BOOST:
            owner = "your" if selector.sides == Sides.OWN else "the opponent's"
            return f"{owner} Boost{self._filters(selector.filters)}"
        if selector.pick == Pick.CHOSEN:
            return f"an{noun}" if selector.others else _a(noun)
        return f"{_LEADS[selector.pick]} {noun}"

    def _noun(self, selector: Selector, link: str = "in", plural: str = "") -> str:
        if selector.is_mention:
            among = self.target(replace(selector, filters=()))
            return f"card{plural}{self._filters(selector.filters)} among {among}"
        tags = [at for at in selector.filters if _is_wanted_tag(at)]
        tribe, is_enemy = "".join(f"{tag.label} " for tag in tags), selector.sides == Sides.ENEMY
        filters = self._filters(tuple(at for at in selector.filters if at not in tags))
        if selector.kind:
            kind = selector.kind if selector.kind in ("card", "creature") else selector.kind.title()
            owner = "the opponent's" if is_enemy else "your"
            zone = "discard area" if selector.zone == Zone.DISCARD else selector.zone
            return f"{tribe}{kind}{plural}{filters} {link} {owner} {zone}"
        which = "other " * selector.others + "enemy " * is_enemy
        noun = f"{which}{tribe}{_NOUNS[selector.zone]}{plural}"
        owner = {Sides.OWN: " of yours", Sides.ENEMY: "", Sides.BOTH: " on either side"}[
            selector.sides
        ]
        if plural and selector.sides == Sides.OWN:
            return f"your {noun}{filters}"
        return f"{noun}{owner}{filters}"

    def _filters(self, filters: tuple[tree.Filter, ...]) -> str:
        return f" {' and '.join(map(self._filter, filters))}" if filters else ""

    def _filter(self, narrowing: tree.Filter) -> str:
        if isinstance(narrowing, tree.StatFilter):
            bound = f"{_BOUNDS[narrowing.comparison]} {self.amount(narrowing.bound)}"
            return f"with {self._stat(narrowing.stat)} {bound}"
        if isinstance(narrowing, tree.PositionFilter):
            return str(narrowing)
        word = "tagged" if narrowing.column == "tag" else "named"
        return f"{'not ' * (not narrowing.wanted)}{word} {narrowing.label}"

    def _stat(self, stat: str) -> str:
        return "printed " * (self.trigger == Trigger.ALWAYS) + stat.title()

    # Amounts, conditions and costs

    def amount(self, amount: Amount) -> str:
        if isinstance(amount, int):
            return str(amount)
        if isinstance(amount, Gauge):
            return _GAUGES[amount]
        if isinstance(amount, tree.Count):
            return f"the number of {self._noun(amount.of, plural='s')}"
        if not isinstance(amount, tree.StatOf):
            return f"half {self.amount(amount.of)} (rounded down)"
        stat = self._stat(amount.stat)
        if amount.of.pick == Pick.EACH:
            return f"the total {stat} of all {self._noun(amount.of, plural='s')}"
        owner = self.target(amount.of)
        return f"its {stat}" if owner == "it" else f"the {stat} of {owner}"

    def condition(self, condition: tree.Condition) -> str:
        return ", or ".join(" and ".join(map(self._test, way)) for way in condition.ways)

    def _test(self, test: tree.Test) -> str:
        if isinstance(test, tree.Absence):
            noun = self._noun(test.of)
            return (
                f"you have no {noun.replace(' of yours', '')}"
                if " of yours" in noun
                else f"there is no {noun}"
            )
        return f"{self.amount(test.left)} is {_BOUNDS[test.comparison]} {self.amount(test.right)}"

    def costs(self, costs: Iterable[tree.Cost]) -> str:
        return _listed(map(self._cost, costs))

    def _cost(self, cost: tree.Cost) -> str:
        creatures = self._several(cost.amount, "creature") + self._filters(cost.filters)
        return {
            Price.LIFE: f"pay {cost.amount} life",
            Price.COUNTERS: f"remove {self._several(cost.amount, 'counter')} from this",
            Price.CARDS: f"discard {self._several(cost.amount, 'card')}",
            Price.SELF: f"give up {self._self}",
            Price.TRIBUTE: f"give up {creatures}",
        }[cost.price]
