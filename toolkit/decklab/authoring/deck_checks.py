"""A `game.py`'s own checks of a deck. They always run as plain Python."""

from collections.abc import Iterator

from decklab.authoring.loading import blaming, run_source
from decklab.errors import Problem
from decklab.model.design import deck_problem
from decklab.model.pool import Deck
from decklab.rulebook.script import Script


def own_problems(deck: Deck, script: Script) -> Iterator[Problem]:
    for declared in run_source(script.source, script.file).declarations:
        if declared.sort == "deck_check":
            with blaming(script.file):
                passes = bool(declared.function(deck))
            if not passes:
                yield deck_problem(
                    deck, "own-check", f"The deck breaks a rule: {declared.sentence}."
                )
