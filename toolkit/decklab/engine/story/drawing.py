"""Lays out the table of any game with a rulebook, with only what one player may see."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from decklab.effects import words
from decklab.effects.names import plural
from decklab.engine.records.position import HOME, STRANDED, Game, Job, Piece, Player, Question
from decklab.engine.records.reading import (
    card_of,
    cards_in,
    cards_in_play,
    is_player,
    piece_of,
    pile_of,
    stat_of,
)
from decklab.engine.records.setup import DECK, HAND, PLAYING
from decklab.engine.story.cast import BookCast
from decklab.engine.story.faces import Faces
from decklab.engine.story.naming import Naming
from decklab.engine.story.nouns import nouns_of
from decklab.engine.story.scene import Area, Drawn, Link, Number, Scene, Side, area_key
from decklab.rulebook.book import Rulebook

_GLUE = "\N{NO-BREAK SPACE}"
LaneTotal = Callable[[Game, int, str, int, int], str | None]
"""What a game's Python shows on a lane, if anything: for a viewer, a zone, a side and a lane."""


def is_laid_out(book: Rulebook, name: str) -> bool:
    """Whether a pile's cards lie side by side for all, as a market's do."""
    zone = book.zones[name]
    is_heap = name in (words.DECK, words.GRAVEYARD, words.DISCARD, words.EXILE)
    return zone.shared and zone.seen_by == "all" and not is_heap


def attacked_piece(game: Game, target: Piece) -> int:
    """A player is attacked at their home, if they have one."""
    has_home = is_player(target) and game.rules.sites.zone
    return (has_home and game.sites[target.side][HOME].holder) or target.id


def _is_drawn_as_sites(book: Rulebook, zone: str) -> bool:
    """Whether all that comes to a zone is a site, or stands on one."""
    if not book.sites:
        return False
    coming = (at for at in book.types.values() if zone in (at.goes_to, at.lasts_in, at.starts_in))
    return all(at.is_creature or at.goes_to == book.sites.zone for at in coming)


