"""What emptyseat needs to know to set a table."""

from emptyseat.bots import sample_hands
from emptyseat.games import (
    BadView,
    Dealing,
    Game,
    Hands,
    Ranking,
    check_disjoint,
    check_legal,
    check_turns,
)
from spades.rules import RULES, SpadesState
from spades.view import BIDS, NIL, PACK, RANKING, SpadesOptions, SpadesView, knowledge_of


class Spades(Game[SpadesOptions, SpadesView]):
    name, seat_counts, usual_seats, two_sides = "spades", (4,), 4, True
    options_type, view_type = SpadesOptions, SpadesView
    first_seat_option = "first_seat"
    deck, rule_ids = PACK.names, tuple(RULES)
    move_help = "bid 3, nil, or a card such as QS"

    def start(self, seats: int, options: SpadesOptions) -> SpadesState:
        return SpadesState(options)

    def dealing(self, seats: int, options: SpadesOptions) -> Dealing:
        return Dealing(Hands(52, first=options.first_seat, moves_on=1))

    def sample_state(self, view: SpadesView, entropy: int) -> SpadesState:
        state = SpadesState(view.options)
        state.to_move, state.chance, state.dealer = view.seat, None, view.dealer
        state.totals, state.bags = view.scores, view.bags
        state.bids, state.taken = list(view.bids), list(view.taken)
        state.tricks, state.trick = view.tricks, view.trick
        state.hands = sample_hands(knowledge_of(view), entropy)
        return state

    def check_view(self, view: SpadesView) -> None:
        played = [card for trick in (*view.tricks, view.trick) for _, card in trick]
        check_disjoint(PACK, hand=view.hand, tricks=played)
        *winners, due = check_turns(view, RANKING, [0, 1, 2, 3], (view.dealer + 1) % 4)
        if view.taken != tuple(map(winners.count, range(4))):
            raise BadView("taken", "doesn't fit with the tricks")
        if silent := view.bids.count(None):
            in_turn = [view.bids[(view.dealer - back) % 4] for back in range(silent)]
            if played or in_turn != [None] * silent:
                raise BadView("bids", "go round from the dealer's left, before any card")
            due = (view.dealer + 1 - silent) % 4
        if view.seat != due:
            raise BadView("seat", "is not the seat that is due to move")
        check_legal(PACK, view, self.sample_state(view, entropy=0).legal())

    def ranking(self, view: SpadesView) -> Ranking:
        return RANKING

    def notes(self, view: SpadesView, move: str) -> list[str]:
        seat, bids, taken = view.seat, view.bids, view.taken
        if move not in PACK.index:
            notes = [f"table bids {sum(filter(None, bids)) + BIDS.index(move)}"]
            return [*notes, f"risks {_risks_to_a_nil(view.hand)}"] if move == "nil" else notes
        needs = max(0, bids[seat] + bids[seat - 2] - taken[seat] - taken[seat - 2])
        notes = [f"needs {min(needs, 4)}", "on nil" if bids[seat] == NIL else "for tricks"]
        if view.trick:
            winner, _ = RANKING.winning((*view.trick, (seat, move)))
            who = ("me", "an opponent", "partner", "an opponent")[winner - seat]
            notes.append(f"goes to {who}" + (" on nil" if bids[winner] == NIL else ""))
        return notes

    def sketch(self, view: SpadesView) -> list[str]:
        bids = ["nothing yet" if bid is None else bid or "nil" for bid in view.bids]
        return [
            *(f"seats {n} and {n + 2}: {view.scores[n]}, bags {view.bags[n]}" for n in (0, 1)),
            *(f"seat {n}: bid {bids[n]}, taken {view.taken[n]}" for n in range(4)),
            f"On the table: {' '.join(card for _, card in view.trick) or 'nothing'}",
        ]


def _risks_to_a_nil(hand: tuple[str, ...]) -> int:
    """High cards with too few low ones to hide behind, and top or long spades."""
    risks = 0
    for suit in "CDHS":
        ranks = sorted(PACK.index[card] % 13 for card in hand if card[-1] == suit)
        for guards, rank in enumerate(ranks):
            risks += rank > 5 + 2 * guards or (suit == "S" and (rank > 9 or guards > 2))
    return risks


GAME = Spades()
