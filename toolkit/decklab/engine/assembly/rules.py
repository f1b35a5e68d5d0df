"""Writes a rulebook's numbers and choices."""

from collections.abc import Mapping

from decklab.effects import tree
from decklab.effects.words import DECK, DISCARD, LIFE, Gauge, Kind, OwnWord, Pick, Sides
from decklab.engine.assembly.formulas import Terms, Voice
from decklab.engine.assembly.programs import Program
from decklab.engine.assembly.tables import Tables, append
from decklab.engine.records import setup as records
from decklab.engine.records.position import MAX_PIECES
from decklab.engine.records.program import MAX_AMOUNT, NONE
from decklab.rulebook.book import ACTIVATE, ATTACK, STALEMATE, BySeat, Zone, endings_of, for_seat
from decklab.rulebook.limits import MAX_SEATS

_SEEN_BY = {"all": records.BY_ALL, "owner": records.BY_OWNER, "nobody": records.BY_NOBODY}
_WHEN_FULL = {"discard": records.DISCARDS, "burn": records.BURNS, "skip": records.SKIPS}
_STYLES = {"targets": records.TARGETS, "blockers": records.BLOCKERS, "positions": records.POSITIONS}
_DAMAGE = {"stays": records.STAYS, "heals": records.HEALS, "heals at once": records.HEALS_AT_ONCE}
_NO_DECK = tree.Presence(tree.Selector(Pick.EACH, Sides.OWN, Kind.CARD, DECK), wanted=False)


def write_rules(tables: Tables) -> None:
    book, numbering, rules = tables.book, tables.numbering, tables.setup.rules
    rules.stats = len(numbering.stats)
    rules.life, rules.score = numbering.tally(LIFE), numbering.tally(book.end.score)
    rules.discard, rules.phases = numbering.zone(DISCARD), len(book.phases)
    rules.activates, rules.attacks = (
        phases_that_allow(tables, what) for what in (ACTIVATE, ATTACK)
    )
    rules.draws, rules.draws_first = book.draw, book.first_draw
    rules.asks_one_by_one = book.choices == "one by one"
    rules.arrives_at_once = book.arrival == "at once"
    rules.opening_hand[:] = _by_seat(book.hand.start)
    rules.hand_limit = MAX_AMOUNT if book.hand.limit is None else book.hand.limit
    rules.when_hand_is_full = _WHEN_FULL[book.hand.when_full]
    _write_zones(tables)
    _write_tallies(tables)
    _write_combat(tables)
    _write_sites(tables)
    _write_endings(tables)


def phases_that_allow(tables: Tables, *names: str) -> int:
    allowed = tables.book.phases.values()
    return sum(1 << phase for phase, allows in enumerate(allowed) if set(names) & set(allows))


def write_prices(
    tables: Tables, prices: records.Prices, flat: Mapping[str, int], stats: tuple[str, ...] = ()
) -> None:
    paid_by = {name: at.stat for name, at in tables.book.resources.items() if at.stat in stats}
    for name in tables.book.tallies:
        if name in paid_by or flat.get(name):
            tally, stat = tables.numbering.tally(name), tables.numbering.stat(paid_by.get(name, ""))
            price = records.Price(
                tally=tally, stat=stat, reserve=name == LIFE, amount=flat.get(name, 0)
            )
            append(prices, price)


def _by_seat(values: BySeat) -> list[int]:
    return [for_seat(values, seat) for seat in range(MAX_SEATS)]


def _write_zones(tables: Tables) -> None:
    book, numbering, lanes = tables.book, tables.numbering, 0
    declared = {numbering.zone(name): zone for name, zone in book.zones.items()}
    sources = {numbering.zone(at.source.zone) for at in book.resources.values() if at.source}
    for index in range(len(numbering.zones)):
        zone = declared.get(index, Zone(in_play=index == records.SEAT))
        record = records.Zone(
            in_play=zone.in_play,
            shared=zone.shared,
            replaces=zone.when_full == "replace",
            supplies=index in sources or (zone.in_play and NONE in sources),
            seen_by=_SEEN_BY[zone.seen_by],
            lanes=zone.lanes,
            first_lane=lanes,
            limit=zone.limit or 0,
            room=zone.limit if zone.limit and zone.when_full == "refuse" else MAX_PIECES,
        )
        append(tables.setup.rules.zones, record)
        lanes += zone.lanes * zone.in_play


