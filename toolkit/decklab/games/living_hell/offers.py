"""The questions and moves of Living Hell, as they are put to a person who takes a seat."""

from decklab.engine.narration import Narrator, Offer, Spot, spots_in_hand
from decklab.formats import Json
from decklab.games.living_hell import card_english as english
from decklab.games.living_hell import card_types as types
from decklab.games.living_hell.effects import tree
from decklab.games.living_hell.rules.wording import paid_for, source_name
from decklab.model.card import Card

AREAS = {"creatures": 0, "supports": 1, "boost": 2}
_VERBS = {
    "bearer": "Give it to",
    "tribute": "Give up",
    "discard": "Discard",
    "recover": "Recover",
    "revive": "Revive",
    "card": "Choose",
}


class Offers:
    """For the player to move, from the state that they see."""

    def __init__(self, narrator: Narrator, state: Json) -> None:
        self._narrator, self._game, self._cast = narrator, narrator.game, narrator.cast
        self._state = state
        self._place: int = state["to_move"]

    def prompt(self) -> str:
        board = self._game.board
        match self._state["question"]:
            case "action":
                left = self._state["summons_left"]
                return f"Your move. You have {left} summon{'s' * (left != 1)} left."
            case "position":
                return f"Which position does {self._creature(board.positioned)} take this turn?"
            case "arrival":
                return f"Which position does {self._cast.label(board.arriving)} arrive in?"
            case "bearer":
                return f"Who bears {self._cast.label(board.arriving)}?"
            case "tribute":
                return f"Give a creature in tribute for {self._cast.label(paid_for(self._game))}."
            case "spring":
                return "Do you spring a Trap?"
            case "discard":
                return "Choose a card to discard."
        source, part = source_name(self._cast, self._game), self._part
        if part is None:  # A whole ability, which has a price.
            return f"{source}: {english.abilities_in_english(self._source)}"
        return f"{source}: {english.part_in_english(self._source, part)}."

    def offer(self, action: Json) -> Offer:
        match kind := action["type"]:
            case "end-turn":
                return Offer("End the turn")
            case "attack":
                return self._attack(action["creature"], action["target"])
            case "activate":
                return self._activation(action["area"], action["index"], action["ability"])
        return self._answer(kind, action)

    def _answer(self, kind: str, action: Json) -> Offer:
        match kind:
            case "position" | "arrival":
                return Offer(f"{action['position'].title()} position")
            case "target":
                return self._on_piece("Aim at", action["player"], action["area"], action["index"])
            case "spring" if action["support"] is None:
                return Offer("Spring no Trap")
            case "spring":
                return self._on_piece("Spring", self._place, "supports", action["support"])
            case "bearer" | "tribute":
                return self._on_piece(_VERBS[kind], self._place, "creatures", action["creature"])
            case "may":
                return Offer("Use it" if action["accept"] else "Do not use it")
            case "choice":
                assert isinstance(self._part, tree.Choose)
                words = english.part_in_english(self._source, self._part, action["option"])
                return Offer(words[:1].upper() + words[1:])
        return self._with_card(kind, action.get("owner", self._place), action["card"])

    def _with_card(self, kind: str, owner: int, card_id: str) -> Offer:
        face = self._narrator.face(owner, card_id)
        if kind not in ("play", "discard"):
            return Offer(f"{_VERBS[kind]} {face.name}", face=face)
        is_trap = self._narrator.card(owner, card_id).type == types.TRAP
        verb = _VERBS.get(kind, "Set" if is_trap else "Play")
        return Offer(f"{verb} {face.name}", spots_in_hand(self._state, card_id))

    def _attack(self, index: int, target: int | None) -> Offer:
        enemy, area = 1 - self._place, AREAS["creatures"]
        aim = "directly" if target is None else self._name(enemy, "creatures", target)
        return Offer(
            f"Attack {aim} with {self._creature(index)}",
            [Spot(self._place, area, index)],
            Spot(enemy) if target is None else Spot(enemy, area, target),
        )

    def _activation(self, area: str, index: int, number: int) -> Offer:
        piece = self._piece(self._place, area, index)
        card = self._narrator.card(piece["owner"], piece["id"])
        words = english.activation_in_english(card, number)
        name = self._name(self._place, area, index)
        return Offer(f"Activate {name} ({words[:-1]})", [Spot(self._place, AREAS[area], index)])

    def _on_piece(self, verb: str, place: int, area: str, index: int) -> Offer:
        whose = "" if place == self._place else f"{self._cast.possessive(place)} "
        return Offer(
            f"{verb} {whose}{self._name(place, area, index)}", [Spot(place, AREAS[area], index)]
        )

    def _piece(self, place: int, area: str, index: int) -> Json:
        player = self._state["players"][place]
        boost = {"id": player["boost"], **(player["boost_state"] or {})}
        return boost if area == "boost" else dict(player[area][index])

    def _name(self, place: int, area: str, index: int) -> str:
        piece = self._piece(place, area, index)
        if piece["id"] is None:
            return "face-down Trap"
        return self._narrator.label(piece["owner"], piece["id"])

    def _creature(self, index: int) -> str:
        return self._name(self._place, "creatures", index)

    @property
    def _part(self) -> tree.Part | None:
        """The part of an ability that is asking."""
        return types.program_for(self._source).instructions[int(self._game.board.current.step)].part

    @property
    def _source(self) -> Card:
        return self._cast.cards[int(self._game.board.current.card)]
