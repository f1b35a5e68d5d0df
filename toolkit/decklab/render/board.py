"""Packs a game's scenes into the frames that the table draws, in a replay and in the studio."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import asdict, replace
from itertools import count
from typing import Generic, TypeVar

from decklab.effects.words import Event as Trigger
from decklab.engine.events import Event
from decklab.engine.records.position import FIRST_CARD, FIRST_PLAYER
from decklab.engine.story.narrator import Narrator
from decklab.engine.story.phrases import Told
from decklab.engine.story.scene import Area, Drawn, Face, Link, Scene, Side, Spot
from decklab.engine.story.teaching import glossary
from decklab.formats import Json
from decklab.rulebook.rules_page import rules_in_english

T = TypeVar("T", bound=Hashable)
# A card that goes to one of these has not fallen.
_SAFE = "hand", "library", "playing"


class _Shelf(Generic[T]):
    """Keeps each distinct value once. Most of a table is the same from one frame to the next."""

    def __init__(self) -> None:
        self.items: list[Json] = []
        self._places: dict[T, int] = {}

    def place(self, item: T, to_json: Callable[[], Json]) -> int:
        if item not in self._places:
            self._places[item] = len(self.items)
            self.items.append(to_json())
        return self._places[item]


def face_to_json(face: Face) -> Json:
    return vars(face) | {"stats": [stat._asdict() for stat in face.stats]}


def key_of(spot: Spot | None, cards: dict[int, str]) -> str | None:
    """What the page calls a spot, if it is drawn. `cards` has the keys of those that are."""
    if not isinstance(spot, int):
        return spot
    return f"player {spot - FIRST_PLAYER}" if FIRST_PLAYER <= spot < FIRST_CARD else cards.get(spot)


def story_of(events: Sequence[Event], before: Scene, viewer: int | None = None) -> list[str]:
    """Cards of one name have the numbers that they had on the table `before`."""
    copies = {(piece, face.name): face.copy for piece, face in before.faces(True).items()}

    def sentence(event: Event) -> str:
        if isinstance(event, Told):
            # A person has read the card that they play.
            is_known = event.type == "play" and event.player == viewer
            event = (event.with_note("") if is_known else event).with_copies(copies)
        return event.text if viewer is None else event.told_to(viewer)

    return list(filter(None, (sentence(event) for event in events if not event.minor)))


class Board:
    """A side lists its `areas` by number, and an area its `faces` and their `keys`.

    A card keeps its key while it stays in sight, so that the page can move it. A piece's own number
    would tell where it lay in the deck, and let it be followed through a hidden hand.
    """

    def __init__(self, narrator: Narrator, viewer: int | None = None) -> None:
        self._narrator, self._viewer = narrator, viewer
        self._faces, self._areas = _Shelf[Face](), _Shelf[Hashable]()
        self._numbers, self._scene = count(1), narrator.scene(viewer)
        self.keys: dict[int, str] = {}
        book = narrator.cast.book
        self._game = {
            "names": narrator.cast.names,
            "score": narrator.score_name or None,
            "types": [kind.name for kind in narrator.cast.decks[0].pool.schema.types],
            "phases": list(book.phases),
            "rules": list(map(asdict, rules_in_english(book))),
            "glossary": glossary(book),
        }

    def to_json(self) -> Json:
        """What all frames share."""
        return self._game | {"areas": self._areas.items, "faces": self._faces.items}

    def face(self, face: Face) -> int:
        return self._faces.place(face, lambda: face_to_json(face))

    def frame(self, scene: Scene, events: Sequence[Event] = ()) -> Json:
        """The next, with what has happened since the last.

        Where cards have fallen, `aftermath` has the sides with those still lying in their places.
        """
        before, self._scene, earlier = self._scene, scene, self.keys
        self.keys = {at: earlier.get(at) or f"card {next(self._numbers)}" for at in scene.faces()}
        keys, heard = earlier | self.keys, [at for at in events if self._is_heard(at)]
        told = [event for event in heard if isinstance(event, Told)]
        fallen = {at.pieces[0] for at in told if _is_fall(at)} - scene.faces(True).keys()
        fallen &= before.faces(True).keys()
        lasting = self._arrows(scene.links, keys)
        news = {
            "aftermath": fallen
            and [
                self._side(_with_fallen(old, new, fallen), keys)
                for old, new in zip(before.sides, scene.sides, strict=True)
            ],
            "links": lasting,
            "arrows": [at for at in self._arrows(list(_links(told)), keys) if at not in lasting],
            "changes": [
                [key, text, tone]
                for piece, text, tone in _changes(before, scene, told)
                if (key := key_of(piece, keys))
            ],
            "shown": self._shown(told, keys),
        }
        return {
            "phase": scene.phase,
            "on_turn": scene.on_turn,
            "sides": [self._side(side, keys) for side in scene.sides],
            "shared": [self._area(area, keys) for area in scene.shared],
        } | {name: value for name, value in news.items() if value}

    def _is_heard(self, event: Event) -> bool:
        secret = event.secret
        return not secret or bool(secret.others_hear) or self._viewer in (None, *secret.known_to)

    def _arrows(self, links: Sequence[Link], keys: dict[int, str]) -> list[list[str | None]]:
        ends = ([key_of(at.source, keys), key_of(at.target, keys), at.kind] for at in links)
        return [arrow for arrow in ends if arrow[1]]

    def _shown(self, events: Sequence[Told], keys: dict[int, str]) -> Json | None:
        """The card that was played or sprung, or whose own text was used."""
        for event in events:
            if event.card is None or not event.shows_card_to(self._viewer):
                continue
            face = self._narrator.faces.printed(event.card)
            is_used = event.type == "activate" and self._has_own_use(event.card)
            if event.pieces[0] >= FIRST_CARD and (is_used or event.type in ("play", "spring")):
                key = keys.get(event.pieces[0])
                return {"face": self.face(face), "key": key, "by": event.player, "how": event.type}
        return None

    def _has_own_use(self, card: int) -> bool:
        texts = (at.text for at in self._narrator.cast.origins if at.card == card)
        return any(text and text.event in (Trigger.ACTIVATE, Trigger.ANSWER) for text in texts)

    def _side(self, side: Side, keys: dict[int, str]) -> Json:
        return vars(side) | {"areas": [self._area(area, keys) for area in side.areas]}

    def _area(self, area: Area, keys: dict[int, str]) -> int:
        own = tuple(keys[card.piece] for card in area.cards)
        site = area.site and keys[area.site.piece]

        def to_json() -> Json:
            told = {name: value for name, value in vars(area).items() if name != "cards"}
            told["site"] = area.site and {"key": site, "face": self.face(area.site.face)}
            return told | {
                "faces": [self.face(card.face) for card in area.cards],
                "keys": list(own),
            }

        return self._areas.place((area, own, site), to_json)


def _is_fall(event: Told) -> bool:
    return bool(event.pieces and event.destination) and event.destination not in _SAFE


def _with_fallen(old: Side, new: Side, fallen: set[int]) -> Side:
    """Those that are left keep their numbers for now, as they do in the story."""
    cards_before = (card for area in old.areas for card in (area.site, *area.cards) if card)
    copies = {card.piece: card.face.copy for card in cards_before if card.face.copy}

    def as_before(card: Drawn) -> Drawn:
        return card._replace(face=replace(card.face, copy=copies.get(card.piece, card.face.copy)))

    areas = [
        replace(at, cards=tuple(map(as_before, at.cards)), site=at.site and as_before(at.site))
        if at.is_in_play
        else at
        for at in new.areas
    ]
    for index, was in enumerate(old.areas):
        gone = [(n, _fallen(card)) for n, card in enumerate(was.cards) if card.piece in fallen]
        site = _fallen(was.site) if was.site and was.site.piece in fallen else None
        if not (gone or site):
            continue
        at = next((n for n, area in enumerate(areas) if area.key == was.key), None)
        if at is None:
            areas.insert(at := index, replace(was, cards=(), count=0))
        cards = list(areas[at].cards)
        for place, card in gone[: None if was.limit is None else was.limit - len(cards)]:
            cards.insert(place, card)
        areas[at] = replace(was if site else areas[at], cards=tuple(cards), count=areas[at].count)
        areas[at] = replace(areas[at], site=site or areas[at].site)
    return replace(new, areas=areas)


def _fallen(card: Drawn) -> Drawn:
    return card._replace(face=replace(card.face, tags=(*card.face.tags, "fallen"), notes=()))


def _links(events: Sequence[Told]) -> Iterator[Link]:
    for event in events:
        pieces = event.pieces
        if event.type == "attack":
            yield Link(pieces[0], pieces[1], "attack")
        elif event.type == "block":
            yield Link(pieces[0], pieces[1], "block")
        elif event.type == "target" and not event.minor and pieces[1] >= FIRST_CARD:
            yield Link(pieces[1], pieces[0], "aim")
        elif event.type in ("play", "activate") and len(pieces) > 1 + ("site" in event.details):
            yield Link(pieces[0], pieces[-1], "aim")


def _changes(before: Scene, after: Scene, events: Sequence[Told]) -> Iterator[tuple[int, str, str]]:
    """The numbers that rise from players and cards, each with its tone."""
    for place, (old, new) in enumerate(zip(before.sides, after.sides, strict=True)):
        if change := new.life - old.life:
            yield FIRST_PLAYER + place, _signed(change), "good" if change > 0 else "bad"
    damage, blows = Counter[int](), {}
    for event in events:
        piece, amount = event.pieces[-1] if event.pieces else 0, event.details.get("amount")
        if piece < FIRST_CARD or not amount:
            continue
        if event.type == "damage":
            damage[piece] += amount
        elif event.type == "attack":  # A home's guard takes it, and no damage is told.
            blows[piece] = amount
        elif event.type == "heal" and not event.minor:
            yield piece, _signed(amount), "good"
        elif event.type == "stats":
            tone = "good" if amount > 0 else "bad"
            yield piece, f"{_signed(amount)} {event.details['stat']}", tone
    held = {at.pieces[0] for at in events if at.type == "withstand"}
    for piece, amount in ({at: blows[at] for at in blows if at in held} | damage).items():
        yield piece, _signed(-amount), "bad"
    yield from ((piece, "holds", "plain") for piece in sorted(held - {*damage, *blows}))


def _signed(amount: int) -> str:
    return f"{amount:+,}".replace("-", "−")
