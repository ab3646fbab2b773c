"""What emptyseat needs to know to set a table."""

from emptyseat.games import BadView, Game
from mini_whist.rules import WhistState
from mini_whist.view import DECK, WhistOptions, WhistView, playable


class MiniWhist(Game[WhistOptions, WhistView]):
    name = "mini-whist"
    seat_counts = (2, 3, 4)
    usual_seats = 3
    options_type = WhistOptions
    view_type = WhistView
    move_help = "a card, such as QH"
    deck = DECK

    def start(self, seats: int, options: WhistOptions) -> WhistState:
        return WhistState(seats, options)

    def check_view(self, view: WhistView) -> None:
        for field, cards in (("hand", view.hand), ("trick", [card for _, card in view.trick])):
            if not set(cards) <= set(DECK):
                raise BadView(field, "holds something that is not a card of this game")
        if not view.legal or set(view.legal) != set(playable(view.hand, view.trick)):
            raise BadView("legal", "must list the cards that may be played")

    def sketch(self, view: WhistView) -> list[str]:
        trick = " ".join(card for _, card in view.trick)
        return [f"Tricks taken: {', '.join(map(str, view.taken))}", f"On the table: {trick}"]


GAME = MiniWhist()
