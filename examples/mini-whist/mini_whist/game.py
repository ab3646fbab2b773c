"""What emptyseat needs to know to set a table."""

from emptyseat.games import BadView, Game, check_disjoint, check_legal
from mini_whist.rules import WhistState
from mini_whist.view import PACK, WhistOptions, WhistView, playable


class MiniWhist(Game[WhistOptions, WhistView]):
    name = "mini-whist"
    seat_counts = (2, 3, 4)
    usual_seats = 3
    options_type = WhistOptions
    view_type = WhistView
    move_help = "a card, such as QH"
    deck = PACK.names

    def start(self, seats: int, options: WhistOptions) -> WhistState:
        return WhistState(seats, options)

    def check_view(self, view: WhistView) -> None:
        check_disjoint(PACK, hand=view.hand, trick=[card for _, card in view.trick])
        if not view.hand:
            raise BadView("hand", "has no card to play")
        check_legal(view, playable(PACK.mask(view.hand), view.trick))

    def sketch(self, view: WhistView) -> list[str]:
        trick = " ".join(card for _, card in view.trick)
        return [f"Tricks taken: {', '.join(map(str, view.taken))}", f"On the table: {trick}"]


GAME = MiniWhist()
