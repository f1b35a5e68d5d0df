"""Measurements of speed, memory and strength. Run them with `make bench` on an idle machine."""
