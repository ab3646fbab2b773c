"""A casual player with sound habits, who forgets low cards and notices no voids."""

from emptyseat.builtin.euchre.bots import answers, bids, follows, leads
from emptyseat.builtin.euchre.bots.memory import fading_memory
from emptyseat.builtin.euchre.bots.style import Style

medium = Style(
    remember=fading_memory,
    bidding=(
        bids.go_alone_or_pass,
        bids.go_alone_on_a_great_hand,
        bids.bid_a_good_hand,
        bids.name_the_best_suit_when_stuck,
        bids.pass_a_weak_hand,
    ),
    answering=(answers.defend_alone_on_a_great_hand, answers.defend_with_partner),
    leading=(
        leads.keep_the_left_from_a_known_right,
        leads.leave_trumps_to_partner,
        leads.draw_trumps,
        *leads.SIDE_SUIT_LEADS,
        leads.lead_from_nothing_but_trumps,
    ),
    following=(
        follows.let_partner_win,
        follows.duck_a_known_right,
        follows.win_with_the_cheapest_card,
        follows.throw_the_least_useful_card,
    ),
)
