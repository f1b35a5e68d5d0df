"""How a game describes its card files and rule options to the readers."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from decklab.errors import Problem
from decklab.model.card import TAGS, Card
from decklab.model.escaping import quoted
from decklab.model.limits import MAX_DECK_SIZE, MAX_PACKS
from decklab.model.spelling import did_you_mean, fold, nearest


class PackSlots(dict[str, float]):
    """The value of the option `pack`: how many cards of each rarity a pack holds, on average."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))


RuleValue = bool | int | str | tuple[int, ...] | tuple[str, ...] | PackSlots | None
Rules = Mapping[str, RuleValue]


@dataclass(frozen=True)
class Column:
    """A column of the card table, with the other headers people give it.

    A `stat` is a whole number. A `label` groups cards, so its letter case and accents are free.
    A `text` is kept as typed, and so are `tags`, which are several labels.

    A column under one of the `guesses` may hold something else, so it is read only if it fits.
    One that `is_late` is newer than the game's first pools, which may have prose under its header.
    """

    name: str
    kind: Literal["stat", "label", "text", "tags"]
    aliases: tuple[str, ...] = ()
    guesses: tuple[str, ...] = ()
    is_late: bool = False


@dataclass(frozen=True)
class CardType:
    """A type of card: the columns it must fill, those it may, and any stat's floor other than 0.

    A token is in no deck: other cards create it. A type `narrows` another that it is a kind of.
    """

    name: str
    needs: tuple[str, ...] = ()
    may_have: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    floors: Mapping[str, int] = field(default_factory=dict, hash=False)
    is_token: bool = False
    narrows: str = ""


@dataclass(frozen=True)
class Option:
    """A rule option: true or false, one of `words`, a whole number within `span`, or a pack.

    A number whose default is None may be left unset. Where the option settles a gap in the
    published rules, `other_reading` is the value that settles it the other way and `question` is
    what the rulebook would have to answer. Stored runs ignore an option that is not `stored`: it
    changes no game, and runs from before it was added must still go on.
    """

    name: str
    default: RuleValue
    words: tuple[str, ...] = ()
    span: tuple[int, int] | None = None
    other_reading: RuleValue = None
    question: str = ""
    stored: bool = True
    is_pack: bool = False
    read: Callable[[object], RuleValue] | None = field(default=None, compare=False)
    """For any other form of value. It raises ValueError, saying what to write."""


@dataclass(frozen=True)
class DeckLimits:
    """What the rules allow of any deck, and the options that say so, as a message names them.

    `hand` is the opening hand of the player who starts.
    """

    hand: int
    least: int
    most: int
    copies: int | None
    hand_option: str
    least_option: str
    most_option: str
    copies_option: str


def number_rule(rules: Rules, name: str) -> int:
    value = rules[name]
    assert isinstance(value, int)
    return value


def _nothing(*_: object) -> tuple[()]:
    return ()


def _no_texts(*_: object) -> dict[str, str]:
    return {}


