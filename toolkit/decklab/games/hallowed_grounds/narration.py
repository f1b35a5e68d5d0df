"""Hallowed Grounds in words. Sites and Braves are numbered by their place in the state's lists."""

from collections import Counter
from typing import Any

from decklab.engine.actions import unpack
from decklab.engine.narration import Area, Face, Json, Narrator
from decklab.games.hallowed_grounds.compiled import state as compiled
from decklab.games.hallowed_grounds.schema import BRAVE

_SITE_TYPES = {compiled.CASTLE: "castle", compiled.GROUND: "ground", compiled.STRANDED: "stranded"}
_CARD_PLAYS = {compiled.RESCUE: "rescue", compiled.PLAY_BRAVE: "play-brave"}


class HallowedGroundsNarrator(Narrator):
    def state(self) -> Json:
        return {
            "turn": int(self.game["turn"]),
            "to_move": int(self.game["to_move"]),
            "players": [self._player(place) for place in range(len(self.decks))],
        }

    def _player(self, place: int) -> Json:
        player = self.game["players"][place]
        on_turn = place == self.game["to_move"]
        ready = self.game["ready"][: self.game["ready_count"] * on_turn].tolist()
        return {
            **self.seat(place),
            "alive": bool(player["alive"]),
            "sites": [self._site(place, site) for site in player["sites"][: player["site_count"]]],
            "braves": [
                {
                    "id": self.card_id(place, brave["kind"]),
                    "site": int(brave["site"]),
                    "ready": index in ready,
                    "attacked_for": self._wounds(brave),
                }
                for index, brave in enumerate(player["braves"][: player["brave_count"]])
            ],
        }

    def _site(self, place: int, site: Any) -> Json:
        stranded = site["type"] == compiled.STRANDED
        return {
            "type": _SITE_TYPES[site["type"]],
            "id": None if stranded else self.card_id(place, site["kind"]),
            "free_area": 0 if stranded else int(site["room"]),
            "attacked_for": 0 if stranded else self._wounds(site),
        }

    def _wounds(self, target: Any) -> int:
        counts = (
            self.game["rules"]["attacks_combine"] and target["wounds"]["turn"] == self.game["turn"]
        )
        return int(target["wounds"]["total"]) if counts else 0

    def action(self, action: int) -> Json:
        verb, subject, target, side = unpack(action)
        if verb == compiled.END_TURN:
            return {"type": "end-turn"}
        if verb == compiled.PLAY_GROUND:
            return {"type": "play-ground", "card": self.in_hand(subject)}
        if verb in _CARD_PLAYS:
            return {"type": _CARD_PLAYS[verb], "card": self.in_hand(subject), "site": target}
        brave = int(self.game["ready"][subject])
        if verb == compiled.MOVE:
            return {"type": "move", "brave": brave, "site": target}
        aim = "target_brave" if verb == compiled.ATTACK_BRAVE else "target_site"
        return {"type": "attack", "brave": brave, "opponent": side, aim: target}

    def sentence(self, action: Json, before: Json, after: Json) -> str:
        place = before["to_move"]
        player, name = before["players"][place], self.names[place]
        match action:
            case {"type": "play-ground", "card": card}:
                return f"{name} plays {self.label(place, card)}."
            case {"type": "rescue", "card": card, "site": site}:
                group = self._group(place, player, site)
                return f"{name} plays {self.label(place, card)} under the stranded {group}."
            case {"type": "play-brave", "card": card, "site": site}:
                return (
                    f"{name} plays {self.label(place, card)} on {self._where(place, player, site)}."
                )
            case {"type": "move", "brave": brave, "site": site}:
                mover = self.label(place, player["braves"][brave]["id"])
                return f"{name} moves {mover} to {self._where(place, player, site)}."
            case {"type": "attack"}:
                return self._attack(action, before, after)
        fallen = [
            f" {self.names[other]} has no card to draw and loses."
            for other, (was, now) in enumerate(
                zip(before["players"], after["players"], strict=True)
            )
            if was["alive"] and not now["alive"]
        ]
        drawer = after["to_move"]
        was, now = before["players"][drawer]["library"], after["players"][drawer]["library"]
        drawn = f" {self.names[drawer]} draws {self.label(drawer, was[0])}." if was != now else ""
        return f"{name} ends the turn.{''.join(fallen)}{drawn}"

    def _where(self, place: int, player: Json, site: int) -> str:
        return self.label(place, player["sites"][site]["id"])

    def _group(self, place: int, player: Json, site: int) -> str:
        group = Counter(brave["id"] for brave in player["braves"] if brave["site"] == site)
        return ", ".join(self.label(place, card) + f" ×{n}" * (n > 1) for card, n in group.items())

    def _attack(self, action: Json, before: Json, after: Json) -> str:
        place, side = before["to_move"], action["opponent"]
        attacker = self.card(place, before["players"][place]["braves"][action["brave"]]["id"])
        was, now = before["players"][side], after["players"][side]
        zone = "braves" if "target_brave" in action else "sites"
        index = action["target_brave" if zone == "braves" else "target_site"]
        target = was[zone][index]
        total = target["attacked_for"] + attacker.stat("attack")
        opening = (
            f"{self.label(place, attacker.id)} attacks {self.names[side]}'s "
            f"{self.label(side, target['id'])} for {attacker.stat('attack')}"
            + f" ({total} in all)"
            * (target["attacked_for"] > 0)
        )
        return f"{opening}: {self._result(side, zone, index, was, now)}."

    def _result(self, side: int, zone: str, index: int, was: Json, now: Json) -> str:
        if zone == "braves":
            return "it stands" if len(now[zone]) == len(was[zone]) else "it is discarded"
        if index != compiled.CASTLE_SITE:
            if len(now[zone]) == len(was[zone]) and now[zone][index]["id"] is not None:
                return "it stands"
            group = self._group(side, was, index)
            return f"it is discarded, stranding {group}" if group else "it is discarded"
        if not now["alive"]:
            return "the Castle falls"
        return (
            "the guard holds"
            if now["life"] == was["life"]
            else f"life {was['life']} to {now['life']}"
        )

    def areas(self, state: Json, place: int) -> list[Area]:
        player = state["players"][place]
        on_turn = place == state["to_move"]
        areas = []
        for index, site in enumerate(player["sites"]):
            braves = [brave for brave in player["braves"] if brave["site"] == index]
            idle = on_turn or site["type"] == "stranded"
            faces = [self._brave_face(place, brave, idle) for brave in braves]
            title = self.label(place, site["id"]) if site["id"] is not None else "Stranded"
            areas.append(Area(title, self._site_note(place, site), faces))
        return areas

    def _site_note(self, place: int, site: Json) -> str:
        if site["id"] is None:
            return "no Ground"
        defense = self.card(place, site["id"]).stat("defense")
        notes = [f"Defense {defense}"] * (site["type"] == "ground") + [
            f"{site['free_area']} Area free"
        ]
        return ", ".join(notes + [f"hit for {site['attacked_for']}"] * (site["attacked_for"] > 0))

    def _brave_face(self, place: int, brave: Json, dim_unless_ready: bool) -> Face:
        printed = self.face(place, brave["id"])
        text = f"hit for {brave['attacked_for']}" if brave["attacked_for"] else printed.text
        dim = dim_unless_ready and not brave["ready"]
        return Face(printed.name, printed.numbers, text, ["dim"] * dim)

    def face(self, place: int, card_id: str) -> Face:
        card, name = self.card(place, card_id), self.label(place, card_id)
        if card.type == BRAVE:
            return Face(
                name, f"{card.stat('attack')}/{card.stat('defense')}", f"Cost {card.stat('cost')}"
            )
        return Face(name, f"Area {card.stat('area')}", f"Defense {card.stat('defense')}")
