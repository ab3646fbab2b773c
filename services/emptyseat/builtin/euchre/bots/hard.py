"""Medium's habits with a full memory, and a club player's care over bids, loners and ruffs."""

from emptyseat.builtin.euchre.bots import answers, bids, follows, leads
from emptyseat.builtin.euchre.bots.medium import medium
from emptyseat.builtin.euchre.bots.memory import full_memory
from emptyseat.builtin.euchre.bots.style import Style

hard = Style(
    remember=full_memory,
    bidding=(
        bids.go_alone_or_pass,
        bids.keep_partner_when_the_match_is_in_reach,
        bids.keep_partner_when_five_are_impossible,
        bids.go_alone_on_three_good_trumps,
        bids.call_next,
        bids.bid_three_trumps_with_the_right,
        bids.order_to_block_a_loner,
        bids.wait_for_a_better_suit,
        bids.bid_by_seat_and_upcard,
        bids.name_the_best_suit_when_stuck,
        bids.pass_a_weak_hand,
    ),
    answering=(answers.keep_partner_when_a_euchre_wins, *medium.answering),
    leading=(
        leads.keep_the_left_from_a_known_right,
        leads.draw_the_last_trump,
        leads.lead_a_side_suit_so_as_not_to_be_set,
        leads.run_the_trumps_alone,
        leads.lead_trumps_before_the_loser,
        leads.lead_trumps_before_the_only_side_card,
        leads.lead_a_bower_to_partner,
        leads.keep_the_only_ace_from_a_loner,
        leads.lead_a_suit_that_partner_ruffs,
        leads.leave_trumps_to_partner,
        leads.draw_trumps,
        *leads.SIDE_SUIT_LEADS,
        leads.lead_from_nothing_but_trumps,
    ),
    following=(
        follows.make_sure_of_the_third_trick,
        follows.leave_the_trick_to_partner,
        follows.ruff_high,
        follows.keep_the_guard,
        follows.keep_a_stopper_for_the_loner,
        *medium.following,
    ),
)
