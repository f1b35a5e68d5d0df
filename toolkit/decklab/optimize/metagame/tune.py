"""`tune --goal meta`: a pool in which several decks are good, and most cards have a place."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from statistics import median_low

from decklab.decks.legality import is_legal
from decklab.model.pool import Deck, Pool
from decklab.optimize.decks.constraints import Constraints
from decklab.optimize.decks.likeness import shared_copies
from decklab.optimize.decks.meta import Metagame, MetaSearch
from decklab.optimize.decks.variety import WORTH_PLAYING
from decklab.optimize.metagame.deck_rules import DeckRule, copy_limit, least_size
from decklab.optimize.metagame.flattening import flatten, mend
from decklab.optimize.metagame.revision import Revision
from decklab.optimize.metagame.rounds import Rounds
from decklab.optimize.patches.space import Limits, PatchSpace, points
from decklab.optimize.patches.tuned_pool import TunedLength, TunedMatchup, TunedPool
from decklab.run.match import derive_seed
from decklab.stats.verdicts import Band
from decklab.studies import efforts
from decklab.studies.field import Field, play_pairs
from decklab.studies.lengths import mean_length, turns_in
from decklab.studies.results import Internal, OmittedIfNone
from decklab.studies.study import Study

META = "meta"
FEWEST_DECKS, LEAST_SHARE_OF_CARDS = 3, 0.5


@dataclass(frozen=True)
class MetaShift:
    """Of decks of this `size`."""

    size: int
    before: Metagame
    after: Metagame


@dataclass(frozen=True)
class RefittedList:
    """Copies by the cards' labels, of a list that new limits had made illegal."""

    deck: Internal[Deck]
    name: str
    cut: Mapping[str, int]
    added: Mapping[str, int]


@dataclass(frozen=True)
class TunedMeta(TunedPool):
    meta: OmittedIfNone[MetaShift | None] = None
    refitted: Sequence[RefittedList] = ()


