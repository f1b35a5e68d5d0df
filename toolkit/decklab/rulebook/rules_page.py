"""A rulebook in plain English, as the rules page of a small game. Defaults are told too."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from decklab.effects.english import Nouns, sentences, steps_in_english
from decklab.effects.english.phrases import a, counted, listed, sentence, so_much
from decklab.effects.names import plural
from decklab.effects.tree import NEVER
from decklab.effects.words import DECK, DISCARD, EXILE, GRAVEYARD, HAND, LIFE, Pick
from decklab.rulebook.book import (
    ACTIVATE,
    ATTACK,
    PLAY,
    BySeat,
    Combat,
    Move,
    Resource,
    Rulebook,
    Type,
    Zone,
    for_seat,
)
from decklab.rulebook.english import keyword_in_english, rule_in_english, setting_of
from decklab.rulebook.sites_page import sites_in_english, verb_of_falling

Lines = Iterator[str]

_ORDINALS = ("first", "second", "third", "fourth")
_ACTIONS = {PLAY: "play cards", ACTIVATE: "use abilities", ATTACK: "attack"}
_MULLIGANS = {
    "none": "There is no mulligan.",
    "any": "You may put any of those cards under your deck, draw as many, and shuffle.",
    "all": "You may once shuffle your whole hand into your deck, and draw as many cards.",
}
_FULL_HAND = {
    "discard": "As your turn ends, you discard down to {cards}.",
    "burn": "Your hand holds at most {cards}. Any more go to the graveyard.",
    "skip": "Your hand holds at most {cards}. When it is full you do not draw, "
    "and a card that would come to it in another way goes to the graveyard.",
}
_EMPTY_DECK = {
    "lose": "If you must draw and {deck} is empty, you lose.",
    "nothing": "If you must draw and {deck} is empty, nothing happens.",
    "reshuffle": "If you must draw and {deck} is empty, you first shuffle {graveyard} into it.",
}
_POSITIONS = {
    "switched": "Once a turn you may switch it, unless it has just arrived or has attacked.",
    "set each turn": "You set the position of each of yours before your turn's first action.",
}
_DAMAGE = {
    "stays": "stays from turn to turn",
    "heals": "heals as each turn ends",
    "heals at once": "heals after each action",
}
_SEEN_BY = {"all": "Everyone sees", "owner": "Only you see", "nobody": "Nobody sees"}
_USUAL_PILES = {
    DECK: Zone(in_play=False, seen_by="nobody"),
    HAND: Zone(in_play=False, seen_by="owner"),
    GRAVEYARD: Zone(in_play=False),
    EXILE: Zone(in_play=False),
}


@dataclass(frozen=True)
class Section:
    """Each line makes one point, in one or a few sentences."""

    heading: str
    lines: list[str]


def rules_in_english(book: Rulebook) -> list[Section]:
    page = _Page(book)
    sections = {
        "The goal": page.goal(),
        "Decks": page.decks(),
        "The start": page.start(),
        "A turn": page.turn(),
        "Paying": page.paying(),
        "Zones": page.zones(),
        "Types of card": (page.card_type(name, kind) for name, kind in book.types.items()),
        "Combat": page.combat(book.combat) if book.combat else (),
        "Sites": sites_in_english(book, Nouns(replace(setting_of(book), is_rule=True))),
        "Keywords": page.keywords(),
        "Other moves": (page.move(name, move) for name, move in book.moves.items()),
        "Other rules": (f"{_title(name)}: {rule_in_english(name, book)}" for name in book.rules),
        "The end": page.end(),
    }
    told = (Section(heading, list(lines)) for heading, lines in sections.items())
    return [section for section in told if section.lines]


def _title(name: str) -> str:
    return name[0].upper() + name[1:]


def _between(least: int, most: int, noun: str) -> str:
    if least == most:
        return f"{least} {noun if least == 1 else plural(noun)}"
    span = f"{least} to" if least else "up to"
    return f"{span} {most} {noun if most == 1 else plural(noun)}"


def _prices(prices: Mapping[str, int]) -> list[str]:
    return [so_much(price, name) for name, price in prices.items()]


def _run_on(parts: Iterable[str]) -> str:
    return " ".join(filter(None, parts))


class _Page:
    def __init__(self, book: Rulebook) -> None:
        self._book, self._setting = book, replace(setting_of(book), is_rule=True)
        self._nouns = Nouns(self._setting)
        self._seats = book.players[1]

    def goal(self) -> Lines:
        book, condition = self._book, self._nouns.condition
        yield f"{book.name} is a game for {_between(*book.players, 'player')}."
        yield from (f"You win if {condition(test)}." for test in book.end.win.values())
        yield from (f"You lose if {condition(test)}." for test in book.end.lose.values())
        if self._seats > 2 and (book.end.lose or book.empty_deck == "lose"):
            yield "A player who loses is out, and the last one left wins."

    def decks(self) -> Lines:
        deck = self._book.deck
        copies = "any number of copies"
        if deck.copies is not None:
            copies = f"at most {_between(deck.copies, deck.copies, 'copy')}"
        size = _between(deck.least, deck.most, "card")
        yield f"A deck has {size}, with {copies} of each, unless a card has a limit of its own."
        if deck.faction:
            many = f"at most {counted(deck.factions, deck.faction)}"
            free = listed([*(f'"{value}"' for value in deck.neutral), "blank"], "or")
            yield (
                f"Its cards are of {many if deck.factions > 1 else f'one {deck.faction}'}. "
                f"A card whose {deck.faction} is {free} goes in any deck."
            )
        for name, kind in self._book.types.items():
            many = f"any number of {plural(name)}"
            many = _between(*kind.per_deck, name) if kind.per_deck else many
            if kind.starts_in != DECK and not kind.is_token:
                zone = self._zone(kind.starts_in)
                yield f"Besides the deck, you bring {many}, to start in {zone}."
            elif kind.per_deck:
                yield f"A deck has {many}."
        yield from map(sentence, self._book.script.deck_checks if self._book.script else ())

    def start(self) -> Lines:
        book = self._book
        numbers = {LIFE: book.life} if book.life else {}
        numbers |= {name: at.start for name, at in book.resources.items() if any(at.start)}
        numbers |= book.numbers
        alike = {name: values[0] for name, values in numbers.items() if self._is_alike(values)}
        if alike:
            yield f"Each player starts with {listed(_prices(alike))}."
        for name, values in numbers.items():
            if name not in alike:
                yield self._by_seat("starts with", [so_much(n, name) for n in self._each(values)])
        if book.max_life:
            yield f"Your life never rises above {book.max_life:,}."
        hands = [_between(n, n, "card") for n in self._each(book.hand.start)]
        is_alike = self._is_alike(book.hand.start)
        yield f"Each player draws {hands[0]}." if is_alike else self._by_seat("draws", hands)
        yield _MULLIGANS[book.hand.mulligan]

    def _each(self, values: BySeat) -> list[int]:
        return [for_seat(values, seat) for seat in range(self._seats)]

    def _is_alike(self, values: BySeat) -> bool:
        return len(set(self._each(values))) == 1

    def _by_seat(self, verb: str, told: list[str]) -> str:
        who = [f"the {ordinal}" for ordinal in _ORDINALS[1 : len(told)]]
        if len(told) > 2 and len(set(told[1:])) == 1:
            who = ["each of the others"]
        link = " with" * verb.endswith(" with")
        rest = [f"{player}{link} {value}" for player, value in zip(who, told[1:], strict=False)]
        return f"The first player {verb} {', '.join([told[0], *rest[:-1]])}, and {rest[-1]}."

    def turn(self) -> Lines:
        book = self._book
        if not book.draw:
            yield "No card is drawn as a turn begins, unless a rule or a card says so."
        else:
            but = (
                "" if book.first_draw else " The first player skips this in the game's first turn."
            )
            yield f"As your turn begins, you draw {counted(book.draw, 'card')}.{but}"
        for name, allowed in book.phases.items():
            actions = [_ACTIONS.get(at) or f"play {plural(at)}" for at in allowed]
            actions = [action for action in actions if book.combat or action != ATTACK]
            lead = f"In the {self._nouns.phase(name)}" if len(book.phases) > 1 else "In your turn"
            may = f"you may {listed(actions)}" if actions else "you take no actions"
            yield f"{lead}, {may}{', in any order' * (len(actions) > 1)}."
        if book.choices == "one by one":
            yield "Each position, bearer and target is chosen when it is needed."
        if book.arrival == "at once":
            yield "A card that you play takes its place before anything can answer it."
        if book.hand.limit is None:
            yield "Your hand may hold any number of cards."
        else:
            cards = _between(book.hand.limit, book.hand.limit, "card")
            yield _FULL_HAND[book.hand.when_full].format(cards=cards)
        deck, graveyard = self._zone(DECK), self._zone(GRAVEYARD)
        if isinstance(book.empty_deck, str):
            yield _EMPTY_DECK[book.empty_deck].format(deck=deck, graveyard=graveyard)
        else:
            steps = steps_in_english(book.empty_deck, self._setting)
            yield f"For each card that you cannot draw because {deck} is empty, {steps}."

    def paying(self) -> Lines:
        for name, resource in self._book.resources.items():
            stat = resource.stat and self._nouns.stat(resource.stat)
            price = f"A card's {stat} is paid in {name}." * bool(stat)
            yield _run_on([f"{_title(name)}:", self._supply(resource), price])

    def _supply(self, resource: Resource) -> str:
        most, base, grows = resource.max, resource.each_turn, resource.grows
        up_to = "" if most is None else f", up to {most:,}"
        if resource.source:
            card = self._nouns.noun(resource.source)
            return f"In each of your turns, you have 1 for each {card}{up_to}."
        if not (base or grows):
            kept = "It is kept from turn to turn" if resource.carries_over else "It is not kept"
            return f"Your turn brings you none. {kept}{up_to}."
        first = base + grows if most is None else min(base + grows, most)
        have = f"you {'gain' if resource.carries_over else 'have'} {first:,}"
        told = f"In each of your turns, {have}"
        if grows:
            told = f"In your first turn {have}, and in each later turn {grows:,} more than before"
        if resource.carries_over:
            return f"{told}. You keep what you do not spend{up_to}."
        return f"{told}{up_to * bool(grows)}. What you do not spend is not carried over."

    def _zone(self, name: str) -> str:
        return self._nouns.zone(name)

    def zones(self) -> Lines:
        for name, zone in self._book.zones.items():
            if zone.in_play:
                yield self._area(name, zone)
            elif zone != _USUAL_PILES.get(name):
                pile = "one pile for all players" if zone.shared else "a pile, and is not in play"
                use = "Discarded cards go there." * (name == DISCARD)
                seen = f"{_SEEN_BY[zone.seen_by]} its cards."
                yield _run_on([sentence(f"{self._zone(name)} is {pile}"), seen, use])

    def _area(self, name: str, zone: Zone) -> str:
        cards = "any number of cards"
        if zone.limit:
            cards = f"at most {_between(zone.limit, zone.limit, 'card')}"
        lanes = f" has {zone.lanes} lanes, and each" * (zone.lanes > 1)
        told = sentence(f"{self._zone(name)}{lanes} holds {cards} in play")
        if zone.when_full == "replace":
            return f"{told} When it is full, a new card sends the oldest to the graveyard."
        return told

    def card_type(self, name: str, kind: Type) -> str:
        """What it has from the type that it is like is not told again."""
        like = self._book.types.get(kind.like)
        told = list(self._of_type(name, kind))
        if like and (same := set(self._of_type(kind.like, like))) <= set(told):
            told = [f"is a kind of {kind.like}.", *(at for at in told if at not in same)]
        elif like:
            told.append(f"It counts as {a(kind.like)}.")
        return _run_on([_title(a(name)), *told])

    def _of_type(self, name: str, kind: Type) -> Lines:
        """The first sentence lacks its subject."""
        if kind.goes_to:
            yield f"{'is a creature, and ' * kind.is_creature}stays in {self._zone(kind.goes_to)}."
        elif kind.requires.condition == NEVER:
            yield "does not stay in play."
        else:
            yield "does what it says, and goes to the graveyard."
        if kind.lasts_in:
            zone = self._zone(kind.lasts_in)
            yield f"If it has an ability that works only in play, it stays in {zone}."
        if stats := list(map(self._nouns.stat, kind.stats)):
            yield f"Its {'stats are' if stats[1:] else 'one stat is'} {listed(stats)}."
        if kind.is_token:
            yield "No deck holds one: it is created in the game, and vanishes when it leaves play."
        if kind.pays:
            yield f"Playing it costs {listed(_prices(kind.pays))}."
        if kind.attaches_to:
            prices = [resource.stat for resource in self._book.resources.values()]
            gifts = [self._nouns.stat(stat) for stat in kind.stats if stat not in prices]
            bearer = self._nouns.target(kind.attaches_to)
            yield f"It is attached to {bearer}, which gains its {listed([*gifts, 'keywords'])}."
        if kind.face_down != "never":
            yield self._face_down(kind)
        setting = replace(setting_of(self._book, name), is_attached=False)
        if text := sentences(kind.keywords, setting, kind.requires):
            yield re.sub(r"\bthis\b(?! card| turn| lane)", "it", text).replace("This ", "It ")

    def _face_down(self, kind: Type) -> str:
        told = f"It {'is' if kind.face_down == 'always' else 'may be'} played face down"
        if kind.is_creature and not self._book.combat:
            return f"{told}. Until it is turned face up, its stats count as 0."
        if kind.is_creature:
            return f"{told}, and is turned face up when it fights or is about to be damaged."
        how = "it is sprung" if kind.springs == "must" else "you may spring it"
        told = f"{told}. When its event happens, {how}: it is shown, and goes to the graveyard."
        return told + " You may spring only one for each event." * (kind.springs == "one")

    def combat(self, combat: Combat) -> Lines:
        yield self._who_attacks(combat)
        if combat.from_turn > 1:
            yield f"Nobody attacks before turn {combat.from_turn}, counting every player's turns."
        if combat.pays:
            yield f"Each attack costs {listed(_prices(combat.pays))}."
        if combat.exhausts:
            idle = "attack or block" if combat.style == "blockers" else "attack"
            yield f"Attacking exhausts a creature: it cannot {idle} until your next turn begins."
        yield from self._fight(combat)
        if combat.health:
            health = self._nouns.stat(combat.health)
            falls, lasts = verb_of_falling(combat), _DAMAGE[combat.damage]
            yield f"A creature is destroyed when its damage {falls} its {health}. Damage {lasts}."

    def _who_attacks(self, combat: Combat) -> str:
        opponent = self._nouns.opponent()
        whom = opponent if combat.style == "blockers" else "an enemy creature"
        whom += " or site" * bool(self._book.sites)
        if combat.targets:
            whom = self._nouns.target(replace(combat.targets, pick=Pick.CHOSEN))
        elif self._book.life and combat.style != "blockers":
            whom += f"{',' * bool(self._book.sites)} or {opponent}"
        told = f"Once in your turn, each creature of yours may attack {whom}."
        if combat.style == "blockers":
            told = f"Once in your turn, you may send any of your creatures to attack {whom}."
        wait = "must wait for your next turn" if combat.waits else "can attack at once"
        cover = "creature or site" if self._book.sites else "creature"
        return _run_on(
            [
                told,
                f"One that has just arrived {wait}.",
                "Creatures fight only in their own lane." * self._setting.has_lanes,
                f"A player cannot be attacked while any {cover} of theirs can."
                * combat.creatures_first,
            ]
        )

    def _fight(self, combat: Combat) -> Lines:
        attack = self._nouns.stat(combat.attack)
        if combat.style == "positions":
            yield from self._positions(combat, attack, self._nouns.stat(combat.defense))
            return
        back = "strikes back in the same way" if combat.strikes_back else "does not strike back"
        if combat.style == "targets":
            yield f"An attacker deals damage equal to its {attack}. An attacked creature {back}."
            return
        yield (
            "The player who is attacked then chooses blockers. Each creature that is not exhausted "
            "may block one attacker, and several may block the same."
        )
        yield (
            f"An attacker deals damage equal to its {attack}: to the player, or if it is blocked, "
            f"shared out among its blockers. Each blocker {back}."
        )

    def _positions(self, combat: Combat, attack: str, defense: str) -> Lines:
        yield (
            "A creature stands in attack or defense position, and attacks only from the first. "
            + _POSITIONS[combat.positions]
        )
        gap = ", and its player takes the difference as damage" * bool(self._book.life)
        yield (
            f"Against attack position, the creature with less {attack} is destroyed{gap}. "
            "If they are equal, both are destroyed."
        )
        otherwise = "Otherwise nothing happens."
        if combat.rebound and self._book.life:
            otherwise = "If it is more, the attacker's player takes the difference as damage."
        yield (
            f"Against defense position, the target is destroyed if its {defense} is less than the "
            f"attacker's {attack}. {otherwise}"
        )
        if self._book.life:
            yield f"An attack on a player deals damage equal to the attacker's {attack}."

    def keywords(self) -> Lines:
        for name in self._book.keywords:
            number = " N" * (name in self._book.numbered_keywords)
            yield f"{_title(name)}{number}: {keyword_in_english(name, self._book)}"

    def move(self, name: str, move: Move) -> str:
        text, numbers = move.text, move.numbers
        words = {at: self._nouns.target(chosen) for at, chosen in move.choices}
        words[text.player] = "a player"
        words[text.number] = (
            f"{numbers[0]} to {numbers[-1]}" * (not text.lane_of) or "of their choice"
        )
        told = text.english or sentence(text.sentence.format_map(words))
        when = f", in the {self._nouns.phase(move.phases[0])}" * (
            len(move.phases) < len(self._book.phases)
        )
        return f"{_title(name)}{when}: {told}"

    def end(self) -> Lines:
        end = self._book.end
        verdict = "it is a tie" if end.at_once == "tie" else "the player whose turn it is wins"
        together = ["several players win"] * bool(end.win) + ["all players lose"]
        if self._seats == 2:
            together = [f"both players {'win or both ' * bool(end.win)}lose"]
        yield f"If {listed(together, 'or')} at the same time, {verdict}."
        for test in end.tie.values():
            holds = self._nouns.condition(test)
            yield f"It is a tie if, as a turn begins, this holds for every player: {holds}."
        if end.stalemate:
            yield "It is a tie if all decks are empty, and a turn of each player changes nothing."
        limit = f"After {counted(end.turn_limit, 'turn')}, counting every player's, the game stops"
        if end.tie_break is None:
            yield f"{limit} unfinished."
        else:
            amount = Nouns(self._setting, is_third_person=True).amount(end.tie_break)
            yield f"{limit}. Each player scores {amount}, and the highest score wins."
