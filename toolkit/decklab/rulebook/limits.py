"""The largest rulebook that decklab plays. The engine's records are cut to fit."""

MAX_SEATS = 4
MAX_TYPES = 32
MAX_STATS = 24
"""With the keywords that take a number."""
MAX_LABELS = 16
MAX_KEYWORDS = 45
"""With the traits, they are the bits of one word."""
MAX_ZONES = 20
"""With the four of every game."""
MAX_NUMBERS = 24
"""Of a player: life, resources and the rest."""
MAX_LANES = 8
MAX_PHASES = 12
MAX_RULES = 40
MAX_ENDINGS = 8
MAX_FUNCTIONS = 200
"""That a `game.py` declares as rules, with its events."""
MAX_MOVE_NUMBERS = 100
"""That a move may be made with."""
MAX_TURNS = 10_000
MAX_ABILITIES = 16
"""In one text."""
MAX_PARTS = 300
"""In one text: its steps, selectors, filters, sums and so on."""
MAX_DECK_CARDS = 104
"""With those that start outside the deck."""
MAX_DECK_TOKENS = 50
"""The different tokens that one deck can create."""
