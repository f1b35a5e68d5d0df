"""A position and its actions as JSON. docs/playing.md has the keys."""

from decklab.effects.words import Trait
from decklab.engine.records import actions
from decklab.engine.records.actions import DEFENDING, FACE_DOWN, LANE, Move
from decklab.engine.records.position import STRANDED, Game, Job, Piece, Player, Question
from decklab.engine.records.program import NONE
from decklab.engine.records.reading import (
    card_of,
    cards_in,
    cards_in_play,
    has,
    is_player,
    is_waiting,
    names_position,
    piece_of,
    stat_of,
)
from decklab.engine.records.setup import DECK, HAND, PLAYING, POSITIONS
from decklab.engine.records.sites import can_fight_from
from decklab.engine.story.cast import BookCast
from decklab.formats import Json

_REPLIES = {
    Question.MAY: ("may", "accept"),
    Question.CHOICE: ("choice", "option"),
    Question.AMOUNT: ("amount", "amount"),
}


class States:
    def __init__(self, game: Game, cast: BookCast) -> None:
        self._game, self._cast, self._book = game, cast, cast.book
        self._zones = {name: cast.numbering.zone(name) for name in cast.book.zones}

    def state(self, seen_by: int | None) -> Json:
        game, board = self._game, self._game.board
        playing = dict.fromkeys(task.holder for task in game.tasks if task.job != Job.DONE)
        return {
            "turn": board.turn,
            "phase": list(self._book.phases)[board.phase],
            "on_turn": board.on_turn,
            "to_move": board.to_move,
            "question": Question(board.question).name.lower() if board.question else None,
            "chosen": self._chosen() if seen_by in (None, board.to_move) else [],
            "playing": [
                self._id(game.pieces[n], seen_by) for n in playing if game.pieces[n].zone == PLAYING
            ],
            "shared": {
                name: self._pile(0, zone, seen_by)
                for name, zone in self._zones.items()
                if game.rules.zones[zone].shared
            },
            "players": [self._player(player, seen_by) for player in game.players],
        }

    def _chosen(self) -> list[Json]:
        board = self._game.board
        taken = (
            range(board.chosen_at, board.options_at) if board.question == Question.TARGET else ()
        )
        return [self.spot(self._game.picked[at]) for at in taken]

    def _player(self, player: Player, seen_by: int | None) -> Json:
        game, side, piece = self._game, player.side, piece_of(self._game, player.side)
        numbers = dict(zip(self._book.tallies, player.tallies[:], strict=False))
        own = {
            name: zone for name, zone in self._zones.items() if not game.rules.zones[zone].shared
        }
        return {
            "alive": not player.is_out,
            "score": numbers.get(self._book.end.score, 0),
            **({"life": numbers["life"]} if game.rules.life != NONE else {}),
            "numbers": numbers,
            "supply": dict(zip(self._book.resources, player.supply[:], strict=False)),
            "counters": piece.counters,
            "keywords": self._keywords(piece),
            "hand": self._pile(side, HAND, seen_by),
            "library": self._pile(side, DECK, seen_by) if DECK in own.values() else [],
            "zones": {
                name: self._in_play(player, zone, seen_by)
                if game.rules.zones[zone].in_play
                else self._pile(side, zone, seen_by)
                for name, zone in own.items()
                if zone not in (DECK, HAND)
            },
        }

    def _id(self, piece: Piece, seen_by: int | None) -> str | None:
        is_seen = seen_by is None or piece.seen_by >> seen_by & 1
        return self._cast.id(piece.card) if is_seen else None

    def _pile(self, side: int, zone: int, seen_by: int | None) -> list[str | None]:
        ids = [self._id(piece, seen_by) for piece in cards_in(self._game, side, zone)]
        return ids[::-1] if zone == DECK else ids

    def _keywords(self, piece: Piece) -> list[str]:
        numbering = self._cast.numbering
        held = [at for bit, at in enumerate(numbering.keywords) if at and piece.keywords >> bit & 1]
        return [
            str(name) if stat == NONE else f"{name} {stat_of(self._game, piece, stat)}"
            for name, stat in zip(held, map(numbering.number_of, held), strict=True)
        ]

    def _in_play(self, player: Player, zone: int, seen_by: int | None) -> list[Json]:
        return [
            self._card(at, seen_by) for at in cards_in_play(self._game, player) if at.zone == zone
        ]

    def _card(self, piece: Piece, seen_by: int | None) -> Json:
        game, type_, card_id = (
            self._game,
            self._cast.cards[piece.card].type,
            self._id(piece, seen_by),
        )
        stats = {
            name: stat_of(game, piece, self._cast.numbering.stat(name))
            for name in self._book.types[type_].stats
        }
        stands = game.rules.combat.style == POSITIONS and card_of(game, piece).is_creature
        return {
            "id": card_id,
            "type": type_,
            "owner": piece.owner,
            "stats": None if card_id is None else stats,
            "damage": piece.damage,
            "counters": piece.counters,
            "keywords": self._keywords(piece),
            "exhausted": piece.exhausted,
            "attacked": piece.attacks > 0 and piece.side == game.board.on_turn,
            "new": piece.is_new,
            "face_down": piece.face_down,
            "silenced": piece.silenced,
            "lane": piece.lane,
            "position": _position(piece.defending) if stands else None,
            "bearer": self.spot(piece.bearer) if piece.bearer else None,
            "foe": self.spot(piece.foe) if piece.foe else None,
            **(self._on_site(piece) if card_of(game, piece).needs_site else {}),
        }

    def _on_site(self, piece: Piece) -> Json:
        game, number = self._game, piece.site % STRANDED
        told = {"site": number, "attacked_for": piece.damage}
        if not card_of(game, piece).is_creature:
            return told | {"free_area": game.sites[piece.side][number].room}
        is_spent = piece.attacks > has(game, piece, Trait.CAN_ATTACK_TWICE) or piece.exhausted
        is_idle = is_spent or is_waiting(game, piece) or not can_fight_from(game, piece.site)
        is_ready = piece.side == game.board.on_turn and not is_idle
        return told | {"ready": is_ready, "stranded": piece.site >= STRANDED}

    def spot(self, number: int) -> Json:
        game, piece = self._game, self._game.pieces[number]
        if is_player(piece):
            return {"player": piece.side}
        is_shared = game.rules.zones[piece.zone].shared
        spot: Json = {
            "player": None if is_shared else piece.side,
            "zone": self._cast.numbering.zones[piece.zone],
        }
        if piece.in_play:
            beside = [
                at.id
                for at in cards_in_play(game, game.players[piece.side])
                if at.zone == piece.zone
            ]
            return spot | {"index": beside.index(number)}
        spot["card"] = self._cast.id(piece.card)
        if piece.altered:
            pile = [at.id for at in cards_in(game, piece.side, piece.zone)]
            spot["index"] = (pile[::-1] if piece.zone == DECK else pile).index(number)
        return spot | (
            {"owner": piece.owner} if piece.owner != piece.side and not is_shared else {}
        )

    def action(self, action: int) -> Json:
        move, subject = Move(actions.move_of(action)), actions.subject_of(action)
        target, option = actions.target_of(action), actions.option_of(action)
        aim = {"target": self.spot(target)} if target else {}
        match move:
            case Move.DONE:
                return {"type": self._done()}
            case Move.REPLY:
                type_, key = _REPLIES[Question(self._game.board.question)]
                return {"type": type_, key: bool(option) if type_ == "may" else option}
            case Move.CHOOSE:
                return {"type": "choose", **aim}
            case Move.PLAY:
                return self._play(subject, option) | aim
            case Move.SWITCH if self._book.sites:
                site = actions.site_of(action)
                return {"type": "move", "creature": self.spot(subject), "site": site}
            case Move.SWITCH if self._game.board.question != Question.ACTION:
                position = _position(bool(option))
                return {"type": "position", "creature": self.spot(subject), "position": position}
            case Move.ACTIVATE if self._game.board.question == Question.SPRING:
                return {"type": "spring", "source": self.spot(subject)}
            case Move.ACTIVATE if actions.is_own_move(action):
                return self._own_move(action)
            case Move.ACTIVATE:
                origin = self._cast.origins[option]
                under = {key: name for key in ("keyword", "rule") if (name := getattr(origin, key))}
                return {
                    "type": "activate",
                    "source": self.spot(subject),
                    **under,
                    "ability": origin.ordinal,
                    **aim,
                }
        return {"type": move.name.lower(), "creature": self.spot(subject), **aim}

    def _own_move(self, action: int) -> Json:
        move, pieces, number = self._cast.parts_of_move(action)
        spots = {name: self.spot(piece) for name, piece in pieces.items()}
        numbers = {move.text.number: number} if move.text.number else {}
        return {"type": "move", "name": move.text.name, **spots, **numbers}

    def _done(self) -> str:
        board = self._game.board
        if board.question == Question.ACTION:
            return "end-turn" if board.phase + 1 == len(self._book.phases) else "end-phase"
        return "pass" if board.question in (Question.ANSWER, Question.SPRING) else "done"

    def _play(self, number: int, how: int) -> Json:
        game, card = self._game, card_of(self._game, self._game.pieces[number])
        spot = self.spot(number)
        action: Json = {
            "type": "play",
            **{key: spot[key] for key in spot if key not in ("player", "zone")},
        }
        if card.needs_site:
            action["site"] = how >> actions.SITE_SHIFT
        if card.goes_to != NONE and game.rules.zones[card.goes_to].lanes > 1:
            action["lane"] = how & LANE
        if names_position(game, card):
            action["position"] = _position(bool(how & DEFENDING))
        return action | ({"face_down": True} if how & FACE_DOWN else {})


def _position(is_defending: bool) -> str:
    return "defense" if is_defending else "attack"
