"""The face of a card: as it is printed, and as it stands in a game."""

from collections.abc import Iterator
from dataclasses import replace

from decklab.effects.english.phrases import so_much
from decklab.effects.names import plural
from decklab.effects.tree import Step, every
from decklab.effects.words import Trait
from decklab.engine.records.position import STRANDED, Game, Piece
from decklab.engine.records.reading import card_of, has, is_waiting, stat_of
from decklab.engine.records.sites import is_home, is_site, toughness_of
from decklab.engine.story.cast import BookCast
from decklab.engine.story.naming import Naming
from decklab.engine.story.nouns import nouns_of
from decklab.engine.story.scene import Face, Stat
from decklab.model.card import Card
from decklab.model.headers import FOR_ANY_CARD
from decklab.rulebook.book import Rulebook
from decklab.rulebook.card_text import effect_of
from decklab.rulebook.english import bare_keywords, card_in_english, keyword_label, printed_text


def stat_roles(book: Rulebook) -> dict[str, str]:
    """What each stat is for, where a page has a shape for that."""
    roles = {resource.stat: "price" for resource in book.resources.values()}
    if book.sites:
        roles[book.sites.size] = "price"
    if combat := book.combat:
        roles |= {combat.attack: "attack", combat.health: "health", combat.defense: "defense"}
    return {name: role for name, role in roles.items() if name}


