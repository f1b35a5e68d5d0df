import shutil
import signal
import subprocess
import sys
from queue import SimpleQueue
from threading import Thread

import pytest

import decklab
from decklab.api import saves
from decklab.run.runner import Runner
from decklab.studies.efforts import Effort

pytestmark = pytest.mark.slow

TINY = Effort("tiny", 0.001, 0)
NERF = ["Warlock: Attack 4 to 3"]
# A save that is missed would be waited for without end.
PATIENCE_SECONDS = 60


@pytest.fixture
def folder(tmp_path):
    return decklab.init(tmp_path / "mine")


def watch(source, **options):
    return decklab.watch(source, effort=TINY, **options)


def following(watcher):
    answers = SimpleQueue()
    Thread(target=lambda: answers.put(next(watcher)), daemon=True).start()
    return answers.get(timeout=PATIENCE_SECONDS)


def differences(watcher):
    found = following(watcher).to_dict()["differences"]
    return [row["text"] for rows in found.values() for row in rows]


def edit(path, old, new):
    path.write_bytes(path.read_bytes().replace(old.encode(), new.encode()))


def nerf(cards, before=4):
    edit(cards, f"Warlock,Brave,purple,{before}", f"Warlock,Brave,purple,{before - 1}")


def test_each_save_is_compared_with_the_last_good_one(folder):
    cards, original = folder / "cards.csv", (folder / "cards.csv").read_bytes()
    watcher = watch(folder)
    cards.write_bytes(original[: original.index(b"2,Holy Fortress")])
    assert isinstance(following(watcher), decklab.IllegalDeckError)
    cards.write_bytes(original.replace(b"Warlock,Brave,purple,4", b"Warlock,Brave,purple,four"))
    assert "line 5" in str(following(watcher))
    cards.unlink()
    assert isinstance(following(watcher), decklab.InputError)
    cards.write_bytes(original)
    nerf(cards)
    assert differences(watcher) == NERF
    (folder / "rules.toml").write_text("opening_hand = 6")
    assert differences(watcher) == ["opening_hand: 7 to 6"]
    edit(folder / "decks" / "holy.txt", "9 Warrior", "8 Warrior")
    assert differences(watcher) == ["holy: -1 Warrior"]


@pytest.mark.parametrize("source", [".", "cards.csv"])
def test_saves_by_rename_are_seen_time_after_time(folder, tmp_path, source):
    watcher = watch(folder / source)
    for attack in (4, 3):
        draft = shutil.copy(folder / "cards.csv", tmp_path / "draft")
        nerf(draft, attack)
        draft.replace(folder / "cards.csv")
        assert differences(watcher)[0] == f"Warlock: Attack {attack} to {attack - 1}"


def test_lock_files_are_neither_decks_nor_changes(folder):
    watcher = watch(folder)
    for lock in (".~lock.cards.csv#", "~$cards.csv", "decks/.holy.txt.swp", "decks/~$holy.txt"):
        (folder / lock).write_bytes(b"\0locked")
    nerf(folder / "cards.csv")
    assert differences(watcher) == NERF


def test_a_save_is_not_read_until_the_writing_stops(folder, monkeypatch):
    def write():
        nerf(folder / "cards.csv", before=next(attacks))

    def elsewhere():
        (folder.parent / "log.txt").write_text("no part of the pool")

    attacks, still = iter([4, 3, 2]), lambda: None
    moments = iter([still, elsewhere, still, write, write, write, still, "unread"])
    monkeypatch.setattr(saves, "sleep", lambda seconds: next(moments)())
    saved = saves.saves(folder, [])
    next(saved)
    next(saved)
    assert list(moments) == ["unread"]


def test_a_save_made_while_a_comparison_runs_is_the_next_one(folder, monkeypatch):
    watcher, stream = watch(folder), Runner.stream

    edits = [
        lambda: nerf(folder / "cards.csv"),
        lambda: (folder / "rules.toml").write_text("opening_hand = 6"),
    ]

    def save_and_play(*arguments):
        if edits:
            edits.pop(0)()
        return stream(*arguments)

    monkeypatch.setattr(Runner, "stream", save_and_play)
    assert differences(watcher) == NERF
    assert differences(watcher) == ["opening_hand: 7 to 6"]


