"""The question that a person who takes a seat is asked. It names only what they can see."""

from collections.abc import Iterator
from dataclasses import replace

from decklab.effects import tree
from decklab.effects.english import Setting, sentences, steps_in_english
from decklab.effects.english.phrases import listed, so_much
from decklab.effects.words import Cause, Event, Gauge, Verb
from decklab.engine.assembly.abilities import Origin
from decklab.engine.assembly.lowering import HAND_LIMIT, MULLIGAN, Passing, lowered
from decklab.engine.records.position import FIRST_CARD, NOBODY, Game, Job, Piece, Question, Task
from decklab.engine.records.program import ALLY, ENEMY, Op
from decklab.engine.records.reading import is_player
from decklab.engine.records.setup import HAND
from decklab.engine.story.cast import BookCast
from decklab.engine.story.naming import Naming
from decklab.rulebook.card_text import type_of
from decklab.rulebook.english import setting_of

_HAPPENINGS = {
    Event.PLAYED: "is played",
    Event.SUMMONED: "is summoned",
    Event.DESTROYED: "is destroyed",
    Event.ATTACKED: "is attacked",
    Event.DAMAGED: "is damaged",
    Event.LEAVES: "leaves play",
}
_VERBS = (
    *(Verb.DAMAGE, Verb.HEAL, Verb.SILENCE, Verb.EXHAUST, Verb.READY, Verb.DISCARD, Verb.DESTROY),
    *(Verb.BURY, Verb.EXILE, Verb.TAKE, Verb.SUMMON, Verb.REVIVE, Verb.RECOVER, Verb.COPY),
)
_WITH_A_PART = (Op.MAY, Op.CHOOSE, Op.TOSS)