class MetaTuning:
    """Changes only the cards whose ids are `free`, and the rules of decks only if `with_rules`."""

    def __init__(
        self, study: Study, free: Collection[str], band: Band, limits: Limits, with_rules: bool
    ) -> None:
        self._study, self._band, self._limits, self._with_rules = study, band, limits, with_rules
        self._free = [card for card in study.cards if card.id in free]
        self._size = median_low(map(study.game.deck_size, study.decks))
        self._rules: list[DeckRule] = []
        self._rounds: Rounds | None = None

    def so_far(self) -> TunedMeta:
        study, revision = self._study, self._rounds.revision if self._rounds else None
        pool = revision.pool if revision else study.pool
        for rule in self._rules:
            pool = pool.with_rules(rule.options)
        lists = [(deck, self._fitted(deck, pool)) for deck in study.decks]
        return TunedMeta(
            pool=pool,
            band=self._band,
            goals=[META],
            seed=study.seed,
            players=study.players,
            points=points(revision.patch) if revision else 0,
            changes=[*(at.change for at in self._rules), *(revision.changes() if revision else [])],
            refitted=[_refitted(old, new) for old, new in lists if old.counts != new.counts],
        )

    def run(self) -> TunedMeta:
        study, search = self._study, self._search(self._study)
        before = after = search.explore()
        # Even a varied field may lean on cards that every deck takes.
        rounds = self._edit([at.deck for at in sorted(before.decks, key=lambda at: -at.share)])
        if (tuned := self.so_far()).changes:
            after = (search := self._search(study := self._study_of(tuned.pool))).explore()
        for number in range(efforts.META_MENDS):
            contenders = search.contenders()
            falls_short = any(score < WORTH_PLAYING for _, score in contenders)
            if not (falls_short and mend(rounds, contenders)):
                break
            study = self._study_of((tuned := self.so_far()).pool)
            known = [*(at.deck for at in after.decks if at.share), *(at for at, _ in contenders)]
            # Other games than those by which the edits were chosen.
            fresh = replace(study, seed=derive_seed(study.seed, "mend", number))
            after = (search := self._search(fresh, known)).explore()
        self._bar_small_decks(study, search)
        was = self._played(self._study)
        now = self._played(study) if tuned.changes else was
        rows = zip(now.matchups(self._band), was.matchups(self._band), strict=True)
        return replace(
            self.so_far(),
            confirmed=True,
            reached=self._is_healthy(after),
            matchups=[TunedMatchup(**vars(new), before=old.score.value) for new, old in rows],
            mean_turns=self._length(was, now),
            meta=MetaShift(self._size, before, after),
        )

    def _edit(self, built: Sequence[Deck]) -> Rounds:
        study, base = self._study, self._study.pool
        if self._with_rules and (rule := copy_limit(study, built)):
            self._rules.append(rule)
            base = base.with_rules(rule.options)
        space = PatchSpace(study, self._free, self._limits)
        revision = Revision.of(space, base, self._free, space.no_change)
        self._rounds = Rounds(revision, built, self._size, efforts.FLATTENING)
        flatten(self._rounds)
        return self._rounds

    def _study_of(self, pool: Pool) -> Study:
        lists = [self._fitted(deck, pool) for deck in self._study.decks]
        return replace(self._study, decks=lists).begun_anew(pool)

    def _bar_small_decks(self, study: Study, search: MetaSearch) -> None:
        """All that was gained is lost, if a smaller deck beats the mix."""
        if self._with_rules and (rule := least_size(study)):
            any_size = Constraints.of(study.pool, None)
            deck, score = search.best_reply("Smaller decks", any_size)
            if study.game.deck_size(deck) < rule.change.after and score.low > self._band.high:
                self._rules.append(rule)

    def _search(self, study: Study, known: Sequence[Deck] = ()) -> MetaSearch:
        limits, listed = Constraints.of(study.pool, self._size), [at.counts for at in study.decks]
        fitted = (limits.fitted(replace(deck, pool=study.pool), Random(0)) for deck in known)
        new = {tuple(at.counts.items()): at for at in fitted if at and at.counts not in listed}
        return MetaSearch(study, limits, list(new.values()))

    def _is_healthy(self, metagame: Metagame) -> bool:
        variety, reply = metagame.variety, metagame.best_reply
        assert variety and reply
        is_varied = variety.cards >= LEAST_SHARE_OF_CARDS * variety.pool_cards
        return (
            is_varied and len(variety.decks) >= FEWEST_DECKS and reply.score.low <= self._band.high
        )

    def _fitted(self, deck: Deck, pool: Pool) -> Deck:
        """Copies over a limit give way to the best cards of their type, those of the list first."""
        if not self._rounds or is_legal(replace(deck, pool=pool)):
            return replace(deck, pool=pool)
        limits = Constraints.of(pool, self._study.game.deck_size(deck))
        rivals, leads = self._rounds.rivals, self._rounds.leads()
        counts = Counter(deck.counts)
        for card_id in (counts - Counter(limits.most)).elements():
            counts[card_id] -= 1
            spare, type_ = limits.addable(Deck("", pool, counts)), pool.by_id[card_id].type
            ranks = {
                at.id: (at.type == type_, at.id in counts, leads.get(at.id, 0)) for at in spare
            }
            counts.update(sorted(ranks, key=ranks.__getitem__)[-1:])
        fitted = limits.fitted(Deck(deck.name, pool, counts), Random(0))
        # Too few of its kind may be left to fill it. The built decks are known to be legal.
        nearest = max(rivals.decks, key=partial(shared_copies, deck))
        return fitted or Deck(deck.name, pool, nearest.counts)

    def _played(self, study: Study) -> Field:
        pairs = study.meetings
        blocks = study.blocks(efforts.TUNE_SIDE_CHECK, parts=len(pairs))
        return play_pairs(study, "Confirming", pairs, [blocks] * len(pairs))

    def _length(self, was: Field, now: Field) -> TunedLength:
        before, after = (mean_length(turns_in(field).values()) for field in (was, now))
        wanted = self._study.pool.balance.length
        is_inside = not wanted or wanted[0] <= after.low <= after.high <= wanted[1]
        return TunedLength(before.value, after, wanted, is_inside)


def _refitted(old: Deck, new: Deck) -> RefittedList:
    def beyond(deck: Deck, other: Deck) -> dict[str, int]:
        more = Counter(deck.counts) - Counter(other.counts)
        return {new.pool.label(new.pool.by_id[at]): copies for at, copies in more.items()}

    return RefittedList(new, new.name, beyond(old, new), beyond(new, old))
