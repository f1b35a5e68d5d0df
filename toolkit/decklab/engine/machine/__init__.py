"""Runs the programs that texts are compiled to."""
