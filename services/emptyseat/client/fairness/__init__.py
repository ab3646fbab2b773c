"""Checks on the player's own device that a table dealt, drew and rolled what its seed says."""
