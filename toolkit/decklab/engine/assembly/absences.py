"""Finds what some texts do. The engine passes over whatever no text of a match does."""

from collections.abc import Sequence
from functools import reduce
from operator import or_

from decklab.effects import tree
from decklab.effects.words import Event, Gauge, OwnWord, Pick, Sides, Trait
from decklab.engine.assembly.abilities import Origin
from decklab.engine.assembly.tables import Tables
from decklab.engine.records.program import NONE, Op, Step
from decklab.engine.records.setup import DECK, TARGETS, Setup
from decklab.rulebook.book import Rulebook

_BETWEEN_ACTIONS = 1 << Event.START | 1 << Event.DECK_EMPTY
_SHOWING = (Op.LOOK, Op.REVEAL, Op.CONTROL)
_EVER_CHANGING = (tree.Tally, tree.StateFilter, tree.OnTurn, tree.During, OwnWord)


def note_what_is_present(tables: Tables, origins: Sequence[Origin]) -> None:
    setup, texts = tables.setup, [origin.text for origin in origins if origin.text]
    cards, steps = list(setup.cards), list(setup.steps)
    given = (1 << step.index for step in steps if step.op == Op.GIVE)
    keywords = reduce(or_, [*(card.keywords for card in cards), *given])
    setup.has_answers |= bool(keywords & setup.giving[Trait.QUICK])
    setup.has_first_strike = bool(keywords & setup.giving[Trait.STRIKES_FIRST])
    setup.has_bearers = any(at.bearer for at in cards) or any(at.op == Op.ATTACH for at in steps)
    setup.has_lone_traps = any(card.springs_alone for card in cards)
    setup.has_plans = any(step.op == Op.LATER for step in steps)
    setup.sets_out = setup.rules.zones[DECK].shared or any(at.set_out for at in cards)
    setup.can_show = any(step.op in _SHOWING or _chooses_unseen(setup, step) for step in steps)
    auras = [text for text in texts if text.event is Event.ALWAYS]
    setup.has_fickle_auras = any(_is_fickle(text, tables.book) for text in auras)
    ranks = {Pick.STRONGEST, Pick.WEAKEST} & set(tree.every(Pick, tuple(auras)))
    reads_stats = bool(ranks) or any(map(_stats_read, auras))
    setup.auras_read_stats = tables.book.always_reads == "present" and reads_stats
    read = {tables.numbering.zone(at.zone) for at in tree.every(tree.Selector, tuple(auras))}
    for index, zone in enumerate(setup.rules.zones):
        zone.is_watched = zone.in_play or index in read
    by_keywords = (1 << event for event in Event if setup.keywords_for[event])
    setup.watched_by_keywords = sum(by_keywords) & setup.watched
    # Only a mention can be of a card that has left play, and under `always` none has.
    setup.remembers = any(_reads_cards(text) for text in texts if text.event is not Event.ALWAYS)
    setup.remembers &= any(selector.pick < Pick.EACH for selector in list(setup.selectors)[1:])
    setup.has_control = any(step.op == Op.CONTROL for step in steps)
    setup.has_sizeless = any(at.op in (Op.BUFF, Op.SET) and at.index != NONE for at in steps)
    setup.has_sizeless |= any(at.lends or (at.is_creature and at.least_room <= 0) for at in cards)
    _note_interruptions(tables, bool(setup.heard & ~_BETWEEN_ACTIONS or keywords))
    if script := tables.book.script:
        setup.can_show = setup.remembers = setup.has_sizeless = True
        setup.has_bearers |= script.mentions("attach_to")
        setup.has_answers |= script.mentions("give")
        setup.has_first_strike |= script.mentions("give")


def _note_interruptions(tables: Tables, has_texts: bool) -> None:
    setup, rules, combat = tables.setup, tables.setup.rules, tables.setup.rules.combat
    has_texts |= bool(tables.book.script)
    has_stages = combat.style != TARGETS or combat.exhausts or bool(combat.prices.count)
    setup.interrupts_attacks = has_texts or has_stages
    setup.interrupts_plays = has_texts or any(card.costs for card in setup.cards)
    is_picky = combat.targets or combat.creatures_first or combat.from_turn > 1
    is_open = rules.attacks == rules.activates == rules.phases == 1 and rules.life != NONE
    is_idle = any(card.is_creature and not card.can_attack for card in setup.cards)
    setup.restricts_actions = setup.interrupts_plays or has_stages or not is_open or is_idle
    setup.restricts_actions |= bool(is_picky)


def _stats_read(text: tree.Ability) -> set[str]:
    read = {at.stat for at in tree.every(tree.StatOf, text)}
    read |= {at.stat for at in tree.every(tree.StatFilter, text)}
    return read | {at.by for at in tree.every(tree.Selector, text) if at.by}


def _reads_cards(text: tree.Ability) -> bool:
    has_state = any(tree.every(tree.StateFilter, text))
    return bool(text.costs or has_state or _stats_read(text)) or Gauge.N in tree.every(Gauge, text)


def _is_fickle(text: tree.Ability, book: Rulebook) -> bool:
    steady = set(book.names.stats) - {book.combat and book.combat.health}
    if _stats_read(text) - steady or set(tree.every(Gauge, text)) - {Gauge.N}:
        return True
    return any(list(tree.every(sort, text)) for sort in _EVER_CHANGING)


def _chooses_unseen(setup: Setup, step: Step) -> bool:
    selector = setup.selectors[step.selector]
    is_in_a_pile = selector.zone != NONE and not setup.rules.zones[selector.zone].in_play
    is_chosen = selector.pick == Pick.CHOSEN or step.op == Op.SUMMON
    return is_chosen and is_in_a_pile and selector.sides != Sides.OWN
