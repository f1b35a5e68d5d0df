"""Every key of a rulebook, by its dotted path. A * stands for a name that the rulebook declares."""

from dataclasses import dataclass

from decklab.model.limits import MAX_DECK_SIZE, MAX_STAT
from decklab.model.schema import RuleValue
from decklab.rulebook import limits
from decklab.rulebook.forms import (
    Form,
    by_seat,
    flag,
    listed_text,
    one_of,
    span,
    text,
    whole,
    word_list,
)

FORMAT = 1
ANY = "*"
QUESTIONS, OPTIONS = "questions", "options"


@dataclass(frozen=True)
class Key:
    """A default of None means none, or one that follows from other keys.

    A key that is `fixed` shapes the card table, and so is no rule option.
    """

    form: Form
    default: RuleValue = None
    fixed: bool = False


KEYS = {
    "format": Key(whole(1), FORMAT, fixed=True),
    "name": Key(text, fixed=True),
    "players": Key(span(2, limits.MAX_SEATS), 2),
    "deck.size": Key(span(1, MAX_DECK_SIZE)),
    "deck.copies": Key(whole(1)),
    "deck.faction": Key(text),
    "deck.factions": Key(whole(1), 1),
    "deck.neutral": Key(word_list, ("neutral",)),
    "cards.labels": Key(word_list, (), fixed=True),
    "cards.always_reads": Key(one_of("present", "printed"), "present"),
    "player.life": Key(by_seat(1)),
    "player.max_life": Key(whole(1)),
    "player.numbers.*": Key(by_seat(-MAX_STAT), 0),
    "player.hand.start": Key(by_seat(0, MAX_DECK_SIZE), 5),
    "player.hand.limit": Key(whole(0, MAX_DECK_SIZE)),
    "player.hand.when_full": Key(one_of("discard", "burn", "skip"), "discard"),
    "player.hand.mulligan": Key(one_of("none", "any", "all"), "none"),
    "player.empty_deck": Key(text, "lose"),
    "turn.draw": Key(whole(0, MAX_DECK_SIZE), 1),
    "turn.first_draw": Key(flag, True),
    "turn.choices": Key(one_of("with the action", "one by one"), "with the action"),
    "turn.arrival": Key(one_of("after answers", "at once"), "after answers"),
    "turn.phases.*": Key(word_list, ()),
    "resources.*.each_turn": Key(whole(), 0),
    "resources.*.grows": Key(whole(), 0),
    "resources.*.max": Key(whole()),
    "resources.*.carries_over": Key(flag, False),
    "resources.*.start": Key(by_seat(), 0),
    "resources.*.from": Key(text),
    "resources.*.pays": Key(text),
    "zones.*.limit": Key(whole(1, MAX_DECK_SIZE)),
    "zones.*.when_full": Key(one_of("refuse", "replace"), "refuse"),
    "zones.*.lanes": Key(whole(1, limits.MAX_LANES), 1),
    "zones.*.pile": Key(flag),
    "zones.*.seen_by": Key(one_of("all", "owner", "nobody")),
    "zones.*.shared": Key(flag, False),
    "types.*.stats": Key(word_list, (), fixed=True),
    "types.*.goes_to": Key(text),
    "types.*.lasts_in": Key(text),
    "types.*.keywords": Key(listed_text),
    "types.*.pays.*": Key(whole(), 0),
    "types.*.requires": Key(text),
    "types.*.attaches_to": Key(text),
    "types.*.face_down": Key(one_of("never", "may", "always"), "never"),
    "types.*.springs": Key(one_of("may", "must", "one"), "may"),
    "types.*.starts_in": Key(text, "deck"),
    "types.*.per_deck": Key(span(0, MAX_DECK_SIZE)),
    "types.*.token": Key(flag, False, fixed=True),
    "types.*.like": Key(text, fixed=True),
    "types.*.creature": Key(flag),
    "combat.style": Key(one_of("targets", "blockers", "positions"), "targets"),
    "combat.attack": Key(text, "attack"),
    "combat.health": Key(text, "health"),
    "combat.defense": Key(text, "defense"),
    "combat.damage": Key(one_of("stays", "heals", "heals at once"), "stays"),
    "combat.falls": Key(one_of("at 0", "below 0"), "at 0"),
    "combat.targets": Key(text),
    "combat.creatures_first": Key(flag, False),
    "combat.waits": Key(flag, True),
    "combat.exhausts": Key(flag, False),
    "combat.strikes_back": Key(flag, True),
    "combat.positions": Key(one_of("switched", "set each turn"), "switched"),
    "combat.rebound": Key(flag, False),
    "combat.from_turn": Key(whole(1, limits.MAX_TURNS), 1),
    "combat.pays.*": Key(whole(), 0),
    "sites.zone": Key(text, "sites"),
    "sites.area": Key(text, "area"),
    "sites.size": Key(text, "size"),
    "sites.match": Key(text),
    "sites.capacity": Key(text),
    "sites.capacity_counts": Key(one_of("copies", "all"), "copies"),
    "sites.home_from_hand": Key(flag, True),
    "sites.home_attacks": Key(flag, False),
    "sites.shelter": Key(flag, False),
    "keywords.*": Key(text, ""),
    "rules.*": Key(text, ""),
    "end.lose": Key(text),
    "end.lose.*": Key(text, ""),
    "end.win": Key(text),
    "end.win.*": Key(text, ""),
    "end.tie": Key(text),
    "end.tie.*": Key(text, ""),
    "end.stalemate": Key(flag, False),
    "end.at_once": Key(one_of("tie", "turn player wins"), "tie"),
    "end.turn_limit": Key(whole(1, limits.MAX_TURNS), 200),
    "end.tie_break": Key(text),
    "end.score": Key(text),
}


def keys_under(pattern: str) -> list[str]:
    """The keys of a table. It is [ANY] for a table of names, and empty for what is no table."""
    start = f"{pattern}." if pattern else ""
    below = (path.removeprefix(start) for path in KEYS if path.startswith(start))
    return list(dict.fromkeys(path.partition(".")[0] for path in below))
