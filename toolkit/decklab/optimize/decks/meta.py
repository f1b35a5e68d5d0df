"""The decks that a pool leads to: the best reply to the present mix is added until none gains."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import count

from decklab.errors import InputError
from decklab.model.pool import Deck
from decklab.optimize.decks.build import NamedCard
from decklab.optimize.decks.constraints import Constraints
from decklab.optimize.decks.degenerate import DeckWarning, degenerate_warnings
from decklab.optimize.decks.opponents import Opponents
from decklab.optimize.decks.search import DeckSearch
from decklab.optimize.decks.variety import WORTH_PLAYING, Variety, variety_of
from decklab.stats.intervals import Estimate
from decklab.studies.efforts import META_CONFIRMATION, META_MATCHUPS, META_REPLY
from decklab.studies.field import Field, play_pairs
from decklab.studies.results import Inline, Internal, Score
from decklab.studies.study import Players, Study
from decklab.studies.validation import DeckEntry, deck_entries

MOST_REPLIES, MOST_KINDS = 6, 4
_SECOND_TRIES = 1  # One search climbs one kind of deck, and may have picked a poor one.
_WORTH_ADDING = 0.51
_STRONG_SHARE = 0.02


@dataclass(frozen=True)
class MixedDeck:
    """A deck and its share of the Nash mix. One that was not `found` was given."""

    deck: Internal[Deck]
    name: str
    share: float
    found: bool
    size: int
    cards: Sequence[DeckEntry]


@dataclass(frozen=True)
class Matchup:
    deck: str
    opponent: str
    score: Estimate


@dataclass(frozen=True, kw_only=True)
class Metagame:
    """Unless it is `confirmed`, nothing is known of how beatable the mix is."""

    confirmed: bool = False
    seed: int
    players: Inline[Players]
    decks: Sequence[MixedDeck]
    matchups: Sequence[Matchup]
    best_reply: Score | None = None
    settled: bool = False
    variety: Variety | None = None
    in_every_strong_deck: Sequence[NamedCard]
    in_no_strong_deck: Sequence[NamedCard]
    warnings: Sequence[DeckWarning] = ()


class MetaSearch:
    """Starts from a study's decks. Its matchups come from games that no search has seen.

    It takes up any `known` decks as if it had found them.
    """

    def __init__(self, given: Study, limits: Constraints, known: Sequence[Deck] = ()) -> None:
        self._given, self._limits, self._known = given, limits, known
        self._fell_short: list[tuple[Deck, float]] = []
        self._field = Field(given, {}, {})
        self._mix = [0.0] * len(given.decks)
        self._search: DeckSearch | None = None

    def run(self) -> Metagame:
        metagame = self.explore()
        warnings = degenerate_warnings(self._given, self._strong_decks(), self._limits.size)
        return replace(metagame, warnings=warnings)

    def explore(self) -> Metagame:
        """With no warnings, whose remedies take searches of their own."""
        self._extend(reduce(_with_deck, self._known, self._given))
        for added in count():
            reply, score = self.best_reply(f"Reply {added + 1}", self._limits)
            if score.low <= _WORTH_ADDING or added == MOST_REPLIES:
                break
            self._extend(_with_deck(self._field.study, reply))
        score = max([score, *self._add_other_kinds()], key=lambda at: at.value)
        return replace(
            self._metagame(),
            confirmed=True,
            best_reply=Score(score),
            settled=score.low <= _WORTH_ADDING,
            variety=self._variety(),
        )

    def _add_other_kinds(self) -> Iterator[Estimate]:
        """Best replies are much alike, so unlike decks are sought too. The mix stays as it is."""
        for number in range(1, MOST_KINDS + _SECOND_TRIES):
            study, mix, names = self._field.study, self._mix, self._variety().decks
            failed = [deck for deck, _ in self._fell_short]
            if len(names) >= MOST_KINDS or len(failed) > _SECOND_TRIES:
                return
            kinds = [at for at in study.decks if at.name in names]
            limits, stage = replace(self._limits, unlike=kinds), f"Another kind {number}"
            try:
                deck, score = self.best_reply(stage, limits, mix, tried=[*kinds, *failed])
            except InputError:  # The pool has too few cards for another.
                return
            yield score
            if score.value < WORTH_PLAYING:
                self._fell_short.append((deck, score.value))
            else:
                self._extend(_with_deck(study, deck), [*mix, 0.0])

    def contenders(self) -> list[tuple[Deck, float]]:
        """The best few unlike decks, worth playing or not, and their scores against the mix."""
        kinds = self._variety().decks
        scored = [*(at for at in self._against_mix() if at[0].name in kinds), *self._fell_short]
        return sorted(scored, key=lambda at: -at[1])[:MOST_KINDS]

    def so_far(self) -> Metagame:
        """The mix, and beside it the reply that was being sought."""
        metagame = self._metagame()
        sought = [self._mixed(self._search.best, share=0.0, found=True)] if self._search else []
        return replace(metagame, decks=[*metagame.decks, *sought])

    def best_reply(
        self, stage: str, limits: Constraints, mix: Sequence[float] = (), tried: Sequence[Deck] = ()
    ) -> tuple[Deck, Estimate]:
        study = self._field.study
        name = _next_name(study)
        opponents = Opponents(study, name, mix or self._field.nash_mix(only_if_sure=False))
        self._search = DeckSearch(opponents, limits, name, tried)
        reply = self._search.run(stage, META_REPLY)
        return reply, opponents.score(stage, reply, META_CONFIRMATION)

    def _extend(self, study: Study, mix: Sequence[float] = ()) -> None:
        """Play the matchups that a study adds to the field, and find the mix if none is given."""
        pairs = [pair for pair in study.pairs if pair not in self._field.tallies]
        blocks = study.blocks(META_MATCHUPS, parts=len(study.pairs))
        new = play_pairs(study, "Matchups", pairs, [blocks] * len(pairs))
        field = Field(study, {}, self._field.tallies | new.tallies)
        # In one statement, so that Ctrl-C never finds a field without its mix.
        self._field, self._mix, self._search = field, list(mix or field.nash_mix()), None

    def _strong_decks(self) -> list[Deck]:
        shares = zip(self._field.study.decks, self._mix, strict=True)
        return [deck for deck, share in shares if share >= _STRONG_SHARE]

    def _against_mix(self) -> Iterator[tuple[Deck, float]]:
        field = self._field
        for place, deck in enumerate(field.study.decks):
            others = ((at, share) for at, share in enumerate(self._mix) if at != place)
            lead = sum(share * (field.score(place, at).value - 0.5) for at, share in others)
            yield deck, 0.5 + lead

    def _variety(self) -> Variety:
        return variety_of(list(self._against_mix()), self._field.study.cards)

    def _mixed(self, deck: Deck, share: float, found: bool) -> MixedDeck:
        size = self._given.game.deck_size(deck)
        return MixedDeck(deck, deck.name, share, found, size, deck_entries(deck))

    def _metagame(self) -> Metagame:
        study, strong = self._field.study, self._strong_decks()
        names = [deck.name for deck in study.decks]
        cards = [NamedCard(card.id, study.pool.label(card)) for card in study.cards if strong]
        holders = {card: sum(card.id in deck.counts for deck in strong) for card in cards}
        return Metagame(
            seed=study.seed,
            players=study.players,
            decks=[
                self._mixed(deck, share, found=index >= len(self._given.decks))
                for index, (deck, share) in enumerate(zip(study.decks, self._mix, strict=True))
            ],
            matchups=[
                Matchup(names[one], names[other], self._field.score(one, other))
                for pair in self._field.tallies
                for one, other in (pair, pair[::-1])
            ],
            in_every_strong_deck=[card for card in cards if holders[card] == len(strong)],
            in_no_strong_deck=[card for card in cards if not holders[card]],
        )


def _next_name(study: Study) -> str:
    taken = {deck.name for deck in study.decks}
    return next(name for name in map("found-{}".format, count(1)) if name not in taken)


def _with_deck(study: Study, deck: Deck) -> Study:
    deck = replace(deck, name=_next_name(study))
    return replace(study, decks=[*study.decks, deck], agents=[*study.agents, study.agents[0]])
