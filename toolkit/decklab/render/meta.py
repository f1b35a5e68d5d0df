"""A metagame in the terminal."""

from collections.abc import Sequence
from pathlib import Path

from decklab.optimize.decks.build import NamedCard
from decklab.optimize.decks.meta import Metagame
from decklab.optimize.decks.variety import Variety
from decklab.render.players import played_by
from decklab.render.terminal import percent, print_table, say

_MOST_CARDS_LISTED = 40


def show_meta(metagame: Metagame, out: Path) -> None:
    decks = sorted(metagame.decks, key=lambda deck: -deck.share)
    rows = [[deck.name, str(deck.size), percent(deck.share)] for deck in decks]
    print_table(["Deck", "Cards", "Share of the mix"], rows)
    say()
    if reply := metagame.best_reply:
        state = "has settled" if metagame.settled else "is still moving"
        say(f"The best reply found scores {reply.score.as_percent()}, so the mix {state}.")
    else:
        say("Unconfirmed: the search was interrupted, and its last deck has not been measured.")
    if metagame.variety:
        say(variety_text(metagame.variety))
    say(f"In every strong deck: {_listed(metagame.in_every_strong_deck)}.")
    say(f"In none: {_listed(metagame.in_no_strong_deck)}.")
    for warning in metagame.warnings:
        say(f"Warning: {warning.text}", "yellow")
    say(played_by(metagame.players), "dim")
    say(f"Pool: {out}")


def variety_text(variety: Variety) -> str:
    count = len(variety.decks)
    decks = f"{count} unlike decks are" if count > 1 else "Only one kind of deck is"
    return f"{decks} worth playing, with {variety.cards} of the {variety.pool_cards} cards."


def _listed(cards: Sequence[NamedCard]) -> str:
    names = ", ".join(card.name for card in cards[:_MOST_CARDS_LISTED]) or "no card"
    unlisted = cards[_MOST_CARDS_LISTED:]
    return f"{names} and {len(unlisted)} more" if unlisted else names
