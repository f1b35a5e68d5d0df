"""A recorded game as text, and as a page of its own."""

from collections import Counter
from collections.abc import Iterator

from decklab.render.pages import fill_template
from decklab.render.viewer import viewer_data
from decklab.studies.replay import Recording, Replay


def replay_page(game: Recording) -> str:
    return fill_template("replay.html", game=viewer_data(game))


def text_lines(game: Recording | Replay) -> Iterator[str]:
    names = game.narrator.cast.names
    for place, player in enumerate(game.opening["players"]):
        hand = Counter(game.narrator.label(place, card) for card in player["hand"])
        listed = ", ".join(name + f" ×{count}" * (count > 1) for name, count in hand.items())
        yield f"{names[place]} holds {listed}."
    turn, state = None, game.opening
    for decision in game.decisions:
        if decision.turn != turn:
            turn, scores = decision.turn, map(game.narrator.score, state["players"])
            standing = ", ".join(map("{} {}".format, names, scores))
            score = game.narrator.score_name
            yield ""
            yield (f"Turn {turn}" if turn else "The start") + f"  ({score}: {standing})" * bool(
                score
            )
        yield f"  {decision.text}"
        state = decision.state
    yield ""
    yield game.verdict
