"""What is pinned. `record.py` makes each observation of the release, and the tests make it again.

Those that take a game run in its `workspace`.
"""

import inspect
import json
import re
import signal
from pathlib import Path

import polars as pl

import decklab
from tests.release.driving import A_CHANGE, TWO_DECKS, run, started, without
from tests.release.recordings import shape_of

COMMANDS = (
    *("init", "validate", "matchup", "replay", "report"),
    *("build", "meta", "compare", "tune", "watch"),
)
# Wording may improve, and no two runs take the same time.
UNPINNED = ("text", "message", "timing")

HALLOWED_RULES = (
    "--rule attacks_combine=false --rule capacity_scope=all --rule opening_hand=5",
    "--rule ready_on_arrival=false --rule first_round_attacks=false --rule deploy_to_castle=false",
    "--rule castle_braves_attack=true --rule target_sheltered_braves=false "
    "--rule first_player_draws=false",
)
HELL_RULES = (
    "--rule out_of_cards=deck --rule life=60 --rule no_attack_turns=2 --rule hand_limit=4",
    "--rule defense_rebound=true --rule creature_slots=5 --rule summons_per_turn=2",
    "--rule first_player_draws=false --rule support_slots=1 --rule turn_limit=12",
)
MATCHUPS = {
    "hallowed-grounds": [
        "holy dread --games 200",
        "holy dread --games 200 --agent random --seed 1",
        "bloody dusk --games 200 --agent heuristic --seed 2",
        "dusk holy --games 199 --agent aggressive --seed -3",
        "bloody dread --games 4 --agent search:6 --seed 4",
        "holy holy --games 200 --agent heuristic --agent aggressive --seed 5",
        "holy dread bloody --games 120 --agent heuristic --seed 6",
        "dusk dread holy --games 6 --agent random --agent search:3 --agent aggressive --seed 7",
        "bloody dread --margin 3 --agent heuristic --seed 8",
        "holy dread --games 200 --agent heuristic --set Warlock.attack=2",
        *(f"bloody dusk --games 200 --agent heuristic {rules}" for rules in HALLOWED_RULES),
        *(f"bloody dusk --games 100 --agent random {rules}" for rules in HALLOWED_RULES),
    ],
    "living-hell": [
        "rush control --games 200",
        "graveyard weapons --games 200 --agent random --seed 1",
        "graveyard weapons --games 200 --agent heuristic --seed 2",
        "control graveyard --games 199 --agent aggressive --seed -3",
        "rush control --games 4 --agent search:6 --seed 4",
        "weapons weapons --games 200 --agent heuristic --agent aggressive --seed 5",
        "graveyard weapons --games 4 --agent random --agent search:3 --seed 7",
        "rush weapons --margin 3 --agent heuristic --seed 8",
        "rush control --games 200 --agent heuristic --set 'Hellfire.effect=play: damage 6, draw 1'",
        *(f"control graveyard --games 200 --agent heuristic {rules}" for rules in HELL_RULES),
        *(f"rush control --games 100 --agent random {rules}" for rules in HELL_RULES),
    ],
}
REPLAYS = {
    "hallowed-grounds": [
        "holy dread",
        "bloody dusk --agent random --seed 1 --index 3",
        "dusk holy bloody --agent heuristic --agent aggressive --agent search:2 --index 4",
        f"dread dread --agent heuristic --index 1 {HALLOWED_RULES[0]}",
    ],
    "living-hell": [
        "rush control",
        "control graveyard --agent random --seed 1 --index 3",
        "weapons rush --agent random --seed 2",
        "graveyard weapons --agent search:2 --agent aggressive --index 4",
        f"control control --agent heuristic --index 1 {HELL_RULES[2]}",
    ],
}
QUICKLY = "--effort quick --agent heuristic --seed 1"
QUICK = {"effort": "quick", "agent": "heuristic", "seed": 1}
STUDIES = ("report", "build", "meta", "tune", "compare")
# Objects whose keys are the names of stages or players.
KEYED_BY_DATA = (">method>games", ">findings[]>rechecks")


