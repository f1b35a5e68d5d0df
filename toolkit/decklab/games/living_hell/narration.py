"""Living Hell in words. Cards in play are numbered by their place in the state's lists."""

from decklab.engine.actions import subject_of, target_of, verb_of
from decklab.engine.narration import Area, Choice, Face, Narrator, Spot
from decklab.formats import Json
from decklab.games.living_hell import card_types as types
from decklab.games.living_hell import choices
from decklab.games.living_hell.effects.language import Target
from decklab.games.living_hell.rules.events import (
    POSITION_NAMES,
    TARGET_AREAS,
    question_name,
    shown_stats,
    summons_left,
)
from decklab.games.living_hell.rules.field import find_creature
from decklab.games.living_hell.rules.state import (
    FACE_DOWN,
    NOBODY,
    THE_PLAYER,
    Creature,
    Game,
    Move,
    Phase,
    Player,
    Question,
    Type,
    support_card,
)
from decklab.games.living_hell.rules.steps import current_step
from decklab.games.living_hell.rules.targets import side_chosen_from

_CREATURES_AREA = 0


class LivingHellNarrator(Narrator):
    game: Game

    def state(self, seen_by: int | None = None) -> Json:
        board = self.game.board
        arriving = board.question in (Question.ARRIVAL, Question.BEARER, Question.TRIBUTE)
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

    def _player(self, place: int, seen_by: int | None) -> Json:
        player = self.game.players[place]
        return {
            **self.seat(place, seen_by),
            "creatures": [self._creature(place, creature) for creature in player.creatures],
            "supports": [self._support(player, at, seen_by) for at in range(player.supports.count)],
            "boost": self.cast.id(player.boost.card) if player.boost_count else None,
            "graveyard": self.heap(player.graveyard),
            "discards": self.heap(player.discards),
        }

    def _creature(self, place: int, creature: Creature) -> Json:
        acting = place == self.game.board.on_turn and self.game.board.phase != Phase.POSITIONS
        return {
            "id": self.cast.id(creature.card),
            "position": POSITION_NAMES[creature.defending],
            **shown_stats(creature),
            "attacked": acting and creature.spent,
        }

    def _support(self, player: Player, index: int, seen_by: int | None) -> Json:
        support = player.supports[index]
        hidden = support.card == FACE_DOWN and seen_by not in (None, player.place)
        return {
            "id": None if hidden else self.cast.id(support_card(self.game, player.place, index)),
            "bearer": None if support.bearer == NOBODY else find_creature(player, support.bearer),
        }

    def action(self, action: int) -> Json:
        verb, subject, target = verb_of(action), subject_of(action), target_of(action)
        if verb == Move.END_TURN:
            return {"type": "end-turn"}
        if verb == Move.PLAY:
            return {"type": "play", "card": self.in_hand(subject)}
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
                step = current_step(self.game)
                area = TARGET_AREAS.get(Target(step.target), "creatures")
                return {
                    "player": side_chosen_from(step, player.place),
                    "area": area,
                    "index": index,
                }
            case "spring":
                return {"support": index if index < player.supports.count else None}
            case "discard":
                return {"card": self.in_hand(index)}
            case "recover" | "revive":
                zone = player.graveyard if question == "revive" else player.discards
                return {"card": self.cast.id(zone.choices[index])}
        return {"creature": index}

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

    def areas(self, state: Json, place: int) -> list[Area]:
        player = state["players"][place]
        buried = sum(self.card(place, card).type in types.CREATURES for card in player["graveyard"])
        boost = [] if player["boost"] is None else [self.face(place, player["boost"])]
        return [
            Area("Creatures", "", [self._creature_face(place, c) for c in player["creatures"]]),
            Area("Support", "", [self._support_face(place, player, s) for s in player["supports"]]),
            Area("Boost", "", boost),
            Area("Graveyard", f"{len(player['graveyard'])}, of which creatures: {buried}"),
            Area("Discards", str(len(player["discards"]))),
        ]

    def _creature_face(self, place: int, creature: Json) -> Face:
        printed = self.face(place, creature["id"])
        tags = ["sideways"] * (creature["position"] == "defense") + ["dim"] * creature["attacked"]
        numbers = f"{creature['attack']}/{creature['defense']}"
        return Face(printed.name, f"{numbers} in {creature['position']}", printed.text, tags)

    def _support_face(self, place: int, player: Json, support: Json) -> Face:
        printed = self.face(place, support["id"])
        if self.card(place, support["id"]).type == types.TRAP:
            return Face(printed.name, "face down", printed.text, ["hidden"])
        if support["bearer"] is None:
            return printed
        bearer = self.label(place, player["creatures"][support["bearer"]]["id"])
        return Face(printed.name, f"{printed.numbers} on {bearer}", printed.text)

    def face(self, place: int, card_id: str) -> Face:
        card = self.card(place, card_id)
        attack, defense = card.stat("attack"), card.stat("defense")
        numbers = f"{attack}/{defense}" if card.type in types.CREATURES else card.type
        if card.type == types.WEAPON:
            numbers = f"{attack:+}/{defense:+}"
        needs = str(types.requirement_of(card))
        text = "; ".join(filter(None, [needs and f"requires {needs}", str(types.effect_of(card))]))
        return Face(self.label(place, card_id), numbers, text)
