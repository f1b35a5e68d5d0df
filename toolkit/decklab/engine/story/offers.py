"""The legal actions as a person is offered them, in the names that their own view gives."""

from decklab.effects.words import Event
from decklab.engine.assembly.abilities import event_of
from decklab.engine.narration import HAND, Offer
from decklab.engine.records.position import HOME, Game
from decklab.engine.story.cast import BookCast
from decklab.engine.story.drawing import Drawing
from decklab.engine.story.prompts import Prompts
from decklab.engine.story.site_layout import Site
from decklab.formats import Json

_DONE = {
    "answer": "Do not answer",
    "spring": "Spring nothing",
    "attackers": "Send no more attackers",
    "blockers": "Block no more",
    "target": "Choose no more",
}
_REPLIES = {"may": "accept", "choice": "option", "amount": "amount"}


class Offers:
    """For the player to move in the present position, whose state they see."""

    def __init__(self, game: Game, cast: BookCast, drawing: Drawing, state: Json) -> None:
        self._cast, self._drawing, self._state = cast, drawing, state
        self._side, self._prompts = state["to_move"], Prompts(game, cast)

    def offer(self, action: Json) -> Offer:
        match kind := action["type"]:
            case "end-turn":
                return Offer("End the turn")
            case "end-phase":
                return Offer(f"End the {self._state['phase']} phase")
            case "pass" | "done":
                return Offer(_DONE[self._state["question"]])
            case "may" | "choice" | "amount":
                return Offer(self._prompts.reply(action[_REPLIES[kind]]))
            case "position":
                return Offer(f"{action['position'].capitalize()} position")
            case "play":
                return self._play(action)
            case "move" if "name" not in action:
                return self._at_site(
                    f"Move {self._name(action['creature'])} to", action["creature"], action["site"]
                )
            case "move":
                return self._own_move(action)
        return self._with_pieces(action)

    def _with_pieces(self, action: Json) -> Offer:
        target = action.get("target")
        source = action.get("source") or action.get("creature") or action["target"]
        name, aim = self._name(source), self._name(target) if target else ""
        match action["type"]:
            case "choose":
                return self._at(f"{self._prompts.verb()} {name}", source)
            case "attack" if self._cast.book.sites:
                spot = self._drawing.attacked_spot(self._state, action["target"])
                if spot.area == HOME and "zone" not in action["target"]:
                    aim = f"{self._cast.possessive(spot.place)} {self._site_name(spot.place, HOME)}"
                return self._at(f"Attack {aim} with {name}", source)._replace(target=spot)
            case "attack" | "block" as kind:
                text = f"{kind.capitalize()} {aim} with {name}"
            case "switch":
                is_defending = self._drawing.card_at(self._state, source)["position"] == "defense"
                text = f"Switch {name} to {'attack' if is_defending else 'defense'} position"
            case "activate":
                under = action.get("keyword") or action.get("rule")
                used = under if "rule" in action else f"{under} with {name}" if under else name
                text = f"Use {used}{f' on {aim}' * bool(aim)} ({self._ability(action)[:-1]})"
            case kind:
                text = f"{kind.capitalize()} {name}"
        return self._at(text, source, target)

    def _play(self, action: Json) -> Offer:
        spot: Json = {key: action[key] for key in ("card", "index", "owner") if key in action}
        spot |= {"player": self._side, "zone": "hand"}
        text = f"Play {self._name(spot)}" + " face down" * ("face_down" in action)
        text += f" in {action['position']} position" if "position" in action else ""
        text += f" in lane {action['lane'] + 1}" if "lane" in action else ""
        zone = self._cast.book.types[self._drawing.card(self._side, action["card"]).type]
        if "site" in action and self._drawing.spots_of_site(
            self._state, self._side, action["site"]
        ):
            offer = self._at_site(
                f"{text} {'on' if zone.is_creature else 'under'}", spot, action["site"]
            )
            aim = f", aimed at {self._name(action['target'])}" if "target" in action else ""
            return offer._replace(text=offer.text + aim)
        if target := action.get("target"):
            return self._at(f"{text} on {self._name(target)}", spot, target)
        return self._at(text, spot, lane=(zone.goes_to or zone.lasts_in, action.get("lane")))

    def _at_site(self, deed: str, source: Json, number: int) -> Offer:
        (site,) = self._drawing.spots_of_site(self._state, self._side, number)
        return self._at(f"{deed} {self._site_name(self._side, number)}", source)._replace(
            target=site
        )

    def _own_move(self, action: Json) -> Offer:
        move = self._cast.book.moves[action["name"]].text
        spots = [action[name] for name, _ in move.choices]
        words = {name: self._name(action[name]) for name, _ in move.choices}
        words[move.player] = self._cast.names[self._side]
        words[move.number] = action.get(move.number, 0) + bool(move.lane_of)
        text = move.sentence.format_map(words)
        if not spots:
            return Offer(text)
        return self._at(text, *spots, lane=(move.lane_of, action.get(move.number)))

    def _at(
        self,
        text: str,
        source: Json,
        target: Json | None = None,
        *,
        lane: tuple[str, int | None] = ("", None),
    ) -> Offer:
        """With no target, it is aimed at its lane of a zone. A card that is not drawn is shown."""
        drawing, state = self._drawing, self._state
        sources = drawing.spots(state, source)
        aims = [at for at in drawing.spots(state, target) if at.area != HAND] if target else []
        aims += [] if target else drawing.spots_of_lane(state, self._side, *lane)
        is_shown = not sources and self._is_seen(source)
        face = drawing.face(self._owner(source), source["card"]) if is_shown else None
        return Offer(text, sources, aims[0] if aims else None, face)

    def _name(self, spot: Json) -> str:
        side = spot["player"]
        if "zone" not in spot:
            return "yourself" if side == self._side else self._cast.names[side]
        whose = "" if side in (None, self._side) else f"{self._cast.possessive(side)} "
        if "card" in spot:
            is_seen = self._is_seen(spot)
            return whose + (
                self._drawing.label(self._owner(spot), spot["card"]) if is_seen else "hidden card"
            )
        card = self._drawing.card_at(self._state, spot)
        if card["id"] is None:
            return f"{whose}face-down {card['type']}"
        name = whose + self._drawing.label(card["owner"], card["id"])
        if "site" not in card:
            return name
        site = self._site_name(side, card["site"])
        if "free_area" in card:
            return whose + site
        return f"{name} (stranded)" if card["stranded"] else f"{name} (on {site})"

    def _site_name(self, side: int, number: int) -> str:
        """Sites of one name are counted from the left."""
        names = {at.number: self._title(at) for at in self._drawing.sites(self._state, side)}
        alike = [at for at, name in names.items() if name == names[number]]
        return names[number] + f" no. {alike.index(number) + 1}" * (len(alike) > 1)

    def _title(self, site: Site) -> str:
        if site.card is None:
            return "the stranded group"
        card = site.card
        return self._drawing.label(card["owner"], card["id"]) if card["id"] else "a face-down site"

    def _owner(self, spot: Json) -> int:
        return int(spot.get("owner", spot["player"]) or 0)

    def _is_seen(self, spot: Json) -> bool:
        return spot["card"] in self._drawing.pile_at(self._state, spot)

    def _ability(self, action: Json) -> str:
        under, source = (action.get("keyword", ""), action.get("rule", "")), action["source"]
        card = None
        if "zone" in source:
            is_in_play = "card" not in source
            held = self._drawing.card_at(self._state, source) if is_in_play else None
            named = (held["owner"], held["id"]) if held else (self._owner(source), source["card"])
            card = self._drawing.card(*named)
        origin = next(
            at
            for at in self._cast.origins
            if at.text and event_of(at.text) == Event.ACTIVATE
            if ((at.keyword, at.rule), at.ordinal) == (under, action["ability"])
            if at.card is None or self._cast.cards[at.card] == card
        )
        return self._prompts.ability_in_english(origin)
