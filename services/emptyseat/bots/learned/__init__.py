"""Bots that `emptyseat train` has taught. They know no game, and read only views.

A move's path: `reader_kernel` turns the view into features, with `fields_kernel` for its fields
and `cards_kernel` for what a card player would notice. `network_kernel` scores each move from
those features, and `levels` picks one. `weights` is the file that holds what was learned.
"""
