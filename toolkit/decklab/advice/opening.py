"""What a report opens with: what is wrong with the game, and how many decks are worth playing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from decklab.advice.advice import Advice
from decklab.advice.best_deck import BestDeck
from decklab.advice.curbs import DOMINANT
from decklab.model.card import Card
from decklab.model.pool import Deck, Pool
from decklab.optimize.decks.constraints import Constraints
from decklab.optimize.decks.likeness import are_alike
from decklab.optimize.decks.variety import Variety, variety_of
from decklab.stats.verdicts import Band
from decklab.studies import efforts
from decklab.studies.field import Field, play_pairs
from decklab.studies.study import Study

_BEST = "the best deck"


@dataclass(frozen=True)
class Opening:
    """`patched_variety` is None if no edit is advised."""

    text: str
    variety: Variety
    patched_variety: Variety | None


def opening_of(
    field: Field,
    advice: Advice,
    best: BestDeck,
    broken: Sequence[Card],
    band: Band,
    has_lists: bool,
) -> Opening:
    study = field.study
    faults = list(_faults(field, best, broken, band, has_lists))
    text = f"{'; '.join(faults)}." if faults else "Nothing is badly wrong with this game."
    if has_lists and (best.patched or best).score.low > DOMINANT:
        text += " To stop such a deck takes more edits: use decklab tune --goal meta."
    built = [best.deck, *([best.patched.deck] if best.patched else []), *advice.built]
    after = _variety(study, advice.pool, best.patched.deck, built) if best.patched else None
    return Opening(text, _variety(study, study.pool, best.deck, built), after)


def _faults(
    field: Field, best: BestDeck, broken: Sequence[Card], band: Band, has_lists: bool
) -> Iterator[str]:
    """Clauses, the gravest first. Only the first begins with a capital."""
    study, is_first = field.study, not broken
    if broken:
        verb = "are" if broken[1:] else "is"
        yield f"{_joined([study.pool.label(card) for card in broken])} {verb} far too strong"
    if has_lists and best.score.low > DOMINANT:
        names = [study.pool.label(study.pool.by_id[at]) for at in best.carried_by]
        deck = f"a deck built around {_joined(names)}" if names else "a built deck"
        text = f"{deck} wins {best.score.value:.0%} of its games against the listed decks"
        yield f"A{text[1:]}" if is_first else text
        is_first = False
    rows = [row for row in field.matchups(band) if has_lists and row.verdict == "lopsided"]
    if worst := max(rows, key=lambda row: row.score.value, default=None):
        text = f"lists are uneven, with {worst.deck} at {worst.score.value:.0%} against "
        yield f"{'The' if is_first else 'the'} {text}{worst.opponent}"


def _joined(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def _variety(study: Study, pool: Pool, best: Deck, built: Sequence[Deck]) -> Variety:
    """The same decks are tried before and after, so that neither has had the longer search."""
    limits = Constraints.of(pool, None)
    distinct = {tuple(deck.counts.items()): Deck("", pool, deck.counts) for deck in built}
    found = [replace(at, name=f"built {n}") for n, at in enumerate(distinct.values(), 1)]
    lists = (replace(deck, pool=pool) for deck in study.decks)
    others = [at for at in (*lists, *found) if limits.allow(at) and not are_alike(at, best)]
    decks = [Deck(_BEST, pool, best.counts), *others]
    contest = replace(study, pool=pool, decks=decks, agents=[study.agents[0]] * len(decks))
    pairs = [(0, other) for other in range(1, len(decks))]
    blocks = contest.blocks(efforts.VARIETY, parts=len(pairs))
    played = play_pairs(contest, "Rivals of the best deck", pairs, [blocks] * len(pairs))
    scores = [0.5, *(played.score(other, 0).value for _, other in pairs)]
    return variety_of(list(zip(decks, scores, strict=True)), study.cards)
