"""Any game with a rulebook, in words and pictures."""

from collections.abc import Iterable

from decklab.engine.events import Event
from decklab.engine.narration import Choice
from decklab.engine.outcomes import UNDECIDED
from decklab.engine.records.actions import is_own_move, site_of, subject_of, target_of
from decklab.engine.records.position import HOME, LONG_TURN, Game, Question
from decklab.engine.records.reading import card_of, is_player
from decklab.engine.records.setup import BLOCKERS, POSITIONS
from decklab.engine.records.sites import is_site
from decklab.engine.story import choices
from decklab.engine.story.cast import BookCast
from decklab.engine.story.drawing import Drawing, LaneTotal
from decklab.engine.story.faces import Faces
from decklab.engine.story.offers import Offers
from decklab.engine.story.phrases import Told, shortened
from decklab.engine.story.prompts import Prompts
from decklab.engine.story.scene import Offer, Scene
from decklab.engine.story.states import States
from decklab.formats import Json
from decklab.model.card import Card

_APPEARANCES = ("play", "spring", "create", "fetch")


class Narrator:
    """Reads a live `Game` bundle. Replays show and chart each player's `score_name`, if any."""

    def __init__(self, game: Game, cast: BookCast, lane_total: LaneTotal | None = None) -> None:
        self.game, self.cast, self._lane_total = game, cast, lane_total
        self._book, self._states = cast.book, States(game, cast)
        self.faces = Faces(game, cast)
        self.score_name = cast.book.end.score

    def state(self, seen_by: int | None = None) -> Json:
        """The whole position, or with a null for each card that one player may not see."""
        return self._states.state(seen_by)

    def action(self, action: int) -> Json:
        """What an action means in the present position."""
        return self._states.action(action)

    def label(self, place: int, card_id: str) -> str:
        """A player may hold a card of another's deck, which their own pool need not have."""
        pool = self.cast.decks[place].pool
        own = pool.by_id.get(card_id)
        return pool.label(own or next(card for card in self.cast.cards if card.id == card_id))

    def retold(self, events: list[Event]) -> list[Event]:
        """The events of one decision, as they are best told together."""
        return shortened(list(map(self._explained, events)))

    def _explained(self, event: Event) -> Event:
        """A card is told with its numbers and its text as it appears."""
        if event.type not in _APPEARANCES or event.card is None or not isinstance(event, Told):
            return event
        return event.with_note(self.faces.in_brief(self.cast.cards[event.card]))

    def choices(self, action: int) -> list[Choice]:
        """Those of the game's `choices` that an action makes in the present position."""
        game, told = self.game, self.action(action)
        if self._book.sites:
            return self._choices_among_sites(told["type"], action)
        if "position" in told:
            return [choices.POSITION[told["position"] == "defense"]]
        match told["type"], game.rules.combat.style:
            case "switch", _:
                return [choices.POSITION[not game.pieces[subject_of(action)].defending]]
            case "done", _ if game.board.question == Question.BLOCKERS:
                attackers = (game.pieces[at] for at in game.board.attackers)
                coming = (at for at in attackers if at.is_attacking)
                faced = (at for at in coming if game.pieces[at.foe].side == game.board.to_move)
                return [choices.BLOCKING[at.is_blocked] for at in faced]
            case "attack", style if style != BLOCKERS:
                target = game.pieces[target_of(action)]
                at_creature = choices.AT_POSITION[target.defending]
                at_creature = at_creature if style == POSITIONS else choices.AT_CREATURE
                return [choices.AT_PLAYER if is_player(target) else at_creature]
        return []

    def _choices_among_sites(self, type_: str, action: int) -> list[Choice]:
        game, made = self.game, choices.among_sites(self._book)
        card, site = card_of(game, game.pieces[subject_of(action)]), site_of(action)
        target = game.pieces[target_of(action)]
        match type_:
            case "move" if not is_own_move(action):
                return [made.move]
            case "attack" if is_player(target):
                return [made.attack, made.at_home]
            case "attack":
                return [made.attack, made.at_site if is_site(game, target) else made.at_creature]
            case "play" if card.needs_site and card.is_creature:
                return [made.to_home if site == HOME else made.to_site]
            case "play" if card.needs_site:
                sites = game.sites[game.board.to_move]
                return [
                    made.rescue if site < sites.count and sites[site].creatures else made.new_site
                ]
        return []

    def score(self, player: Json) -> int:
        return int(player["score"])

    def scene(self, seen_by: int | None = None) -> Scene:
        """The table as it is drawn for one player, or with every card seen."""
        return Drawing(self.game, self.cast, self.faces, seen_by, self._lane_total).scene()

    def prompts(self) -> Prompts:
        """What the player to move is asked in the present position."""
        return Prompts(self.game, self.cast)

    def offers(self, actions: Iterable[int]) -> list[Offer]:
        return list(map(Offers(self.game, self.cast, self.faces).offer, actions))

    def looping(self) -> list[Card]:
        """In a loop, the cards whose abilities have fired since this was last asked."""
        fired, origins = self.game.scratch.fired, self.cast.origins
        numbers = [at.card for ability, at in enumerate(origins) if fired[ability]]
        for ability in range(len(origins)):
            fired[ability] = False
        # A loop that wins is cut off as the turn becomes long, so its earlier rounds must tell.
        least = LONG_TURN // 2 if self.game.board.winner == UNDECIDED else LONG_TURN
        is_long = self.game.board.abilities_resolved > least
        return [self.cast.cards[at] for at in numbers if is_long and at is not None]
