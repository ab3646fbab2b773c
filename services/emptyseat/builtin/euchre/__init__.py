"""Euchre: two sides of two, five tricks a hand, and the jacks on top."""

from emptyseat.builtin.euchre.bidding import DISCARD, SEATS, TRICKS
from emptyseat.builtin.euchre.cards import PACK, RANKINGS
from emptyseat.builtin.euchre.events import KINDS
from emptyseat.builtin.euchre.refusals import Rule
from emptyseat.builtin.euchre.rules import EuchreState
from emptyseat.builtin.euchre.sketch import sketch
from emptyseat.builtin.euchre.view import EuchreOptions, EuchreView
from emptyseat.builtin.euchre.view_check import check_view
from emptyseat.games import Dealing, Game, Hands, Pile, Ranking
from emptyseat.games.cards.pack import SUITS


class Euchre(Game[EuchreOptions, EuchreView]):
    name = "euchre"
    seat_counts = (4,)
    usual_seats = 4
    options_type = EuchreOptions
    view_type = EuchreView
    move_help = (
        "pass, order, order alone, call H, call H alone, discard 9S, defend, defend alone, "
        "or a card such as 10H"
    )
    deck = PACK.names
    rule_ids = tuple(Rule)
    event_kinds = KINDS
    two_sides = True
    first_seat_option = "dealer"
    check_view = staticmethod(check_view)
    sketch = staticmethod(sketch)

    def start(self, seats: int, options: EuchreOptions) -> EuchreState:
        return EuchreState(options)

    def ranking(self, view: EuchreView) -> Ranking | None:
        return RANKINGS[SUITS.index(view.trump)] if view.trump else None

    def dealing(self, seats: int, options: EuchreOptions) -> Dealing:
        hands = Hands(SEATS * TRICKS, first=(options.dealer + 1) % SEATS, moves_on=1)
        return Dealing(hands, (Pile("upcard", hands.cards),))

    def typed_move(self, text: str) -> str:
        return PACK.names[PACK.read(text)] if PACK.meant_by(text) else text

    def public_move(self, move: str) -> str:
        return DISCARD if move.startswith(DISCARD) else move


GAME = Euchre()
