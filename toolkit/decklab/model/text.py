"""Former home of these names. Import them from `spelling` and `escaping`."""

from decklab.model.escaping import file_stem as file_stem
from decklab.model.escaping import printable as printable
from decklab.model.escaping import quoted as quoted
from decklab.model.escaping import shortened as shortened
from decklab.model.escaping import spreadsheet_text as spreadsheet_text
from decklab.model.spelling import did_you_mean as did_you_mean
from decklab.model.spelling import fold as fold
from decklab.model.spelling import nearest as nearest
from decklab.model.spelling import one_line as one_line
