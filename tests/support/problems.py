"""Asserting on what the deck checks say."""

from decklab.decks.legality import check_deck, is_legal


def assert_one_problem(deck, code, line, *phrases, severity="error"):
    (problem,) = check_deck(deck)
    assert (problem.code, problem.severity, problem.line) == (code, severity, line)
    assert problem.file == str(deck.path)
    for phrase in phrases:
        assert phrase in problem.message
    assert is_legal(deck) == (severity != "error")
