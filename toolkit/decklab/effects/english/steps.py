"""Steps in English."""

from collections.abc import Iterator
from dataclasses import replace

from decklab.effects import tree
from decklab.effects.english.nouns import Nouns, is_several
from decklab.effects.english.phrases import is_plural_name, listed, singular
from decklab.effects.english.setting import Setting
from decklab.effects.names import one_of
from decklab.effects.tree import Amount, Selector, Step
from decklab.effects.words import (
    COUNTERS,
    DAMAGE,
    DECK,
    DISCARD,
    LIFE,
    Pick,
    Sides,
    Trait,
    Until,
    Verb,
)

# What the player does, where nothing but the names of things can differ.
_DEEDS = {
    Verb.DESTROY: "destroy {target}",
    Verb.BOUNCE: "return {target} to {its} owner's hand",
    Verb.EXILE: "exile {target}",
    Verb.BURY: "put {target} into the graveyard",
    Verb.CONTROL: "take control of {target}",
    Verb.SWITCH: "turn {target} to {its} other position",
    Verb.TAKE: "put {target} into {your} hand",
    Verb.SUMMON: "put {target} into play on {your} side",
    Verb.REVIVE: "put {target} into play",
    Verb.RECOVER: "put {target} into play",
    Verb.EXHAUST: "exhaust {target}",
    Verb.READY: "ready {target}",
    Verb.REVEAL: "reveal {target}",
    Verb.CONCEAL: "turn {target} face down",
    Verb.LOOK_AT: "look at {target}",
    Verb.PICK: "pick {target}",
    Verb.MOVE: "move {target} to the next lane with room",
    Verb.TRANSFORM: "turn {target} into {token}",
    Verb.ATTACH: "attach {target} to {other}",
    Verb.WIN_THE_GAME: "win the game",
    Verb.LOSE_THE_GAME: "lose the game",
}
_TRAITS = {
    Trait.GUARD: "must be attacked before {its} owner and their other creatures{lane}",
    Trait.PIERCE: "pass attack damage beyond a creature's {toughness} on to its player",
    Trait.DIRECT: "may attack a player past any creatures",
    Trait.QUICK: "may be played at any time in your turn, or in answer to another player",
    Trait.STRIKES_FIRST: "deal combat damage before creatures that do not strike first",
    Trait.STAYS_READY: "stay ready when attacking",
    Trait.STAYS_IN_PLAY: "stay in play when sprung",
    Trait.CAN_ATTACK_AT_ONCE: "can attack without waiting a turn",
    Trait.CAN_ATTACK_TWICE: "can attack twice a turn",
    Trait.SURVIVES_COMBAT: "cannot be destroyed in combat",
    Trait.DESTROYS_WHAT_IT_FIGHTS: "destroy the other creature in any fight",
    Trait.CANNOT_READY: "cannot become ready",
    Trait.CANNOT_BE_CHOSEN: "cannot be chosen by another player's effects",
}


def steps_in_english(steps: tree.Steps, setting: Setting) -> str:
    """Outside any ability, with no capital and no full stop."""
    return StepTeller(Nouns(setting)).steps(steps)


def _size(amount: Amount) -> tuple[bool, Amount]:
    """Whether a change is a loss, and how large it is."""
    if isinstance(amount, tree.Minus):
        return True, amount.of
    return (amount < 0, abs(amount)) if isinstance(amount, int) else (False, amount)


def _names_several(step: Step) -> bool | None:
    """Whether `it` is several cards after a step, or None if the step leaves it as it was."""
    if step.verb == Verb.CREATE:
        return step.amount != 1 or step.each is not None
    cards = step.acts_on
    if cards is None or cards.pick == Pick.IT:
        return None
    is_all = cards.pick in (Pick.EACH, Pick.REST) and cards.top != 1 and cards != tree.YOU
    return is_all or is_several(cards)


