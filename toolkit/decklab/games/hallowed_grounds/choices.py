"""The choices that the rules give a player. A report says which are hardly ever taken."""

from decklab.engine.narration import Choice

AT_CASTLE = Choice("attacks", "were aimed at a Castle")
AT_GROUND = Choice("attacks", "were aimed at a Ground")
AT_BRAVE = Choice("attacks", "were aimed at a Brave")
ATTACK = Choice("actions by Braves", "were attacks")
MOVE = Choice("actions by Braves", "were moves to another site")
TO_GROUND = Choice("Braves played", "went to a Ground")
TO_CASTLE = Choice("Braves played", "went to guard the Castle")
NEW_SITE = Choice("Grounds played", "opened a new site")
RESCUE = Choice("Grounds played", "rescued stranded Braves")

CHOICES = AT_CASTLE, AT_GROUND, AT_BRAVE, ATTACK, MOVE, TO_GROUND, TO_CASTLE, NEW_SITE, RESCUE
