"""The Python half of the smallest game. It borrows another game's card files."""

from dataclasses import replace

from decklab.games.living_hell.game import LivingHell


class HighCard(LivingHell):
    schema = replace(LivingHell.schema, title="High Card")
    rules_module = f"{__package__}.rules"
    heuristic_module = learning_module = None
