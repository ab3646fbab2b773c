"""The partner that players complain of: its top card when it can compete, else its bottom one."""

from emptyseat.bots import Ask, Decision
from emptyseat.bots.sampler_kernel import Rng
from emptyseat.builtin.euchre.bidding import (
    DEFEND,
    DEFEND_ALONE,
    PASS,
    SEATS,
    Contract,
    card_of,
    contracts_open,
    discard_move,
    partner,
)
from emptyseat.builtin.euchre.bots.tuning import TUNING
from emptyseat.builtin.euchre.cards import PACK, RANKINGS, RANKS, EuchreRanking
from emptyseat.builtin.euchre.knowledge import contract_of, upcard_of
from emptyseat.builtin.euchre.view import EuchreView
from emptyseat.games.cards.pack import each, names_in


def easy(view: EuchreView, ask: Ask) -> Decision:
    contract = contract_of(view)
    if contract is None:
        return _bid_on_the_count_of_trumps(view)
    ranking, rng = RANKINGS[contract.trump], Rng(ask.fresh_entropy())
    if view.phase == "defend":
        daring = (PACK.mask(view.hand) & ranking.trumps).bit_count() >= TUNING.easy_daring_trumps
        return _by_the_count(view, *((DEFEND_ALONE, DEFEND) if daring else (DEFEND, DEFEND_ALONE)))
    cards, live = PACK.mask(map(card_of, view.legal)), _live(view, contract)
    if view.phase == "discard":
        card = rng.one_of(_alike(ranking.bottom(cards), cards, live, ranking))
        return Decision(discard_move(PACK.names[card]), "discard_the_bottom_card")
    if _competes(view, cards, ranking):
        card, reason = ranking.top(cards), "play_the_top_card"
    else:
        card, reason = ranking.bottom(cards), "play_the_bottom_card"
    return Decision(PACK.names[rng.one_of(_alike(card, cards, live, ranking))], reason)


def _bid_on_the_count_of_trumps(view: EuchreView) -> Decision:
    hand, upcard = PACK.mask(view.hand), upcard_of(view)
    if len(view.bids) == SEATS - 1:
        hand |= 1 << upcard

    def trumps(contract: Contract) -> int:
        return (hand & RANKINGS[contract.trump].trumps).bit_count()

    contracts = contracts_open(view.seat, len(view.bids), upcard // RANKS).values()
    longest = max((one for one in contracts if one.bid in view.legal), key=trumps, default=None)
    if longest is None:
        return _by_the_count(view, PASS)
    together, alone = (longest._replace(alone=alone).bid for alone in (False, True))
    if trumps(longest) >= TUNING.easy_alone_trumps:
        return _by_the_count(view, alone, together)
    if trumps(longest) >= TUNING.easy_daring_trumps:
        return _by_the_count(view, together, alone)
    if trumps(longest) >= TUNING.easy_bid_trumps:
        return _by_the_count(view, together, PASS, alone)
    return _by_the_count(view, PASS, together, alone)


def _by_the_count(view: EuchreView, *liked: str) -> Decision:
    """The first of these moves that is allowed."""
    return Decision(next(move for move in liked if move in view.legal), "count_the_trumps")


def _competes(view: EuchreView, playable: int, ranking: EuchreRanking) -> bool:
    """On lead, or able to follow or trump against an opponent's trick, win or lose."""
    if not view.trick:
        return True
    winner, _ = ranking.winning(view.trick)
    can_compete = playable & (ranking.led(view.trick) | ranking.trumps)
    return bool(can_compete) and winner != partner(view.seat)


def _live(view: EuchreView, contract: Contract) -> int:
    """The cards that can still matter, those on the table included."""
    gone = names_in(*view.tricks)
    gone += filter(None, [view.discard, None if contract.picks_up(view.dealer) else view.upcard])
    return PACK.all - PACK.mask(gone)


def _alike(card: int, cards: int, live: int, ranking: EuchreRanking) -> int:
    """Those of `cards` that rank with `card`: level with it, or with nothing left between."""
    others = live & ~cards

    def run(card: int) -> tuple[int, int]:
        return ranking.suit_with[card], others & ranking.above[card]

    runs = {run(level) for level in each(cards) if ranking.power[level] == ranking.power[card]}
    return sum(1 << each_card for each_card in each(cards) if run(each_card) in runs)
