"""Gin rummy for two. The referee melds and lays off for each seat, to its least deadwood."""

from collections.abc import Sequence

from emptyseat.games import NO_SEAT, Chance, Event, EventLog, IllegalMove, State, deal_round
from gin_rummy.melds import PACK, arrange, deadwood
from gin_rummy.view import DRAWS, NOTATION, THROWS, GinOptions, GinView

RULES = {
    "not_now": "a turn is a take or a draw, and then a discard or a knock",
    "first_upcard": "the first upcard is offered to each seat, and then the stock must be drawn",
    "not_your_card": "that card is not in your hand",
    "just_taken": "you can't throw back the card that you have just taken",
    "too_much_deadwood": "a knock must leave 10 points of deadwood or less",
}
WORDS = {"deal": "seat {seat} deals, and turns up {cards}", "pass": "seat {seat} passes"}
WORDS |= {"take": "seat {seat} takes {cards}", "draw": "seat {seat} draws from the stock"}
WORDS |= {"discard": "seat {seat} discards {cards}", "knock": "seat {seat} knocks on {cards}"}
WORDS |= {"melds": "seat {seat} melds or lays off {cards}", "void": "nobody wins the hand"}
WORDS |= {"deadwood": "seat {seat} is left with {cards}"}
DEAL = Chance(len(PACK.names), new_round=True)
KNOCK_LIMIT, BONUS, LAST_CARDS, MOST_TAKES = 10, 25, 2, 50


class GinState(State[GinView]):
    def __init__(self, options: GinOptions) -> None:
        self.to_move, self.chance, self.log, self.options = None, DEAL, EventLog(WORDS), options
        self.totals, self.deals, self.hands, self.pile, self.stock = (0, 0), 0, [0, 0], [], []
        self.phase, self.just_taken, self.takes = "offer", None, 0
        self.known, self.thrown = [0, 0], [0, 0]

    def shuffled(self, order: Sequence[int]) -> None:
        self.phase, self.takes, self.known, self.thrown = "offer", 0, [0, 0], [0, 0]
        self.to_move, self.deals = (self.options.first_seat + self.deals) % 2, self.deals + 1
        self.chance, self.hands = None, deal_round(order[:20], 2, first=self.to_move)
        self.pile, self.stock = [PACK.names[order[20]]], list(order[21:])
        self.log.clear()
        self.log.tell("deal", 1 - self.to_move, self.pile[0])

    def legal(self) -> tuple[str, ...]:
        if self.to_move is None or self.phase in DRAWS:
            return () if self.to_move is None else DRAWS[self.phase]
        hand = self.hands[self.to_move]
        cards = [PACK.index[name] for name in PACK.show(hand) if name != self.just_taken]
        near = cards if deadwood(hand) <= KNOCK_LIMIT + 10 else []  # No card is worth more.
        knocks = [THROWS[52 + card] for card in near if deadwood(hand ^ 1 << card) <= KNOCK_LIMIT]
        return (*knocks, *(THROWS[card] for card in cards))

    def play(self, move: str) -> str:
        seat, move = self.to_move, NOTATION.read(move, self.legal)
        verb, _, card = move.partition(" ")
        if rule := self._rule_against(verb, card):
            raise IllegalMove(RULES[rule], rule=rule)
        self.log.clear()
        if card:
            self._throw(seat, verb, card)
        elif verb == "pass":
            self.to_move, self.phase = 1 - seat, "refused" if seat == self.deals % 2 else "offer"
            self.log.tell("pass", seat)
        elif verb == "draw":
            self.hands[seat], self.phase = self.hands[seat] | 1 << self.stock.pop(0), "discard"
            self.log.tell("draw", seat)
        else:
            self.just_taken, self.phase, self.takes = self.pile.pop(), "discard", self.takes + 1
            self.hands[seat] |= 1 << PACK.index[self.just_taken]
            self.known[seat] |= 1 << PACK.index[self.just_taken]
            self.log.tell("take", seat, self.just_taken)
        return move

    def view(self, seat: int) -> GinView:
        return GinView(
            seat=seat,
            to_move=self.to_move,
            legal=self.legal() if seat == self.to_move else (),
            options=self.options,
            scores=self.totals,
            deals=self.deals,
            phase=self.phase,
            hand=() if seat == NO_SEAT else PACK.show(self.hands[seat]),
            upcard=self.pile[-1] if self.pile else None,
            discards=tuple(self.pile[:-1]),
            stock=len(self.stock),
            known=tuple(map(PACK.show, self.known)),
            thrown=tuple(map(PACK.show, self.thrown)),
            just_taken=self.just_taken,
            takes=self.takes,
        )

    def public_view(self) -> GinView:
        return self.view(NO_SEAT)

    def events(self) -> list[Event]:
        return self.log.read()

    def scores(self) -> list[int]:
        return list(self.totals)

    def unseen(self, seat: int) -> list[str]:
        held = 0 if self.to_move is None else self.hands[1 - seat] & ~self.known[1 - seat]
        return [*PACK.show(held), *(PACK.names[card] for card in self.stock)]

    def _rule_against(self, verb: str, card: str) -> str | None:
        if self.phase in DRAWS or not card:
            rule = "first_upcard" if self.phase in ("offer", "refused") else "not_now"
            return None if verb in DRAWS.get(self.phase, ()) else rule
        hand, thrown = self.hands[self.to_move], 1 << PACK.index[card]
        if not hand & thrown or card == self.just_taken:
            return "just_taken" if hand & thrown else "not_your_card"
        too_much = verb == "knock" and deadwood(hand ^ thrown) > KNOCK_LIMIT
        return "too_much_deadwood" if too_much else None

    def _throw(self, seat: int, verb: str, card: str) -> None:
        thrown = 1 << PACK.index[card]
        self.hands[seat] ^= thrown
        self.known[seat] &= ~thrown
        self.thrown[seat] |= thrown
        self.pile.append(card)
        self.to_move, self.phase, self.just_taken = 1 - seat, "draw", None
        self.log.tell(verb, seat, card)
        if verb == "knock":
            self._show_down(seat, 1 - seat)
        elif len(self.stock) <= LAST_CARDS or self.takes >= MOST_TAKES:
            self.log.tell("void")
        else:
            return
        over = max(self.totals) >= self.options.points or self.deals >= self.options.hands
        self.to_move, self.chance = None, None if over else DEAL

    def _show_down(self, knocker: int, other: int) -> None:
        own, sets, loose = arrange(self.hands[knocker])
        melds = (sets, self.hands[knocker] ^ sets ^ loose) if own else ()  # No lay-offs on gin.
        theirs, _, left = arrange(self.hands[other], *melds)
        for seat, cards in ((knocker, loose), (other, left)):
            for kind, shown in (("melds", self.hands[seat] ^ cards), ("deadwood", cards)):
                if shown:
                    self.log.tell(kind, seat, *PACK.show(shown))
        how = "gin" if not own else "undercut" if theirs <= own else "knock"
        winner = other if how == "undercut" else knocker
        won = abs(theirs - own) + (0 if how == "knock" else BONUS)
        self.totals = tuple(total + won * (n == winner) for n, total in enumerate(self.totals))
        text = f"seat {winner} scores {won} for the {how}"
        self.log.defer(Event, "score", text, winner, (), {"how": how, "points": won})
