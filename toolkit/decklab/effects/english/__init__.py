"""Any part of a parsed text in plain English, for any game."""

from decklab.effects.english.abilities import sentences
from decklab.effects.english.nouns import Nouns
from decklab.effects.english.setting import Setting
from decklab.effects.english.steps import steps_in_english

__all__ = ["Nouns", "Setting", "sentences", "steps_in_english"]
