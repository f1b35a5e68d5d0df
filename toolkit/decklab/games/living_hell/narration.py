"""Living Hell in words. Cards in play are numbered by their place in the state's lists."""

from dataclasses import replace

from decklab.engine.actions import subject_of, target_of, verb_of
from decklab.engine.narration import CARD_BACK, Area, Choice, Face, Narrator, Offer, Spot
from decklab.formats import Json
from decklab.games.living_hell import card_types as types
from decklab.games.living_hell import choices
from decklab.games.living_hell.card_english import text_in_english
from decklab.games.living_hell.offers import AREAS, Offers
from decklab.games.living_hell.rules.cards import FACE_DOWN, Type
from decklab.games.living_hell.rules.effect_events import ability_number
from decklab.games.living_hell.rules.pieces import find_creature, piece_at
from decklab.games.living_hell.rules.selectors import side_at, slot_at, spot_answered
from decklab.games.living_hell.rules.state import (
    LONG_TURN,
    NOBODY,
    THE_PLAYER,
    Creature,
    Game,
    Hand,
    Move,
    Phase,
    Piece,
    Player,
    Question,
    current_step,
    player_to_move,
    support_card,
)
from decklab.games.living_hell.rules.wording import (
    POSITION_NAMES,
    area_and_index,
    question_name,
    shown_stats,
    summons_left,
)
from decklab.model.card import Card

_CREATURES_AREA = AREAS["creatures"]


