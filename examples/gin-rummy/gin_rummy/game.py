"""What emptyseat needs to know to set a table."""

from random import Random

from emptyseat.games import BadView, Dealing, Game, Hands, Pile, Stock, check_disjoint, check_legal
from gin_rummy.melds import NEAR, PACK, POINTS, arrange, deadwood
from gin_rummy.rules import LAST_CARDS, RULES, GinState
from gin_rummy.view import GinOptions, GinView


class GinRummy(Game[GinOptions, GinView]):
    name, seat_counts, usual_seats, deck, rule_ids = "gin-rummy", (2,), 2, PACK.names, tuple(RULES)
    options_type, view_type, first_seat_option = GinOptions, GinView, "first_seat"
    move_help = "take, draw or pass, and then discard 7H or knock 7H"

    def start(self, seats: int, options: GinOptions) -> GinState:
        return GinState(options)

    def dealing(self, seats: int, options: GinOptions) -> Dealing:
        hands = Hands(20, first=options.first_seat, moves_on=1, picks_up=("take",))
        return Dealing(hands, (Pile("upcard", 20, lasts=False),), Stock(21, "draw"))

    def sample_state(self, view: GinView, entropy: int) -> GinState:
        state, other = GinState(view.options), 1 - view.seat
        state.to_move, state.chance, state.totals = view.seat, None, view.scores
        state.deals, state.phase, state.takes = view.deals, view.phase, view.takes
        state.pile, state.just_taken = view.pile(), view.just_taken
        state.known, state.thrown = [*map(PACK.mask, view.known)], [*map(PACK.mask, view.thrown)]
        seen = [*view.hand, *state.pile, *view.known[other]]
        unseen = [card for card in PACK.names if card not in seen]
        Random(entropy).shuffle(unseen)
        state.hands[view.seat] = PACK.mask(view.hand)
        state.hands[other] = PACK.mask(unseen[view.stock :]) | state.known[other]
        state.stock = [PACK.index[card] for card in unseen[: view.stock]]
        return state

    def check_view(self, view: GinView) -> None:
        if view.seat not in (0, 1):
            raise BadView("seat", "must be 0 or 1")
        theirs, pile, throwing = view.known[1 - view.seat], view.pile(), view.phase == "discard"
        check_disjoint(PACK, hand=view.hand, discards=pile, known=theirs)
        for thrown in view.thrown:
            check_disjoint(PACK, thrown=thrown)
        if len(view.hand) != 10 + throwing or not (throwing or view.upcard):
            raise BadView("phase", "doesn't fit with the hand or the upcard")
        if len(theirs) > 10 or not {*view.known[view.seat], view.just_taken} <= {*view.hand, None}:
            raise BadView("known", "doesn't fit with the hands")
        if not LAST_CARDS - throwing < view.stock == 42 - len(view.hand) - len(pile):
            raise BadView("stock", "must be the rest of the pack, and more than its last two cards")
        check_legal(PACK, view, self.sample_state(view, entropy=0).legal())

    def notes(self, view: GinView, move: str) -> list[str]:
        verb, _, name = move.partition(" ")
        if verb in ("draw", "pass"):
            return []
        hand, card = PACK.mask(view.hand), PACK.index[name or view.upcard]
        mine = f"{verb} near {(hand & NEAR[card]).bit_count()} of mine"
        now, _, loose = arrange(hand)
        if verb == "take":
            gain = now - deadwood(hand | 1 << card)
            return [mine, "melds" if gain > 0 else f"adds {-gain}"]
        left = now - POINTS[1 << card % 13] if loose >> card & 1 else deadwood(hand ^ 1 << card)
        theirs = (PACK.mask(view.known[1 - view.seat]) & NEAR[card]).bit_count()
        return [mine, f"near {theirs} of theirs", f"saves {now - left}", f"leaves {left}"]

    def sketch(self, view: GinView) -> list[str]:
        taken = [" ".join(cards) or "nothing" for cards in view.known]
        lines = [f"seat {n}: score {view.scores[n]}, known to hold {taken[n]}" for n in (0, 1)]
        own = f", your deadwood {deadwood(PACK.mask(view.hand))}" if view.hand else ""
        return [*lines, f"Upcard {view.upcard or 'none'}, stock {view.stock}{own}"]


GAME = GinRummy()
