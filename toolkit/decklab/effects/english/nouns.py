"""Selectors, amounts and conditions in English. Each of them can hold the others."""

from dataclasses import dataclass, replace
from typing import TypeGuard

from decklab.effects import tree
from decklab.effects.english.phrases import a, counted, is_plural_name, singular, so_much
from decklab.effects.english.setting import Setting
from decklab.effects.names import plural
from decklab.effects.tree import Amount, Selector
from decklab.effects.words import (
    COUNTERS,
    DAMAGE,
    DISCARD,
    EXILE,
    NAME,
    TAG,
    Gauge,
    Kind,
    OwnWord,
    Pick,
    Relation,
    Sides,
    State,
    Trait,
)

_BOUNDS = {"<": "less than", "<=": "at most", "=": "exactly", ">=": "at least", ">": "more than"}
_OPPOSITES = {State.EXHAUSTED: "ready", State.FACE_DOWN: "face up"}
_POSITIONS = (State.IN_ATTACK_POSITION, State.IN_DEFENSE_POSITION)
_ZONES = {DISCARD: "discard pile", EXILE: "exile pile"}
_THIS_CARDS = "this card's"
_LETTERS = (Gauge.X, Gauge.N)


def is_several(selector: Selector) -> bool:
    """Whether it asks for some number of cards other than one."""
    return selector.pick in (Pick.CHOSEN, Pick.RANDOM) and selector.count != 1


def _is_tribe(narrowing: tree.Filter) -> TypeGuard[tree.LabelFilter]:
    return isinstance(narrowing, tree.LabelFilter) and narrowing.column == TAG and narrowing.wanted


