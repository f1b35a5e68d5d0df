"""What the card editor asks about one card: how it does in a deck, and what it should cost."""

from collections.abc import Iterator

from decklab.formats import Json
from decklab.model.card import Card
from decklab.render.cost import headline, meaning, reach_of
from decklab.studies import efforts
from decklab.studies.cost.curve import study_cost
from decklab.studies.cost.numbers import numbers_meant
from decklab.studies.cost.trials import trials_of
from decklab.studies.results import Score, to_json
from decklab.studies.study import Study


def trial(study: Study, card: Card) -> Iterator[Json]:
    """In the decks that suit it, or in one that is made for it: roughly, and then more sharply."""
    trials, own = trials_of(study, card), {deck.name for deck in study.decks}
    decks = [host.deck.name for host in trials.hosts if host.deck.name in own]
    for budget in (efforts.FIRST_SHIFTS, efforts.SHIFTS):
        (score,) = trials.scores(study, "Trying it", [card], budget)
        yield {**to_json(Score(score)), "id": card.id, "decks": decks, "can_drop": trials.can_drop}


def fair_cost(study: Study, card: Card, stat: str | None) -> Iterator[Json]:
    """`cell` is what to type into the column `stat`, if some value is fair."""
    curve = study_cost(study, card, numbers_meant(study.pool, card, stat))
    cell = None if curve.fair is None else curve.fair_cell or str(curve.fair)
    said = {"headline": headline(curve), "meaning": meaning(curve), "reach": reach_of(curve)}
    yield {**to_json(curve), **said, "cell": cell}
