"""A script that follows the manual of 868e8b7 still runs: names, keywords, flags and statuses.

The tables are that manual's. Add to them at a release. To take from them breaks users' scripts.
"""

import inspect
import re
import shlex
from pathlib import Path

import pytest

import decklab

STUDY = "effort seed agent practice jobs cluster"
# The parameters that may be given by place, then the keywords.
PARAMETERS = {
    "load_pool": ("source", "rules changes"),
    "init": ("folder pool", ""),
    "studio": ("source", "port browser rules effort seed jobs cluster"),
    "validate": ("pool decks", "owned"),
    "matchup": (
        "decks",
        "games margin seed agent second_opinion practice jobs cluster out progress",
    ),
    "replay": ("decks", "index seed agent practice html"),
    "balance_report": ("pool", f"decks out progress {STUDY}"),
    "build": ("pool", f"against start colours size keep ban owned max_swaps out progress {STUDY}"),
    "meta": ("pool", f"decks size out progress {STUDY}"),
    "compare": ("old new", f"decks band out progress {STUDY}"),
    "tune": ("pool", f"decks band goals players only max_change lock unlock out progress {STUDY}"),
    "watch": ("source", f"decks rules changes band {STUDY}"),
    "packs": ("pool", "seed out"),
    "sealed": ("pool", f"out progress {STUDY}"),
    "draft": ("pool", f"players out progress {STUDY}"),
    "Deck": ("name pool counts", ""),
}
CLASSES = "Card Pool DecklabError InputError IllegalDeckError Interrupted"

# A flag that takes a value ends in "=".
EDITS = "rule= set= json"
PLAYING = f"{EDITS} seed= agent= practice="
STUDYING = f"{PLAYING} jobs= cluster= effort="
FLAGS = {
    "init": "pool=",
    "studio": "port= no-browser effort= rule= seed= jobs= cluster=",
    "validate": f"pool= owned= deck= {EDITS}",
    "matchup": f"pool= games= margin= out= jobs= cluster= {PLAYING} "
    "second-opinion no-second-opinion",
    "replay": f"pool= index= html= {PLAYING}",
    "report": f"out= deck= {STUDYING}",
    "build": f"out= against= deck= from= max-swaps= colour= size= keep= ban= owned= {STUDYING}",
    "meta": f"out= size= deck= {STUDYING}",
    "compare": f"pool= out= band= check deck= {STUDYING}",
    "tune": f"out= band= goal= players= only= lock= unlock= max-change= deck= {STUDYING}",
    "watch": f"band= deck= {STUDYING}",
    "packs": f"out= seed= {EDITS}",
    "sealed": f"out= {STUDYING}",
    "draft": f"out= players= {STUDYING}",
}

TWO = "first second --pool small"
QUICKLY = "--effort quick --agent heuristic"
STATUSES = {
    0: [
        "--version",
        "--help",
        "init copy --pool living-hell",
        "validate small",
        f"matchup {TWO} --games 2",
        f"replay {TWO} --jobs 1 --html game.html",
        f"compare small --check --band 0.1-99.9 {QUICKLY}",
    ],
    1: [
        "validate illegal.txt --pool small",
        "matchup illegal.txt first --pool small",
        "replay illegal.txt first --pool small",
        f"compare small --check --band 49.9-50.1 --set Warlock.attack=30 {QUICKLY}",
        f"tune small --band 49.9-50.1 --only Witcher --max-change 1 {QUICKLY}",
    ],
    2: [
        "",
        "no-such-command",
        "matchup --no-such-flag",
        "init small",
        "validate missing.txt --pool small",
        f"matchup {TWO} --games 0",
        f"matchup {TWO} --agent nobody",
        f"matchup {TWO} --rule no_such_rule=1",
        f"matchup {TWO} --out illegal.txt",
        f"replay {TWO} --index -1",
        "compare small",
        "report small --effort no-such-effort",
        *(f"{command} no-such-pool" for command in ("report", "build", "meta", "tune", "watch")),
        *(f"{command} no-such-pool" for command in ("studio", "packs", "sealed", "draft")),
    ],
}

in_one_game = pytest.mark.parametrize("game", ["hallowed-grounds"], indirect=True)


def test_public_names():
    assert {*PARAMETERS, *CLASSES.split(), "__version__"} <= set(decklab.__all__)


@pytest.mark.parametrize("name", PARAMETERS)
def test_parameters(name):
    placed, keywords = map(str.split, PARAMETERS[name])
    signature = inspect.signature(getattr(decklab, name))
    assert list(signature.parameters)[: len(placed)] == placed
    signature.bind(*placed, **dict.fromkeys(keywords))
    signature.bind(*placed[: 1 if name in ("init", "validate") else None])


@pytest.mark.parametrize("command", FLAGS)
def test_flags(run, command):
    listed = re.findall(r"^  (--[-\w]+(?:(?:,| /) --[-\w]+)*)( \S)?", run(command, "-h").out, re.M)
    flags = {
        flag + "=" * bool(value)
        for names, value in listed
        for flag in re.findall(r"--([-\w]+)", names)
    }
    assert set(FLAGS[command].split()) <= flags


@in_one_game
@pytest.mark.parametrize(
    ("line", "status"), [(line, status) for status in STATUSES for line in STATUSES[status]]
)
def test_exit_statuses(run, game, line, status):
    assert run(*shlex.split(line)).status == status


@in_one_game
def test_pools_decks_and_cards(game):
    pool = decklab.load_pool("small", rules={"opening_hand": 3}, changes={"Warlock.attack": 3})
    card = pool.card("Warlock")
    assert isinstance(pool, decklab.Pool) and isinstance(card, decklab.Card) and card in pool.cards
    assert (card.id, card.name, card.type, card.limit) == ("13", "Warlock", "Brave", None)
    assert (card.stat("attack"), card.values["cost"], card.text("colour")) == (3, 2, "purple")
    assert not card.rarity
    assert pool.rules["opening_hand"] == 3
    assert pool.with_rules({"opening_hand": 4}).rules["opening_hand"] == 4
    assert pool.with_changes({"13.defense": 9}).card("13").stat("defense") == 9
    assert list(pool.deck_names) == [deck.name for deck in pool.decks()] == ["first", "second"]
    assert pool.deck("first").counts["13"] == 5
    assert list(decklab.Deck("mine", pool, {"13": 2}).entries()) == [(card, 2)]
    assert decklab.init("copy", game) == Path("copy")


def test_errors_carry_their_problems(game):
    pool = decklab.load_pool("small")
    with pytest.raises(decklab.IllegalDeckError) as illegal:
        decklab.matchup([pool.deck("illegal.txt")] * 2)
    Path("broken.csv").write_text(Path("small/cards.csv").read_text().replace(",4,", ",x,", 1))
    with pytest.raises(decklab.InputError) as broken:
        decklab.load_pool("broken.csv")
    assert all(isinstance(error.value, decklab.DecklabError) for error in (illegal, broken))
    (problem,) = broken.value.problems
    assert (problem.severity, problem.file, problem.line) == ("error", "broken.csv", 3)
    assert problem.code and problem.message in str(broken.value)


def test_an_interruption_carries_the_result_so_far(game):
    def interrupt(stage, done, total):
        assert (type(stage), total) == (str, 100_000)
        if done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as stopped:
        decklab.matchup(decklab.load_pool("small").decks(), games=100_000, progress=interrupt)
    assert isinstance(stopped.value, decklab.Interrupted)
    assert stopped.value.result.to_dict()["partial"] is True
