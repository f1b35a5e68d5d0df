"""The edits that a report advises because one built deck beats all the lists."""

from collections.abc import Sequence
from dataclasses import dataclass

from decklab.advice.best_deck import mean_copies
from decklab.model.pool import Deck
from decklab.optimize.metagame.curbing import curb
from decklab.optimize.metagame.deck_rules import copy_limit
from decklab.optimize.metagame.known_decks import Changes, KnownDecks
from decklab.optimize.metagame.revision import Revision
from decklab.optimize.metagame.rounds import Rounds
from decklab.optimize.patches.review import Review
from decklab.optimize.patches.space import Change, Patch, PatchSpace
from decklab.studies import efforts
from decklab.studies.study import Study

DOMINANT = 2 / 3
"""A search beats any lists by a little. A deck that surely scores over this calls for edits."""


@dataclass(frozen=True)
class Curbs:
    """`patch` has the edits to numbers, and those that it began with. `changes` are of any kind."""

    patch: Patch
    changes: Changes
    known: KnownDecks

    @property
    def besides_numbers(self) -> Changes:
        return tuple(change for change in self.changes if change.kind != "number")


def choose_curbs(space: PatchSpace, review: Review, start: Patch, built: Deck, most: int) -> Curbs:
    study, base = space.study, space.study.pool
    rule = None if base.balance.only_stats else copy_limit(study, [built])
    revision = Revision.of(
        space, base.with_rules(rule.options) if rule else base, study.cards, start
    )
    rounds = Rounds(revision, [built, *study.decks], study.game.deck_size(built), efforts.CURBING)
    met = curb(rounds, review, built, most - bool(rule)) if rounds.rivals.decks else [built]
    known = KnownDecks(study, met)
    earlier = tuple(space.changes(start))
    made = [*([rule.change] if rule else []), *rounds.revision.changes()]
    kept = known.helpful(tuple(at for at in made if at not in earlier), beside=earlier)
    cards = {change.id for change in (*earlier, *kept)}
    pairs = zip(space.parameters, rounds.revision.patch, strict=True)
    return Curbs(tuple(change * (at.card.id in cards) for at, change in pairs), kept, known)


def favourites(study: Study, built: Deck) -> list[str]:
    """The cards of which a built deck has more copies than any list has."""
    return [
        card_id
        for card_id, copies in built.counts.items()
        if all(copies > deck.counts.get(card_id, 0) for deck in study.decks)
    ]


def reason_for(change: Change, study: Study, built: Sequence[Deck], is_boost: bool) -> str:
    """The first of the `built` decks is the best one before any edit."""
    best = built[0]
    if change.kind == "rule":
        card, copies = max(best.entries(), key=lambda entry: entry[1])
        return (
            f"The best deck has {copies} copies of {study.pool.label(card)}, and no list has more "
            f"than {change.after} of any card. Weaken one card, and another would fill the deck."
        )
    held, listed = best.counts.get(change.id, 0), mean_copies(study, change.id)
    in_lists = f"the lists have {listed:.1f} on average" if listed else "no list has any"
    later = max(deck.counts.get(change.id, 0) for deck in built)
    if is_boost:
        return f"The best deck has {held or 'none'} of it, and {in_lists}. This lifts the lists."
    if held >= later or held > 2 * listed:
        return f"The best deck has {held} of it, and {in_lists}."
    return f"After the other edits, builders turn to it and take {later}, where {in_lists}."
