"""A game behind the contest's protocol. The engine decides all; this only translates."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from benchmarks.contest.cards import BLUE, CREATURE, KEYWORDS, CardList
from benchmarks.contest.protocol import (
    ATTACK,
    ENEMY_SIDE,
    NOBODY,
    OWN_SIDE,
    SUMMON,
    USE,
    Move,
    card_line,
    line,
)
from decklab.formats import Json
from decklab.run.match import checked_match
from decklab.run.playthrough import Playthrough

END_TURN = {"type": "end-turn"}


def copy_number(seat: int, depth: int) -> int:
    """The protocol's number for the card at that depth of a shuffled deck."""
    return 2 * depth + seat + 1


@dataclass
class _Side:
    """What the protocol tells of a player, beyond the engine's state."""

    unplayed: dict[int, str]
    mana: int  # As their last turn began.
    board: list[int] = field(default_factory=list)
    moves: list[Move] = field(default_factory=list)  # Of their last turn.


class Referee:
    """`libraries` are card ids from the top, for the player who starts and then the other."""

    def __init__(self, cards: CardList, libraries: Sequence[Sequence[str]], seed: int = 0) -> None:
        decks = [cards.deck(f"player {seat}", ids) for seat, ids in enumerate(libraries)]
        self.match = checked_match(decks, "random", seed)
        tops = [[cards.pool.by_id[card] for card in ids] for ids in libraries]
        self.game = Playthrough(self.match, 0, tops)
        self.seat = 0
        self._cards = cards.cards
        self._players: list[Json] = self.game.state()["players"]
        self._sides = [
            _Side(
                {copy_number(seat, depth): card for depth, card in enumerate(ids)},
                self._number(seat, "mana") + self._number(seat, "bonus"),
            )
            for seat, ids in enumerate(libraries)
        ]
        self._card_of = self._sides[0].unplayed | self._sides[1].unplayed
        self._drawn = 1
        # The contest's referee stops showing a creature's play effect once it is part of a move.
        self._touched: set[int] = set()

    @property
    def winner(self) -> int | None:
        winner: int | None = self.game.result()["winner"]
        return winner

    def screen(self) -> list[str]:
        """What the player on turn is shown as the turn begins."""
        me, enemy = self.seat, 1 - self.seat
        moves = self._sides[enemy].moves
        cards = [card_line(self._cards[card], copy) for copy, card in self._hand().items()]
        cards += [*self._board_lines(me, OWN_SIDE), *self._board_lines(enemy, ENEMY_SIDE)]
        return [
            self._player_line(me, self._drawn),
            self._player_line(enemy, self._draws_due(enemy)),
            line(len(self._players[enemy]["hand"]), len(moves)),
            *(line(self._card_of[move.copy], move) for move in moves),
            line(len(cards)),
            *cards,
        ]

    def legal_moves(self) -> dict[Move, Json]:
        """Each with the engine's action."""
        actions = self.game.legal_actions()
        return {move: action for action in actions for move in self._moves_for(action)}

    def make(self, move: Move) -> bool:
        """Make the move if it is legal, and say whether it was."""
        if (action := self.legal_moves().get(move)) is None:
            return False
        self._apply(action)
        side = self._sides[self.seat]
        side.moves.append(move)
        side.unplayed.pop(move.copy, None)
        if move.verb == SUMMON:
            side.board.append(move.copy)
        else:
            self._touched |= {move.copy, move.target}
        # A side can lose only its creature that was part of the move.
        involved = {move.copy} if move.verb == SUMMON else {move.copy, move.target}
        for seat, each in enumerate(self._sides):
            if len(self._field(seat)) < len(each.board):
                each.board = [copy for copy in each.board if copy not in involved]
        return True

    def end_turn(self) -> None:
        self.seat = 1 - self.seat
        self._drawn = self._draws_due(self.seat)
        self._apply(END_TURN)
        side = self._sides[self.seat]
        side.mana, side.moves = self._number(self.seat, "mana"), []

    def why_barred(self, move: Move) -> str | None:
        """The rule against an attack on the player, found without the engine's legal actions."""
        side = self._sides[self.seat]
        if move.verb != ATTACK or move.target != NOBODY:
            return None
        done = {earlier.verb for earlier in side.moves if earlier.copy == move.copy}
        if ATTACK in done:
            return "has attacked"
        if move.copy not in side.board:
            return None
        attacker = self._field(self.seat)[side.board.index(move.copy)]
        if SUMMON in done and "charge" not in attacker["keywords"]:
            return "must wait"
        lane = [enemy for enemy in self._field(1 - self.seat) if enemy["lane"] == attacker["lane"]]
        return "guard" if any("guard" in enemy["keywords"] for enemy in lane) else None

    def _apply(self, action: Json) -> None:
        self.game.apply(action)
        self._players = self.game.state()["players"]

    def _moves_for(self, action: Json) -> list[Move]:
        if action["type"] == "attack":
            attacker, target = self._copy_at(action["creature"]), self._copy_at(action["target"])
            return [Move(ATTACK, attacker, target)]
        if action["type"] != "play":
            return []
        kind = self._cards[action["card"]].kind
        copies = [copy for copy, card in self._hand().items() if card == action["card"]]
        if kind == CREATURE:
            return [Move(SUMMON, copy, action["lane"]) for copy in copies]
        if kind == BLUE and not action.get("target"):
            # One that does nothing to creatures may still name one.
            targets = [NOBODY, *self._sides[1 - self.seat].board]
        else:
            targets = [self._copy_at(action["target"])]
        return [Move(USE, copy, target) for copy in copies for target in targets]

    def _copy_at(self, spot: Json) -> int:
        board: list[int] = self._sides[spot["player"]].board
        return board[int(spot["index"])] if "zone" in spot else NOBODY

    def _hand(self) -> dict[int, str]:
        """The engine does not tell copies apart. Those in hand are the first not yet played."""
        unplayed, hand = dict(self._sides[self.seat].unplayed), {}
        for card in self._players[self.seat]["hand"]:
            copy = min(copy for copy in unplayed if unplayed[copy] == card)
            hand[copy] = unplayed.pop(copy)
        return dict(sorted(hand.items()))

    def _field(self, seat: int) -> list[Json]:
        return list(self._players[seat]["zones"]["field"])

    def _number(self, seat: int, name: str) -> int:
        return int(self._players[seat]["numbers"][name])

    def _draws_due(self, seat: int) -> int:
        return 1 + self._number(seat, "extra draws")

    def _player_line(self, seat: int, draws: int) -> str:
        player = self._players[seat]
        # A deck that only counts as empty is still shown, and the rulebook has exiled it.
        deck = len(player["library"]) + len(player["zones"]["exile"])
        return line(player["life"], self._sides[seat].mana, deck, self._number(seat, "rune"), draws)

    def _board_lines(self, seat: int, place: int) -> Iterator[str]:
        for copy, creature in zip(self._sides[seat].board, self._field(seat), strict=True):
            stats, keywords = creature["stats"], creature["keywords"]
            card = replace(
                self._cards[creature["id"]],
                cost=stats["cost"],
                attack=stats["attack"],
                defense=stats["health"] - creature["damage"],
                letters="".join(key if word in keywords else "-" for key, word in KEYWORDS.items()),
            )
            if copy in self._touched:
                card = replace(card, own_life=0, enemy_life=0, draws=0)
            yield card_line(card, copy, place, creature["lane"])
