"""Teaches master its networks by self-play. `make tarot-weights` runs it."""
