"""The comparisons behind the pins let additions through, and nothing else."""

import pytest

from tests.release.recordings import assert_holds, assert_same_shape, shape_of

THEN = {"rows": [{"wins": 1, "score": 0.5}], "files": {"index.html": True}}


def with_rows(*rows):
    return {**THEN, "rows": list(rows)}


def test_a_key_may_be_added():
    now = with_rows({"wins": 1, "score": 0.5, "new": None})
    assert_holds(now, THEN)
    assert_same_shape(shape_of(now), shape_of(THEN))


@pytest.mark.parametrize("now", [with_rows(), with_rows({"wins": 1, "score": 0.5001})])
def test_other_figures_keep_only_the_shape(now):
    assert_same_shape(shape_of(now), shape_of(THEN))
    with pytest.raises(AssertionError, match="rows"):
        assert_holds(now, THEN)


@pytest.mark.parametrize(
    "now",
    [
        with_rows({"score": 0.5}),
        with_rows({"wins": True, "score": 0.5}),
        with_rows({"wins": 1, "score": None}),
        {**THEN, "files": {}},
        {"files": THEN["files"]},
    ],
)
def test_a_lost_key_or_another_type_is_caught(now):
    with pytest.raises(AssertionError):
        assert_holds(now, THEN)
    with pytest.raises(AssertionError):
        assert_same_shape(shape_of(now), shape_of(THEN))