def signatures():
    """Each public function's parameters, and those of the classes that users call."""
    functions = {name: getattr(decklab, name) for name in decklab.__all__}
    functions = {name: value for name, value in functions.items() if inspect.isfunction(value)}
    for name in ("card", "deck", "decks", "with_rules", "with_changes"):
        functions[f"Pool.{name}"] = getattr(decklab.Pool, name)
    for name in ("stat", "text"):
        functions[f"Card.{name}"] = getattr(decklab.Card, name)
    functions["Deck.entries"] = decklab.Deck.entries
    found = {name: _parameters(function) for name, function in functions.items()}
    return {**found, "Deck": _parameters(decklab.Deck)[:3], "Card": _parameters(decklab.Card)[:5]}


def _parameters(function):
    return [
        {
            "name": name,
            "kind": parameter.kind.name,
            "default": "required"
            if parameter.default is parameter.empty
            else repr(parameter.default),
        }
        for name, parameter in inspect.signature(function).parameters.items()
    ]


def flags(command):
    """The flags that `--help` lists, and whether each takes a value."""
    listed = re.findall(r"^  (-[-\w]+(?:, -[-\w]+)*)( \S)?", run(f"{command} --help").out, re.M)
    return {flag: bool(value) for names, value in listed for flag in names.split(", ")}


def exit_statuses(game):
    two = f"{TWO_DECKS[game]} --pool full"
    lines = [
        *("--version", "--help", "no-such-command", "matchup --no-such-flag"),
        *(f"init copy --pool {game}", "init full", "init other --pool no-such-pool"),
        *("validate full", "validate illegal.txt --pool full", "validate missing.txt --pool full"),
        *(f"matchup {two} --games 2", f"matchup {two} --games 0", f"matchup {two} --agent nobody"),
        *(f"matchup {two} --rule no_such_rule=1", f"matchup {two} --games 2 --out illegal.txt"),
        *(f"replay {two} --jobs 1 --html game.html", f"replay {two} --index -1"),
        *(f"{name} illegal.txt illegal.txt --pool full" for name in ("matchup", "replay")),
        *(f"{name} no-such-pool" for name in ("report", "build", "meta", "tune", "watch")),
        *(f"{name} small --effort no-such-effort" for name in ("report", "build", "meta", "tune")),
        "compare small",
    ]
    return {line: run(line).status for line in lines}


def verdict_statuses(game):
    locks = [f'--lock "{card.id}"' for card in decklab.load_pool("small").cards[:-1]]
    lines = [
        f"compare small --check --band 49.9-50.1 {QUICKLY}",
        f"compare small --check --band 0.1-99.9 --deck first {QUICKLY}",
        f"tune small --band 49.9-50.1 {' '.join(locks)} {QUICKLY}",
    ]
    return {line: run(line).status for line in lines}


def pool_members(game):
    pool = decklab.load_pool("small", rules={"opening_hand": 3}, changes=_a_change(game))
    card = pool.card(A_CHANGE[game].partition(".")[0])
    deck = decklab.Deck("mine", pool, {card.id: 2})
    members = {
        "cards": [[card.id, card.name, card.type, card.limit] for card in pool.cards],
        "values": [dict(card.values) for card in pool.cards],
        "stat": card.stat("attack"),
        "text": card.text("effect" if game == "living-hell" else "colour"),
        "rules": dict(pool.rules),
        "with_rules": dict(pool.with_rules({"max_copies": 9}).rules),
        "with_changes": dict(pool.with_changes({f"{card.id}.defense": 9}).card(card.id).values),
        "deck_names": list(pool.deck_names),
        "decks": [[deck.name, list(deck.counts.items())] for deck in pool.decks()],
        "entries": [[card.id, count] for card, count in pool.deck("second").entries()],
        "own_deck": [deck.name, dict(deck.counts), deck.pool is pool],
        "init": decklab.init("copy", game) == Path("copy"),
    }
    return json.loads(json.dumps(members))


def errors(game):
    pool = decklab.load_pool("full")
    Path("broken.csv").write_text(
        Path("full/cards.csv").read_text("utf-8").replace(",4,", ",x,", 1)
    )
    mistakes = {
        "an illegal deck": lambda: decklab.matchup([pool.deck("illegal.txt")] * 2),
        "a bad cell": lambda: decklab.load_pool("broken.csv"),
        "no such deck": lambda: pool.deck("no-such-deck"),
        "no such rule": lambda: pool.with_rules({"no_such_rule": 1}),
    }
    return {name: _raised_by(mistake) for name, mistake in mistakes.items()}


