"""Random selectors, amounts, conditions and costs, over one rulebook's names."""

from decklab.effects.names import plural
from decklab.effects.words import Trait
from tests.rulebook_engine.generator.rulebooks import COLOURS, TOKENS

TAGS = ("Demon", "Machine")
_STATES = ("exhausted", "ready", "damaged", "new", "attacking", "blocking", "face down", "face up")


class Phrases:
    """`known` are the mentions that mean something so far, and `gauges` such amounts."""

    def __init__(self, chance, book):
        self.chance, self.book, self.names = chance, book, book.names
        self.known, self.gauges, self.nesting = ["self"], [], 0
        self.has_lanes = any(zone.lanes > 1 for zone in book.zones.values())
        self.style = book.combat.style if book.combat else ""
        self.lasting_types = [name for name, kind in book.types.items() if kind.goes_to]

    def mention(self):
        return self.chance.choice(self.known)

    def keyword(self):
        return self.chance.choice([*self.book.keywords, *map(str, Trait)])

    def numbered_keyword(self):
        keyword = self.keyword()
        return f"{keyword} {self.small()}" if keyword in self.book.numbered_keywords else keyword

    def small(self):
        return str(self.chance.one(1, 1, 1, 2, 2, 3))

    def sign(self):
        return self.chance.one("<", "<=", "<=", "=", ">=", ">=", ">")

    def stat(self):
        return self.chance.one(*self.names.stats, *self.names.pair * 2, "counters", "damage")

    def tally(self):
        return self.chance.choice(self.names.numbers)

    # Selectors

    def state(self):
        c = self.chance
        kind = c.one("a creature", "a player", f"a {c.choice(self.names.types)}")
        return f"is {c.maybe(40, 'not ')}{c.one(*_STATES, kind, kind)}"

    def printed_filter(self):
        c = self.chance
        label = c.one(f"tag {c.choice(TAGS)}", f"colour {c.choice(COLOURS)}", 'name "Imp"')
        return c.one(
            f"with {self.stat()} {self.sign()} {self.amount()}",
            f"{c.one('with', 'without')} {label}",
            f"{c.one('with', 'without', 'without')} {self.keyword()}",
        )

    def filter(self):
        c = self.chance
        return c.one(
            *[self.printed_filter()] * 4,
            *[f"that {self.state()}"] * 4,
            *[f"in {c.one('attack', 'defense')} position"] * 5 * (self.style == "positions"),
            *[f"in {c.one('this', 'another')} lane"] * 3 * self.has_lanes,
            f"beside {self.mention()}",
        )

    def filters(self, make, percent=25):
        if self.nesting > 1 or not self.chance.odds(percent):
            return ""
        self.nesting += 1
        filters = " and ".join(make() for _ in range(self.chance.one(1, 1, 1, 2)))
        self.nesting -= 1
        return f" {filters}"

    def extreme(self):
        return f"with {self.chance.one('highest', 'lowest')} {self.stat()}"

    def how_many(self):
        c = self.chance
        count = c.one("2", "2", "3", "X" * ("X" in self.gauges), "(1 + counters)")
        return c.one(count, f"up to {count}", f"{count} random")

    def creatures(self, chooses=True):
        c, other = self.chance, self.chance.maybe(20, "other ")
        if c.odds(8):
            return f"{c.one('ally', 'enemy', 'any')}{self.filters(self.filter)} {self.extreme()}"
        one, many = c.one("ally", "enemy", "enemy", "any"), c.one("allies", "enemies", "all")
        return c.one(
            *[other + many] * 3,
            f"{c.one('strongest', 'weakest')} {other}{one}" * bool(self.style),
            c.maybe(50, "neighbours"),
            *[other + one] * 4 * chooses,
            f"random {other}{one}" * chooses,
            *[f"{self.how_many()} {other}{c.one('allies', 'enemies')}"] * 2 * chooses,
        ) + self.filters(self.filter)

    def in_play(self, chooses=True):
        c = self.chance
        if c.odds(70):
            return self.creatures(chooses)
        kind, area = c.choice(self.lasting_types), c.choice(self.names.areas).removesuffix("s")
        side, what = c.one("ally", "enemy", "any"), c.one(kind, area, "card")
        if "Weapon" in self.book.types and c.odds(45):
            return f"all Weapons attached to {self.mention()}"
        many = not chooses or c.odds(35)
        return f"{side} {plural(what) if many else what}{self.filters(self.filter)}"

    def players(self, chooses=True):
        c = self.chance
        each = "you", "opponents", "each player", f"owner of {self.mention()}"
        leading = f"{c.one('opponent', 'player')} with {c.one('most', 'least')} {self.tally()}"
        return c.one(*each, leading, *["opponent", "player", "random opponent"] * chooses)

    def targets(self):
        c = self.chance
        things = c.one("anything", "enemy target", "all targets", "random enemy target")
        return c.one(things + self.filters(self.filter), self.creatures(), self.players())

    def pile(self):
        return self.chance.one(*self.names.piles, "hand", "graveyard", "deck")

    def in_pile(self, chooses=True):
        c = self.chance
        whose = c.maybe(30, c.one("enemy ", "any "))
        window = f"top {self.small()}" + c.maybe(25, f" of {whose}{self.pile()}")
        what = c.one("card", "card", "creature", "creature", c.choice(self.names.types))
        several = c.maybe(15, "other ") + plural(what)
        if not chooses:
            return f"{several} in {whose}{self.pile()}{self.filters(self.printed_filter)}"
        if c.odds(12):
            return c.one(window, window, whose + self.pile())
        if c.odds(8):
            return f"{what} from {whose}{self.pile()} {self.extreme()}"
        what = c.one(what, what, what, f"random {what}", f"{self.how_many()} {several}", several)
        where = window if c.odds(25) else whose + self.pile()
        return f"{what} from {where}{self.filters(self.printed_filter, 15)}"

    def token(self, *types):
        names = [name for name, kind in TOKENS.items() if not types or kind in types]
        return f'"{self.chance.choice(names)}"'

    # Amounts, conditions and costs

    def amount(self):
        if self.gauges and self.chance.odds(50):
            return self.chance.choice(self.gauges)
        return self.small() if self.nesting > 1 or self.chance.odds(72) else self.measure()

    def measure(self):
        c = self.chance
        self.nesting += 1
        make = c.one(
            lambda: f"count {self.in_play(chooses=False)}",
            lambda: f"count {self.in_pile(chooses=False)}",
            lambda: f"{self.stat()} of {c.one(self.mention(), self.creatures(chooses=False))}",
            lambda: c.one("graveyard creatures", "hand cards", "counters"),
            lambda: c.maybe(30, "enemy ") + c.one(self.tally(), "max mana"),
            lambda: f"{self.tally()} of {self.players(chooses=False)}",
            lambda: c.one("turn number", "round", "seat"),
            lambda: f"half {self.amount()}",
            lambda: f"({self.amount()} {c.one('+', '-', '*')} {self.amount()})",
        )
        measure = make()
        self.nesting -= 1
        return measure

    def test(self):
        c = self.chance
        things = c.one(self.in_play(chooses=False), self.in_pile(chooses=False))
        return c.one(
            *[f"{self.measure()} {self.sign()} {self.amount()}"] * 2,
            f"{c.one('no', 'there is')} {things}",
            f"{self.mention()} {self.state()}",
            c.one("your turn", "enemy turn", f"during {c.choice(list(self.book.phases))}"),
        )

    def condition(self):
        c = self.chance
        return self.test() + c.maybe(25, f" {c.one('and', 'or')} {self.test()}")

    def cost(self, *own):
        """`own` are the costs of this card's own that make sense here."""
        c = self.chance
        kind = c.one(c.choice(self.lasting_types), f"with tag {c.choice(TAGS)}")
        cost = c.one(
            *[f"pay {self.small()} {self.tally()}"] * 2,
            f"pay X {c.one(self.tally(), 'mana', 'cards')}",
            f"pay {c.one('1 card', '2 cards')}",
            f"tribute {c.one(1, 1, 2)} {c.maybe(40, kind)}",
            *own,
        )
        self.gauges += ["X"] * 3 * cost.startswith("pay X")
        return cost

    def costs(self, *own):
        return " and ".join(self.cost(*own) for _ in range(self.chance.one(1, 1, 1, 2)))
