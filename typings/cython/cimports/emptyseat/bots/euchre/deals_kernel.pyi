from emptyseat.bots.euchre.deals_kernel import *  # noqa: F403
