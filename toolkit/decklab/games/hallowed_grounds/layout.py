"""Writes checked cards and rules into the compiled game's record."""

from collections.abc import Sequence

from decklab.engine.records import fill
from decklab.games.hallowed_grounds import schema
from decklab.games.hallowed_grounds.compiled import state
from decklab.model.card import Card
from decklab.model.schema import Rules

_TYPES = {schema.CASTLE: state.CASTLE, schema.GROUND: state.GROUND, schema.BRAVE: state.BRAVE}
_STATS = ("attack", "defense", "cost", "area", "capacity")


def lay_out(game: state.Game, rules: Rules, kinds: Sequence[Sequence[Card]]) -> None:
    switches = {name: rules[name] for name in state.Rules.dtype.names or () if name in rules}
    fill(game.rules, **switches, capacity_counts_all=rules["capacity_scope"] == "all")
    for place, cards in enumerate(kinds):
        _lay_out_deck(game.players[place], cards)


def _lay_out_deck(player: state.Player, cards: Sequence[Card]) -> None:
    colours = list(dict.fromkeys(card.text("colour") for card in cards))
    table = player.cards
    for kind, card in enumerate(cards):
        stats = {name: card.stat(name) for name in _STATS}
        fill(
            table[kind], type=_TYPES[card.type], colour=colours.index(card.text("colour")), **stats
        )
    player.castle = next(kind for kind, card in enumerate(cards) if card.type == schema.CASTLE)
    braves = [card for card in cards if card.type == schema.BRAVE]
    attack, cost = (sum(card.stat(name) for card in braves) for name in ("attack", "cost"))
    player.attack_per_area = attack / max(1, cost)
    player.typical_attack = attack / max(1, len(braves))
