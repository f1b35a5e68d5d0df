"""What the release gave, and what it means for a later release to give the same."""

import json
import lzma
from functools import cache

import pytest

from tests.release.driving import HERE

RECORDED = HERE / "recorded"
STORED = HERE / "stored"
_LARGE_BYTES = 100_000


def save(name, data):
    text = json.dumps(data, indent=1, ensure_ascii=False) + "\n"
    if len(text) > _LARGE_BYTES:
        (RECORDED / f"{name}.json.xz").write_bytes(lzma.compress(text.encode()))
    else:
        (RECORDED / f"{name}.json").write_bytes(text.encode())


@cache
def released(name):
    (path,) = RECORDED.glob(f"{name}.json*")
    content = path.read_bytes()
    return json.loads(lzma.decompress(content) if path.suffix == ".xz" else content)


def assert_holds(now, then, where=""):
    """Every value of `then` is in `now`, at the same place. Objects may have gained keys."""
    assert type(now) is type(then), f"{where} was {then!r}, and is {now!r}"
    if isinstance(then, dict):
        for key, value in then.items():
            assert key in now, f"{where}.{key} is gone"
            assert_holds(now[key], value, f"{where}.{key}")
    elif isinstance(then, list):
        assert len(now) == len(then), f"{where} had {len(then)} items, and has {len(now)}"
        for index, item in enumerate(then):
            assert_holds(now[index], item, f"{where}[{index}]")
    else:
        # Sums of floats differ in their last digits from one processor to another.
        same = pytest.approx(then, rel=1e-9, abs=1e-12) if isinstance(then, float) else then
        assert now == same, f"{where} was {then!r}, and is {now!r}"


def shape_of(data, keyed_by_data=()):
    """The types found at each path in some JSON. A path reads `>decks[]>name`.

    A list's items share a path. So do the values of the objects named, whose keys are data.
    """
    types = {}

    def visit(value, path):
        types.setdefault(path, set()).add(type(value).__name__)
        if isinstance(value, dict) and path in keyed_by_data:
            value = list(value.values())
        if isinstance(value, dict):
            for key, item in value.items():
                visit(item, f"{path}>{key}")
        elif isinstance(value, list):
            for item in value:
                visit(item, f"{path}[]")

    visit(data, "")
    return {path: " ".join(sorted(names)) for path, names in types.items()}


def assert_same_shape(now, then):
    """Every key is still there, and no value has a new type.

    With other figures a list may be empty and a nullable object null, which hides what they hold.
    """
    for path, types in then.items():
        if path in now:
            allowed = set(types.replace("float", "float int").split())
            only_seen_null = types == "NoneType"
            assert only_seen_null or set(now[path].split()) <= allowed, f"{path}: {now[path]}"
        elif not path.endswith("[]"):
            assert "dict" not in now.get(path.rpartition(">")[0], ""), f"{path} is gone"
