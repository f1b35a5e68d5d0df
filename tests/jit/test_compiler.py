"""Kernels mean the same in every build, and the checked build traps what it promises to."""

from itertools import product

import pytest

import decklab
from decklab.jit import program
from decklab.jit.compiler.assembly import assembly_of
from decklab.jit.kernels import entry
from decklab.jit.program import Build
from decklab.jit.spans import packed, unpack_into
from tests.jit import samples
from tests.jit.samples import Box, Shelf, loaded


@pytest.mark.parametrize("build", Build)
def test_records_lists_and_bundles(build):
    shelf = Shelf(left=Box(small=-3, unsigned=7, few=(1, 2, 3, 4)))
    shelf.left.many.extend([5, -6, 7])
    shelf.right.many.extend([9] * 10)
    assert loaded(build)["copy_and_sum"](shelf) == (-6 + 2 * 7) + (7 - 200 - 3)
    assert (list(shelf.right.many), shelf.right.few[:]) == ([5, -6, 7], [1, 2, 3, 4])
    assert shelf.right.ratio == 0.85 * (0.85 * 0.85)


@pytest.mark.parametrize("build", Build)
def test_a_new_record_is_blank_each_time(build):
    assert loaded(build)["count_in_fresh_boxes"](5) == 5


@pytest.mark.parametrize("build", Build)
def test_a_chain_follows_links_that_its_loop_may_cut(build):
    necklace = samples.Necklace()
    necklace.beads.extend(
        [samples.Bead(after, value) for after, value in [(3, 1), (0, 2), (1, 3), (4, 4), (2, 5)]]
    )
    assert loaded(build)["unstring"](necklace, 2, 4) == 3014
    assert loaded(build)["unstring"](necklace, 2, 0) == 0


def test_machine_code_copies_only_the_items_in_use():
    shelf = Shelf()
    shelf.left.many[samples.ROOM - 1] = 1
    loaded(Build.FAST)["copy_and_sum"](shelf)
    assert shelf.right.many[samples.ROOM - 1] == 0


@pytest.mark.parametrize("build", Build)
def test_only_python_makes_the_calls_that_are_python_only(build):
    samples.heard.clear()
    box = Box()
    loaded(build)["store"](box, 5)
    assert (box.small, samples.heard) == (5, ["storing 5"] * (build is Build.PYTHON))


@pytest.mark.parametrize("index", [4, -1])
def test_a_bad_index_traps(index):
    assert loaded(Build.CHECKED)["read_at"](Box(few=(1, 2, 3, 4)), 3) == 4
    with pytest.raises(IndexError, match="inside read_at"):
        loaded(Build.CHECKED)["read_at"](Box(), index)


def test_a_value_too_big_for_its_field_traps():
    with pytest.raises(IndexError, match="inside store"):
        loaded(Build.CHECKED)["store"](Box(), 128)


def test_a_record_of_another_class_is_refused():
    with pytest.raises(Exception, match="expected LP_Box"):
        loaded(Build.FAST)["store"](Shelf(), 1)


@pytest.mark.parametrize("build", [Build.FAST, Build.CHECKED])
@pytest.mark.parametrize("name", ["arithmetic", "logic", "matched", "wrapped", "fractions"])
def test_operators_mean_what_they_do_in_python(build, name):
    compiled, plain = loaded(build)[name], loaded(Build.PYTHON)[name]
    for pair in product([-1_000_003, -8, -7, -1, 0, 1, 2, 3, 7, 8, 40_000], repeat=2):
        assert compiled(*pair) == plain(*pair), pair


@pytest.mark.parametrize("build", Build)
def test_an_operand_is_worked_out_once_and_only_if_it_is_needed(build):
    calls = []
    for bound in (0, 9):
        loaded(build)["count_calls"](box := Box(), bound)
        calls.append(box.small)
    assert calls == [2, 3]


def test_a_division_by_zero_traps_or_at_least_returns():
    with pytest.raises(IndexError, match="inside quotient"):
        loaded(Build.CHECKED)["quotient"](5, 0)
    assert loaded(Build.FAST)["quotient"](5, 0) == 5


def test_packing_leaves_out_only_what_is_unused():
    box, copy = Box(), Box()
    box.many.extend([1, 2, 3])
    unpack_into(copy.many, content := packed(box.many))
    assert (len(content), list(copy.many)) == (4 + 3 * 4, [1, 2, 3])
    whole = Box()
    unpack_into(whole, packed(box))
    assert bytes(whole) == bytes(box)
    assert len(packed(box)) == len(bytes(box)) - 4 * (samples.ROOM - 3)


@entry
def wrong(box: Box) -> int:
    return box.missing


@entry
def changes_type(count: int) -> None:
    count += 0.5


@entry
def mixes_records(shelf: Shelf) -> None:
    shelf.left = shelf


def wrong_entries():
    return {"wrong": wrong}


@pytest.mark.slow
def test_a_kernel_that_cannot_be_compiled_is_shown_by_line():
    with pytest.raises(RuntimeError, match=r"(?s)test_compiler.py.*return box.missing"):
        program.load("wrong", wrong_entries, [], Build.FAST)


@pytest.mark.parametrize("kernel", [changes_type, mixes_records])
def test_a_value_of_the_wrong_type_is_refused(kernel):
    with pytest.raises(TypeError, match="cannot stand for"):
        assembly_of({"wrong": kernel}, is_checked=False)


def test_an_unknown_build_is_refused(monkeypatch):
    monkeypatch.setenv("DECKLAB_ENGINE", "quick")
    with pytest.raises(decklab.InputError, match="DECKLAB_ENGINE must be one of: fast, checked"):
        program.chosen_build()


@pytest.mark.parametrize("build", Build)
def test_a_range_keeps_its_bounds_whatever_its_loop_does(build):
    digits = loaded(build)["digits_between"]
    assert [digits(1, 6), digits(2, 20), digits(4, 4), digits(5, 2)] == [12450, 24567, 0, 0]
