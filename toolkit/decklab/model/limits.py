"""The sizes decklab accepts. The compiled engines' fixed-size records are cut to fit them."""

MAX_FILE_BYTES = 20 * 1024 * 1024
MAX_POOL_CARDS = 10_000
MAX_POOL_DECKS = 200
MAX_DECK_SIZE = 100
MAX_STAT = 9_999
MAX_TEXT = 4_000  # Characters of rules text in one cell.
MAX_PACK_SIZE = 40
MAX_PACKS = 100
MAX_DRAFTERS = 16
MAX_CARDS_IN_EVENTS = 1_000

# These bound the work of reading. They are far above anything the limits above can need.
MAX_COUNT = 9_999  # Copies on one line of a deck list; whether that is legal is the game's affair.
MAX_LINES = 2_000_000  # Blank ones too: a spreadsheet may export all its 1,048,576 rows.
MAX_ROWS = 50_000  # Rows or lines that hold something.
MAX_COLUMNS = 1_000
MAX_CELLS = 2_000_000  # From A1 to the last filled row and column, over all of a workbook's sheets.
MAX_RULES_BYTES = 64 * 1024
MAX_RULE_LENGTH = 1_000
