"""Puts what some events showed into plain sentences."""

from collections.abc import Collection, Iterator, Sequence
from math import sqrt

from decklab.decks.pack_recipe import DRAFT
from decklab.stats.discoveries import discoveries
from decklab.stats.intervals import Estimate
from decklab.stats.verdicts import Band
from decklab.studies.balance.findings import Finding
from decklab.studies.limited.archetypes import Archetype, Theme
from decklab.studies.limited.bounds import percent_within
from decklab.studies.limited.cards import BOMB, UNPLAYED, CardRow
from decklab.studies.limited.luck import favourite
from decklab.studies.limited.moves import LUCK, NO_DECK, Move

TOO_MANY_WITHOUT_DECK = 0.01
SCARCE = 0.25
_DOMINANT, _TIMES_THE_OTHERS, _SHUNNED = 0.6, 2, 0.05
# Drafters share out a strong colour, so its decks may score no better. Its cards' ratings show it.
_STRONG_CARDS, _CARDS_OF_THEME = 0.01, 6
_FALSE_DISCOVERIES = 0.05
# Where no score is at stake, a finding ranks with one that has so much.
_SIZE_OF_UNPLAYED, _SIZE_OF_THEME, _SIZE_OF_DOMINANCE = 0.01, 0.06, 0.2
_SIZE_OF_LUCK, _BOMB_COPIES = 0.25, 2
_SIZE_OF_MOVE = 1  # What to do comes before what is wrong.


def about_cards(cards: Sequence[CardRow], unmovable: Collection[str]) -> Iterator[Finding]:
    """`unmovable` has the ids of the bombs for which no other rarity looks better."""
    for card in cards:
        if card.flag == BOMB and card.opening and card.rating:
            text = (
                f"{card.label} wins by being opened: each copy in a player's packs adds "
                f"{card.opening.change.as_points()} to their score."
            )
            if card.id in unmovable:
                text += " No other rarity looks better, so weaken it or leave it out."
            yield Finding(
                BOMB,
                card.label,
                text,
                _BOMB_COPIES * card.rating.value,
                card.rating,
                cards=[card.id],
            )
        elif card.flag == UNPLAYED:
            used = percent_within(card.play_rate or 0, card.intervals["play_rate"], 1)
            text = f"Hardly anyone plays {card.label}: {used} of its copies go into a deck."
            size = _SIZE_OF_UNPLAYED * (1 - (card.rating.value if card.rating else -1))
            yield Finding(UNPLAYED, card.label, text, size, card.rating, cards=[card.id])


def about_archetypes(archetypes: Sequence[Archetype]) -> Iterator[Finding]:
    band = Band()
    leads = [Estimate.normal(row.score.value - 0.5, row.score.error) for row in archetypes]
    are_sure = discoveries([lead.p_value for lead in leads], _FALSE_DISCOVERIES)
    for row, lead, is_sure in zip(archetypes, leads, are_sure, strict=True):
        if is_sure and (side := row.score.side(band.low, band.high)):
            word = "strong" if side > 0 else "weak"
            text = (
                f"The {row.name} decks are too {word}: they score {row.score.as_percent()}, "
                f"and are {percent_within(row.share, row.intervals['share'])} of all decks."
            )
            size = abs(lead.value) * sqrt(row.share)
            yield Finding(f"{word}-archetype", row.name, text, size, row.score)


def about_themes(themes: Sequence[Theme], kind: str) -> Iterator[Finding]:
    whose = "of tables open" if kind == DRAFT else "of players open"
    for theme in themes:
        others = [other.share for other in themes if other is not theme]
        is_in_most = others and theme.share >= max(_DOMINANT, _TIMES_THE_OTHERS * max(others))
        share = percent_within(theme.share, theme.intervals["share"])
        supplied = percent_within(theme.supplied, theme.intervals["supplied"])
        if theme.supplied < SCARCE:
            text = f"{theme.name} can hardly be built: {supplied} {whose} enough of it."
            yield Finding("unbuildable", theme.name, text, _SIZE_OF_THEME, None)
        elif is_in_most and theme.is_sought:
            text = (
                f"Everyone wants {theme.name}: it is in {share} of the decks, at least twice "
                "as many as any other theme."
            )
            yield Finding("dominant", theme.name, text, _SIZE_OF_DOMINANCE * theme.share, None)
        elif (rating := theme.cards.rating).low > 0 and rating.value >= _STRONG_CARDS:
            text = (
                f"The {theme.name} cards are too good: a copy adds {rating.as_points()} on average."
            )
            size = _CARDS_OF_THEME * rating.value
            yield Finding("strong-theme", theme.name, text, size, rating)
        elif theme.share < _SHUNNED:
            text = (
                f"Hardly anyone builds {theme.name}: {supplied} {whose} enough of it, "
                f"but it is in {share} of the decks."
            )
            yield Finding("shunned", theme.name, text, _SIZE_OF_THEME, None)


def about_packs(luck: Estimate, no_deck: Estimate) -> Iterator[Finding]:
    better = favourite(luck)
    text = (
        f"The decks that the packs give decide {luck.as_percent()} of a game's result. "
        f"In a typical match, the better deck scores {better.as_percent()}."
    )
    yield Finding(LUCK, "packs", text, luck.value * _SIZE_OF_LUCK, luck)
    if no_deck.low > TOO_MANY_WITHOUT_DECK:
        text = (
            f"{no_deck.as_percent()} of players get no workable deck. More packs or a smaller "
            "deck (limited_deck_size) would give them more to choose from."
        )
        yield Finding(NO_DECK, "packs", text, no_deck.value, no_deck)


def about_moves(moves: Sequence[Move]) -> Iterator[Finding]:
    for move in moves:
        if move.helps:
            text = f"Move {move.name} from {move.before} to {move.after}. {outcome_of(move)}"
            size = _SIZE_OF_MOVE + abs(move.change.value)
            yield Finding("rarity", move.name, text, size, move.change, cards=[move.id])


def outcome_of(move: Move) -> str:
    figure = {
        LUCK: "the share of a result that the packs decide",
        NO_DECK: "the share of players with no workable deck",
    }.get(move.aim, f"the chance of opening enough {move.subject}")
    what = f"With {' and '.join(move.alongside)} moved too, that" if move.alongside else "That"
    if not move.helps:
        return f"{what} did not clearly improve {figure} in the replayed events."
    was = percent_within(move.was, move.intervals["was"])
    becomes = percent_within(move.becomes, move.intervals["becomes"])
    return (
        f"{what} took {figure} from {was} to {becomes} in the replayed events: "
        f"by {move.change.as_points()}."
    )
