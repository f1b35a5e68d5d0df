"""The part of the effect language that this engine runs, and its compiler."""
