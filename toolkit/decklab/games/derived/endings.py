"""What a rulebook's endings tell a report: which are stalls, and how far the score has to go."""

from decklab.effects import tree
from decklab.effects.words import LIFE
from decklab.rulebook.book import OTHER_ENDINGS, STALEMATE, Rulebook, endings_of

# A game with a lower limit is taken to be meant to reach it.
_LONG_GAME = 40


def stalls_of(book: Rulebook) -> tuple[str, ...]:
    end = book.end
    is_last_resort = end.tie_break and (end.win or end.lose) and end.turn_limit >= _LONG_GAME
    return *[STALEMATE] * end.stalemate, "unfinished", *["tie-break"] * bool(is_last_resort)


def usual_endings(book: Rulebook) -> tuple[str, ...]:
    """Those that its own keys give a game. A text that wins or loses one may add others."""
    end = book.end
    own = (name for name in endings_of(book) if name not in OTHER_ENDINGS)
    others = {"deck-out": book.empty_deck == "lose", "tie-break": end.tie_break is not None}
    return *own, *filter(others.get, others), "unfinished"


def score_span(book: Rulebook) -> tuple[int, str]:
    """The number and the words for it. It is 0 unless the score is life, or rises to a win."""
    score = book.end.score
    if score == LIFE and book.life:
        return book.life[0], "their starting life"
    for test in tree.every(tree.Comparison, tuple(book.end.win.values())):
        is_goal = test.left == tree.Tally(score, tree.YOU) and test.comparison in (">=", ">")
        if is_goal and isinstance(test.right, int):
            return test.right, f"the {test.right} {score} that it takes to win"
    return 0, ""
