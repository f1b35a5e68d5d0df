"""The legal actions as a person is offered them, in the names that their own view gives."""

from decklab.engine.records import actions
from decklab.engine.records.actions import Move
from decklab.engine.records.position import STRANDED, Game, Piece, Question
from decklab.engine.records.program import NONE
from decklab.engine.records.reading import are_copies, card_of, cards_in, is_player, names_position
from decklab.engine.records.setup import HAND
from decklab.engine.story.cast import BookCast
from decklab.engine.story.drawing import attacked_piece, is_laid_out
from decklab.engine.story.faces import Faces
from decklab.engine.story.naming import Naming
from decklab.engine.story.prompts import Prompts
from decklab.engine.story.scene import Offer, Spot, area_key

_DONE = {
    Question.ANSWER: "Do not answer",
    Question.SPRING: "Spring nothing",
    Question.ATTACKERS: "Send no more attackers",
    Question.BLOCKERS: "Block no more",
    Question.TARGET: "Choose no more",
}


class Offers:
    """For the player to move in the present position."""

    def __init__(self, game: Game, cast: BookCast, faces: Faces) -> None:
        self._game, self._cast, self._book, self._faces = game, cast, cast.book, faces
        self._side, self._question = game.board.to_move, game.board.question
        self._naming, self._prompts = Naming(game, cast, self._side), Prompts(game, cast)

    def offer(self, action: int) -> Offer:
        pieces, option = self._game.pieces, actions.option_of(action)
        subject, target = pieces[actions.subject_of(action)], pieces[actions.target_of(action)]
        match Move(actions.move_of(action)):
            case Move.DONE:
                return Offer(self._done())
            case Move.REPLY:
                return Offer(self._prompts.reply(option))
            case Move.CHOOSE:
                return self._at(f"{self._prompts.verb()} {self._name(target)}", target)
            case Move.PLAY:
                return self._play(subject, target, option)
            case Move.SWITCH:
                return self._switch(subject, action)
            case Move.ACTIVATE:
                return self._activate(subject, target, action)
            case Move.ATTACK | Move.BLOCK as move:
                aim = pieces[attacked_piece(self._game, target)]
                text = f"{move.name.capitalize()} {self._name(aim)} with {self._name(subject)}"
                return self._at(text, subject, aim.id)
        return self._at(f"Reveal {self._name(subject)}", subject)

    def _done(self) -> str:
        phase, phases = self._game.board.phase, list(self._book.phases)
        if self._prompts.is_swapping:
            return "Keep the rest"
        if self._question != Question.ACTION:
            return _DONE[Question(self._question)]
        return "End the turn" if phase + 1 == len(phases) else f"End the {phases[phase]} phase"

    def _play(self, piece: Piece, target: Piece, how: int) -> Offer:
        game, card, lane = self._game, card_of(self._game, piece), how & actions.LANE
        text = f"Play {self._name(piece)}" + " face down" * bool(how & actions.FACE_DOWN)
        if names_position(game, card):
            text += f" in {'defense' if how & actions.DEFENDING else 'attack'} position"
        place: Spot | None = None
        if card.needs_site:
            sites, number = game.sites[self._side], how >> actions.SITE_SHIFT
            if number < sites.count and (sites[number].holder or sites[number].creatures):
                site = self._naming.site(self._side, number)
                text += f" {'on' if card.is_creature else 'under'} {site}"
                text += f", aimed at {self._name(target)}" if target.id else ""
                return self._at(text, piece, self._site(number))
        elif card.goes_to != NONE:
            text += f" in lane {lane + 1}" * (game.rules.zones[card.goes_to].lanes > 1)
            place = area_key(self._side, self._cast.numbering.zones[card.goes_to], lane)
        if target.id:
            return self._at(f"{text} on {self._name(target)}", piece, self._aim(target))
        return self._at(text, piece, place)

    def _switch(self, piece: Piece, action: int) -> Offer:
        if self._book.sites:
            number = actions.site_of(action)
            text = f"Move {self._name(piece)} to {self._naming.site(self._side, number)}"
            return self._at(text, piece, self._site(number))
        position = "defense" if actions.option_of(action) else "attack"
        if self._question != Question.ACTION:
            return Offer(f"{position.capitalize()} position")
        return self._at(f"Switch {self._name(piece)} to {position} position", piece)

    def _activate(self, piece: Piece, target: Piece, action: int) -> Offer:
        if self._question == Question.SPRING:
            return self._at(f"Spring {self._name(piece)}", piece)
        if actions.is_own_move(action):
            return self._own_move(action)
        origin, name = self._cast.origins[actions.option_of(action)], self._name(piece)
        used = origin.rule or (f"{origin.keyword} with {name}" if origin.keyword else name)
        aim = f" on {self._name(target)}" if target.id else ""
        brief = f"Use {used}{aim}"
        text = f"{brief} ({self._prompts.ability_in_english(origin)[:-1]})"
        if is_player(piece):  # A rule has no card, so it is found on the card that it is used on.
            offer = self._at(text, target) if target.id else Offer(text)
        else:
            offer = self._at(text, piece, self._aim(target))
        return offer._replace(brief=brief)

    def _own_move(self, action: int) -> Offer:
        move, chosen, number = self._cast.parts_of_move(action)
        text, pieces = move.text, [self._game.pieces[at] for at in chosen.values()]
        words: dict[str, object] = dict(zip(chosen, map(self._name, pieces), strict=True))
        words[text.player] = self._cast.names[self._side]
        words[text.number] = number + bool(text.lane_of)
        told = text.sentence.format_map(words)
        if not pieces:
            return Offer(told)
        lane = area_key(self._side, text.lane_of, number) if text.lane_of else None
        return self._at(told, pieces[0], self._aim(pieces[1]) if pieces[1:] else lane)

    def _at(self, text: str, source: Piece, target: Spot | None = None) -> Offer:
        """In a pile, each copy stands for the card. One that is not laid out is shown."""
        if not self._is_on_show(source):
            is_seen = self._naming.sees(source)
            return Offer(
                text, (), target, self._faces.of(source, self._naming) if is_seen else None
            )
        if source.in_play:
            return Offer(text, [source.id], target)
        board, pile = self._game.board, cards_in(self._game, source.side, source.zone)
        copies = [at.id for at in pile if at.id == source.id or are_copies(self._game, source, at)]
        if self._question == Question.TARGET:
            left = list(self._game.picked)[board.options_at :]
            copies = [at for at in copies if at in left]
        return Offer(text, copies, target)

    def _aim(self, target: Piece) -> Spot | None:
        return target.id if target.id and self._is_on_show(target) else None

    def _is_on_show(self, piece: Piece) -> bool:
        if piece.in_play:
            return True
        zone = self._cast.numbering.zones[piece.zone]
        is_laid = zone in self._book.zones and is_laid_out(self._book, zone)
        is_held = (piece.zone, piece.side) == (HAND, self._side)
        return (is_laid or is_held) and self._naming.sees(piece)

    def _site(self, number: int) -> Spot:
        assert self._book.sites
        holder: int = self._game.sites[self._side][number].holder
        return holder or area_key(self._side, self._book.sites.zone, number)

    def _name(self, piece: Piece) -> str:
        name, card = self._naming.name(piece, "yourself"), card_of(self._game, piece)
        if not (piece.in_play and card.needs_site and card.is_creature):
            return name
        if piece.site >= STRANDED:
            return f"{name} (stranded)"
        return f"{name} (on {self._naming.site(piece.side, piece.site)})"
