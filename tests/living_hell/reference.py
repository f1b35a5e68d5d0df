"""Living Hell in plain Python, written from the rules. It shares the parser and the dice.

The game is one generator, which yields a `Question` wherever a player has a choice.
"""

from functools import partial

from tests.living_hell.reference_board import Piece, Player, is_instant
from tests.living_hell.reference_cards import effect_of
from tests.living_hell.reference_effects import Effects, where
from tests.living_hell.reference_play import (
    POSITIONS,
    Event,
    GameOverError,
    Question,
    ask,
    in_turn,
    naming,
    take_out,
    topmost,
)
from tests.living_hell.reference_reading import Reading
from tests.living_hell.reference_words import CREATURES, Trigger, Verb


class Reference(Effects):
    """`result` is None while there is a `question`, and then the winner and the ending."""

    def __init__(self, pool, libraries, first, dice):
        rules, tokens = pool.rules, {c.name.lower(): c for c in pool.cards if c.type == "Token"}
        players = [Player(place, rules, library) for place, library in enumerate(libraries)]
        players[0].opponent, players[1].opponent = players[::-1]
        super().__init__(players, first, dice, tokens)
        self.rules, self.turn, self.summons_used = rules, 0, 0
        self.question = self.result = None
        self._game = self._play()
        self._resume(None)

    def legal_actions(self):
        return [action for action, _ in self.question.answers]

    def apply(self, action):
        self._resume(self.question.answers[self.legal_actions().index(action)][1])

    def _resume(self, answer):
        try:
            self.question = self._game.send(answer)
        except GameOverError as end:
            self.question, self.result = None, end.args

    @property
    def summons_left(self):
        lasting = [reading.number(s, s.amount) for reading, s in self.on_turn.holding(Verb.SUMMONS)]
        extra = self.extra_summons + sum(lasting)
        return max(0, self.rules["summons_per_turn"] + extra - self.summons_used)

    def _play(self):
        for player in self.players:
            self.take_top(player, self.rules["opening_hand"], player.hand)
        still_turns = 0
        while True:
            yield from self._take_turn(self.on_turn)
            self._end_brief_changes()
            still_turns = still_turns + 1 if self._decks_empty() and not self.changed else 0
            if still_turns == 2:
                raise GameOverError(None, "stalemate")
            if self.turn == self.rules["turn_limit"]:
                raise GameOverError(None, "unfinished")
            self.on_turn = self.on_turn.opponent

    def _end_brief_changes(self):
        for piece in self.on_turn.creatures + self.on_turn.opponent.creatures:
            piece.buffs = [buff for buff in piece.buffs if not buff["this_turn"]]
            piece.given, piece.attacks = [step for step in piece.given if not step.this_turn], 0
        for piece, home in reversed(self.loans.items()):
            if piece.in_play and piece.side is not home:
                (self.change_sides if home.has_slot else self.remove)(piece)

    def _take_turn(self, player):
        self.turn += 1
        self.summons_used = 0
        self.start_counting()
        self._check_last_creature()
        draws = self.turn > 1 or self.rules["first_player_draws"]
        starved = draws and not player.library
        self.take_top(player, int(draws), player.hand)
        yield from self.notice(player, player.field, Trigger.TURN, Event(None))
        self._check_losses(starved)
        for index, piece in enumerate(player.creatures):
            answers = [({"creature": index, "position": p}, p) for p in POSITIONS]
            piece.position = yield from ask("position", player, answers)
        while deed := (yield Question("action", player, list(self._actions(player)))):
            yield from deed()
            self._check_losses()
        yield from self.announce(player, Trigger.END, Event(None))
        self._check_losses()
        while len(player.hand) > self.rules["hand_limit"]:
            yield from (yield from self.discard(player, 1))
            self._check_losses()

    def _actions(self, player):
        yield {"type": "end-turn"}, None
        for copy in topmost(player.hand):
            card = copy.card
            if (card.type in CREATURES and not self.summons_left) or not player.can_bring(
                card, True
            ):
                continue
            if not is_instant(card) or self.has_candidates(player, card):
                yield (
                    {"type": "play", **naming(copy, player)},
                    partial(self._play_card, player, copy),
                )
        for index, piece in enumerate(player.creatures):
            allowed = 0 if "harmless" in piece.keywords else 1 + ("twice" in piece.keywords)
            ready = piece.position == "attack" and piece.attacks < allowed
            if ready and self.turn > self.rules["no_attack_turns"]:
                for target in player.targets_of(piece):
                    aim = target and player.opponent.creatures.index(target)
                    action = {"type": "attack", "creature": index, "target": aim}
                    yield action, partial(self._attack, piece, target)
        for piece in player.field:
            yield from self._activations(piece) if piece.abilities(Trigger.ACTIVATE) else ()

    def _activations(self, piece):
        abilities = enumerate(effect_of(piece.card).abilities)
        for number, found in enumerate(at for at in abilities if at[1].trigger == Trigger.ACTIVATE):
            if self.is_open(reading := Reading(piece.side, piece, piece.body), *found):
                action = {"type": "activate", **where(piece), "ability": number}
                yield action, partial(self.use, reading, *found)

    def _play_card(self, player, copy):
        self.summons_used += copy.card.type in CREATURES
        take_out(player.hand, copy)
        yield from self.bring(player, copy, [])

    def _attack(self, attacker, target):
        attacker.attacks += 1
        player, event = attacker.side, Event(attacker)
        yield from in_turn(
            self.tell_creature(attacker, Trigger.ATTACKS, Event(target)),
            self.tell_creature(target, Trigger.ATTACKED, event) if target else (),
            self.announce(player.opponent, Trigger.ENEMY_ATTACK, event),
        )
        if event.cancelled or attacker not in player.creatures:
            return
        if target is None:
            yield from self._hit(attacker, attacker.stat("attack"), attacker.keywords, None)
        elif target in player.opponent.creatures:
            yield from self._fight(attacker, target)

    def _hit(self, attacker, damage, keywords, target):
        """Returns what that sets off."""
        self.add_life(attacker.side.opponent, -damage)
        self.add_life(attacker.side, damage * ("drain" in keywords))
        return self.tell_creature(attacker, Trigger.HITS, Event(target)) if damage else ()

    def _fight(self, attacker, target):
        margin = attacker.stat("attack") - target.stat(target.position)
        clash, ours, theirs = target.position == "attack", attacker.keywords, target.keywords
        fates = [
            (attacker, target, margin > 0 or (clash and margin == 0) or "deadly" in ours, theirs),
            (target, attacker, (clash and margin <= 0) or "deadly" in theirs, ours),
        ]
        kills = [(by, victim) for by, victim, falls, its in fates if falls and "tough" not in its]
        self.remember([victim for _, victim in kills])
        later = [self.tell_creature(by, Trigger.KILLS, Event(victim)) for by, victim in kills]
        if margin > 0 and (clash or "pierce" in ours):
            later.insert(0, self._hit(attacker, margin, ours, target))
        if margin < 0 and (clash or self.rules["defense_rebound"]):
            self.add_life(attacker.side, margin)
        yield from in_turn(self.destroy([victim for _, victim in kills]), *later)

    def _decks_empty(self):
        return not any(player.library for player in self.players)

    def _check_losses(self, starved=False):
        if self.rules["out_of_cards"] == "deck":
            out = [self.on_turn] * starved
        else:
            out = [player for player in self.players if not _has_a_card(player)]
        dead = [player for player in self.players if player.life <= 0]
        for losers, ending in ((dead, "life"), (out, "out-of-cards")):
            if losers:
                raise GameOverError(losers[0].opponent.place if len(losers) == 1 else None, ending)

    def _check_last_creature(self):
        attacks = [_attack_of_last_creature(player) for player in self.players]
        if self._decks_empty() and attacks[0] is not None and attacks[0] == attacks[1]:
            raise GameOverError(None, "last-creature")


def _has_a_card(player):
    return any(held.card.type != "Token" for held in player.library + player.held)


def _attack_of_last_creature(player):
    if len(player.held) != 1:
        return None
    (last,) = player.held
    fighter = last if isinstance(last, Piece) else last.card
    return fighter.stat("attack") if last.card.type in CREATURES else None
