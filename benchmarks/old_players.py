"""Hallowed Grounds' self-taught players against those of its old engine.

    python -m benchmarks.old_players [PRACTISED_POOLS]

Both engines play each game side by side, and each player decides in its own.
"""

import sys
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations_with_replacement
from typing import Any

import decklab
from benchmarks.pools import UNSEEN, varied_decks
from decklab.engine import actions as old_actions
from decklab.engine.records import actions
from decklab.engine.records.actions import SITE_SHIFT, Move
from decklab.engine.records.position import FIRST_PLAYER, HOME, STRANDED
from decklab.engine.records.reading import cards_in
from decklab.engine.records.setup import HAND
from decklab.games.hallowed_grounds.old_game import GAME as OLD
from decklab.games.hallowed_grounds.rules.state import Move as OldMove
from decklab.games.registry import game_of
from decklab.model.pool import Deck, Pool
from decklab.players.agents import JUDGE, SCRIPT, Agent, parse_agent
from decklab.run.match import Match
from decklab.run.practice import Practice
from decklab.run.simulator import Simulator

POOL, GAMES, UNSEEN_POOLS = "hallowed-grounds", 4_000, 40


class OldMatch(Match):
    game: Any = OLD


class Duel:
    """The old engine lists each side's sites and Braves. These are their numbers in the new."""

    def __init__(self, decks: Sequence[Deck], agent: Agent, former: str, seed: int) -> None:
        as_before = [Deck(at.name, replace(at.pool, schema=OLD.schema), at.counts) for at in decks]
        self.old = Simulator(OldMatch(as_before, [parse_agent(former, OLD)] * 2, seed).pack())
        self.new = Simulator(Match(decks, [agent] * 2, seed).pack())
        self.sites, self.braves = list[list[int]](), list[list[int]]()

    def play(self, number: int, seat: int) -> float:
        """The new player's score."""
        old, new = self.old, self.new
        self.sites, self.braves = [[HOME], [HOME]], [[], []]
        for side in old, new:
            side.deal(number)
            side.begin()
        while not new.over:
            if new.game.board.to_move == seat:
                action = new.decide()
                former = self._as_old(action)
            else:
                former = old.decide()
                action = self._as_new(former)
            self._take(former, action)
        assert old.game.board.winner == new.game.board.winner
        return float(new.game.board.winner == seat)

    def _take(self, former: int, action: int) -> None:
        game, side, verb = self.new.game, self.new.game.board.to_move, old_actions.verb_of(former)
        self.old.take(former)
        self.new.take(action)
        if verb == OldMove.PLAY_GROUND:
            self.sites[side].append(actions.site_of(action))
        elif verb == OldMove.PLAY_BRAVE:
            self.braves[side].append(actions.subject_of(action))
        elif verb >= OldMove.ATTACK_SITE and not self.new.over:
            foe, piece = self.old.game.players[1 - side], game.pieces[actions.target_of(action)]
            if foe.braves.count < len(self.braves[1 - side]):
                _drop(self.braves[1 - side], piece.id)
            if foe.sites.count < len(self.sites[1 - side]):
                _drop(self.sites[1 - side], piece.site % STRANDED)

    def _as_old(self, action: int) -> int:
        game, old, side = self.new.game, self.old.game, self.new.game.board.to_move
        move, piece = actions.move_of(action), game.pieces[actions.subject_of(action)]
        site, sites = actions.site_of(action), self.sites[side]
        if move == Move.DONE:
            return OldMove.END_TURN
        if move == Move.PLAY:
            choice = list(old.hands[side].choices).index(piece.card)
            if site not in sites:
                return old_actions.make_action(OldMove.PLAY_GROUND, choice, 0, 0)
            verb = OldMove.PLAY_BRAVE if game.cards[piece.card].is_creature else OldMove.RESCUE
            return old_actions.make_action(verb, choice, sites.index(site), 0)
        ready = list(old.board.ready).index(self.braves[side].index(piece.id))
        if move == Move.SWITCH:
            return old_actions.make_action(OldMove.MOVE, ready, sites.index(site), 0)
        target = game.pieces[actions.target_of(action)]
        if target.id in self.braves[1 - side]:
            verb, index = OldMove.ATTACK_BRAVE, self.braves[1 - side].index(target.id)
        else:
            verb, index = OldMove.ATTACK_SITE, self.sites[1 - side].index(target.site)
        return old_actions.make_action(verb, ready, index, 1 - side)

    def _as_new(self, former: int) -> int:
        game, old, side = self.new.game, self.old.game, self.new.game.board.to_move
        verb, subject = old_actions.verb_of(former), old_actions.subject_of(former)
        index, sites = old_actions.target_of(former), self.sites[side]
        if verb == OldMove.END_TURN:
            return Move.DONE
        if verb < OldMove.MOVE:
            card = old.hands[side].choices[subject]
            piece = next(at.id for at in cards_in(game, side, HAND) if at.card == card)
            free = min(set(range(len(sites) + 1)) - set(sites))
            site = free if verb == OldMove.PLAY_GROUND else sites[index]
            return _action(Move.PLAY, piece, 0, site)
        piece = self.braves[side][old.board.ready[subject]]
        if verb == OldMove.MOVE:
            return _action(Move.SWITCH, piece, 0, sites[index])
        if verb == OldMove.ATTACK_BRAVE:
            return _action(Move.ATTACK, piece, self.braves[1 - side][index], 0)
        target = game.pieces[FIRST_PLAYER + 1 - side]
        while target.site != self.sites[1 - side][index]:
            target = game.pieces[target.after]
        return _action(Move.ATTACK, piece, target.id, 0)


def _action(move: int, subject: int, target: int, site: int) -> int:
    return move | subject << 8 | target << 24 | site << SITE_SHIFT << 40


def _drop(items: list[int], item: int) -> None:
    items[items.index(item)] = items[-1]
    items.pop()


def score(fields: Sequence[Sequence[Deck]], agent: Agent, former: str, games: int) -> float:
    """Each deal is played twice, with the players changing places."""
    each, duels = games // len(fields) // 4 * 4, (Duel(at, agent, former, 11) for at in fields)
    scores = [duel.play(n // 2, n % 2) for duel in duels for n in range(each)]
    return sum(scores) / len(scores)


def tell(what: str, name: str, fields: Sequence[Sequence[Deck]], taught_on: Pool) -> None:
    agent = Practice([taught_on]).given_to(parse_agent(name, game_of(taught_on)))
    print(f"{what}, {name}: {score(fields, agent, name, GAMES):.1%}", flush=True)


def pairs(decks: Sequence[Deck]) -> list[Sequence[Deck]]:
    return list(combinations_with_replacement(decks, 2))


def main(practised: int) -> None:
    pool = decklab.load_pool(POOL)
    for name in () if practised else (JUDGE, SCRIPT):
        tell("mirrors", name, [[deck, deck] for deck in pool.decks()], pool)
        tell("all matchups", name, pairs(pool.decks()), pool)
        fields = [varied_decks(POOL, UNSEEN + n) for n in range(UNSEEN_POOLS)]
        tell("generated pools, with no practice", name, [at[:1] * 2 for at in fields if at], pool)
    for number in range(practised):
        decks = varied_decks(POOL, UNSEEN + number, 4)
        for taught_on, how in (pool, "with no"), (decks[0].pool, "after"):
            tell(f"pool {number}, {how} practice", JUDGE, [[at, at] for at in decks], taught_on)


if __name__ == "__main__":
    main(int((sys.argv[1:] or [0])[0]))
