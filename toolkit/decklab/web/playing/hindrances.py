"""Why a card cannot be played, and why a creature cannot attack."""

from collections.abc import Iterator, Sequence

from decklab.effects.english import sentences
from decklab.effects.english.phrases import a, listed, so_much
from decklab.effects.names import plural
from decklab.effects.tree import Effect
from decklab.effects.words import Trait
from decklab.engine.flow.targets import attacks_left
from decklab.engine.machine.amounts import holds, stand_for
from decklab.engine.machine.room import will_have_room
from decklab.engine.records.actions import Move, move_of, subject_of
from decklab.engine.records.position import HOME, NOBODY, STRANDED, Piece, Question, Task
from decklab.engine.records.program import NONE
from decklab.engine.records.reading import (
    are_copies,
    card_of,
    cards_in_play,
    hand_of,
    has,
    is_waiting,
    piece_of,
    stat_of,
)
from decklab.engine.records.setup import Prices
from decklab.engine.records.sites import can_fight_from, can_lay, laid_at, size_of, takes
from decklab.engine.story.narrator import Narrator
from decklab.engine.story.nouns import nouns_of
from decklab.rulebook.book import ATTACK
from decklab.rulebook.card_text import requirement_of
from decklab.rulebook.english import setting_on


class Hindrances:
    """For the player to move. The engine has said what is legal, and this only finds the reason."""

    def __init__(self, narrator: Narrator) -> None:
        self._game, self._cast, self._book = narrator.game, narrator.cast, narrator.cast.book
        self._player = self._game.players[self._game.board.to_move]

    def of(self, legal: Sequence[int]) -> dict[int, str]:
        """By piece."""
        game, question, told = self._game, self._game.board.question, {}

        def subjects(move: Move) -> list[Piece]:
            return [game.pieces[subject_of(at)] for at in legal if move_of(at) == move]

        if question in (Question.ACTION, Question.ANSWER):
            playable = subjects(Move.PLAY)
            for piece in hand_of(game, self._player):
                if not any(at.id == piece.id or are_copies(game, piece, at) for at in playable):
                    told[piece.id] = next(self._to_playing(piece))
        if self._book.combat and question in (
            Question.ACTION,
            Question.ATTACKERS,
            Question.BLOCKERS,
        ):
            able = {at.id for at in (*subjects(Move.ATTACK), *subjects(Move.BLOCK))}
            reasons = self._to_blocking if question == Question.BLOCKERS else self._to_attacking
            for piece in cards_in_play(game, self._player):
                if card_of(game, piece).is_creature and piece.id not in able:
                    told[piece.id] = next(reasons(piece))
        return told

    def _to_playing(self, piece: Piece) -> Iterator[str]:
        game, card = self._game, card_of(self._game, piece)
        if not has(game, piece, Trait.QUICK):
            if game.board.question == Question.ANSWER:
                yield "It cannot be played as an answer."
            if not card.phases >> game.board.phase & 1:
                phases = [at for n, at in enumerate(self._book.phases) if card.phases >> n & 1]
                when = f"only in the {listed(phases, 'or')} phase" if phases else "in no phase"
                yield f"It can be played {when}."
        yield from self._unpaid(piece, card.prices, "It")
        task = stand_for(Task(), piece, piece.side, NOBODY)
        if game.board.question == Question.ANSWER:
            task.trigger = game.tasks[game.tasks.count - 1].trigger
        if not holds(game, task, card.requires):
            yield self._unmet(piece)
        if card.needs_site:
            yield from self._without_site(piece)
        if card.goes_to != NONE:
            zone = self._cast.numbering.zones[card.goes_to]
            lanes = range(game.rules.zones[card.goes_to].lanes)
            if not any(will_have_room(game, task, card, lane) for lane in lanes):
                limit, each = self._book.zones[zone].limit, " in each lane" * (len(lanes) > 1)
                yield f"There is no room in your {zone}: the limit is {limit}{each}."
        yield "There is nothing to attach it to." if card.bearer else "It has no target."

    def _unpaid(self, piece: Piece, prices: Prices, subject: str) -> Iterator[str]:
        for price in prices:
            due = price.amount + (price.stat != NONE and stat_of(self._game, piece, price.stat))
            held, name = max(0, self._player.tallies[price.tally]), self._book.tallies[price.tally]
            if held < due:
                yield f"{subject} costs {so_much(due, name)}, and you have {held or 'none'} left."
            elif held < due + price.reserve:
                yield f"{subject} costs {so_much(due, name)}, which is all that you have."

    def _unmet(self, piece: Piece) -> str:
        card, book = self._cast.cards[piece.card], self._book
        needs = book.types[card.type].requires, requirement_of(card, book)
        told = " ".join(sentences(Effect(), setting_on(card, book), need) for need in needs)
        return f"You cannot meet what it requires. {told.strip()}".strip()

    def _without_site(self, piece: Piece) -> Iterator[str]:
        game, rules, card = self._game, self._book.sites, card_of(self._game, piece)
        assert rules
        sites, size = game.sites[piece.side], size_of(game, piece)
        home, site, _ = nouns_of(self._book)
        if card.is_creature:
            numbers = range(HOME + (not rules.home_from_hand), sites.count)
            rooms = [sites[n].room for n in numbers if takes(sites, n, card.colour, sites[n].room)]
            if not rooms:
                yield f"You have no {site}{f' of its {rules.match}' * bool(rules.match)} for it."
            elif size > max(rooms):
                kin = f" It needs {a(site)} of its {rules.match}, or your {home}."
                yield (
                    f"Its {rules.size} is {size}, and the most free {rules.area} where it "
                    f"could stand is {max(rooms)}.{kin * bool(rules.match)}"
                )
        elif not can_lay(game, piece.side, piece):
            laid = game.board.laid[laid_at(game, piece.side, card)]
            if sites[HOME].holder and size > sites[HOME].room:
                free = f"{sites[HOME].room} {rules.area} free"
                yield f"Its {rules.size} is {size}, and your {home} has {free}."
            what = "of it" if rules.capacity_counts == "copies" else plural(site)
            yield f"You have {laid} {what} in play, and its {rules.capacity} allows no more."

    def _to_attacking(self, piece: Piece) -> Iterator[str]:
        game, (home, site, _) = self._game, nouns_of(self._book)
        if piece.is_attacking:
            yield "It is attacking."
        if piece.site >= STRANDED:
            yield f"It is stranded until you play {a(site)} beneath it."
        if not can_fight_from(game, piece.site):
            yield f"It guards your {home}, and cannot attack from there."
        if has(game, piece, Trait.CANNOT_ATTACK) or not card_of(game, piece).can_attack:
            yield "It cannot attack."
        if attacks_left(game, piece) <= 0:
            yield f"It has {'attacked or moved' if self._book.sites else 'attacked'} this turn."
        if piece.exhausted:
            yield "It is exhausted until your next turn."
        if is_waiting(game, piece):
            yield "It has just arrived, and can attack in your next turn."
        if piece.defending:
            yield "It cannot attack from defense position."
        yield from self._to_any_attack()

    def _to_any_attack(self) -> Iterator[str]:
        game, combat = self._game, self._game.rules.combat
        if game.board.turn < combat.from_turn:
            yield f"Nobody attacks before turn {combat.from_turn}."
        if not game.rules.attacks >> game.board.phase & 1:
            phases = [name for name, allowed in self._book.phases.items() if ATTACK in allowed]
            yield f"It can attack only in the {listed(phases, 'or')} phase."
        if game.board.has_attacked and game.board.question == Question.ACTION:
            yield "You have sent this turn's attackers."
        yield from self._unpaid(piece_of(game, self._player.side), combat.prices, "An attack")
        yield "There is nothing that it may attack."

    def _to_blocking(self, piece: Piece) -> Iterator[str]:
        if piece.foe:
            yield "It is blocking."
        if piece.exhausted:
            yield "It is exhausted, so it cannot block."
        if has(self._game, piece, Trait.CANNOT_BLOCK):
            yield "It cannot block."
        yield "It may block none of these attackers."
