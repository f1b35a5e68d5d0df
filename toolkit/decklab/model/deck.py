"""Former home of `Deck`. Import it from `decklab.model.pool`."""

from decklab.model.pool import Deck as Deck
