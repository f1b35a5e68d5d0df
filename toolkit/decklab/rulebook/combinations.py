"""What a rulebook cannot do without, and the values that cannot go together."""

from collections.abc import Iterator

from decklab.effects.words import DECK, HAND
from decklab.model.escaping import quoted, shortened
from decklab.rulebook import limits
from decklab.rulebook.book import (
    ACTIVATE,
    ATTACK,
    OTHER_ENDINGS,
    PLAY,
    STALEMATE,
    Combat,
    Resource,
    Rulebook,
    Type,
    Zone,
)
from decklab.rulebook.declaring import Checks, Fault, named, over_the_limit
from decklab.rulebook.site_combinations import site_checks
from decklab.rulebook.values import Values


def missing_keys(values: Values) -> Iterator[Fault]:
    if not values["name"]:
        yield "name", 'The rulebook has no name. Write name = "My Game" above the first [heading].'
    if values["deck.size"] is None:
        yield "deck.size", "The rulebook has no deck.size. Under [deck], write as in size = 30."
    if not values.names_in("types"):
        yield "types", "The rulebook has no type of card. Declare one, as in [types.Spell]."


def combination_faults(book: Rulebook, values: Values) -> Iterator[Fault]:
    tables = {
        "": _of_the_whole(book, values),
        **{f"resources.{name}.": _of_resource(at) for name, at in book.resources.items()},
        **{f"zones.{name}.": _of_zone(name, at, values) for name, at in book.zones.items()},
        **{f"types.{name}.": _of_type(name, at, book) for name, at in book.types.items()},
        "combat.": _of_combat(book.combat, book) if book.combat else [],
    }
    for table, checks in (*tables.items(), *site_checks(book)):
        for is_amiss, key, why in checks:
            if is_amiss:
                yield table + key, f"{shortened(table + key)}: {why}"


def _forgets(values: Values, path: str) -> bool:
    """An option may take a key out, and leave others that then have nothing to do."""
    return values[path] is None and path not in values.overridden


def _of_the_whole(book: Rulebook, values: Values) -> Checks:
    stats = len(book.names.stats) + len(book.numbered_keywords)
    ends = {"lose": book.end.lose, "win": book.end.win, "tie": book.end.tie}
    endings = len(set[str]().union(*ends.values()))
    life, most_life = max(book.life or [0]), book.max_life
    return [
        (
            stats > limits.MAX_STATS,
            "keywords",
            over_the_limit(stats, "stat", limits.MAX_STATS) + " Keywords with a number count too.",
        ),
        (
            endings > limits.MAX_ENDINGS,
            "end",
            over_the_limit(endings, "ending", limits.MAX_ENDINGS),
        ),
        *(
            (
                name in (*OTHER_ENDINGS, STALEMATE),
                f"end.{key}.{name}",
                "Every game has that ending. Rename it.",
            )
            for key, names in ends.items()
            for name in names
        ),
        (
            most_life and _forgets(values, "player.life"),
            "player.max_life",
            "Players have no life. Write player.life.",
        ),
        (
            most_life and most_life < life,
            "player.max_life",
            f"It is below the {life:,} life that a player starts with.",
        ),
        (
            book.hand.when_full != "discard" and _forgets(values, "player.hand.limit"),
            "player.hand.when_full",
            "A hand with no limit is never full. Write player.hand.limit.",
        ),
        (
            book.deck.factions > 1 and _forgets(values, "deck.faction"),
            "deck.factions",
            "Say which label the factions are, in deck.faction.",
        ),
        *(
            (
                name in book.types,
                f"types.{name}",
                "A phase would take it for the action. Rename it.",
            )
            for name in (PLAY, ACTIVATE, ATTACK)
        ),
        *(
            (
                ATTACK in allowed and not book.combat and name in values.names_in("turn.phases"),
                f"turn.phases.{name}",
                "Nothing attacks in a game with no [combat]. Add that table.",
            )
            for name, allowed in book.phases.items()
        ),
        (
            all(type_.is_token or type_.starts_in != DECK for type_ in book.types.values()),
            "types",
            "No type of card starts in the deck.",
        ),
    ]


def _of_resource(resource: Resource) -> Checks:
    source, why = resource.source, "The cards that it is from are its whole supply. Keep one key."
    return [
        (source and resource.grows, "grows", why),
        (source and resource.each_turn, "each_turn", why),
        (source and resource.carries_over, "carries_over", why),
        (source and source.is_players, "from", 'Name some cards, as in "cards in lands".'),
    ]


