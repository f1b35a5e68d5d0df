"""Hallowed Grounds in words. Sites and Braves are numbered by their place in the state's lists."""

from dataclasses import replace

from decklab.engine.actions import side_of, subject_of, target_of, verb_of
from decklab.engine.narration import Area, Choice, Face, Narrator, Offer, Spot, spots_in_hand
from decklab.formats import Json
from decklab.games.hallowed_grounds import choices, schema
from decklab.games.hallowed_grounds.rules.board import wounds_now
from decklab.games.hallowed_grounds.rules.state import CASTLE_SITE, Game, Move, Site, Type, Wounds

_CARD_PLAYS: dict[int, str] = {Move.RESCUE: "rescue", Move.PLAY_BRAVE: "play-brave"}


class HallowedGroundsNarrator(Narrator):
    game: Game

    def state(self, seen_by: int | None = None) -> Json:
        return {
            "turn": self.game.board.turn,
            "to_move": self.game.board.to_move,
            "players": [self._player(place, seen_by) for place in range(self.game.rules.seats)],
        }

    def _player(self, place: int, seen_by: int | None) -> Json:
        player, board = self.game.players[place], self.game.board
        ready = list(board.ready) if place == board.to_move else []
        return {
            **self.seat(place, seen_by),
            "alive": player.alive,
            "sites": [self._site(site) for site in player.sites],
            "braves": [
                {
                    "id": self.cast.id(brave.card),
                    "site": brave.site,
                    "ready": index in ready,
                    "attacked_for": self._total(brave.wounds),
                }
                for index, brave in enumerate(player.braves)
            ],
        }

    def _site(self, site: Site) -> Json:
        stranded = site.type == Type.STRANDED
        return {
            "type": Type(site.type).name.lower(),
            "id": None if stranded else self.cast.id(site.card),
            "free_area": 0 if stranded else site.room,
            "attacked_for": 0 if stranded else self._total(site.wounds),
        }

    def _total(self, wounds: Wounds) -> int:
        return wounds_now(self.game, wounds) * self.game.rules.attacks_combine

    def action(self, action: int) -> Json:
        verb, subject, target = verb_of(action), subject_of(action), target_of(action)
        if verb == Move.END_TURN:
            return {"type": "end-turn"}
        if verb == Move.PLAY_GROUND:
            return {"type": "play-ground", "card": self.in_hand(subject)}
        if verb in _CARD_PLAYS:
            return {"type": _CARD_PLAYS[verb], "card": self.in_hand(subject), "site": target}
        brave = self.game.board.ready[subject]
        if verb == Move.MOVE:
            return {"type": "move", "brave": brave, "site": target}
        aim = "target_brave" if verb == Move.ATTACK_BRAVE else "target_site"
        return {"type": "attack", "brave": brave, "opponent": side_of(action), aim: target}

    def choices(self, action: int) -> list[Choice]:
        in_castle = target_of(action) == CASTLE_SITE
        made: dict[int, list[Choice]] = {
            Move.PLAY_GROUND: [choices.NEW_SITE],
            Move.RESCUE: [choices.RESCUE],
            Move.PLAY_BRAVE: [choices.TO_CASTLE if in_castle else choices.TO_GROUND],
            Move.MOVE: [choices.MOVE],
            Move.ATTACK_SITE: [
                choices.ATTACK,
                choices.AT_CASTLE if in_castle else choices.AT_GROUND,
            ],
            Move.ATTACK_BRAVE: [choices.ATTACK, choices.AT_BRAVE],
        }
        return made.get(verb_of(action), [])

    def clash(self, state: Json, action: Json) -> tuple[Spot, Spot] | None:
        if action["type"] != "attack":
            return None
        attacker = _brave_spot(state, state["to_move"], action["brave"])
        if "target_site" in action:
            return attacker, Spot(action["opponent"], action["target_site"])
        return attacker, _brave_spot(state, action["opponent"], action["target_brave"])

    def offer(self, state: Json, action: Json) -> Offer:
        place, kind = state["to_move"], action["type"]
        if kind == "end-turn":
            return Offer("End the turn")
        site = Spot(place, action.get("site"))
        if "card" in action:
            play, held = (
                f"Play {self.label(place, action['card'])}",
                spots_in_hand(state, action["card"]),
            )
            if kind == "play-ground":
                return Offer(play, held)
            where = "under" if kind == "rescue" else "on"
            return Offer(f"{play} {where} {self._name_at(state, site)}", held, site)
        brave = _brave_spot(state, place, action["brave"])
        name = self._name_at(state, brave)
        if clash := self.clash(state, action):
            aim = f"{self.cast.possessive(clash[1].place)} {self._name_at(state, clash[1])}"
            return Offer(f"Attack {aim} with {name}", [brave], clash[1])
        return Offer(f"Move {name} to {self._name_at(state, site)}", [brave], site)

    def _name_at(self, state: Json, spot: Spot) -> str:
        """Sites of one name are counted from the left, and a Brave goes by its site."""
        player = state["players"][spot.place]
        ids, index = [site["id"] for site in player["sites"]], spot.area or 0
        site = "no Ground" if ids[index] is None else self.label(spot.place, ids[index])
        if spot.face is None and ids[index] is None:
            site = "the stranded Braves"
        if ids.count(ids[index]) > 1:
            site += f" no. {ids[: index + 1].count(ids[index])}"
        if spot.face is None:
            return site
        braves = [brave for brave in player["braves"] if brave["site"] == index]
        return f"{self.label(spot.place, braves[spot.face]['id'])} (on {site})"

    def areas(self, state: Json, place: int) -> list[Area]:
        player = state["players"][place]
        on_turn = place == state["to_move"]
        areas = []
        for index, site in enumerate(player["sites"]):
            braves = [brave for brave in player["braves"] if brave["site"] == index]
            idle = on_turn or site["type"] == "stranded"
            faces = [self._brave_face(place, brave, idle) for brave in braves]
            title = self.label(place, site["id"]) if site["id"] is not None else "Stranded"
            suit = "" if site["id"] is None else self.card(place, site["id"]).text("colour")
            areas.append(Area(title, self._site_note(place, site, braves), faces, suit=suit))
        return areas

    def _site_note(self, place: int, site: Json, braves: list[Json]) -> str:
        if site["id"] is None:
            return "no Ground"
        defense = self.card(place, site["id"]).stat("defense")
        guard = sum(self.card(place, brave["id"]).stat("defense") for brave in braves)
        notes = [f"Defense {defense}" if site["type"] == "ground" else f"guard {guard}"]
        notes.append(f"{site['free_area']} Area free")
        return ", ".join(notes + [f"hit for {site['attacked_for']}"] * (site["attacked_for"] > 0))

    def _brave_face(self, place: int, brave: Json, dim_unless_ready: bool) -> Face:
        printed = self.face(place, brave["id"])
        text = f"hit for {brave['attacked_for']}" if brave["attacked_for"] else printed.text
        dim = dim_unless_ready and not brave["ready"]
        return replace(printed, text=text, tags=["dim"] * dim)

    def face(self, place: int, card_id: str) -> Face:
        card, name = self.card(place, card_id), self.label(place, card_id)
        numbers, text = f"Area {card.stat('area')}", f"Defense {card.stat('defense')}"
        if card.type == schema.BRAVE:
            numbers, text = (
                f"{card.stat('attack')}/{card.stat('defense')}",
                f"Cost {card.stat('cost')}",
            )
        return Face(name, numbers, text, suit=card.text("colour"))


def _brave_spot(state: Json, place: int, index: int) -> Spot:
    sites = [brave["site"] for brave in state["players"][place]["braves"]]
    return Spot(place, sites[index], sites[:index].count(sites[index]))
