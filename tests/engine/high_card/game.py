"""The Python half of the smallest game. It borrows another game's card files."""

from dataclasses import replace

from decklab.games.hallowed_grounds.game import HallowedGrounds


class HighCard(HallowedGrounds):
    schema = replace(HallowedGrounds.schema, title="High Card")
    rules_module = f"{__package__}.rules"
    heuristic_module = learning_module = None
