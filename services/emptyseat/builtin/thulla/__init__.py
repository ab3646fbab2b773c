"""Thulla, also called Getaway: shed your cards, and don't be the last seat holding any."""

from emptyseat.builtin.thulla.cards import PACK
from emptyseat.builtin.thulla.events import KINDS
from emptyseat.builtin.thulla.refusals import Rule
from emptyseat.builtin.thulla.rules import ThullaState
from emptyseat.builtin.thulla.sketch import sketch
from emptyseat.builtin.thulla.view import SEAT_COUNTS, ThullaOptions, ThullaView
from emptyseat.builtin.thulla.view_check import check_view
from emptyseat.games import Dealing, Game, Hands, Pick, against_the_mean


class Thulla(Game[ThullaOptions, ThullaView]):
    name = "thulla"
    seat_counts = SEAT_COUNTS
    usual_seats = 4
    options_type = ThullaOptions
    view_type = ThullaView
    move_help = "a card such as 10H or ten of hearts, or call, accept or refuse"
    deck = PACK.names
    rule_ids = tuple(Rule)
    event_kinds = KINDS
    quick_match_level = "hard"
    check_view = staticmethod(check_view)
    sketch = staticmethod(sketch)
    verdicts = staticmethod(against_the_mean)

    def dealing(self, seats: int, options: ThullaOptions) -> Dealing:
        hands = Hands(len(PACK.names), passed=len(PACK.names))  # Whole hands change owners.
        pick = Pick("draw", "waste", but="last_trick") if options.empty_lead == "draw" else None
        return Dealing(hands, pick=pick)

    def start(self, seats: int, options: ThullaOptions) -> ThullaState:
        return ThullaState(seats, options)


GAME = Thulla()
