"""`packs`: one player's cards at a sealed event."""

from decklab.api import input_files
from decklab.decks.pack_recipe import SEALED, recipe_of, warn_about_rarities
from decklab.formats.decks.writer import deck_file
from decklab.formats.outputs import OutputFile, PathLike
from decklab.model.pool import Deck, Pool
from decklab.render.packs import packs_comment
from decklab.studies.limited.packs import OpenedPacks, packs_of_one_player
from decklab.studies.results import Result, Rows


class PacksResult(Result):
    figures: OpenedPacks
    cards = Rows()

    @property
    def owned(self) -> Deck:
        """For `build` and `validate`."""
        return self.figures.owned


def packs(pool: Pool, *, seed: int = 0, out: PathLike | None = None) -> PacksResult:
    """Open one player's packs. Another seed gives another player's."""
    recipe = recipe_of(pool, SEALED)
    warn_about_rarities(pool, recipe)
    opened = packs_of_one_player(pool, recipe, seed)
    if out is not None:
        file = OutputFile(out, input_files([], pool))
        file.write(deck_file(opened.owned, file.path.suffix, packs_comment(opened)))
    return PacksResult(opened)
