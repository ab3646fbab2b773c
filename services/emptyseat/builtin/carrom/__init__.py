"""Carrom, classic and Tal Gach: flick the striker, and pocket the coins and the queen."""

from collections.abc import Mapping
from typing import Any

from emptyseat.builtin.carrom.events import KINDS
from emptyseat.builtin.carrom.pictures.choice import draw_choice
from emptyseat.builtin.carrom.pictures.replay import draw_replay
from emptyseat.builtin.carrom.position import read_position
from emptyseat.builtin.carrom.rules import CarromState
from emptyseat.builtin.carrom.sketch import sketch
from emptyseat.builtin.carrom.stroke import Rule, read_typed, write_typed
from emptyseat.builtin.carrom.view import SEAT_COUNTS, CarromOptions, CarromView
from emptyseat.builtin.carrom.view_check import check_view
from emptyseat.games import Game


class Carrom(Game[CarromOptions, CarromView]):
    name = "carrom"
    seat_counts = SEAT_COUNTS
    usual_seats = 2
    options_type = CarromOptions
    view_type = CarromView
    move_help = "a spot (cm), an angle (degrees to the right) and a power (%), such as -5 20 60"
    rule_ids = tuple(Rule)
    event_kinds = KINDS
    two_sides = True
    first_seat_option = "first_seat"
    quick_match_pace_ms = (2500, 6300)
    check_view = staticmethod(check_view)
    sketch = staticmethod(sketch)
    typed_move = staticmethod(read_typed)
    as_typed = staticmethod(write_typed)
    draw_replay = staticmethod(draw_replay)
    draw_choice = staticmethod(draw_choice)

    def start(self, seats: int, options: CarromOptions) -> CarromState:
        return CarromState(seats, options)

    def start_at(
        self, seats: int, options: CarromOptions, position: Mapping[str, Any]
    ) -> CarromState:
        state = CarromState(seats, options)
        state.begin(*read_position(position, seats, options))
        return state

    def restore(self, seats: int, options: CarromOptions, checkpoint: Any) -> CarromState:
        return CarromState.restored(seats, options, checkpoint)


GAME = Carrom()
