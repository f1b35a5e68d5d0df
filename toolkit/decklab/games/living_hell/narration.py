"""Living Hell in words. Cards in play are numbered by their place in the state's lists."""

from typing import Any

from decklab.engine.actions import unpack
from decklab.engine.narration import Area, Face, Json, Narrator
from decklab.games.living_hell import card_types as types
from decklab.games.living_hell.commentary import Commentator
from decklab.games.living_hell.compiled import state as compiled
from decklab.games.living_hell.effects.language import KEYWORDS, Target

_QUESTIONS = {
    compiled.ACTION: "action",
    compiled.POSITION: "position",
    compiled.ARRIVAL: "arrival",
    compiled.BEARER: "bearer",
    compiled.TRIBUTE: "tribute",
    compiled.TARGET: "target",
    compiled.SPRING: "spring",
    compiled.DISCARD: "discard",
    compiled.RECOVER: "recover",
    compiled.REVIVE: "revive",
}
_ABOUT_ARRIVING = (compiled.ARRIVAL, compiled.BEARER, compiled.TRIBUTE)
_POSITIONS = ("attack", "defense")
_AREAS = {Target.ENEMY_SUPPORT: "supports", Target.ENEMY_BOOST: "boost"}


class LivingHellNarrator(Narrator):
    def state(self) -> Json:
        game = self.game
        question, to_move = int(game["question"]), int(game["to_move"])
        arriving = self.card_id(to_move, game["arriving"]) if question in _ABOUT_ARRIVING else None
        lasting_summons = game["players"][game["on_turn"]]["lasting_summons"]
        return {
            "turn": int(game["turn"]),
            "on_turn": int(game["on_turn"]),
            "to_move": to_move,
            "question": _QUESTIONS.get(question),
            "arriving": arriving,
            "summons_left": max(0, int(game["summons_left"] + lasting_summons)),
            "players": [self._player(place) for place in range(2)],
        }

    def _player(self, place: int) -> Json:
        player = self.game["players"][place]
        creatures = player["creatures"][: player["creature_count"]]
        bearers = {serial: index for index, serial in enumerate(creatures["serial"].tolist())}
        return {
            **self.seat(place),
            "creatures": [self._creature(place, creature) for creature in creatures],
            "supports": [
                {
                    "id": self.card_id(place, support["kind"]),
                    "bearer": bearers.get(support["bearer"]),
                }
                for support in player["supports"][: player["support_count"]]
            ],
            "boost": self.card_id(place, player["boost"]["kind"])
            if player["boost_count"]
            else None,
            "graveyard": self.heap(place, player["graveyard"]),
            "discards": self.heap(place, player["discards"]),
        }

    def _creature(self, place: int, creature: Any) -> Json:
        acting = place == self.game["on_turn"] and self.game["phase"] != compiled.POSITIONS
        return {
            "id": self.card_id(place, creature["kind"]),
            "position": _POSITIONS[int(creature["defending"])],
            "attack": max(0, int(creature["attack"])),
            "defense": max(0, int(creature["defense"])),
            "keywords": [str(keyword) for keyword in KEYWORDS if creature[str(keyword)]],
            "attacked": bool(acting and creature["spent"]),
        }

    def action(self, action: int) -> Json:
        verb, subject, target, _ = unpack(action)
        if verb == compiled.END_TURN:
            return {"type": "end-turn"}
        if verb == compiled.PLAY:
            return {"type": "play", "card": self.in_hand(subject)}
        if verb == compiled.ATTACK:
            aim = None if target == compiled.THE_PLAYER else target
            return {"type": "attack", "creature": subject, "target": aim}
        question = int(self.game["question"])
        return {"type": _QUESTIONS[question], **self._answer(question, subject)}

    def _answer(self, question: int, index: int) -> Json:
        place = int(self.game["to_move"])
        player = self.game["players"][place]
        match question:
            case compiled.POSITION:
                return {"creature": int(self.game["positioned"]), "position": _POSITIONS[index]}
            case compiled.ARRIVAL:
                return {"position": _POSITIONS[index]}
            case compiled.TARGET:
                task = self.game["current"]
                target = Target(player["cards"][task["kind"]]["steps"][task["step"]]["target"])
                side = place if target == Target.ALLY else 1 - place
                return {"player": side, "area": _AREAS.get(target, "creatures"), "index": index}
            case compiled.SPRING:
                return {"support": index if index < player["support_count"] else None}
            case compiled.DISCARD:
                return {"card": self.in_hand(index)}
            case compiled.RECOVER | compiled.REVIVE:
                zone = player["graveyard" if question == compiled.REVIVE else "discards"]
                return {"card": self.card_id(place, zone["kinds"][index])}
        return {"creature": index}

    def sentence(self, action: Json, before: Json, after: Json) -> str:
        return Commentator(self, before, after).describe(action)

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
