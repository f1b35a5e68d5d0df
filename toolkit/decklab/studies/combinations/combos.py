"""The study of combinations: a regression suggests, quick games sift, and the judge decides."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from decklab.model.card import Card
from decklab.run.match import derive_seed
from decklab.stats.discoveries import discoveries
from decklab.stats.intervals import Estimate
from decklab.studies.combinations.decks import copies_tried, models_of
from decklab.studies.combinations.experiment import TwoByTwo, try_pairs
from decklab.studies.combinations.screen import BLOCKS_IN_MATCH, promising_pairs
from decklab.studies.combinations.showing import Showing, showing_of
from decklab.studies.efforts import COMBO_CHECK, COMBO_SCREEN, COMBO_SIFTING
from decklab.studies.results import Internal, Score
from decklab.studies.study import Study

_MOST_SIFTED, _MOST_CHECKED = 5, 3
_LEAST_LEAD = 1  # In standard errors, to be worth the judge's games.
_MOST_CARDS = 120  # Pairs grow with the square, and each must be in some dozens of decks.
_MOST_MODELS, _MATCHES_FOR_MODEL = 40, 30
_FALSE_DISCOVERIES = 0.05
_STAGE = "Combinations"


@dataclass(frozen=True)
class Combo:
    """`gain` is the score `together`, less what the scores of each card `alone` promise.

    Those are of decks with so many `copies` of the cards, against the same decks with `neither`.
    """

    cards: list[str]
    labels: list[str]
    copies: list[int]
    gain: Estimate
    together: Score
    alone: list[Score]
    neither: Score
    game: Internal[Showing]

    @property
    def name(self) -> str:
        return " and ".join(self.labels)

    @property
    def text(self) -> str:
        return f"{self.name} are worth {self.gain.as_points()} more together than apart."


@dataclass(frozen=True)
class Unproven:
    """A pair that looked promising, and that the judge's games did not bear out."""

    name: str
    gain: Estimate


@dataclass(frozen=True)
class Combinations:
    """`combos` has the best first. They were sought among so many `cards`."""

    combos: list[Combo]
    unproven: Internal[list[Unproven]]
    cards: Internal[int]

    @property
    def text(self) -> str:
        count = len(self.combos)
        found = ("No combination was", "One combination was", f"{count} combinations were")
        text = f"{found[min(count, 2)]} found among {self.cards:,} cards"
        return text + ("." if count else ": no pair was surely worth more together than apart.")


def find_combinations(study: Study) -> Combinations:
    quick, rng = study.screening, Random(derive_seed(study.seed, _STAGE))
    cards, matches = _cards_to_pair(study, rng), quick.blocks(COMBO_SCREEN) // BLOCKS_IN_MATCH
    models = models_of(study, cards, min(_MOST_MODELS, 1 + matches // _MATCHES_FOR_MODEL), rng)
    pairs = promising_pairs(quick, f"{_STAGE}: varied decks", cards, models, matches)
    blocks = quick.blocks(COMBO_SIFTING, parts=len(pairs := pairs[:_MOST_SIFTED]))
    sifted = _best_first(try_pairs(quick, f"{_STAGE}: sifting", pairs, models, blocks))
    pairs = [at.pair for at in sifted if at.gain.value > _LEAST_LEAD * at.gain.error]
    pairs = pairs[:_MOST_CHECKED]
    blocks = study.blocks(COMBO_CHECK, parts=len(pairs))
    checked = _best_first(try_pairs(study, f"{_STAGE}: fresh games", pairs, models, blocks))
    are_sure = discoveries([at.gain.p_value for at in checked], _FALSE_DISCOVERIES)
    combos, unproven = [], []
    for tried, is_sure in zip(checked, are_sure, strict=True):
        if is_sure and _is_worth_having(tried):
            combos.append(_combo(study, tried))
        else:
            unproven.append(Unproven(" and ".join(map(study.pool.label, tried.pair)), tried.gain))
    return Combinations(combos, unproven, len(cards))


def _cards_to_pair(study: Study, rng: Random) -> list[Card]:
    """In order of id. Of a large pool, those of the first decks, and then any."""
    listed = (card for deck in study.decks for card, _ in deck.entries())
    cards = dict.fromkeys([*listed, *rng.sample(study.cards, len(study.cards))])
    usable = [c for c in cards if study.game.is_shuffled(c) and copies_tried(study.pool, c)]
    return sorted(usable[:_MOST_CARDS], key=lambda card: card.id)


def _best_first(results: Sequence[TwoByTwo]) -> list[TwoByTwo]:
    return sorted(results, key=lambda tried: -tried.gain.value)


def _is_worth_having(tried: TwoByTwo) -> bool:
    """Two bad cards are no combination for doing less harm together than they might."""
    _, first, second, both = (score.value for score in tried.scores)
    return tried.gain.value > 0 and both > min(first, second)


def _combo(study: Study, tried: TwoByTwo) -> Combo:
    neither, *alone, together = map(Score, tried.scores)
    return Combo(
        cards=[card.id for card in tried.pair],
        labels=[study.pool.label(card) for card in tried.pair],
        copies=[copies_tried(study.pool, card) for card in tried.pair],
        gain=tried.gain,
        together=together,
        alone=alone,
        neither=neither,
        game=showing_of(tried),
    )