class Faces:
    def __init__(self, game: Game, cast: BookCast) -> None:
        self._game, self._cast, self._book = game, cast, cast.book
        self._roles = stat_roles(cast.book)
        self._printed: dict[int, Face] = {}

    def printed(self, number: int) -> Face:
        if number not in self._printed:
            self._printed[number] = self._print(number)
        return self._printed[number]

    def _print(self, number: int) -> Face:
        card, book = self._cast.cards[number], self._book
        columns = self._cast.decks[self._cast.owners[number]].pool.schema.columns
        labels = [at for at in columns if at.kind == "label" and at not in FOR_ANY_CARD]
        sorts = [card.text(at.name) for at in (*labels, *(c for c in columns if c.kind == "tags"))]
        effect = effect_of(card, book)
        steps = [*every(Step, effect), *book.types[card.type].keywords.steps()]
        terms = [str(step.keyword) for step in steps if step.keyword in book.keywords]
        stats = [at.name for at in columns if isinstance(card.values.get(at.name), int)]
        stats = [name for name in stats if name in book.types[card.type].stats]
        return Face(
            self._cast.label(number),
            " · ".join(filter(None, [card.type, *sorts])),
            printed_text(card, book),
            tuple(self._stat(card, name, card.stat(name)) for name in stats),
            suit=(labels and sorts[0]) or card.type,
            labels=tuple(map(keyword_label, bare_keywords(card, book))),
            terms=tuple(dict.fromkeys([*terms, *stats])),
        )

    def _stat(self, card: Card, name: str, value: int) -> Stat:
        return Stat(name, value, card.stat(name), self._roles.get(name, ""))

    def in_brief(self, card: Card) -> str:
        """Its numbers and its text, for a sentence. Those of combat are as in "3/2" or "+1/+0"."""
        book, kind = self._book, self._book.types[card.type]
        pair = book.names.pair if set(book.names.pair) <= set(kind.stats) else ()
        sign = "+" if kind.attaches_to else ""
        prices = {resource.stat for resource in book.resources.values()}
        # Sites are mostly free, so only one that is not says what it costs.
        others = [
            f"{name}\N{NO-BREAK SPACE}{card.stat(name)}"
            for name in kind.stats
            if name not in (*pair, *prices)
            and (card.stat(name) or (name == "cost" and not book.is_site(card.type)))
        ]
        numbers = ["/".join(f"{card.stat(at):{sign}}" for at in pair), *others]
        text = card_in_english(card, book).removesuffix(".")
        return ". ".join(filter(None, [" · ".join(filter(None, numbers)), text]))

    def of(self, piece: Piece, naming: Naming, is_chosen: bool = False) -> Face:
        """Out of play it must be one that the viewer sees."""
        face = Face("Face down", self._cast.type(piece), tags=("back",))
        if naming.sees(piece):
            face = self.printed(piece.card)
            if piece.in_play or piece.is_changed:
                face = self._as_it_is(piece, face)
        if piece.in_play:
            face = replace(
                face,
                labels=(*face.labels, *self._states(piece, naming)),
                tags=(*face.tags, *self._tags(piece)),
                copy=naming.copy(piece),
            )
        return replace(face, tags=(*face.tags, "chosen")) if is_chosen else face

    def keywords(self, piece: Piece) -> dict[str, str]:
        """Those that it has, each with its number if it takes one."""
        numbering = self._cast.numbering
        held = (at for bit, at in enumerate(numbering.keywords) if at and piece.keywords >> bit & 1)
        return {
            str(name): f"{name} {stat_of(self._game, piece, numbering.number_of(name))}"
            if name in self._book.numbered_keywords
            else str(name)
            for name in held
        }

    def _as_it_is(self, piece: Piece, face: Face) -> Face:
        game, card = self._game, self._cast.cards[piece.card]
        kind, stats = self._book.types[card.type], {at.name: at for at in face.stats}
        for name in kind.stats:
            value = stat_of(game, piece, self._cast.numbering.stat(name))
            # A stat counts as no less than 0, but a loss is lent to a bearer as it is printed.
            value = min(card.stat(name), 0) or value if kind.attaches_to else value
            if value or name in stats:
                stats[name] = self._stat(card, name, value)
        notes = self._weigh_health(piece, stats) if piece.in_play else ()
        face = replace(face, stats=tuple(stats.values()), notes=notes)
        if piece.face_down:
            return face
        usual = set(map(keyword_label, kind.keywords.steps()))
        keywords = self.keywords(piece)
        return replace(
            face,
            text="Silenced." if piece.silenced else face.text,
            labels=tuple(label for label in keywords.values() if label not in usual),
            terms=tuple(dict.fromkeys([*keywords, *face.terms])),
        )

    def _weigh_health(self, piece: Piece, stats: dict[str, Stat]) -> tuple[str, ...]:
        """Puts the number that attacks must overcome among the stats, and says how it comes."""
        game, health = self._game, self._book.combat and self._book.combat.health
        creatures = plural(nouns_of(self._book).creature)
        if self._book.sites and is_home(game, piece):
            guard = game.sites[piece.side][piece.site].guard
            left = max(0, guard + game.players[piece.side].past_guard - piece.damage)
            if health and health in stats:
                stats[health] = stats[health]._replace(role="")
            stats["guard"] = Stat("guard", left, guard, "health")
            return (
                f"Its guard is the {health} of the {creatures} in it. "
                f"Attacks cost its player life once they exceed {left}.",
            )
        is_a_site = bool(self._book.sites) and is_site(game, piece)
        if not health or not (is_a_site or card_of(game, piece).is_creature):
            return ()
        own = stats[health].value if health in stats else 0
        total = toughness_of(game, piece) if is_a_site else own
        left, grace = total - piece.damage, game.rules.combat.grace
        stats[health] = self._stat(self._cast.cards[piece.card], health, left)
        notes = [
            f"Its {health} is {total}: {own} of its own, and {total - own} from its {creatures}."
            * (total != own),
            f"It has taken {piece.damage:,} damage." * bool(piece.damage),
            f"It falls to {left + grace:,}{' more' * bool(piece.damage)} damage."
            * bool(grace or piece.damage or is_a_site),
        ]
        return tuple(filter(None, notes))

    def _states(self, piece: Piece, naming: Naming) -> Iterator[str]:
        if piece.counters:
            yield so_much(piece.counters, "counters")
        if piece.exhausted:
            yield "exhausted"
        if piece.face_down and naming.sees(piece):
            yield "face down"
        if piece.bearer:
            yield f"on {naming.bare(self._game.pieces[piece.bearer])}"

    def _tags(self, piece: Piece) -> Iterator[str]:
        game, card = self._game, card_of(self._game, piece)
        is_on_turn = piece.side == game.board.on_turn
        has_attacked = piece.attacks > has(game, piece, Trait.CAN_ATTACK_TWICE)
        is_done = is_on_turn and has_attacked and not piece.is_attacking
        if piece.exhausted or is_done or (card.needs_site and piece.site >= STRANDED):
            yield "spent"
        if is_on_turn and self._book.combat and is_waiting(game, piece):
            yield "waiting"
        if card.is_creature and self._book.combat and self._book.combat.style == "positions":
            yield "defending" if piece.defending else "attacking"
        if piece.face_down:
            yield "hidden"
