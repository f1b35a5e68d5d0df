"""A whole random game from a seed: its rulebook, its cards and a legal deck for each player."""

from collections import Counter
from dataclasses import dataclass
from functools import partial
from math import ceil

from decklab.effects.words import Trait
from decklab.errors import InputError
from decklab.model.card import Card
from decklab.model.pool import Deck
from decklab.rulebook.book import Rulebook
from decklab.rulebook.reader import read_rulebook
from tests.rulebook_engine.files import pool_of
from tests.rulebook_engine.generator.chance import Chance
from tests.rulebook_engine.generator.phrases import TAGS
from tests.rulebook_engine.generator.rulebooks import (
    COLOURS,
    TOKENS,
    Designer,
    as_toml,
    keywords_for,
)
from tests.rulebook_engine.generator.sites import SITE_TOKEN, with_other_falls, with_sites
from tests.rulebook_engine.generator.texts import Texts

_COUNTS = {"Minion": 7, "Spell": 3, "Land": 3, "Ground": 6}
_COIN = 'start if seat = 2: create 1 "Coin" into hand'
_CARD_TRIES, _RULEBOOK_TRIES = 30, 4


@dataclass(frozen=True)
class Generated:
    design: dict
    book: Rulebook
    rows: list
    decks: list

    def __str__(self):
        return as_toml(self.design) + "\n".join(map(str, self.rows))


def generate(seed, sites=False, other_falls=False, texts=True):
    """With `other_falls`, creatures may outlast their health, or heal at once, as among `sites`."""
    chance = Chance(seed)
    design = Designer(chance, "targets" if sites or (not texts and seed % 2) else None).design
    if sites:
        with_sites(design, chance)
    if sites or other_falls:
        with_other_falls(design, chance)
    book = _with_texts(design, chance) if texts else _without_texts(design, chance)
    rows = _Cards(chance, book, design, texts).rows()
    pool = pool_of(as_toml(design), rows)
    seats = chance.randint(*book.players)
    decks = [Deck(f"deck {n}", pool, _deck(chance, book, rows)) for n in range(seats)]
    return Generated(design, book, rows, decks)


def _with_texts(design, chance):
    """Adds keywords and rules. One that the checks refuse is written anew, and at last is blank."""
    style = design.get("combat", {}).get("style")
    usual = dict(chance.sample(list(keywords_for(style).items()), 6))
    design["keywords"] = dict.fromkeys(["reach", *usual, "flying", "fury", "omen", "ward"], "")
    design["rules"], texts = {}, Texts(chance, read_rulebook(as_toml(design)))
    rule = partial(texts.ability, "rule")
    rules = chance.some(law=(60, rule), custom=(70, texts.motif), coin=(20, lambda: _COIN))
    writers = {
        **{f"keywords.{name}": partial(str, text) for name, text in usual.items()},
        "keywords.fury": partial(texts.ability, "creature", gauges=["N"]),
        "keywords.omen": partial(texts.ability, "creature"),
        "keywords.ward": lambda: ", ".join(map(str, chance.sample(list(Trait), 2))),
        **{f"rules.{name}": write for name, write in rules.items()},
    }
    due, tries = list(writers), 0
    while True:
        for path in due:
            table, name = path.split(".")
            design[table][name] = writers[path]() if tries < _RULEBOOK_TRIES else ""
        try:
            return read_rulebook(as_toml(design))
        except InputError as error:
            due, tries = [path for path in writers if f"{path}:" in str(error)], tries + 1
            assert due, error


def _without_texts(design, chance):
    """Mostly also without all else that keeps the engine from its short cuts."""
    if chance.odds(75):
        for name in "Champion", "Instant", "Weapon":
            design["types"].pop(name, None)
        for key in "exhausts", "pays":
            design.get("combat", {}).pop(key, None)
    return read_rulebook(as_toml(design))


