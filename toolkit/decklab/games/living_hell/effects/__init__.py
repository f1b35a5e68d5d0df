"""The effect language: its words, parser and checks."""
