"""Former home of these names. Import them from `decklab.formats`."""

from decklab.formats.assignments import parse_assignments as parse_assignments
from decklab.formats.assignments import parse_changes as parse_changes
from decklab.formats.rules_toml import read_rules as read_rules
