"""Turns kernels into machine code. Their annotations give every type, so one pass is enough."""
