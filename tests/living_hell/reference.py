"""Living Hell in plain Python, written from the rules. It shares only the parser with the engine.

The game is one generator, which yields a `Question` wherever a player has a choice.
"""

import sys
from functools import partial

from decklab.games.living_hell.card_types import CREATURES
from decklab.games.living_hell.effects.language import Trigger, Verb
from tests.living_hell.reference_board import Piece, Player, is_instant
from tests.living_hell.reference_effects import (
    MOST_STEPS,
    POSITIONS,
    Effects,
    Event,
    GameOverError,
    Question,
    ask,
)


class Reference(Effects):
    """`result` is None while there is a `question`, and then the winner and the ending."""

    def __init__(self, rules, libraries, first):
        players = [Player(place, rules, library) for place, library in enumerate(libraries)]
        players[0].opponent, players[1].opponent = players[::-1]
        super().__init__(players, first)
        self.rules, self.turn, self.summons_used = rules, 0, 0
        self.question = self.result = None
        self._game = self._play()
        self._resume(None)

    def legal_actions(self):
        return [action for action, _ in self.question.answers]

    def apply(self, action):
        self._resume(self.question.answers[self.legal_actions().index(action)][1])

    def _resume(self, answer):
        # In a loop of cards, every step of a turn may wait on the next, a few frames deeper.
        usual_depth = sys.getrecursionlimit()
        sys.setrecursionlimit(usual_depth + 4 * MOST_STEPS)
        try:
            self.question = self._game.send(answer)
        except GameOverError as end:
            self.question, self.result = None, end.args
        finally:
            sys.setrecursionlimit(usual_depth)

    @property
    def summons_left(self):
        steps = [step for piece in self.on_turn.field for step in piece.steps(Trigger.ALWAYS)]
        extra = self.extra_summons + sum(s.amount for s in steps if s.verb == Verb.SUMMONS)
        return max(0, self.rules["summons_per_turn"] + extra - self.summons_used)

    def _play(self):
        for player in self.players:
            self.take_top(player, self.rules["opening_hand"], player.hand)
        still_turns = 0
        while True:
            yield from self._take_turn(self.on_turn)
            for piece in self.players[0].creatures + self.players[1].creatures:
                piece.buffs = [buff for buff in piece.buffs if not buff.this_turn]
                piece.attacked = False
            still_turns = still_turns + 1 if self._decks_empty() and not self.changed else 0
            if still_turns == 2:
                raise GameOverError(None, "stalemate")
            if self.turn == self.rules["turn_limit"]:
                raise GameOverError(None, "unfinished")
            self.on_turn = self.on_turn.opponent

    def _take_turn(self, player):
        self.turn += 1
        self.summons_used = 0
        self.start_counting()
        self._check_last_creature()
        draws = self.turn > 1 or self.rules["first_player_draws"]
        starved = draws and not player.library
        self.take_top(player, int(draws), player.hand)
        for piece in player.field:
            if piece.in_play:
                yield from self.fire(piece, Trigger.TURN)
        self._check_losses(starved)
        for index, piece in enumerate(player.creatures):
            answers = [({"creature": index, "position": p}, p) for p in POSITIONS]
            piece.position = yield from ask("position", player, answers)
        while deed := (yield Question("action", player, list(self._actions(player)))):
            yield from deed()
            self._check_losses()
        while len(player.hand) > self.rules["hand_limit"]:
            yield from self.discard(player)

    def _actions(self, player):
        yield {"type": "end-turn"}, None
        for card in dict.fromkeys(player.hand):
            if card.type in CREATURES and not self.summons_left:
                continue
            if player.can_bring(card) and (not is_instant(card) or player.has_candidates(card)):
                yield {"type": "play", "card": card.id}, partial(self._play_card, player, card)
        for index, piece in enumerate(player.creatures):
            ready = piece.position == "attack" and not piece.attacked
            if ready and self.turn > self.rules["no_attack_turns"]:
                for target in player.targets_of(piece):
                    aim = target and player.opponent.creatures.index(target)
                    action = {"type": "attack", "creature": index, "target": aim}
                    yield action, partial(self._attack, piece, target)

    def _play_card(self, player, card):
        self.summons_used += card.type in CREATURES
        yield from self.bring(player, card, player.hand)

    def _attack(self, attacker, target):
        attacker.attacked = True
        event, defender = Event(attacker), attacker.owner.opponent
        yield from self.offer_traps(defender, Trigger.ENEMY_ATTACK, event)
        if event.cancelled or not attacker.in_play:
            return
        if target is None:
            self.add_life(defender, -attacker.stat("attack"))
        elif target.in_play:
            yield from self._fight(attacker, target)

    def _fight(self, attacker, target):
        margin = attacker.stat("attack") - target.stat(target.position)
        clash = target.position == "attack"
        if margin > 0 and (clash or "pierce" in attacker.keywords):
            self.add_life(target.owner, -margin)
        if margin < 0 and (clash or self.rules["defense_rebound"]):
            self.add_life(attacker.owner, margin)
        if clash:
            yield from self.destroy([attacker] * (margin <= 0) + [target] * (margin >= 0))
        elif margin > 0:
            yield from self.destroy([target])

    def _decks_empty(self):
        return not any(player.library for player in self.players)

    def _check_losses(self, starved=False):
        if self.rules["out_of_cards"] == "deck":
            out = [self.on_turn] * starved
        else:
            out = [player for player in self.players if not player.library + player.held]
        dead = [player for player in self.players if player.life <= 0]
        for losers, ending in ((dead, "life"), (out, "out-of-cards")):
            if losers:
                raise GameOverError(losers[0].opponent.place if len(losers) == 1 else None, ending)

    def _check_last_creature(self):
        attacks = [_attack_of_last_creature(player) for player in self.players]
        if self._decks_empty() and attacks[0] is not None and attacks[0] == attacks[1]:
            raise GameOverError(None, "last-creature")


def _attack_of_last_creature(player):
    if len(player.held) != 1:
        return None
    (last,) = player.held
    card = last.card if isinstance(last, Piece) else last
    return last.stat("attack") if card.type in CREATURES else None
