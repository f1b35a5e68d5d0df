"""Parses the `effect` and `requires` cells. The text is never evaluated as Python.

effect  = ability { ";" ability }
ability = trigger ":" step { "," step }
"""

from functools import lru_cache

from decklab.games.living_hell.effects.language import (
    COUNTED,
    MAX_STEPS,
    NOT_CREATURES,
    TARGETED,
    Ability,
    Effect,
    Filter,
    Requirement,
    Step,
    Target,
    Trigger,
    Verb,
)
from decklab.games.living_hell.effects.scanner import END, Scanner
from decklab.model.limits import MAX_POOL_CARDS

_TRIGGERS = {str(trigger): trigger for trigger in Trigger}
_VERBS = {str(verb): verb for verb in Verb}
_TARGETS = {str(target): target for target in Target if target != Target.NONE}


@lru_cache(MAX_POOL_CARDS)
def parse_effect(text: str) -> Effect:
    scanner = Scanner(text)
    abilities: list[Ability] = []
    steps_left = MAX_STEPS
    while scanner.token != END:
        abilities.append(_ability(scanner, steps_left))
        steps_left -= len(abilities[-1].steps)
        if scanner.token != END:
            what = '"," before another step or ";" before another trigger'
            scanner.expect(what, ";", also_valid=_what_may_follow(abilities[-1].steps[-1]))
    return Effect(tuple(abilities))


def _what_may_follow(step: Step) -> list[str]:
    if step.verb == Verb.BUFF:
        return ["this"]
    return ["with"] * (step.verb in TARGETED) + ["support", "boost"] * (step.target == Target.ENEMY)


def _ability(scanner: Scanner, steps_left: int) -> Ability:
    word = scanner.expect("a trigger", *(name.split()[0] for name in _TRIGGERS))
    if word == "enemy":
        word += " " + scanner.expect('an event after "enemy"', "attack", "summon", "spell")
    scanner.expect(f'":" after "{word}"', ":")
    steps: list[Step] = []
    while not steps or scanner.accept(","):
        if len(steps) == steps_left:
            scanner.fail(f"An effect may have {MAX_STEPS} steps, and this is one more.")
        steps.append(_step(scanner))
    return Ability(_TRIGGERS[word], tuple(steps))


def _step(scanner: Scanner) -> Step:
    verb = _VERBS[scanner.expect("a step", *_VERBS)]
    if verb in COUNTED:
        if verb == Verb.SUMMONS:
            scanner.accept("+")
        return Step(verb, scanner.number(str(verb)))
    if verb not in TARGETED:
        return Step(verb)
    target = _target(scanner, verb)
    narrowed = _filter(scanner, target) if scanner.token == "with" else None
    if verb != Verb.BUFF:
        return Step(verb, target=target, filter=narrowed)
    if scanner.token.isalpha():
        scanner.unexpected("a change such as +1/+0", ["with"])
    attack = scanner.signed_number(f"buff {target!s}")
    scanner.expect('"/" between the changes to Attack and Defense, as in +1/+0', "/")
    defense = scanner.signed_number("/")
    if this_turn := scanner.accept("this"):
        scanner.expect('"turn" after "this"', "turn")
    return Step(verb, attack, target, narrowed, defense, this_turn)


def _target(scanner: Scanner, verb: Verb) -> Target:
    word = scanner.expect(f'a target after "{verb!s}"', *(name.split()[0] for name in _TARGETS))
    for area in ("support", "boost"):
        if word == "enemy" and scanner.accept(area):
            word += " " + area
    return _TARGETS[word]


def _filter(scanner: Scanner, target: Target) -> Filter:
    if target in NOT_CREATURES:
        scanner.fail(f'"with" narrows creatures, and "{target!s}" is not one.')
    scanner.accept("with")
    stat = scanner.expect('a stat after "with"', "attack", "defense")
    comparison = scanner.expect(f'"<=" or ">=" after "{stat}"', "<=", ">=")
    return Filter(stat, comparison, scanner.number(comparison))


@lru_cache(MAX_POOL_CARDS)
def parse_requirement(text: str) -> Requirement:
    scanner = Scanner(text)
    conditions: dict[str, int] = {}
    while scanner.token != END:
        if conditions:
            scanner.expect('"and" between conditions', "and")
        if scanner.token in conditions:
            scanner.fail(f'"{scanner.token}" is there twice. Keep one.')
        word = scanner.expect("a condition", "graveyard", "tribute", "life")
        if word == "graveyard":
            scanner.expect('"creatures" after "graveyard"', "creatures")
            scanner.expect('">=" after "graveyard creatures"', ">=")
        elif word == "life":
            scanner.expect('"<=" after "life"', "<=")
        conditions[word] = scanner.number(word)
    return Requirement(**conditions)