class Drawing:
    """Of the present position. Every zone is there even when empty, so that it keeps its place."""

    def __init__(
        self, game: Game, cast: BookCast, faces: Faces, viewer: int | None, total: LaneTotal | None
    ) -> None:
        self._viewer, self._own_total = viewer, total
        self._game, self._cast, self._book, self._faces = game, cast, cast.book, faces
        self._naming, board = Naming(game, cast, viewer), game.board
        is_choosing = board.question == Question.TARGET and viewer in (None, board.to_move)
        taken = range(board.chosen_at, board.options_at) if is_choosing else ()
        self._chosen = {game.picked[at] for at in taken}

    def scene(self) -> Scene:
        game = self._game
        held = dict.fromkeys(task.holder for task in game.tasks if task.job != Job.DONE)
        playing = self._seen(game.pieces[at] for at in held if game.pieces[at].zone == PLAYING)
        return Scene(
            list(self._book.phases)[game.board.phase],
            game.board.on_turn,
            list(map(self._side, game.players)),
            [*self._piles(None), Area("playing", "playing", "Being played", playing, len(playing))],
            list(self._links()),
        )

    def _side(self, player: Player) -> Side:
        game, book, side = self._game, self._book, player.side
        tallies = dict(zip(book.tallies, player.tallies[:], strict=False))
        cards, held = list(cards_in_play(game, player)), list(cards_in(game, side, HAND))
        hand = Area(
            area_key(side, words.HAND), "hand", "Hand", self._seen(held), len(held), book.hand.limit
        )
        return Side(
            tallies.get(book.end.score, 0),
            list(self._numbers(player, tallies)),
            list(self._faces.keywords(piece_of(game, side)).values()),
            player.is_out or tallies.get(words.LIFE, 1) <= 0,
            pile_of(game, side, DECK).count,
            [*self._sites(side, cards), *self._zones(side, cards), *self._piles(side), hand],
        )

    def _numbers(self, player: Player, tallies: dict[str, int]) -> Iterator[Number]:
        """Those that are worth a glance: resources, and any other that is not 0."""
        supplies = dict(zip(self._book.resources, player.supply[:], strict=False))
        for name, value in tallies.items():
            supply = supplies.get(name, 0)
            if name != self._book.end.score and (value or supply):
                refills = supply and not self._book.resources[name].carries_over
                yield Number(name, value, supply if refills else None, name in supplies)
        if counters := piece_of(self._game, player.side).counters:
            yield Number(words.COUNTERS, counters)

    def _sites(self, side: int, cards: list[Piece]) -> Iterator[Area]:
        game, sites = self._game, self._book.sites
        standing = [at for at in cards if card_of(game, at).needs_site]
        for number in sorted({piece.site % STRANDED for piece in standing}):
            assert sites
            site, key = game.sites[side][number], area_key(side, sites.zone, number)
            here = (at for at in standing if at.site % STRANDED == number and at.id != site.holder)
            drawn = tuple(map(self._drawn, here))
            if not site.holder:
                yield Area(key, "site", "Stranded", drawn, len(drawn), None, "cannot act", True)
                continue
            holder = game.pieces[site.holder]
            card, room = self._drawn(holder), None
            creatures = plural(nouns_of(self._book).creature)
            note = f"guard{_GLUE}{site.guard}" * (number == HOME)
            if self._naming.sees(holder):
                own = stat_of(game, holder, game.rules.combat.health)
                summed = f"{own}{_GLUE}+{_GLUE}{site.guard} from{_GLUE}{creatures}"
                note = note or summed * bool(site.guard)
                room = site.room, stat_of(game, holder, game.rules.sites.area)
            yield Area(key, "site", card.face.name, drawn, len(drawn), None, note, True, card, room)

    def _zones(self, side: int, cards: list[Piece]) -> Iterator[Area]:
        """Those where creatures fight come first."""
        book = self._book
        fronts = {kind.goes_to for kind in book.types.values() if kind.is_creature}
        names = [name for name, zone in book.zones.items() if zone.in_play]
        for name in sorted(names, key=lambda name: name not in fronts):
            zone, number = book.zones[name], self._cast.numbering.zone(name)
            own = [at for at in cards if at.zone == number]
            own = [at for at in own if not card_of(self._game, at).needs_site]
            for lane in range(0 if _is_drawn_as_sites(book, name) else zone.lanes):
                drawn = tuple(self._drawn(at) for at in own if at.lane == lane)
                yield Area(
                    area_key(side, name, lane),
                    "lane" if zone.lanes > 1 else "zone",
                    self._title(name, lane),
                    drawn,
                    len(drawn),
                    zone.limit,
                    self._total(name, side, lane, drawn) if zone.lanes > 1 else "",
                    name in fronts,
                )

    def _total(self, zone: str, side: int, lane: int, cards: Iterable[Drawn]) -> str:
        viewer = side if self._viewer is None else self._viewer
        own = self._own_total and self._own_total(self._game, viewer, zone, side, lane)
        return own or ("" if self._book.combat else _totals(cards))

    def _title(self, name: str, lane: int) -> str:
        laned = [at for at, zone in self._book.zones.items() if zone.lanes > 1]
        if laned == [name]:
            return f"Lane {lane + 1}"
        return name.capitalize() + f", lane {lane + 1}" * (name in laned)

    def _piles(self, side: int | None) -> Iterator[Area]:
        """With no side, the shared ones. No card of a deck is shown, or its place would be."""
        for name, zone in self._book.zones.items():
            if zone.in_play or name == words.HAND or zone.shared != (side is None):
                continue
            cards = list(cards_in(self._game, side or 0, self._cast.numbering.zone(name)))
            if cards or name != words.EXILE:
                yield Area(
                    area_key(side, name),
                    "zone" if is_laid_out(self._book, name) else "pile",
                    name.capitalize(),
                    () if name == words.DECK else self._seen(cards),
                    len(cards),
                    zone.limit,
                )

    def _links(self) -> Iterator[Link]:
        game = self._game
        for player in game.players:
            for piece in (at for at in cards_in_play(game, player) if at.foe):
                if piece.is_attacking and not piece.is_blocked:
                    yield Link(piece.id, attacked_piece(game, game.pieces[piece.foe]), "attack")
                elif not piece.is_attacking and piece.side != game.board.on_turn:
                    yield Link(piece.id, piece.foe, "block")

    def _seen(self, pieces: Iterable[Piece]) -> tuple[Drawn, ...]:
        return tuple(self._drawn(piece) for piece in pieces if self._naming.sees(piece))

    def _drawn(self, piece: Piece) -> Drawn:
        return Drawn(piece.id, self._faces.of(piece, self._naming, piece.id in self._chosen))


def _totals(cards: Iterable[Drawn]) -> str:
    """Where nothing fights, lanes are compared by their sums. A face-down card counts as 0."""
    totals = Counter[str]()
    for face in (card.face for card in cards if "hidden" not in card.face.tags):
        totals.update({stat.name: stat.value for stat in face.stats if not stat.role})
    return ", ".join(f"{name} {total}" for name, total in totals.items())
