"""Turns played games into figures, intervals and findings."""
