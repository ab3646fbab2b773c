"""What emptyseat needs to know to set a table."""

from emptyseat.bots import sample_hands
from emptyseat.games import (
    BadView,
    Dealing,
    Game,
    Hands,
    Options,
    Ranking,
    check_disjoint,
    check_legal,
    check_turns,
)
from hearts.rules import RULES, HeartsState
from hearts.view import PACK, RANKING, HeartsView, knowledge_of


class Hearts(Game[Options, HeartsView]):
    name, seat_counts, usual_seats = "hearts", (4,), 4
    options_type, view_type = Options, HeartsView
    deck, rule_ids = PACK.names, tuple(RULES)
    move_help = "a card such as QS, to play it or to pass it"

    def start(self, seats: int, options: Options) -> HeartsState:
        return HeartsState()

    def dealing(self, seats: int, options: Options) -> Dealing:
        return Dealing(Hands(52, passed=3))

    def sample_state(self, view: HeartsView, entropy: int) -> HeartsState:
        state = HeartsState()
        state.to_move, state.chance = view.seat, None
        state.totals, state.taken = view.scores, list(view.taken)
        state.pass_to, state.passing = view.pass_to, view.passing
        state.tricks, state.trick = view.tricks, view.trick
        state.hands = sample_hands(knowledge_of(view), entropy)
        state.passed[view.seat] = PACK.mask(view.passed)  # The others choose theirs afresh.
        return state

    def check_view(self, view: HeartsView) -> None:
        plays = [play for trick in (*view.tricks, view.trick) for play in trick]
        check_disjoint(PACK, hand=view.hand, tricks=[card for _, card in plays])
        passed, hand = check_disjoint(PACK, passed=view.passed), PACK.mask(view.hand)
        if view.passing and (plays or view.pass_to not in (1, 2, 3) or len(view.passed) > 2):
            raise BadView("passing", "doesn't fit with `pass_to`, `passed` or the tricks")
        if passed & hand != (passed if view.passing else 0):
            raise BadView("passed", "must be in the hand until the passing is over, and not after")
        leader = plays[0][0] if plays else view.seat
        if view.seat != check_turns(view, RANKING, [0, 1, 2, 3], leader % 4)[-1]:
            raise BadView("seat", "is not the seat that is due to play")
        check_legal(PACK, view, self.sample_state(view, entropy=0).legal())

    def ranking(self, view: HeartsView) -> Ranking:
        return RANKING

    def public_move(self, move: str) -> str:
        return move.split()[0]  # A passed card goes face down.

    def sketch(self, view: HeartsView) -> list[str]:
        seats = [f"seat {n}: score {view.scores[n]}, taken {view.taken[n]}" for n in range(4)]
        if view.passing:
            way = {1: "left", 2: "across", 3: "right"}[view.pass_to]
            return [*seats, f"Pass three cards {way}. Chosen: {' '.join(view.passed) or 'none'}"]
        return [*seats, f"On the table: {' '.join(card for _, card in view.trick) or 'nothing'}"]


GAME = Hearts()