@dataclass(frozen=True)
class Nouns:
    """The words for things, at one place in a text.

    `trigger` and `gauge` are what to call the event's other card and its amount. Within `does`,
    the player who takes the steps is "they".
    """

    setting: Setting
    trigger: str = "that card"
    gauge: str = "that amount"
    is_always: bool = False
    is_in_play: bool = True
    is_third_person: bool = False
    it_is_several: bool = False

    # Players and their zones

    @property
    def you(self) -> str:
        return "they" if self.is_third_person else "you"

    @property
    def your(self) -> str:
        return "their" if self.is_third_person else "your"

    def opponent(self, lead: str = "an") -> str:
        """`lead` says which, where there can be several."""
        if self.setting.several_opponents:
            return f"{lead} opponent{' of theirs' * self.is_third_person}"
        return "their opponent" if self.is_third_person else "the opponent"

    def zone(self, name: str, whose: str = "") -> str:
        usual = _ZONES.get(name, name + " zone" * name.endswith("s"))
        owner = "the shared" if name in self.setting.shared else whose or self.your
        return f"{owner} {self.setting.zone_words.get(name, usual)}"

    def _whose(self, sides: Sides, lead: str = "an") -> str:
        if sides == Sides.BOTH:
            return "each player's" if lead == "each" else "any player's"
        if sides == Sides.OWN:
            return self.your
        if self.is_third_person and self.setting.several_opponents:
            return "each other player's" if lead == "each" else "another player's"
        return f"{self.opponent(lead)}'s"

    # Selectors

    def target(self, selector: Selector) -> str:
        """As the object of a verb."""
        told = self._subject(selector)
        return "them" if told == "they" else told

    def does(self, selector: Selector, predicate: str) -> tuple[str, str]:
        """A subject, and a plural's predicate made to agree with it."""
        subject = self._subject(selector)
        is_plural = is_several(selector) or subject.split()[0] in ("you", "they")
        is_plural |= selector.top not in (None, 1) and self._is_whole_top(selector)
        is_plural |= subject.startswith("the rest")
        return subject, predicate if is_plural else singular(predicate)

    def _subject(self, selector: Selector) -> str:
        if selector.is_mention:
            return self._mention(selector) + self._only(selector.filters)
        if selector.by:
            end = "highest" if selector.pick == Pick.STRONGEST else "lowest"
            by = self.stat(selector.by)
            if selector.is_players or selector.by in (COUNTERS, DAMAGE):
                end, by = "most" if selector.pick == Pick.STRONGEST else "least", selector.by
            return f"the {self.noun(selector)} with the {end} {by}"
        if selector.kind is Kind.PLAYER:
            return self._players(selector) + self._only(selector.filters)
        if self._is_whole_top(selector):
            return self._top(selector)
        if selector.pick == Pick.EACH:
            return f"each {self.noun(selector)}"
        if selector.pick in (Pick.STRONGEST, Pick.WEAKEST):
            noun = self.noun(selector, "from")
            own = self._if_yours(selector, noun)
            return f"your {selector.pick} {own}" if own else f"the {selector.pick} {noun}"
        noun = "random " * (selector.pick == Pick.RANDOM)
        noun += self.noun(selector, "from", is_several(selector))
        if selector.count == 1:
            return f"up to one {noun}" if selector.up_to else a(noun)
        return f"{'up to ' * selector.up_to}{self._numeral(selector.count)} {noun}"

    def _only(self, filters: tuple[tree.Filter, ...]) -> str:
        return f" (only one{self.filters(filters)})" if filters else ""

    def _mention(self, selector: Selector) -> str:
        this = self.you if self.setting.is_rule else "this"
        is_borne = self.setting.is_attached and self.is_in_play
        name = {
            Pick.SELF: "the bearer" if is_borne else this,
            Pick.THIS: this,
            Pick.BEARER: "the bearer",
            Pick.TRIGGER: self.trigger,
            Pick.IT: "each of them" if self.it_is_several else "it",
            Pick.REST: "the rest",
        }[selector.pick]
        if not selector.owners or name == "that player":
            return name
        return "its owner" if name == "it" else f"the owner of {name}"

    def _players(self, selector: Selector) -> str:
        if selector.sides == Sides.OWN:
            return self.you
        lead = {Pick.EACH: "each", Pick.RANDOM: "a random"}.get(selector.pick)
        if selector.sides == Sides.ENEMY:
            return self.opponent(lead or "an")
        return f"{lead} player" if lead else f"a player of {self.your} choice"

    def _is_whole_top(self, selector: Selector) -> bool:
        is_plain = selector.kind is Kind.CARD and not (selector.filters or selector.others)
        return selector.top is not None and selector.pick == Pick.EACH and is_plain

    def _top(self, selector: Selector) -> str:
        cards = "card" if selector.top == 1 else f"{self._numeral(selector.top or 0)} cards"
        return f"the top {cards} of {self.zone(selector.zone, self._whose(selector.sides, 'each'))}"

    def noun(self, selector: Selector, link: str = "in", several: bool = False) -> str:
        """What a selector looks for, with no word for how many."""
        if selector.kind is Kind.PLAYER and selector.sides != Sides.OWN:
            word = "player" if selector.sides == Sides.BOTH else "opponent"
            return self.kind(word, several) + self.filters(selector.filters, several)
        if selector.is_mention or selector.kind is Kind.PLAYER:
            among = self.target(replace(selector, filters=()))
            kind = self.kind(Kind.PLAYER if selector.is_players else Kind.CARD, several)
            return f"{kind}{self.filters(selector.filters, several)} among {among}"
        tribe = "other " * selector.others
        tribe += "".join(f"{at.label} " for at in selector.filters if _is_tribe(at))
        rest = tuple(at for at in selector.filters if not _is_tribe(at))
        filters, kind = self.filters(rest, several), self.kind(selector.kind, several)
        if selector.top is not None:
            return f"{tribe}{kind}{filters} {link} {self._top(selector)}"
        word = self.setting.card_words.get(selector.zone, "")
        if word and selector.kind is Kind.CARD:
            kind = plural(word) if several else word
        elif selector.zone:
            link = "in" if selector.zone in self.setting.names.areas else link
            zone = self.zone(selector.zone, self._whose(selector.sides, "any"))
            return f"{tribe}{kind}{filters} {link} {zone}"
        elif selector.kind is Kind.CARD:
            filters = f" in play{filters}"
        is_short = all(isinstance(at, tree.LabelFilter | tree.KeywordFilter) for at in rest)
        if selector.sides == Sides.BOTH and is_short:
            return self._on_side(selector, tribe + kind + filters)
        return self._on_side(selector, tribe + kind) + filters

    def _on_side(self, selector: Selector, noun: str) -> str:
        if selector.sides == Sides.BOTH:
            side = f" on {'any' if self.setting.several_opponents else 'either'} side"
            return noun + side * (selector.kind is not Kind.TARGET)
        if selector.sides == Sides.OWN and selector.kind is Kind.TARGET:
            return f"{noun} on {self.your} side"
        if selector.sides == Sides.OWN:
            return f"{noun} of {'theirs' if self.is_third_person else 'yours'}"
        if self.is_third_person:
            return f"{noun} on the side of {self.opponent()}"
        return f"{'other ' * selector.others}enemy {noun.removeprefix('other ')}"

    def _all(self, selector: Selector) -> str:
        """In the plural, after "the number of"."""
        told = self.noun(selector, several=True)
        own = self._if_yours(selector, told)
        return f"your {own}" if own else told

    def _if_yours(self, selector: Selector, noun: str) -> str:
        """The noun without its "of yours", or "" if it has none."""
        first, yours, rest = noun.partition(" of yours")
        return (
            first + rest if yours and selector.sides == Sides.OWN and " with" not in first else ""
        )

    def kind(self, kind: Kind | str, several: bool = False) -> str:
        if kind is Kind.TARGET:
            return "creatures or players" if several else "creature or player"
        return plural(str(kind)) if several else str(kind)

    def filters(self, filters: tuple[tree.Filter, ...], several: bool = False) -> str:
        """With a space before them, if there are any."""
        told = [self._filter(narrowing, several) for narrowing in filters]
        return f" {' and '.join(told)}" if told else ""

    def _filter(self, narrowing: tree.Filter, several: bool) -> str:
        match narrowing:
            case tree.StatFilter(stat, comparison, int(bound)) if stat in (COUNTERS, DAMAGE):
                return f"with {_BOUNDS[comparison]} {so_much(bound, stat)}"
            case tree.StatFilter(stat, comparison, bound):
                return f"with {self.stat(stat)} {_BOUNDS[comparison]} {self._term(bound)}"
            case tree.LabelFilter(column, label, wanted) if column in (TAG, NAME):
                return f"{'not ' * (not wanted)}{'tagged' if column == TAG else 'named'} {label}"
            case tree.LabelFilter(column, label, wanted):
                return f"{'with' if wanted else 'without'} the {column} {label}"
            case tree.KeywordFilter(keyword, wanted):
                name = f'the trait "{keyword}"' if isinstance(keyword, Trait) else keyword
                return f"{'with' if wanted else 'without'} {name}"
            case tree.RelationFilter(relation, to):
                is_of_card = relation in (Relation.BESIDE, Relation.ATTACHED_TO)
                return f"{relation} {self.target(Selector(to))}" if is_of_card else str(relation)
            case tree.StateFilter(state, True) if state in _POSITIONS:
                return str(state)
        return f"that {'are' if several else 'is'} {self._being(narrowing, several)}"

    def _being(self, being: tree.KindFilter | tree.StateFilter, several: bool = False) -> str:
        if isinstance(being, tree.KindFilter):
            kind = self.kind(being.kind, several)
            return "not " * (not being.wanted) + (kind if several else a(kind))
        if being.wanted:
            return str(being.state)
        return _OPPOSITES.get(being.state, f"not {being.state}")

    # Amounts

    def stat(self, stat: str) -> str:
        if stat in (COUNTERS, DAMAGE):
            return stat
        is_printed = self.is_always and self.setting.always_reads_printed
        return "printed " * is_printed + stat[0].upper() + stat[1:]

    def so_much(self, amount: Amount, name: str) -> str:
        """Of damage, or of a player's number."""
        if isinstance(amount, int):
            return so_much(amount, name)
        if amount in _LETTERS:
            return f"{self.amount(amount)} {name}"
        return f"{name} equal to {self.amount(amount)}"

    def so_many(self, amount: Amount, noun: str) -> str:
        if isinstance(amount, int):
            return counted(amount, noun)
        if amount in _LETTERS:
            return f"{self.amount(amount)} {plural(noun)}"
        return f"as many {plural(noun)} as {self.amount(amount)}"

    def amount(self, amount: Amount) -> str:
        match amount:
            case int():
                return f"{amount:,}"
            case Gauge():
                return self._gauge(amount)
            case tree.Count(cards):
                return f"the number of {self._all(cards)}"
            case tree.StatOf(stat, cards):
                return self.stat_of(stat, cards, is_total=True)
            case tree.Tally(name, players, is_max):
                return self.tally(name + " supply" * is_max, players, is_highest=True)
            case tree.Half(whole):
                return f"half {self._term(whole)} (rounded down)"
            case tree.Minus(size):
                return f"minus {self._term(size)}"
            case OwnWord():
                return amount.english
        sign = {"+": "plus", "-": "minus", "*": "times"}[amount.sign]
        return f"{self._term(amount.left)} {sign} {self._term(amount.right)}"

    def _term(self, amount: Amount) -> str:
        return f"({self.amount(amount)})" if isinstance(amount, tree.Sum) else self.amount(amount)

    def _numeral(self, amount: Amount) -> str:
        is_short = isinstance(amount, int) or amount in _LETTERS
        return self.amount(amount) if is_short else f"({self.amount(amount)})"

    def _gauge(self, gauge: Gauge) -> str:
        return {
            Gauge.AMOUNT: self.gauge,
            Gauge.X: "X",
            Gauge.N: "N",
            Gauge.TURN_NUMBER: "the number of this turn",
            Gauge.ROUND: f"the number of {self.your} turns so far",
            Gauge.SEAT: f"{self.your} place in the turn order",
        }[gauge]

    def stat_of(self, stat: str, cards: Selector, is_total: bool = False) -> str:
        whom = self.target(cards)
        is_total &= whom.startswith(("each ", "the rest", "the top "))
        if is_total and whom.startswith("each "):
            whom = whom.removeprefix("each of ") if cards.is_mention else f"all {self._all(cards)}"
        if stat == COUNTERS and whom == "you":
            return "the number of your counters"
        if stat in (COUNTERS, DAMAGE):
            return f"the {'number of counters' if stat == COUNTERS else stat} on {whom}"
        if whom in ("it", "this"):
            return f"{'its' if whom == 'it' else _THIS_CARDS} {self.stat(stat)}"
        return f"the {'total ' * is_total}{self.stat(stat)} of {whom}"

    def tally(self, name: str, players: Selector, is_highest: bool = False) -> str:
        whom = self.target(players)
        if whom in ("you", "them"):
            return f"{self.your} {name}"
        if is_highest and whom.startswith("each "):
            return f"the {name} of the {whom.removeprefix('each ')} with the most"
        if whom.endswith((" opponent", " owner", " player")):
            return f"{whom}'s {name}"
        return f"the {name} of {whom}"

    # Conditions

    def condition(self, condition: tree.Condition) -> str:
        return ", or ".join(" and ".join(map(self._test, way)) for way in condition.ways)

    def _test(self, test: tree.Test) -> str:
        match test:
            case tree.OnTurn(wanted):
                return f"it is {self._whose(Sides.OWN if wanted else Sides.ENEMY)} turn"
            case tree.During(phase):
                return f"it is the {self.phase(phase)}"
            case tree.Presence(cards, wanted):
                return self._presence(cards, wanted)
            case OwnWord():
                return test.english
        return self._having(test) or self._comparison(test)

    def _having(self, test: tree.Comparison) -> str:
        """As in "you have at least 2 creatures", where that can be said."""
        left, count = test.left, test.right
        bound = _BOUNDS[test.comparison].replace("less", "fewer")
        if not isinstance(count, int):
            return ""
        if left == tree.StatOf(COUNTERS, tree.THIS):
            return " ".join(self.does(tree.THIS, f"have {bound} {so_much(count, COUNTERS)}"))
        if not isinstance(left, tree.Count):
            return ""
        own = self._if_yours(left.of, self.noun(left.of, several=count != 1))
        return own and f"you have {bound} {count:,} {own}"

    def _comparison(self, test: tree.Comparison) -> str:
        bound = f"{_BOUNDS[test.comparison]} {self.amount(test.right)}"
        left = self.amount(test.left)
        tally = test.left if isinstance(test.left, tree.Tally) else None
        is_plural = tally and is_plural_name(tally.name) and not tally.is_max
        return f"{left} {'are' if is_plural else 'is'} {bound}"

    def phase(self, name: str) -> str:
        return name if name.lower().endswith(("phase", "step")) else f"{name} phase"

    def _presence(self, cards: Selector, wanted: bool) -> str:
        if cards.is_mention or cards.kind is Kind.PLAYER:
            return self._is_so(cards, wanted)
        noun = self.noun(cards)
        own = self._if_yours(cards, noun)
        lead, noun = ("you have", own) if own else ("there is", noun)
        return f"{lead} {a(noun) if wanted else f'no {noun}'}"

    def _is_so(self, known: Selector, wanted: bool) -> str:
        match known.filters:
            case (tree.KindFilter() | tree.StateFilter() as being,):
                told = f"are {self._being(replace(being, wanted=being.wanted == wanted))}"
            case ():
                told = "exist" if wanted else "do not exist"
            case _:
                told = f"are {'not ' * (not wanted)}one{self.filters(known.filters)}"
        subject, told = self.does(replace(known, filters=()), told)
        # Some one is enough, and with "no" it must hold of each.
        return f"{subject.replace('each ', 'any ', 1) if wanted else subject} {told}"