class LivingHellNarrator(Narrator):
    game: Game

    def state(self, seen_by: int | None = None) -> Json:
        board = self.game.board
        arriving = board.arriving != NOBODY
        # A Trap that is being paid for is not shown until it is sprung.
        secret = self.game.cards[board.arriving].type == Type.TRAP and seen_by == 1 - board.to_move
        return {
            "turn": board.turn,
            "on_turn": board.on_turn,
            "to_move": board.to_move,
            "question": question_name(self.game),
            "arriving": self.cast.id(board.arriving) if arriving and not secret else None,
            "summons_left": summons_left(self.game),
            "players": [self._player(place, seen_by) for place in range(2)],
        }

    def looping(self) -> list[Card]:
        board = self.game.board
        return [self.cast.cards[at] for at in board.looping if board.steps_taken > LONG_TURN]

    def _player(self, place: int, seen_by: int | None) -> Json:
        player = self.game.players[place]
        return {
            **self.seat(place, seen_by),
            "creatures": [self._creature(place, creature) for creature in player.creatures],
            "supports": [self._support(player, at, seen_by) for at in range(player.supports.count)],
            "boost": self.cast.id(player.boost.card) if player.boost_count else None,
            "boost_state": self._piece(player.boost, player.boost.card)
            if player.boost_count
            else None,
            "graveyard": self.heap(player.graveyard),
            "discards": self.heap(player.discards),
            "exiled": [
                self.cast.id(number)
                for number, owner in enumerate(self.cast.owners)
                for _ in range(self.game.board.exiled[number] * (owner == place))
            ],
        }

    def _piece(self, piece: Piece, number: int) -> Json:
        is_silenced = piece.text != piece.card
        return {
            "owner": self.cast.owners[number],
            "counters": piece.counters,
            "silenced": is_silenced,
        }

    def _creature(self, place: int, creature: Creature) -> Json:
        acting = place == self.game.board.on_turn and self.game.board.phase != Phase.POSITIONS
        return {
            "id": self.cast.id(creature.card),
            "position": POSITION_NAMES[creature.defending],
            **shown_stats(creature),
            "attacked": acting and creature.attacks > 0,
            **self._piece(creature, creature.card),
        }

    def _support(self, player: Player, index: int, seen_by: int | None) -> Json:
        support = player.supports[index]
        hidden = support.card == FACE_DOWN and seen_by not in (None, player.place)
        number = support_card(self.game, player.place, index)
        return {
            "id": None if hidden else self.cast.id(number),
            "bearer": None if support.bearer == NOBODY else find_creature(player, support.bearer),
            **self._piece(support, number),
        }

    def action(self, action: int) -> Json:
        verb, subject, target = verb_of(action), subject_of(action), target_of(action)
        if verb == Move.END_TURN:
            return {"type": "end-turn"}
        if verb == Move.PLAY:
            return {"type": "play", **self._card(self._hand.choices[subject])}
        if verb == Move.ACTIVATE:
            area, index = area_and_index(subject)
            number = piece_at(player_to_move(self.game), subject).card
            ability = ability_number(self.cast, number, target)
            return {"type": "activate", "area": area, "index": index, "ability": ability}
        if verb == Move.ATTACK:
            aim = None if target == THE_PLAYER else target
            return {"type": "attack", "creature": subject, "target": aim}
        name = question_name(self.game)
        return {"type": name, **self._answer(name, subject)}

    def _answer(self, question: str | None, index: int) -> Json:
        player = self.game.players[self.game.board.to_move]
        match question:
            case "position":
                return {"creature": self.game.board.positioned, "position": POSITION_NAMES[index]}
            case "arrival":
                return {"position": POSITION_NAMES[index]}
            case "target":
                task = self.game.board.current
                spot = spot_answered(self.game, current_step(self.game), task, index)
                area, index = area_and_index(slot_at(spot))
                return {"player": side_at(task, spot), "area": area, "index": index}
            case "spring":
                return {"support": index if index < player.supports.count else None}
            case "may":
                return {"accept": index == 0}
            case "choice":
                return {"option": index}
            case "discard" | "recover" | "revive" | "card":
                return self._card(
                    (self._hand.choices if question == "discard" else self._hand.offered)[index]
                )
        return {"creature": index}

    @property
    def _hand(self) -> Hand:
        return self.game.hands[self.game.board.to_move]

    def _card(self, number: int) -> Json:
        """With its owner, if that is not the player to move."""
        owner, card = self.cast.owners[number], {"card": self.cast.id(number)}
        return card if owner == self.game.board.to_move else {**card, "owner": owner}

    def choices(self, action: int) -> list[Choice]:
        board, target = self.game.board, target_of(action)
        if board.question in (Question.POSITION, Question.ARRIVAL):
            return [choices.IN_DEFENSE if subject_of(action) else choices.IN_ATTACK]
        if verb_of(action) != Move.ATTACK:
            return []
        if target == THE_PLAYER:
            return [choices.AT_PLAYER]
        defending = self.game.players[1 - board.to_move].creatures[target].defending
        return [choices.AT_DEFENDER if defending else choices.AT_ATTACKER]

    def clash(self, state: Json, action: Json) -> tuple[Spot, Spot] | None:
        if action["type"] != "attack":
            return None
        place, target = state["to_move"], action["target"]
        aimed_at = Spot(1 - place) if target is None else Spot(1 - place, _CREATURES_AREA, target)
        return Spot(place, _CREATURES_AREA, action["creature"]), aimed_at

    def prompt(self, state: Json) -> str:
        return Offers(self, state).prompt()

    def offer(self, state: Json, action: Json) -> Offer:
        return Offers(self, state).offer(action)

    def areas(self, state: Json, place: int) -> list[Area]:
        player = state["players"][place]
        buried = sum(self.card(place, card).type in types.CREATURES for card in player["graveyard"])
        boost = {"id": player["boost"], "bearer": None, **(player["boost_state"] or {})}
        boosts = [self._support_face(player, boost)] if player["boost_state"] else []
        return [
            Area("Creatures", "", [self._creature_face(c) for c in player["creatures"]]),
            Area("Support", "", [self._support_face(player, s) for s in player["supports"]]),
            Area("Boost", "", boosts),
            self._pile("Graveyard", place, player["graveyard"], f", of which creatures: {buried}"),
            self._pile("Discards", place, player["discards"]),
            *([self._pile("Exiled", place, player["exiled"])] if player["exiled"] else []),
        ]

    def _pile(self, title: str, place: int, cards: list[str], remark: str = "") -> Area:
        return Area(title, f"{len(cards)}{remark}", pile=[self.label(place, at) for at in cards])

    def _piece_face(self, piece: Json) -> Face:
        printed, counters = self.face(piece["owner"], piece["id"]), piece["counters"]
        text = "Silenced." if piece["silenced"] else printed.text
        return replace(printed, text=f"Counters: {counters}. {text}" if counters else text)

    def _creature_face(self, creature: Json) -> Face:
        tags = ["sideways"] * (creature["position"] == "defense") + ["dim"] * creature["attacked"]
        numbers = f"{creature['attack']}/{creature['defense']} in {creature['position']}"
        return replace(
            self._piece_face(creature),
            numbers=", ".join([numbers, *creature["keywords"]]),
            tags=tags,
        )

    def _support_face(self, player: Json, support: Json) -> Face:
        if support["id"] is None:
            return CARD_BACK
        face = self._piece_face(support)
        if self.card(support["owner"], support["id"]).type == types.TRAP:
            return replace(face, numbers="face down", tags=["hidden"])
        if support["bearer"] is None:
            return face
        bearer = player["creatures"][support["bearer"]]
        return replace(
            face, numbers=f"{face.numbers} on {self.label(bearer['owner'], bearer['id'])}"
        )

    def face(self, place: int, card_id: str) -> Face:
        # A card in hand may be the opponent's, and from another pool.
        place = place if card_id in self.cast.decks[place].pool.by_id else 1 - place
        card = self.card(place, card_id)
        attack, defense = card.stat("attack"), card.stat("defense")
        numbers = f"{attack}/{defense}" if card.type in types.CREATURES else card.type
        if card.type == types.WEAPON:
            numbers = f"{attack:+}/{defense:+}"
        tags = f"{', '.join(card.tags)}. " * bool(card.tags)
        text = text_in_english(card)
        return Face(self.label(place, card_id), numbers, f"{tags}{text}".strip(), suit=card.type)
