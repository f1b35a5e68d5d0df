"""Draws the table of any game with a rulebook."""

from collections.abc import Iterator

from decklab.effects.words import DECK, DISCARD, GRAVEYARD
from decklab.engine.events import Event
from decklab.engine.narration import CARD_BACK, Area, Choice, Face, Narrator, Spot
from decklab.engine.records.actions import subject_of, target_of
from decklab.engine.records.position import Game, Question
from decklab.engine.records.reading import is_player
from decklab.engine.records.setup import BLOCKERS, POSITIONS
from decklab.engine.story import choices
from decklab.engine.story.cast import BookCast
from decklab.engine.story.phrases import shortened
from decklab.engine.story.states import States
from decklab.formats import Json
from decklab.model.card import Card
from decklab.rulebook.card_text import EFFECT, KEYWORDS


class BookNarrator(Narrator):
    cast: BookCast

    def __init__(self, game: Game, cast: BookCast) -> None:
        super().__init__(game, cast)
        self._book, self._states = cast.book, States(game, cast)
        self.score_name = cast.book.end.score

    def state(self, seen_by: int | None = None) -> Json:
        return self._states.state(seen_by)

    def action(self, action: int) -> Json:
        return self._states.action(action)

    def card(self, place: int, card_id: str) -> Card:
        """A player may hold a card of another's deck, which their own pool need not have."""
        own = self.cast.decks[place].pool.by_id.get(card_id)
        return own or next(card for card in self.cast.cards if card.id == card_id)

    def retold(self, events: list[Event]) -> list[Event]:
        return shortened(events)

    def choices(self, action: int) -> list[Choice]:
        game, told = self.game, self.action(action)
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

    def score(self, player: Json) -> int:
        return int(player["score"])

    def cards_to_draw(self, state: Json, place: int) -> int:
        return len(state["shared"].get(DECK, state["players"][place]["library"]))

    def gauges(self, player: Json) -> str:
        """What a player has that is worth a glance: resources, and other numbers that are not 0."""
        numbers, supply = dict(player["numbers"]), player["supply"]
        numbers.pop(self.score_name, None)
        if player["counters"]:
            numbers["counters"] = player["counters"]
        refills = {
            name: at
            for name, at in supply.items()
            if at and not self._book.resources[name].carries_over
        }
        shown = (
            f"{name} {value}" + (f"/{refills[name]}" if name in refills else "")
            for name, value in numbers.items()
            if value or supply.get(name)
        )
        return " · ".join([*shown, *player["keywords"]])

    # Areas

    def areas(self, state: Json, place: int) -> list[Area]:
        zones = state["players"][place]["zones"]
        areas = [
            Area(
                title,
                self._fullness(zone, cards),
                [self._face_in_play(state, place, at) for _, at in cards],
            )
            for title, zone, cards in self._lanes(zones)
        ]
        piles = {name: ids for name, ids in zones.items() if not self._book.zones[name].in_play}
        if place == 0:
            piles |= {f"shared {name}": ids for name, ids in state["shared"].items()}
        return areas + [self._pile(place, name, ids) for name, ids in piles.items() if ids]

    def _lanes(self, zones: Json) -> Iterator[tuple[str, str, list[tuple[int, Json]]]]:
        """Each area in play: its title, its zone, and its cards with their indexes in that."""
        for name, zone in self._book.zones.items():
            for lane in range(zone.lanes * zone.in_play):
                title = name.capitalize() + f", lane {lane + 1}" * (zone.lanes > 1)
                yield (
                    title,
                    name,
                    [(n, at) for n, at in enumerate(zones[name]) if at["lane"] == lane],
                )

    def _fullness(self, zone: str, cards: list[tuple[int, Json]]) -> str:
        limit = self._book.zones[zone].limit
        return f"{len(cards)} of {limit}" if limit and limit > 1 else ""

    def _pile(self, place: int, name: str, ids: list[str | None]) -> Area:
        zone = name.removeprefix("shared ")
        seen = [] if zone == DECK or None in ids else [card for card in ids if card]
        if self._book.zones[zone].shared and zone not in (GRAVEYARD, DISCARD):  # Such as a market.
            return Area(name.capitalize(), str(len(ids)), [self.face(place, card) for card in seen])
        return Area(name.capitalize(), str(len(ids)), pile=[self.label(place, at) for at in seen])

    # Faces

    def face(self, place: int, card_id: str) -> Face:
        card = self.card(place, card_id)
        stats = {name: card.stat(name) for name in self._book.types[card.type].stats}
        text = "; ".join(filter(None, map(card.text, (KEYWORDS, EFFECT))))
        return Face(self.label(place, card_id), self._numbers(stats, True), text, suit=card.type)

    def _numbers(self, stats: dict[str, int], with_prices: bool) -> str:
        """The two stats of combat are written as "3/2"."""
        pair = self._book.names.pair if set(self._book.names.pair) <= set(stats) else ()
        prices = {resource.stat for resource in self._book.resources.values()}
        others = [
            f"{name}\N{NO-BREAK SPACE}{value}"
            for name, value in stats.items()
            if name not in pair
            and (value or name == "cost")
            and (with_prices or name not in prices)
        ]
        return " · ".join(filter(None, ["/".join(str(stats[name]) for name in pair), *others]))

    def _face_in_play(self, state: Json, place: int, card: Json) -> Face:
        if card["id"] is None:
            return CARD_BACK
        stats, health = dict(card["stats"]), self._book.combat and self._book.combat.health
        if health in stats:
            stats[health] -= card["damage"]
        flags = {
            "dim": card["exhausted"],
            "sideways": card["position"] == "defense",
            "hidden": card["face_down"],
        }
        notes = ", ".join(self._notes(state, card))
        tags = [tag for tag, is_so in flags.items() if is_so]
        return Face(
            self.label(place, card["id"]), self._numbers(stats, False), notes, tags, card["type"]
        )

    def _notes(self, state: Json, card: Json) -> Iterator[str]:
        usual = {
            str(step.keyword) if step.amount is None else f"{step.keyword} {step.amount}"
            for step in self._book.types[card["type"]].keywords.steps()
        }
        yield from (keyword for keyword in card["keywords"] if keyword not in usual)
        yield from (f"{card[key]} {key}" for key in ("damage", "counters") if card[key])
        yield from (key for key in ("exhausted", "silenced") if card[key])
        if card["bearer"]:
            yield f"on {self._name_at(state, card['bearer'])}"
        if card["foe"]:
            yield f"against {self._name_at(state, card['foe'])}"

    def _name_at(self, state: Json, spot: Json) -> str:
        if "zone" not in spot:
            return self.cast.names[spot["player"]]
        card_id = state["players"][spot["player"]]["zones"][spot["zone"]][spot["index"]]["id"]
        return self.label(spot["player"], card_id) if card_id else "a face-down card"

    def clash(self, state: Json, action: Json) -> tuple[Spot, Spot] | None:
        if action["type"] not in ("attack", "block"):
            return None
        spots = [self._drawn_at(state, action[key]) for key in ("creature", "target")]
        return (spots[0], spots[1]) if action["type"] == "attack" else (spots[1], spots[0])

    def _drawn_at(self, state: Json, spot: Json) -> Spot:
        lanes = enumerate(self._lanes(state["players"][spot["player"]]["zones"]))
        places = (
            Spot(spot["player"], area, face)
            for area, (_, zone, cards) in lanes
            for face, (index, _) in enumerate(cards)
            if (zone, index) == (spot.get("zone"), spot.get("index"))
        )
        return next(places, Spot(spot["player"]))
