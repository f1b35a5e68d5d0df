"""The sizes decklab accepts. The compiled engines' fixed-size records are cut to fit them."""

MAX_FILE_BYTES = 20 * 1024 * 1024
MAX_POOL_CARDS = 10_000
MAX_POOL_DECKS = 200
MAX_DECK_SIZE = 100
MAX_STAT = 9_999