class StepTeller:
    """`cancelled` is what a bare `cancel` stops. It keeps track of whether `it` is several."""

    def __init__(self, nouns: Nouns, cancelled: str = "the attack") -> None:
        self._nouns, self._cancelled, self._rest_is_own = nouns, cancelled, False

    def steps(self, parts: tree.Steps, pause: str = ". Then ") -> str:
        """`pause` follows a block, to show that the block is over."""
        if self._nouns.is_always:
            return self._lasting(parts)
        told = ""
        for before, part in zip((None, *parts), parts, strict=False):
            told += "" if before is None else ", then " if self._is_short(before) else pause
            told += self._part(part)
        return told

    def _is_short(self, part: tree.Part) -> bool:
        return isinstance(part, Step) or (isinstance(part, tree.Does) and _is_one(part.steps))

    def _lasting(self, parts: tree.Steps) -> str:
        """Steps on the same cards share their subject."""
        groups: list[tuple[str, list[str]]] = []
        for part in parts:
            subject, told = self._clause(part) if isinstance(part, Step) else ("", self._part(part))
            if not subject or not groups or groups[-1][0] != subject:
                groups.append((subject, []))
            groups[-1][1].append(told)
        return "; ".join(f"{who} {_together(told)}".strip() for who, told in groups)

    def _block(self, parts: tree.Steps) -> str:
        return self.steps(parts) if _is_one(parts) else f"({self.steps(parts, '; then ')})"

    def _part(self, part: tree.Part) -> str:
        nouns = self._nouns
        match part:
            case Step():
                return " ".join(self._clause(part))
            case tree.Choose(options, at_random):
                chooser = "chance decides" if at_random else f"{nouns.you} choose"
                return f"{chooser}: either {', or '.join(map(self._block, options))}"
            case tree.Branch(condition, then, otherwise):
                lead = f"{'while' if nouns.is_always else 'if'} {nouns.condition(condition)}"
                told = f"{lead}, {self._block(then)}"
                return f"{told}; otherwise {self._block(otherwise)}" if otherwise else told
            case tree.While(condition, steps):
                return f"for as long as {nouns.condition(condition)}, repeat: {self._block(steps)}"
            case tree.Later(next_turn, steps):
                when = f"start of {nouns.your} next turn" if next_turn else "end of this turn"
                return f"at the {when}, {self._block(steps)}"
            case tree.Does():
                return self._does(part)
        block, you = self._block(part.steps), nouns.you
        is_deed = block.startswith(f"{you} ")
        return f"{you} may{block.removeprefix(you)}" if is_deed else f"if {you} wish, {block}"

    def _does(self, does: tree.Does) -> str:
        outer = self._nouns
        self._nouns = replace(outer, is_third_person=True, it_is_several=False)
        block = self._block(does.steps)
        self._nouns = outer
        bracket, they, deed = block.partition("they ")
        if they and bracket in ("", "("):
            return bracket + " ".join(outer.does(does.players, deed))
        return f"{' '.join(outer.does(does.players, 'do this'))}: {block}"

    def _clause(self, step: Step) -> tuple[str, str]:
        """Who or what, and what they do."""
        nouns = self._nouns
        subject, told = self._of_numbers(step) or self._of_cards(step) or self._of_moving(step)
        told += " at random" * step.at_random
        told += f" for each {nouns.noun(step.each)}" if step.each else ""
        if (several := _names_several(step)) is not None:
            self._nouns = replace(nouns, it_is_several=several)
        if step.target and step.target.top is not None:
            self._rest_is_own = step.target.sides == Sides.OWN
        is_trait = step.verb == Verb.GIVE and isinstance(step.keyword, Trait)
        if is_trait and step.until == Until.FOR_GOOD and not nouns.is_always:
            subject = f"from now on, {subject}"
        return subject, told + self._how_long(step)

    def _how_long(self, step: Step) -> str:
        if step.until == Until.FOR_GOOD:
            return ""
        if step.until == Until.THIS_TURN:
            return " for this turn only" if step.verb == Verb.ADD else " until the end of the turn"
        return f" until {self._nouns.your} next turn"

    # Life, damage and numbers

    def _of_numbers(self, step: Step) -> tuple[str, str] | None:
        nouns, amount = self._nouns, step.amount or 0
        match step.verb:
            case Verb.DAMAGE if nouns.setting.damage_is_life:
                life = nouns.so_much(amount, LIFE)
                return nouns.does(step.target or tree.OPPONENTS, f"lose {life}")
            case Verb.DAMAGE:
                whom = self._each_of(step.target or tree.OPPONENTS)
                return nouns.you, f"deal {nouns.so_much(amount, DAMAGE)} to {whom}"
            case Verb.HEAL if step.target and not step.target.is_players:
                whom = self._each_of(step.target)
                return nouns.you, f"heal {nouns.so_much(amount, DAMAGE)} on {whom}"
            case Verb.HEAL | Verb.LOSE:
                verb = "gain" if step.verb == Verb.HEAL else "lose"
                return nouns.does(step.target or tree.YOU, f"{verb} {nouns.so_much(amount, LIFE)}")
            case Verb.PREVENT if step.amount is None:
                return "that damage", "is prevented"
            case Verb.PREVENT | Verb.INCREASE:
                verb = "reduced" if step.verb == Verb.PREVENT else "increased"
                return "that damage", f"is {verb} by {nouns.amount(amount)}"
            case Verb.ADD | Verb.MAX | Verb.COUNTERS:
                return self._up_or_down(step, *_size(amount))
            case Verb.SET:
                what = self._what_is_set(step)
                verb = (
                    "become"
                    if is_plural_name(step.name) and what.endswith(step.name)
                    else "becomes"
                )
                return what, f"{verb} {nouns.amount(amount)}"
        return None

    def _each_of(self, targets: Selector) -> str:
        """So that nobody takes an amount to be shared out."""
        return "each of " * is_several(targets) + self._nouns.target(targets)

    def _up_or_down(self, step: Step, is_loss: bool, size: Amount) -> tuple[str, str]:
        nouns = self._nouns
        if step.verb == Verb.COUNTERS:
            told = f"{'lose' if is_loss else 'get'} {nouns.so_many(size, 'counter')}"
            return nouns.does(step.target or tree.THIS, told)
        if step.verb == Verb.MAX:
            told = f"{'shrinks' if is_loss else 'grows'} by {nouns.amount(size)}"
            return f"{nouns.your} {step.name} supply", told
        if step.name in nouns.setting.quotas and not (is_loss or step.until != Until.FOR_GOOD):
            extra = nouns.so_many(size, f"extra {one_of(step.name)}")
            told = f"have {extra} each turn" if nouns.is_always else f"get {extra} this turn"
            return nouns.you, told
        told = f"{'lose' if is_loss else 'gain'} {nouns.so_much(size, step.name)}"
        return nouns.you, told + " each turn" * nouns.is_always

    def _what_is_set(self, step: Step) -> str:
        target, stats = step.target or tree.YOU, self._nouns.setting.names.stats
        if step.name in (COUNTERS, DAMAGE) or (step.name in stats and not target.is_players):
            return self._nouns.stat_of(step.name, target)
        return self._nouns.tally(step.name, target)

    # Changing cards

    def _of_cards(self, step: Step) -> tuple[str, str] | None:
        own = tree.THIS if step.keyword in (Trait.QUICK, Trait.STAYS_IN_PLAY) else tree.SELF
        nouns, cards = self._nouns, step.target or own
        its, is_trait = self._its(cards), isinstance(step.keyword, Trait)
        keyword = f'the trait "{step.keyword}"' if is_trait else f"the keyword {step.keyword}"
        match step.verb:
            case Verb.BUFF:
                told = f"{'have' if nouns.is_always else 'get'} {self._changes(step, its)}"
            case Verb.GIVE if isinstance(step.keyword, Trait):
                told = self._trait(step.keyword, its)
            case Verb.GIVE:
                number = "" if step.amount is None else f" {nouns.amount(step.amount)}"
                told = f"{'have' if nouns.is_always else 'gain'} {keyword}{number}"
            case Verb.REMOVE:
                told = f"{'do not have' if nouns.is_always else 'lose'} {keyword}"
            case Verb.SILENCE:
                told = f"lose {its} abilities"
            case _:
                return None
        by = f" by {nouns.noun(step.other, several=True)}" if step.other else ""
        return nouns.does(cards, told + by)

    def _its(self, cards: Selector) -> str:
        subject, verb = self._nouns.does(cards, "are")
        return "your" if subject == "you" else "their" if verb == "are" else "its"

    def _trait(self, trait: Trait, its: str) -> str:
        setting = self._nouns.setting
        return _TRAITS.get(trait, str(trait)).format(
            its=its,
            lane=f" in {its} lane" * setting.has_lanes,
            toughness=self._nouns.stat(setting.names.pair[-1]) if setting.names.pair else "health",
        )

    def _changes(self, step: Step, its: str) -> str:
        nouns, told = self._nouns, []
        for change in [change for change in step.changes if change.by != 0] or step.changes[:1]:
            stat, (is_loss, size) = Nouns(nouns.setting).stat(change.stat), _size(change.by)
            if len(words := nouns.amount(size)) == 1 or isinstance(size, int):
                told.append(f"{'-' if is_loss else '+'}{words} {stat}")
            else:
                told.append(f"{its} {stat} {'lowered' if is_loss else 'raised'} by {words}")
        return " and ".join(told)

    # Moving cards

    def _of_moving(self, step: Step) -> tuple[str, str]:
        nouns, cards = self._nouns, self._nouns.so_many(step.amount or 0, "card")
        match step.verb:
            case Verb.DISCARD if not step.target:
                return nouns.does(tree.OPPONENTS, f"discard {cards}")
            case Verb.MILL:
                deck, pile = nouns.zone(DECK, "their"), nouns.zone(DISCARD, "their")
                return nouns.does(tree.OPPONENTS, f"put {cards} from the top of {deck} into {pile}")
            case Verb.CANCEL if step.target:
                return f"the attack of {nouns.target(step.target)}", "is cancelled"
            case Verb.CANCEL:
                return self._cancelled, "is cancelled"
            case Verb.DRAW:
                source = f" from {nouns.zone(step.zone)}" if step.zone else ""
                return nouns.you, f"draw {cards}{source}"
        return nouns.you, self._deed(step)

    def _deed(self, step: Step) -> str:
        nouns, cards = self._nouns, step.acts_on or tree.SELF
        target, its = nouns.target(cards), self._its(cards)
        if step.own:
            return step.own.english.format(target=target, amount=nouns.amount(step.amount or 0))
        is_own = cards.sides == Sides.OWN and cards.zone in nouns.setting.names.piles
        is_own |= step.to_yours or (cards.pick == Pick.REST and self._rest_is_own)
        pile = nouns.zone(step.zone, "" if is_own else f"{its} owner's")
        into = f" in {nouns.zone(step.zone)}" if step.zone else ""
        match step.verb:
            case Verb.DISCARD:
                return f"discard {target}"
            case Verb.PUT if step.on_bottom or step.zone == DECK:
                return f"put {target} on {'the bottom' if step.on_bottom else 'top'} of {pile}"
            case Verb.PUT:
                return f"put {target} into {pile}"
            case Verb.SHUFFLE:
                what = f"{target} into {pile}" if step.target else nouns.zone(step.zone)
                return f"shuffle {what}"
            case Verb.CREATE:
                return f"create {nouns.so_many(step.amount or 0, f'{step.token} token')}{into}"
            case Verb.COPY:
                return f"create{f',{into},' if into else ''} a copy of {target}"
        return _DEEDS[step.verb].format(
            target=target,
            its=its,
            your=nouns.your,
            token=step.token and nouns.so_many(1, f"{step.token} token"),
            other=step.other and nouns.target(step.other),
        )


def _is_one(parts: tree.Steps) -> bool:
    return len(parts) == 1 and isinstance(parts[0], Step)


def _together(predicates: list[str]) -> str:
    *first, last = _with_one_has(predicates)
    is_long = len(first) == 1 and " and " in first[0] and not first[0].startswith(("has ", "have "))
    return f"{first[0]}, and {last}" if is_long else listed([*first, last])


def _with_one_has(predicates: list[str]) -> Iterator[str]:
    for before, told in zip(("", *predicates), predicates, strict=False):
        verb, _, rest = told.partition(" ")
        is_repeated = verb in ("have", singular("have")) and before.startswith(f"{verb} ")
        yield rest if is_repeated else told
