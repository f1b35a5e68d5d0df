"""Plays the `lanes` rulebook with the contest's cards, and prints one JSON object last."""

import json
import os
import sys
from argparse import ArgumentDefaultsHelpFormatter, ArgumentParser, Namespace
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from benchmarks.contest.bot import play_bot
from benchmarks.contest.cards import read_card_list
from benchmarks.contest.logs import compare_logs
from benchmarks.contest.speed import RANDOM, Effort, measure_speed
from benchmarks.teach import taught
from decklab.errors import DecklabError
from decklab.formats import Json
from decklab.players.agents import parse_agent
from decklab.run.lessons import FROM_NOTHING

_LESSONS = 4.0  # Under five minutes on two cores.


def count(text: str) -> int:
    if (number := int(text)) < 1:
        raise ValueError(text)
    return number


def _parser() -> ArgumentParser:
    parser = ArgumentParser("python -m benchmarks.contest", description=__doc__)
    parser.add_argument("cards", type=Path, help="the contest's cardlist.txt")
    commands = parser.add_subparsers(dest="command", required=True)
    command = partial(commands.add_parser, formatter_class=ArgumentDefaultsHelpFormatter)

    logs = command("logs", help="play the referee's logs again, and compare every turn")
    logs.add_argument("file", type=Path, help="one game a line")

    bot = command("bot", help="play a bot that speaks the contest's protocol")
    bot.add_argument("program", help="its file, or the command that starts it")
    bot.add_argument("--agent", default=RANDOM, help="our player")
    bot.add_argument("--games", type=count, default=200, help="how many")
    bot.add_argument("--lessons", type=float, default=_LESSONS, help="times the usual training")

    speed, usual = command("speed", help="time random play on one core"), Effort()
    speed.add_argument("--agent", action="append", default=[], help="another player to time")
    speed.add_argument("--rival", type=Path, help="the `bench` program of the Rust engine")
    speed.add_argument("--rounds", type=count, default=usual.rounds, help="timings of each side")
    speed.add_argument("--pairs", type=count, default=usual.pairs, help="of decks, in a round")
    speed.add_argument("--games", type=count, default=usual.games, help="for each pair")

    for each in (bot, speed):
        each.add_argument("--seed", type=int, default=0, help="of the drafts and the deals")
    return parser


def _figures(given: Namespace) -> Json:
    cards = read_card_list(given.cards)
    if given.command == "logs":
        return compare_logs(cards, given.file)
    if given.command == "bot":
        agent, syllabus = parse_agent(given.agent), FROM_NOTHING.times(given.lessons)
        agent = replace(agent, weights=taught(cards.pool, syllabus)) if agent.weights else agent
        return play_bot(cards, given.program, agent, given.games, given.seed)
    effort = Effort(given.rounds, given.pairs, given.games)
    return measure_speed(cards, given.agent, effort, given.seed, given.rival)


def main(arguments: Sequence[str] | None = None) -> None:
    given = _parser().parse_args(arguments)
    if given.command == "speed":
        os.environ["DECKLAB_ENGINE"] = "fast"
    try:
        print(json.dumps(_figures(given)))
    except (DecklabError, OSError, UnicodeDecodeError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
