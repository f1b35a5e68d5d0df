"""Draws the table of any game with a rulebook. It knows only what a state shows."""

from collections.abc import Iterator
from dataclasses import replace

from decklab.effects.english.phrases import so_much
from decklab.effects.words import DECK, DISCARD, GRAVEYARD, HAND
from decklab.engine import narration
from decklab.engine.narration import CARD_BACK, Area, Face, Spot
from decklab.engine.records.position import HOME
from decklab.engine.story.cast import BookCast
from decklab.engine.story.site_layout import Site, is_drawn_as_sites, sites_in
from decklab.formats import Json
from decklab.model.card import Card
from decklab.rulebook.english import card_in_english


class Drawing:
    """A side's areas are its sites, each other lane in play, and its piles that are not empty."""

    def __init__(self, cast: BookCast) -> None:
        self._cast, self._book = cast, cast.book
        self._lanes = [
            (name, lane)
            for name, zone in cast.book.zones.items()
            if zone.in_play and not is_drawn_as_sites(cast.book, name)
            for lane in range(zone.lanes)
        ]
        self._texts: dict[Card, str] = {}

    def card(self, place: int, card_id: str) -> Card:
        """A player may hold a card of another's deck, which their own pool need not have."""
        own = self._cast.decks[place].pool.by_id.get(card_id)
        return own or next(card for card in self._cast.cards if card.id == card_id)

    def label(self, place: int, card_id: str) -> str:
        return self._cast.decks[place].pool.label(self.card(place, card_id))

    # Spots

    def card_at(self, state: Json, spot: Json) -> Json:
        """Of a spot in play."""
        card: Json = state["players"][spot["player"]]["zones"][spot["zone"]][spot["index"]]
        return card

    def pile_at(self, state: Json, spot: Json) -> list[str | None]:
        if spot["player"] is None:
            return list(state["shared"][spot["zone"]])
        player = state["players"][spot["player"]]
        return list(
            {HAND: player["hand"], DECK: player["library"], **player["zones"]}[spot["zone"]]
        )

    def sites(self, state: Json, place: int) -> list[Site]:
        return sites_in(self._book, state, place)

    def spots_of_lane(self, state: Json, place: int, zone: str, lane: int | None) -> list[Spot]:
        lanes = enumerate(self._lanes, len(self.sites(state, place)))
        return [Spot(place, area) for area, at in lanes if at == (zone, lane)]

    def spots_of_site(self, state: Json, place: int, number: int) -> list[Spot]:
        sites = enumerate(self.sites(state, place))
        return [Spot(place, area) for area, site in sites if site.number == number]

    def attacked_spot(self, state: Json, target: Json) -> Spot:
        """A player is attacked at their home, if they have one."""
        home = [] if "zone" in target else self.spots_of_site(state, target["player"], HOME)
        return (home or self.spots(state, target))[0]

    def spots(self, state: Json, spot: Json) -> list[Spot]:
        """Where it is drawn, if it is. In a pile it is each copy."""
        place, zone = spot["player"], spot.get("zone")
        if zone is None:
            return [Spot(place)]
        if "card" not in spot:
            return [self._spot_in_play(state, place, zone, self.card_at(state, spot))]
        if (place, zone) == (state["to_move"], HAND):
            area = narration.HAND
        elif self._is_laid_out(zone, pile := self.pile_at(state, spot)) and pile:
            place, area = 0, len(self.sites(state, 0)) + len(self._lanes)
            area += list(self._piles(state, 0)).index(zone)
        else:
            return []
        copies = (n for n, card in enumerate(self.pile_at(state, spot)) if card == spot["card"])
        return [Spot(place, area, n) for n in copies if spot.get("index", n) == n]

    def _spot_in_play(self, state: Json, place: int, zone: str, card: Json) -> Spot:
        if "site" in card:
            (spot,) = self.spots_of_site(state, place, card["site"])
            beside = self.sites(state, place)[spot.area or 0].creatures
        else:
            (spot,) = self.spots_of_lane(state, place, zone, card["lane"])
            beside = _in_lane(state, place, zone, card["lane"])
        return spot._replace(face=next((n for n, at in enumerate(beside) if at is card), None))

    # Areas

    def areas(self, state: Json, place: int) -> list[Area]:
        in_play = [self._site(state, place, site) for site in self.sites(state, place)]
        in_play += [self._lane(state, place, *lane) for lane in self._lanes]
        return in_play + [self._pile(place, *pile) for pile in self._piles(state, place).items()]

    def _site(self, state: Json, place: int, site: Site) -> Area:
        """Its note begins with the number that attacks on it must pass."""
        assert self._book.sites and self._book.combat
        card, is_on_turn = site.card, place == state["on_turn"]
        faces = [
            self._face_in_play(state, at, at["stranded"] or (is_on_turn and not at["ready"]))
            for at in site.creatures
        ]
        if card is None:
            return Area("Stranded", "cannot act until rescued", faces)
        health, is_home = self._book.combat.health, site.number == HOME
        holding = site.creatures if is_home else [card, *site.creatures]
        bar = sum((at["stats"] or {}).get(health, 0) for at in holding)
        notes = [f"{'guard' if is_home else health} {bar}"]
        notes += [f"{card['free_area']} {self._book.sites.area} free", *self._notes(state, card)]
        face, text = self._face_in_play(state, card), card["id"] and self._text_in_play(card)
        note = ". ".join(filter(None, [", ".join(notes), text]))
        return Area(face.name, note, faces, suit=face.suit)

    def _lane(self, state: Json, place: int, name: str, lane: int) -> Area:
        zone, cards = self._book.zones[name], _in_lane(state, place, name, lane)
        return Area(
            name.capitalize() + f", lane {lane + 1}" * (zone.lanes > 1),
            f"{len(cards)} of {zone.limit}" if zone.limit and zone.limit > 1 else "",
            [self._face_in_play(state, card) for card in cards],
        )

    def _piles(self, state: Json, place: int) -> dict[str, list[str | None]]:
        """The shared ones lie with the first player's."""
        zones = state["players"][place]["zones"] | (state["shared"] if place == 0 else {})
        return {name: at for name, at in zones.items() if at and not self._book.zones[name].in_play}

    def _is_laid_out(self, zone: str, ids: list[str | None]) -> bool:
        """As a market is."""
        is_shared = self._book.zones[zone].shared
        return is_shared and zone not in (DECK, GRAVEYARD, DISCARD) and None not in ids

    def _pile(self, place: int, zone: str, ids: list[str | None]) -> Area:
        title = ("shared " * self._book.zones[zone].shared + zone).capitalize()
        seen = [] if zone == DECK or None in ids else [card for card in ids if card]
        if self._is_laid_out(zone, ids):
            return Area(title, str(len(ids)), [self.face(place, card) for card in seen])
        creatures = sum(self._book.types[self.card(place, at).type].is_creature for at in seen)
        note = f", of which creatures: {creatures}" * (zone == GRAVEYARD and creatures > 0)
        return Area(title, f"{len(ids)}{note}", pile=[self.label(place, at) for at in seen])

    # Faces

    def face(self, place: int, card_id: str) -> Face:
        card = self.card(place, card_id)
        stats = {name: card.stat(name) for name in self._book.types[card.type].stats}
        return self._face(place, card, self._numbers(card.type, stats, True), self._text(card))

    def _face(self, place: int, card: Card, numbers: str, text: str) -> Face:
        """Many cards crowd a site, so there only the first number is large."""
        suit = card.type
        if sites := self._book.sites:
            numbers, _, rest = numbers.partition(" · ")
            text, suit = ". ".join(filter(None, [rest, text])), card.text(sites.match) or suit
        return Face(self.label(place, card.id), numbers or card.type, text, suit=suit)

    def _text(self, card: Card) -> str:
        if card not in self._texts:
            tags = f"{', '.join(card.tags)}. " * bool(card.tags)
            self._texts[card] = f"{tags}{card_in_english(card, self._book)}".strip()
        return self._texts[card]

    def _text_in_play(self, card: Json) -> str:
        return "Silenced." if card["silenced"] else self._text(self.card(card["owner"], card["id"]))

    def in_brief(self, card: Card) -> str:
        stats = {name: card.stat(name) for name in self._book.types[card.type].stats}
        text = card_in_english(card, self._book).removesuffix(".")
        return ". ".join(filter(None, [self._numbers(card.type, stats, False), text]))

    def _numbers(self, card_type: str, stats: dict[str, int], with_prices: bool) -> str:
        """The two stats of combat are written as "3/2", or as "+1/+0" if a bearer gets them."""
        pair = self._book.names.pair if set(self._book.names.pair) <= set(stats) else ()
        sign = "+" if self._book.types[card_type].attaches_to else ""
        prices = {resource.stat for resource in self._book.resources.values()}
        # Sites are mostly free, so only one that is not says what it costs.
        is_site = self._book.sites and self._book.types[card_type].goes_to == self._book.sites.zone
        others = [
            f"{name}\N{NO-BREAK SPACE}{value}"
            for name, value in stats.items()
            if name not in pair
            and (value or (name == "cost" and not is_site))
            and (with_prices or name not in prices)
        ]
        return " · ".join(filter(None, ["/".join(f"{stats[at]:{sign}}" for at in pair), *others]))

    def _face_in_play(self, state: Json, card: Json, is_idle: bool = False) -> Face:
        if card["id"] is None:
            return CARD_BACK
        printed = self.card(card["owner"], card["id"])
        stats, health = dict(card["stats"]), self._book.combat and self._book.combat.health
        if health in stats and "site" not in card:
            stats[health] -= card["damage"]
        if card["bearer"]:  # A state shows no stat below 0, but a loss is lent as it is printed.
            stats = {name: min(printed.stat(name), 0) or value for name, value in stats.items()}
        numbers = self._numbers(card["type"], stats, False)
        face = self._face(card["owner"], printed, numbers, self._text_in_play(card))
        numbers = face.numbers + (f" in {card['position']}" if card["position"] else "")
        flags = {
            "dim": card["exhausted"] or card["attacked"] or is_idle,
            "sideways": card["position"] == "defense",
            "hidden": card["face_down"],
        }
        return replace(
            face,
            numbers=", ".join([numbers, *self._notes(state, card)]),
            tags=[tag for tag, is_so in flags.items() if is_so],
        )

    def _notes(self, state: Json, card: Json) -> Iterator[str]:
        usual = {
            str(step.keyword) if step.amount is None else f"{step.keyword} {step.amount}"
            for step in self._book.types[card["type"]].keywords.steps()
        }
        yield from (keyword for keyword in card["keywords"] if keyword not in usual)
        if card["damage"]:
            yield f"hit for {card['damage']}" if "site" in card else f"{card['damage']:,} damage"
        if card["counters"]:
            yield so_much(card["counters"], "counters")
        yield from (key.replace("_", " ") for key in ("exhausted", "face_down") if card[key])
        in_play = (at for at in state["chosen"] if "zone" in at and "card" not in at)
        if any(self.card_at(state, at) is card for at in in_play):
            yield "chosen"
        if card["bearer"]:
            yield f"on {self._name_at(state, card['bearer'])}"
        if card["foe"]:
            yield f"against {self._name_at(state, card['foe'])}"

    def _name_at(self, state: Json, spot: Json) -> str:
        if "zone" not in spot:
            return self._cast.names[spot["player"]]
        if "card" in spot:  # It has just left play, and may now be hidden.
            return "a card that has gone"
        card = self.card_at(state, spot)
        return self.label(card["owner"], card["id"]) if card["id"] else "a face-down card"


def _in_lane(state: Json, place: int, zone: str, lane: int) -> list[Json]:
    cards = state["players"][place]["zones"][zone]
    return [card for card in cards if card["lane"] == lane and "site" not in card]
