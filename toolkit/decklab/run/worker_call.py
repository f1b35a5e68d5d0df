"""The first thing that a cluster's worker runs. It is sent as text, so it imports little.

A worker that has another decklab, or none, or another Python, can still read it and say so.
"""

from importlib import import_module

Reply = tuple[str, bytes | None]
"""A worker's build, and its answer if that build is ours."""


def call(expected: str, name: str | None = None, *arguments: object) -> Reply:
    """Call a function of `remote`, if this worker's build is the `expected` one."""
    try:
        remote = import_module("decklab.run.remote")
    except ImportError:
        return "no usable decklab", None
    if remote.build() != expected or name is None:
        return remote.build(), None
    return expected, getattr(remote, name)(*arguments)