def _raised_by(mistake):
    try:
        mistake()
    except decklab.DecklabError as error:
        members = ("severity", "code", "file", "line", "column")
        return {
            "is": [
                isinstance(error, kind) for kind in (decklab.InputError, decklab.IllegalDeckError)
            ],
            "problems": [{name: getattr(p, name) for name in members} for p in error.problems],
            "has_messages": all(problem.message in str(error) for problem in error.problems),
        }
    return None


def matchup(line):
    return without(run(f"matchup {line} --pool full --json").json, *UNPINNED)


def replay(line):
    return without(run(f"replay {line} --pool full --json").json_lines, *UNPINNED)


def validations(game):
    deck = Path("small/decks/first.txt").read_text()
    lines = ["full", "illegal.txt --pool full", "small --rule max_copies=2", "- --pool small"]
    return {line: without(run(f"validate {line} --json", deck).json, *UNPINNED) for line in lines}


def comparisons(game):
    lines = [
        f"small --set '{A_CHANGE[game]}' {QUICKLY}",
        "small --rule first_player_draws=false --effort quick --agent aggressive --band 40-60",
        f"first second --pool small --deck first {QUICKLY}",
    ]
    return {line: without(run(f"compare {line} --json").json, *UNPINNED) for line in lines}


def quick_results(game):
    """The shapes of the quick commands' JSON, and their functions' results."""
    two = f"{TWO_DECKS[game]} --pool full --json"
    pool = decklab.load_pool("full")
    decks = [pool.deck(name) for name in TWO_DECKS[game].split()]
    validation, replayed = decklab.validate(pool), decklab.replay(decks)
    return {
        "validate": shape_of(run(f"validate {two} illegal.txt").json),
        "matchup": shape_of(run(f"matchup {two} --games 20").json),
        "replay": shape_of(run(f"replay {two}").json_lines),
        "validate()": _members(validation, ["cards", "decks"], legal=validation.legal),
        "matchup()": _members(decklab.matchup(decks, games=20), ["decks"]),
        "replay()": shape_of({"to_dicts": replayed.to_dicts(), "to_text": replayed.to_text()}),
    }


def study_command(game, name):
    """The shape of a study's JSON."""
    own = {"compare": f"--set '{A_CHANGE[game]}'", "build": "--from second"}.get(name, "")
    return shape_of(run(f"{name} small {own} {QUICKLY} --json").json, KEYED_BY_DATA)


def study_function(game, name):
    """The members of a study's result, and the files that it writes."""
    pool, options = decklab.load_pool("small"), {**QUICK, "out": "out"}
    if name == "report":
        result = decklab.balance_report(pool, **options)
        return _members(result, ["findings", "decks", "matchups", "cards"], **_written())
    if name == "build":
        result = decklab.build(pool, start=pool.deck("second"), **options)
        assert pool.deck("out").counts == result.deck.counts
        return _members(result, ["cards", "matchups", "swaps"])
    if name == "meta":
        return _members(decklab.meta(pool, **options), ["decks", "matchups"], **_written())
    if name == "tune":
        result = decklab.tune(pool, **options)
        assert decklab.load_pool("out").cards == result.pool.cards
        return _members(result, ["changes", "matchups"], **_written())
    result = decklab.compare(pool, pool.with_changes(_a_change(game)), **options)
    return _members(result, ["matchups"], passed=result.passed, **_written())


def watched_save(game):
    """The shape of the line that `watch` prints for a save, and its status after Ctrl-C."""
    with started(f"watch small {QUICKLY} --json") as process:
        process.stderr.readline()  # It says that it is watching.
        with Path("small/rules.toml").open("a") as rules:
            rules.write("first_player_draws = false\n")
        line = json.loads(process.stdout.readline())
        process.send_signal(signal.SIGINT)
        return {"json": shape_of(line, KEYED_BY_DATA), "status": process.wait()}


def _a_change(game):
    cell, value = A_CHANGE[game].split("=")
    return {cell: int(value)}


def _written():
    """The files of `out`, less the decks and charts, which follow from the figures."""
    paths = [path.relative_to("out") for path in Path("out").rglob("*") if path.is_file()]
    kept = [path.as_posix() for path in paths if path.parts[0] not in ("decks", "charts")]
    return {"files": dict.fromkeys(sorted(kept), True)}


def _members(result, tables, **others):
    members = {"to_dict": dict.fromkeys(result.to_dict()), **others}
    for name in tables:
        frame = getattr(result, name)
        assert isinstance(frame, pl.DataFrame)
        members[name] = [dict.fromkeys(frame.columns)] * frame.height
    return shape_of(members)
