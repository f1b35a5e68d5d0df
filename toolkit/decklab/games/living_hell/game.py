"""Living Hell, as the rest of decklab sees it."""

from decklab.games.living_hell.ported import GAME as GAME
