"""All of a table's I/O: finding it, storing it and carrying out effects. Start at `actor.py`."""
