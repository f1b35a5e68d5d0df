"""All that play changes."""

from enum import IntEnum, auto
from typing import Annotated

from decklab.engine.dice import Dice
from decklab.engine.records.program import MAX_CARDS, Ability, Selector, Step
from decklab.engine.records.setup import MAX_ABILITIES, MAX_ZONES, Card, Rules, Setup
from decklab.jit.records import (
    I8,
    I16,
    I32,
    I64,
    U8,
    Array,
    Bundle,
    Callback,
    List,
    Record,
    Shortcut,
)
from decklab.rulebook.limits import MAX_FUNCTIONS, MAX_LANES, MAX_NUMBERS, MAX_SEATS, MAX_STATS

NOBODY, FIRST_PLAYER, FIRST_CARD = 0, 1, 1 + MAX_SEATS
MAX_PIECES = FIRST_CARD + 1_000
MAX_TASKS = 1_000
MAX_CHANGES = 4_096
MAX_PICKED = 1 << 14
MAX_ACTIONS = 1 << 16
MAX_TERMS = 4_096
EVERYONE = (1 << MAX_SEATS) - 1

# A site's number is shared by the creatures on it. They have STRANDED added while it has no card.
HOME, STRANDED = 0, 128
NO_SITE = -1

LONG_TURN = 100
"""After so many abilities in a turn, they may be going round in a loop."""

NOT_BEGUN = -1
"""The `it_at` of a task that is to take up some steps."""

# When a card first came to hand.
UNSEEN, IN_OPENING_HAND, LATER = range(3)


class Piece(Record):
    """One card of a game, or a player. Others are named by their `id`.

    It is linked `before` and `after` others in its pile, or among all that its `side` has in play.
    `card` is `printed` unless it has been transformed. `own_keywords` are those that last, and
    what is added to its stats is in the position's `bonuses`. `seen_by` has a bit for each player.
    It is `altered` by steps, and `is_changed` by those or by `always` abilities. Only one
    that `has_borne` a card can have one attached.
    """

    keywords: I64
    own_keywords: I64
    damage: I32
    counters: I32
    id: I16
    card: I16
    printed: I16
    before: I16
    after: I16
    bearer: I16
    foe: I16
    felled_by: I16
    side: U8
    owner: U8
    zone: U8
    lane: U8
    site: U8
    seen_by: U8
    felled_how: U8
    first_seen: U8
    in_play: bool
    face_down: bool
    exhausted: bool
    defending: bool
    is_new: bool
    switched: bool
    attacks: U8
    silenced: bool
    altered: bool
    is_changed: bool
    is_attacking: bool
    is_blocked: bool
    strikes_first: bool
    is_doomed: bool
    was_played: bool
    has_borne: bool


class Pile(Record):
    """`last` is the top."""

    first: I16
    last: I16
    count: I16


class Player(Record):
    """`side` is their deck's place in the match, and `after` is the next side that is not out.

    The pile of their SEAT is all that they have in play, and `crowds` counts that by zone and lane.
    A zone's `open_lanes` have a bit for each with room for another card.
    `fate` is an ending plus one: positive if a step has made them win, and negative if lose.
    `watched` has a bit for each event that anything of theirs might notice, and maybe more.
    In a long turn their life has gone from `life_before` to its `lowest`, by so many new `lows`.
    The last came at the ability `low_at`. This turn's attacks have got so far `past_guard`.
    """

    watched: I64
    side: U8
    seat: U8
    after: U8
    is_out: bool
    fate: I8
    rounds: I16
    lows: I16
    low_at: I16
    life_before: I32
    lowest: I32
    past_guard: I32
    tallies: Annotated[Array[I32], MAX_NUMBERS]
    supply: Annotated[Array[I32], MAX_NUMBERS]
    piles: Annotated[Array[Pile], MAX_ZONES]
    crowds: Annotated[Array[I16], MAX_ZONES * MAX_LANES]
    open_lanes: Annotated[Array[U8], MAX_ZONES]


class Site(Record):
    """The piece that it is, if any, is the `holder` of a `card`. The rest are its creatures' sums.

    `room` is the area that they leave, so with no holder it is below 0.
    """

    holder: I16
    card: I16
    creatures: I16
    colour: I32
    room: I32
    guard: I32
    attack: I32


Sites = Annotated[List[Site], STRANDED + 1]
"""One side's, by number."""
SiteNumbers = Annotated[List[U8], STRANDED + 1]


class Job(IntEnum):
    DONE = 0
    FIRE = auto()
    ACTIVATE = auto()
    STEPS = auto()
    RESOLVE = auto()
    ANSWERS = auto()
    COMBAT = auto()
    START = auto()
    BEGIN_TURN = auto()
    END_PHASE = auto()
    END_TURN = auto()
    PLANS = auto()
    STAND = auto()
    # Between these two lie the abilities of the traps of which one may be sprung.
    SPRING = auto()
    SPRUNG = auto()


