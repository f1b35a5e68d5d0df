"""A second table, on which moves are tried without touching the game."""

from decklab.engine.events import Cast
from decklab.engine.records.position import Question
from decklab.engine.records.reading import card_of, cards_in_play
from decklab.run.match import Match, derive_seed
from decklab.run.simulator import Simulator


class Sandbox(Simulator):
    def __init__(self, match: Match) -> None:
        super().__init__(match.pack())
        self.deal(0)
        self.narrator = match.game.narrator(self.game, Cast(match.decks))

    def imagine(self, position: bytes, number: int) -> None:
        """The position as it might be, for all that the player to move knows. No trap is sprung."""
        self.restore(position)
        game, seed = self.game, derive_seed(number, "imagined")
        self.deal_unseen(seed)
        game.board.chance.state = derive_seed(seed, "chance")
        for player in (at for at in game.players if at.side != game.board.to_move):
            for piece in cards_in_play(game, player):
                piece.silenced |= piece.face_down and not card_of(game, piece).is_creature

    def asks(self, place: int, question: Question) -> bool:
        board = self.game.board
        return not self.over and (board.to_move, board.question) == (place, question)
