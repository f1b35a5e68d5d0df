"""Gives the branches of a lowered kernel their odds, or makes them count which way they go."""

from collections.abc import Sequence
from typing import Any

from llvmlite import ir

from decklab.jit.odds import CERTAIN

_COUNT = ir.IntType(64)


def _branching_blocks(function: Any) -> list[Any]:
    return [at for at in function.blocks if isinstance(at.terminator, ir.ConditionalBranch)]


def give_odds(function: Any, chances: Sequence[int]) -> None:
    blocks = _branching_blocks(function)
    # Another version of Python or Numba may make other branches of the same source.
    if len(blocks) == len(chances):
        for block, chance in zip(blocks, chances, strict=True):
            block.terminator.set_weights([chance, CERTAIN - chance])


def count_branches(function: Any, symbol: str) -> None:
    """In a table: how many branches there are, and then how often each held and failed."""
    blocks = _branching_blocks(function)
    table = ir.GlobalVariable(function.module, ir.ArrayType(_COUNT, 1 + 2 * len(blocks)), symbol)
    table.initializer = table.value_type([len(blocks)] + [0, 0] * len(blocks))
    for number, block in enumerate(blocks):
        builder = ir.IRBuilder(block)
        builder.position_before(block.terminator)
        condition = block.terminator.operands[0]
        index = builder.select(condition, _COUNT(1 + 2 * number), _COUNT(2 + 2 * number))
        count = builder.gep(table, [_COUNT(0), index])
        builder.store(builder.add(builder.load(count), _COUNT(1)), count)