class Task(Record):
    """Something that has yet to be done, for a `side`. Its `stage` says how far it has got.

    An ability has its `holder`, its `trigger`, and the `aim` that the action named. It `notices` an
    event that happened to another. One that `needs_play` is dropped if its card goes, unless it
    `follows` another of the same text that has had its turn.
    In the position's `picked` lie its `it`, from `it_at`, then its `rest`, then what the present
    step has found, of which it acts on those from `targets_at`.
    A step that brings cards has so many `left`, and lists those that came up to `came_at`.
    A card that resolves has a `cause` and a `source`. It `is_open` while it can be cancelled.
    """

    job: U8
    stage: U8
    side: U8
    cause: U8
    notices: bool
    needs_play: bool
    follows: bool
    is_open: bool
    option: I16
    holder: I16
    source: I16
    trigger: I16
    aim: I16
    ability: I16
    it_at: I16
    rest_at: I16
    found_at: I16
    targets_at: I16
    came_at: I16
    left: I16
    step: I32
    amount: I32


class Effect(IntEnum):
    STAT = auto()
    GIVEN = auto()
    REMOVED = auto()
    BORROWED = auto()
    TALLY = auto()


class Change(Record):
    """Something about a piece. A brief one `ends` as that side's turn begins, or with this turn."""

    piece: I16
    effect: U8
    index: U8
    ends: U8
    amount: I32


Changes = Annotated[List[Change], MAX_CHANGES]
Pieces = Annotated[List[Piece], MAX_PIECES]
Picked = Annotated[List[I16], MAX_PICKED]
Tasks = Annotated[List[Task], MAX_TASKS + 1]


class Question(IntEnum):
    NONE = 0
    ACTION = auto()
    ANSWER = auto()
    ATTACKERS = auto()
    BLOCKERS = auto()
    TARGET = auto()
    MAY = auto()
    CHOICE = auto()
    AMOUNT = auto()
    POSITION = auto()
    ARRIVAL = auto()
    SPRING = auto()


class Position(Record):
    """The player `to_move` is asked a `question`. Most are the top task's, and it gets the `reply`.

    For a target, `wanted` more are chosen from `picked`, from `options_at`. Those from `chosen_at`
    have been. For a choice or an amount, `wanted` counts the options.

    The pieces from `dealt` on were created in play. A position is `unsettled` if something may
    follow by itself, as it always may under a fickle aura, and `to_recount` has a bit for each side
    whose supplies may have changed.
    `lent` is what `always` abilities give, `departed` the last numbers of cards that left play in
    this action, and `used` the abilities that have had their once in this turn. Answers and
    choices are not among the `actions_taken`. `damaged` has a bit for each side with any to heal.
    """

    chance: Dice
    heard: I64
    last_action: I64
    actions_taken: I32
    turn: I32
    life_moved_on: I32
    abilities_resolved: I32
    reply: I32
    wanted: I32
    chosen_at: I16
    options_at: I16
    dealt: I16
    phase: U8
    on_turn: U8
    to_move: U8
    question: U8
    players_left: U8
    winner: I8
    ending: U8
    may_stop: bool
    has_attacked: bool
    unsettled: bool
    has_auras: bool
    has_face_down: bool
    has_searched_decks: bool
    damaged: U8
    to_recount: U8
    may_end: bool
    positions_due: bool
    in_trap: bool
    is_looping: bool
    has_changed: bool
    still_turns: U8
    players: Annotated[List[Player], MAX_SEATS]
    sites: Annotated[Array[Sites], MAX_SEATS]
    laid: Annotated[List[U8], MAX_CARDS * MAX_SEATS]
    pieces: Pieces
    bonuses: Annotated[List[I32], MAX_PIECES * MAX_STATS]
    tasks: Tasks
    later: Tasks
    picked: Picked
    attackers: Annotated[List[I16], MAX_PIECES]
    brief: Changes
    lent: Changes
    departed: Changes
    used: Changes


Actions = Annotated[List[I64], MAX_ACTIONS]
Abilities = Annotated[List[I16], 2_048]


class Target(Record):
    piece: I16
    group: I16


class OwnRules(Record):
    """A game's Python. The function at work is a `side`'s, for the text of a `holder`.

    The first `fault` is kept, with its `line`, as is which moves have been `made`.
    """

    program: Callback
    side: U8
    holder: I16
    rounds: I32
    fault: U8
    line: I32
    made: Annotated[Array[bool], MAX_FUNCTIONS]


class Scratch(Record):
    """Room to work in. Between steps it keeps only which abilities fired, and the last.

    `stopped` abandons the games. Another thread may set it.
    """

    stopped: bool
    own: OwnRules
    values: Annotated[Array[I64], MAX_TERMS]
    last_fired: I64
    abilities: Abilities
    pieces: Annotated[Array[I16], MAX_PIECES]
    attackers: Annotated[Array[I16], MAX_PIECES]
    targets: Annotated[Array[Target], MAX_PIECES]
    open_sites: SiteNumbers
    copies: Annotated[Array[I16], MAX_CARDS]
    fired: Annotated[Array[bool], MAX_ABILITIES]
    actions: Actions


class Game(Bundle):
    setup: Setup
    board: Position
    scratch: Scratch

    rules = Shortcut[Rules]("setup.rules")
    cards = Shortcut[List[Card]]("setup.cards")
    abilities = Shortcut[List[Ability]]("setup.abilities")
    steps = Shortcut[List[Step]]("setup.steps")
    selectors = Shortcut[List[Selector]]("setup.selectors")
    players = Shortcut[List[Player]]("board.players")
    sites = Shortcut[Array[Sites]]("board.sites")
    pieces = Shortcut[List[Piece]]("board.pieces")
    tasks = Shortcut[List[Task]]("board.tasks")
    picked = Shortcut[List[int]]("board.picked")