def test_a_save_plays_only_what_it_touches_and_says_what_compare_does(folder, monkeypatch):
    watcher, stream, played = watch(folder), Runner.stream, []

    def note_and_play(runner, stage, requests):
        played.append([{deck.name for deck in request.match.decks} for request in requests])
        return stream(runner, stage, requests)

    monkeypatch.setattr(Runner, "stream", note_and_play)
    for attack in (4, 3):
        before = decklab.load_pool(shutil.copytree(folder, folder.parent / str(attack) / "mine"))
        nerf(folder / "cards.csv", attack)
        result, after = following(watcher), decklab.load_pool(folder)
        holders = {d.name for d in after.decks() for c, _ in d.entries() if c.name == "Warlock"}
        assert 0 < len(played[-1]) < len(played[0])
        assert all(names & holders for names in played[-1])
        assert result.to_dict() == decklab.compare(before, after, effort=TINY).to_dict()


def test_a_first_look_comes_from_fewer_games_and_changes_no_figure(folder):
    looks, effort = [], Effort("small", 0.1, 0)
    before = decklab.load_pool(shutil.copytree(folder, folder.parent / "before" / "mine"))
    watcher = decklab.watch(folder, effort=effort, agent="heuristic", first_look=looks.append)
    nerf(folder / "cards.csv")
    full = following(watcher).to_dict()
    after = decklab.load_pool(folder)
    assert full == decklab.compare(before, after, effort=effort, agent="heuristic").to_dict()
    (rough,) = (look.to_dict() for look in looks)
    assert rough["differences"] == full["differences"]
    wide, narrow = (at["first_player"]["high"] - at["first_player"]["low"] for at in (rough, full))
    assert wide > 2 * narrow


def test_a_dangling_link_hides_no_other_deck(folder):
    decks = sorted((folder / "decks").iterdir())
    # Folders are listed in no set order, so there are links enough for one to come before a deck.
    for name in "abcdefwxyz":
        (folder / "decks" / f".#{name}.txt").symlink_to("nowhere")
    (folder / "decks" / "gone.txt").symlink_to("nowhere")
    watcher = watch(folder)
    for deck in decks:
        deck.write_bytes(b"\n".join(deck.read_bytes().splitlines()[:-1]))
        assert differences(watcher)[0].startswith(f"{deck.stem}: -")


def test_a_card_file_is_followed_through_a_link(folder, tmp_path):
    (tmp_path / "shared").mkdir()
    cards = (folder / "cards.csv").rename(tmp_path / "shared" / "set.csv")
    (folder / "cards.csv").symlink_to(cards)
    watcher = watch(folder)
    nerf(cards)
    assert differences(watcher) == NERF


def test_a_pool_that_is_removed_and_made_again_is_still_watched(folder):
    watcher = watch(folder)
    shutil.rmtree(folder)
    assert isinstance(following(watcher), decklab.InputError)
    nerf(decklab.init(folder) / "cards.csv")
    assert differences(watcher) == NERF
    edit(folder / "decks" / "holy.txt", "9 Warrior", "8 Warrior")
    assert differences(watcher) == ["holy: -1 Warrior"]


def test_a_deck_from_outside_the_pool_is_watched(folder, tmp_path):
    (tmp_path / "lists").mkdir()
    deck = shutil.copy(folder / "decks" / "holy.txt", tmp_path / "lists" / "guest.txt")
    watcher = watch(folder, decks=["dread", str(deck)])
    edit(deck, "9 Warrior", "8 Warrior")
    assert differences(watcher) == ["guest: -1 Warrior"]


def test_ctrl_c_ends_the_wait_cleanly(folder):
    command = [sys.executable, "-m", "decklab", "watch", folder]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        next(line for line in process.stderr if line.startswith("Watching"))
        process.send_signal(signal.SIGINT)
        assert process.wait(PATIENCE_SECONDS) == 130
        assert "Traceback" not in process.stderr.read()


def test_a_file_named_like_a_deck_shadows_nothing(folder, monkeypatch):
    monkeypatch.chdir(folder.parent)
    shutil.copy(folder / "decks" / "bloody.txt", "holy")
    watcher = watch(folder)
    nerf(folder / "cards.csv")
    assert differences(watcher) == NERF


def test_a_warning_that_a_save_brings_is_told_once(folder, caplog):
    watcher = watch(folder)
    (folder / "rules.txt").write_text("opening_hand = 6")
    for attack in (4, 3):
        nerf(folder / "cards.csv", attack)
        following(watcher)
    assert caplog.text.count("rules.txt") == 1