@dataclass(frozen=True)
class Schema:
    """Everything the readers need to know about one game.

    `check_card` finds what only the game can judge in a card whose cells have been read. Its
    problems name their column; the reader adds the file and line. `check_names` does the same for
    what some sound cards name and their pool lacks. `tokens_of` names the tokens that a card
    creates. Two give a card's texts that must change, by column: `with_names` for other names, by
    the folded old ones, and `without_lacking` to leave out what names something not in a pool.
    """

    game: str
    title: str
    columns: tuple[Column, ...]
    types: tuple[CardType, ...]
    options: tuple[Option, ...]
    check_card: Callable[[Card], Iterable[Problem]] = _nothing
    check_names: Callable[[Sequence[Card], Sequence[Card]], Iterable[tuple[Card, Problem]]] = (
        _nothing
    )
    tokens_of: Callable[[Card], Iterable[str]] = _nothing
    with_names: Callable[[Card, Mapping[str, str]], Mapping[str, str]] = _no_texts
    without_lacking: Callable[[Card, Sequence[Card]], Mapping[str, str]] = _no_texts
    check_together: Callable[[Sequence[Card]], Iterable[tuple[Card, Problem]]] = _nothing
    """Warnings about what some sound cards do in each other's company."""
    rulebook: str = ""
    """The text of the `game.toml` that all this follows from, if there is one."""
    warnings: tuple[Problem, ...] = ()
    """About that file."""
    python: str = ""
    """The text of the `game.py` beside it."""

    def under(self, rules: Rules) -> "Schema":
        """As it is under some rule options. Raises InputError if they cannot go together."""
        return self

    def is_version_of(self, other: "Schema") -> bool:
        """Whether both are one game, though its rules may have been edited."""
        return self == other

    def is_prose(self, cells: Sequence[str]) -> bool:
        """Whether the filled cells under a late column's header are for people to read."""
        return False

    def slip_in(self, cell: str) -> str:
        """What is wrong with one of those, if it seems meant to be played all the same."""
        return ""

    def unused_columns(self, cards: Sequence[Card]) -> set[str]:
        """The late ones that no card fills. They are left out of what is written about cards."""
        late = (column.name for column in self.columns if column.is_late)
        return {name for name in late if not any(card.text(name) for card in cards)}

    def no_option(self, name: str, value: object) -> str:
        """What to say of an option that the game lacks."""
        names = [option.name for option in self.options]
        hint = did_you_mean(nearest(name, names)) or f" Its options are {', '.join(names)}."
        if isinstance(value, dict):
            hint = " Write options at the top of the file, under no [heading]."
        return f"{quoted(name)} is not an option of {self.title}.{hint}"

    def deck_limits(self, rules: Rules) -> DeckLimits:
        hand, most = number_rule(rules, "opening_hand"), number_rule(rules, "max_deck_size")
        least, copies = rules["min_deck_size"], rules["max_copies"]
        least = max(hand, least) if isinstance(least, int) else hand
        floor = "the opening hand" if least == hand else "min_deck_size"
        copies = copies if isinstance(copies, int) else None
        options = "opening_hand", floor, "max_deck_size", "max_copies"
        return DeckLimits(hand, least, most, copies, *options)

    def with_fewest_cards(self, count: int) -> Rules:
        """The options that let a deck be as small as this, and no smaller."""
        return {"min_deck_size": count}

    def lacking(self, cards: Sequence[Card]) -> list[Problem]:
        """What the game's own rules name, and a pool lacks."""
        return []

    @property
    def written(self) -> Rules:
        """The values that a rulebook states, be they options or not."""
        return {}

    def idle(self, cards: Sequence[Card]) -> list[Problem]:
        """Warnings for what the game declares, and neither its rules nor these cards use."""
        return []

    @property
    def declarations(self) -> Sequence[object]:
        """All that a rulebook says beside the values of its options."""
        return ()

    @cached_property
    def token_types(self) -> set[str]:
        return {type_.name for type_ in self.types if type_.is_token}

    @cached_property
    def types_by_name(self) -> dict[str, CardType]:
        return {fold(name): kind for kind in self.types for name in (*kind.aliases, kind.name)}

    @cached_property
    def _types_by_group(self) -> dict[str, CardType]:
        endings = "", "s", "es", " cards"
        return {name + end: kind for name, kind in self.types_by_name.items() for end in endings}

    def type_of_group(self, heading: str) -> CardType | None:
        """The type that a heading or a sheet is named after, as in "Traps"."""
        return self._types_by_group.get(fold(heading))

    def is_token(self, card: Card) -> bool:
        return card.type in self.token_types


ATTACK = Column("attack", "stat", ("atk", "att", "ataque", "atq"))
DEFENSE = Column("defense", "stat", ("def", "defence", "defensa", "defesa"))
TEXT_COLUMNS = (
    Column(
        "effect",
        "text",
        ("effects", "efecto", "efeito"),
        guesses=(
            *("ability", "abilities", "text", "rules", "rules text", "effect text"),
            *("efectos", "efeitos", "habilidad", "habilidade", "texto"),
        ),
    ),
    Column(
        "requires",
        "text",
        ("requirement", "requiere", "requisito", "requisitos", "requer"),
        guesses=(
            *("condition", "conditions", "requirements", "prerequisite", "play condition"),
            *("summon condition", "summoning condition", "condicion", "condicao"),
        ),
    ),
    Column(
        TAGS, "tags", guesses=("tag", "tribe", "tribes", "subtype", "subtypes", "tribu", "tribo")
    ),
)

# Unset, each is fitted to the pool: see `decks.pack_recipe`.
LIMITED_OPTIONS = (
    Option("pack", None, stored=False, is_pack=True),
    Option("packs", None, span=(1, MAX_PACKS), stored=False),
    Option("limited_deck_size", None, span=(1, MAX_DECK_SIZE), stored=False),
)
