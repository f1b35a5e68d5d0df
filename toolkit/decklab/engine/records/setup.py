"""All that is fixed for a match: the rulebook and the cards, as numbers."""

from typing import Annotated

from decklab.effects.words import Event
from decklab.engine.records.program import (
    MAX_CARDS,
    Ability,
    Filter,
    Formula,
    Selector,
    Sort,
    Span,
    Step,
    Term,
)
from decklab.jit.records import I16, I32, I64, U8, Array, List, Record
from decklab.rulebook import limits
from decklab.rulebook.limits import MAX_NUMBERS, MAX_SEATS, MAX_STATS

# A player is in play in their SEAT. A card is in PLAYING until it has resolved. A token that has
# vanished is GONE, and from the next turn SPARE, to be used again. Declared zones come after these.
SEAT, DECK, HAND, GRAVEYARD, EXILE, PLAYING, GONE, SPARE, FIRST_DECLARED = range(9)
MAX_ZONES = limits.MAX_ZONES + 4
MAX_ABILITIES = 1 << 14

BY_ALL, BY_OWNER, BY_NOBODY = range(3)
NO_COMBAT, TARGETS, BLOCKERS, POSITIONS = range(4)
DISCARDS, BURNS, SKIPS = range(3)
NEVER, MAY, ALWAYS = range(3)
STAYS, HEALS, HEALS_AT_ONCE = range(3)
# The endings of every game. A rulebook's own come after these.
UNFINISHED, TIE_BREAK, BY_EFFECT, DECK_OUT, FIRST_ENDING = range(5)

BySeat = Annotated[Array[I32], MAX_SEATS]
ByEvent = Annotated[Array[Span], len(Event) + 1]


class Zone(Record):
    """`limit` is 0 for none, and a card may come while it holds fewer than `room`.

    It `is_watched` if an `always` ability may depend on what it holds.
    Its lanes are a player's `crowds`, from `first_lane`.
    """

    in_play: bool
    shared: bool
    replaces: bool
    supplies: bool
    is_watched: bool
    seen_by: U8
    lanes: U8
    first_lane: U8
    limit: I16
    room: I16


class Tally(Record):
    """One of a player's numbers. A resource's `source` is a step that finds what supplies it.

    A change that leaves it from `least_safe` to `most_safe` cannot end the game.
    """

    least: I32
    most: I32
    start: BySeat
    each_turn: I32
    grows: I32
    most_supply: I32
    source: I32
    least_safe: I32
    most_safe: I32
    carries_over: bool
    is_heard: bool


class Price(Record):
    """So much of a tally, and as much again as a stat says. `reserve` must be left."""

    tally: U8
    stat: U8
    reserve: U8
    amount: I32


Prices = Annotated[List[Price], MAX_NUMBERS]


class Combat(Record):
    """`targets` is a step that finds them. A creature has `grace` more health than it shows."""

    style: U8
    attack: U8
    health: U8
    defense: U8
    damage: U8
    grace: U8
    creatures_first: bool
    waits: bool
    exhausts: bool
    strikes_back: bool
    sets_positions: bool
    rebounds: bool
    from_turn: I32
    targets: I32
    prices: Prices


class SiteRules(Record):
    """`zone` is 0 in a game with no sites. Creatures attack from those numbered `first_fighting`.

    `area`, `size` and `capacity` are stats.
    """

    zone: U8
    area: U8
    size: U8
    capacity: U8
    first_fighting: U8
    counts_all: bool
    home_from_hand: bool
    shelter: bool


class Ending(Record):
    name: U8
    wins: bool
    condition: Formula


class OwnMove(Record):
    """One of the game's Python, where it is the function `rule`, and is legal if `test` holds.

    `first` and `second` are steps that find what it is made with. Its number is below `end`.
    """

    phases: I16
    rule: U8
    test: U8
    is_lane: bool
    line: I32
    first: I32
    second: I32
    least: I32
    end: I32


class Rules(Record):
    """The first `resources` tallies are those.

    `activates`, `attacks` and `has_moves` have a bit for each phase. Endings that read more than
    tallies must `always_check`, unless they need an empty deck. `stalemate` is that ending, if any.
    """

    seats: U8
    stats: U8
    resources: U8
    life: U8
    score: U8
    discard: U8
    phases: U8
    when_hand_is_full: U8
    stalemate: U8
    draws_first: bool
    asks_one_by_one: bool
    arrives_at_once: bool
    has_sources: bool
    always_check: bool
    checks_empty_decks: bool
    turn_player_wins: bool
    activates: I16
    attacks: I16
    has_moves: I16
    draws: I32
    hand_limit: I32
    turn_limit: I32
    opening_hand: BySeat
    tie_break: Formula
    combat: Combat
    sites: SiteRules
    zones: Annotated[List[Zone], MAX_ZONES]
    endings: Annotated[List[Ending], 2 * limits.MAX_ENDINGS]
    ties: Annotated[List[Ending], limits.MAX_ENDINGS]
    tallies: Annotated[List[Tally], MAX_NUMBERS]


