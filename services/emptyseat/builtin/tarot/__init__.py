"""French tarot: a taker, alone or with a secret partner, plays for points against the rest."""

from collections.abc import Sequence

from emptyseat.builtin.tarot.cards import EXCUSE, PACK, PETIT, RANKING
from emptyseat.builtin.tarot.events import KINDS
from emptyseat.builtin.tarot.notation import MOVE_HELP, handful_size, read_move
from emptyseat.builtin.tarot.rule_ids import Rule
from emptyseat.builtin.tarot.rules import TarotState
from emptyseat.builtin.tarot.sketch import sketch
from emptyseat.builtin.tarot.view import CHIEN_SIZE, HAND_SIZE, SEAT_COUNTS, TarotOptions, TarotView
from emptyseat.builtin.tarot.view_check import check_view
from emptyseat.games import Dealing, Game, Hands, Misdeal, Pile, Ranking, against_the_mean


class Tarot(Game[TarotOptions, TarotView]):
    name = "tarot"
    seat_counts = SEAT_COUNTS
    usual_seats = 4
    options_type = TarotOptions
    first_seat_option = "dealer"
    view_type = TarotView
    move_help = MOVE_HELP
    deck = PACK.names
    rule_ids = tuple(Rule)
    event_kinds = KINDS
    check_view = staticmethod(check_view)
    sketch = staticmethod(sketch)
    verdicts = staticmethod(against_the_mean)

    def start(self, seats: int, options: TarotOptions) -> TarotState:
        return TarotState(seats, options)

    def dealing(self, seats: int, options: TarotOptions) -> Dealing:
        dealt, dealer = seats * HAND_SIZE[seats], TarotState(seats, options).dealer
        bare_petit = Misdeal(holding=(PETIT,), lacking=tuple(range(PETIT + 1, EXCUSE + 1)))
        hands = Hands(dealt, first=(dealer + 1) % seats, moves_on=1, misdeal=bare_petit)
        return Dealing(hands, (Pile("chien", dealt, CHIEN_SIZE[seats]),))

    def ranking(self, view: TarotView) -> Ranking:
        return RANKING

    def public_move(self, move: str) -> str:
        face_down = move.startswith("discard") and not move.endswith("T")
        return "discard" if face_down else move

    def is_listed(self, move: str, legal: Sequence[str]) -> bool:
        size = handful_size(move)
        return size in map(handful_size, legal) if size else move in legal

    def typed_move(self, text: str) -> str:
        return str(read_move(text))


GAME = Tarot()