class _Cards:
    def __init__(self, chance, book, design, has_texts):
        self.chance, self.book, self.texts = chance, book, Texts(chance, book)
        self.make = self._row if has_texts else self._plain
        self.schema = pool_of(as_toml(design), self._tokens(plain=True)).schema

    def rows(self):
        names = [
            (f"{kind} {letter}", kind)
            for kind, rules in self.book.types.items()
            for letter in "ABCDEFG"[: _COUNTS.get(kind, 2) * (not rules.is_token)]
        ]
        return [self.make(*card) for card in names] + self._tokens(plain=False)

    def _tokens(self, plain):
        tokens = {SITE_TOKEN: "Outpost"} if self.book.sites else {}
        make = self._plain if plain else self.make
        *rows, last = [make(*token) for token in (tokens | TOKENS).items()]
        # A text may ask only for labels that some card has.
        return [*rows, last | {"colour": ", ".join(COLOURS), "tags": ", ".join(TAGS)}]

    def _plain(self, name, kind):
        c, stats = self.chance, self.book.types[kind].stats
        row = {"id": name.lower().replace(" ", "-"), "name": name, "type": kind}
        for stat in stats:
            is_price = stat in ("cost", "fire", "price")
            row[stat] = c.one(*"000112" + "13" * (stat == "cost")) if is_price else c.one(*"112234")
        if "area" in stats:
            row |= {"area": c.one(*"24568")} | ({"cost": c.one(*"001")} if "cost" in stats else {})
        if "size" in stats:
            row["size"] = c.one(*"0012" if "area" in stats else "01123")
        if kind == "Weapon" and c.odds(20):
            row[stats[-1]] = "-1"
        # Enough go in any deck for one to be filled, whatever its faction.
        is_free = self.book.deck.faction and name[-1] in "ACE"
        # Among sites, most must match.
        colours = *COLOURS, "Red, Blue", *["Red"] * 8 * bool(self.book.sites)
        return row | {
            "colour": self.book.deck.neutral[0] if is_free else c.one(*colours),
            "tags": c.maybe(60, c.one(*TAGS, ", ".join(TAGS))),
        }

    def _row(self, name, kind):
        c, texts, rules = self.chance, self.texts, self.book.types[kind]
        role = "creature" if rules.is_creature else "other" if rules.goes_to else "spell"
        role = "trap" if kind == "Trap" else role
        known = ["bearer"] * bool(rules.attaches_to)
        cells = (
            [("keywords", texts.numbered_keyword)] * c.choice([0, 1, 1, 2]) * bool(rules.goes_to)
        )
        cells += [("requires", lambda: texts.requirement(known))] * c.odds(18)
        if kind == "Trap" and c.odds(25):
            cells.append(("keywords", lambda: "stays in play"))
        if role == "spell":
            cells.append(
                ("effect", lambda: texts.ability(role, trigger="play", quick=kind == "Instant"))
            )
        more = c.choice([0, 0, 0, 1] if role == "spell" else [0, 1, 1, 1, 2])
        cells += [("effect", lambda: texts.ability(role, known=known))] * more
        cells += [("effect", lambda: texts.ability("other"))] * c.odds(50 * bool(rules.lasts_in))
        cells += [("effect", texts.motif)] * c.odds(
            (50 if self.book.sites else 22) * bool(rules.goes_to)
        )
        row = self._plain(name, kind) | {"keywords": "", "effect": "", "requires": ""}
        for column, write in cells:
            row = self._with(row, column, write)
        return row

    def _with(self, row, column, write):
        """With one more part in a cell, that the product's checks pass."""
        for _ in range(_CARD_TRIES):
            longer = row | {column: "; ".join(filter(None, [row[column], write()]))}
            if self._passes(longer):
                return longer
        return row

    def _passes(self, row):
        values = {k: int(v) if k in self.book.names.stats else v for k, v in row.items()}
        return not list(self.schema.check_card(Card(row["name"], row["name"], row["type"], values)))


def _deck(chance, book, rows):
    rules, counts = book.deck, Counter()
    if rules.faction:
        allowed = {*chance.sample(COLOURS[:2], rules.factions), *rules.neutral}
        rows = [row for row in rows if set(row["colour"].split(", ")) <= allowed]
    for kind, type_rules in book.types.items():
        own = [row["id"] for row in rows if row["type"] == kind]
        if type_rules.per_deck:
            counts.update(
                chance.sample(own * (rules.copies or 4), chance.randint(*type_rules.per_deck))
            )
    usual = [
        row["id"]
        for row in rows
        if not (book.types[row["type"]].is_token or book.types[row["type"]].per_deck)
    ]
    size, copies = chance.randint(rules.least, rules.most), rules.copies or 4
    # Now and then a faction has too few cards for a legal deck. The engine plays it all the same.
    counts.update(chance.sample(usual * max(copies, ceil(size / len(usual))), size))
    return counts
