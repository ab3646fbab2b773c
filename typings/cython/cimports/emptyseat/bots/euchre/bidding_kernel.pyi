from emptyseat.bots.euchre.bidding_kernel import *  # noqa: F403
