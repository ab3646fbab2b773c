from emptyseat.builtin.euchre.bots.bidding_kernel import *  # noqa: F403