class Prompts:
    """For the player to move in the present position. The top task asks most questions."""

    def __init__(self, game: Game, cast: BookCast) -> None:
        self._game, self._cast, self._book = game, cast, cast.book
        self._side, self._question = game.board.to_move, game.board.question
        self._task = task = game.tasks[max(0, game.tasks.count - 1)]
        self._origin, self._holder = cast.origins[task.ability], game.pieces[task.holder]
        self._name = Naming(game, cast, self._side).name

    def prompt(self) -> str:
        game, task = self._game, self._task
        match self._question:
            case Question.ACTION:
                return self._turn()
            case Question.ANSWER:
                return f"{self._answered(game.pieces[task.trigger])} Do you answer?"
            case Question.ATTACKERS:
                return "Choose your attackers, one by one."
            case Question.BLOCKERS:
                return "You are attacked. Choose your blockers, one by one."
            case Question.POSITION:
                return f"Which position does {self._name(self._holder)} take this turn?"
            case Question.ARRIVAL:
                return f"Which position does {self._name(self._holder)} arrive in?"
            case Question.SPRING:
                first = self._first_trap
                kind = self._cast.cards[game.pieces[first.holder].card].type
                told = self._noticed(first) or (
                    f"{self._name(game.pieces[first.holder])}: "
                    f"{self.ability_in_english(self._cast.origins[first.ability])} "
                )
                return f"{told}Do you spring your {kind}?"
        return self._of_a_text()

    @property
    def is_swapping(self) -> bool:
        """Whether the cards for a mulligan are being chosen."""
        return self._question == Question.TARGET and self._origin.rule == MULLIGAN

    def asker(self) -> int:
        """The card that the question is about, or NOBODY."""
        is_of_a_card = Question.TARGET <= self._question <= Question.ARRIVAL
        return self._holder.id if is_of_a_card and not is_player(self._holder) else NOBODY

    def answered(self) -> int:
        """The card whose play, attack or fate the player may answer, or NOBODY."""
        task = self._first_trap if self._question == Question.SPRING else self._task
        is_set_off = self._question == Question.MAY and task.job == Job.FIRE and self._noticed(task)
        is_answer = self._question in (Question.ANSWER, Question.SPRING) or is_set_off
        return task.trigger if is_answer and task.trigger >= FIRST_CARD else NOBODY

    @property
    def _first_trap(self) -> Task:
        return self._game.tasks[self._game.tasks.count - 2]

    def _turn(self) -> str:
        book, player = self._book, self._game.players[self._side]
        phase = list(book.phases)[self._game.board.phase]
        held = zip(book.resources, player.tallies[:], player.supply[:], strict=False)
        left = [so_much(count, name) for name, count, supply in held if count or supply]
        opening = f"Your {phase} phase." if len(book.phases) > 1 else "Your move."
        return f"{opening} You have {listed(left)} left." if left else opening

    def _answered(self, piece: Piece) -> str:
        if not piece.id:
            return f"{self._cast.names[self._game.board.on_turn]} ends the turn."
        if not piece.is_attacking:
            return _capitalised(f"{self._name(piece)} is played.")
        attackers = (self._game.pieces[at] for at in self._game.board.attackers)
        attacks = (
            f"{self._name(at)} attacks {self._name(self._game.pieces[at.foe])}"
            for at in attackers
            if at.is_attacking
        )
        return _capitalised(f"{listed(attacks)}.")

    def _noticed(self, task: Task) -> str:
        """What has happened to another card, for an ability to fire."""
        ability, other = self._game.abilities[task.ability], self._game.pieces[task.trigger]
        if other.is_attacking and ability.event in (Event.ATTACKS, Event.ATTACKED):
            return f"{self._answered(other)} "
        if not other.id or is_player(other) or not ability.whom & (ALLY | ENEMY):
            return ""
        happening = _HAPPENINGS.get(Event(ability.event), "sets this off")
        return _capitalised(f"{self._name(other)} {happening}. ")

    def _of_a_text(self) -> str:
        task, rule = self._task, self._origin.rule
        source = rule or self._name(self._holder)
        if task.job == Job.RESOLVE:
            return f"Who bears {source}?"
        if rule == MULLIGAN:
            is_all = self._question == Question.MAY
            return "Do you take a mulligan?" if is_all else "Choose any cards to swap for new ones."
        if rule == HAND_LIMIT:
            return "You hold too many cards. Choose one to discard."
        if task.job == Job.FIRE:
            told = self.ability_in_english(self._origin)
            return f"{self._noticed(task)}{_capitalised(source)}: {told}"
        if self._question == Question.AMOUNT:
            return f"How much do you pay for {source}?"
        if self._is_paying:
            deed = "Discard a card to pay" if self.verb() == "Discard" else "Give a tribute"
            return f"{deed} for {source}.{self._still_wanted()}"
        part = self._part()
        told = steps_in_english((part,), self._setting(self._origin))
        if isinstance(part, tree.Step) and part.target and part.target.count is Gauge.AMOUNT:
            told = "choose a card to discard" if part.verb == Verb.DISCARD else told
        return f"{_capitalised(source)}: {told}.{self._still_wanted()}"

    def _still_wanted(self) -> str:
        board = self._game.board
        is_several = self._question == Question.TARGET and board.wanted > 1 and not board.may_stop
        return f" {board.wanted} are yet to be chosen." * is_several

    def verb(self) -> str:
        """What is done with the target that is asked for."""
        if self._task.job == Job.RESOLVE:
            return "Give it to"
        if self.is_swapping:
            return "Swap"
        if self._is_paying:
            step = self._game.steps[self._task.step]
            return "Discard" if self._game.selectors[step.selector].zone == HAND else "Give up"
        part = self._part()
        verb = part.verb if isinstance(part, tree.Step) else None
        return str(verb).capitalize() if verb in _VERBS else "Choose"

    def reply(self, number: int) -> str:
        """To a question that is answered by a number, or by yes and no."""
        if self._question == Question.AMOUNT:
            return f"Pay {number}"
        if self._origin.rule == MULLIGAN:
            return "Take a mulligan" if number else "Keep this hand"
        if self._question == Question.MAY:
            is_sprung = self._task.job == Job.FIRE and self._task.notices and self._holder.face_down
            verb = "spring" if is_sprung else "use"
            return _capitalised(f"{'' if number else 'do not '}{verb} it")
        choice = self._part()
        assert isinstance(choice, tree.Choose)
        setting = self._setting(self._origin)
        return _capitalised(steps_in_english(choice.options[number], setting))

    def ability_in_english(self, origin: Origin) -> str:
        assert origin.text
        return sentences(tree.Effect((origin.text,)), self._setting(origin))

    @property
    def _is_paying(self) -> bool:
        return self._game.steps[self._task.step].cause == Cause.BY_COST

    def _part(self) -> tree.Part:
        """The one that is asking. Each has one instruction, and they are in the order written."""
        game, text = self._game, self._origin.text
        assert text
        start = game.abilities[self._task.ability].start
        earlier = (game.steps[at] for at in range(start, self._task.step))
        ops = [step.op for step in earlier if step.cause != Cause.BY_COST]
        return list(_parts_of(text))[sum(op >= Op.ADD or op in _WITH_A_PART for op in ops)]

    def _setting(self, origin: Origin) -> Setting:
        if origin.card is None:
            is_rule = bool(origin.rule)
            return replace(setting_of(self._book), is_rule=is_rule, is_creature=not is_rule)
        card = self._cast.cards[origin.card]
        is_instant = not type_of(card, self._book).goes_to
        return replace(setting_of(self._book, card.type), is_instant=is_instant)


def _parts_of(ability: tree.Ability) -> Iterator[tree.Part]:
    for part in tree.every(object, ability.steps):
        if isinstance(part, tree.Step | tree.May | tree.Choose | tree.Does):
            yield part
        if isinstance(part, tree.Step) and isinstance(passing := lowered(part), Passing):
            yield from passing.steps


def _capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]
