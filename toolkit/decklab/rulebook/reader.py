"""Makes a `Rulebook` of the text of a `game.toml`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from decklab.effects import parser
from decklab.effects.names import Names
from decklab.effects.scanner import EffectError
from decklab.effects.tree import Condition, Effect, Requirement, Tally, every
from decklab.effects.words import DECK, DISCARD, HAND, LIFE, Trait
from decklab.errors import InputError, Problem
from decklab.model.escaping import quoted, shortened, some_of
from decklab.model.spelling import did_you_mean, fold, nearest, one_line
from decklab.rulebook.book import (
    ACTIVATE,
    ATTACK,
    PLAY,
    Combat,
    DeckRules,
    End,
    Hand,
    Move,
    Resource,
    Rulebook,
    Sites,
    Type,
    Zone,
)
from decklab.rulebook.combinations import combination_faults, missing_keys
from decklab.rulebook.declaring import Fault, declared, name_faults, named
from decklab.rulebook.forms import ends
from decklab.rulebook.script import MoveText, Script, problem_in
from decklab.rulebook.text_checks import book_faults
from decklab.rulebook.values import BASIC_ZONES, Values, in_order, read_values

T = TypeVar("T")

_ALL_ACTIONS = PLAY, ACTIVATE, ATTACK
_SEEN_BY = {DECK: "nobody", HAND: "owner"}
_COST = "cost"


def read_rulebook(
    text: str, file: str = "game.toml", overrides: Mapping[str, object] = {}
) -> Rulebook:
    """`overrides` are other values, by dotted path. Raises InputError with all that is wrong."""
    return rulebook_of(read_values(text, file).with_overrides(overrides))


def rulebook_of(values: Values, script: Script | None = None) -> Rulebook:
    _refuse(values, script, [*missing_keys(values), *name_faults(values, script)])
    reader = _Reader(values, script)
    book = reader.book()
    faults = reader.faults or list(combination_faults(book, values)) or list(book_faults(book))
    _refuse(values, script, faults)
    return book


def _refuse(values: Values, script: Script | None, faults: Sequence[Fault]) -> None:
    def placed(path: str, message: str) -> Problem:
        if script and (line := script.line_of(path)):
            return problem_in(script.file, line, message.removeprefix(f"{shortened(path)}: "))
        return values.problem(path, message)

    problems = in_order([placed(*fault) for fault in faults])
    cause = f" That is with {some_of(values.overridden)} changed." * bool(values.overridden)
    if problems:
        raise InputError(
            *(replace(at, message=at.message + cause * bool(at.file)) for at in problems)
        )


def _by_seat(value: int | tuple[int, ...]) -> tuple[int, ...]:
    return value if isinstance(value, tuple) else (value,)


class _Reader:
    """Goes on past a fault, with a harmless value in its place, so as to find them all."""

    def __init__(self, values: Values, script: Script | None) -> None:
        self.values, self.script, self.faults = values, script, list[Fault]()
        sorts = {sort: tuple(dict(names)) for sort, names in declared(values).items()}
        self.zones = {name: self.zone(name) for name in sorts["zone"]}
        piles = [name for name, zone in self.zones.items() if not zone.in_play]
        self.names = Names(
            types=sorts["type"],
            stats=sorts["stat"],
            labels=sorts["label"],
            areas=tuple(name for name in self.zones if name not in piles),
            piles=tuple(dict.fromkeys([*piles, DISCARD])),
            numbers=sorts["number"],
            keywords=sorts["keyword"],
            phases=sorts["phase"] or ("main",),
            own=script.words if script else (),
            has_rulebook=bool(values.file),
        )
        if "combat" in values.tables:
            second = "defense" if values["combat.style"] == "positions" else "health"
            pair = (self.name(f"combat.{key}", "stat", sorts["stat"]) for key in ("attack", second))
            self.names = replace(self.names, pair=tuple(pair))

    def book(self) -> Rulebook:
        values, names = self.values, self.names
        life, sites = values["player.life"], self.sites() if "sites" in values.tables else None
        return Rulebook(
            name=one_line(values["name"]),
            players=ends(values["players"]),
            names=names,
            deck=DeckRules(
                *ends(values["deck.size"]),
                faction=self.name("deck.faction", "label", names.labels),
                **self.plain("deck", "copies factions neutral"),
            ),
            life=None if life is None else _by_seat(life),
            max_life=values["player.max_life"],
            numbers=self.each("player.numbers", lambda path: _by_seat(values[path])),
            hand=Hand(
                start=_by_seat(values["player.hand.start"]),
                **self.plain("player.hand", "limit when_full mulligan"),
            ),
            empty_deck=self.empty_deck(),
            phases=self.each("turn.phases", self.phase) or {names.phases[0]: _ALL_ACTIONS},
            resources=self.each("resources", self.resource),
            zones=self.zones,
            types=self.each("types", lambda path: self.card_type(path, sites)),
            combat=self.combat() if names.pair else None,
            sites=sites,
            keywords=self.each("keywords", self.keyword),
            rules=self.each("rules", lambda at: self.parsed(at, parser.parse_effect) or Effect())
            | self.in_script("rules", parser.parse_effect),
            end=self.end(),
            moves={at.name: self.move(at) for at in self.script.moves} if self.script else {},
            script=self.script,
            **self.plain("turn", "draw first_draw choices arrival"),
            always_reads=values["cards.always_reads"],
        )

    # Sorts of value

    def plain(self, table: str, keys: str) -> dict[str, Any]:
        return {key: self.values[f"{table}.{key}"] for key in keys.split()}

    def each(self, table: str, read: Callable[[str], T]) -> dict[str, T]:
        return {name: read(f"{table}.{name}") for name in self.values.names_in(table)}

    def name(self, path: str, sort: str, names: Sequence[str], typed: str | None = None) -> str:
        """The declared name that a key gives, or "" if it gives none."""
        typed = typed or self.values[path]
        if typed and not named(typed, names):
            listed = f" There are: {', '.join(names)}." if names else " It declares none."
            hint = did_you_mean(nearest(typed, names)) or listed
            message = f"{shortened(path)}: {quoted(typed)} is not a {sort} of the rulebook.{hint}"
            self.faults.append((path, message))
        return (typed and named(typed, names)) or ""

    def parsed(
        self, path: str, parse: Callable[[str, Names], T], names: Names | None = None
    ) -> T | None:
        return self.read(path, text, parse, names) if (text := self.values[path]) else None

    def read(
        self, path: str, text: str, parse: Callable[[str, Names], T], names: Names | None = None
    ) -> T | None:
        try:
            return parse(text, names or self.names)
        except EffectError as error:
            self.faults.append((path, f"{shortened(path)}: {error}"))
            return None

    def prices(self, table: str) -> dict[str, int]:
        prices = self.each(table, self.values.__getitem__).items()
        return {
            number: price
            for typed, price in prices
            if (number := self.name(f"{table}.{typed}", "number", self.names.numbers, typed))
            and price
        }

    # What the game's Python adds

    def in_script(self, table: str, parse: Callable[[str, Names], T]) -> dict[str, T]:
        entries = (at for at in (self.script.entries if self.script else ()) if at.table == table)
        found = {at.name: self.read(f"{table}.{at.name}", at.text, parse) for at in entries}
        return {name: text for name, text in found.items() if text}

    def move(self, text: MoveText) -> Move:
        path, phases, numbers = f"moves.{text.name}", self.names.phases, text.numbers
        if text.phase:
            phases = (self.name(path, "phase", phases, text.phase),)
        if text.lane_of and (zone := self.name(path, "zone", list(self.zones), text.lane_of)):
            numbers = range(self.zones[zone].lanes)
        read = ((name, self.read(path, at, parser.parse_selector)) for name, at in text.choices)
        return Move(text, phases, tuple((name, at) for name, at in read if at), numbers)

    # Tables

    def empty_deck(self) -> Any:
        word = fold(self.values["player.empty_deck"]) or "nothing"
        if word in ("lose", "nothing", "reshuffle"):
            return word
        return self.parsed("player.empty_deck", parser.parse_steps)

    def phase(self, path: str) -> tuple[str, ...]:
        choices = *_ALL_ACTIONS, *self.names.types
        allowed = (self.name(path, "type or an action", choices, at) for at in self.values[path])
        return tuple(dict.fromkeys(allowed))

    def resource(self, path: str) -> Resource:
        return Resource(
            start=_by_seat(self.values[f"{path}.start"]),
            source=self.parsed(f"{path}.from", parser.parse_selector),
            stat=self.paid_in(path),
            **self.plain(path, "each_turn grows max carries_over"),
        )

    def paid_in(self, path: str) -> str:
        stats, name = self.names.stats, path.partition(".")[2]
        if self.values[f"{path}.pays"] is not None:
            return self.name(f"{path}.pays", "stat", stats)
        claims = self.each("resources", lambda at: self.values[f"{at}.pays"] or "")
        is_usual = name == next(iter(claims)) and not named(_COST, [*claims, *claims.values()])
        return named(name, stats) or (is_usual and named(_COST, stats)) or ""

    def zone(self, name: str) -> Zone:
        path = f"zones.{name}"
        seen_by: Any = self.values[f"{path}.seen_by"] or _SEEN_BY.get(name, "all")
        is_pile = self.values[f"{path}.pile"] or self.values[f"{path}.shared"] or seen_by != "all"
        return Zone(
            in_play=not is_pile and name not in (*BASIC_ZONES, DISCARD),
            seen_by=seen_by,
            **self.plain(path, "limit lanes when_full shared"),
        )

    def card_type(self, path: str, sites: Sites | None) -> Type:
        values, names = self.values, self.names
        like = self.name(f"{path}.like", "type", names.types)

        def at(key: str) -> str:
            is_own = f"{path}.{key}" in values.written or f"{path}.{key}" in values.tables
            return f"{path}.{key}" if is_own or not like else f"types.{like}.{key}"

        stats = tuple(dict.fromkeys(named(stat, names.stats) or "" for stat in values[at("stats")]))
        is_token = values[at("token")]
        starts_in = self.name(at("starts_in"), "zone", list(self.zones)) or DECK
        in_play = starts_in if starts_in in names.areas else ""
        goes_to = self.name(at("goes_to"), "zone", list(self.zones)) or in_play
        per_deck = values[at("per_deck")]
        if per_deck is None and in_play and not is_token:
            per_deck = 1
        attaches_to = self.parsed(at("attaches_to"), parser.parse_selector)
        is_creature = values[at("creature")]
        if is_creature is None:
            can_fall = any(named(stat, stats) for stat in names.pair[1:] or ("health", "defense"))
            is_site = sites is not None and goes_to == sites.zone
            is_creature = bool(goes_to) and not (attaches_to or is_site) and can_fall
        return Type(
            stats=stats,
            goes_to=goes_to,
            lasts_in=self.name(at("lasts_in"), "zone", list(self.zones)),
            starts_in=starts_in,
            per_deck=None if per_deck is None else ends(per_deck),
            keywords=self.parsed(at("keywords"), parser.parse_keywords) or Effect(),
            pays=self.prices(at("pays")),
            requires=self.parsed(at("requires"), parser.parse_requirement) or Requirement(),
            attaches_to=attaches_to,
            face_down=values[at("face_down")],
            springs=values[at("springs")],
            is_token=is_token,
            is_creature=is_creature,
            like=like,
        )

    def combat(self) -> Combat:
        (attack, other), in_positions = self.names.pair, self.values["combat.style"] == "positions"
        keys = "style damage falls creatures_first waits exhausts strikes_back positions rebound"
        return Combat(
            attack=attack,
            health="" if in_positions else other,
            defense=other if in_positions else "",
            targets=self.parsed("combat.targets", parser.parse_selector),
            pays=self.prices("combat.pays"),
            from_turn=self.values["combat.from_turn"],
            **self.plain("combat", keys),
        )

    def sites(self) -> Sites:
        stats = self.names.stats
        return Sites(
            zone=self.name("sites.zone", "zone in play", self.names.areas),
            area=self.name("sites.area", "stat", stats),
            size=self.name("sites.size", "stat", stats),
            match=self.name("sites.match", "label", self.names.labels),
            capacity=self.name("sites.capacity", "stat", stats),
            **self.plain("sites", "capacity_counts home_from_hand home_attacks shelter"),
        )

    def keyword(self, path: str) -> Effect:
        names, name = self.names, path.partition(".")[2]
        if named(name, list(map(str, Trait))):  # So that `guard = "always: guard"` means the trait.
            names = replace(names, keywords=tuple(at for at in names.keywords if at != name))
        return self.parsed(path, parser.parse_effect, names) or Effect()

    def end(self) -> End:
        lose, win = self.endings("lose"), self.endings("win")
        has_life = self.values["player.life"] is not None
        if has_life and not {"end.lose"} & {*self.values.written, *self.values.tables}:
            lose = {LIFE: parser.parse_condition("life <= 0", self.names)}
        usual = LIFE if has_life else _first_number(tuple(win.values()))
        return End(
            lose=lose | self.in_script("end.lose", parser.parse_condition),
            win=win | self.in_script("end.win", parser.parse_condition),
            tie=self.endings("tie"),
            tie_break=self.parsed("end.tie_break", parser.parse_amount),
            score=self.name("end.score", "number", self.names.numbers) or usual,
            **self.plain("end", "stalemate at_once turn_limit"),
        )

    def endings(self, key: str) -> dict[str, Condition]:
        path = f"end.{key}"
        if path in self.values.tables:
            found = self.each(path, lambda at: self.parsed(at, parser.parse_condition))
            return {name: condition for name, condition in found.items() if condition}
        condition = self.parsed(path, parser.parse_condition)
        return {_first_number(condition) or key: condition} if condition else {}


def _first_number(part: object) -> str:
    return next((tally.name for tally in every(Tally, part)), "")
