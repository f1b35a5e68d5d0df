"""Which abilities an event sets off."""

from dataclasses import replace

from decklab.effects.words import BEARER_EVENTS, PLAYER_EVENTS, Cause, Event, Who
from tests.rulebook_engine.reference.describing import Describing
from tests.rulebook_engine.reference.things import Happening, Use

IN_COMBAT = (Cause.BY_ATTACK, Cause.BY_DEFENDER)
MOVES = (Event.PLAYED, Event.ENTERS, Event.LEAVES, Event.DESTROYED, Event.DRAWN, Event.DISCARDED)
_WHOSE_CARD = {Who.ALLY: [True], Who.ENEMY: [False], Who.ANY: [True, False]}


def use_of(thing, side, key, trigger=None, **more):
    """For the ability that is written at `key`."""
    source, name, _ = key
    cause = Cause.BY_RULE if source == "rule" else Cause.BY_EFFECT
    return Use(thing, side, trigger, keyword=name * (source == "keyword"), cause=cause, **more)


class Noticing(Describing):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.happenings, self.is_quiet = [], False

    def note(self, *details, **more):
        if not self.is_quiet:
            self.happenings.append(self.happening(*details, **more))

    def note_together(self, *happenings):
        """The subjects of all go before anyone notices any."""
        self.happenings += [replace(happening, noticed=[]) for happening in happenings]
        self.happenings += [replace(happening, own=[]) for happening in happenings]

    def happening(self, event, subject, other=None, amount=0, name="", cause=Cause.BY_RULE):
        happening = Happening(event, subject, other, amount, name, cause)
        table = [t for p in self.round_after(subject.side) for t in (p, *self.cards_of(p))]
        is_play = event is Event.PLAY
        is_hidden = [t for t in table if t.face_down and self.is_creature(t) and t is not subject]
        for thing in dict.fromkeys([subject, *table]):
            for ability, key in [] if thing in is_hidden else self.abilities(thing, is_play):
                if not self._is_about(ability.trigger, happening):
                    continue
                use = use_of(thing, thing.side, key, amount=amount, upsets=thing.upsets)
                if self._concerns(ability, use, subject):
                    is_named = ability.trigger.who in _WHOSE_CARD or event in PLAYER_EVENTS
                    use.trigger = subject if is_named else other
                    use.ending = "deck-out" if event is Event.DECK_EMPTY else use.ending
                    use.reaches_piles = event in MOVES
                    use.springs_alone = thing.face_down and self.type_of(thing).springs == "one"
                    is_own = thing is subject or self.is_bearers(ability, use)
                    (happening.own if is_own else happening.noticed).append((ability, key, use))
        order = [subject, *self.cards_in_play()]
        happening.own.sort(key=lambda entry: order.index(entry[2].this))
        return happening

    def _is_about(self, trigger, happening):
        if trigger.event is not happening.event:
            return False
        causes = IN_COMBAT if trigger.cause is Cause.IN_COMBAT else (trigger.cause,)
        name = self.book.zone_named(trigger.name) if trigger.event is Event.ENTERS else trigger.name
        return name == happening.name and (trigger.cause is None or happening.cause in causes)

    def _concerns(self, ability, use, subject):
        who, is_ours = ability.trigger.who, subject.side is use.you
        if ability.event in PLAYER_EVENTS:
            return who is Who.ANY or is_ours == (who in (Who.SELF, Who.YOU, Who.ALLY))
        if who is Who.SELF:
            return subject is (use.this.bearer if self.is_bearers(ability, use) else use.this)
        if who in (Who.YOU, Who.OPPONENT):
            return subject.is_player and is_ours == (who is Who.YOU)
        is_another = subject is not use.this and self.is_kind(subject, ability.trigger.kind)
        return is_another and is_ours in _WHOSE_CARD[who]

    def is_bearers(self, ability, use):
        is_own = ability.trigger.who is Who.SELF and ability.event in BEARER_EVENTS
        return is_own and self.is_borne(use)
