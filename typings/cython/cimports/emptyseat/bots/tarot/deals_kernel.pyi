from emptyseat.bots.tarot.deals_kernel import *  # noqa: F403
