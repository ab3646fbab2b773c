"""One function a request: it checks the request, changes the table, and returns how to answer.

A function registers for the type of its first argument, with `serves` or `serves_a_seat`. Those
that only a lobby takes are in `lobby/rules.py`.
"""

from emptyseat.coordinator.table.requests import connecting, playing, studio
from emptyseat.coordinator.table.requests.dispatch import arrivals, is_a_departure, serve

__all__ = ["arrivals", "connecting", "is_a_departure", "playing", "serve", "studio"]
