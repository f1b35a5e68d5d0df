"""The whole study of sealed or draft events: the bots learn, and then fresh events are measured."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from decklab.errors import InputError
from decklab.formats import Json
from decklab.model.pool import Deck
from decklab.stats import clusters
from decklab.stats.intervals import Estimate
from decklab.studies.balance.findings import Finding, ranked
from decklab.studies.efforts import EVENTS
from decklab.studies.limited import findings
from decklab.studies.limited.archetypes import Archetype, Theme, archetype_names, archetypes, themes
from decklab.studies.limited.card_set import CardSet, collection
from decklab.studies.limited.cards import BOMB, CardRow, card_rows
from decklab.studies.limited.events import Events, Format, hold_events
from decklab.studies.limited.lessons import learn
from decklab.studies.limited.luck import favourite, luck_of_packs, unworkable
from decklab.studies.limited.moves import MOST_MOVES, Move, MoveTrials
from decklab.studies.limited.opening import WinsByOpening, wins_by_opening
from decklab.studies.limited.ratings import ratings
from decklab.studies.results import Inline, Internal, Score
from decklab.studies.study import Players, Study
from decklab.studies.validation import DeckEntry, deck_entries
from decklab.version import __version__

MOST_EXAMPLES = 6


@dataclass(frozen=True)
class Share:
    share: Estimate


@dataclass(frozen=True)
class Example:
    """A deck of middling strength for its archetype, and the cards that it was built from."""

    name: str
    archetype: str
    cards: list[DeckEntry]
    deck: Internal[Deck]
    owned: Internal[Deck]


@dataclass(frozen=True)
class Method:
    decklab: str
    rules: Json
    rules_to_show: Internal[Json]
    players: Inline[Players]
    effort: str
    seed: int
    games: Mapping[str, int]
    command: str = ""


@dataclass(frozen=True, kw_only=True)
class LimitedReport:
    """`events` counts the fresh ones that the figures come from. `luck` is as in `luck`."""

    game: str
    title: Internal[str]
    pool: str
    format: str
    events: int
    players: int
    pack: Mapping[str, float]
    packs: int
    deck_size: int
    wins_by_opening: WinsByOpening
    findings: list[Finding]
    moves: list[Move]
    cards: list[CardRow]
    archetypes: list[Archetype]
    themes: list[Theme]
    luck: Share
    favourite: Score
    no_deck: Share
    decks: list[Example]
    stats: Internal[Sequence[str]]
    scores: Internal[Sequence[float]]
    method: Method


def study_events(study: Study, format_: Format, cards: CardSet) -> LimitedReport:
    opinions, tried = learn(study, format_, cards)
    events = hold_events(study, "Events", format_, opinions, EVENTS)
    if not events.stakes.any():
        raise InputError(
            f"No game of the events was finished, so {study.pool.name} cannot be judged. See "
            "whether `decklab packs` gives cards from which a legal deck can be built."
        )
    entries, names = events.entries, archetype_names(events.entries)
    rated, luck = ratings(cards, [events, tried]), luck_of_packs(events)
    rows, theme_rows = card_rows(events, rated.cards), themes(events, rated.themes)
    kinds = archetypes(events, names)
    no_deck = clusters.share(unworkable(entries), np.ones(len(names)), entries.event_of)
    trials = MoveTrials(study, opinions, events)
    moves, unmovable = _moves(study, trials, rows, theme_rows, no_deck)
    found = [
        *findings.about_moves(moves),
        *findings.about_cards(rows, unmovable),
        *findings.about_archetypes(kinds),
        *findings.about_themes(theme_rows, format_.kind),
        *findings.about_packs(luck, no_deck),
    ]
    scored, at_stake = events.records
    return LimitedReport(
        game=study.game.name,
        title=study.pool.schema.title,
        pool=study.pool.name,
        format=format_.kind,
        events=entries.count,
        players=format_.players,
        pack=dict(format_.recipe.slots),
        packs=format_.recipe.packs,
        deck_size=cards.size,
        wins_by_opening=wins_by_opening(rows),
        findings=ranked(found),
        moves=moves,
        cards=rows,
        archetypes=kinds,
        themes=theme_rows,
        luck=Share(luck),
        favourite=Score(favourite(luck)),
        no_deck=Share(no_deck),
        decks=list(_examples(events, names, kinds)),
        stats=list(study.game.directions),
        scores=(scored[at_stake > 0] / at_stake[at_stake > 0]).tolist(),
        method=_method(study),
    )


def _moves(
    study: Study,
    trials: MoveTrials,
    cards: Sequence[CardRow],
    theme_rows: Sequence[Theme],
    no_deck: Estimate,
) -> tuple[list[Move], list[str]]:
    """The moves that were tried, and the ids of the bombs for which none was worth trying."""
    bombs = [row.id for row in cards if row.flag == BOMB][:MOST_MOVES]
    scarce = [row.name for row in theme_rows if row.supplied < findings.SCARCE][:MOST_MOVES]
    for_bombs = trials.for_bombs([study.pool.by_id[bomb] for bomb in bombs])
    for_decks = trials.for_lack_of_decks() if no_deck.low > findings.TOO_MANY_WITHOUT_DECK else []
    moves = [*for_decks, *for_bombs, *(move for at in scarce for move in trials.for_lack_of(at))]
    return moves, [bomb for bomb in bombs if all(move.id != bomb for move in for_bombs)]


def _examples(events: Events, names: np.ndarray, kinds: Sequence[Archetype]) -> Iterator[Example]:
    entries = events.entries
    cards, strengths = entries.bots.cards, entries.bots.strength(entries.decks)
    for number, kind in enumerate(kinds[:MOST_EXAMPLES], 1):
        players = np.flatnonzero(entries.has_deck & (names == kind.name))
        player = players[np.argsort(strengths[players], kind="stable")[len(players) // 2]]
        if deck := entries.lists[player]:
            owned = collection(cards.pool, entries.format.recipe, entries.held[player])
            yield Example(example_name(number), kind.name, deck_entries(deck), deck, owned)


def example_name(number: int) -> str:
    return f"example-{number}"


def _method(study: Study) -> Method:
    games = dict(study.runner.games_by_stage)
    rules = dict(study.pool.rules), dict(study.pool.rules_to_show)
    return Method(__version__, *rules, study.players, study.effort.name, study.seed, games)
