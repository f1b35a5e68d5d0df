"""Whole abilities and requirements in English: when, at what cost, and then the steps."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from decklab.effects import tree
from decklab.effects.english.nouns import Nouns
from decklab.effects.english.phrases import a, listed, sentence, singular
from decklab.effects.english.setting import Setting
from decklab.effects.english.steps import StepTeller
from decklab.effects.names import one_of
from decklab.effects.tree import Ability, Price, Trigger
from decklab.effects.words import (
    BEARER_EVENTS,
    PLAYER_EVENTS,
    Cause,
    Event,
    Kind,
    Sides,
    Who,
)

# What happens, to several, and the word before the event's other card.
_HAPPENINGS = {
    Event.PLAYED: ("are played, before it resolves", ""),
    Event.SUMMONED: ("are summoned", ""),
    Event.ENTERS: ("enter {zone}", "because of"),
    Event.LEAVES: ("leave play", "because of"),
    Event.DESTROYED: ("are destroyed", "by"),
    Event.DISCARDED: ("are discarded", "because of"),
    Event.DRAWN: ("are drawn", "because of"),
    Event.REVEALED: ("are turned face up", ""),
    Event.EXHAUSTED: ("become exhausted", ""),
    Event.ATTACKS: ("attack", ""),
    Event.ATTACKED: ("are attacked", "by"),
    Event.BLOCKS: ("block", ""),
    Event.BLOCKED: ("are blocked", "by"),
    Event.FIGHTS: ("have fought{foe}", ""),
    Event.KILLS: ("destroy{foe} in combat", ""),
    Event.HITS: ("cost {opponent} life", ""),
    Event.DAMAGED: ("take damage", "from"),
    Event.DEALS_DAMAGE: ("deal damage", "to"),
    Event.WOULD_TAKE_DAMAGE: ("are about to take damage", "from"),
    Event.WOULD_DEAL_DAMAGE: ("are about to deal damage", "to"),
    Event.DECK_EMPTY: ("cannot draw a card from an empty deck", ""),
    Event.GAINS: ("gain {name}", ""),
    Event.LOSES: ("lose {name}", ""),
    Event.OWN: ("{name}", "with"),
}
# What a player is said to do, when it happens to a card on their side.
_DOINGS = {
    Event.PLAYED: "play",
    Event.SUMMONED: "summon",
    Event.DRAWN: "draw",
    Event.DISCARDED: "discard",
}
_MOMENTS = {
    Event.TURN: "at the start of {whose} turn",
    Event.END: "at the end of {whose} turn",
    Event.START_OF: "at the start of {whose} {phase}",
    Event.END_OF: "at the end of {whose} {phase}",
}
_CAUSES = {
    Cause.BY_RULE: "by a rule of the game",
    Cause.BY_EFFECT: "by an effect",
    Cause.BY_COST: "to pay a cost",
    Cause.BY_ATTACK: "by an attack",
    Cause.BY_DEFENDER: "by a creature that strikes back",
    Cause.IN_COMBAT: "in combat",
}
_DEALT = {
    Cause.BY_EFFECT: "with an effect",
    Cause.BY_ATTACK: "by attacking",
    Cause.BY_DEFENDER: "by striking back",
}
_TAKEN = {
    Cause.BY_EFFECT: "from an effect",
    Cause.BY_ATTACK: "from an attack",
    Cause.BY_DEFENDER: "from a creature that strikes back",
}
_CAUSES_BY_EVENT = {
    **dict.fromkeys((Event.DEALS_DAMAGE, Event.WOULD_DEAL_DAMAGE), _DEALT),
    **dict.fromkeys((Event.DAMAGED, Event.WOULD_TAKE_DAMAGE), _TAKEN),
    Event.SUMMONED: {Cause.BY_RULE: "from hand"},
}
_OTHERS = {
    Event.ENTERS: "the card that moved it",
    Event.LEAVES: "the card that moved it",
    Event.DRAWN: "the card that moved it",
    Event.DISCARDED: "the card that moved it",
    Event.DESTROYED: "the card that destroyed it",
    Event.ATTACKS: "the target of the attack",
    Event.HITS: "that player",
    Event.DAMAGED: "the source of the damage",
    Event.WOULD_TAKE_DAMAGE: "the source of the damage",
    Event.DEALS_DAMAGE: "whatever took the damage",
    Event.WOULD_DEAL_DAMAGE: "whatever is to take the damage",
    Event.PLAY: "the card that this answers",
    Event.ANSWER: "the card that this answers",
    Event.OWN: "the other card",
}
_GAUGES = {
    Event.HITS: "the life lost",
    Event.GAINS: "the amount gained",
    Event.LOSES: "the amount lost",
    Event.OWN: "that amount",
}
_WATCHING = (Who.ALLY, Who.ENEMY, Who.ANY)
_ACTIONS = (Event.ACTIVATE, Event.ANSWER)
_OUT_OF_PLAY = (Event.PLAYED, Event.DRAWN, Event.DISCARDED)
_FOE = " a creature"
_NOTHING = tree.Requirement()


def sentences(effect: tree.Effect, setting: Setting, needs: tree.Requirement = _NOTHING) -> str:
    told = list(_requirement(needs, Nouns(setting, _OTHERS[Event.PLAY], is_in_play=False)))
    # What a card does when it is played needs no opening, unless it does other things too.
    is_all = setting.is_instant and effect.abilities == effect.under(Event.PLAY, Event.ALWAYS)
    told += [_Opener(ability, setting, is_all).told() for ability in effect.abilities]
    return " ".join(map(sentence, told))


def _requirement(needs: tree.Requirement, nouns: Nouns) -> Iterator[str]:
    if needs.condition == tree.NEVER:
        yield "this cannot be played"
    elif needs.condition:
        yield f"play this only if {nouns.condition(needs.condition)}"
    if costs := [cost for cost in needs.costs if cost.amount]:
        yield f"to play this, {_costs(costs, nouns)}"
    if needs.bearer:
        yield f"attach this to {nouns.target(needs.bearer)}"


def _costs(costs: Iterable[tree.Cost], nouns: Nouns) -> str:
    return listed(_cost(cost, nouns) for cost in costs)


def _cost(cost: tree.Cost, nouns: Nouns) -> str:
    if cost.among:
        several = cost.amount != 1
        filters = nouns.filters(cost.among.filters, several)
        return f"give up {nouns.so_many(cost.amount, nouns.kind(cost.among.kind))}{filters}"
    this, own = nouns.target(tree.THIS), nouns.target(tree.SELF)
    this = "yourself" if this == "you" else this
    return {
        Price.TALLY: f"pay {nouns.so_much(cost.amount, cost.name)}",
        Price.COUNTERS: f"remove {nouns.so_many(cost.amount, 'counter')} from {this}",
        Price.CARDS: f"discard {nouns.so_many(cost.amount, 'card')}",
        Price.EXHAUST_SELF: f"exhaust {own}",
        Price.TRIBUTE_SELF: f"give up {own}",
        Price.DISCARD_SELF: f"discard {this}",
        Price.EXILE_SELF: f"exile {this}",
    }[cost.price]


class _Opener:
    def __init__(self, ability: Ability, setting: Setting, is_all: bool) -> None:
        self._ability, self._setting, self._is_all = ability, setting, is_all
        self._trigger = trigger = ability.trigger
        self._event = event = trigger.event
        self._is_of_others = trigger.who in _WATCHING and event not in PLAYER_EVENTS
        is_from_pile = event in _ACTIONS and bool(trigger.name)
        self._nouns = Nouns(
            setting,
            trigger=self._other(trigger),
            gauge=_GAUGES.get(event, "that damage"),
            is_always=event == Event.ALWAYS,
            is_in_play=not (is_from_pile or (trigger.who == Who.SELF and event in _OUT_OF_PLAY)),
        )

    def _other(self, trigger: Trigger) -> str:
        if self._is_of_others:
            return f"that {trigger.kind}"
        if trigger.event in PLAYER_EVENTS:
            return "that player"
        if trigger.event in (Event.ATTACKS, Event.HITS) and self._setting.damage_is_life:
            return "that creature"
        return _OTHERS.get(trigger.event, "that creature")

    def told(self) -> str:
        ability, nouns = self._ability, self._nouns
        clauses = [self._opening()]
        if ability.once and self._event not in _ACTIONS:
            clauses.insert(0, "once a turn")
        if ability.condition:
            word = "while" if nouns.is_always else "if"
            clauses.append(f"{word} {nouns.condition(ability.condition)}")
        steps = StepTeller(nouns, self._cancelled()).steps(ability.steps)
        return ", ".join(filter(None, [*clauses, self._offer() + steps]))

    def _cancelled(self) -> str:
        if self._event in (Event.PLAY, Event.ANSWER):
            return "the card or attack that this answers"
        if self._event == Event.PLAYED:
            return f"the {self._trigger.kind}" if self._is_of_others else "this"
        return "the attack"

    def _offer(self) -> str:
        """What you do to have the steps taken."""
        costs, trigger = self._ability.costs, self._trigger
        deed = _costs(costs, self._nouns) if costs else ""
        is_own = trigger.who == Who.SELF and self._event not in (*PLAYER_EVENTS, *_ACTIONS)
        is_own &= not (self._setting.is_attached and self._event in BEARER_EVENTS)
        if self._setting.springs and self._nouns.is_in_play and not is_own:
            if self._setting.springs == "must" and not (deed or self._event in _ACTIONS):
                return "this is sprung: "
            return f"you may {deed and f'{deed} to '}spring this: "
        if deed or self._event in _ACTIONS:
            return f"you may {deed or 'use this'}: "
        return ""

    def _opening(self) -> str:
        trigger, event = self._trigger, self._event
        if event == Event.ALWAYS:
            return ""
        if event in _ACTIONS:
            return self._action()
        if event == Event.PLAY:
            return self._play()
        if event == Event.START:
            return "at the start of the game"
        if event in _MOMENTS:
            whose = {"you": "your", "any player": "each player's"}.get(self._player())
            whose = whose or f"{self._nouns.opponent('each')}'s"
            return _MOMENTS[event].format(whose=whose, phase=self._nouns.phase(trigger.name))
        causes = {**_CAUSES, **_CAUSES_BY_EVENT.get(event, {})}
        cause = f" {causes[trigger.cause]}" if trigger.cause else ""
        return f"when {self._of_others() if self._is_of_others else self._of_one()}{cause}"

    def _answering(self) -> str:
        filters = self._nouns.filters(self._ability.filters)
        return f"in answer to a card{filters}" if filters else ""

    def _play(self) -> str:
        if self._trigger.cause:
            told = "when you play this from your hand"
        elif self._setting.is_instant:
            is_plain = self._is_all and not (self._ability.filters or self._ability.once)
            told = "" if is_plain else "when you play this"
        else:
            told = "when this comes into play"
        return f"{told} {self._answering()}".strip()

    def _action(self) -> str:
        once, zone = self._ability.once, self._trigger.name
        if self._event == Event.ACTIVATE:
            told = "once in each of your turns" if once else "any number of times in your turn"
        else:
            told = "once a turn" if once else "any number of times"
            told += f", {self._answering() or 'in your turn or as an answer'}"
        return f"{told}, while this is in {self._nouns.zone(zone)}" if zone else told

    def _player(self) -> str:
        if self._trigger.who in (Who.ENEMY, Who.OPPONENT):
            return self._nouns.opponent()
        return "any player" if self._trigger.who == Who.ANY else "you"

    def _happening(self, subject: str, foe: str = _FOE) -> str:
        name = self._trigger.name
        if self._event == Event.OWN:  # Its name is a verb for one, as in "marches".
            verb, space, rest = name.partition(" ")
            return f"{subject} {one_of(verb) if subject == 'you' else verb}{space}{rest}"
        told = _HAPPENINGS[self._event][0].format(
            zone=name and self._nouns.zone(name, "the"),
            name=name,
            foe=foe,
            opponent="a player" if self._is_of_others else self._nouns.opponent(),
        )
        if self._event == Event.HITS:
            subject = f"an attack by {subject}{f' on{foe}' * (foe != _FOE)}"
        return f"{subject} {told if subject == 'you' else singular(told)}"

    def _of_one(self) -> str:
        """It happens to a player, to this card or to its bearer. Filters are on the other card."""
        nouns, event = self._nouns, self._event
        if self._trigger.who != Who.SELF or event in PLAYER_EVENTS:
            subject = self._player()
        else:
            subject = nouns.target(tree.SELF if event in BEARER_EVENTS else tree.THIS)
        filters = self._ability.filters
        if not filters:
            return self._happening(subject)
        is_any = self._nouns.trigger != "that creature"
        is_any |= any(isinstance(narrowing, tree.KindFilter) for narrowing in filters)
        other = ("something" if is_any else "a creature") + nouns.filters(filters)
        told, link = _HAPPENINGS[event]
        if "{foe}" in told or event == Event.HITS:
            return self._happening(subject, f" {other}")
        return " ".join(filter(None, [self._happening(subject), link, other]))

    def _of_others(self) -> str:
        """It happens to another card, which the filters are on."""
        nouns, trigger, setting = self._nouns, self._trigger, self._setting
        is_alike = {Kind.CREATURE: setting.is_creature, setting.type: not setting.is_instant}.get(
            trigger.kind, trigger.kind is Kind.CARD and bool(setting.type)
        )
        is_alike &= trigger.who != Who.ENEMY and self._event not in _OUT_OF_PLAY
        other, kind = "other " * is_alike, nouns.kind(trigger.kind)
        filters = nouns.filters(self._ability.filters)
        if doing := _DOINGS.get(self._event):
            player = self._player()
            doing = doing if player == "you" else singular(doing)
            return f"{player} {doing} {a(other + kind)}{filters}"
        side = {Who.ALLY: Sides.OWN, Who.ENEMY: Sides.ENEMY}.get(trigger.who)
        cards = replace(tree.YOU, sides=side or Sides.BOTH, kind=trigger.kind, others=is_alike)
        return self._happening(a(nouns.noun(cards).removesuffix(" in play")) + filters)
