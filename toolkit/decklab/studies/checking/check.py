"""Spreads the games over decks that hold every card, and sums up what they showed."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle
from random import Random

from decklab.decks.generation import generate_deck
from decklab.decks.legality import is_legal
from decklab.errors import InputError
from decklab.games.registry import game_of
from decklab.model.pool import Deck, Pool
from decklab.players.agents import parse_agent
from decklab.run.match import Match, derive_seed
from decklab.studies.checking.faults import Trial
from decklab.studies.checking.usage import Unused, Used
from decklab.studies.results import Internal

_MOST_DECKS = 200
_MOST_MATCHES, _FEWEST_GAMES = 200, 24
# Games whose views are compared at every decision, which takes a thousand times as long.
_VIEWED_SHARE, _MOST_VIEWED = 500, 20


@dataclass(frozen=True)
class DeckList:
    name: str
    cards: dict[str, int]


@dataclass(frozen=True)
class Fault:
    """It came up in so many `games`, first in that `index` of a matchup of these decks."""

    kind: str
    text: str
    games: int
    seed: int
    index: int
    decks: list[DeckList]


@dataclass(frozen=True)
class GameCheck:
    pool: Internal[str]
    decks: Internal[int]
    games: int
    decisions: int
    faults: list[Fault]
    never_used: list[Unused]


def check(pool: Pool, given: Sequence[Deck] | None, games: int, seed: int) -> GameCheck:
    rng = Random(seed)
    decks = list(given or _decks_of_every_card(pool, rng))
    if not decks:
        raise InputError(f"No legal deck can be made of the cards of {pool.name}.")
    count = max(1, min(_MOST_MATCHES, games // _FEWEST_GAMES))
    viewed = min(_MOST_VIEWED, 1 + games // _VIEWED_SHARE)
    used, decisions, counts, firsts = (
        Used(pool),
        0,
        Counter[str](),
        dict[str, tuple[str, Match, int]](),
    )
    for number, match in zip(range(count), _matches(decks, seed, rng), strict=False):
        trial = Trial(match)
        trial.play(games // count + (number < games % count), with_views=number < viewed)
        for kind, text, index in trial.faults:
            counts[kind] += 1
            firsts.setdefault(kind, (text, match, index))
        used.add(trial)
        decisions += trial.decisions
    faults = [
        Fault(
            kind,
            text,
            counts[kind],
            match.seed,
            index,
            [DeckList(at.name, dict(at.counts)) for at in match.decks],
        )
        for kind, (text, match, index) in firsts.items()
    ]
    return GameCheck(pool.name, len(decks), games, decisions, faults, used.the_rest())


def _decks_of_every_card(pool: Pool, rng: Random) -> Iterator[Deck]:
    """The pool's own that are legal, and then one around each card that none holds yet."""
    decks = list(filter(is_legal, pool.decks()))
    held = {card for deck in decks for card in deck.counts}
    yield from decks
    made = 0
    for card in pool.cards:
        is_due = card.id not in held and made < _MOST_DECKS
        if is_due and (deck := generate_deck(pool, card, rng, f"generated-{made + 1}")):
            held, made = held | set(deck.counts), made + 1
            yield deck


def _matches(decks: Sequence[Deck], seed: int, rng: Random) -> Iterator[Match]:
    """Each deck in turn, against others at random, with each number of players in turn."""
    game = game_of(decks[0].pool)
    sizes, agent = cycle(range(game.min_players, game.max_players + 1)), parse_agent("random")
    for number, (deck, size) in enumerate(zip(cycle(decks), sizes, strict=False)):
        seated = [deck, *rng.choices(decks, k=size - 1)]
        yield Match(seated, [agent] * size, derive_seed(seed, "check", number))