def _write_tallies(tables: Tables) -> None:
    book, rules = tables.book, tables.setup.rules
    rules.resources = len(book.resources)
    for resource in book.resources.values():
        record = records.Tally(most=MAX_AMOUNT, each_turn=resource.each_turn, grows=resource.grows)
        record.start[:], record.carries_over = _by_seat(resource.start), resource.carries_over
        record.most_supply = MAX_AMOUNT if resource.max is None else resource.max
        if resource.source:
            record.source, rules.has_sources = (
                Program(tables, Voice()).search(resource.source),
                True,
            )
        append(rules.tallies, record)
    if book.life is not None:
        record = records.Tally(least=-MAX_AMOUNT, most=book.max_life or MAX_AMOUNT)
        record.start[:] = _by_seat(book.life)
        append(rules.tallies, record)
    for start in book.numbers.values():
        append(rules.tallies, records.Tally(most=MAX_AMOUNT, start=tuple(_by_seat(start))))


def _write_combat(tables: Tables) -> None:
    combat, record, stat = tables.book.combat, tables.setup.rules.combat, tables.numbering.stat
    if combat is None:
        record.attack = record.health = record.defense = NONE
        tables.setup.rules.attacks = 0
        return
    record.style, record.damage = _STYLES[combat.style], _DAMAGE[combat.damage]
    record.grace = combat.falls == "below 0"
    record.attack, record.health, record.defense = map(
        stat, (combat.attack, combat.health, combat.defense)
    )
    record.creatures_first, record.waits = combat.creatures_first, combat.waits
    record.exhausts, record.strikes_back = combat.exhausts, combat.strikes_back
    record.sets_positions = combat.style == "positions" and combat.positions == "set each turn"
    record.rebounds, record.from_turn = combat.rebound, combat.from_turn
    record.targets = Program(tables, Voice()).search(combat.targets) if combat.targets else 0
    write_prices(tables, record.prices, combat.pays)


def _write_sites(tables: Tables) -> None:
    sites, record, numbering = tables.book.sites, tables.setup.rules.sites, tables.numbering
    if sites:
        record.zone, record.first_fighting = numbering.zone(sites.zone), not sites.home_attacks
        record.area, record.size = numbering.stat(sites.area), numbering.stat(sites.size)
        record.capacity = numbering.stat(sites.capacity or sites.area)  # Read, if not heeded.
        record.counts_all = sites.capacity_counts == "all"
        record.home_from_hand, record.shelter = sites.home_from_hand, sites.shelter


def _write_endings(tables: Tables) -> None:
    end, rules = tables.book.end, tables.setup.rules
    names = endings_of(tables.book)[records.FIRST_ENDING :]
    for tally in rules.tallies:
        tally.least_safe, tally.most_safe = -MAX_AMOUNT, MAX_AMOUNT
    for wins, conditions in enumerate([end.lose, end.win]):
        for name, condition in conditions.items():
            terms = Terms(tables, Voice())
            formula = terms.requiring(terms.needs_of(condition))
            append(
                rules.endings, records.Ending(name=names.index(name), wins=wins, condition=formula)
            )
            _watch_for(tables, condition)
    for name, condition in end.tie.items():
        terms = Terms(tables, Voice())
        formula = terms.requiring(terms.needs_of(condition))
        append(rules.ties, records.Ending(name=names.index(name), condition=formula))
    if end.stalemate:
        rules.stalemate = records.FIRST_ENDING + names.index(STALEMATE)
    rules.turn_player_wins, rules.turn_limit = end.at_once != "tie", end.turn_limit
    if end.tie_break is not None:
        terms = Terms(tables, Voice())
        rules.tie_break = terms.ending_in(terms.amount(end.tie_break))


def _watch_for(tables: Tables, condition: tree.Condition) -> None:
    """A condition on plain tallies needs checking only when one of them has changed."""
    rules, tallies = tables.setup.rules, list(tree.every(tree.Tally, condition))
    if all(_NO_DECK in way for way in condition.ways):
        rules.checks_empty_decks = True
        return
    for way in condition.ways:
        least, most = _safe_values(way)
        for tally in tree.every(tree.Tally, way):
            record = rules.tallies[tables.numbering.tally(tally.name)]
            record.least_safe = max(record.least_safe, least)
            record.most_safe = min(record.most_safe, most)
    others = (tree.Count, tree.StatOf, tree.Presence, tree.OnTurn, tree.During, Gauge, OwnWord)
    is_plain = all(not (tally.is_max or tally.of.filters or tally.of.by) for tally in tallies)
    rules.always_check |= not is_plain or any(list(tree.every(kind, condition)) for kind in others)


def _safe_values(tests: tuple[tree.Test, ...]) -> tuple[int, int]:
    """From the least to the most for which the tests fail. None are, unless they set one bound."""
    match tests:
        case [tree.Comparison(tree.Tally(), "<" | "<=" as sign, int(bound))]:
            return bound + (sign == "<="), MAX_AMOUNT
        case [tree.Comparison(tree.Tally(), ">" | ">=" as sign, int(bound))]:
            return -MAX_AMOUNT, bound - (sign == ">=")
    return MAX_AMOUNT, -MAX_AMOUNT