class Card(Record):
    """A card as printed. The last of a match is the players' own, whose abilities are the rules.

    `events` has a bit for each that it has `abilities` for, and `phases` for each that allows it.
    It can be played if `requires` holds, and summoned if `condition` does. Its `costs`,
    `summoning_costs`, `first_choice` and `bearer` are steps, as are the `choices` that need a
    candidate. Its `tributes` may take so many bearers. `lends` has a bit for each stat that a
    bearer gets. It `is_announced` if it counts as played when summoned. `set_out` counts its copies
    outside the shuffled deck. `same` is the first card of the match that equals it, and a token's
    `for_side` is the one that each side creates. It `is_plain` if it stays in play, and needs
    only its price and a lane. One that does not stay, and needs only its price and a target that a
    simple selector finds, has that as its `aim`. As printed, the first of its `prices` is `due` of
    `tally`. One that `needs_site` is a site or stands on one, of its `colour`. As printed,
    it needs a site with the `least_room`, and fewer than the `most_laid` against its capacity.
    """

    keywords: I64
    type_keywords: I64
    events: I64
    phases: I16
    same: I16
    type: U8
    place: U8
    goes_to: U8
    starts_in: U8
    set_out: U8
    face_down: U8
    is_creature: bool
    can_attack: bool
    is_token: bool
    is_plain: bool
    needs_site: bool
    has_capacity: bool
    is_trap: bool
    must_spring: bool
    springs_alone: bool
    is_announced: bool
    tributes: I16
    tally: U8
    due: I32
    colour: I32
    least_room: I32
    most_laid: I32
    lends: I32
    costs: I32
    summoning_costs: I32
    first_choice: I32
    bearer: I32
    aim: I32
    requires: Formula
    condition: Formula
    choices: Formula
    stats: Annotated[Array[I32], MAX_STATS]
    prices: Prices
    for_side: BySeat
    abilities: ByEvent


class Setup(Record):
    """`heard` has a bit for each event that some ability waits for, and `watched` for those that
    one waits to see happen to another. `used_from` has one for each zone with activated abilities.

    `giving[k]` are the keywords that give keyword k, and `keywords_for[e]` those with an ability
    for event e, which is then among `keyword_abilities[e]`. A match `remembers` cards that have
    left play if some text could ask about them. A fickle aura is an `always` ability that reads
    more than where cards are, their keywords and their stats but for health.

    Unless something `interrupts_attacks` or `interrupts_plays`, those need no task. Unless it
    `restricts_actions`, any creature that can attack may aim at anything, and none has other uses.
    Unless it `has_sizeless` creatures, or texts that could make one, a full site takes none.

    For a game's Python, card n has the `labels` from `labels_at[n]` up to those of the next.
    """

    heard: I64
    watched: I64
    watched_by_keywords: I64
    used_from: I32
    has_answers: bool
    interrupts_attacks: bool
    interrupts_plays: bool
    has_control: bool
    restricts_actions: bool
    has_bearers: bool
    has_fickle_auras: bool
    auras_read_stats: bool
    has_first_strike: bool
    has_lone_traps: bool
    has_plans: bool
    has_sizeless: bool
    sets_out: bool
    can_show: bool
    remembers: bool
    giving: Annotated[Array[I64], 64]
    keywords_for: Annotated[Array[I64], len(Event) + 1]
    keyword_abilities: ByEvent
    rules: Rules
    cards: Annotated[List[Card], MAX_CARDS]
    abilities: Annotated[List[Ability], MAX_ABILITIES]
    steps: Annotated[List[Step], 1 << 16]
    terms: Annotated[List[Term], 1 << 17]
    selectors: Annotated[List[Selector], 1 << 15]
    filters: Annotated[List[Filter], 1 << 16]
    sorts: Annotated[List[Sort], 1 << 13]
    moves: Annotated[List[OwnMove], limits.MAX_FUNCTIONS]
    labels_at: Annotated[List[I16], MAX_CARDS + 1]
    labels: Annotated[List[I64], 1 << 14]
