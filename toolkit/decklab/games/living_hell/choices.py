"""The choices that the rules give a player. A report says which are hardly ever taken."""

from decklab.engine.narration import Choice

AT_PLAYER = Choice("attacks", "were aimed at the player")
AT_ATTACKER = Choice("attacks", "were aimed at a creature in attack position")
AT_DEFENDER = Choice("attacks", "were aimed at a creature in defense position")
IN_ATTACK = Choice("positions chosen", "were attack")
IN_DEFENSE = Choice("positions chosen", "were defense")

CHOICES = AT_PLAYER, AT_ATTACKER, AT_DEFENDER, IN_ATTACK, IN_DEFENSE
