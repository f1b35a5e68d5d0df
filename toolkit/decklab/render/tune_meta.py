"""The patch notes of `tune --goal meta`."""

from collections.abc import Iterator, Mapping

from decklab.optimize.decks.meta import Metagame
from decklab.optimize.metagame.tune import FEWEST_DECKS, MetaShift, TunedMeta
from decklab.render.meta import variety_text


def meta_lines(tuned: TunedMeta, shift: MetaShift) -> Iterator[str]:
    yield f"The decks of {shift.size} cards that players would build, on fresh games"
    yield f"  Before: {_summary(shift.before)}"
    if tuned.changes:
        yield f"  After: {_summary(shift.after)}"
    yield ""
    if tuned.refitted:
        yield "Lists that the new limits change"
        for at in tuned.refitted:
            yield f"  {at.name}: out go {_copies(at.cut)}, and in come {_copies(at.added)}"
        yield ""


def meta_verdict(tuned: TunedMeta) -> str:
    goal = (
        f"at least {FEWEST_DECKS} unlike decks are worth playing, they hold at least half the "
        f"cards, and no deck was found that surely scores over {tuned.band.high:.0%} against them"
    )
    if tuned.reached:
        return f"The goal is met: {goal}."
    return (
        f"The goal was not reached. It is met when {goal}. "
        "Tune the new pool again, or try a higher effort or fewer locks."
    )


def _summary(metagame: Metagame) -> str:
    assert metagame.variety and metagame.best_reply
    reply = metagame.best_reply.score.as_percent()
    return f"{variety_text(metagame.variety)} The best reply found scores {reply}."


def _copies(cards: Mapping[str, int]) -> str:
    return ", ".join(f"{copies} {name}" for name, copies in cards.items())
