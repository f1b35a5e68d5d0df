"""Keeps some built decks, and the ratings of the cards in them, up to date as a pool is edited."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from operator import sub
from random import Random
from statistics import median

from decklab.decks.legality import is_legal
from decklab.model.card import Card
from decklab.model.pool import Deck
from decklab.optimize.decks.constraints import Constraints
from decklab.optimize.metagame.ratings import Ratings, Trial
from decklab.optimize.metagame.revision import Edit, Revision
from decklab.optimize.metagame.rivals import Rivals
from decklab.optimize.patches.pacing import Pacing
from decklab.run.match import derive_seed
from decklab.studies.efforts import RatingPlan

_NOTABLE_LEAD = 0.8
_TRIED = 0.4  # The share of trials in which a card that stands out has another number.

_Versions = Mapping[str, list[tuple[Edit, Card]]]


class Rounds:
    """The `revision` is the latest at any moment, so that an interrupted search keeps it."""

    def __init__(
        self, revision: Revision, starts: Iterable[Deck], size: int, plan: RatingPlan
    ) -> None:
        self.revision, self.size, self._plan = revision, size, plan
        self._space, self._study = revision.space, revision.space.study
        self._rng = Random(derive_seed(self._study.seed, "rounds"))
        self.rivals = Rivals(starts, Constraints.of(revision.pool, size), plan.decks, self._rng)
        self.ratings = Ratings(self._space.parameters, size, plan.games)
        self.pacing = Pacing(self._space)

    def rate(self, stage: str) -> None:
        """Play varied copies of the built decks, and then improve those by what was learned."""
        decks, versions = self.rivals.decks, self._versions()
        each = self._study.effort.blocks(self._plan.trials, parts=len(decks))
        trials = [at for built in range(len(decks)) for at in self._trials(built, each, versions)]
        self._rng.shuffle(trials)
        if pairs := list(zip(trials[::2], trials[1::2], strict=False)):
            self.ratings.learn(self._study, decks, pairs, stage)
            self.rivals.improve(self.ratings)

    def leads(self) -> dict[str, float]:
        """How far each card is ahead of the middle one, as that was before any edit.

        The middle of today sinks with each card that is weakened, and would drag the rest down.
        """
        strengths, added = self.rivals.strengths(self.ratings), defaultdict[str, float](float)
        for number, change in enumerate(self.revision.patch):
            target = self._space.parameters[number]
            added[target.card.id] += change // target.step * self.ratings.of_step(number).mean
        middle = median(strength - added[card_id] for card_id, strength in strengths.items())
        return {card_id: strength - middle for card_id, strength in strengths.items()}

    def make(self, edit: Edit) -> bool:
        """Unless it is not allowed."""
        return self.revision.allows(edit) and self.take(self.revision.after(edit))

    def take(self, revision: Revision) -> bool:
        """Unless it leaves some built deck with no simple way to be legal."""
        if not self.rivals.keep_to(Constraints.of(revision.pool, self.size)):
            return False
        for number, change in enumerate(map(sub, revision.patch, self.revision.patch)):
            if change:
                self.ratings.note_edit(number, change // self._space.parameters[number].step)
        self.revision = revision
        return True

    def _versions(self) -> _Versions:
        """Each card that stands out, after each step that may bring it nearer to the middle."""
        leads, versions = self.leads(), defaultdict(list)
        for number, target in enumerate(self._space.parameters):
            card, lead = target.card, leads.get(target.card.id, 0)
            for way in (1, -1) if abs(lead) > _NOTABLE_LEAD else ():
                patch = self.revision.after(edit := Edit(card.id, number, way)).patch
                is_open = self._space.is_in_range(number, patch[number])
                if is_open and way * target.parameter.way * lead <= 0:
                    versions[card.id].append((edit, self._space.edited(patch).get(card.id, card)))
        return versions

    def _trials(self, built: int, count: int, versions: _Versions) -> Iterator[Trial]:
        """One step to a card, or too few trials would have the card as it is."""
        rng = self._rng
        for deck in self.rivals.varied(built, count):
            stepped = [at for at in deck.counts if at in versions and rng.random() < _TRIED]
            taken = [rng.choice(versions[card_id]) for card_id in stepped]
            if is_legal(trial := deck._detached(edits=(card for _, card in taken))):
                yield Trial(built, trial, {edit.number: edit.steps for edit, _ in taken})
