"""What a studio might write in twenty lines for each example, for trained bots to be measured by.

Each reads only its view, and none was tuned against a trained bot.
"""

import sys
from pathlib import Path

from emptyseat.bots import Ask, Bot, Decision

# The examples are packages of their own, which needn't be installed.
sys.path += map(str, Path(__file__).parents[1].glob("examples/*"))
from gin_rummy import melds
from gin_rummy.view import GinView
from ludo import board
from ludo.rules import PLACES
from spades.view import NIL, PACK, RANKING, SpadesView


def spades(view: SpadesView, ask: Ask) -> Decision:
    if None in view.bids:
        suits = [[card[:-1] for card in view.hand if card[-1] == suit] for suit in "CDHS"]
        tricks = sum(("A" in s) + ("K" in s and len(s) > 1) for s in suits)
        tricks += max(0, len(suits[3]) - 3) + ("Q" in suits[3] and len(suits[3]) > 2)
        tricks += len(suits[3]) > 2 and min(map(len, suits[:3])) < 2
        nil = not tricks and not {*"JQK"} & {*suits[3]} and view.bids[view.seat - 2] != NIL
        return Decision(view.legal[: 1 if nil else max(1, tricks) + 1][-1], "count_tricks")
    seat, partner = view.seat, (view.seat + 2) % 4
    cards = sorted(view.legal, key=lambda card: (card[-1] == "S", PACK.index[card] % 13))
    winners = [card for card in cards if RANKING.winning((*view.trick, (seat, card)))[0] == seat]
    losers = [card for card in cards if card not in winners]
    made = view.taken[seat] + view.taken[partner] >= view.bids[seat] + view.bids[partner]
    if view.bids[seat] == NIL or (made and view.bids[partner] != NIL):
        return Decision(losers[-1] if losers else cards[0], "duck")
    if not view.trick:
        out = PACK.all ^ PACK.mask([*view.hand, *(card for t in view.tricks for _, card in t)])
        tops = [card for card in cards if not RANKING.above[PACK.index[card]] & out]
        return Decision((tops or cards)[0], "lead_a_winner_or_low")
    if not winners or (RANKING.winning(view.trick)[0] == partner and view.bids[partner] != NIL):
        return Decision(cards[0], "play_low")
    follows = winners[0][-1] == view.trick[0][1][-1]
    return Decision(winners[-1 if follows and len(view.trick) < 3 else 0], "take_the_trick")


def gin_rummy(view: GinView, ask: Ask) -> Decision:
    index, hand = melds.PACK.index, melds.PACK.mask(view.hand)
    if view.phase != "discard":
        upcard = 1 << index[view.upcard]
        if "take" in view.legal and not melds.arrange(hand | upcard)[2] & upcard:
            return Decision("take", "take_what_melds")
        return Decision(view.legal[0], "leave_the_upcard")

    def cost(move: str) -> tuple[bool, int]:
        verb, name = move.split()
        card, rest = index[name], hand ^ 1 << index[name]
        near = melds.ACES << card % 13 | 0b111 << card >> 1 & melds.PACK.suits[card // 13]
        paired = verb == "discard" and view.stock > 15 and melds.arrange(rest)[2] & near
        return verb != "knock", melds.deadwood(rest) + (4 if paired else 0)

    return Decision(min(view.legal, key=cost), "knock_or_shed_deadwood")


def ludo(view: board.LudoView, ask: Ask) -> Decision:
    def chased(place: int) -> bool:
        if place in board.SAFE or not board.YARD < place <= board.LAST_ON_TRACK:
            return False
        seats = len(view.tokens)
        return any(
            token and token < board.as_seen_by(other, view.seat, place, seats) <= min(token + 6, 51)
            for other in range(seats)
            for token in view.tokens[other] * (other != view.seat)
        )

    def appeal(move: str) -> tuple[int, ...]:
        place = PLACES.get(move, board.YARD)
        to = board.landing(place, view.die)
        captures, sheltered = board.captured(view.tokens, view.seat, to), to in board.SAFE
        escapes = chased(place) - chased(to)
        return len(captures), to == board.HOME, move == "enter", escapes, place < 52, sheltered, to

    return Decision(max(view.legal, key=appeal), "capture_enter_escape_or_run")


HABITS = {
    game: Bot(game, "habits", choose)
    for game, choose in (("spades", spades), ("gin-rummy", gin_rummy), ("ludo", ludo))
}
