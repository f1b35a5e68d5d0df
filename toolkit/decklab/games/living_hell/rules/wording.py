"""The words and details that the events share."""

from decklab.engine.events import Cast, Cause, Event, Secret
from decklab.formats import Json
from decklab.games.living_hell import card_types
from decklab.games.living_hell.card_english import abilities_in_english
from decklab.games.living_hell.effects.language import Keyword
from decklab.games.living_hell.rules.cards import FACE_DOWN
from decklab.games.living_hell.rules.pieces import BOOST_SLOT, FIRST_SUPPORT, has, piece_at
from decklab.games.living_hell.rules.state import (
    NOBODY,
    Creature,
    Game,
    Public,
    Question,
    player_on_turn,
    support_card,
)

POSITION_NAMES = ("attack", "defense")
LOOP = Cause("loop")


def ability(game: Public) -> Cause:
    """The ability whose step is being taken."""
    return Cause("ability", game.board.current.card)


def paid_for(game: Public) -> int:
    """The card whose cost is being paid."""
    return game.board.current.card if game.board.arriving == NOBODY else game.board.arriving


def area_and_index(slot: int) -> tuple[str, int]:
    return ("creatures", "supports", "boost")[slot // FIRST_SUPPORT], slot % FIRST_SUPPORT


def going_home(cast: Cast, place: int, number: int) -> Json:
    """The details of a card that leaves one player for a zone of its owner's."""
    return {} if cast.owners[number] == place else {"to_player": cast.owners[number]}


def shown_stats(creature: Creature) -> Json:
    return {
        "attack": max(0, creature.attack),
        "defense": max(0, creature.defense),
        "keywords": [str(keyword) for keyword in Keyword if has(creature, keyword)],
    }


def question_name(game: Public) -> str | None:
    question = Question(game.board.question)
    return question.name.lower() if question >= Question.ACTION else None


def summons_left(game: Public) -> int:
    return max(0, game.board.summons_left + player_on_turn(game).lasting_summons)


def whose(cast: Cast, creature: Creature) -> str:
    return cast.held(creature.side, creature.card)


def stats_event(
    game: Public, creature: Creature, text: str, cause: Cause, minor: bool = False
) -> Event:
    # One that is in no list yet is arriving, and about to be the last of its side's.
    place, serials = creature.side, [at.serial for at in game.players[creature.side].creatures]
    index = [*serials, creature.serial].index(creature.serial)
    details = {"index": index, **shown_stats(creature)}
    return Event("stats", text, place, creature.card, cause=cause, details=details, minor=minor)


def card_in_play(game: Game, place: int, slot: int) -> int:
    if FIRST_SUPPORT <= slot < BOOST_SLOT:
        return support_card(game, place, slot - FIRST_SUPPORT)
    return piece_at(game.players[place], slot).card


def source_name(cast: Cast, game: Public) -> str:
    """The name of the card whose ability is at work."""
    return cast.label(game.board.current.card)


def acted_on(cast: Cast, game: Public, creature: Creature) -> str:
    task = game.board.current
    is_source = creature.serial == task.me and creature.card == task.card
    return "itself" if is_source else whose(cast, creature)


def shown_numbers(creature: Creature) -> str:
    attack, defense, keywords = shown_stats(creature).values()
    return f"{attack}/{defense}" + f" with {' and '.join(keywords)}" * bool(keywords)


def fighter(cast: Cast, creature: Creature) -> str:
    stat = POSITION_NAMES[creature.defending]
    return f"{cast.label(creature.card)} ({stat.title()} {shown_stats(creature)[stat]})"


def text_of(cast: Cast, number: int) -> str:
    text = abilities_in_english(cast.cards[number]).removesuffix(".")
    return f" ({text})" * bool(text)


def label_of(cast: Cast, cause: Cause | None) -> str:
    return cast.label(cause.card) if cause and cause.card is not None else ""


def with_or_without(cast: Cast, creature: Creature, source: int, sign: int) -> str:
    return f"{'With' if sign > 0 else 'Without'} {cast.label(source)}, {whose(cast, creature)}"


def while_face_down(cast: Cast, game: Public, side: int, slot: int) -> str | None:
    """What the other player calls a card in play, if they cannot see it."""
    is_hidden = piece_at(game.players[side], slot).card == FACE_DOWN
    return f"{cast.possessive(side)} face-down Trap" if is_hidden else None


def paying_for_trap(cast: Cast, place: int, cause: Cause | None, text: str) -> Secret | None:
    """A Trap's price is paid in the open. `text` names the card that it is for last."""
    if not cause or cause.card is None or cause.type not in ("cost", "tribute"):
        return None
    if cast.cards[cause.card].type != card_types.TRAP:
        return None
    before, _, after = text.rpartition(f" for {cast.label(cause.card)}")
    return Secret([place], f"{before} for a Trap{after}")
