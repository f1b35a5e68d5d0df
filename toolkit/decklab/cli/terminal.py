"""The former home of `render.terminal`."""

from decklab.render.terminal import say as say