def _of_zone(name: str, zone: Zone, values: Values) -> Checks:
    is_pile = not zone.in_play
    pile = f"{name} is a pile, and only a zone in play has"
    hand_limit = " For the hand, write player.hand.limit." * (name == HAND)
    return [
        (is_pile and zone.limit, "limit", f"{pile} a limit.{hand_limit}"),
        (is_pile and zone.lanes > 1, "lanes", f"{pile} lanes."),
        (
            zone.when_full == "replace" and _forgets(values, f"zones.{name}.limit"),
            "when_full",
            "It has no limit to reach.",
        ),
        (
            is_pile and values[f"zones.{name}.pile"] is False,
            "pile",
            "It is a pile, as are the zones of every game, and any that is hidden or shared.",
        ),
        (name == HAND and zone.shared, "shared", "Each player has a hand of their own."),
        (name == HAND and zone.seen_by == "nobody", "seen_by", "A player must see their hand."),
        (
            name != HAND and zone.shared and zone.seen_by == "owner",
            "seen_by",
            'A shared pile has no owner. Write "all" or "nobody".',
        ),
    ]


def _of_type(name: str, type_: Type, book: Rulebook) -> Checks:
    areas, like = book.names.areas, book.types.get(type_.like)
    where = f"Write one of: {', '.join(areas)}." if areas else "Declare one, as in [zones.field]."
    stays = f"so its type needs goes_to, a zone in play. {where}"
    in_play, vital = type_.starts_in in areas, "".join(book.names.pair[1:])
    room = book.zones[type_.starts_in]
    least, most = type_.per_deck or (0, 0)
    return [
        (type_.like == name, "like", "A type cannot be like itself."),
        (
            like and like.like and type_.like != name,
            "like",
            f"{type_.like} is itself like another. Name a type that is not.",
        ),
        (
            type_.goes_to and type_.goes_to not in areas,
            "goes_to",
            f"{quoted(type_.goes_to)} is a pile, and not a zone in play. {where} "
            "With no goes_to, a card does what it says and goes to the graveyard. To end up "
            f'there, it can stay in play until a rule says "put ally cards into {type_.goes_to}".',
        ),
        (
            type_.lasts_in and type_.lasts_in not in areas,
            "lasts_in",
            f"{quoted(type_.lasts_in)} is a pile, and not a zone in play. {where}",
        ),
        (
            type_.lasts_in and type_.goes_to,
            "lasts_in",
            "With goes_to, every card of the type stays in play. Keep one of the two keys.",
        ),
        (type_.attaches_to and not type_.goes_to, "attaches_to", f"It stays in play, {stays}"),
        (type_.face_down != "never" and not type_.goes_to, "face_down", f"It is in play, {stays}"),
        (type_.is_creature and not type_.goes_to, "creature", f"A creature is in play, {stays}"),
        (type_.is_creature and type_.attaches_to, "creature", "A creature cannot be attached."),
        (
            type_.is_creature and vital and not named(vital, type_.stats),
            "creature",
            f"A creature needs {quoted(vital)} among its stats.",
        ),
        (
            type_.attaches_to and type_.attaches_to.is_players,
            "attaches_to",
            'A bearer is a card, as in "ally".',
        ),
        (in_play and type_.attaches_to, "starts_in", "At the start it would have no bearer."),
        (
            in_play and type_.goes_to != type_.starts_in,
            "starts_in",
            f"It goes to {quoted(type_.goes_to)}, so it cannot start in another zone in play.",
        ),
        (
            in_play and room.limit and most > room.limit * room.lanes,
            "per_deck",
            f"{quoted(type_.starts_in)} has no room for {most}.",
        ),
        (
            type_.starts_in == DECK and least > book.deck.most and not type_.is_token,
            "per_deck",
            f"A deck has at most {book.deck.most} cards.",
        ),
    ]


def _of_combat(combat: Combat, book: Rulebook) -> Checks:
    return [
        (
            not any(type_.is_creature for type_ in book.types.values()),
            "style",
            f"No type is a creature. One needs goes_to, and the stat {quoted(book.names.pair[1])}.",
        ),
        (
            combat.style == "blockers" and book.life is None,
            "style",
            "Attackers go for a player, and players have no life. Write player.life.",
        ),
    ]
