"""Everything a balance report says, as one JSON document."""

from collections.abc import Sequence

from decklab.analysis.card_rates import RATES, card_rates
from decklab.analysis.field import play_field
from decklab.analysis.health import game_lengths, seat_advantage
from decklab.analysis.results import Json
from decklab.analysis.study import Study
from decklab.analysis.validation import describe_deck
from decklab.analysis.verdicts import Band
from decklab.cards.deck import Deck


def study_balance(study: Study, listed: Sequence[Deck]) -> Json:
    band = Band()
    field = play_field(study, band)
    rates = card_rates(field)
    return {
        "game": study.rules.name,
        "title": study.pool.schema.title,
        "pool": study.pool.name,
        "band": [band.low, band.high],
        "decks": [
            {"name": deck.name, **field.deck_score(index).to_dict()}
            for index, deck in enumerate(study.decks)
        ],
        "matchups": field.matchup_rows(band),
        "cards": [
            {
                **card.to_dict(),
                "label": study.pool.label(card),
                **rates.get(card.id, dict.fromkeys(RATES)),
            }
            for card in study.pool.cards
            if study.rules.is_shuffled(card)
        ],
        "legality": [describe_deck(deck) for deck in listed],
        "first_player": seat_advantage(field, band),
        "health": game_lengths(field),
    }
