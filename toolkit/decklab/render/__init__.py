"""Draws results as charts and pages. Nothing is computed here."""
