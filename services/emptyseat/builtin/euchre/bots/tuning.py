"""Every tuned number of the euchre bots."""

import msgspec


class Tuning(msgspec.Struct, frozen=True):
    # A hand's strength is counted in right bowers. The worths are a fit to the open-hand results
    # of every contract in 40,000 deals, and the bars to hard's own play of 70,000.
    trump_worth: tuple[float, ...] = (0.52, 0.54, 0.57, 0.6, 0.65, 0.78, 1.0)
    """9, 10, Q, K, A, left bower, right bower."""
    side_worth: tuple[float, ...] = (0.0, 0.005, 0.01, 0.03, 0.1, 0.35)
    """9 to ace. The small ones only choose between discards."""
    void_worth: float = 0.17
    """Of each side suit that is missing from a hand with two or more trumps."""
    upcard_share: float = 0.45
    """Of the upcard's worth: added if it would go to partner, taken off if to an opponent."""
    next_worth: float = 0.3
    """Of calling the upcard's colour against a dealer who turned it down."""
    bid_bar: tuple[float, ...] = (2.1, 1.8, 2.1, 1.8, 1.7, 1.55, 1.65, 1.5)
    """The strength that hard bids on, at each of the eight turns."""
    alone_bar: tuple[float, ...] = (2.4, 2.95, 2.75, 2.65, 2.7, 2.6, 2.9, 2.55)
    wait_within: float = 0.3
    """Another suit is worth waiting for from this far below its second-round bar."""
    wait_share: float = 0.25
    """The share of that suit's further strength that is added to the first round's bar."""

    # For the house rules, each is about the bar that did best with open hands in 400,000 deals.
    # Those for going alone are a little lower, since real defenders slip.
    left_leads_alone_bar: tuple[float, ...] = (2.95, 2.9, 2.55, 2.65, 3.0, 2.6, 2.9, 2.55)
    """Under `loner_left_leads` the first seat loses the lead, and the third gets to play last."""
    alone_or_pass_bar: float = 2.45
    """The strength to go alone on for a seat that may not bid with its partner."""
    canadian_dealer_bar: float = 1.6
    """The dealer's bar for ordering, when its partner may have had to pass a good hand."""
    defend_alone_bar: float = 2.6

    # Chosen to play like a casual player and a beginner, not to win.
    medium_bid_bar: float = 2.2
    medium_alone_bar: float = 3.3
    forgetting: float = 0.3
    """The chance that medium forgets a side nine for each trick since; less for higher cards."""
    nine_from_queen: float = 0.5
    """The share of hands in which the 9 is led from Q-9."""
    easy_bid_trumps: int = 3
    easy_alone_trumps: int = 5
    easy_daring_trumps: int = 4
    """To defend alone, or to go alone when it may not bid with its partner."""

    # How expert reads the other seats. Checked by the share of hidden cards that its samples
    # place rightly in hard's and easy's play, and left softer than is best there, for people.
    bid_blur: float = 0.2
    """The strength over which another seat's chance of bidding changes by a factor of e."""
    bid_whim: float = 0.03
    """The least chance given to any bid from any hand, since people bluff and blunder."""
    doubt: float = 0.2
    """The weight of a deal in which a seat holds a card that it would likely have played."""
    draws_per_deal: int = 32
    """Deals drawn for each one solved, which is picked by how well it fits the bidding."""
    loner_slips: tuple[float, float] = (0.15, 0.15)
    """The chances that a loner gets a third trick, or a fifth, that only a wrong guess gives it.

    Net of the tricks that it drops, they are 0.2 and 0.19 in hard's play of 20,000 strong hands,
    and 0.09 and 0.16 in expert's of 1,500.
    """
    noise: float = 0.9
    """A move is level with the best if it is behind by no more than this many standard errors."""
    signal_worth: float = 0.3
    """The points that expert will seem to give up, with open hands, to show partner a bower."""
    samples: int = 300
    """Deals solved for a move when there is no clock: a little less than 10 ms buys."""
    master_trust: float = 0.003
    """The points by which master needs a move to do better in the deals, for each 1 of doubt: how
    far the network scores it below its best. From 0.001 to 0.02 score about the same, and from 0.01
    it misses loners that the network never learned to bid."""
    master_most_doubt: float = 6
    """The doubt from which master gives up a habit of hard's that the deals would allow."""
    hand_results: tuple[tuple[int, float], ...] = (
        (4, 0.04),
        (2, 0.15),
        (1, 0.44),
        (-1, 0.17),
        (-2, 0.19),
        (-4, 0.01),
    )
    """The net points of the dealer's side and their chances, in those 40,000 deals."""


TUNING = Tuning()
